// scope_model.c: where a scope's beam goes: through three channels of a sound card.
#include "vector/model/model_ops.h"
#include "vector/scope/card_model.h"
#include "vector/scope/scope.h"

// The card's filter leaves a trace of a level long after it has gone.
static const float CUT_OFF = 1e-6f;

typedef struct {
    card_filter_t filter;
    card_channel_t x, y, z;
} scope_model_t;

static hardware_timing_t init(void *state, const rig_t *rig)
{
    scope_model_t *card = state;
    card_filter_init(&card->filter, &rig->scope, rig->rate_hz);
    return (hardware_timing_t){ .steps_per_sample = CARD_STEPS,
                                .colour_delay_us = rig->scope.z_delay_us,
                                .colour_leads = true,
                                .lag_samples = card->filter.lag_samples };
}

static void start(void *state, point_t at)
{
    scope_model_t *card = state;
    card_channel_init(&card->x, at.x);
    card_channel_init(&card->y, at.y);
    card_channel_init(&card->z, 0);
}

static float beam_power(float z)
{
    return z > CUT_OFF ? clampf(z, 0, 1) : 0;
}

static void run(void *state, const rig_t *rig, const beam_sample_t *samples, size_t count,
                beam_spot_t *out)
{
    scope_model_t *card = state;
    const bool blanks = rig_blanks(rig);
    for (size_t i = 0; i < count; i++) {
        const point_t at = within_full_scale(samples[i].at);
        float x[CARD_STEPS], y[CARD_STEPS], z[CARD_STEPS];
        card_channel_run(&card->x, &card->filter, true, at.x, x);
        card_channel_run(&card->y, &card->filter, true, at.y, y);
        if (blanks) {
            const float level = colour_brightness(colour_clamp(samples[i].colour));
            card_channel_run(&card->z, &card->filter, false, level, z);
        }
        for (size_t step = 0; step < CARD_STEPS; step++) {
            const float power = blanks ? beam_power(z[step]) : 1;
            out[i * CARD_STEPS + step] = (beam_spot_t){ { x[step], y[step] }, colour_grey(power) };
        }
    }
}

const model_ops_t SCOPE_MODEL = {
    .state_size = sizeof(scope_model_t),
    .init = init,
    .start = start,
    .run = run,
};
