// screen.h: the coated face of the tube, in linear light.
// An exposure gathers the beam's energy in each pixel, and then turns it into the light that the
// viewer sees. Most of a vector picture is dark, so only the tiles that hold light are visited.
#pragma once

#include <stdint.h>

#include "output/phosphor/glow.h"
#include "output/phosphor/phosphors.h"
#include "vector/geometry.h"

enum {
    SCREEN_MARGIN_PX = 32, // round the picture, so that a spot on its edge needs no clipping
    SCREEN_LIGHT_PLANES = 3,
};

typedef enum { TILE_DARK, TILE_GLOWING, TILE_STRUCK } tile_state_t;

// Pixels are counted from the top left of the margin.
typedef struct {
    int columns, rows; // of tiles
    uint8_t *tiles;    // tile_state_t
    int first_x_px;    // the planes leave out the sides, which the beam cannot reach
    size_t stride, plane_size;
    // The first three planes hold each gun's energy during an exposure, and red, green and blue
    // light after it. Then comes one for each term of the decay that outlasts a refresh.
    float *planes;
    decay_t decay;
    bool settled; // false until the first exposure, which counts as having always been there
} screen_t;

// A run of tiles in one row that are not dark, in pixels. A zeroed one is before the first.
typedef struct {
    int x, y, width;
} tile_run_t;

// The beam reaches the middle `face_width_px` of the picture. Returns false if memory runs out.
// A zeroed screen may be freed.
bool screen_init(screen_t *screen, int width_px, int height_px, int face_width_px);
void screen_free(screen_t *screen);

static inline float *screen_pixel(const screen_t *screen, size_t plane, int x, int y)
{
    return screen->planes + plane * screen->plane_size + (size_t)y * screen->stride +
           (x - screen->first_x_px);
}

// Moves on to the next run; false after the last.
bool screen_next_run(const screen_t *screen, tile_run_t *run);

// Recoats the screen, which forgets its afterglow.
void screen_set_decay(screen_t *screen, const decay_t *decay);

// Ends an exposure of `duration_s`: multiplies its energy by `gain`, passes that through the decay,
// and leaves the light in the first three planes and in `glow`. A steady picture gives steady light
// however the exposures vary in length.
void screen_emit(screen_t *screen, float gain, float duration_s, glow_t *glow);

// Starts the next exposure, once the light has been looked at.
void screen_clear(screen_t *screen);
