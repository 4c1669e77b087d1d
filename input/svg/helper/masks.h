// masks.h: Figma, and often Inkscape, cut a drawing to a shape with a mask. librsvg would turn that
// into a bitmap, whereas a clip path stays a path.
#pragma once

#include "input/svg/helper/xml_tree.h"

// Turns each mask that is nothing but solid shapes into a clip path. Returns whether it found one.
bool masks_to_clips(xml_tree_t *tree);
