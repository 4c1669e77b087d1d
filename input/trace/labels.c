#include "input/trace/labels.h"

// Added to the nearest paint's label.
enum { IF_FLAT = 0x40, UNSURE = 0x80, UNKNOWN_KEY = 0xff };

#define SURE_DISTANCE 14.0f
#define FAINT_LINE_CONTRAST 30.0f

// The second half are the opposites of the first.
static const int WAYS[][2] = { { 1, 0 },  { 0, 1 },  { 1, 1 },   { 1, -1 },
                               { -1, 0 }, { 0, -1 }, { -1, -1 }, { -1, 1 } };

static uint8_t judge_colour(const palette_t *palette, rgba_t colour)
{
    const tone_t tone = tone_of(colour);
    const int nearest = palette_nearest(palette, tone);
    const paint_t *paint = &palette->paints[nearest];
    const bool is_near =
        tone_distance(tone, paint->tone) < SURE_DISTANCE + (float)palette->quality.noise;
    return (uint8_t)(is_near && !paint->is_between ? nearest : nearest | IF_FLAT);
}

// Labels the pixels that are plainly one paint, and queues the others.
static void label_plain_pixels(regions_t *regions)
{
    const raster_t *raster = regions->raster;
    uint8_t *known = regions->label_of_key;
    memset(known, UNKNOWN_KEY, COLOUR_KEY_COUNT);
    for (int y = 0; y < raster->height; y++) {
        const rgba_t *row = &raster->pixels[y * raster->width];
        uint8_t *labels = &regions->labels[regions_cell(regions, 0, y)];
        for (int x = 0, width = raster->width; x < width; x++) {
            const uint32_t key = colour_key(row[x]);
            uint8_t label = known[key];
            if (label == UNKNOWN_KEY) {
                label = known[key] = judge_colour(&regions->palette, row[x]);
            }
            if (label & IF_FLAT) {
                label &= LABEL_PEN - 1;
                if (!pixel_is_flat(raster, x, y, 2 * regions->zoom,
                                   regions->palette.quality.noise)) {
                    label |= UNSURE;
                    cells_add(&regions->queue, regions_cell(regions, x, y));
                }
            }
            labels[x] = label;
        }
    }
}

// A bit for each paint that is plain to see near a pixel. It looks further until it has two.
static uint32_t paints_near(const regions_t *regions, int x, int y)
{
    enum { LEAST_PX = 3, MOST_PX = 10 };
    uint32_t found = 0, open_ways = 0xff;
    for (int reach = 1; reach <= MOST_PX * regions->zoom && open_ways; reach++) {
        if (reach > (LEAST_PX + 1) * regions->zoom && (found & (found - 1))) {
            break;
        }
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            const int across = int_clamp(x + reach * WAYS[i][0], 0, regions->raster->width - 1);
            const int down = int_clamp(y + reach * WAYS[i][1], 0, regions->raster->height - 1);
            const uint8_t label = regions->labels[regions_cell(regions, across, down)];
            if (open_ways >> i & 1 && !(label & UNSURE)) {
                found |= 1U << label;
                open_ways &= ~(1U << i);
            }
        }
    }
    return found;
}

typedef struct {
    int most, least; // the paints of which a pixel has more, and less
} mixture_t;

// The two paints that best explain a tone. Those that are near are more likely.
static mixture_t find_mixture(const palette_t *palette, tone_t tone, uint32_t near)
{
    const float far_cost = 30, spread_cost = 0.02f;
    mixture_t best = { 0, palette->count > 1 };
    float least = INFINITY;
    for (int a = 0; a < palette->count; a++) {
        for (int b = 0; (!near || near >> a & 1) && b < palette->count; b++) {
            const float base = near >> b & 1 ? 0 : far_cost;
            if (a == b || base >= least) {
                continue;
            }
            const tone_t from = palette->paints[a].tone, to = palette->paints[b].tone;
            const float cost =
                base + tone_distance_to_mix(tone, from, to) + spread_cost * tone_distance(from, to);
            if (cost < least) {
                least = cost;
                best = (mixture_t){ a, b };
            }
        }
    }
    if (tone_share(tone, palette->paints[best.most].tone, palette->paints[best.least].tone) >
        0.5f) {
        return (mixture_t){ best.least, best.most };
    }
    return best;
}

// How much of the lesser paint there is on one way out from a pixel: two steps back, one step back,
// one step on and two steps on.
static void shares_along(const regions_t *regions, int x, int y, size_t way, mixture_t mixture,
                         float *shares)
{
    static const int STEPS[] = { -2, -1, 1, 2 };
    const paint_t *paints = regions->palette.paints;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const int reach = STEPS[i] * regions->zoom;
        const tone_t tone =
            tone_at(regions->raster, x + reach * WAYS[way][0], y + reach * WAYS[way][1]);
        shares[i] = tone_share(tone, paints[mixture.most].tone, paints[mixture.least].tone);
    }
}

