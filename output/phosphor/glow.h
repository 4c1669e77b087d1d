// glow.h: the light that spreads round a line: halation in the glass, and glare in the eye.
// It is a sum of blurs, each twice as wide as the last and on a grid half as fine.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "vector/simd.h"

enum {
    PRIMARIES = 3,
    TILE_PX = 16,
    TILE_AREA = TILE_PX * TILE_PX,
    GLOW_CELL_PX = 4,
    TILE_CELLS = TILE_PX / GLOW_CELL_PX,
    GLOW_MAX_LEVELS = 10,
};

// Red, green and blue cells, with a dark border that is two cells wide.
typedef struct {
    float4_t *memory, *cells;
    int width, height, stride;
} glow_level_t;

typedef struct {
    glow_level_t levels[GLOW_MAX_LEVELS];
    size_t level_count;
    float4_t *rows; // scratch
    float px_per_unit;
} glow_t;

// How much of the light each octave of blur takes, at the most.
typedef struct {
    float halation, glare;
} glow_strength_t;

// The sizes are multiples of the cell. False if memory runs out. A zeroed glow may be freed.
bool glow_init(glow_t *glow, int width_px, int height_px, float px_per_unit);
void glow_free(glow_t *glow);

void glow_clear(glow_t *glow);

// Takes in a tile of light, which is at `red` in the first of three planes. Light far above a
// line's level counts extra, so that shots glare. Returns the light of the brightest cell.
float glow_gather(glow_t *glow, const float *red, size_t plane_size, int column, int row);

// Turns what was gathered into the glow, which it leaves in the first level.
void glow_spread(glow_t *glow, glow_strength_t strength);

static inline float4_t *glow_row(const glow_level_t *level, int row)
{
    return level->cells + (ptrdiff_t)row * level->stride;
}
