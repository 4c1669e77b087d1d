// css_animation.h: reading the CSS animations that show and hide an element.
#pragma once

#include "input/svg/helper/styles.h"
#include "input/svg/helper/track.h"

// Adds a track for each @keyframes of an element's display, visibility or opacity,
// and marks the element as played if it has no other. The styles must have been inlined.
void css_animation_read(xml_tree_t *tree, const styles_t *styles, GPtrArray *tracks);
