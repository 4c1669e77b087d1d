#include "input/stillness.h"

// Each is a hair under its round figure, which a sum of many durations may just miss.
static const double LONG_STAY_S = 1 - 1e-6, MOST_LIGHT = 0.9 - 1e-6;

static bool is_near(const spot_t *spot, point_t at)
{
    const point_t step = point_sub(at, spot->at);
    return spot->lit_s > 0 && point_dot(step, step) <= SPOT_RADIUS * SPOT_RADIUS;
}

static void vote(stillness_t *stillness, point_t at, double time_s, double duration_s)
{
    if (is_near(&stillness->favourite, at)) {
        stillness->favourite.lit_s += duration_s;
        stillness->lead_s += duration_s;
    } else if (stillness->lead_s >= duration_s) {
        stillness->lead_s -= duration_s;
    } else {
        stillness->favourite = (spot_t){ at, time_s, duration_s };
        stillness->lead_s = duration_s;
    }
}

void stillness_add_spot(stillness_t *stillness, point_t at, double time_s, double duration_s)
{
    stillness->lit_s += duration_s;
    vote(stillness, at, time_s, duration_s);
    if (!is_near(&stillness->stay, at)) {
        stillness->stay = (spot_t){ .at = at, .from_s = time_s };
    }
    stillness->stay.lit_s += duration_s;
    if (stillness->stay.lit_s >= LONG_STAY_S && !stillness->stayed_long) {
        stillness->stayed_long = true;
        stillness->long_stay_from_s = stillness->stay.from_s;
    }
}

void stillness_add_figure(stillness_t *stillness, double duration_s)
{
    stillness->lit_s += duration_s;
    stillness->lead_s = fmax(0, stillness->lead_s - duration_s);
    stillness->stay = (spot_t){ 0 };
}

bool stillness_found(const stillness_t *stillness, bool whole, double *from_s)
{
    const spot_t *favourite = &stillness->favourite;
    *from_s = stillness->stayed_long ? stillness->long_stay_from_s : favourite->from_s;
    return stillness->stayed_long ||
           (whole && favourite->lit_s > 0 && favourite->lit_s >= MOST_LIGHT * stillness->lit_s);
}
