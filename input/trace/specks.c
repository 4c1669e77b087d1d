#include "input/trace/specks.h"

// Of the square of its line's width. The hole in a bold letter has a wall on each side, and is
// still larger than this.
#define PINHOLE_SHARE 0.035f

enum { UNSEEN, IN_PATCH, IN_LARGE_PATCH };

typedef struct {
    size_t most_px;
    int way_step;   // 1 if pixels hang together by their corners too, or else 2
    float limit_px; // for `judge`
    // The label that the queued patch should have, given the commonest round it.
    int (*judge)(const regions_t *regions, const int *neighbours, int commonest, float limit_px);
} sieve_t;

// Queues the patch that holds a cell, and counts the labels round it. It gives up, and returns
// false, once the patch is known to be too large.
static bool gather_patch(regions_t *regions, int start, const sieve_t *sieve, int *neighbours)
{
    cells_t *patch = &regions->queue;
    patch->count = 0;
    cells_add(patch, start);
    regions->marks[start] = IN_PATCH;
    for (size_t i = 0; i < patch->count; i++) {
        for (int way = 0; way < 8; way += sieve->way_step) {
            const int cell = patch->at[i] + regions->around[way];
            if (regions->labels[cell] != regions->labels[start]) {
                neighbours[regions->labels[cell]]++;
            } else if (regions->marks[cell] == IN_LARGE_PATCH || patch->count > sieve->most_px) {
                return false;
            } else if (regions->marks[cell] == UNSEEN) {
                regions->marks[cell] = IN_PATCH;
                cells_add(patch, cell);
            }
        }
    }
    return true;
}

// Of the paints round a patch, the one that it looks most like.
static int likest(const palette_t *palette, const int *neighbours, int first, rgba_t colour)
{
    const tone_t tone = tone_of(colour);
    int best = first;
    for (int label = 0; label < palette->count; label++) {
        if (neighbours[label] > 0 && tone_distance(tone, palette->paints[label].tone) <
                                         tone_distance(tone, palette->paints[best].tone)) {
            best = label;
        }
    }
    return best;
}

static int judge_speck(const regions_t *regions, const int *neighbours, int commonest,
                       float speck_px)
{
    const cells_t *patch = &regions->queue;
    const palette_t *palette = &regions->palette;
    const int own = regions->labels[patch->at[0]];
    const float full = clampf(palette_contrast(palette), 64, UINT8_MAX);
    float worth_px = 0;
    rgba_sum_t sum = { 0 };
    for (size_t i = 0; i < patch->count; i++) {
        const point_t at = regions_middle(regions, patch->at[i]);
        const rgba_t colour = raster_at(regions->raster, (int)at.x, (int)at.y);
        const tone_t tone = tone_of(colour);
        rgba_sum_add(&sum, colour);
        // A colour that its neighbours could have made between them is worth nothing.
        float contrast = full;
        for (int label = 0; label < palette->count; label++) {
            if (neighbours[label] > 0) {
                contrast = fminf(contrast, tone_distance_to_mix(tone, palette->paints[label].tone,
                                                                palette->paints[commonest].tone));
            }
        }
        worth_px += contrast * contrast / (full * full);
    }
    // Compression leaves most of its specks on the borders between other paints.
    int kinds = 0;
    for (int label = 0; label < palette->count; label++) {
        kinds += neighbours[label] > 0;
    }
    const float least_px = kinds > 1 ? speck_px * (float)(1 + palette->quality.ringing) : speck_px;
    return worth_px < least_px ? likest(palette, neighbours, commonest, rgba_sum_mean(&sum)) : own;
}

// How far it is from a cell, out of its own patch and through the ink beyond, up to `most` steps.
static int steps_through_ink(const regions_t *regions, int cell, int step, int most)
{
    int steps = 0;
    for (bool has_ink = false; steps < most; steps++) {
        cell += step;
        const bool is_ground = regions_is_ground(regions, regions->labels[cell]);
        if (regions->labels[cell] == LABEL_OUTSIDE || (has_ink && is_ground)) {
            break;
        }
        has_ink = !is_ground;
    }
    return steps;
}

static int judge_pinhole(const regions_t *regions, const int *neighbours, int commonest,
                         float widest_px)
{
    const int cell = regions->queue.at[0], own = regions->labels[cell];
    if (!regions_is_ground(regions, own) || neighbours[LABEL_OUTSIDE] > 0) {
        return own;
    }
    float width_px = INFINITY;
    for (int way = 0; way < 4; way++) {
        const int step = regions->around[way], most = (int)widest_px + 1;
        const int steps = steps_through_ink(regions, cell, step, most) +
                          steps_through_ink(regions, cell, -step, most);
        width_px = fminf(width_px, (float)steps * (way % 2 ? sqrtf(2) : 1));
    }
    const bool is_tiny = (float)regions->queue.count < PINHOLE_SHARE * width_px * width_px;
    return is_tiny && width_px <= widest_px ? commonest : own;
}

static int sieve_patch(regions_t *regions, int cell, const sieve_t *sieve)
{
    int neighbours[LABEL_PEN] = { 0 }, commonest = regions->labels[cell];
    if (!gather_patch(regions, cell, sieve, neighbours) || regions->queue.failed) {
        return commonest;
    }
    for (int label = 0; label < regions->palette.count; label++) {
        commonest = neighbours[label] > neighbours[commonest] ? label : commonest;
    }
    return sieve->judge(regions, neighbours, commonest, sieve->limit_px);
}

static void sieve_all(regions_t *regions, const sieve_t *sieve)
{
    uint8_t *labels = regions->labels;
    memset(regions->marks, UNSEEN, regions->cell_count);
    const int stride = regions->stride, end = (int)regions->cell_count - stride - 1;
    // The first cell of a patch is unlike those before it and above it.
    for (int above = 0; above < end; above = regions_skip_plain(regions, above + 1, end)) {
        const int cell = above + stride;
        if (labels[cell] == labels[cell - 1] || labels[cell] == labels[above] ||
            labels[cell] == LABEL_OUTSIDE || regions->marks[cell] != UNSEEN) {
            continue;
        }
        const int label = sieve_patch(regions, cell, sieve);
        const uint8_t mark = label == labels[cell] ? IN_LARGE_PATCH : UNSEEN;
        for (size_t i = 0; i < regions->queue.count; i++) {
            labels[regions->queue.at[i]] = (uint8_t)label;
            regions->marks[regions->queue.at[i]] = mark;
        }
    }
}

void specks_remove(regions_t *regions, float speck_px)
{
    // However faint it is, a patch of this many times the least worth stays.
    const size_t most_px = (size_t)((30 + 4 * (float)regions->palette.quality.ringing) * speck_px);
    sieve_all(regions, &(sieve_t){ most_px, 1, speck_px, judge_speck });
}

void specks_fill_pinholes(regions_t *regions, float widest_px)
{
    const size_t most_px = (size_t)(PINHOLE_SHARE * widest_px * widest_px);
    sieve_all(regions, &(sieve_t){ most_px, 2, widest_px, judge_pinhole });
}
