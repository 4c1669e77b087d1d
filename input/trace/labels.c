#include "input/trace/labels.h"

// Added to the nearest paint's label.
enum { IF_FLAT = 0x40, UNSURE = 0x80, UNKNOWN_KEY = 0xff };

#define SURE_DISTANCE 14.0f
#define FAINT_LINE_CONTRAST 26.0f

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
    enum { RUN_PX = 8 };
    uint8_t *known = regions->label_of_key;
    memset(known, UNKNOWN_KEY, COLOUR_KEY_COUNT);
    for (int y = 0; y < raster->height; y++) {
        const rgba_t *row = &raster->pixels[y * raster->width];
        uint8_t *labels = &regions->labels[regions_cell(regions, 0, y)];
        for (int x = 0, width = raster->width; x < width; x++) {
            if (x > 0 && labels[x - 1] < LABEL_PEN && x + RUN_PX <= width &&
                memcmp(&row[x - 1], &row[x], RUN_PX * sizeof *row) == 0) {
                memset(&labels[x], labels[x - 1], RUN_PX);
                x += RUN_PX - 1;
                continue;
            }
            const uint32_t key = colour_key(row[x]);
            uint8_t label = known[key];
            if (label == UNKNOWN_KEY) {
                label = known[key] = judge_colour(&regions->palette, row[x]);
            }
            if (label & IF_FLAT) {
                label &= LABEL_PEN - 1;
                if (!pixel_is_flat(raster, x, y, 2 * regions->zoom, regions->palette.flat_gap)) {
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

// The two paints that best explain a tone, in either order. Those that are near are more likely.
static mixture_t best_pair(const palette_t *palette, tone_t tone, uint32_t near)
{
    const float far_cost = 30, spread_cost = 0.02f;
    const float overshoot = 4 * (float)palette->quality.ringing;
    mixture_t best = { 0, 1 };
    float least = INFINITY;
    for (int a = 0; a < palette->count; a++) {
        for (int b = 0; (!near || near >> a & 1) && b < palette->count; b++) {
            const float base = near >> b & 1 ? 0 : far_cost;
            if (a == b || base >= least) {
                continue;
            }
            const tone_t from = palette->paints[a].tone, to = palette->paints[b].tone;
            const float misfit = tone_distance_to_mix(tone, from, to);
            const float cost = base + misfit - 0.9f * fminf(misfit, overshoot) +
                               spread_cost * tone_distance(from, to);
            if (cost < least) {
                least = cost;
                best = (mixture_t){ a, b };
            }
        }
    }
    return best;
}

// Of a pixel and its neighbours, the tone that is least like a paint.
static tone_t strongest_near(const regions_t *regions, int x, int y, tone_t paint)
{
    tone_t strongest = tone_at(regions->raster, x, y);
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        const tone_t tone = tone_at(regions->raster, x + regions->zoom * WAYS[way][0],
                                    y + regions->zoom * WAYS[way][1]);
        strongest = tone_distance(tone, paint) > tone_distance(strongest, paint) ? tone : strongest;
    }
    return strongest;
}

static mixture_t find_mixture(const regions_t *regions, int x, int y)
{
    const paint_t *paints = regions->palette.paints;
    const tone_t tone = tone_at(regions->raster, x, y);
    mixture_t pair = { 0, 1 };
    if (regions->palette.count > 2) {
        // With one paint all round, the pixel is on a thin line, whose middle shows the other best.
        const uint32_t near = paints_near(regions, x, y);
        const bool is_on_line = __builtin_popcount(near) == 1;
        const tone_t clue =
            is_on_line ? strongest_near(regions, x, y, paints[__builtin_ctz(near)].tone) : tone;
        pair = best_pair(&regions->palette, clue, near);
    }
    const bool is_swapped =
        tone_share(tone, paints[pair.most].tone, paints[pair.least].tone) > 0.5f;
    return is_swapped ? (mixture_t){ pair.least, pair.most } : pair;
}

// How much of the lesser paint there is at two places before a pixel, and at two after it.
static void shares_along(const regions_t *regions, int x, int y, size_t way, mixture_t mixture,
                         float *shares)
{
    // On real paper a line may be pale without being thin.
    const quality_t *quality = &regions->palette.quality;
    const int far = quality->noise > 0 ? int_max(2, (int)(1.4f * quality->edge_px)) : 2;
    const int steps[] = { -far, -1, 1, far };
    const paint_t *paints = regions->palette.paints;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int reach = steps[i] * regions->zoom;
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
    const float least_rise = quality->noise > 0 ? 0.1f : 0.3f;
    bool is_crest = false;
    for (size_t way = 0; share >= least && way < COUNT_OF(WAYS) / 2; way++) {
        float s[4];
        shares_along(regions, x, y, way, mixture, s);
        const float peak = fmaxf(s[1], s[2]), foot = fmaxf(fminf(s[0], s[1]), fminf(s[2], s[3]));
        // The rim of something stronger, such as the tip of a corner, is no line.
        if (fmaxf(s[0], s[3]) > fmaxf(0.7f, share + 0.3f) && peak > share + least_rise &&
            fminf(s[1], s[2]) < share - 2.5f * least_rise * share &&
            fminf(s[0], s[3]) < share / 3) {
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
                const rgba_t *pixel = &raster->pixels[y * raster->width + x];
                uint8_t *label = &regions->labels[regions_cell(regions, x, y)];
                const bool is_new = x == 0 || !rgba_equal(pixel[-1], pixel[0]);
                *label = is_new ? (uint8_t)palette_nearest(palette, tone_of(*pixel)) : label[-1];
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
        const mixture_t mixture = find_mixture(regions, x, y);
        const int label = is_faint_line(regions, x, y, mixture) ? mixture.least : mixture.most;
        regions->labels[cell] = (uint8_t)(label | UNSURE);
    }
    for (size_t i = 0; i < unsure->count; i++) {
        regions->labels[unsure->at[i]] &= LABEL_PEN - 1;
    }
}
