#include "output/phosphor/spot.h"

// A narrower spot would make lines look like rope as they cross the rows of pixels.
static const float MIN_SIGMA_PX = 0.62f;
static const float SIZE_SIGMAS = 7;
// Gaussians this far apart add up to a line whose brightness ripples by under a thousandth.
static const float SPACING_SIGMAS = 1.3f;

// The path is cut into pieces of equal length, wherever its samples fall, and the spot is stamped
// once for each piece, at the centre of its energy.
typedef struct {
    const spot_t *spot;
    screen_t *screen;
    float spacing_px;
    float length_px, weight; // of the piece so far
    point_t moment;
    float4_t energy;
} sweep_t;

void spot_init(spot_t *spot, float sigma_px)
{
    *spot = (spot_t){ .sigma_px = clampf(sigma_px, MIN_SIGMA_PX, (SPOT_MAX_PX - 1) / SIZE_SIGMAS) };
    spot->size_px = 2 * (int)ceilf(SIZE_SIGMAS * spot->sigma_px / 2);
    const float reach = (float)spot->size_px / 2;
    const float falloff = -0.5f / (spot->sigma_px * spot->sigma_px);
    // Ending at zero keeps a very bright dot from showing the square that it is drawn in.
    const float rim = expf(falloff * reach * reach);
    for (int phase = 0; phase < SPOT_PHASES; phase++) {
        float *profile = spot->profiles[phase] + SPOT_PADDING, sum = 0;
        for (int i = 0; i < spot->size_px; i++) {
            const float distance = (float)i + 1 - reach - ((float)phase + 0.5f) / SPOT_PHASES;
            profile[i] = fmaxf(expf(falloff * distance * distance) - rim, 0);
            sum += profile[i];
        }
        for (int i = 0; i < spot->size_px; i++) {
            profile[i] /= sum;
        }
    }
}

static inline void stamp_strip(float *pixels, float4_t across, const float *down, int size_px)
{
    for (int y = 0; y < size_px; y += 2, pixels += 2 * TILE_PX) {
        *(float4_t *)pixels += across * down[y];
        *(float4_t *)(pixels + TILE_PX) += across * down[y + 1];
    }
}

static void stamp(const spot_t *spot, screen_t *screen, point_t at, float4_t energy)
{
    // The middle of pixel i is at i + 0.5.
    const int fine_x = (int)((at.x - 0.5f) * SPOT_PHASES);
    const int fine_y = (int)((at.y - 0.5f) * SPOT_PHASES);
    const int size = spot->size_px;
    const int left = fine_x / SPOT_PHASES + 1 - size / 2, top = fine_y / SPOT_PHASES + 1 - size / 2;
    const float *across = spot->profiles[fine_x % SPOT_PHASES] + SPOT_PADDING;
    const float *down = spot->profiles[fine_y % SPOT_PHASES] + SPOT_PADDING;
    // In strips of four pixels that start at a multiple of four, so that none spans two tiles.
    for (int x = left - left % 4; x < left + size; x += 4) {
        const float4_t strip = *(const float4_t *)&across[x - left];
        float *pixels = screen_pixel(screen, 0, x, top);
        for (size_t gun = 0; gun < screen->decay.gun_count; gun++, pixels += screen->plane_size) {
            if (energy[gun] > 0) {
                stamp_strip(pixels, strip * energy[gun], down, size);
            }
        }
    }
    for (int column = left / TILE_PX; column <= (left + size - 1) / TILE_PX; column++) {
        for (int row = top / TILE_PX; row <= (top + size - 1) / TILE_PX; row++) {
            screen->tiles[screen_tile_number(screen, column, row)] = TILE_STRUCK;
        }
    }
}

