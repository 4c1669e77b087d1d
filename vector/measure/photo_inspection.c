#include "vector/measure/photo_inspection.h"

// Lengths are in the pattern's units, in which it is 2 wide.
#define SEARCH 0.03f
#define ON_LINE 0.005f
#define MOST_MISS 0.0025f
#define LEAST_MATCHED 0.85f     // of the whole path,
#define LEAST_PART_MATCHED 0.7f // and of each part
#define LEAST_PART_FOUND 0.6f

#define SHIFT_PITCH 0.004f
#define MOST_SMEAR 0.016f // how much longer than wide a point of light may come out
#define MOST_BLUR 0.05f   // and how wide

enum { RING_POINTS = 24, MOST_SHIFTS = 70, HEADINGS = 12 };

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

// Points round the rings, and the light above which the photograph shows a line at each.
typedef struct {
    point_t at[RING_COUNT * RING_POINTS];
    float lit[RING_COUNT * RING_POINTS];
    size_t count;
} ring_points_t;

// They are where the pattern has samples, since a card with no filter leaves only dots there.
static void add_ring_points(ring_points_t *points, const matcher_t *matcher, const warp_t *warp,
                            const pattern_part_t *ring)
{
    point_t *at = &points->at[points->count], centre = { 0, 0 };
    float values[RING_POINTS];
    for (size_t i = 0; i < RING_POINTS; i++) {
        const size_t sample = ring->first + (ring->end - ring->first) * (i + 2) / (RING_POINTS + 4);
        at[i] = warp_point(warp, matcher->path.at[sample * PATH_STEPS + PATH_STEPS / 4]);
        values[i] = flat_view_at(matcher->view, at[i]);
        centre = point_add(centre, point_scale(at[i], 1.0f / RING_POINTS));
    }
    const float dark = flat_view_at(matcher->view, centre);
    const float lit = dark + 0.35f * (quantile(values, RING_POINTS, 0.5f) - dark);
    for (size_t i = 0; i < RING_POINTS; i++) {
        points->lit[points->count++] = fmaxf(lit, dark + matcher->view->faintest);
    }
}

static bool rings_lie_at(const ring_points_t *points, const flat_view_t *view, point_t shift)
{
    size_t dark = 0;
    for (size_t i = 0; i < points->count && 5 * dark <= points->count; i++) {
        dark += flat_view_at(view, point_add(points->at[i], shift)) < points->lit[i];
    }
    return 5 * dark <= points->count;
}

// The shifts at which the rings still lie on light make a picture of what the camera did to a
// point. It is measured in the photograph, where a steady camera leaves it round.
static photo_verdict_t judge_sharpness(const matcher_t *matcher, const warp_t *warp)
{
    const flat_view_t *view = matcher->view;
    ring_points_t points = { 0 };
    for (size_t i = 0; i < matcher->pattern->part_count; i++) {
        if (matcher->pattern->parts[i].kind == PART_RING) {
            add_ring_points(&points, matcher, warp, &matcher->pattern->parts[i]);
        }
    }
    const point_t middle = flat_view_to_photo(view, (point_t){ 0, 0 });
    float reach[2 * HEADINGS];
    for (size_t h = 0; h < COUNT_OF(reach); h++) {
        reach[h] = -INFINITY;
    }
    for (int row = -MOST_SHIFTS; row <= MOST_SHIFTS; row++) {
        for (int column = -MOST_SHIFTS; column <= MOST_SHIFTS; column++) {
            const point_t shift = point_scale((point_t){ (float)column, (float)row }, SHIFT_PITCH);
            if (!rings_lie_at(&points, view, shift)) {
                continue;
            }
            const point_t pixels = point_sub(flat_view_to_photo(view, shift), middle);
            for (size_t h = 0; h < COUNT_OF(reach); h++) {
                const float angle_rad = PI_F * (float)h / HEADINGS;
                const point_t heading = { cosf(angle_rad), sinf(angle_rad) };
                reach[h] = fmaxf(reach[h], point_dot(pixels, heading) / view->pixels_per_unit);
            }
        }
    }
    float longest = 0, shortest = INFINITY;
    for (size_t h = 0; h < HEADINGS; h++) {
        const float extent = fmaxf(reach[h] + reach[h + HEADINGS], 0);
        longest = fmaxf(longest, extent);
        shortest = fminf(shortest, extent);
    }
    if (longest > 1.3f * shortest + MOST_SMEAR) {
        return PHOTO_SHAKEN;
    }
    return shortest > MOST_BLUR ? PHOTO_BLURRED : PHOTO_GOOD;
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
        tally.count++;
        if (probe->ridge.height > 0) {
            tally.found++;
        }
        if (probe->ridge.height > 0 && fabsf(probe->ridge.offset) < ON_LINE) {
            tally.matched++;
            tally.squares += probe->ridge.offset * probe->ridge.offset;
        }
    }
    return tally;
}

static photo_verdict_t judge_parts(const matcher_t *matcher)
{
    const measuring_pattern_t *pattern = matcher->pattern;
    size_t missing = 0, astray = 0, matched = 0;
    bool code_is_astray = false;
    for (size_t i = 0; i < pattern->part_count; i++) {
        const tally_t tally = tally_of(&matcher->probes, &pattern->parts[i]);
        const bool is_matched = tally.matched > LEAST_PART_MATCHED * tally.count;
        if (is_matched) {
            matched += pattern->parts[i].kind != PART_RING;
        } else if (pattern->parts[i].kind == PART_CODE && tally.found > 0.2f * tally.count) {
            code_is_astray = true;
        } else if (tally.found < LEAST_PART_FOUND * tally.count) {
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
    return astray > 0 ? PHOTO_POOR_FIT : PHOTO_GOOD;
}

photo_inspection_t photo_inspect(matcher_t *matcher, const estimate_t *estimate,
                                 const photo_t *photo)
{
    matcher_look(matcher, estimate, (probe_choice_t){ ALL_PARTS, 0.15f }, SEARCH);
    if (matcher->out_of_memory) {
        return (photo_inspection_t){ .verdict = PHOTO_POOR_FIT };
    }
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
        (found.matched_share < LEAST_MATCHED || found.miss > MOST_MISS)) {
        found.verdict = PHOTO_POOR_FIT;
    }
    return found;
}
