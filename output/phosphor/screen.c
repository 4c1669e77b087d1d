#include "output/phosphor/screen.h"

#include <assert.h>
#include <string.h>

enum { MAX_STORED_TERMS = 7, RUN_MAX_PX = 16 * TILE_PX };

// A tile whose every cell is dimmer than this would show as black, and is given up.
static const float DARK = 1e-4f;

// One term of the decay, worked out for one exposure.
typedef struct {
    size_t gun, plane; // plane 0 stands for none: the term keeps nothing
    float follow;      // the share of the way that its glow goes towards the exposure's level
    float colour[SCREEN_LIGHT_PLANES];
} emitter_t;

static int tiles_for(int length_px)
{
    return (length_px + 2 * SCREEN_MARGIN_PX + TILE_PX - 1) / TILE_PX;
}

bool screen_init(screen_t *screen, int width_px, int height_px, int face_width_px)
{
    const int side_tiles = face_width_px < width_px ? (width_px - face_width_px) / 2 / TILE_PX : 0;
    *screen = (screen_t){ .columns = tiles_for(width_px),
                          .rows = tiles_for(height_px),
                          .first_x_px = side_tiles * TILE_PX };
    // An odd number of tiles, or the rows of a tile would all want the same lines of the cache.
    screen->stride = (size_t)((screen->columns - 2 * side_tiles) | 1) * TILE_PX;
    screen->plane_size = screen->stride * (size_t)(screen->rows * TILE_PX + 3);
    screen->tiles = calloc((size_t)screen->columns, (size_t)screen->rows);
    // Planes that a phosphor does not use are never touched, and so take no memory.
    screen->planes =
        calloc(screen->plane_size, (SCREEN_LIGHT_PLANES + MAX_STORED_TERMS) * sizeof(float));
    return screen->tiles && screen->planes;
}

void screen_free(screen_t *screen)
{
    free(screen->tiles);
    free(screen->planes);
    *screen = (screen_t){ 0 };
}

bool screen_next_run(const screen_t *screen, tile_run_t *run)
{
    int column = (run->x + run->width) / TILE_PX;
    for (int row = run->y / TILE_PX; row < screen->rows; row++, column = 0) {
        const uint8_t *tiles = &screen->tiles[row * screen->columns];
        while (column < screen->columns && tiles[column] == TILE_DARK) {
            column++;
        }
        *run = (tile_run_t){ .x = column * TILE_PX, .y = row * TILE_PX };
        while (column < screen->columns && tiles[column] != TILE_DARK && run->width < RUN_MAX_PX) {
            column++;
            run->width += TILE_PX;
        }
        if (run->width > 0) {
            return true;
        }
    }
    return false;
}

static void wipe(screen_t *screen, tile_run_t run, size_t first_plane, size_t plane_count)
{
    for (size_t plane = first_plane; plane < first_plane + plane_count; plane++) {
        for (int y = run.y; y < run.y + TILE_PX; y++) {
            memset(screen_pixel(screen, plane, run.x, y), 0, (size_t)run.width * sizeof(float));
        }
    }
}

static size_t stored_terms(const decay_t *decay)
{
    size_t count = 0;
    for (size_t i = 0; i < decay->term_count; i++) {
        count += decay->terms[i].time_constant_s > 0;
    }
    return count;
}

void screen_set_decay(screen_t *screen, const decay_t *decay)
{
    assert(stored_terms(decay) <= MAX_STORED_TERMS);
    for (tile_run_t run = { 0 }; screen_next_run(screen, &run);) {
        wipe(screen, run, SCREEN_LIGHT_PLANES, stored_terms(&screen->decay));
    }
    screen->decay = *decay;
    screen->settled = false;
}

void screen_clear(screen_t *screen)
{
    for (tile_run_t run = { 0 }; screen_next_run(screen, &run);) {
        wipe(screen, run, 0, SCREEN_LIGHT_PLANES);
    }
}

