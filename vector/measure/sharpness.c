#include "vector/measure/sharpness.h"

#include "vector/measure/quantile.h"

// Lengths are in the pattern's units, in which it is 2 wide.
#define SHIFT_PITCH 0.004f
#define MOST_SMEAR 0.018f // how much longer than wide a point of light may come out
#define MOST_BLUR 0.06f   // and how wide

#define LIT_SHARE 0.4f // of its brightest

enum { RING_POINTS = 24, FEW_POINTS = 4, NEAR_SHIFTS = 15, MOST_SHIFTS = 70, HEADINGS = 12 };

typedef struct {
    point_t at[RING_POINTS], centre;
} ring_points_t;

// They are where the pattern has samples, since a card with no filter leaves only dots there.
static ring_points_t ring_points(const matcher_t *matcher, const warp_t *warp,
                                 const pattern_part_t *ring)
{
    ring_points_t points = { 0 };
    for (size_t i = 0; i < RING_POINTS; i++) {
        const size_t sample = ring->first + (ring->end - ring->first) * (i + 2) / (RING_POINTS + 4);
        points.at[i] = warp_point(warp, matcher->path.at[sample * PATH_STEPS + HELD_STEP]);
        points.centre = point_add(points.centre, point_scale(points.at[i], 1.0f / RING_POINTS));
    }
    return points;
}

// By how much all but a few points of a shifted ring outshine its centre; or 0 if that is not above
// `least`.
static float ring_light(const ring_points_t *points, const flat_view_t *view, point_t shift,
                        float least)
{
    const float centre = flat_view_at(view, point_add(points->centre, shift));
    float lights[RING_POINTS];
    size_t dark = 0;
    for (size_t i = 0; i < RING_POINTS; i++) {
        lights[i] = flat_view_at(view, point_add(points->at[i], shift)) - centre;
        dark += lights[i] <= least;
        if (dark > FEW_POINTS) {
            return 0;
        }
    }
    return quantile(lights, RING_POINTS, (FEW_POINTS + 0.5f) / (RING_POINTS - 1));
}

static point_t shift_at(int index, int most)
{
    const int column = index % (2 * most + 1) - most, row = index / (2 * most + 1) - most;
    return point_scale((point_t){ (float)column, (float)row }, SHIFT_PITCH);
}

// The shifts at which a ring still lies on light make a picture of what the camera did to a point.
// It is measured in the photograph, where a steady camera leaves it round.
static sharpness_t judge_ring(const ring_points_t *points, const flat_view_t *view)
{
    float brightest = view->faintest;
    for (int i = 0; i < (2 * NEAR_SHIFTS + 1) * (2 * NEAR_SHIFTS + 1); i++) {
        brightest = fmaxf(brightest, ring_light(points, view, shift_at(i, NEAR_SHIFTS), brightest));
    }
    const float lit = fmaxf(LIT_SHARE * brightest, view->faintest / 2);
    const point_t middle = flat_view_to_photo(view, points->centre);
    float low[HEADINGS], high[HEADINGS];
    for (size_t h = 0; h < HEADINGS; h++) {
        low[h] = INFINITY;
        high[h] = -INFINITY;
    }
    for (int i = 0; i < (2 * MOST_SHIFTS + 1) * (2 * MOST_SHIFTS + 1); i++) {
        const point_t shift = shift_at(i, MOST_SHIFTS);
        if (ring_light(points, view, shift, lit) == 0) {
            continue;
        }
        const point_t pixel = flat_view_to_photo(view, point_add(points->centre, shift));
        for (size_t h = 0; h < HEADINGS; h++) {
            const float angle_rad = PI_F * (float)h / HEADINGS;
            const point_t heading = { cosf(angle_rad), sinf(angle_rad) };
            const float along =
                point_dot(point_sub(pixel, middle), heading) / view->pixels_per_unit;
            low[h] = fminf(low[h], along);
            high[h] = fmaxf(high[h], along);
        }
    }
    if (low[0] > high[0]) {
        return SHARPNESS_UNKNOWN;
    }
    float longest = 0, shortest = INFINITY;
    for (size_t h = 0; h < HEADINGS; h++) {
        const float extent = high[h] - low[h];
        longest = fmaxf(longest, extent);
        shortest = fminf(shortest, extent);
    }
    if (shortest > MOST_BLUR) {
        return SHARPNESS_BLURRED;
    }
    return longest > 1.3f * shortest + MOST_SMEAR ? SHARPNESS_SHAKEN : SHARPNESS_GOOD;
}

// A short streak shows better in the rings' lines, which it widens unless they run along it.
static bool has_streak(const matcher_t *matcher)
{
    enum { MOST = 64, BANDS = HEADINGS / 2 };
    const flat_view_t *view = matcher->view;
    const probes_t *probes = &matcher->probes;
    float sigmas[BANDS][MOST];
    size_t counts[BANDS] = { 0 };
    for (const probe_t *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (!probe->part || probe->part->kind != PART_RING || probe->ridge.height == 0 ||
            probe->kind == PROBE_BETWEEN_DOTS) {
            continue;
        }
        const point_t side = point_scale(probe->across, probe->ridge.sigma);
        const point_t at = flat_view_to_photo(view, probe->at);
        const point_t beside = flat_view_to_photo(view, point_add(probe->at, side));
        const point_t on =
            flat_view_to_photo(view, point_add(probe->at, (point_t){ side.y, -side.x }));
        const point_t heading = point_direction(at, on);
        const size_t band = (size_t)(BANDS * (atan2f(heading.y, heading.x) / PI_F + 1)) % BANDS;
        if (counts[band] < MOST) {
            sigmas[band][counts[band]] = fabsf(point_cross(heading, point_sub(beside, at)));
            counts[band]++;
        }
    }
    float widest = 0, thinnest = INFINITY;
    for (size_t band = 0; band < BANDS; band++) {
        if (counts[band] > FEW_POINTS) {
            const float sigma = quantile(sigmas[band], counts[band], 0.5f) / view->pixels_per_unit;
            widest = fmaxf(widest, sigma);
            thinnest = fminf(thinnest, sigma);
        }
    }
    // A streak adds a twelfth of its length squared to the square of a line's sigma.
    return widest > 1.4f * thinnest &&
           12 * (widest * widest - thinnest * thinnest) > MOST_SMEAR * MOST_SMEAR;
}

// One ring alone may lie against a lamp, or have a reflection.
sharpness_t sharpness_judge(const matcher_t *matcher, const warp_t *warp)
{
    const measuring_pattern_t *pattern = matcher->pattern;
    size_t shaken = 0, blurred = 0, missing = 0;
    for (size_t i = 0; i < pattern->part_count; i++) {
        if (pattern->parts[i].kind == PART_RING) {
            const ring_points_t points = ring_points(matcher, warp, &pattern->parts[i]);
            const sharpness_t verdict = judge_ring(&points, matcher->view);
            shaken += verdict == SHARPNESS_SHAKEN;
            blurred += verdict == SHARPNESS_BLURRED;
            missing += verdict == SHARPNESS_UNKNOWN;
        }
    }
    if (blurred > 1) {
        return SHARPNESS_BLURRED;
    }
    // Where a ring is missing, other lines would be measured for its own.
    const bool is_streaked = missing == 0 && has_streak(matcher);
    return shaken > 1 || is_streaked ? SHARPNESS_SHAKEN : SHARPNESS_GOOD;
}
