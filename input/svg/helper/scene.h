// scene.h: the shapes in the SVG that cairo writes, in page coordinates with y down.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"
#include "input/box.h"
#include "input/svg/helper/gradient.h"

// Paint that is more transparent than this is not there.
#define SCENE_FAINTEST 0.02f

// Paint that is more opaque than this hides what is under it.
#define SCENE_OPAQUE 0.95f

// librsvg does not read pathLength, but passes a stroke's miter limit on, which nothing here needs.
// So the one is sent as the other, multiplied by this.
#define SCENE_PATH_LENGTH_FACTOR 1e12

typedef enum { INK_PLAIN, INK_GRADIENT, INK_PATTERN } ink_kind_t;

typedef struct {
    ink_kind_t kind;
    colour_t srgb;              // a gradient's mean
    float opacity;              // with that of the mean
    float own_opacity;          // without it
    const gradient_t *gradient; // or NULL
} svg_paint_t;

typedef enum { CAP_BUTT, CAP_ROUND, CAP_SQUARE } cap_t;

// In the shape's own units.
typedef struct {
    float width;
    cap_t cap;
    const float *dashes; // an even number of lengths, dashes and gaps in turn; or NULL
    size_t dash_count;
    float dash_offset;
    float path_length; // what the dashes take the whole length to be, or 0
} stroke_style_t;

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
    GPtrArray *blocks; // the gradients and the lists of dashes
} scene_t;

// Fills a zeroed scene, which must be freed whether or not this succeeds.
bool scene_read(scene_t *scene, bytes_t text, box_t page, problem_t *problem);
void scene_free(scene_t *scene);

// Whether a shape fills its bounds.
bool shape_is_box(const shape_t *shape);

// The box that a shape's clips confine it to.
box_t scene_clip_bounds(const scene_t *scene, const shape_t *shape);

tint_t paint_at(const svg_paint_t *paint, point_t on_page);