static void prepare_emitters(const screen_t *screen, float duration_s, emitter_t *emitters)
{
    size_t next_plane = SCREEN_LIGHT_PLANES;
    for (size_t i = 0; i < screen->decay.term_count; i++) {
        const decay_term_t *term = &screen->decay.terms[i];
        const colour_t colour = colour_scale(term->colour, term->share);
        emitters[i] = (emitter_t){ .gun = term->gun, .colour = { colour.r, colour.g, colour.b } };
        if (term->time_constant_s > 0) {
            emitters[i].plane = next_plane++;
            emitters[i].follow = screen->settled ? -expm1f(-duration_s / term->time_constant_s) : 1;
        }
    }
}

// The loops over a row take a whole tile at a time, which spares them any odd pixels at the end.
#define FOR_EACH_PIXEL(x, width)                                                                   \
    for (size_t tile_ = 0; tile_ < (size_t)(width); tile_ += TILE_PX)                              \
    _Pragma("GCC unroll 1") for (size_t x = tile_; x < tile_ + TILE_PX; x++)

static inline void take_levels(float *restrict levels, float *restrict energies, float gain,
                               int width)
{
    // Far below sight, this keeps old glow from decaying into slow subnormal numbers.
    const float floor_level = 1e-12f;
    FOR_EACH_PIXEL(x, width)
    {
        levels[x] = energies[x] * gain + floor_level;
        energies[x] = 0;
    }
}

static inline void follow_levels(float *restrict glow, const float *restrict levels, float follow,
                                 int width)
{
    FOR_EACH_PIXEL(x, width)
    {
        glow[x] += (levels[x] - glow[x]) * follow;
    }
}

static inline void add_light(float *restrict light, const float *restrict levels, float share,
                             int width)
{
    FOR_EACH_PIXEL(x, width)
    {
        light[x] += levels[x] * share;
    }
}

WIDE_VECTORS static void emit_row(screen_t *screen, const emitter_t *emitters, float gain, int x,
                                  int y, int width)
{
    float levels[PHOSPHOR_MAX_GUNS][RUN_MAX_PX];
    for (size_t gun = 0; gun < screen->decay.gun_count; gun++) {
        take_levels(levels[gun], screen_pixel(screen, gun, x, y), gain, width);
    }
    for (const emitter_t *term = emitters; term < emitters + screen->decay.term_count; term++) {
        const float *source = levels[term->gun];
        if (term->plane > 0) {
            float *glow = screen_pixel(screen, term->plane, x, y);
            follow_levels(glow, source, term->follow, width);
            source = glow;
        }
        for (size_t primary = 0; primary < SCREEN_LIGHT_PLANES; primary++) {
            if (term->colour[primary] > 0) {
                add_light(screen_pixel(screen, primary, x, y), source, term->colour[primary],
                          width);
            }
        }
    }
}

// Hands a tile's light to the glow, and gives the tile up if it has faded.
static void finish_tile(screen_t *screen, int x, int y, glow_t *glow)
{
    const float brightest =
        glow_gather(glow, screen_pixel(screen, 0, x, y), screen->stride, screen->plane_size, x, y);
    uint8_t *tile = &screen->tiles[y / TILE_PX * screen->columns + x / TILE_PX];
    *tile = brightest < DARK ? TILE_DARK : TILE_GLOWING;
    if (*tile == TILE_DARK) {
        wipe(screen, (tile_run_t){ x, y, TILE_PX }, 0,
             SCREEN_LIGHT_PLANES + stored_terms(&screen->decay));
    }
}

void screen_emit(screen_t *screen, float gain, float duration_s, glow_t *glow)
{
    emitter_t emitters[DECAY_MAX_TERMS];
    prepare_emitters(screen, duration_s, emitters);
    screen->settled = true;
    glow_clear(glow);
    for (tile_run_t run = { 0 }; screen_next_run(screen, &run);) {
        for (int y = run.y; y < run.y + TILE_PX; y++) {
            emit_row(screen, emitters, gain, run.x, y, run.width);
        }
        for (int x = run.x; x < run.x + run.width; x += TILE_PX) {
            finish_tile(screen, x, run.y, glow);
        }
    }
}
