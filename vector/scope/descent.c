#include "vector/scope/descent.h"

#include <string.h>

enum { PLANES = 5 + 2 * (DESCENT_MEMORY + 1) }; // in descent_t

// A measurement has a little noise, so a trial that is worse by this factor still counts as good.
static const double TOLERANCE = 1.002;

// After a bad trial the step is cut to this share.
static const float BACK_OFF = 0.35f;

// Of the samples' moves in one step. A wild path would take long to measure.
static const float MOST_RMS_MOVE = 0.01f;

static const float LEAST_CURVATURE = 1e-12f;

bool descent_init(descent_t *descent, size_t capacity, size_t margin)
{
    *descent = (descent_t){ 0 };
    array_pool_t *pool = &descent->pool;
    if (!array_pool_init(pool, 2 * PLANES, capacity, margin)) {
        return false;
    }
    plane_t *const planes[] = { &descent->trial, &descent->trial_slope, &descent->best,
                                &descent->best_slope, &descent->step };
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        *planes[i] = array_pool_plane(pool);
    }
    for (size_t i = 0; i < COUNT_OF(descent->pairs); i++) {
        descent->pairs[i].step = array_pool_plane(pool);
        descent->pairs[i].change = array_pool_plane(pool);
    }
    return true;
}

void descent_free(descent_t *descent)
{
    array_pool_free(&descent->pool);
    *descent = (descent_t){ 0 };
}

void descent_start(descent_t *descent, plane_t samples, ptrdiff_t count, float compliance)
{
    plane_copy(descent->trial, samples, 0, count);
    plane_copy(descent->best, samples, 0, count);
    plane_clear(descent->step, 0, count);
    descent->best_error = INFINITY;
    descent->count = count;
    descent->pair_count = 0;
    descent->compliance = compliance;
}

// Keeps the last step, if the error curves upwards along it.
static void remember_step(descent_t *descent)
{
    const ptrdiff_t count = descent->count;
    descent_pair_t pair = descent->pairs[DESCENT_MEMORY];
    plane_copy(pair.change, descent->trial_slope, 0, count);
    plane_mix(pair.change, 1, -1, descent->best_slope, 0, count);
    pair.curvature = plane_dot(descent->step, pair.change, count);
    if (!(pair.curvature > LEAST_CURVATURE)) {
        return;
    }
    plane_copy(pair.step, descent->step, 0, count);
    descent->compliance = pair.curvature / plane_dot(pair.change, pair.change, count);
    memmove(&descent->pairs[1], &descent->pairs[0], DESCENT_MEMORY * sizeof pair);
    descent->pairs[0] = pair;
    if (descent->pair_count < DESCENT_MEMORY) {
        descent->pair_count++;
    }
}

// The two loops of L-BFGS.
static void choose_step(descent_t *descent)
{
    const ptrdiff_t count = descent->count;
    const plane_t step = descent->step;
    const size_t pair_count = descent->pair_count;
    float shares[DESCENT_MEMORY];
    plane_copy(step, descent->best_slope, 0, count);
    for (size_t i = 0; i < pair_count; i++) {
        const descent_pair_t *pair = &descent->pairs[i];
        shares[i] = plane_dot(pair->step, step, count) / pair->curvature;
        plane_mix(step, 1, -shares[i], pair->change, 0, count);
    }
    plane_scale(step, -descent->compliance, 0, count);
    for (size_t i = pair_count; i-- > 0;) {
        const descent_pair_t *pair = &descent->pairs[i];
        const float taken = plane_dot(pair->change, step, count) / pair->curvature;
        plane_mix(step, 1, -(shares[i] + taken), pair->step, 0, count);
    }
    const float rms_move = sqrtf(plane_dot(step, step, count) / (float)count);
    if (rms_move > MOST_RMS_MOVE) {
        plane_scale(step, MOST_RMS_MOVE / rms_move, 0, count);
    }
}

void descent_advance(descent_t *descent, double error)
{
    const ptrdiff_t count = descent->count;
    if (error < TOLERANCE * descent->best_error) {
        if (isfinite(descent->best_error)) {
            remember_step(descent);
        }
        plane_copy(descent->best, descent->trial, 0, count);
        plane_copy(descent->best_slope, descent->trial_slope, 0, count);
        descent->best_error = error;
        choose_step(descent);
    } else {
        plane_scale(descent->step, BACK_OFF, 0, count);
    }
    plane_copy(descent->trial, descent->best, 0, count);
    plane_mix(descent->trial, 1, 1, descent->step, 0, count);
}
