#include "input/hot_spot_finder.h"

// Each of three dots has more than this. A dot among lines has far less.
static const double HOT_SHARE = 0.3;

// A slice holds several refreshes. Each figure is a hair under its round one, which a sum of many
// durations may just miss.
static const double SLICE_S = 0.1 - 1e-7, LONG_S = 1 - 1e-5, MOST_TIME = 0.9 - 1e-5;

// A spot that has crept this far, 1.5% of the width, is in a new place.
static const float CREEP = 0.03f;

// This is the "space-saving" count of Metwally, Agrawal and El Abbadi.
void hot_spot_finder_add(hot_spot_finder_t *finder, point_t at, double heat_s)
{
    if (heat_s <= 0) {
        return;
    }
    hot_place_t *weakest = finder->places;
    for (hot_place_t *place = finder->places; place < finder->places + HOT_SPOT_PLACES; place++) {
        if (place->claim_s > 0 && in_same_spot(at, place->at)) {
            const point_t offset = point_sub(at, place->at);
            place->heat_s += heat_s;
            place->claim_s += heat_s;
            place->pull = point_add(place->pull, point_scale(offset, (float)heat_s));
            return;
        }
        if (place->claim_s < weakest->claim_s) {
            weakest = place;
        }
    }
    *weakest = (hot_place_t){ .at = at, .heat_s = heat_s, .claim_s = weakest->claim_s + heat_s };
}

static void end_slice(hot_spot_finder_t *finder)
{
    for (hot_place_t *place = finder->places; place < finder->places + HOT_SPOT_PLACES; place++) {
        if (place->heat_s < HOT_SHARE * finder->slice_s) {
            *place = (hot_place_t){ 0 };
            continue;
        }
        place->at = point_add(place->at, point_scale(place->pull, (float)(1 / place->heat_s)));
        if (place->hot_s == 0 || point_distance(place->at, place->first_at) > CREEP) {
            place->first_at = place->at;
            place->from_s = finder->slice_from_s;
            place->hot_s = 0;
        }
        place->hot_s += finder->slice_s;
        place->claim_s = place->heat_s;
        place->heat_s = 0;
        place->pull = (point_t){ 0, 0 };
        if (place->hot_s > finder->longest_s && finder->longest_s < LONG_S) {
            finder->longest_s = place->hot_s;
            finder->longest_from_s = place->from_s;
        }
    }
    finder->slice_from_s += finder->slice_s;
    finder->slice_s = 0;
}

void hot_spot_finder_pass(hot_spot_finder_t *finder, double duration_s)
{
    finder->slice_s += duration_s;
    if (finder->slice_s >= SLICE_S) {
        end_slice(finder);
    }
}

bool hot_spot_found(const hot_spot_finder_t *finder, bool whole, double *from_s)
{
    hot_spot_finder_t ended = *finder;
    if (whole && ended.slice_from_s == 0 && ended.slice_s > 0) {
        end_slice(&ended);
    }
    *from_s = ended.longest_from_s;
    return ended.longest_s >= LONG_S ||
           (whole && ended.longest_s > 0 && ended.longest_s >= MOST_TIME * ended.slice_from_s);
}
