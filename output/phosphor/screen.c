#include "output/phosphor/screen.h"

#include <assert.h>
#include <string.h>

enum { MAX_STORED_TERMS = 7, CACHE_LINE_BYTES = 64 };

// A tile whose every cell is dimmer than this would show as black, and is given up.
static const float DARK = 1e-4f;

// One term of the decay, worked out for one exposure.
typedef struct {
    size_t gun, plane; // plane 0 stands for none: the term keeps nothing
    float follow;      // the share of the way that its glow goes towards the exposure's level
    float colour[PRIMARIES];
} emitter_t;

static int tiles_for(int length_px)
{
    return (length_px + 2 * SCREEN_MARGIN_PX + TILE_PX - 1) / TILE_PX;
}

bool screen_init(screen_t *screen, int width_px, int height_px)
{
    *screen = (screen_t){ .columns = tiles_for(width_px), .rows = tiles_for(height_px) };
    screen->tile_count = screen_tile_number(screen, screen->columns, 0);
    screen->tiles = calloc(screen->tile_count, 1);
    // The spare part of a tile keeps the planes from wanting the same lines of the cache.
    screen->plane_size = screen->tile_count * TILE_AREA + TILE_AREA * 3 / 4;
    // What the beam or the phosphor never touches takes no memory, as calloc leaves it alone.
    screen->memory = calloc(screen->plane_size, (PRIMARIES + MAX_STORED_TERMS) * sizeof(float));
    if (!screen->tiles || !screen->memory) {
        return false;
    }
    screen->planes = screen->memory + -(uintptr_t)screen->memory % CACHE_LINE_BYTES / sizeof(float);
    return true;
}

void screen_free(screen_t *screen)
{
    free(screen->tiles);
    free(screen->memory);
    *screen = (screen_t){ 0 };
}

static void wipe_tile(screen_t *screen, size_t tile, size_t first_plane, size_t plane_count)
{
    for (size_t plane = first_plane; plane < first_plane + plane_count; plane++) {
        memset(screen_tile(screen, plane, tile), 0, TILE_AREA * sizeof(float));
    }
}

static void wipe(screen_t *screen, size_t first_plane, size_t plane_count)
{
    for (size_t tile = 0; tile < screen->tile_count; tile++) {
        if (screen->tiles[tile] != TILE_DARK) {
            wipe_tile(screen, tile, first_plane, plane_count);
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
    wipe(screen, PRIMARIES, stored_terms(&screen->decay));
    screen->decay = *decay;
    screen->settled = false;
}

void screen_clear(screen_t *screen)
{
    wipe(screen, 0, PRIMARIES);
}

static void prepare_emitters(const screen_t *screen, float duration_s, emitter_t *emitters)
{
    size_t next_plane = PRIMARIES;
    for (size_t i = 0; i < screen->decay.term_count; i++) {
        const decay_term_t *term = &screen->decay.terms[i];
        const colour_t colour = colour_scale(term->colour, term->share);
        emitters[i] = (emitter_t){ .gun = term->gun, .colour = { colour.r, colour.g, colour.b } };
        if (term->time_constant_s > 0) {
            emitters[i].plane = next_plane;
            next_plane++;
            emitters[i].follow = screen->settled ? -expm1f(-duration_s / term->time_constant_s) : 1;
        }
    }
}

static inline void take_levels(float *restrict levels, float *restrict energies, float gain)
{
    // Far below sight, this keeps old glow from decaying into slow subnormal numbers.
    const float floor_level = 1e-12f;
    for (size_t i = 0; i < TILE_AREA; i++) {
        levels[i] = energies[i] * gain + floor_level;
        energies[i] = 0;
    }
}

static inline void follow_levels(float *restrict glow, const float *restrict levels, float follow)
{
    for (size_t i = 0; i < TILE_AREA; i++) {
        glow[i] += (levels[i] - glow[i]) * follow;
    }
}

static inline void add_light(float *restrict light, const float *restrict levels, float share)
{
    for (size_t i = 0; i < TILE_AREA; i++) {
        light[i] += levels[i] * share;
    }
}

WIDE_VECTORS static void emit_tile(screen_t *screen, size_t tile, const emitter_t *emitters,
                                   float gain)
{
    float levels[PHOSPHOR_MAX_GUNS][TILE_AREA];
    for (size_t gun = 0; gun < screen->decay.gun_count; gun++) {
        take_levels(levels[gun], screen_tile(screen, gun, tile), gain);
    }
    for (const emitter_t *term = emitters; term < emitters + screen->decay.term_count; term++) {
        const float *source = levels[term->gun];
        if (term->plane > 0) {
            float *glow = screen_tile(screen, term->plane, tile);
            follow_levels(glow, source, term->follow);
            source = glow;
        }
        for (size_t primary = 0; primary < PRIMARIES; primary++) {
            if (term->colour[primary] > 0) {
                add_light(screen_tile(screen, primary, tile), source, term->colour[primary]);
            }
        }
    }
}

void screen_emit(screen_t *screen, float gain, float duration_s, glow_t *glow)
{
    emitter_t emitters[DECAY_MAX_TERMS];
    prepare_emitters(screen, duration_s, emitters);
    screen->settled = true;
    glow_clear(glow);
    for (size_t tile = 0; tile < screen->tile_count; tile++) {
        if (screen->tiles[tile] == TILE_DARK) {
            continue;
        }
        emit_tile(screen, tile, emitters, gain);
        const float brightest = glow_gather(glow, screen_tile(screen, 0, tile), screen->plane_size,
                                            (int)tile / screen->rows, (int)tile % screen->rows);
        screen->tiles[tile] = brightest < DARK ? TILE_DARK : TILE_GLOWING;
        if (brightest < DARK) {
            wipe_tile(screen, tile, 0, PRIMARIES + stored_terms(&screen->decay));
        }
    }
}
