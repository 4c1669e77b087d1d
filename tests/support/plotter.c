#include "tests/support/plotter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "tests/support/art.h"
#include "tests/support/test.h"
#include "vector/plan/stages.h"
#include "vector/scope/scope.h"

const char *const SCENE_NAMES[SCENE_COUNT] = { "curves",      "duel",  "rocks-busy",
                                               "rocks-early", "title", "wireframe" };
const char *const HEAP_NAMES[HEAP_KINDS] = { "dashes",    "vital dashes", "dots",
                                             "spiral",    "scribble",     "mesh",
                                             "one point", "one line",     "hub" };

static void require(bool succeeded)
{
    if (!succeeded) {
        abort();
    }
}

void plotter_open(plotter_t *plotter, const char *profile, const char *settings)
{
    const rig_t rig = test_rig(profile, settings);
    *plotter = (plotter_t){ 0 };
    require(planner_init(&plotter->planner, &rig) && rig_model_init(&plotter->model, &rig));
}

void plotter_swap_hardware(plotter_t *plotter, const char *profile, const char *settings)
{
    const rig_t rig = test_rig(profile, settings);
    rig_model_free(&plotter->model);
    require(rig_model_init(&plotter->model, &rig));
}

void plotter_close(plotter_t *plotter)
{
    planner_free(&plotter->planner);
    rig_model_free(&plotter->model);
}

const plan_t *plotter_plan(plotter_t *plotter, const display_list_t *list)
{
    require(planner_plan(&plotter->planner, list, &plotter->plan));
    return &plotter->plan;
}

void plotter_show(plotter_t *plotter, const display_list_t *list, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        const plan_t *plan = plotter_plan(plotter, list);
        require(rig_model_run(&plotter->model, plan->samples, plan->count, &plotter->path));
    }
}

picture_score_t plotter_score(plotter_t *plotter, const display_list_t *list)
{
    return plotter_score_after(plotter, list, plotter->planner.rig.scope.highpass_hz > 0 ? 12 : 3);
}

picture_score_t plotter_score_after(plotter_t *plotter, const display_list_t *list, int frames)
{
    picture_score_t score;
    plotter_show(plotter, list, frames);
    require(picture_score(list, &plotter->path, &score));
    return score;
}

float plotter_light_near(const plotter_t *plotter, point_t from, point_t to, float radius)
{
    float light = 0;
    for (size_t i = 1; i < plotter->path.count; i++) {
        const beam_spot_t *spot = &plotter->path.spots[i];
        if (point_segment_distance(spot->at, from, to) <= radius) {
            light += colour_brightness(spot->colour);
        }
    }
    return light / (float)plotter->model.steps_per_sample;
}

static float displacement_at(const plotter_t *plotter, size_t lag_steps)
{
    const size_t steps = plotter->model.steps_per_sample;
    const scope_planner_t *scope = plotter->planner.stages->state;
    float furthest = 0;
    for (size_t n = 0; n * steps + lag_steps < plotter->path.count; n++) {
        const point_t meant = scope->traced[n].at;
        const point_t shown = plotter->path.spots[n * steps + lag_steps].at;
        if (fabsf(meant.x) <= 1 && fabsf(meant.y) <= 1) {
            furthest = fmaxf(furthest, point_distance(shown, meant));
        }
    }
    return furthest;
}

// The model gives its lag in whole samples, rounded up.
float plotter_displacement(const plotter_t *plotter)
{
    const size_t steps = plotter->model.steps_per_sample, lag = plotter->model.lag_samples;
    float least = INFINITY;
    for (size_t lag_steps = (lag - 1) * steps; lag_steps <= (lag + 1) * steps; lag_steps++) {
        least = fminf(least, displacement_at(plotter, lag_steps));
    }
    return least;
}

const route_t *plotter_route(const plotter_t *plotter)
{
    return &plotter->planner.stages->router.route;
}

size_t route_jump_count(const route_t *route)
{
    size_t count = 0;
    for (size_t i = 0; i < route->count; i++) {
        count += !colour_is_lit(route->points[i].colour);
    }
    return count;
}

static bool has_jump_near(const route_t *route, point_t a, point_t b)
{
    static const float NEAR = 0.04f;
    for (size_t i = 0; i < route->count; i++) {
        const point_t from = route->points[(i > 0 ? i : route->count) - 1].at;
        const point_t to = route->points[i].at;
        if (!colour_is_lit(route->points[i].colour) &&
            (fmaxf(point_distance(a, from), point_distance(b, to)) < NEAR ||
             fmaxf(point_distance(a, to), point_distance(b, from)) < NEAR)) {
            return true;
        }
    }
    return false;
}

size_t route_new_jumps(const route_t *before, const route_t *now)
{
    size_t count = 0;
    for (size_t i = 0; i < now->count; i++) {
        const point_t from = now->points[(i > 0 ? i : now->count) - 1].at;
        count += !colour_is_lit(now->points[i].colour) &&
                 !has_jump_near(before, from, now->points[i].at);
    }
    return count;
}

