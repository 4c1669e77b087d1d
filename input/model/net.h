// net.h: thins the smooth edges of a solid to a net of long lines that are evenly spaced. Each is a
// true edge, so it is hidden as exactly as any other.
#pragma once

#include "input/model/solid.h"
#include "input/reduce.h"

// In the unit sphere.
#define NET_FINEST_SPACING 0.04f

// Makes the net's edges EDGE_NET, in place of any earlier net, and tells what it leaves out. False
// if memory runs out.
bool net_choose(solid_t *solid, float spacing, reduction_t *left_out);
