#include "vector/scope/plane.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Partial sums, so that the compiler may use vector instructions.
enum { LANES = 16 };

bool array_pool_init(array_pool_t *pool, size_t array_count, size_t length, size_t margin)
{
    *pool = (array_pool_t){ .margin = margin,
                            .stride = length + 2 * margin,
                            .array_count = array_count };
    pool->memory = calloc(array_count * pool->stride, sizeof *pool->memory);
    return pool->memory != NULL;
}

void array_pool_free(array_pool_t *pool)
{
    free(pool->memory);
    *pool = (array_pool_t){ 0 };
}

static float *take_array(array_pool_t *pool)
{
    assert(pool->taken < pool->array_count);
    float *array = pool->memory + pool->taken * pool->stride + pool->margin;
    pool->taken++;
    return array;
}

plane_t array_pool_plane(array_pool_t *pool)
{
    float *x = take_array(pool);
    return (plane_t){ x, take_array(pool) };
}

weights_t array_pool_weights(array_pool_t *pool)
{
    const plane_t diagonal = array_pool_plane(pool);
    return (weights_t){ .xx = diagonal.x, .xy = take_array(pool), .yy = diagonal.y };
}

void plane_clear(plane_t out, ptrdiff_t first, ptrdiff_t end)
{
    memset(out.x + first, 0, (size_t)(end - first) * sizeof(float));
    memset(out.y + first, 0, (size_t)(end - first) * sizeof(float));
}

void plane_copy(plane_t out, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    memcpy(out.x + first, in.x + first, (size_t)(end - first) * sizeof(float));
    memcpy(out.y + first, in.y + first, (size_t)(end - first) * sizeof(float));
}

void plane_scale(plane_t out, float factor, ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out.x[n] *= factor;
        out.y[n] *= factor;
    }
}

static void mix_axis(float *restrict out, float keep, float factor, const float *restrict in,
                     ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] = keep * out[n] + factor * in[n];
    }
}

void plane_mix(plane_t out, float keep, float factor, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    mix_axis(out.x, keep, factor, in.x, first, end);
    mix_axis(out.y, keep, factor, in.y, first, end);
}

static void weigh_axis(float *restrict out, const float *by_x, const float *by_y, plane_t in,
                       ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] = by_x[n] * in.x[n] + by_y[n] * in.y[n];
    }
}

void plane_weigh(plane_t out, weights_t weights, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    weigh_axis(out.x, weights.xx, weights.xy, in, first, end);
    weigh_axis(out.y, weights.xy, weights.yy, in, first, end);
}

void plane_filter(plane_t out, const fir_t *fir, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    fir_apply(fir, in.x, out.x, first, end);
    fir_apply(fir, in.y, out.y, first, end);
}

void plane_add_filtered(plane_t out, const fir_t *fir, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    fir_add(fir, in.x, out.x, first, end);
    fir_add(fir, in.y, out.y, first, end);
}

point_t plane_mean(plane_t plane, ptrdiff_t count)
{
    double x = 0, y = 0;
    for (ptrdiff_t n = 0; n < count; n++) {
        x += plane.x[n];
        y += plane.y[n];
    }
    return (point_t){ (float)(x / (double)count), (float)(y / (double)count) };
}

float plane_dot(plane_t a, plane_t b, ptrdiff_t count)
{
    float sums[LANES] = { 0 }, sum = 0;
    ptrdiff_t n = 0;
    for (; n + LANES <= count; n += LANES) {
#pragma GCC unroll 4
        for (ptrdiff_t lane = 0; lane < LANES; lane++) {
            sums[lane] += a.x[n + lane] * b.x[n + lane] + a.y[n + lane] * b.y[n + lane];
        }
    }
    for (; n < count; n++) {
        sum += a.x[n] * b.x[n] + a.y[n] * b.y[n];
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += sums[lane];
    }
    return sum;
}

void plane_wrap(plane_t plane, ptrdiff_t count, ptrdiff_t margin)
{
    // From the inside out, since the margin may be longer than the run.
    for (ptrdiff_t n = 0; n < margin; n++) {
        plane_set(plane, count + n, plane_get(plane, n));
        plane_set(plane, -1 - n, plane_get(plane, count - 1 - n));
    }
}