void route_copy(route_t *copy, const route_t *route)
{
    require(ARRAY_RESERVE(copy->points, copy->capacity, route->count));
    for (copy->count = 0; copy->count < route->count; copy->count++) {
        copy->points[copy->count] = route->points[copy->count];
    }
}

void add_scene(display_list_t *list, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "tests/scenes/%s.vec", name);
    animation_t animation = load_vec(path);
    display_list_append(list, &animation.frames[0]);
    animation_free(&animation);
}

static point_t polar(float radius, float angle_rad)
{
    return (point_t){ radius * cosf(angle_rad), radius * sinf(angle_rad) };
}

void add_polygon(display_list_t *list, point_t centre, float radius, size_t corners, pen_t pen)
{
    const float turn = 2 * PI_F / (float)corners;
    for (size_t i = 0; i < corners; i++) {
        display_list_add_line(list, point_add(centre, polar(radius, turn * (float)i)),
                              point_add(centre, polar(radius, turn * (float)((i + 1) % corners))),
                              pen);
    }
}

static point_t random_point(uint64_t *seed)
{
    const float x = random_between(seed, -0.9f, 0.9f);
    return (point_t){ x, random_between(seed, -0.9f, 0.9f) };
}

void add_scatter(display_list_t *list, uint64_t seed, size_t count, float length, pen_t pen)
{
    for (size_t i = 0; i < count; i++) {
        const point_t from = random_point(&seed);
        const point_t along = polar(length, random_between(&seed, 0, 2 * PI_F));
        display_list_add_line(list, from, point_add(from, along), pen);
    }
}

void add_other_game(display_list_t *list)
{
    for (size_t i = 0; i < 9; i++) {
        const point_t at = { 0.18f * (float)i - 0.7f, 0.6f * sinf((float)(i * i)) };
        add_polygon(list, at, 0.04f + 0.01f * (float)i, 3 + i, WHITE_PEN);
    }
    add_scatter(list, 1, 8, 0, WHITE_PEN);
    add_scatter(list, 2, 8, 0.08f, WHITE_PEN);
}

static point_t torus_point(size_t ring, size_t place, size_t rings, float angle_rad)
{
    const point_t tube = polar(0.25f, 2 * PI_F * (float)(place % rings) / (float)rings);
    const point_t flat =
        polar(0.6f + tube.x, 2 * PI_F * (float)(ring % rings) / (float)rings + 0.1f);
    const point_t tilt = polar(1, angle_rad);
    return (point_t){ flat.x + 0.1f * tube.y, flat.y * tilt.x + tube.y * tilt.y };
}

void add_torus(display_list_t *list, size_t rings, float angle_rad)
{
    for (size_t i = 0; i < rings * rings; i++) {
        const size_t ring = i / rings, place = i % rings;
        const point_t at = torus_point(ring, place, rings, angle_rad);
        display_list_add_line(list, at, torus_point(ring + 1, place, rings, angle_rad), WHITE_PEN);
        display_list_add_line(list, at, torus_point(ring, place + 1, rings, angle_rad), WHITE_PEN);
    }
}

static segment_t heap_segment(heap_t heap, float share, point_t last, uint64_t *seed)
{
    switch (heap) {
    case HEAP_SPIRAL:
        return (segment_t){ last, polar(0.9f * share, 40 * share), WHITE_PEN };
    case HEAP_SCRIBBLE:
        return (segment_t){ last, random_point(seed), WHITE_PEN };
    case HEAP_ONE_LINE:
        return (segment_t){ { -0.5f, 0.1f }, { 0.5f, 0.2f }, WHITE_PEN };
    case HEAP_HUB:
        return (segment_t){ { 0, 0 }, polar(0.9f, 2 * PI_F * share), WHITE_PEN };
    default:
        return (segment_t){ { 0.3f, 0.3f }, { 0.3f, 0.3f }, WHITE_PEN };
    }
}

void add_heap(display_list_t *list, heap_t heap, size_t count)
{
    if (heap == HEAP_MESH) {
        add_torus(list, (size_t)lround(sqrt((double)count / 2)), 0.9f);
    } else if (heap <= HEAP_DOTS) {
        const pen_t pen = { .colour = colour_grey(1),
                            .priority = (int16_t)(heap == HEAP_VITAL_DASHES) };
        add_scatter(list, 1, count, heap == HEAP_DOTS ? 0 : 0.05f, pen);
    } else {
        uint64_t seed = 1;
        segment_t segment = { 0 };
        for (size_t i = 1; i <= count; i++) {
            segment = heap_segment(heap, (float)i / (float)count, segment.to, &seed);
            display_list_add_line(list, segment.from, segment.to, segment.pen);
        }
    }
}
