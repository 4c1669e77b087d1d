// bitmaps.h: the pictures that an SVG holds as data: addresses. Each is traced once. librsvg gets a
// small stand-in of the same proportions, whose colour is its number, and shows where it goes.
#pragma once

#include "input/findings.h"
#include "input/style.h"
#include "input/svg/helper/gradient.h"
#include "input/trace/bitmap.h"
#include "vector/display_list.h"

// The attribute of an <image> that has been given its stand-in.
#define BITMAPS_TRACED "data-traced"

// They may also have BITMAP_MAX_MEGAPIXELS in all. Others are left as they are.
enum { BITMAPS_MOST = 2000 };

// Both cover the square from (0, 0) at its top left to (1, 1).
typedef struct {
    display_list_t lines;
    bitmap_t sketch;      // a small copy
    size_t width, height; // of the picture itself
    bool is_opaque;
    char *stand_in; // its address
} traced_t;

// A zeroed one is empty.
typedef struct {
    traced_t *items;
    size_t count, capacity;
} bitmaps_t;

// Renews the time limit for each picture.
void bitmaps_trace(bitmaps_t *bitmaps, xml_tree_t *tree, trace_mode_t mode, findings_t *findings,
                   int limit_s);
void bitmaps_free(bitmaps_t *bitmaps);

bool bitmaps_is_traced(const xml_node_t *node);

// Whether an element, such as a pattern, plainly holds or refers to an <image>.
bool bitmaps_lie_in(const xml_tree_t *tree, const xml_node_t *node);

// What a stand-in's address stands for, or NULL. Either argument may be NULL.
const traced_t *bitmaps_find(const bitmaps_t *bitmaps, const char *address);

// Clear outside its square.
tint_t traced_tint_at(const traced_t *traced, point_t p);
