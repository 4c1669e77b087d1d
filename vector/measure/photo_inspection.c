#include "vector/measure/photo_inspection.h"

#include "vector/measure/sharpness.h"

// Lengths are in the pattern's units, in which it is 2 wide.
#define SEARCH 0.03f
#define ON_LINE 0.005f
#define MOST_MISS 0.0022f

// Shares of the path for which a line is found near it, and of those lines that it lies on.
#define LEAST_PART_FOUND 0.7f
#define LEAST_PART_MATCHED 0.7f
#define LEAST_MATCHED 0.88f

#define MOST_GAP_BEATS 1.2f // for which the path may go on with no line near it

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

static photo_verdict_t judge(const matcher_t *matcher, const warp_t *warp, const photo_t *photo)
{
    if (is_cropped(matcher, photo)) {
        return PHOTO_CROPPED;
    }
    const sharpness_t sharpness = sharpness_judge(matcher, warp);
    if (sharpness == SHARPNESS_SHAKEN) {
        return PHOTO_SHAKEN;
    }
    if (sharpness == SHARPNESS_BLURRED) {
        return PHOTO_BLURRED;
    }
    return judge_parts(matcher);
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
    found.verdict = judge(matcher, &estimate->warp, photo);
    if (found.verdict == PHOTO_GOOD &&
        (all.matched < LEAST_MATCHED * all.found || found.miss > MOST_MISS)) {
        found.verdict = PHOTO_POOR_FIT;
    }
    return found;
}
