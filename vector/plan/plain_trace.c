#include "vector/plan/plain_trace.h"

void plain_trace(const route_t *route, beam_sample_t *samples, size_t count)
{
    double total = 0;
    for (size_t i = 1; i < route->count; i++) {
        total += route_move_length(route, i);
    }
    size_t move = 1;
    double passed = 0, length = route_move_length(route, move);
    for (size_t n = 0; n < count; n++) {
        const double along = total * ((double)n + 0.5) / (double)count;
        while (along >= passed + length && move + 1 < route->count) {
            passed += length;
            move++;
            length = route_move_length(route, move);
        }
        const route_point_t *to = &route->points[move];
        const float share = clampf((float)((along - passed) / length), 0, 1);
        samples[n] = (beam_sample_t){ point_lerp(to[-1].at, to->at, share), to->colour };
    }
}