static void end_piece(sweep_t *sweep, point_t low, point_t high)
{
    if (sweep->weight > 0) {
        // Rounding over a long stay must not carry the centre off the face.
        const point_t at = { clampf(sweep->moment.x / sweep->weight, low.x, high.x),
                             clampf(sweep->moment.y / sweep->weight, low.y, high.y) };
        stamp(sweep->spot, sweep->screen, at, sweep->energy);
    }
    *sweep = (sweep_t){ sweep->spot, sweep->screen, .spacing_px = sweep->spacing_px };
}

static inline void extend_piece(sweep_t *sweep, point_t middle, float4_t energy)
{
    sweep->energy += energy;
    sweep->weight += energy[3];
    sweep->moment = point_add(sweep->moment, point_scale(middle, energy[3]));
}

static void sweep_step(sweep_t *sweep, const spot_field_t *field, point_t from, point_t to,
                       float4_t energy)
{
    const float length = point_distance(from, to);
    float done = 0; // as a share of the step
    while (sweep->length_px + (1 - done) * length > sweep->spacing_px) {
        const float share = (sweep->spacing_px - sweep->length_px) / length;
        extend_piece(sweep, point_lerp(from, to, done + share / 2), energy * share);
        end_piece(sweep, field->low, field->high);
        done += share;
    }
    const float rest = done < 1 ? 1 - done : 0;
    extend_piece(sweep, point_lerp(from, to, 1 - rest / 2), energy * rest);
    sweep->length_px += rest * length;
}

static bool is_within(const spot_field_t *field, point_t p)
{
    return p.x >= field->low.x && p.x <= field->high.x && p.y >= field->low.y &&
           p.y <= field->high.y;
}

// Sweeps the part of a step that is on the face.
static void sweep_across_edge(sweep_t *sweep, const spot_field_t *field, point_t from, point_t to,
                              float4_t energy)
{
    const float length = point_distance(from, to);
    const bool leaves = !is_within(field, to);
    if (length > 0 && clip_to_box(&from, &to, field->low, field->high)) {
        sweep_step(sweep, field, from, to, energy * (point_distance(from, to) / length));
    }
    if (leaves) {
        end_piece(sweep, field->low, field->high);
    }
}

static float spacing_within(const spot_t *spot, const spot_field_t *field, const beam_path_t *path,
                            size_t gun_count, float max_work)
{
    const float scale = point_length(field->to_pixels.x_axis);
    const float longest_px = point_distance(field->low, field->high);
    double lit_px = 0;
    for (size_t i = 1; i < path->count; i++) {
        if (colour_is_lit(path->spots[i].colour)) {
            const float length = point_distance(path->spots[i - 1].at, path->spots[i].at);
            lit_px += clampf(length * scale, 0, longest_px);
        }
    }
    const float overhead = 64; // of placing a stamp, in additions
    const float stamp_work = (float)(spot->size_px * spot->size_px) * (float)gun_count + overhead;
    return fmaxf(SPACING_SIGMAS * spot->sigma_px, (float)lit_px * stamp_work / max_work);
}

void spot_sweep(const spot_t *spot, const spot_field_t *field, const beam_path_t *path,
                float max_work, screen_t *screen)
{
    const size_t gun_count = screen->decay.gun_count;
    sweep_t sweep = { spot, screen,
                      .spacing_px = spacing_within(spot, field, path, gun_count, max_work) };
    point_t to = transform_point(&field->to_pixels, path->spots[0].at);
    for (size_t i = 1; i < path->count; i++) {
        const point_t from = to;
        to = transform_point(&field->to_pixels, path->spots[i].at);
        const colour_t colour = path->spots[i].colour;
        const float power = colour_brightness(colour);
        const float4_t energy =
            (float4_t){ gun_count > 1 ? colour.r : power, colour.g, colour.b, power } *
            path->step_s;
        if (power <= 0) {
            end_piece(&sweep, field->low, field->high);
        } else if (is_within(field, from) && is_within(field, to)) {
            sweep_step(&sweep, field, from, to, energy);
        } else {
            sweep_across_edge(&sweep, field, from, to, energy);
        }
    }
    end_piece(&sweep, field->low, field->high);
}
