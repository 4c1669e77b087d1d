// history.h: recognises the segments of the last picture, wherever they are in the list and whether
// or not they have moved. It lets a crowded picture keep its choices as they were.
#pragma once

#include <stdint.h>

#include "vector/plan/motion.h"

// What the last picture did with a line.
typedef enum { FATE_UNKNOWN, FATE_DRAWN, FATE_DROPPED } fate_t;

typedef struct {
    uint32_t key; // a hash of its ends and hue; never 0
    uint32_t age; // how many pictures in a row have had it in this place before this one
    // The least age among the segments that the author drew in one go with it, or 0 if that is too
    // short to tell a still thing from a slow one.
    uint32_t settled_for;
    fate_t fate;
    bool sure;     // the fate is its own, and not just that of something like it nearby
    point_t shift; // how far it has moved
} segment_past_t;

typedef struct history_slot history_slot_t;

// A zeroed history is empty.
typedef struct {
    segment_past_t *pasts; // one for each segment, or none if the list is too long to follow
    size_t count, capacity;
    bool same_list; // some of the last picture was dropped, and this is that list in motion
    float zoom;     // how much larger its moving part has become, as a share, if that was followed
    bool has_fates; // some segment was recognised

    bool *dropped; // from the last picture, for each of its segments; see history_note
    bool *moving;
    history_slot_t *slots;
    size_t dropped_capacity, moving_capacity, slot_count, slot_capacity;
    motion_t motion;
} history_t;

void history_free(history_t *history);

// Goes on to the next picture, a placed list. Moving segments are followed only if the last picture
// dropped some. This and the next return false if memory runs out.
bool history_advance(history_t *history, const display_list_t *list);

// Notes what became of that picture: the segments that rank below `kept` were drawn. With `ranks`
// NULL they all were.
bool history_note(history_t *history, const display_list_t *list, const uint32_t *ranks,
                  size_t kept);
