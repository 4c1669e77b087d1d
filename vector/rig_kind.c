#include "vector/rig_kind.h"

static const rig_traits_t KINDS[RIG_KIND_COUNT] = {
    [RIG_SCOPE] = { .name = "scope",
                    .default_profile = "default-scope",
                    .calibrated_name = "my-scope",
                    .has_card_filters = true,
                    .burns = true,
                    .monochrome = true,
                    .min_rate_hz = 8000,
                    .max_rate_hz = UINT32_MAX,
                    .usual_rate_hz = 48000 },
    [RIG_LASER] = { .name = "laser",
                    .default_profile = "default-laser",
                    .calibrated_name = "my-laser",
                    .hazardous = true,
                    .has_mirrors = true,
                    .has_point_rate = true,
                    .max_rate_hz = 192000,
                    .usual_rate_hz = 30000 },
    [RIG_MONITOR] = { .name = "monitor",
                      .default_profile = "default-monitor",
                      .calibrated_name = "my-scope",
                      .emulated_only = true,
                      .min_rate_hz = 8000,
                      .max_rate_hz = UINT32_MAX,
                      .usual_rate_hz = 48000 },
};

const rig_traits_t *rig_kind_traits(rig_kind_t kind)
{
    return &KINDS[kind];
}

const char *rig_kind_name(rig_kind_t kind)
{
    return KINDS[kind].name;
}
