#include "vector/plan/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    MAX_FOLLOWED = 150000, // segments; far more than a live source can send
    SETTLED_AGE = 30,      // longer than a slow thing rests between its steps
};

// In a new picture, too, every line of a crowd has some line near it, but few of them clearly.
static const float SAME_PICTURE = 0.4f;

struct history_slot {
    uint32_t key; // 0 if the slot is empty
    uint32_t age;
    bool dropped;
};

void history_free(history_t *history)
{
    free(history->pasts);
    free(history->dropped);
    free(history->moving);
    free(history->slots);
    motion_free(&history->motion);
    *history = (history_t){ 0 };
}

// Its strong primaries, which stay the same as it fades.
static uint64_t hue_of(colour_t colour)
{
    const float half = colour_brightness(colour) / 2;
    return (uint64_t)(colour.r > half) << 2 | (uint64_t)(colour.g > half) << 1 | (colour.b > half);
}

static uint32_t key_of(const segment_t *segment)
{
    const float ends[] = { segment->from.x, segment->from.y, segment->to.x, segment->to.y };
    uint64_t bits[2];
    memcpy(bits, ends, sizeof bits);
    uint64_t hash = hue_of(segment->pen.colour);
    for (size_t i = 0; i < COUNT_OF(bits); i++) {
        hash = (hash ^ bits[i] ^ bits[i] >> 32) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (uint32_t)hash | 1;
}

// The slot that holds `key`, or else an empty one for it.
static history_slot_t *find_slot(const history_t *history, uint32_t key)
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
        const segment_past_t *past = &history->pasts[i];
        history_slot_t *slot = find_slot(history, past->key);
        if (slot->key == 0 || slot->dropped) {
            *slot = (history_slot_t){ past->key, past->age, history->dropped[i] };
        }
    }
    return true;
}

static fate_t fate_of(bool dropped)
{
    return dropped ? FATE_DROPPED : FATE_DRAWN;
}

static segment_past_t past_of(const history_t *history, const segment_t *segment)
{
    const uint32_t key = key_of(segment);
    const history_slot_t *slot = find_slot(history, key);
    if (slot->key == 0) {
        return (segment_past_t){ .key = key };
    }
    return (segment_past_t){ key, slot->age + 1, .fate = fate_of(slot->dropped), .sure = true };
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

static void forget_moving(history_t *history)
{
    for (size_t i = 0; i < history->count; i++) {
        if (history->moving[i]) {
            history->pasts[i] = (segment_past_t){ .key = history->pasts[i].key };
        }
    }
}

static bool follow_moving(history_t *history, const display_list_t *list, size_t still)
{
    if (!motion_estimate(&history->motion, list, history->moving)) {
        return false;
    }
    size_t clear = still;
    for (size_t i = 0; i < list->count; i++) {
        const match_t match =
            history->moving[i] ? motion_match(&history->motion, list, i) : (match_t){ 0 };
        if (match.found) {
            segment_past_t *past = &history->pasts[i];
            past->fate = fate_of(history->dropped[match.before]);
            past->sure = match.sure;
            past->shift = match.shift;
            clear += match.clear;
        }
    }
    if ((float)clear < SAME_PICTURE * (float)list->count) {
        forget_moving(history);
        return true;
    }
    history->has_fates = true;
    history->same_list = history->motion.same_list;
    history->zoom = 1 - point_length(history->motion.back.x_axis);
    return true;
}

bool history_advance(history_t *history, const display_list_t *list)
{
    const size_t count = list->count <= MAX_FOLLOWED ? list->count : 0;
    if (!fill_slots(history) || !ARRAY_RESERVE(history->pasts, history->capacity, count) ||
        !ARRAY_RESERVE(history->dropped, history->dropped_capacity, count) ||
        !ARRAY_RESERVE(history->moving, history->moving_capacity, count)) {
        return false;
    }
    size_t still = 0;
    for (size_t i = 0; i < count; i++) {
        history->pasts[i] = past_of(history, &list->segments[i]);
        history->moving[i] = history->pasts[i].age == 0;
        still += !history->moving[i];
    }
    history->count = count;
    history->has_fates = still > 0;
    history->same_list = false;
    history->zoom = 0;
    if (still > 0) {
        find_settled(history, list->segments);
    }
    if (still < count && history->motion.before.count > 0) {
        return follow_moving(history, list, still);
    }
    return true;
}

bool history_note(history_t *history, const display_list_t *list, const uint32_t *ranks,
                  size_t kept)
{
    bool any_dropped = false;
    for (size_t i = 0; i < history->count; i++) {
        history->dropped[i] = ranks && ranks[i] >= kept;
        any_dropped |= history->dropped[i];
    }
    return motion_remember(&history->motion, any_dropped ? list : &(display_list_t){ 0 });
}
