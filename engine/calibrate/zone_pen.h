// zone_pen.h: draws round a laser's keep-out zones, leaving out what the guard would blank.
// Nothing that it draws is outside the picture. Each function adds to the list.
#pragma once

#include "vector/display_list.h"
#include "vector/rig.h"

// A line that is straight on the device, as a zone's side is, between two points of the picture.
void zone_pen_line(display_list_t *list, const rig_t *rig, point_t from, point_t to);

// The outlines of the rig's zones, just outside their margin. It is too slow for every refresh.
void zone_pen_outlines(display_list_t *list, const rig_t *rig);

// Whether light at a point of the picture is left alone.
bool zone_pen_reaches(const rig_t *rig, point_t at);

// Takes out the segments from index `first` on that come near a zone.
void zone_pen_erase(display_list_t *list, size_t first, const rig_t *rig);
