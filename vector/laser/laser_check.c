#include "vector/laser/laser_check.h"

#include "vector/laser/galvo_model.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_order.h"

static bool check_diode(const diode_t *diode, const char *name, float max_power, problem_t *problem)
{
    if (diode->gain == 0) {
        return true;
    }
    if (diode->gain <= diode->threshold) {
        return FAIL(problem,
                    "%s_gain (%g) is not above %s_threshold (%g); raise the gain, or set it to 0 "
                    "to switch %s off",
                    name, diode->gain, name, diode->threshold, name);
    }
    if (max_power > 0 && max_power <= diode->threshold) {
        return FAIL(problem,
                    "max_power (%g) is not above %s_threshold (%g), so nothing could light; raise "
                    "max_power or lower the threshold",
                    max_power, name, diode->threshold);
    }
    return true;
}

static bool check_scanner(const scanner_t *scanner, const char *axis, problem_t *problem)
{
    const float most_us = scanner_most_coil_lag_us(scanner);
    if (scanner->coil_lag_us > most_us) {
        return FAIL(problem,
                    "%s_scanner_coil_lag_us (%g) would make a mirror of %g Hz with a damping of %g "
                    "oscillate; lower it to %g or less",
                    axis, scanner->coil_lag_us, scanner->natural_hz, scanner->damping,
                    floorf(most_us));
    }
    return true;
}

bool laser_check(const laser_rig_t *laser, problem_t *problem)
{
    if (!check_scanner(&laser->scanner_x, "x", problem) ||
        !check_scanner(&laser->scanner_y, "y", problem)) {
        return false;
    }
    if (!wall_keystone_is_convex(laser)) {
        return FAIL(problem, "top_left, top_right, bottom_right and bottom_left do not make a "
                             "convex shape; move the corner that is folded in or crossed over");
    }
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        if (!zone_has_area(&laser->keep_out[i])) {
            return FAIL(problem,
                        "keep_out zone %zu encloses nothing; give three or more corners that are "
                        "not in one line",
                        i + 1);
        }
    }
    if (!check_diode(&laser->red, "red", laser->max_power, problem) ||
        !check_diode(&laser->green, "green", laser->max_power, problem)) {
        return false;
    }
    return check_diode(&laser->blue, "blue", laser->max_power, problem);
}
