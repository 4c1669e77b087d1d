// omissions.h: finding what an SVG would show in a browser but not on the beam.
#pragma once

#include "input/findings.h"
#include "input/svg/helper/xml_tree.h"

// Adds a finding for each such element, unless it is hidden, empty, or defined but never used.
// Masks that will be honoured must have been made clip paths by then, and bitmaps traced.
// `frames`, which may be NULL, are the elements that a flip book's <use> comes to copy.
void omissions_find(const xml_tree_t *tree, const GPtrArray *frames, findings_t *findings);
