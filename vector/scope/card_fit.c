#include "vector/scope/card_fit.h"

#include <stdlib.h>
#include <string.h>

#include "vector/scope/card_model.h"

enum {
    LANES = 8,   // partial sums, so that the compiler may use vector instructions
    ARRAYS = 31, // in card_fit_t
};

// A steeper filter than this rings for longer than FIT_REACH, and is fitted as this one.
static const float STEEPEST_EDGE = 0.05f;

// Keeps the preconditioner finite where no goal has any weight.
static const float LEAST_WEIGHT = 0.002f;

static float *take_array(const card_fit_t *fit, size_t *taken)
{
    float *array = fit->memory + *taken * fit->stride + FIT_PAST;
    ++*taken;
    return array;
}

static plane_t take_plane(const card_fit_t *fit, size_t *taken)
{
    float *x = take_array(fit, taken);
    return (plane_t){ x, take_array(fit, taken) };
}

static goals_t take_goals(const card_fit_t *fit, size_t *taken)
{
    const plane_t at = take_plane(fit, taken), diagonal = take_plane(fit, taken);
    return (goals_t){ at, .xx = diagonal.x, .yy = diagonal.y, .xy = take_array(fit, taken) };
}

bool card_fit_init(card_fit_t *fit, size_t capacity)
{
    *fit = (card_fit_t){ .stride = FIT_PAST + capacity + FIT_AHEAD + FIT_REACH + LANES };
    fit->memory = calloc(ARRAYS * fit->stride, sizeof *fit->memory);
    if (!fit->memory) {
        return false;
    }
    size_t taken = 0;
    for (int phase = 0; phase < FIT_PHASES; phase++) {
        fit->path[phase] = take_plane(fit, &taken);
        fit->goals[phase] = take_goals(fit, &taken);
        fit->step[phase] = take_plane(fit, &taken);
        fit->force[phase] = take_plane(fit, &taken);
    }
    fit->residual = take_plane(fit, &taken);
    fit->spread = take_plane(fit, &taken);
    fit->inverse = take_goals(fit, &taken);
    return true;
}

void card_fit_free(card_fit_t *fit)
{
    free(fit->memory);
    *fit = (card_fit_t){ 0 };
}

void card_fit_set_filter(card_fit_t *fit, const rig_t *rig)
{
    const scope_rig_t dac = { .filter_cutoff = 0.5f,
                              .filter_edge = fmaxf(rig->scope.filter_edge, STEEPEST_EDGE) };
    card_filter_t filter;
    card_filter_init(&filter, &dac, rig->rate_hz);
    const size_t middle = filter.tap_count / 2;
    float sum = 0;
    for (size_t j = 0; j < FIT_REACH; j++) {
        fit->taps[j] = j < middle ? filter.taps[middle + j][CARD_STEPS / 2] : 0;
        sum += 2 * fit->taps[j];
    }
    for (size_t j = 0; j < FIT_REACH; j++) {
        fit->taps[j] /= sum;
    }
}

// out[n] is the signal halfway from in[n] to in[n + 1].
static void halfway(float *restrict out, const float *restrict in, const float *restrict taps,
                    ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        float sum = 0;
        for (ptrdiff_t j = 0; j < FIT_REACH; j++) {
            sum += taps[j] * (in[n - j] + in[n + 1 + j]);
        }
        out[n] = sum;
    }
}

static void interpolate(const card_fit_t *fit, const plane_t planes[FIT_PHASES], ptrdiff_t count)
{
    halfway(planes[1].x, planes[0].x, fit->taps, -FIT_REACH, count);
    halfway(planes[1].y, planes[0].y, fit->taps, -FIT_REACH, count);
}

void card_fit_interpolate(card_fit_t *fit, size_t count)
{
    interpolate(fit, fit->path, (ptrdiff_t)count);
}

// out = keep * out + factor * in
static void mix_array(float *restrict out, float keep, float factor, const float *restrict in,
                      ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] = keep * out[n] + factor * in[n];
    }
}

static void mix(plane_t out, float keep, float factor, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    mix_array(out.x, keep, factor, in.x, first, end);
    mix_array(out.y, keep, factor, in.y, first, end);
}

static void weigh_axis(float *restrict out, const float *by_x, const float *by_y, plane_t in,
                       ptrdiff_t first, ptrdiff_t end)
{
    for (ptrdiff_t n = first; n < end; n++) {
        out[n] = by_x[n] * in.x[n] + by_y[n] * in.y[n];
    }
}

