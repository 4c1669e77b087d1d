#include "input/still_beam_finder.h"

// Each is a hair under its round figure, which a sum of many durations may just miss.
static const double LONG_STAY_S = 1 - 1e-6, MOST_LIGHT = 0.9 - 1e-6;

static bool is_near(const lit_spot_t *spot, point_t at)
{
    return spot->lit_s > 0 && in_same_spot(at, spot->at);
}

static void vote(still_beam_finder_t *finder, point_t at, double time_s, double duration_s)
{
    if (is_near(&finder->leader, at)) {
        finder->leader.lit_s += duration_s;
        finder->lead_s += duration_s;
    } else if (finder->lead_s >= duration_s) {
        finder->lead_s -= duration_s;
    } else {
        finder->leader = (lit_spot_t){ at, time_s, duration_s };
        finder->lead_s = duration_s;
    }
}

void still_beam_finder_add_spot(still_beam_finder_t *finder, point_t at, double time_s,
                                double duration_s)
{
    finder->lit_s += duration_s;
    vote(finder, at, time_s, duration_s);
    if (!is_near(&finder->stay, at)) {
        finder->stay = (lit_spot_t){ .at = at, .from_s = time_s };
    }
    finder->stay.lit_s += duration_s;
    if (finder->stay.lit_s >= LONG_STAY_S && !finder->stayed_long) {
        finder->stayed_long = true;
        finder->long_stay_from_s = finder->stay.from_s;
    }
}

void still_beam_finder_add_figure(still_beam_finder_t *finder, double duration_s)
{
    finder->lit_s += duration_s;
    finder->lead_s = fmax(0, finder->lead_s - duration_s);
    finder->stay = (lit_spot_t){ 0 };
}

bool still_beam_found(const still_beam_finder_t *finder, bool whole, double *from_s)
{
    const lit_spot_t *leader = &finder->leader;
    *from_s = finder->stayed_long ? finder->long_stay_from_s : leader->from_s;
    return finder->stayed_long ||
           (whole && leader->lit_s > 0 && leader->lit_s >= MOST_LIGHT * finder->lit_s);
}
