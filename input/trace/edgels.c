#include "input/trace/edgels.h"

enum { GRID = 28 };

// In levels a pixel. The second is a share of the steepest slope in the picture.
#define LEAST_SLOPE 1.2f
#define LEAST_SLOPE_SHARE 0.05f

// The structure tensor of all the channels, with its larger eigenvalue's root.
typedef struct slope {
    float steepness, xx_less_yy, twice_xy;
} slope_t;

void edgels_free(edgels_t *edgels)
{
    free(edgels->edgels);
    free(edgels->edgel_of);
    free(edgels->slopes);
    *edgels = (edgels_t){ 0 };
}

static slope_t slope_at(const rgba_t *pixel, int stride)
{
    const uint8_t *west = (const uint8_t *)(pixel - 1), *east = (const uint8_t *)(pixel + 1);
    const uint8_t *north = (const uint8_t *)(pixel - stride);
    const uint8_t *south = (const uint8_t *)(pixel + stride);
    int xx = 0, xy = 0, yy = 0;
    for (size_t channel = 0; channel < sizeof *pixel; channel++) {
        const int across = east[channel] - west[channel], down = south[channel] - north[channel];
        xx += across * across;
        xy += across * down;
        yy += down * down;
    }
    const float gap = (float)(xx - yy), twice_xy = (float)(2 * xy);
    const float larger = ((float)(xx + yy) + sqrtf(gap * gap + twice_xy * twice_xy)) / 2;
    // Three channels, each over two pixels.
    return (slope_t){ sqrtf(larger / 12), gap, twice_xy };
}

static point_t normal_of(slope_t slope)
{
    const float gap = slope.xx_less_yy, root = point_length((point_t){ gap, slope.twice_xy });
    const point_t axis =
        gap < 0 ? (point_t){ slope.twice_xy, root - gap } : (point_t){ gap + root, slope.twice_xy };
    return point_direction((point_t){ 0, 0 }, axis);
}

// One step along a normal that has been scaled to reach the next row or column.
static float steepness_towards(const slope_t *slope, int stride, point_t step)
{
    const int across = step.x > 0 ? 1 : -1, down = step.y > 0 ? stride : -stride;
    const float diagonal = slope[across + down].steepness;
    if (fabsf(step.x) > fabsf(step.y)) {
        return slope[across].steepness + fabsf(step.y) * (diagonal - slope[across].steepness);
    }
    return slope[down].steepness + fabsf(step.x) * (diagonal - slope[down].steepness);
}

// The mean steepness in each cell of a coarse grid.
typedef struct {
    float means[GRID + 2][GRID + 2];
    int cell_px;
    float steepest;
} surroundings_t;

static void find_slopes(slope_t *slopes, const raster_t *raster, surroundings_t *around)
{
    const int cell_px = raster_side(raster) / GRID + 1;
    *around = (surroundings_t){ .cell_px = cell_px };
    memset(slopes, 0, raster_area(raster) * sizeof *slopes);
    for (int y = 1; y + 1 < raster->height; y++) {
        float *means = around->means[y / cell_px + 1];
        for (int x = 1; x + 1 < raster->width; x++) {
            const int pixel = y * raster->width + x;
            const slope_t slope = slope_at(&raster->pixels[pixel], raster->width);
            slopes[pixel] = slope;
            means[x / cell_px + 1] += slope.steepness / (float)(cell_px * cell_px);
            around->steepest =
                slope.steepness > around->steepest ? slope.steepness : around->steepest;
        }
    }
}

// The mean steepness on the quieter side of an edge. An outline has one such side, and texture
// none.
static float texture_beside(const surroundings_t *around, point_t at, point_t normal)
{
    float least = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        const point_t place = point_add(point_scale(at, 1 / (float)around->cell_px),
                                        point_scale(normal, 0.9f * (float)side));
        const float x = clampf(place.x + 0.5f, 1, GRID), y = clampf(place.y + 0.5f, 1, GRID);
        const float *above = &around->means[(int)y][(int)x];
        const float *below = &around->means[(int)y + 1][(int)x];
        const float across = x - floorf(x), down = y - floorf(y);
        least = fminf(least, (1 - down) * (above[0] + across * (above[1] - above[0])) +
                                 down * (below[0] + across * (below[1] - below[0])));
    }
    return least;
}

static int by_falling_strength(const void *first, const void *second)
{
    const edgel_t *a = first, *b = second;
    if (a->strength != b->strength) {
        return a->strength > b->strength ? -1 : 1;
    }
    return a->pixel - b->pixel;
}

static bool add_if_crest(edgels_t *edgels, const surroundings_t *around, int x, int y, int width)
{
    const slope_t *slope = &edgels->slopes[y * width + x];
    const point_t normal = normal_of(*slope);
    const float longer = fabsf(normal.x) > fabsf(normal.y) ? fabsf(normal.x) : fabsf(normal.y);
    const point_t step = point_scale(normal, 1 / (longer + 1e-9f));
    const float here = slope->steepness, ahead = steepness_towards(slope, width, step);
    const float behind = steepness_towards(slope, width, point_scale(step, -1));
    if (here < ahead || here <= behind) {
        return true;
    }
    if (!ARRAY_RESERVE(edgels->edgels, edgels->capacity, edgels->count + 1)) {
        return false;
    }
    const float shift = (ahead - behind) / (2 * (2 * here - ahead - behind) + 1e-6f);
    const point_t at =
        point_add((point_t){ (float)x + 0.5f, (float)y + 0.5f }, point_scale(step, shift));
    const float standing = here / (here + 4 * texture_beside(around, at, normal));
    edgels->edgels[edgels->count++] =
        (edgel_t){ at, { -normal.y, normal.x }, sqrtf(here) * standing, y * width + x };
    return true;
}

bool edgels_find(edgels_t *edgels, const raster_t *raster)
{
    const size_t area = raster_area(raster);
    if (!ARRAY_RESERVE(edgels->slopes, edgels->slope_capacity, area) ||
        !ARRAY_RESERVE(edgels->edgel_of, edgels->edgel_of_capacity, area)) {
        return false;
    }
    surroundings_t around;
    find_slopes(edgels->slopes, raster, &around);
    const float least = fmaxf(LEAST_SLOPE, LEAST_SLOPE_SHARE * around.steepest);
    edgels->count = 0;
    for (int y = EDGEL_MARGIN_PX; y + EDGEL_MARGIN_PX < raster->height; y++) {
        for (int x = EDGEL_MARGIN_PX; x + EDGEL_MARGIN_PX < raster->width; x++) {
            if (edgels->slopes[y * raster->width + x].steepness >= least &&
                !add_if_crest(edgels, &around, x, y, raster->width)) {
                return false;
            }
        }
    }
    if (edgels->count > 0) {
        qsort(edgels->edgels, edgels->count, sizeof(edgel_t), by_falling_strength);
    }
    memset(edgels->edgel_of, 0, area * sizeof(uint32_t));
    for (size_t i = 0; i < edgels->count; i++) {
        edgels->edgel_of[edgels->edgels[i].pixel] = (uint32_t)i + 1;
    }
    return true;
}
