// crowds.h: drawings that are far too heavy for a rig, and measures of what is left of them.
#pragma once

#include "tests/support/plotter.h"

typedef enum {
    CROWD_HATCHING,
    CROWD_CROSS_HATCHING,
    CROWD_WAVES,
    CROWD_ZIGZAG, // one stroke
    CROWD_CONTOURS,
    CROWD_SPIRAL,
    CROWD_DOTS,
    CROWD_DASHES,
    CROWD_KINDS
} crowd_kind_t;
extern const char *const CROWD_NAMES[CROWD_KINDS];

// Replaces the list with a filled shape, a lone dot and a caption, which for an odd seed lies over
// the fill. The fill has about `size` segments if it is curved or stippled, and a tenth as many
// lines if it is straight. Returns how many segments come before it, all of which should be kept.
size_t crowd_draw(display_list_t *list, crowd_kind_t kind, uint64_t seed, size_t size);

// Puts the segments in any order and direction. `places`, which may be NULL, gets where each went.
void list_shuffle(display_list_t *list, uint64_t seed, size_t *places);

// The lit lines of a route.
void route_to_list(const route_t *route, display_list_t *list);

// The share of the length of some segments that has a line of `drawn` within `reach`.
float share_near(const segment_t *segments, size_t count, const display_list_t *drawn, float reach);

typedef enum { MOTION_TURN, MOTION_SLIDE, MOTION_PULSE, MOTION_ZOOM, MOTION_KINDS } motion_kind_t;
extern const char *const MOTION_NAMES[MOTION_KINDS];

// Replaces `moved` with a frame of the picture in motion. Sliding and zooming take parts of it off
// the screen.
void crowd_move(display_list_t *moved, const display_list_t *list, motion_kind_t motion, int frame);

// Counts the segments that come or go while they are on the screen. A zeroed one is ready.
typedef struct {
    size_t blinks, blinking_refreshes;
    size_t drawn; // summed over the refreshes
    signed char *states;
} blink_count_t;

// Takes note of the route that a router has just made of a list. `places` is as list_shuffle gave
// it, or NULL.
void blink_count_add(blink_count_t *count, const plotter_t *plotter, const display_list_t *list,
                     const size_t *places);
void blink_count_free(blink_count_t *count);
