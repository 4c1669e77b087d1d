// stencil.h: a bitmap that says which parts of a line lie under, or inside, other shapes.
// Coordinates are its pixels. After a few tenths of a second's work, counted in steps, it marks no
// more, and later it cuts no more: lines are then kept that might have been hidden.
#pragma once

#include <cairo.h>

#include "input/box.h"
#include "vector/display_list.h"

enum { STENCIL_PIXELS = 2048 };

typedef struct {
    cairo_t *cairo;
    const unsigned char *pixels;
    int stride;
    bool marked; // something has been painted
    double work; // done so far, in units of about one look at a pixel
} stencil_t;

// False if memory runs out. Free it either way.
bool stencil_init(stencil_t *stencil);
void stencil_free(stencil_t *stencil);

bool stencil_is_spent(const stencil_t *stencil);

// Clears a part.
void stencil_wipe(stencil_t *stencil, box_t box);

// Limits the next stencil_paint to the inside of closed outlines.
void stencil_confine(stencil_t *stencil, const display_list_t *outlines, bool even_odd);

// Marks what is inside a box and all the limits, and lifts the limits.
void stencil_paint(stencil_t *stencil, box_t box);

// The edge of a mark counts as on it, so that a border between two shapes is found once.
typedef enum { KEEP_ON_MARKS, KEEP_OFF_MARKS, KEEP_ON_EDGES } stencil_rule_t;

// Keeps some parts of the lines.
void stencil_cut(stencil_t *stencil, display_list_t *lines, stencil_rule_t rule);
