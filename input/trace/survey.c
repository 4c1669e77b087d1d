#include "input/trace/survey.h"

enum { LEVELS = UINT8_MAX + 1, STRONG_GAP = 48 };
enum { WIDTH_BINS = 128, WIDTH_BINS_PER_PX = 4 };

typedef struct {
    uint32_t steps[LEVELS], dither_steps[LEVELS], widths[WIDTH_BINS];
    uint32_t count, dithered, edges;
} tally_t;

static int percentile_of(const uint32_t *bins, uint32_t count, uint32_t percent)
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

// An edge is a run of steps that all go the same way. Dither is many small runs close together.
static void tally_line(tally_t *tally, const rgba_t *pixels, int stride, int count)
{
    enum { LEAST_DITHER = 8, MOST_DITHER = 100, DITHER_SPACING_PX = 5, DITHER_RUNS = 6 };
    int start = 0, steepest = 0, small_runs = 0, last_small = 0;
    for (int i = 1; i < count; i++) {
        const rgba_t before = pixels[(i - 1) * stride], here = pixels[i * stride];
        const int step = rgba_gap(before, here);
        tally->steps[step]++;
        tally->count++;
        steepest = int_max(steepest, step);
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
            tally->widths[int_min(WIDTH_BINS_PER_PX * rise / steepest, WIDTH_BINS - 1)]++;
            tally->edges++;
        }
        start = i;
        steepest = 0;
    }
}

survey_t survey_lines(const raster_t *raster, int lines)
{
    tally_t tally = { 0 };
    const int width = raster->width, height = raster->height;
    for (int step = height / lines + 1, y = step / 2; y < height; y += step) {
        tally_line(&tally, &raster->pixels[y * width], 1, width);
    }
    for (int step = width / lines + 1, x = step / 2; x < width; x += step) {
        tally_line(&tally, &raster->pixels[x], width, height);
    }
    survey_t survey = { .noise = percentile_of(tally.steps, tally.count, 50), .edge_px = 1 };
    // Dither in black and white alone shows only in how often the colour changes.
    if (tally.edges > tally.count / 4 && raster_side(raster) > 2 * lines) {
        survey.dither = UINT8_MAX;
    } else if (tally.dithered > tally.count / 100 && tally.dithered > tally.edges) {
        survey.dither = percentile_of(tally.dither_steps, tally.dithered, 50);
    }
    if (tally.edges > 0) {
        survey.edge_px = (float)percentile_of(tally.widths, tally.edges, 20) / WIDTH_BINS_PER_PX;
    }
    survey.is_aliased = percentile_of(tally.widths, tally.edges, 85) <= WIDTH_BINS_PER_PX;
    return survey;
}

// The most that a pixel differs from eight others round it.
static int ring_gap(const raster_t *raster, int x, int y, int reach)
{
    const rgba_t middle = raster_at(raster, x, y);
    int most = 0;
    for (int dy = -reach; dy <= reach; dy += reach) {
        for (int dx = -reach; dx <= reach; dx += reach) {
            most = int_max(most, rgba_gap(middle, raster_at(raster, x + dx, y + dy)));
        }
    }
    return most;
}

float survey_texture(const raster_t *raster, int noise)
{
    enum { SAMPLES = 3000, SIDE_PER_REACH = 250, MOST_NOISE = 3 };
    const int step = raster_sample_step(raster, SAMPLES);
    const int reach = int_max(1, (raster_side(raster) + SIDE_PER_REACH / 2) / SIDE_PER_REACH);
    const int flat_gap = 5 + 2 * int_min(noise, MOST_NOISE);
    uint32_t wide_gaps[LEVELS] = { 0 }, uneven = 0, count = 0;
    for (int y = step / 2; y < raster->height; y += step) {
        for (int x = y / step % step; x < raster->width; x += step) {
            const int near = ring_gap(raster, x, y, reach);
            count++;
            if (near > flat_gap) {
                wide_gaps[int_max(near, ring_gap(raster, x, y, 2 * reach + 1))]++;
                uneven++;
            }
        }
    }
    // A faint picture's edges are faint too.
    const int strong_gap = int_min(STRONG_GAP, percentile_of(wide_gaps, uneven, 97) / 2);
    uint32_t shaded = 0;
    for (int gap = 0; gap < strong_gap; gap++) {
        shaded += wide_gaps[gap];
    }
    const float share = (float)shaded / (float)(count + 1);
    return 5 * share + (float)shaded / ((float)(uneven - shaded) + 0.05f * (float)count + 1);
}
