#include "vector/measure/matcher.h"

#include <stdlib.h>

#include "vector/measure/least_squares.h"
#include "vector/measure/quantile.h"

#define NUDGE 0.02f // of an unknown's spread

// The doubt in one probe's miss, as a share of the reach. It is far above the noise, since
// neighbours share their errors.
#define DOUBT 0.2f
#define OUTLIER 0.3f // likewise: a miss this large has half the weight

// How much bending to expect, in the terms that move the corners and in the rest.
#define CORNER_SPREAD 0.3f
#define BEND_SPREAD 0.03f

#define LEAST_DASH_CONTRAST 0.25f // perfect dashes have 0.76, and an unbroken line has none

void matcher_free(matcher_t *matcher)
{
    pattern_path_free(&matcher->path);
    pattern_path_free(&matcher->nudged);
    probes_free(&matcher->probes);
    free(matcher->slopes);
    *matcher = (matcher_t){ 0 };
}

static bool run_path(matcher_t *matcher, pattern_path_t *path, const response_t *response)
{
    if (!pattern_path_run(path, matcher->pattern, matcher->rig, response)) {
        matcher->out_of_memory = true;
    }
    return !matcher->out_of_memory;
}

// The middle of the box round a ring.
static point_t ring_centre(const pattern_path_t *path, const pattern_part_t *ring)
{
    point_t low = path->at[ring->first * PATH_STEPS], high = low;
    for (size_t i = ring->first * PATH_STEPS; i < ring->end * PATH_STEPS; i++) {
        low = (point_t){ fminf(low.x, path->at[i].x), fminf(low.y, path->at[i].y) };
        high = (point_t){ fmaxf(high.x, path->at[i].x), fmaxf(high.y, path->at[i].y) };
    }
    return point_lerp(low, high, 0.5f);
}

estimate_t matcher_start(matcher_t *matcher, const response_t *response)
{
    estimate_t estimate = { .response = *response };
    if (!run_path(matcher, &matcher->path, response)) {
        return estimate;
    }
    const measuring_pattern_t *pattern = matcher->pattern;
    const point_t *corner = SQUARE_CORNERS;
    for (size_t i = 0; i < pattern->part_count; i++) {
        if (pattern->parts[i].kind != PART_RING) {
            continue;
        }
        const point_t place = point_scale(*corner++, RING_PLACE);
        const point_t shift = point_sub(place, ring_centre(&matcher->path, &pattern->parts[i]));
        const warp_terms_t terms = warp_terms(place);
        for (size_t t = 0; t < WARP_CORNER_TERMS; t++) {
            const point_t share = point_scale(shift, 1 / (RING_COUNT * terms.of[t]));
            estimate.warp.shifts[t] = point_add(estimate.warp.shifts[t], share);
        }
    }
    return estimate;
}

float matcher_look(matcher_t *matcher, const estimate_t *estimate, probe_choice_t choice,
                   float reach)
{
    if (!run_path(matcher, &matcher->path, &estimate->response) ||
        !probes_place(&matcher->probes, matcher->pattern, &matcher->path, &estimate->warp,
                      choice)) {
        matcher->out_of_memory = true;
        matcher->probes.count = 0;
    } else if (estimate->response.filter == FILTER_NONE) {
        probes_add_dots(&matcher->probes, matcher->pattern, &matcher->path, &estimate->warp,
                        choice);
    }
    probes_look(&matcher->probes, matcher->view, reach);
    return probes_mismatch(&matcher->probes, reach / 2);
}

static float *field_of(response_t *response, size_t offset)
{
    return (float *)((char *)response + offset);
}

// Fills in how far each probe moves across its line for each spread of each unknown.
static bool find_slopes(matcher_t *matcher, const response_t *response, const unknowns_t *unknowns)
{
    const probes_t *probes = &matcher->probes;
    if (!ARRAY_RESERVE(matcher->slopes, matcher->slope_capacity, probes->count * MAX_UNKNOWNS)) {
        matcher->out_of_memory = true;
    }
    for (size_t u = 0; u < unknowns->count && !matcher->out_of_memory; u++) {
        const unknown_t *unknown = &unknowns->items[u];
        response_t nudged = *response;
        float *value = field_of(&nudged, unknown->offset);
        const float nudge = *value + NUDGE * unknown->spread > unknown->high ? -NUDGE : NUDGE;
        *value += nudge * unknown->spread;
        if (!run_path(matcher, &matcher->nudged, &nudged)) {
            break;
        }
        for (size_t i = 0; i < probes->count; i++) {
            const probe_t *probe = &probes->items[i];
            const point_t moved = point_sub(pattern_path_at(&matcher->nudged, probe->step),
                                            pattern_path_at(&matcher->path, probe->step));
            matcher->slopes[i * MAX_UNKNOWNS + u] = point_dot(moved, probe->across) / nudge;
        }
    }
    return !matcher->out_of_memory;
}

