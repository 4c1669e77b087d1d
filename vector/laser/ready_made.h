// ready_made.h: samples that no planner made, such as raw ILDA points and X-Y audio. Their route
// and timing are their author's, but where the light lands and how strongly is still the rig's to
// say.
#pragma once

#include "vector/rig.h"

// Takes a point of the picture to the wall and its colour through the diodes. A point that is off
// the picture or the field comes out as one that the guard blanks, never as a lit one on the edge.
beam_sample_t ready_made_for_laser(const rig_t *rig, point_t at, colour_t colour);
