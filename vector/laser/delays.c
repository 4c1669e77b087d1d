#include "vector/laser/delays.h"

point_t delays_light_late_s(const rig_t *rig)
{
    const float late_us = rig->laser.diode_lag_us - rig->laser.colour_delay_us;
    return (point_t){ (late_us + rig->x.delay_us) * 1e-6f, (late_us + rig->y.delay_us) * 1e-6f };
}

delays_t delays_make(int x_samples, int y_samples)
{
    const int earlier_axis = x_samples < y_samples ? x_samples : y_samples;
    const int colour = earlier_axis < 0 ? -earlier_axis : 0;
    const int x = x_samples + colour, y = y_samples + colour;
    return (delays_t){ (size_t)x, (size_t)y, (size_t)colour };
}

size_t delays_span(delays_t delays)
{
    const size_t later_axis = delays.x > delays.y ? delays.x : delays.y;
    return later_axis > delays.colour ? later_axis : delays.colour;
}

void delays_apply(delays_t delays, point_t rest, beam_sample_t *samples, size_t count)
{
    for (size_t i = count; i-- > 0;) {
        samples[i].at.x = i >= delays.x ? samples[i - delays.x].at.x : rest.x;
        samples[i].at.y = i >= delays.y ? samples[i - delays.y].at.y : rest.y;
        samples[i].colour = i >= delays.colour ? samples[i - delays.colour].colour : colour_grey(0);
    }
}
