// text_path.h: text on a path, which librsvg does not draw. It is asked for the path, and for the
// same text on a straight line, whose letters are then set along the path one by one.
#pragma once

#include "input/findings.h"
#include "input/svg/helper/xml_tree.h"

enum { TEXT_PATH_MOST = 1000 };

// Whether a <textPath> has a path in this file.
bool text_path_is_guided(const xml_tree_t *tree, const xml_node_t *node);

// Turns each such text into groups of paths, which keep its attributes. The styles must have been
// inlined. Those past the limit are left out, with a finding. Renews the time limit for each.
void text_paths_to_shapes(xml_tree_t *tree, findings_t *findings, int limit_s);
