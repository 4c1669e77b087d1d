// screen.h: the coated face of the tube, in linear light.
// An exposure gathers the beam's energy in each pixel, and then turns it into the light that the
// viewer sees. Most of a vector picture is dark, so only the tiles that hold light are visited.
#pragma once

#include <stdint.h>

#include "output/phosphor/glow.h"
#include "output/phosphor/phosphors.h"
#include "vector/geometry.h"

// Round the picture, so that a spot on its edge needs no clipping.
enum { SCREEN_MARGIN_PX = 2 * TILE_PX };

typedef enum { TILE_DARK, TILE_GLOWING, TILE_STRUCK } tile_state_t;

// Pixels are counted from the top left of the margin. Tiles are numbered down each column in turn,
// and stored in that order, so that the pixel below another is always TILE_PX floats on.
typedef struct {
    int columns, rows; // of tiles
    size_t tile_count;
    uint8_t *tiles; // tile_state_t
    // The first three planes hold each gun's energy during an exposure, and red, green and blue
    // light after it. Then comes one for each term of the decay that outlasts a refresh.
    float *planes, *memory;
    size_t plane_size;
    decay_t decay;
    bool settled; // false until the first exposure, which counts as having always been there
} screen_t;

// Returns false if memory runs out. A zeroed screen may be freed.
bool screen_init(screen_t *screen, int width_px, int height_px);
void screen_free(screen_t *screen);

static inline size_t screen_tile_number(const screen_t *screen, int column, int row)
{
    return (size_t)column * (size_t)screen->rows + (size_t)row;
}

static inline float *screen_tile(const screen_t *screen, size_t plane, size_t tile)
{
    return screen->planes + plane * screen->plane_size + tile * TILE_AREA;
}

static inline float *screen_pixel(const screen_t *screen, size_t plane, int x, int y)
{
    return screen_tile(screen, plane, screen_tile_number(screen, x / TILE_PX, 0)) + y * TILE_PX +
           x % TILE_PX;
}

// Recoats the screen, which forgets its afterglow.
void screen_set_decay(screen_t *screen, const decay_t *decay);

// Ends an exposure of `duration_s`: multiplies its energy by `gain`, passes that through the decay,
// and leaves the light in the first three planes and in `glow`. A steady picture gives steady light
// however the exposures vary in length.
void screen_emit(screen_t *screen, float gain, float duration_s, glow_t *glow);

// Starts the next exposure, once the light has been looked at.
void screen_clear(screen_t *screen);
