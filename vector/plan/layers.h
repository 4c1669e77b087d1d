// layers.h: follows and ranks each layer of a picture by itself, since each moves in its own way.
// Only one tier is ever thinned. Those before it are kept whole, and those after it are left out.
#pragma once

#include "vector/plan/rank/ranking.h"

// The segments of the thinned tier that have one `pen.layer`.
typedef struct {
    uint8_t number;
    size_t first;        // in the list of all the layers
    display_list_t list; // a view of that, which owns no memory
    history_t history;
    bool whole;              // none of it was dropped last time
    bool in_parts;           // it is ranked line by line, and not only by priority
    display_list_t enlarged; // what the ranking was made of, if the layer is small
    ranking_t ranking;
    int ranked_from;    // the ranking's `whole_from`
    size_t ranking_age; // in pictures
    float wordiness;    // the share of it that was legible words when it was last ranked

    size_t first_slot; // of its ranks, among those of all the layers
    size_t kept;       // how many of its ranks should stay
    size_t merged;     // how many of them have a place in the whole ranking so far
} plan_layer_t;

typedef struct layer_slot layer_slot_t;

// A zeroed one is ready.
typedef struct {
    const display_list_t *list; // the tiers that are kept whole, and then layer after layer
    uint8_t tier;               // the one that is thinned
    size_t spared;              // the segments of the tiers before it
    plan_layer_t *items;
    size_t count, capacity;

    segment_past_t *pasts; // one for each segment of the list
    bool has_fates;        // this and the next are as in history_t
    float zoom;
    ranks_t ranks; // those that count as vital are never dropped

    display_list_t sorted;
    texture_t texture; // lent to each ranking in turn, since it is large
    layer_slot_t *slots;
    size_t past_capacity, slot_capacity;
} layers_t;

void layers_free(layers_t *layers);

// Makes the next picture's lines be chosen afresh.
void layers_forget(layers_t *layers);

// Goes on to the next picture, a placed list that has something of `tier` unless it is empty. It
// may be called again for the same picture with another tier. This and the others that can fail
// return false if memory runs out.
bool layers_advance(layers_t *layers, const display_list_t *placed, uint8_t tier);

// Notes what became of the picture: the first `kept` ranks were drawn. With `ranked` false it all
// was.
bool layers_note(layers_t *layers, bool ranked, size_t kept);

static inline bool layers_are_several(const layers_t *layers)
{
    return layers->count > 1 || layers->spared > 0;
}
