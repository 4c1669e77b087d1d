#include "input/trace/survey.h"

enum { LEVELS = UINT8_MAX + 1, STRONG_GAP = 48 };
enum { WIDTH_BINS = 128, WIDTH_BINS_PER_PX = 4 };

typedef struct {
    uint32_t steps[LEVELS], dither_steps[LEVELS], ripples[LEVELS], widths[WIDTH_BINS];
    uint32_t count, dithered, edges, rippled, stippled;
} tally_t;

int survey_percentile(const uint32_t *bins, uint32_t count, uint32_t percent)
{
    int bin = 0;
    for (uint64_t seen = bins[0]; 100 * seen < (uint64_t)count * percent; seen += bins[bin]) {
        bin++;
    }
    return bin;
}

// Positive if the colour goes on changing the same way, and negative if it turns back.
static int persistence(rgba_t a, rgba_t b, rgba_t c)
{
    return (b.r - a.r) * (c.r - b.r) + (b.g - a.g) * (c.g - b.g) + (b.b - a.b) * (c.b - b.b) +
           (b.a - a.a) * (c.a - b.a);
}

// Notes how much the colour wavers in the few pixels that follow an edge, unless another comes.
static void tally_ripple(tally_t *tally, const rgba_t *pixels, int stride, int count)
{
    enum { REACH_PX = 6 };
    int most = 0;
    for (int i = 1; i <= REACH_PX && i < count; i++) {
        most = int_max(most, rgba_gap(pixels[0], pixels[i * stride]));
    }
    if (most < 2 * STRONG_GAP) {
        tally->ripples[most]++;
        tally->rippled++;
    }
}

// An edge is a run of steps that all go the same way. Dither is many small runs close together.
static void tally_line(tally_t *tally, const rgba_t *pixels, int stride, int count)
{
    enum { LEAST_DITHER = 8, MOST_DITHER = 100, DITHER_SPACING_PX = 5, DITHER_RUNS = 6 };
    enum { STIPPLE_FLIPS = 16 }; // more than the smallest lettering has in a row
    int start = 0, steepest = 0, small_runs = 0, last_small = 0, flips = 0, last_flip = 0;
    for (int i = 1; i < count; i++) {
        const rgba_t before = pixels[(i - 1) * stride], here = pixels[i * stride];
        const int step = rgba_gap(before, here);
        tally->steps[step]++;
        tally->count++;
        steepest = int_max(steepest, step);
        if (step > MOST_DITHER) {
            flips = i - last_flip <= DITHER_SPACING_PX - 1 ? flips + 1 : 1;
            last_flip = i;
            tally->stippled += flips >= STIPPLE_FLIPS;
        }
        if (step > 0 && i + 1 < count && persistence(before, here, pixels[(i + 1) * stride]) > 0) {
            continue;
        }
        const int rise = rgba_gap(pixels[start * stride], here);
        const bool is_small = rise >= LEAST_DITHER && rise <= MOST_DITHER && i - start <= 2;
        if (is_small) {
            small_runs = i - last_small <= DITHER_SPACING_PX ? small_runs + 1 : 1;
            last_small = i;
        } else if (rise > MOST_DITHER) {
            small_runs = 0;
        }
        if (is_small && small_runs >= DITHER_RUNS) {
            tally->dither_steps[rise]++;
            tally->dithered++;
        } else if (rise >= STRONG_GAP) {
            tally->widths[int_min(WIDTH_BINS_PER_PX * rise / int_max(steepest, 1),
                                  WIDTH_BINS - 1)]++;
            tally->edges++;
            tally_ripple(tally, &pixels[i * stride], stride, count - i);
        }
        start = i;
        steepest = 0;
    }
}

quality_t survey_quality(const raster_t *raster, int lines)
{
    tally_t tally = { 0 };
    const int width = raster->width, height = raster->height;
    for (int step = height / lines + 1, y = step / 2; y < height; y += step) {
        tally_line(&tally, &raster->pixels[y * width], 1, width);
    }
    for (int step = width / lines + 1, x = step / 2; x < width; x += step) {
        tally_line(&tally, &raster->pixels[x], width, height);
    }
    quality_t quality = { .edge_px = 1 };
    // The median step would be that of the lettering, on a page full of it.
    quality.noise = 3 * survey_percentile(tally.steps, tally.count, 33) / 2;
    // Dither in black and white alone shows only in how often the colour changes.
    if (tally.stippled > tally.count / 100 && tally.stippled > tally.edges / 4) {
        quality.dither = UINT8_MAX;
    } else if (tally.dithered > tally.count / 100 && tally.dithered > tally.edges) {
        quality.dither = survey_percentile(tally.dither_steps, tally.dithered, 50);
    }
    quality.has_edges = tally.edges > 0;
    if (quality.has_edges) {
        quality.edge_px =
            (float)survey_percentile(tally.widths, tally.edges, 20) / WIDTH_BINS_PER_PX;
    }
    quality.ringing = survey_percentile(tally.ripples, tally.rippled, 35);
    quality.is_aliased = survey_percentile(tally.widths, tally.edges, 85) <= WIDTH_BINS_PER_PX;
    return quality;
}