static void weigh(plane_t out, const goals_t *goals, plane_t in, ptrdiff_t first, ptrdiff_t end)
{
    weigh_axis(out.x, goals->xx, goals->xy, in, first, end);
    weigh_axis(out.y, goals->xy, goals->yy, in, first, end);
}

static float dot(plane_t a, plane_t b, ptrdiff_t count)
{
    float sums[LANES] = { 0 }, sum = 0;
    ptrdiff_t n = 0;
    for (; n + LANES <= count; n += LANES) {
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

static void clear(plane_t plane, ptrdiff_t first, size_t count)
{
    memset(plane.x + first, 0, count * sizeof(float));
    memset(plane.y + first, 0, count * sizeof(float));
}

// Leaves in force[0] how hard the goals resist `step`, carried back to the samples.
static void resist(card_fit_t *fit, ptrdiff_t count)
{
    weigh(fit->force[0], &fit->goals[0], fit->step[0], 0, count);
    weigh(fit->force[1], &fit->goals[1], fit->step[1], -FIT_REACH, count);
    halfway(fit->spread.x, fit->force[1].x - 1, fit->taps, 0, count);
    halfway(fit->spread.y, fit->force[1].y - 1, fit->taps, 0, count);
    mix(fit->force[0], 1, 1, fit->spread, 0, count);
}

// The weight that bears on one sample: its own, and that of the four nearest halfway points.
static float bearing(const float *own, const float *half, const float *taps, ptrdiff_t n)
{
    return own[n] + taps[0] * taps[0] * (half[n] + half[n - 1]) +
           taps[1] * taps[1] * (half[n + 1] + half[n - 2]);
}

static void prepare(card_fit_t *fit, ptrdiff_t count)
{
    const goals_t *own = &fit->goals[0], *half = &fit->goals[1];
    half->xx[count] = half->xy[count] = half->yy[count] = 0;
    for (ptrdiff_t n = 0; n < count; n++) {
        const float xx = bearing(own->xx, half->xx, fit->taps, n) + LEAST_WEIGHT;
        const float yy = bearing(own->yy, half->yy, fit->taps, n) + LEAST_WEIGHT;
        const float xy = bearing(own->xy, half->xy, fit->taps, n);
        const float scale = 1 / (xx * yy - xy * xy);
        fit->inverse.xx[n] = scale * yy;
        fit->inverse.xy[n] = scale * -xy;
        fit->inverse.yy[n] = scale * xx;
    }
    for (int phase = 0; phase < FIT_PHASES; phase++) {
        const ptrdiff_t first = phase == 0 ? 0 : -FIT_REACH;
        mix(fit->step[phase], 0, 1, fit->goals[phase].at, first, count);
        mix(fit->step[phase], 1, -1, fit->path[phase], first, count);
    }
    clear(fit->step[0], count, FIT_REACH);
    clear(fit->force[1], count, FIT_REACH);
    resist(fit, count);
    mix(fit->residual, 0, 1, fit->force[0], 0, count);
}

void card_fit_improve(card_fit_t *fit, size_t sample_count, int steps)
{
    static const float SOLVED = 1e-14f;
    const ptrdiff_t count = (ptrdiff_t)sample_count;
    prepare(fit, count);
    float before = INFINITY;
    for (int step = 0; step < steps; step++) {
        weigh(fit->inverse.at, &fit->inverse, fit->residual, 0, count);
        const float left = dot(fit->residual, fit->inverse.at, count);
        if (!(left > SOLVED)) {
            break;
        }
        mix(fit->step[0], left / before, 1, fit->inverse.at, 0, count);
        before = left;
        interpolate(fit, fit->step, count);
        resist(fit, count);
        const float stride = left / dot(fit->step[0], fit->force[0], count);
        mix(fit->path[0], 1, stride, fit->step[0], 0, count);
        mix(fit->residual, 1, -stride, fit->force[0], 0, count);
    }
    interpolate(fit, fit->path, count);
}

void card_fit_advance(card_fit_t *fit, size_t count)
{
    const goals_t *half = &fit->goals[1];
    float *const kept[] = { fit->path[0].x, fit->path[0].y, half->at.x, half->at.y,
                            half->xx,       half->xy,       half->yy };
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        memmove(kept[i] - FIT_PAST, kept[i] - FIT_PAST + count, FIT_PAST * sizeof(float));
    }
}
