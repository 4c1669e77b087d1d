// named_frames.h: a flip book that has no timing, and only names its groups as frames.
#pragma once

#include "input/svg/helper/track.h"

// Adds tracks that show them in the order of their numbers, at the usual rate. They are siblings
// called "frame" and a number, of which at most one is displayed or which Freestyle marks as
// frames. The styles must have been inlined.
void named_frames_read(xml_tree_t *tree, GPtrArray *tracks);

// Whether it is a group with such a name.
bool named_frames_has_name(const xml_node_t *node);
