#include "vector/monitor/monitor_trace.h"

#include "vector/plan/plain_trace.h"

// The length of line that the tube can keep at full brightness. With less the beam rests, dark.
static const double FULL_INK = 16;

void monitor_trace(const route_t *route, beam_sample_t *samples, size_t count)
{
    if (route->count >= count) {
        plain_trace(route, samples, count);
        return;
    }
    double ink = 0;
    for (size_t i = 1; i < route->count; i++) {
        ink += route_move_length(route, i);
    }
    // What one sample at full power pays for. Rounding costs each point at most one more.
    const double sample_ink = fmax(FULL_INK / (double)count, ink / (double)(count - route->count));
    size_t n = 0;
    point_t at = route->count > 0 ? route->points[0].at : (point_t){ 0 };
    samples[n++] = (beam_sample_t){ .at = at };
    for (size_t i = 1; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        const double due = route_move_length(route, i) / sample_ink;
        const size_t steps = (size_t)due + 1;
        const colour_t colour = colour_scale(to->colour, (float)(due / (double)steps));
        for (size_t step = 1; step < steps; step++) {
            const float share = (float)step / (float)steps;
            samples[n++] = (beam_sample_t){ point_lerp(at, to->at, share), colour };
        }
        at = to->at;
        samples[n++] = (beam_sample_t){ at, colour };
    }
    while (n < count) {
        samples[n++] = (beam_sample_t){ .at = at };
    }
}
