#include "vector/model/picture_error.h"

#include <stdlib.h>

#include "vector/simd.h"

// Both pictures are drawn on a square grid that reaches a little past the list's range. Light that
// is on the screen but beyond the grid gathers at its edge, where it counts as stray.
enum {
    GRID = 550,
    SPOT_REACH = 5, // cells: four sigmas, and how far from a line light still belongs to it
    SIDE = GRID + 2 * SPOT_REACH,
    CELLS = SIDE * SIDE,
};
static const float EXTENT = 1.1f, CELL = 2 * 1.1f / GRID, SPOT_SIGMA = 0.005f;
static const point_t SCREEN = { 1.3f, 1.1f };

enum { BARE, NEAR_INK, INK };

typedef struct {
    float meant[CELLS], made[CELLS], scratch[CELLS];
    unsigned char ink[CELLS];
} pictures_t;

static float to_grid(float coordinate)
{
    return clampf((coordinate + EXTENT) / CELL, 0, GRID - 1.001f) + SPOT_REACH;
}

static void add_point(float *picture, point_t p, float light)
{
    const float x = to_grid(p.x), y = to_grid(p.y);
    const int column = (int)x, row = (int)y;
    const float right = x - (float)column, up = y - (float)row;
    float *cell = &picture[row * SIDE + column];
    cell[0] += light * (1 - right) * (1 - up);
    cell[1] += light * right * (1 - up);
    cell[SIDE] += light * (1 - right) * up;
    cell[SIDE + 1] += light * right * up;
}

static void mark_ink(unsigned char *ink, point_t p)
{
    unsigned char *centre = &ink[(int)(to_grid(p.y) + 0.5f) * SIDE + (int)(to_grid(p.x) + 0.5f)];
    if (*centre == INK) {
        return;
    }
    for (int dy = -SPOT_REACH; dy <= SPOT_REACH; dy++) {
        for (int dx = -SPOT_REACH; dx <= SPOT_REACH; dx++) {
            if (dx * dx + dy * dy <= SPOT_REACH * SPOT_REACH && centre[dy * SIDE + dx] == BARE) {
                centre[dy * SIDE + dx] = NEAR_INK;
            }
        }
    }
    *centre = INK;
}

// Spreads `light` along a line and returns how much of it fell on the screen. `ink` may be NULL.
static float add_line(float *picture, unsigned char *ink, point_t from, point_t to, float light)
{
    const int count = (int)clampf(ceilf(point_distance(from, to) / CELL), 1, 2 * GRID);
    const float share = light / (float)count;
    int seen = 0;
    for (int i = 0; i < count; i++) {
        const point_t p = point_lerp(from, to, ((float)i + 0.5f) / (float)count);
        if (fabsf(p.x) < SCREEN.x && fabsf(p.y) < SCREEN.y) {
            add_point(picture, p, share);
            seen++;
            if (ink) {
                mark_ink(ink, p);
            }
        }
    }
    return share * (float)seen;
}

static void draw_list(pictures_t *pictures, const display_list_t *list)
{
    for (size_t i = 0; i < list->count; i++) {
        point_t from = list->segments[i].from, to = list->segments[i].to;
        const float brightness = clampf(colour_brightness(list->segments[i].pen.colour), 0, 1);
        const bool dot = point_equal(from, to);
        if (brightness > 0 && clip_to_box(&from, &to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
            const float length = dot ? DOT_INK_LENGTH : point_distance(from, to);
            add_line(pictures->meant, pictures->ink, from, to, brightness * length);
        }
    }
}

// Returns the mean power on the screen.
static float draw_path(float *picture, const beam_path_t *path)
{
    double light = 0;
    for (size_t i = 1; i < path->count; i++) {
        const float power = colour_brightness(path->spots[i].colour);
        if (power > 0) {
            light += add_line(picture, NULL, path->spots[i - 1].at, path->spots[i].at, power);
        }
    }
    return path->count > 1 ? (float)(light / (double)(path->count - 1)) : 0;
}

// Blurs along one axis, whose cells are `stride` apart. The grid's border is empty, so no light is
// lost and none wraps from one row to the next.
static void blur_axis(const float *restrict in, float *restrict out, size_t stride)
{
    _Static_assert(SIDE % 4 == 0, "a row is a whole number of vectors");
    float weights[SPOT_REACH + 1];
    for (size_t distance = 1; distance <= SPOT_REACH; distance++) {
        const float sigmas = (float)distance * CELL / SPOT_SIGMA;
        weights[distance] = expf(-sigmas * sigmas / 2);
    }
    for (size_t i = 0; i < CELLS; i += 4) {
        float4_t sum = float4_load(&in[i]);
#pragma GCC unroll 5
        for (size_t distance = 1; distance <= SPOT_REACH; distance++) {
            const size_t shift = distance * stride;
            if (i >= shift) {
                sum += weights[distance] * float4_load(&in[i - shift]);
            }
            if (i + shift + 4 <= CELLS) {
                sum += weights[distance] * float4_load(&in[i + shift]);
            }
        }
        float4_store(&out[i], sum);
    }
}

static void apply_spot(float *picture, float *scratch)
{
    blur_axis(picture, scratch, 1);
    blur_axis(scratch, picture, SIDE);
}

static void compare(const pictures_t *pictures, picture_score_t *score)
{
    double meant = 0, made = 0, shared = 0, stray = 0;
    for (size_t i = 0; i < CELLS; i++) {
        meant += pictures->meant[i];
        made += pictures->made[i];
        shared += sqrtf(pictures->meant[i] * pictures->made[i]);
        stray += pictures->ink[i] == BARE ? pictures->made[i] : 0;
    }
    if (meant > 0 && made > 0) {
        score->error = clampf((float)(1 - shared * shared / (meant * made)), 0, 1);
    } else {
        score->error = meant > 0 || made > 0 ? 1 : 0;
    }
    score->stray = made > 0 ? (float)(stray / made) : 0;
}

bool picture_score(const display_list_t *list, const beam_path_t *path, picture_score_t *score)
{
    pictures_t *pictures = calloc(1, sizeof *pictures);
    if (!pictures) {
        return false;
    }
    draw_list(pictures, list);
    score->light = draw_path(pictures->made, path);
    apply_spot(pictures->meant, pictures->scratch);
    apply_spot(pictures->made, pictures->scratch);
    compare(pictures, score);
    free(pictures);
    return true;
}
