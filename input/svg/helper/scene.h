// scene.h: the shapes in the SVG that cairo writes, in page coordinates with y down.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"
#include "input/box.h"
#include "vector/colour.h"

// Paint that is more transparent than this is not there.
#define SCENE_FAINTEST 0.02f

typedef struct {
    colour_t srgb; // a gradient's mean
    float opacity;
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
    bool even_odd;
    svg_paint_t fill, stroke;
    size_t clip; // its index among the clips; a clip's is that of the clip around it
} shape_t;

typedef struct {
    path_node_t *nodes;
    size_t node_count, node_capacity;
    shape_t *shapes; // the visible ones, from the bottom up
    size_t shape_count, shape_capacity;
    shape_t *clips; // the first is the page, which is around all the others
    size_t clip_count, clip_capacity;
} scene_t;

// Fills a zeroed scene, which must be freed whether or not this succeeds.
bool scene_read(scene_t *scene, bytes_t text, box_t page, problem_t *problem);
void scene_free(scene_t *scene);

// Whether a shape fills its bounds.
bool shape_is_box(const shape_t *shape);
