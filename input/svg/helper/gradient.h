// gradient.h: the linear and radial gradients that cairo writes, and their colour at a point.
#pragma once

#include "input/svg/helper/xml_tree.h"
#include "vector/colour.h"

typedef struct {
    colour_t srgb;
    float opacity;
} tint_t;

typedef struct {
    float offset;
    tint_t tint;
} gradient_stop_t;

typedef enum { SPREAD_PAD, SPREAD_REPEAT, SPREAD_REFLECT } spread_t;

typedef struct {
    transform_t from_page;
    bool radial;
    point_t start, end; // of its axis, or its focus and its centre
    float start_radius, end_radius;
    spread_t spread;
    size_t stop_count; // at least one
    gradient_stop_t stops[];
} gradient_t;

// `to_page` is the map of the shape that it paints. NULL if the node has no stops; otherwise free
// it with g_free.
gradient_t *gradient_read(const xml_node_t *node, const transform_t *to_page);

tint_t gradient_mean(const gradient_t *gradient);
tint_t gradient_at(const gradient_t *gradient, point_t on_page);

// The most that any primary differs by.
float colours_apart(colour_t a, colour_t b);
