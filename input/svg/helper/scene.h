// scene.h: the shapes in the SVG that cairo writes, in page coordinates with y down.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"
#include "input/svg/helper/bitmaps.h"
#include "input/svg/helper/stroke_style.h"
#include "vector/box.h"

// Paint that is more transparent than this is not there.
#define SCENE_FAINTEST 0.02f

// Paint that is more opaque than this hides what is under it.
#define SCENE_OPAQUE 0.95f

typedef enum { INK_PLAIN, INK_GRADIENT, INK_PATTERN, INK_BITMAP } ink_kind_t;

typedef struct {
    const traced_t *traced;
    transform_t to_page, from_page; // from and to its square
} placed_bitmap_t;

typedef struct {
    ink_kind_t kind;
    colour_t srgb;                 // a gradient's mean
    float opacity;                 // with that of the mean
    float own_opacity;             // without it
    const gradient_t *gradient;    // or NULL
    const placed_bitmap_t *bitmap; // or NULL
} svg_paint_t;

// A curve takes three nodes, of which the first is marked.
typedef enum { NODE_MOVE, NODE_LINE, NODE_CURVE, NODE_CLOSE } node_kind_t;

typedef struct {
    point_t at;
    node_kind_t kind;
} path_node_t;

typedef struct {
    size_t first, count; // its nodes
    box_t bounds;        // of the nodes
    float area;          // inside the nodes
    bool encloses;       // it is more than straight lines, so that a fill would show
    bool even_odd;
    svg_paint_t fill, stroke;
    stroke_style_t style;
    transform_t to_page; // from its own units
    size_t clip;         // its index among the clips; a clip's is that of the clip around it
} shape_t;

typedef struct {
    path_node_t *nodes;
    size_t node_count, node_capacity;
    shape_t *shapes; // the visible ones, from the bottom up
    size_t shape_count, shape_capacity;
    shape_t *clips; // the first is the page, which is around all the others
    size_t clip_count, clip_capacity;
    GPtrArray *blocks;   // the gradients, the placed bitmaps and the lists of dashes
    bool has_many_tiles; // a pattern of a bitmap repeats too often, and is only outlined
} scene_t;

// Fills a zeroed scene, which must be freed whether or not this succeeds. `bitmaps` may be NULL.
bool scene_read(scene_t *scene, bytes_t text, box_t page, const bitmaps_t *bitmaps,
                problem_t *problem);
void scene_free(scene_t *scene);

// Whether a shape fills its bounds.
bool shape_is_box(const shape_t *shape);

// The box that a shape's clips confine it to.
box_t scene_clip_bounds(const scene_t *scene, const shape_t *shape);

tint_t paint_at(const svg_paint_t *paint, point_t on_page);
