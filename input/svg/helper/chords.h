// chords.h: a scene's paths as straight lines.
#pragma once

#include "input/svg/helper/scene.h"
#include "vector/display_list.h"

// How many chords keep a curve within the tolerance. `curve` is its first marked node.
float chords_of_curve(const path_node_t *curve, float tolerance);

// Adds those of the subpath that starts at `node`, and returns the node after it. One that is not
// `closed` and goes nowhere is a dot.
const path_node_t *chords_add_subpath(const path_node_t *node, const path_node_t *end,
                                      float tolerance, bool closed, display_list_t *lines);

// The same for all of a shape.
void chords_add(const scene_t *scene, const shape_t *shape, float tolerance, bool closed,
                display_list_t *lines);

float chords_length(const display_list_t *lines);
