// pattern_placing.h: fits the measuring pattern to a rig: to its picture, its zones and its limits.
#pragma once

#include "vector/measure/pattern.h"

// Draws the rig's pattern and puts its samples into device coordinates and levels, ready to be
// sent. A laser's is the largest square that lies in its picture and clear of its zones. The guard
// leaves it alone, and scanners of half the pace stay within max_strain. Fails, with advice, if
// there is no such pattern.
bool measuring_pattern_place(measuring_pattern_t *pattern, const rig_t *rig, problem_t *problem);

// The spec that the rig's pattern would have if nothing but its scanners' keys held it back.
pattern_spec_t pattern_spec_boldest(const rig_t *rig, float half_width);
