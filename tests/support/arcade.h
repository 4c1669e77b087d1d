// arcade.h: made-up frames like those of an emulated vector game, and a measure of how steady a
// planner keeps them. They have no priorities, lie on a grid, and vary in length from frame to
// frame.
#pragma once

#include "tests/support/plotter.h"

typedef enum {
    ARCADE_ROCKS,  // rocks drift, split and explode behind a table of scores
    ARCADE_TUNNEL, // enemies climb a still web, and touch its corners
    ARCADE_FLIGHT, // towers and stars rush towards a panel of text
    ARCADE_KINDS
} arcade_t;
extern const char *const ARCADE_NAMES[ARCADE_KINDS];

enum { ARCADE_FPS = 60 };

// Replaces the list with a frame of up to about `size` segments. Only what never changes has green
// in its colour.
void arcade_draw(display_list_t *list, arcade_t kind, size_t size, int frame);

// What has happened to the still part of a picture. A zeroed one is ready.
typedef struct {
    size_t refreshes;
    size_t blinks;             // times that one of them came or went,
    size_t blinking_refreshes; // and the refreshes in which any did
    size_t jumps, new_jumps;   // between still lines; those that the last refresh did not have
    size_t rate_changes;

    bool *drawn;
    route_t route;
    size_t samples;
} steadiness_t;

// Takes note of the refresh that has just been planned from `list`.
void steadiness_add(steadiness_t *steadiness, const plotter_t *plotter, const display_list_t *list);
void steadiness_free(steadiness_t *steadiness);
