#include "app/show/laser_limits.h"

bool station_has_limits(const station_t *station)
{
    return station->rig.kind == RIG_LASER || station->rig.laser.keep_out_count > 0 ||
           origin_of_key(&station->origin, "max_power") != GIVEN_BY_NOBODY;
}

static bool zones_equal(const keep_out_t *a, const keep_out_t *b)
{
    bool equal = a->corner_count == b->corner_count;
    for (size_t i = 0; equal && i < a->corner_count; i++) {
        equal = point_equal(a->corners[i], b->corners[i]);
    }
    return equal;
}

static bool has_zone(const laser_rig_t *laser, const keep_out_t *zone)
{
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        if (zones_equal(&laser->keep_out[i], zone)) {
            return true;
        }
    }
    return false;
}

bool laser_limits_add(laser_rig_t *laser, const laser_rig_t *other, problem_t *problem)
{
    for (size_t i = 0; i < other->keep_out_count; i++) {
        if (has_zone(laser, &other->keep_out[i])) {
            continue;
        }
        if (laser->keep_out_count == KEEP_OUT_MAX_ZONES) {
            return FAIL(problem, "with the output's own there are more than %d keep-out zones",
                        KEEP_OUT_MAX_ZONES);
        }
        laser->keep_out[laser->keep_out_count++] = other->keep_out[i];
    }
    laser->max_power = fminf(laser->max_power, other->max_power);
    laser->max_range = fminf(laser->max_range, other->max_range);
    laser->keep_out_margin = fmaxf(laser->keep_out_margin, other->keep_out_margin);
    return true;
}
