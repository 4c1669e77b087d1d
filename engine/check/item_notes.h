// item_notes.h: how much of an item a check plays, and what it says of the item on all outputs.
#pragma once

#include "engine/check/show_report.h"

// What a check has seen of an item's own picture, on the whole canvas.
typedef struct {
    bool has_lines, has_light, is_seen; // by some region
} item_light_t;

// All of it up to an hour. An endless one is played to a minute past its last keyframe or layer.
int64_t item_judged_us(const show_t *show, const item_t *item);

// For an item that has been played. Returns false if memory runs out.
bool item_add_notes(item_report_t *report, const loaded_show_t *loaded, item_light_t light);
