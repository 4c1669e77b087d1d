// specks.h: gives patches that are too small to mean anything to the paint round them.
#pragma once

#include "input/trace/regions.h"

// Removes each that is worth less than `speck_px` pixels of full contrast.
void specks_remove(regions_t *regions, float speck_px);

// Fills holes that are tiny beside the line that they are in, if that is up to `widest_px` wide.
// Its middle would otherwise go round them. The background must have been set.
void specks_fill_pinholes(regions_t *regions, float widest_px);
