// hints.h: what a file says about its picture that librsvg passes over.
#pragma once

#include "input/svg/helper/gradient.h"
#include "input/svg/helper/styles.h"

// The colour of the page, by the root's CSS background or by Inkscape's setting. Clear if it names
// none.
tint_t hints_page_tint(const xml_tree_t *tree, const styles_t *styles);

// Restyles each shape that has a pathLength, so that it reaches the scene. Returns whether any has.
bool hints_send_path_lengths(xml_tree_t *tree, const styles_t *styles);
