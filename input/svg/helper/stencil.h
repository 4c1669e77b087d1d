// stencil.h: a bitmap that says which parts of a line lie under, or inside, other shapes.
// Coordinates are its pixels. After a few tenths of a second's work, counted in steps, it marks no
// more, and later it cuts no more: lines are then kept that might have been hidden.
#pragma once

#include <cairo.h>
#include <stdint.h>

#include "input/trace/bitmap.h"
#include "vector/box.h"
#include "vector/display_list.h"

enum { STENCIL_PIXELS = 2048, STENCIL_MAX_MARK = 0xffffff };

// A zeroed one is blank. It takes its memory when it is first painted.
typedef struct {
    bool numbered; // it tells one mark from another, which takes four times the memory
    uint32_t mark; // what a numbered one paints next; 0 is blank
    cairo_t *cairo;
    const unsigned char *pixels; // NULL until then, and if memory ran out
    int stride;
    double work; // done so far, in units of about one look at a pixel
} stencil_t;

// False if memory ran out at any time.
bool stencil_free(stencil_t *stencil);

// Of the work after which it is spent.
double stencil_share_used(const stencil_t *stencil);
bool stencil_is_spent(const stencil_t *stencil);

// Clears a part.
void stencil_wipe(stencil_t *stencil, box_t box);

// Limits the next painting to the inside of closed outlines.
void stencil_confine(stencil_t *stencil, const display_list_t *outlines, bool even_odd);

// Each marks something inside a box and all the limits, and lifts the limits.
void stencil_paint(stencil_t *stencil, box_t box);
void stencil_paint_stroke(stencil_t *stencil, box_t box, const display_list_t *lines, float width,
                          bool capped);

// The same for the opaque pixels of a bitmap, which covers the square that `to_pixels` maps.
void stencil_paint_bitmap(stencil_t *stencil, box_t box, const bitmap_t *bitmap,
                          const transform_t *to_pixels);

// Of a numbered one; 0 where it is blank.
uint32_t stencil_mark_at(const stencil_t *stencil, point_t p);

// The edge of a mark counts as on it, so that a border between two shapes is found once.
typedef enum { KEEP_ON_MARKS, KEEP_OFF_MARKS } stencil_rule_t;

// Keeps some parts of the lines.
void stencil_cut(stencil_t *stencil, display_list_t *lines, stencil_rule_t rule);

// For a point of a line whose unit normal is `across`: STENCIL_DROP, or else the length that the
// piece around it must have, to be kept if it is straight and is not the whole line.
typedef float stencil_judge_t(const void *context, point_t at, point_t across);
#define STENCIL_DROP INFINITY

void stencil_cut_by(stencil_t *stencil, display_list_t *lines, stencil_judge_t *judge,
                    const void *context);
