#include "vector/plan/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    MAX_FOLLOWED = 8000, // segments; more than any live source sends
    SETTLED_AGE = 30,    // longer than a slow thing rests between its steps
};

void history_free(history_t *history)
{
    free(history->pasts);
    free(history->slots);
    *history = (history_t){ 0 };
}

static uint32_t key_of(const segment_t *segment)
{
    const float ends[] = { segment->from.x, segment->from.y, segment->to.x, segment->to.y };
    uint64_t bits[2];
    memcpy(bits, ends, sizeof bits);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        hash = (hash ^ bits[i] ^ bits[i] >> 32) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)hash | 1;
}

// The slot that holds `key`, or else an empty one for it.
static segment_past_t *find_slot(const history_t *history, uint32_t key)
{
    size_t at = (size_t)((uint64_t)key * history->slot_count >> 32);
    while (history->slots[at].key != 0 && history->slots[at].key != key) {
        at = at + 1 == history->slot_count ? 0 : at + 1;
    }
    return &history->slots[at];
}

// Copies of a segment share a slot, which counts as dropped only if they all were.
static bool fill_slots(history_t *history)
{
    history->slot_count = 2 * history->count + 1;
    if (!ARRAY_RESERVE(history->slots, history->slot_capacity, history->slot_count)) {
        return false;
    }
    memset(history->slots, 0, history->slot_count * sizeof *history->slots);
    for (size_t i = 0; i < history->count; i++) {
        segment_past_t *slot = find_slot(history, history->pasts[i].key);
        if (slot->key == 0 || slot->dropped) {
            *slot = history->pasts[i];
        }
    }
    return true;
}

static segment_past_t past_of(const history_t *history, const segment_t *segment)
{
    const uint32_t key = key_of(segment);
    const segment_past_t *slot = find_slot(history, key);
    return (segment_past_t){ .key = key,
                             .age = slot->key == 0 ? 0 : slot->age + 1,
                             .dropped = slot->dropped };
}

// A digit that changes may keep some of its lines, but must not fall apart.
static void find_settled(history_t *history, const segment_t *segments)
{
    for (size_t first = 0, end = 0; first < history->count; first = end) {
        uint32_t age = UINT32_MAX;
        do {
            age = history->pasts[end].age < age ? history->pasts[end].age : age;
            end++;
        } while (end < history->count && point_equal(segments[end - 1].to, segments[end].from));
        for (size_t i = first; i < end; i++) {
            history->pasts[i].settled_for = age < SETTLED_AGE ? 0 : age;
        }
    }
}

bool history_advance(history_t *history, const display_list_t *list)
{
    const size_t count = list->count <= MAX_FOLLOWED ? list->count : 0;
    if (!fill_slots(history) || !ARRAY_RESERVE(history->pasts, history->capacity, count)) {
        return false;
    }
    history->has_still = false;
    for (size_t i = 0; i < count; i++) {
        history->pasts[i] = past_of(history, &list->segments[i]);
        history->has_still |= history->pasts[i].age > 0;
    }
    history->count = count;
    if (history->has_still) {
        find_settled(history, list->segments);
    }
    return true;
}
