// show_values.h: the kinds of value in a show file. Each problem gives the cause alone.
#pragma once

#include "engine/show/file/show.h"

// Seconds, a number with ms, s, min or h, or [H:]M:SS. "forever" is taken if `most_us` is
// FOREVER_US.
bool duration_parse(const char *text, int64_t least_us, int64_t most_us, int64_t *duration_us,
                    problem_t *problem);

// X Y.
bool position_parse(const char *text, point_t *position, problem_t *problem);

// LEFT BOTTOM RIGHT TOP.
bool region_parse(const char *text, box_t *region, problem_t *problem);

// A name, #rrggbb, or R G B from 0 to 1.
bool colour_parse(const char *text, colour_t *colour, problem_t *problem);

bool fade_style_parse(const char *text, fade_style_t *style, problem_t *problem);

// [ADDRESS:]PORT, on loopback if there is no address; or "off", which leaves it zeroed.
bool osc_address_parse(const char *text, osc_address_t *osc, problem_t *problem);
