#include "vector/scope/card_fit.h"

#include <string.h>

enum { ARRAYS = 17 + 7 * FIT_PHASES }; // in card_fit_t

// Keeps the compliance finite where no goal has any weight.
static const float LEAST_WEIGHT = 0.002f;

bool card_fit_init(card_fit_t *fit, size_t capacity)
{
    *fit = (card_fit_t){ 0 };
    array_pool_t *pool = &fit->pool;
    if (!array_pool_init(pool, ARRAYS, capacity + FIT_AHEAD, FIT_PAST)) {
        return false;
    }
    plane_t *const planes[] = { &fit->samples,    &fit->residual, &fit->eased, &fit->step,
                                &fit->resistance, &fit->miss,     &fit->force };
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        *planes[i] = array_pool_plane(pool);
    }
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        fit->path[phase] = array_pool_plane(pool);
        fit->goals[phase].at = array_pool_plane(pool);
        fit->goals[phase].weights = array_pool_weights(pool);
    }
    fit->compliance = array_pool_weights(pool);
    return true;
}

void card_fit_free(card_fit_t *fit)
{
    array_pool_free(&fit->pool);
    *fit = (card_fit_t){ 0 };
}

void card_fit_set_filter(card_fit_t *fit, const equaliser_t *equaliser)
{
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        fit->forward[phase] = equaliser->path[phase * PATH_PHASES / FIT_PHASES];
        fit->backward[phase] = fir_transposed(&fit->forward[phase]);
    }
}

void card_fit_follow(card_fit_t *fit, size_t count)
{
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        plane_filter(fit->path[phase], &fit->forward[phase], fit->samples, -FIT_REACH,
                     (ptrdiff_t)count);
    }
}

// Adds to `total` the force with which the goals of one phase answer `miss`, at the samples.
static void add_force(card_fit_t *fit, size_t phase, plane_t total, ptrdiff_t count)
{
    plane_weigh(fit->force, fit->goals[phase].weights, fit->miss, -FIT_REACH, count);
    plane_add_filtered(total, &fit->backward[phase], fit->force, 0, count);
}

static void find_residual(card_fit_t *fit, ptrdiff_t count)
{
    plane_clear(fit->residual, 0, count);
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        plane_copy(fit->miss, fit->goals[phase].at, -FIT_REACH, count);
        plane_mix(fit->miss, 1, -1, fit->path[phase], -FIT_REACH, count);
        add_force(fit, phase, fit->residual, count);
    }
}

// How hard the goals resist `step`.
static void find_resistance(card_fit_t *fit, ptrdiff_t count)
{
    plane_clear(fit->resistance, 0, count);
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        plane_filter(fit->miss, &fit->forward[phase], fit->step, -FIT_REACH, count);
        add_force(fit, phase, fit->resistance, count);
    }
}

// From the weight at a goal to the weight that it puts on each of the samples nearest to it.
static fir_t bearing_of(const fir_t *backward)
{
    enum { NEAR = 2 };
    const ptrdiff_t end = backward->first + backward->count;
    fir_t bearing = { .first = backward->first > -NEAR ? backward->first : -NEAR };
    for (ptrdiff_t offset = bearing.first; offset < end && offset < NEAR; offset++) {
        const float tap = backward->taps[offset - backward->first];
        bearing.taps[bearing.count++] = tap * tap;
    }
    return bearing;
}

static void invert(float *restrict xx, float *restrict xy, float *restrict yy, ptrdiff_t count)
{
    for (ptrdiff_t n = 0; n < count; n++) {
        const float x = xx[n] + LEAST_WEIGHT, y = yy[n] + LEAST_WEIGHT;
        const float scale = 1 / (x * y - xy[n] * xy[n]);
        xx[n] = scale * y;
        xy[n] *= -scale;
        yy[n] = scale * x;
    }
}

static void find_compliance(card_fit_t *fit, ptrdiff_t count)
{
    const weights_t total = fit->compliance;
    float *const totals[] = { total.xx, total.xy, total.yy };
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        memset(totals[i], 0, (size_t)count * sizeof(float));
    }
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        const fir_t bearing = bearing_of(&fit->backward[phase]);
        const weights_t own = fit->goals[phase].weights;
        float *const weights[] = { own.xx, own.xy, own.yy };
        for (size_t i = 0; i < COUNT_OF(totals); i++) {
            weights[i][count] = 0; // an earlier, longer frame may have left a weight here
            fir_add(&bearing, weights[i], totals[i], 0, count);
        }
    }
    invert(total.xx, total.xy, total.yy, count);
}

void card_fit_improve(card_fit_t *fit, size_t sample_count, int steps)
{
    static const float SOLVED = 1e-14f;
    const ptrdiff_t count = (ptrdiff_t)sample_count;
    plane_clear(fit->step, count, count + FIT_REACH);
    plane_clear(fit->force, count, count + FIT_REACH);
    find_compliance(fit, count);
    find_residual(fit, count);
    float before = INFINITY;
    for (int step = 0; step < steps; step++) {
        plane_weigh(fit->eased, fit->compliance, fit->residual, 0, count);
        const float left = plane_dot(fit->residual, fit->eased, count);
        if (!(left > SOLVED)) {
            break;
        }
        plane_mix(fit->step, left / before, 1, fit->eased, 0, count);
        before = left;
        find_resistance(fit, count);
        const float stride = left / plane_dot(fit->step, fit->resistance, count);
        plane_mix(fit->samples, 1, stride, fit->step, 0, count);
        plane_mix(fit->residual, 1, -stride, fit->resistance, 0, count);
    }
}

static void keep_past(float *array, size_t count)
{
    memmove(array - FIT_PAST, array - FIT_PAST + count, FIT_PAST * sizeof *array);
}

void card_fit_advance(card_fit_t *fit, size_t count)
{
    keep_past(fit->samples.x, count);
    keep_past(fit->samples.y, count);
    for (size_t phase = 0; phase < FIT_PHASES; phase++) {
        const goals_t *goals = &fit->goals[phase];
        float *const kept[] = { goals->at.x, goals->at.y, goals->weights.xx, goals->weights.xy,
                                goals->weights.yy };
        for (size_t i = 0; i < COUNT_OF(kept); i++) {
            keep_past(kept[i], count);
        }
    }
}
