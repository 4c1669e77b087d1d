#include "tests/support/camera.h"

#include <stdlib.h>

#include "tests/support/camera_plane.h"
#include "tests/support/test.h"

enum { SHAKEN_REPEATS = 12, GRATICULE_PIECES = 20, TONE_LEVELS = 1 << 14 };
static const float HALO_WIDTHS = 8, GRATICULE_PITCH = 0.25f, DARK_NOISE = 0.2f;

// The camera with its defaults filled in, and its view worked out.
typedef struct {
    camera_t camera;
    transform_t on_wall; // mirrors and foreshortens
    point_t depth;       // gained for one unit along x and y, as a share of the distance
    transform_t to_sensor;
    point_t middle_px;
} view_t;

static float or_else(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

static colour_t or_white(colour_t colour)
{
    return colour_is_lit(colour) ? colour : colour_grey(1);
}

static camera_t with_defaults(camera_t camera)
{
    camera.width_px = camera.width_px > 0 ? camera.width_px : 1200;
    camera.height_px = camera.height_px > 0 ? camera.height_px : 900;
    const float shorter_px = fminf((float)camera.width_px, (float)camera.height_px);
    const bool shaken = point_length(camera.shake_px) > 0;
    camera.scale_px = or_else(camera.scale_px, 0.36f * shorter_px);
    camera.distance = or_else(camera.distance, 4);
    camera.spot_sigma_px = or_else(camera.spot_sigma_px, shorter_px / 700);
    camera.gain = or_else(camera.gain, 0.6f);
    camera.repeats = or_else(camera.repeats, shaken ? SHAKEN_REPEATS : 1);
    camera.beam_colour = or_white(camera.beam_colour);
    camera.wall_colour = or_white(camera.wall_colour);
    return camera;
}

static view_t view_make(const camera_t *given)
{
    const camera_t camera = with_defaults(*given);
    const float yaw_rad = camera.yaw_deg * PI_F / 180, pitch_rad = camera.pitch_deg * PI_F / 180;
    const float hand = camera.mirrored ? -1 : 1;
    const point_t move_px = { camera.move_px.x, -camera.move_px.y };
    return (view_t){
        .camera = camera,
        .on_wall = { .x_axis = { hand * cosf(yaw_rad), -hand * sinf(yaw_rad) * sinf(pitch_rad) },
                     .y_axis = { 0, cosf(pitch_rad) } },
        .depth = { hand * sinf(yaw_rad) * cosf(pitch_rad) / camera.distance,
                   sinf(pitch_rad) / camera.distance },
        .to_sensor = transform_make(move_px, camera.scale_px, camera.turn_deg * PI_F / 180),
        .middle_px = { (float)(camera.width_px - 1) / 2, (float)(camera.height_px - 1) / 2 },
    };
}

static point_t project_px(const view_t *view, point_t at)
{
    const float nearness = 1 / (1 + point_dot(view->depth, at));
    const point_t seen = point_scale(transform_point(&view->on_wall, at), nearness);
    const point_t off_px = transform_point(&view->to_sensor, seen);
    const float reach = point_dot(off_px, off_px) / point_dot(view->middle_px, view->middle_px);
    const float pulled = 1 / (1 + view->camera.barrel * reach);
    return (point_t){ view->middle_px.x + pulled * off_px.x,
                      view->middle_px.y - pulled * off_px.y };
}

point_t camera_project_px(const camera_t *camera, point_t at)
{
    const view_t view = view_make(camera);
    return project_px(&view, at);
}

static void expose(const view_t *view, const beam_path_t *path, plane_t *light)
{
    const camera_t *camera = &view->camera;
    const size_t steps = path->count - 1;
    const size_t first = (size_t)(camera->start_share * (float)steps);
    const size_t open_steps = (size_t)((double)camera->repeats * (double)steps);
    for (size_t i = 0; i < open_steps; i++) {
        const beam_spot_t *spot = &path->spots[(first + i) % steps];
        const float power = colour_brightness(spot[1].colour);
        if (power > 0) {
            const float share = (float)i / (float)open_steps;
            const float moved = camera->double_image ? roundf(share) : share;
            const point_t shift_px = point_scale(camera->shake_px, moved);
            plane_add_line(light, point_add(project_px(view, spot[0].at), shift_px),
                           point_add(project_px(view, spot[1].at), shift_px), power);
        }
    }
}

// The level that a quarter of the lit lines' length is above. Dwells would sway a mean, and a
// scope's dim jumps a median.
static float typical_level(const view_t *view, const beam_path_t *path, const plane_t *light)
{
    enum { BINS = 1024, BINS_PER_OCTAVE = 16 };
    float lengths[BINS] = { 0 }, total = 0;
    for (size_t i = 1; i < path->count; i++) {
        const point_t middle = point_lerp(path->spots[i - 1].at, path->spots[i].at, 0.5f);
        const float level = plane_at(light, project_px(view, middle));
        if (level > 0 && colour_is_lit(path->spots[i].colour)) {
            const float bin = clampf(BINS / 2.0f + BINS_PER_OCTAVE * log2f(level), 0, BINS - 1);
            const float length = point_distance(path->spots[i - 1].at, path->spots[i].at);
            lengths[(int)bin] += length;
            total += length;
        }
    }
    float above = 0;
    for (int bin = BINS - 1; bin >= 0 && total > 0; bin--) {
        above += lengths[bin];
        if (above >= total / 4) {
            return exp2f(((float)bin + 0.5f - BINS / 2.0f) / BINS_PER_OCTAVE);
        }
    }
    return 1;
}

// In pieces, since the lens bends it. The middle of the line comes to about 1.
static void add_graticule_line(const view_t *view, plane_t *lines, point_t from, point_t to)
{
    const float width_px = sqrtf(2 * PI_F) * view->camera.spot_sigma_px;
    point_t last_px = project_px(view, from);
    for (int piece = 1; piece <= GRATICULE_PIECES; piece++) {
        const point_t next_px =
            project_px(view, point_lerp(from, to, (float)piece / GRATICULE_PIECES));
        plane_add_line(lines, last_px, next_px, width_px * point_distance(last_px, next_px));
        last_px = next_px;
    }
}

// Ten divisions by eight, as on most scopes.
static void draw_graticule(const view_t *view, plane_t *lines)
{
    const float right = 5 * GRATICULE_PITCH, top = 4 * GRATICULE_PITCH;
    for (int i = -5; i <= 5; i++) {
        const float at = (float)i * GRATICULE_PITCH;
        add_graticule_line(view, lines, (point_t){ at, -top }, (point_t){ at, top });
        if (fabsf(at) <= top) {
            add_graticule_line(view, lines, (point_t){ -right, at }, (point_t){ right, at });
        }
    }
    plane_blur(lines, view->camera.spot_sigma_px);
}

static point_t random_place_px(const plane_t *plane, uint64_t *seed)
{
    const float x = random_between(seed, 0, (float)plane->width_px);
    const float y = random_between(seed, 0, (float)plane->height_px);
    return (point_t){ x, y };
}

static void add_lamp(plane_t *room, uint64_t *seed)
{
    const point_t centre_px = random_place_px(room, seed);
    const float radius_px = random_between(seed, 0.004f, 0.025f) * (float)room->height_px;
    const float reach_px = 4 * radius_px;
    const int top = (int)fmaxf(0, centre_px.y - reach_px);
    const int left = (int)fmaxf(0, centre_px.x - reach_px);
    for (int y = top; y < room->height_px && (float)y < centre_px.y + reach_px; y++) {
        for (int x = left; x < room->width_px && (float)x < centre_px.x + reach_px; x++) {
            const float radii =
                point_distance((point_t){ (float)x, (float)y }, centre_px) / radius_px;
            room->values[y * room->width_px + x] += 8 * expf(-2 * radii * sqrtf(radii));
        }
    }
}

static void add_edge(plane_t *room, float light, uint64_t *seed)
{
    const point_t through_px = random_place_px(room, seed);
    const float angle_rad = random_between(seed, 0, 2 * PI_F);
    const point_t normal = { cosf(angle_rad), sinf(angle_rad) };
    const float rise = random_between(seed, 0.3f, 1) * light;
    for (int y = 0; y < room->height_px; y++) {
        for (int x = 0; x < room->width_px; x++) {
            const float past_px =
                normal.x * ((float)x - through_px.x) + normal.y * ((float)y - through_px.y);
            if (past_px > 0) {
                room->values[y * room->width_px + x] += past_px < 2 ? rise * past_px / 2 : rise;
            }
        }
    }
}

static void light_room(const camera_t *camera, plane_t *room)
{
    for (int y = 0; y < room->height_px; y++) {
        for (int x = 0; x < room->width_px; x++) {
            const float along =
                (float)x / (float)room->width_px - (float)y / (float)room->height_px;
            room->values[y * room->width_px + x] =
                camera->room_light * (1 + camera->room_slope * along);
        }
    }
    uint64_t seed = camera->seed;
    for (int i = 0; i < camera->edge_count; i++) {
        add_edge(room, fmaxf(camera->room_light, 0.01f), &seed);
    }
    for (int i = 0; i < camera->lamp_count; i++) {
        add_lamp(room, &seed);
    }
}

static void make_tone_curve(float tone, uint8_t *curve)
{
    for (int i = 0; i < TONE_LEVELS; i++) {
        const float level = (float)i / (TONE_LEVELS - 1);
        const float srgb =
            level < 0.0031308f ? 12.92f * level : 1.055f * powf(level, 1 / 2.4f) - 0.055f;
        const float punchy = srgb * srgb * (3 - 2 * srgb);
        curve[i] = (uint8_t)(255 * (srgb + tone * (punchy - srgb)) + 0.5f);
    }
}

// Nearly normal, as the sum of three parts of one random number, since millions are needed.
static float next_noise(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t sum = (*state >> 52) + (*state >> 40 & 4095) + (*state >> 28 & 4095);
    return ((float)sum - 6142.5f) / 2048;
}

static snapshot_t develop(const camera_t *camera, const plane_t *light, float gain,
                          const plane_t *lines, const plane_t *room)
{
    const colour_t beam = camera->beam_colour, wall = camera->wall_colour;
    const float beam_tint[] = { beam.r, beam.g, beam.b }, wall_tint[] = { wall.r, wall.g, wall.b };
    const float blocking = fmaxf(-camera->graticule, 0), glowing = fmaxf(camera->graticule, 0);
    const float noise = camera->noise;
    uint8_t curve[TONE_LEVELS];
    make_tone_curve(camera->tone, curve);
    uint64_t seed = ~camera->seed;
    const snapshot_t snapshot = snapshot_make(camera->width_px, camera->height_px);
    for (int i = 0; i < camera->width_px * camera->height_px; i++) {
        const float line = clampf(lines->values[i], 0, 1), passed = 1 - blocking * line;
        const float lit = passed * gain * light->values[i];
        const float ambient = passed * room->values[i] + glowing * line;
        for (int c = 0; c < 3; c++) {
            float level = wall_tint[c] * (beam_tint[c] * lit + ambient);
            if (noise > 0) {
                level += noise * sqrtf(DARK_NOISE * DARK_NOISE + level) * next_noise(&seed);
            }
            snapshot.rgb[3 * i + c] = curve[(int)(clampf(level, 0, 1) * (TONE_LEVELS - 1) + 0.5f)];
        }
    }
    return snapshot;
}

snapshot_t camera_shoot(const camera_t *camera, const beam_path_t *path)
{
    assert_true(path->count > 1);
    const view_t view = view_make(camera);
    const camera_t *full = &view.camera;
    plane_t light = plane_make(full->width_px, full->height_px);
    expose(&view, path, &light);
    plane_blur(&light, full->spot_sigma_px);
    if (full->halo > 0) {
        plane_add_halo(&light, full->halo, HALO_WIDTHS * full->spot_sigma_px);
    }
    plane_t lines = plane_make(full->width_px, full->height_px);
    if (full->graticule != 0) {
        draw_graticule(&view, &lines);
    }
    plane_t room = plane_make(full->width_px, full->height_px);
    light_room(full, &room);

    const float gain = full->gain / typical_level(&view, path, &light);
    const snapshot_t snapshot = develop(full, &light, gain, &lines, &room);
    free(light.values);
    free(lines.values);
    free(room.values);
    return snapshot;
}
