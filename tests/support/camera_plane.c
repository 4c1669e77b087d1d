#include "tests/support/camera_plane.h"

#include <stdlib.h>

#include "tests/support/test.h"

enum { MAX_REACH_PX = 100 };

plane_t plane_make(int width_px, int height_px)
{
    float *values = calloc((size_t)width_px * (size_t)height_px, sizeof *values);
    assert_non_null(values);
    return (plane_t){ values, width_px, height_px };
}

// Whether there is a pixel on every side of the point.
static bool is_inside(const plane_t *plane, point_t at_px)
{
    return at_px.x >= 0 && at_px.x < (float)(plane->width_px - 1) && at_px.y >= 0 &&
           at_px.y < (float)(plane->height_px - 1);
}

static void add_point(plane_t *plane, point_t at_px, float light)
{
    if (!is_inside(plane, at_px)) {
        return;
    }
    const int column = (int)at_px.x, row = (int)at_px.y, width = plane->width_px;
    const float right = at_px.x - (float)column, down = at_px.y - (float)row;
    float *pixel = &plane->values[row * width + column];
    pixel[0] += light * (1 - right) * (1 - down);
    pixel[1] += light * right * (1 - down);
    pixel[width] += light * (1 - right) * down;
    pixel[width + 1] += light * right * down;
}

void plane_add_line(plane_t *plane, point_t from_px, point_t to_px, float light)
{
    const int count = 1 + (int)clampf(2 * point_distance(from_px, to_px), 0, 1e5f);
    for (int i = 0; i < count; i++) {
        const float share = ((float)i + 0.5f) / (float)count;
        add_point(plane, point_lerp(from_px, to_px, share), light / (float)count);
    }
}

float plane_at(const plane_t *plane, point_t at_px)
{
    if (!is_inside(plane, at_px)) {
        return 0;
    }
    const int column = (int)at_px.x, row = (int)at_px.y, width = plane->width_px;
    const float right = at_px.x - (float)column, down = at_px.y - (float)row;
    const float *pixel = &plane->values[row * width + column];
    const float upper = pixel[0] + right * (pixel[1] - pixel[0]);
    const float lower = pixel[width] + right * (pixel[width + 1] - pixel[width]);
    return upper + down * (lower - upper);
}

// `weights` points at the middle one.
static void blur_axis(plane_t *plane, const float *weights, int reach, bool across)
{
    const int width = plane->width_px, height = plane->height_px;
    const int length = across ? width : height, stride = across ? 1 : width;
    const plane_t out = plane_make(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int index = y * width + x, place = across ? x : y;
            const float light = plane->values[index];
            if (light == 0) {
                continue;
            }
            const int first = place < reach ? -place : -reach;
            for (int i = first; i <= reach && place + i < length; i++) {
                out.values[index + i * stride] += light * weights[i];
            }
        }
    }
    free(plane->values);
    *plane = out;
}

void plane_blur(plane_t *plane, float sigma_px)
{
    const int reach = (int)ceilf(4 * sigma_px);
    assert_in_range(reach, 1, MAX_REACH_PX);
    float all_weights[2 * MAX_REACH_PX + 1] = { 0 }, *weights = all_weights + MAX_REACH_PX;
    float sum = 0;
    for (int i = -reach; i <= reach; i++) {
        weights[i] = expf(-(float)(i * i) / (2 * sigma_px * sigma_px));
        sum += weights[i];
    }
    for (int i = -reach; i <= reach; i++) {
        weights[i] /= sum;
    }
    blur_axis(plane, weights, reach, true);
    blur_axis(plane, weights, reach, false);
}

void plane_add_halo(plane_t *plane, float share, float sigma_px)
{
    // So wide a glow needs far fewer pixels.
    const float shrink = fminf(1, 2 / sigma_px);
    const int width = plane->width_px, height = plane->height_px;
    plane_t glow = plane_make((int)((float)width * shrink) + 2, (int)((float)height * shrink) + 2);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float light = plane->values[y * width + x];
            if (light > 0) {
                const point_t at_px = { (float)x * shrink, (float)y * shrink };
                add_point(&glow, at_px, light * shrink * shrink);
            }
        }
    }
    plane_blur(&glow, sigma_px * shrink);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float *pixel = &plane->values[y * width + x];
            const point_t at_px = { (float)x * shrink, (float)y * shrink };
            *pixel += share * (plane_at(&glow, at_px) - *pixel);
        }
    }
    free(glow.values);
}