// The problem's unknowns are the changes: first of each term's x and y, and then of the response,
// in spreads.
static void add_probes(least_squares_t *problem, const matcher_t *matcher, size_t unknown_count,
                       float reach)
{
    for (size_t i = 0; i < matcher->probes.count; i++) {
        const probe_t *probe = &matcher->probes.items[i];
        if (probe->ridge.height == 0) {
            continue;
        }
        float slopes[LEAST_SQUARES_MAX];
        const warp_terms_t terms = warp_terms(pattern_path_at(&matcher->path, probe->step));
        for (size_t t = 0; t < WARP_TERMS; t++) {
            slopes[2 * t] = terms.of[t] * probe->across.x;
            slopes[2 * t + 1] = terms.of[t] * probe->across.y;
        }
        for (size_t u = 0; u < unknown_count; u++) {
            slopes[2 * WARP_TERMS + u] = matcher->slopes[i * MAX_UNKNOWNS + u];
        }
        const float miss = probe->ridge.offset / (OUTLIER * reach), doubt = DOUBT * reach;
        const float faintness = 2 * matcher->view->faintest / probe->ridge.height;
        const float weight = 1 / ((1 + miss * miss) * (1 + faintness * faintness) * doubt * doubt);
        least_squares_add(problem, slopes, probe->ridge.offset, weight);
    }
}

static void add_expectations(least_squares_t *problem, estimate_t *estimate,
                             const unknowns_t *unknowns)
{
    for (size_t t = 0; t < WARP_TERMS; t++) {
        const float spread = t < WARP_CORNER_TERMS ? CORNER_SPREAD : BEND_SPREAD;
        least_squares_expect(problem, 2 * t, -estimate->warp.shifts[t].x, spread);
        least_squares_expect(problem, 2 * t + 1, -estimate->warp.shifts[t].y, spread);
    }
    for (size_t u = 0; u < unknowns->count; u++) {
        const unknown_t *unknown = &unknowns->items[u];
        const float value = *field_of(&estimate->response, unknown->offset);
        least_squares_expect(problem, 2 * WARP_TERMS + u,
                             (unknown->expected - value) / unknown->spread, 1);
    }
}

// Solves, and holds each unknown that would go too far where it has to stop, until none does. The
// others must not count on a change that cannot be made.
static least_squares_t solve_within_bounds(least_squares_t problem, response_t response,
                                           const unknowns_t *unknowns)
{
    const float held = 1e-5f;
    for (size_t round = 0;; round++) {
        least_squares_t solved = problem;
        least_squares_solve(&solved);
        size_t worst = 0;
        float worst_excess = 0, stop = 0;
        for (size_t u = 0; u < unknowns->count; u++) {
            const unknown_t *unknown = &unknowns->items[u];
            const float value = *field_of(&response, unknown->offset);
            const float change = (float)solved.values[2 * WARP_TERMS + u];
            const float allowed =
                clampf(change, fmaxf((unknown->low - value) / unknown->spread, -1),
                       fminf((unknown->high - value) / unknown->spread, 1));
            if (fabsf(change - allowed) > worst_excess) {
                worst_excess = fabsf(change - allowed);
                worst = u;
                stop = allowed;
            }
        }
        if (worst_excess < NUDGE / 10 || round == unknowns->count) {
            return solved;
        }
        least_squares_expect(&problem, 2 * WARP_TERMS + worst, stop, held);
    }
}

static void take_step(matcher_t *matcher, estimate_t *estimate, const unknowns_t *unknowns,
                      float reach)
{
    least_squares_t problem = { .count = 2 * WARP_TERMS + unknowns->count };
    add_probes(&problem, matcher, unknowns->count, reach);
    add_expectations(&problem, estimate, unknowns);
    const least_squares_t solved = solve_within_bounds(problem, estimate->response, unknowns);
    for (size_t t = 0; t < WARP_TERMS; t++) {
        const point_t change = { (float)solved.values[2 * t], (float)solved.values[2 * t + 1] };
        estimate->warp.shifts[t] = point_add(estimate->warp.shifts[t], change);
    }
    for (size_t u = 0; u < unknowns->count; u++) {
        const unknown_t *unknown = &unknowns->items[u];
        float *value = field_of(&estimate->response, unknown->offset);
        const float change = unknown->spread * (float)solved.values[2 * WARP_TERMS + u];
        *value = clampf(*value + change, unknown->low, unknown->high);
    }
}

