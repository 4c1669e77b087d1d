// smil.h: reading <set>, <animate> and their like.
#pragma once

#include "input/svg/helper/track.h"

bool smil_is_animation(const xml_node_t *node);

// Adds a track for each whose timing is understood. It has a target if it goes in steps.
void smil_read(xml_tree_t *tree, GPtrArray *tracks);
