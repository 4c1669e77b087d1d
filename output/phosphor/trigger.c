#include "output/phosphor/trigger.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { PROBES = 61 };

static const float LONGEST_PERIOD_S = 1 / 24.0f;
// As shares of the figure's variance: the most that it may change and still count as repeating,
// and a change so small that a longer period is not worth having for it.
static const float MOST_CHANGE = 0.05f, NO_CHANGE = 0.001f;

// Places in the newest slice that are compared with the past. Their spacing is uneven, so that no
// tone can fall into step with them.
typedef struct {
    const beam_spot_t *spots[PROBES];
    float variance_sum;
} probes_t;

void trigger_free(trigger_t *trigger)
{
    free(trigger->history);
    *trigger = (trigger_t){ 0 };
}

static float squared_distance(point_t a, point_t b)
{
    return point_dot(point_sub(a, b), point_sub(a, b));
}

static probes_t place_probes(const beam_spot_t *newest, size_t steps)
{
    probes_t probes = { 0 };
    point_t mean = { 0, 0 };
    for (size_t i = 0; i < PROBES; i++) {
        const float share = (float)i / PROBES;
        probes.spots[i] = newest - (size_t)(share * (1 + share) / 2 * (float)steps);
        mean = point_add(mean, point_scale(probes.spots[i]->at, 1.0f / PROBES));
    }
    for (size_t i = 0; i < PROBES; i++) {
        probes.variance_sum += squared_distance(probes.spots[i]->at, mean);
    }
    return probes;
}

// The lag from `least` to `most` at which the signal repeats best, or `least` if it does not.
static size_t find_period(const probes_t *probes, size_t least, size_t most, size_t stride)
{
    const float floor_change = NO_CHANGE * probes->variance_sum;
    const float most_change = MOST_CHANGE * probes->variance_sum;
    size_t best = least;
    float best_cost = INFINITY;
    for (size_t lag = least; lag <= most; lag += stride) {
        float change = 0;
        for (size_t i = 0; i < PROBES && change < most_change; i++) {
            change += squared_distance(probes->spots[i]->at, (probes->spots[i] - lag)->at);
        }
        const float cost = (change + floor_change) * (float)lag;
        if (change < most_change && cost < best_cost) {
            best = lag;
            best_cost = cost;
        }
    }
    return best;
}

bool trigger_lengthen(trigger_t *trigger, size_t steps_per_sample, beam_path_t *path)
{
    // The slice's first spot is the last of the history, and takes its place.
    const size_t steps = path->count - 1;
    const size_t wanted = steps + (size_t)(LONGEST_PERIOD_S / path->step_s);
    const size_t past = trigger->count > 0 ? trigger->count - 1 : 0;
    const size_t kept = past < wanted ? past : wanted;
    if (!ARRAY_RESERVE(trigger->history, trigger->capacity, kept + path->count)) {
        return false;
    }
    memmove(trigger->history, trigger->history + past - kept, kept * sizeof *trigger->history);
    memcpy(trigger->history + kept, path->spots, path->count * sizeof *trigger->history);
    trigger->count = kept + path->count;
    if (steps > 0) {
        const beam_spot_t *newest = trigger->history + trigger->count - 1;
        const probes_t probes = place_probes(newest, steps);
        const size_t period = find_period(&probes, steps, kept, steps_per_sample);
        *path = (beam_path_t){ newest - period, period + 1,
                               path->step_s * (float)steps / (float)period };
    }
    return true;
}
