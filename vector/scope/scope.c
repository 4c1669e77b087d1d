#include "vector/scope/scope.h"

#include "vector/tube_signal.h"

static beam_sample_t ready_made(const rig_t *rig, beam_sample_t given, bool sized)
{
    given.colour = colour_grey(rig_blanks(rig) ? colour_brightness(given.colour) : 1);
    return tube_ready_made(rig, given, sized);
}

const rig_traits_t SCOPE_TRAITS = {
    .name = "scope",
    .default_profile = "default-scope",
    .calibrated_name = "my-scope",
    .has_card_filters = true,
    .burns = true,
    .monochrome = true,
    .min_rate_hz = 8000,
    .max_rate_hz = UINT32_MAX,
    .usual_rate_hz = 48000,
    .display = { .phosphor = "p31",
                 .half_view = 1.1f,
                 .half_face = { 1.3f, 1.1f },
                 .spot_sigma = 0.0024f,
                 .halation = 0.1f,
                 .glare = 0.035f,
                 .gain = 2.0f,
                 .whitening = 0.16f,
                 .ambient = { 0.0003f, 0.0011f, 0.0008f } },
    .plan = &SCOPE_PLAN,
    .model = &SCOPE_MODEL,
    .z_level = tube_z_level,
    .ready_made = ready_made,
};
