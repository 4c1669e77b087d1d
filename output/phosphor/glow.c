#include "output/phosphor/glow.h"

#include <string.h>

#include "vector/colour.h"
#include "vector/geometry.h"

enum { BORDER = 2, MIN_LEVELS = 2 };

static const float FIRST_SIGMA_PX = 3.2f;
// Widths in display-list units.
static const float HALATION_SIGMA = 0.009f, WIDEST_SIGMA = 0.2f;
static const float HALATION_OCTAVES = 1.1f;
// Two lines that cross stay under this level. Light above it glares this many times more.
static const float HOT_LEVEL = 2, HOT_GLARE = 8;

static bool level_init(glow_level_t *level, int width, int height)
{
    *level = (glow_level_t){ .width = width, .height = height, .stride = width + 2 * BORDER };
    level->memory = calloc((size_t)level->stride * (size_t)(height + 2 * BORDER), sizeof(float4_t));
    if (level->memory) {
        level->cells = level->memory + BORDER * level->stride + BORDER;
    }
    return level->memory != NULL;
}

static float level_sigma(const glow_t *glow, size_t level)
{
    return ldexpf(FIRST_SIGMA_PX, (int)level) / glow->px_per_unit;
}

bool glow_init(glow_t *glow, int width_px, int height_px, float px_per_unit)
{
    int width = width_px / GLOW_CELL_PX, height = height_px / GLOW_CELL_PX;
    *glow = (glow_t){ .px_per_unit = px_per_unit,
                      .rows = calloc(2 * (size_t)(width + 2 * BORDER), sizeof(float4_t)) };
    if (!glow->rows) {
        return false;
    }
    do {
        if (!level_init(&glow->levels[glow->level_count], width, height)) {
            return false;
        }
        glow->level_count++;
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    } while (glow->level_count < MIN_LEVELS ||
             (glow->level_count < GLOW_MAX_LEVELS &&
              level_sigma(glow, glow->level_count) < 2 * WIDEST_SIGMA));
    return true;
}

void glow_free(glow_t *glow)
{
    for (size_t i = 0; i < glow->level_count; i++) {
        free(glow->levels[i].memory);
    }
    free(glow->rows);
    *glow = (glow_t){ 0 };
}

void glow_clear(glow_t *glow)
{
    const glow_level_t *level = &glow->levels[0];
    memset(level->memory, 0,
           (size_t)level->stride * (size_t)(level->height + 2 * BORDER) * sizeof(float4_t));
}

// Adds up each column of one row of cells, in each primary and in what is over the hot level.
static inline void sum_columns(const float *restrict red, size_t plane_size,
                               float sums[restrict PRIMARIES + 1][TILE_PX])
{
#pragma GCC unroll 1
    for (size_t x = 0; x < TILE_PX; x++) {
        colour_t sum = { 0, 0, 0 };
        float twice_excess = 0;
#pragma GCC unroll 4
        for (size_t y = 0; y < GLOW_CELL_PX; y++) {
            const size_t i = y * TILE_PX + x;
            const colour_t light = { red[i], red[i + plane_size], red[i + 2 * plane_size] };
            const float over = colour_brightness(light) - HOT_LEVEL;
            sum = (colour_t){ sum.r + light.r, sum.g + light.g, sum.b + light.b };
            twice_excess += over + fabsf(over);
        }
        sums[0][x] = sum.r;
        sums[1][x] = sum.g;
        sums[2][x] = sum.b;
        sums[3][x] = twice_excess / 2;
    }
}

static inline float strongest(float4_t light)
{
    return colour_brightness((colour_t){ light[0], light[1], light[2] });
}

WIDE_VECTORS static float gather_tile(float4_t *cells, int stride, const float *red,
                                      size_t plane_size)
{
    float4_t brightest = { 0 };
    for (int row = 0; row < TILE_CELLS; row++, red += GLOW_CELL_PX * TILE_PX, cells += stride) {
        float sums[PRIMARIES + 1][TILE_PX];
        sum_columns(red, plane_size, sums);
        for (int cell = 0; cell < TILE_CELLS; cell++) {
            float4_t mean = { 0 };
            for (int x = cell * GLOW_CELL_PX; x < (cell + 1) * GLOW_CELL_PX; x++) {
                mean += (float4_t){ sums[0][x], sums[1][x], sums[2][x], sums[3][x] };
            }
            mean *= 1.0f / (GLOW_CELL_PX * GLOW_CELL_PX);
            brightest = float4_max(brightest, mean);
            if (mean[3] > 0) {
                mean *= 1 + HOT_GLARE * mean[3] / strongest(mean);
            }
            cells[cell] = mean * (float4_t){ 1, 1, 1, 0 };
        }
    }
    return strongest(brightest);
}

