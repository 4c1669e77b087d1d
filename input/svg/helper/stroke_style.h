// stroke_style.h: the width, caps and dashes of a stroke in the SVG that cairo writes.
#pragma once

#include "input/svg/helper/xml_tree.h"

// librsvg does not read pathLength, but passes a stroke's miter limit on, which nothing here needs.
// So the one is sent as the other, multiplied by this.
#define STROKE_PATH_LENGTH_FACTOR 1e12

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

// Its list of dashes is added to `blocks`, to be freed with g_free.
stroke_style_t stroke_style_read(GPtrArray *blocks, const xml_node_t *node);