float matcher_improve(matcher_t *matcher, estimate_t *estimate, const unknowns_t *unknowns,
                      probe_choice_t choice, float reach, float last_reach, int steps)
{
    for (int step = 0; step < steps; step++) {
        const float now = reach * powf(last_reach / reach, (float)step / (float)steps);
        matcher_look(matcher, estimate, choice, now);
        if (find_slopes(matcher, &estimate->response, unknowns)) {
            take_step(matcher, estimate, unknowns, now);
        }
    }
    return matcher_look(matcher, estimate, choice, last_reach);
}

void matcher_drop_if_needless(matcher_t *matcher, estimate_t *estimate, unknowns_t *unknowns,
                              size_t offset, probe_choice_t choice)
{
    const float clearly_worse = 1.15f, unseen = 0.0002f;
    const float mismatch = matcher_look(matcher, estimate, choice, CLOSE_REACH);
    const float misfit = probes_misfit(&matcher->probes);
    unknowns_t fewer = { 0 };
    for (size_t u = 0; u < unknowns->count; u++) {
        if (unknowns->items[u].offset != offset) {
            fewer.items[fewer.count++] = unknowns->items[u];
        }
    }
    estimate_t without = *estimate;
    *field_of(&without.response, offset) = 0;
    const float new_mismatch =
        matcher_improve(matcher, &without, &fewer, choice, CLOSE_REACH, CLOSE_REACH, 2);
    if (new_mismatch < mismatch + 0.02f &&
        probes_misfit(&matcher->probes) < clearly_worse * misfit + unseen * unseen) {
        *estimate = without;
        *unknowns = fewer;
    }
}

// How far a row's light is from even, and in which phase of its dashes it is brightest.
typedef struct {
    point_t turning;
    float sum;
} phase_t;

static void add_phase(phase_t *phase, float dashes, float light)
{
    const point_t heading = { cosf(2 * PI_F * dashes), sinf(2 * PI_F * dashes) };
    phase->turning = point_add(phase->turning, point_scale(heading, light));
    phase->sum += light;
}

// Gives by how many steps the photographed dashes of one row follow the path's. The first dash is
// left out, since the mirrors are still gathering speed.
static bool time_row(const matcher_t *matcher, const warp_t *warp, const pattern_part_t *row,
                     float *late_steps)
{
    enum { PLACES = 256 };
    const float pitch_steps = (float)((row->end - row->first) * PATH_STEPS) / DASHES_IN_ROW;
    float heights[PLACES], sorted[PLACES], steps[PLACES];
    for (size_t i = 0; i < PLACES; i++) {
        const float dashes = 0.9f + (DASHES_IN_ROW - 1) * (float)i / PLACES;
        steps[i] = (float)(row->first * PATH_STEPS) + dashes * pitch_steps;
        const point_t at = warp_point(warp, pattern_path_at(&matcher->path, steps[i]));
        heights[i] = flat_view_find_ridge(matcher->view, at, (point_t){ 0, 1 }, 0.025f).height;
        sorted[i] = heights[i];
    }
    const float lit = 0.7f * quantile(sorted, PLACES, 0.8f) + matcher->view->faintest;
    phase_t seen = { 0 }, modelled = { 0 };
    for (size_t i = 0; i < PLACES; i++) {
        const size_t step = (size_t)steps[i];
        const float *light = &matcher->path.light[step];
        const float between = light[0] + (steps[i] - (float)step) * (light[1] - light[0]);
        add_phase(&seen, steps[i] / pitch_steps, fminf(heights[i] / lit, 1));
        add_phase(&modelled, steps[i] / pitch_steps, between);
    }
    const float angle_rad = atan2f(point_cross(modelled.turning, seen.turning),
                                   point_dot(modelled.turning, seen.turning));
    *late_steps = angle_rad / (2 * PI_F) * pitch_steps;
    return point_length(seen.turning) > LEAST_DASH_CONTRAST * seen.sum;
}

bool matcher_time_light(matcher_t *matcher, estimate_t *estimate)
{
    if (!run_path(matcher, &matcher->path, &estimate->response)) {
        return false;
    }
    const measuring_pattern_t *pattern = matcher->pattern;
    const float us_per_step = 1e6f / ((float)matcher->rig->rate_hz * PATH_STEPS);
    float late_us = 0;
    for (size_t i = 0; i < pattern->part_count; i++) {
        float late_steps = 0;
        if (pattern->parts[i].kind == PART_DASHES &&
            !time_row(matcher, &estimate->warp, &pattern->parts[i], &late_steps)) {
            return false;
        }
        late_us += late_steps * us_per_step / DASH_ROWS;
    }
    estimate->response.light_lag_us += late_us;
    return true;
}
