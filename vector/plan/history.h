// history.h: recognises the segments that have stayed in place since the last picture, wherever
// they are in the list. It lets a crowded picture keep its still parts as they were.
#pragma once

#include <stdint.h>

#include "vector/display_list.h"

typedef struct {
    uint32_t key; // a hash of its ends; never 0
    uint32_t age; // how many pictures in a row have had it before this one
    // The least age among the segments that the author drew in one go with it, or 0 if that is too
    // short to tell a still thing from a slow one.
    uint32_t settled_for;
    bool dropped; // from the last picture that had it. The router sets this
} segment_past_t;

// A zeroed history is empty.
typedef struct {
    segment_past_t *pasts; // one for each segment, or none if the list is too long to follow
    size_t count, capacity;
    bool has_still; // some segment has an age
    segment_past_t *slots;
    size_t slot_count, slot_capacity;
} history_t;

void history_free(history_t *history);

// Goes on to the next picture. Returns false if memory runs out.
bool history_advance(history_t *history, const display_list_t *list);
