#include "vector/measure/photo_inspection.h"

// Lengths are in the pattern's units, in which it is 2 wide.
#define SEARCH 0.03f
#define ON_LINE 0.005f
#define MOST_MISS 0.0022f

// Shares of the path for which a line is found near it, and of those lines that it lies on.
#define LEAST_PART_FOUND 0.7f
#define LEAST_PART_MATCHED 0.7f
#define LEAST_MATCHED 0.88f

#define MOST_GAP_BEATS 1.2f // for which the path may go on with no line near it

#define SHIFT_PITCH 0.004f
#define MOST_SMEAR 0.018f // how much longer than wide a point of light may come out
#define MOST_BLUR 0.06f   // and how wide

#define LIT_SHARE 0.4f // of its brightest

enum { RING_POINTS = 24, FEW_POINTS = 4, NEAR_SHIFTS = 15, MOST_SHIFTS = 70, HEADINGS = 12 };

static bool is_cropped(const matcher_t *matcher, const photo_t *photo)
{
    for (size_t i = 0; i < matcher->probes.count; i++) {
        const point_t p = flat_view_to_photo(matcher->view, matcher->probes.items[i].at);
        if (!(p.x > 0 && p.y > 0 && p.x < (float)photo->width && p.y < (float)photo->height)) {
            return true;
        }
    }
    return false;
}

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
static photo_verdict_t judge_ring(const ring_points_t *points, const flat_view_t *view)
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
        return PHOTO_RINGS_MISSING;
    }
    float longest = 0, shortest = INFINITY;
    for (size_t h = 0; h < HEADINGS; h++) {
        const float extent = high[h] - low[h];
        longest = fmaxf(longest, extent);
        shortest = fminf(shortest, extent);
    }
    if (shortest > MOST_BLUR) {
        return PHOTO_BLURRED;
    }
    return longest > 1.3f * shortest + MOST_SMEAR ? PHOTO_SHAKEN : PHOTO_GOOD;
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
static photo_verdict_t judge_sharpness(const matcher_t *matcher, const warp_t *warp)
{
    const measuring_pattern_t *pattern = matcher->pattern;
    size_t shaken = 0, blurred = 0, missing = 0;
    for (size_t i = 0; i < pattern->part_count; i++) {
        if (pattern->parts[i].kind == PART_RING) {
            const ring_points_t points = ring_points(matcher, warp, &pattern->parts[i]);
            const photo_verdict_t verdict = judge_ring(&points, matcher->view);
            shaken += verdict == PHOTO_SHAKEN;
            blurred += verdict == PHOTO_BLURRED;
            missing += verdict == PHOTO_RINGS_MISSING;
        }
    }
    if (blurred > 1) {
        return PHOTO_BLURRED;
    }
    // Where a ring is missing, other lines would be measured for its own.
    const bool is_streaked = missing == 0 && has_streak(matcher);
    return shaken > 1 || is_streaked ? PHOTO_SHAKEN : PHOTO_GOOD;
}

// A wide search may have gone to a brighter line nearby, or to noise.
static void look_closer(probes_t *probes, const flat_view_t *view)
{
    for (probe_t *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (fabsf(probe->ridge.offset) < ON_LINE) {
            continue;
        }
        const ridge_t near = flat_view_find_ridge(view, probe->at, probe->across, ON_LINE);
        if (near.height > 0 || probe->ridge.height < 2 * view->faintest) {
            probe->ridge = near;
        }
    }
}

typedef struct {
    float count, found, matched, squares;
} tally_t;

// Of one part, or with NULL of all.
static tally_t tally_of(const probes_t *probes, const pattern_part_t *part)
{
    tally_t tally = { 0 };
    for (const probe_t *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (part ? probe->part != part : !probe->part) {
            continue;
        }
        const bool is_matched = probe->ridge.height > 0 && fabsf(probe->ridge.offset) < ON_LINE;
        const bool tells = probe_needs_line(probe) || is_matched ||
                           (probe->kind == PROBE_ON_FAST_LINE && probe->ridge.height > 0);
        if (!tells) {
            continue;
        }
        tally.count++;
        if (probe->ridge.height > 0) {
            tally.found++;
        }
        if (is_matched) {
            tally.matched++;
            tally.squares += probe->ridge.offset * probe->ridge.offset;
        }
    }
    return tally;
}

// An exposure that is nearly long enough leaves one gap, which may be a small share of each of the
// parts that it touches.
static bool has_gap(const matcher_t *matcher)
{
    const probes_t *probes = &matcher->probes;
    const float beat_steps = matcher->pattern->beat * PATH_STEPS;
    float gap_steps = 0, last_step = 0;
    for (const probe_t *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (!probe_needs_line(probe)) {
            continue;
        }
        // Time in which nothing was looked for says little.
        gap_steps += clampf(probe->step - last_step, 0, beat_steps / 4);
        last_step = probe->step;
        if (probe->ridge.height > 0) {
            gap_steps = 0;
        }
        if (gap_steps > MOST_GAP_BEATS * beat_steps) {
            return true;
        }
    }
    return false;
}

static photo_verdict_t judge_parts(const matcher_t *matcher)
{
    const measuring_pattern_t *pattern = matcher->pattern;
    size_t missing = 0, astray = 0, matched = 0;
    bool code_is_astray = false;
    for (size_t i = 0; i < pattern->part_count; i++) {
        const tally_t tally = tally_of(&matcher->probes, &pattern->parts[i]);
        const part_kind_t kind = pattern->parts[i].kind;
        const bool is_found = tally.found > LEAST_PART_FOUND * tally.count;
        if (is_found && tally.matched > LEAST_PART_MATCHED * tally.found) {
            matched += kind != PART_RING;
        } else if (kind == PART_CODE && tally.found > 0.2f * tally.count) {
            code_is_astray = true;
        } else if (!is_found) {
            missing++;
        } else {
            astray++;
        }
    }
    if (missing > 0) {
        return matched > 0 ? PHOTO_PARTS_MISSING : PHOTO_NO_PATTERN;
    }
    if (code_is_astray) {
        return PHOTO_OTHER_CODE;
    }
    if (astray > 0) {
        return PHOTO_POOR_FIT;
    }
    return has_gap(matcher) ? PHOTO_GAP : PHOTO_GOOD;
}

photo_inspection_t photo_inspect(matcher_t *matcher, const estimate_t *estimate,
                                 const photo_t *photo)
{
    matcher_look(matcher, estimate, (probe_choice_t){ ALL_PARTS, 0.15f }, SEARCH);
    if (matcher->out_of_memory) {
        return (photo_inspection_t){ .verdict = PHOTO_POOR_FIT };
    }
    look_closer(&matcher->probes, matcher->view);
    const tally_t all = tally_of(&matcher->probes, NULL);
    photo_inspection_t found = { .matched_share = all.matched / fmaxf(all.count, 1),
                                 .miss = sqrtf(all.squares / fmaxf(all.matched, 1)) };
    if (is_cropped(matcher, photo)) {
        found.verdict = PHOTO_CROPPED;
    }
    if (found.verdict == PHOTO_GOOD) {
        found.verdict = judge_sharpness(matcher, &estimate->warp);
    }
    if (found.verdict == PHOTO_GOOD) {
        found.verdict = judge_parts(matcher);
    }
    if (found.verdict == PHOTO_GOOD &&
        (all.matched < LEAST_MATCHED * all.found || found.miss > MOST_MISS)) {
        found.verdict = PHOTO_POOR_FIT;
    }
    return found;
}