// Whether a pixel is in the middle of a line of the lesser paint that is too thin to cover it.
static bool is_faint_line(const regions_t *regions, int x, int y, mixture_t mixture)
{
    const tone_t from = regions->palette.paints[mixture.most].tone;
    const tone_t to = regions->palette.paints[mixture.least].tone;
    const quality_t *quality = &regions->palette.quality;
    const float contrast = FAINT_LINE_CONTRAST + (float)(quality->noise + quality->ringing);
    const float least = fmaxf(0.15f, contrast / tone_distance(from, to));
    const float share = tone_share(tone_at(regions->raster, x, y), from, to);
    bool is_crest = false;
    for (size_t way = 0; share >= least && way < COUNT_OF(WAYS) / 2; way++) {
        float s[4];
        shares_along(regions, x, y, way, mixture, s);
        const float peak = fmaxf(s[1], s[2]), foot = fmaxf(fminf(s[0], s[1]), fminf(s[2], s[3]));
        // The tip of a corner is no line.
        if (peak > share + 0.3f && fminf(s[1], s[2]) < share / 4 && fmaxf(s[0], s[3]) > 0.7f) {
            return false;
        }
        // Ringing dips below the paint's own level, which does not count.
        is_crest |= share >= 0.85f * peak && share - fmaxf(foot, 0) >= least;
    }
    return is_crest;
}

void labels_assign(regions_t *regions, bool has_mixtures)
{
    const raster_t *raster = regions->raster;
    const palette_t *palette = &regions->palette;
    memset(regions->labels, LABEL_OUTSIDE, regions->cell_count);
    if (!has_mixtures) {
        for (int y = 0; y < raster->height; y++) {
            for (int x = 0; x < raster->width; x++) {
                regions->labels[regions_cell(regions, x, y)] =
                    (uint8_t)palette_nearest(palette, tone_at(raster, x, y));
            }
        }
        return;
    }
    cells_t *unsure = &regions->queue;
    unsure->count = 0;
    label_plain_pixels(regions);
    for (size_t i = 0; i < unsure->count; i++) {
        const int cell = unsure->at[i];
        const int x = cell % regions->stride - 1, y = cell / regions->stride - 1;
        const uint32_t near = palette->count > 2 ? paints_near(regions, x, y) : 0;
        const mixture_t mixture = find_mixture(palette, tone_at(raster, x, y), near);
        const int label = is_faint_line(regions, x, y, mixture) ? mixture.least : mixture.most;
        regions->labels[cell] = (uint8_t)(label | UNSURE);
    }
    for (size_t i = 0; i < unsure->count; i++) {
        regions->labels[unsure->at[i]] &= LABEL_PEN - 1;
    }
}

enum { UNSEEN, IN_PATCH, IN_LARGE_PATCH };

// Queues the patch that holds a cell, and counts the labels round it. It gives up, and returns
// false, once the patch is known to have over `most` cells.
static bool gather_patch(regions_t *regions, int start, size_t most, int *neighbours)
{
    cells_t *patch = &regions->queue;
    patch->count = 0;
    cells_add(patch, start);
    regions->marks[start] = IN_PATCH;
    for (size_t i = 0; i < patch->count; i++) {
        for (int way = 0; way < 8; way++) {
            const int cell = patch->at[i] + regions->around[way];
            if (regions->labels[cell] != regions->labels[start]) {
                neighbours[regions->labels[cell]]++;
            } else if (regions->marks[cell] == IN_LARGE_PATCH || patch->count > most) {
                return false;
            } else if (regions->marks[cell] == UNSEEN) {
                regions->marks[cell] = IN_PATCH;
                cells_add(patch, cell);
            }
        }
    }
    return true;
}

// The label that the queued patch should have.
static int judge_patch(const regions_t *regions, const int *neighbours, float speck_px)
{
    const cells_t *patch = &regions->queue;
    const palette_t *palette = &regions->palette;
    const int own = regions->labels[patch->at[0]];
    int commonest = own;
    for (int label = 0; label < palette->count; label++) {
        if (neighbours[label] > neighbours[commonest]) {
            commonest = label;
        }
    }
    const float full = clampf(palette_contrast(palette), 64, UINT8_MAX);
    float worth_px = 0;
    for (size_t i = 0; i < patch->count; i++) {
        const point_t at = regions_middle(regions, patch->at[i]);
        const tone_t tone = tone_at(regions->raster, (int)at.x, (int)at.y);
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
    return worth_px < speck_px ? commonest : own;
}

void labels_remove_specks(regions_t *regions, float speck_px)
{
    // However faint it is, a patch of this many times the least worth stays.
    const size_t most = (size_t)(30 * speck_px);
    uint8_t *labels = regions->labels;
    memset(regions->marks, UNSEEN, regions->cell_count);
    const int end = (int)regions->cell_count - regions->stride;
    for (int cell = regions->stride; cell < end; cell++) {
        if (labels[cell] == labels[cell - 1] || labels[cell] == labels[cell - regions->stride] ||
            labels[cell] == LABEL_OUTSIDE || regions->marks[cell] != UNSEEN) {
            continue;
        }
        int neighbours[LABEL_PEN] = { 0 };
        const bool is_small = gather_patch(regions, cell, most, neighbours);
        if (regions->queue.failed) {
            return;
        }
        const int label = is_small ? judge_patch(regions, neighbours, speck_px) : labels[cell];
        const uint8_t mark = label == labels[cell] ? IN_LARGE_PATCH : UNSEEN;
        for (size_t i = 0; i < regions->queue.count; i++) {
            labels[regions->queue.at[i]] = (uint8_t)label;
            regions->marks[regions->queue.at[i]] = mark;
        }
    }
}