float glow_gather(glow_t *glow, const float *red, size_t plane_size, int column, int row)
{
    const glow_level_t *level = &glow->levels[0];
    return gather_tile(glow_row(level, row * TILE_CELLS) + column * TILE_CELLS, level->stride, red,
                       plane_size);
}

// Blurs in place. The corners weigh little, which makes up for the cells' being square.
static void soften(const glow_level_t *level, float4_t *restrict old, float4_t *restrict outer)
{
    const float middle = 0.33f, side = 0.14f, corner = (1 - middle) / 4 - side;
    memset(old, 0, (size_t)level->stride * sizeof *old);
    for (int y = 0; y < level->height; y++) {
        float4_t *row = glow_row(level, y);
        const float4_t *below = glow_row(level, y + 1);
        for (int x = -1; x <= level->width; x++) {
            outer[x + 1] = old[x + 1] + below[x];
            old[x + 1] = row[x];
        }
        for (int x = 0; x < level->width; x++) {
            row[x] = middle * old[x + 1] + side * (old[x] + old[x + 2] + outer[x + 1]) +
                     corner * (outer[x] + outer[x + 2]);
        }
    }
}

// Halves the grid with the weights 1 3 3 1 each way.
static void shrink(const glow_level_t *fine, const glow_level_t *coarse, float4_t *restrict sums)
{
    for (int y = 0; y < coarse->height; y++) {
        const float4_t *in = glow_row(fine, 2 * y - 1) - 1;
        const int stride = fine->stride;
        for (int x = 0; x < 2 * coarse->width + 2; x++) {
            sums[x] = in[x] + 3 * (in[x + stride] + in[x + 2 * stride]) + in[x + 3 * stride];
        }
        float4_t *out = glow_row(coarse, y);
        for (int x = 0; x < coarse->width; x++) {
            const float4_t *near = &sums[2 * x];
            out[x] = (near[0] + 3 * (near[1] + near[2]) + near[3]) * (1.0f / 64);
        }
    }
}

// Makes the fine grid `weight` times itself plus the coarse grid times `coarse_weight`.
static void merge(const glow_level_t *fine, float weight, const glow_level_t *coarse,
                  float coarse_weight, float4_t *restrict mixed)
{
    for (int y = 0; y < fine->height; y++) {
        const float4_t *near = glow_row(coarse, y / 2);
        const float4_t *far = glow_row(coarse, y % 2 ? y / 2 + 1 : y / 2 - 1);
        for (int x = -1; x <= coarse->width; x++) {
            mixed[x + 1] = (3 * near[x] + far[x]) * (coarse_weight / 16);
        }
        float4_t *out = glow_row(fine, y);
        for (int x = 0; x < fine->width / 2; x++) {
            const float4_t middle = 3 * mixed[x + 1];
            out[2 * x] = out[2 * x] * weight + middle + mixed[x];
            out[2 * x + 1] = out[2 * x + 1] * weight + middle + mixed[x + 2];
        }
        if (fine->width % 2) {
            const int x = fine->width / 2;
            out[2 * x] = out[2 * x] * weight + 3 * mixed[x + 1] + mixed[x];
        }
    }
}

// The weights follow each blur's width on the tube, so the look is the same at any size.
static float level_weight(const glow_t *glow, size_t level, glow_strength_t strength)
{
    const float sigma = level_sigma(glow, level);
    const float octaves = log2f(sigma / HALATION_SIGMA) / HALATION_OCTAVES;
    return strength.halation * expf(-octaves * octaves / 2) +
           strength.glare * clampf(log2f(2 * WIDEST_SIGMA / sigma) / 2, 0, 1);
}

void glow_spread(glow_t *glow, glow_strength_t strength)
{
    const glow_level_t *levels = glow->levels;
    const size_t last = glow->level_count - 1;
    soften(&levels[0], glow->rows, glow->rows + levels[0].stride);
    for (size_t i = 0; i < last; i++) {
        shrink(&levels[i], &levels[i + 1], glow->rows);
    }
    for (size_t i = last; i > 0; i--) {
        merge(&levels[i - 1], level_weight(glow, i - 1, strength), &levels[i],
              i == last ? level_weight(glow, i, strength) : 1, glow->rows);
    }
}
