#include "vector/tube_signal.h"

float tube_z_level(const rig_t *rig, float brightness)
{
    const scope_rig_t *scope = &rig->scope;
    return scope->z_offset + scope->z_gain * (scope->z_invert ? 1 - brightness : brightness);
}

beam_sample_t tube_ready_made(const rig_t *rig, beam_sample_t given, bool sized)
{
    const point_t at = sized ? rig_to_device(rig, given.at) : rig_to_device_unsized(rig, given.at);
    return (beam_sample_t){ within_full_scale(at), given.colour };
}
