// crowd.h: keeping librsvg quick. It spends kilobytes and tens of microseconds on each element,
// and a plotter drawing may have a hundred thousand, of which no rig could draw a tenth.
#pragma once

#include "input/svg/helper/xml_tree.h"

// Fails if <use> multiplies the document out of all proportion.
bool crowd_check_copies(xml_tree_t *tree, problem_t *problem);

// Whether it has too many elements, with each letter of its text counted as one.
bool crowd_is_dense(const xml_tree_t *tree);

// Joins neighbouring lines of one style into one path. If too many shapes are still left, it evenly
// leaves out the kinds that there are most of, and the definitions that only those used. Rare
// kinds, lone shapes and whole labels stay. Returns the share of the shapes that went.
float crowd_thin(xml_tree_t *tree);
