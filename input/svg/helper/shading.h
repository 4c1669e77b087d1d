// shading.h: the beam's colour for a paint. It has no dark ink: a colour keeps its hue at full
// power, black and greys are white, and opacity is brightness.
#pragma once

#include "input/svg/helper/scene.h"
#include "vector/display_list.h"

colour_t shading_at(const svg_paint_t *paint, point_t on_page);

// Adds the lines in the colours of a paint. A gradient cuts them where its colour has changed
// enough to see, and leaves out what it makes clear.
void shading_add(const svg_paint_t *paint, const transform_t *to_page, const display_list_t *lines,
                 display_list_t *list);
