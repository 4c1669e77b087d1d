#include "engine/show/laser_limits.h"

#include "vector/laser/keep_out.h"

bool output_has_limits(const output_t *output)
{
    return rig_traits(&output->rig)->hazardous || output->rig.laser.keep_out_count > 0 ||
           origin_of_key(&output->origin, "max_power") != GIVEN_BY_NOBODY;
}

bool laser_limits_add(laser_rig_t *laser, const laser_rig_t *other, problem_t *problem)
{
    if (!keep_out_add_zones(laser, other)) {
        return FAIL(problem, "with the output's own there are more than %d keep-out zones",
                    KEEP_OUT_MAX_ZONES);
    }
    laser->max_power = fminf(laser->max_power, other->max_power);
    laser->max_range = fminf(laser->max_range, other->max_range);
    laser->keep_out_margin = fmaxf(laser->keep_out_margin, other->keep_out_margin);
    return true;
}
