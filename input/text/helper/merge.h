// merge.h: the one outline of shapes that overlap or abut, such as joined letters.
#pragma once

#include "input/text/helper/contours.h"

// Adds closed strokes round all the ink, each edge once and none inside it. They lie less than a
// thousandth of an em further out.
void merge_contours(const display_list_t *contours, display_list_t *lines);
