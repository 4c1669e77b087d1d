// labels.h: the first step of regions_label, which decides the paint of each pixel.
#pragma once

#include "input/trace/regions.h"

// Fills the grid of labels, and its margin. If `has_mixtures`, a pixel on an edge gets one of the
// paints that meet there, and never a third that happens to look like their mixture.
void labels_assign(regions_t *regions, bool has_mixtures);
