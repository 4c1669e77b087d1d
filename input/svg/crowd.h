// crowd.h: keeping librsvg quick. It spends kilobytes and tens of microseconds on each element,
// and a plotter drawing may have a hundred thousand, of which no rig could draw a tenth.
#pragma once

#include "input/svg/xml_tree.h"

// A file with more elements than this is rewritten.
enum { CROWD_MAX_SHAPES = 16000 };

// Fails if <use> multiplies the document out of all proportion.
bool crowd_check_copies(xml_tree_t *tree, problem_t *problem);

// Writes the document again with neighbouring lines of one style joined into one path. If too many
// shapes are still left, it evenly thins out the kinds that there are most of. Changes the tree.
GString *crowd_rewrite(xml_tree_t *tree, float *share_thinned);
