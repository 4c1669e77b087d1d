// zone_editor.h: the guide's step in which a person draws keep-out zones on the wall.
#pragma once

#include "engine/calibrate/presses.h"
#include "vector/display_list.h"
#include "vector/rig.h"

typedef struct {
    size_t fixed_count; // the rig's first zones, which came with it and cannot be removed
    point_t cursor;     // in display-list coordinates, as the draft is
    keep_out_t draft;   // always has room for one more corner
    bool used;          // since the step was entered, so that backing through it removes nothing
    display_list_t outlines;
    bool outlines_are_fresh;
} zone_editor_t;

zone_editor_t zone_editor_make(const rig_t *rig);
void zone_editor_free(zone_editor_t *editor);

// Call it each time that the step begins. It gives the instructions.
void zone_editor_enter(zone_editor_t *editor, const reporter_t *reporter);

// Adds zones to the rig, and removes those that it added. Returns false if Enter or Back was
// pressed and means nothing here, which leaves it to the guide.
bool zone_editor_tick(zone_editor_t *editor, rig_t *rig, presses_t presses,
                      const reporter_t *reporter);

void zone_editor_draw(zone_editor_t *editor, const rig_t *rig, display_list_t *list);
