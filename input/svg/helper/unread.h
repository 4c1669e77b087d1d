// unread.h: finding the shapes and text that librsvg skips, or draws in part, because it cannot
// read how they are written.
#pragma once

#include "input/findings.h"
#include "input/svg/helper/paints.h"

// `node` is a shape, or an element that holds words, and is not hidden.
void unread_find(probe_t *probe, const xml_node_t *node, const element_style_t *style,
                 paints_t paints, findings_t *findings);
