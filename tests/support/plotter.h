// plotter.h: a planner wired to a model of its rig, and pictures to give it.
#pragma once

#include "vector/model/picture_error.h"
#include "vector/plan/planner.h"
#include "vector/plan/route.h"

enum { SCENE_COUNT = 6 };
extern const char *const SCENE_NAMES[SCENE_COUNT];

#define WHITE_PEN ((pen_t){ .colour = { 1, 1, 1 } })

// Nothing here returns a failure: each aborts if memory runs out or a file is missing.
typedef struct {
    planner_t planner;
    rig_model_t model;
    plan_t plan;      // the last frame,
    beam_path_t path; // and what the beam made of it
} plotter_t;

// `settings` are as for test_rig.
void plotter_open(plotter_t *plotter, const char *profile, const char *settings);

// Changes the hardware, but not what the planner believes of it.
void plotter_swap_hardware(plotter_t *plotter, const char *profile, const char *settings);
void plotter_close(plotter_t *plotter);

// Plans a frame without running the model.
const plan_t *plotter_plan(plotter_t *plotter, const display_list_t *list);

// Plans frames and sends them through the model.
void plotter_show(plotter_t *plotter, const display_list_t *list, int frames);

// Each shows a list and scores its last frame. The first waits only until the hardware has settled,
// so a scope's picture is still being polished.
picture_score_t plotter_score(plotter_t *plotter, const display_list_t *list);
picture_score_t plotter_score_after(plotter_t *plotter, const display_list_t *list, int frames);

// The light, in samples at full power, that the last frame shown left within `radius` of a line.
float plotter_light_near(const plotter_t *plotter, point_t from, point_t to, float radius);

// The furthest that a sample of the last frame shown lay from its place on the screen.
float plotter_displacement(const plotter_t *plotter);

const route_t *plotter_route(const plotter_t *plotter);

size_t route_jump_count(const route_t *route);

// How many jumps of `now` have no jump of `before` near them.
size_t route_new_jumps(const route_t *before, const route_t *now);

void route_copy(route_t *copy, const route_t *route);

// Each adds to a list.
void add_scene(display_list_t *list, const char *name);
void add_polygon(display_list_t *list, point_t centre, float radius, size_t corners, pen_t pen);
void add_scatter(display_list_t *list, uint64_t seed, size_t count, float length, pen_t pen);

// Like a game, but none of the six scenes.
void add_other_game(display_list_t *list);

// A wire torus of 2 * rings * rings edges, turned by an angle.
void add_torus(display_list_t *list, size_t rings, float angle_rad);

// Lists that have made planners slow, or wrong.
typedef enum {
    HEAP_DASHES,
    HEAP_VITAL_DASHES,
    HEAP_DOTS,
    HEAP_SPIRAL,
    HEAP_SCRIBBLE,
    HEAP_MESH,
    HEAP_ONE_POINT,
    HEAP_ONE_LINE,
    HEAP_HUB,
    HEAP_KINDS
} heap_t;
extern const char *const HEAP_NAMES[HEAP_KINDS];

// Adds about `count` segments.
void add_heap(display_list_t *list, heap_t heap, size_t count);
