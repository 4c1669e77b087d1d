#include "vector/plan/layer_ranks.h"

#include "vector/box.h"
#include "vector/plan/rank/spread.h"

// A list that only moves keeps its ranking for this many pictures, as its shapes may slowly change.
// Each further layer keeps it a little longer, so that they are not all ranked at once.
enum { RANKING_LIFE = 100, LIFE_A_LAYER = 7 };

// Beam times, as lengths of line.
static const float TURN_COST = 0.08f, JUMP_COST = 0.3f;

// Text with gaps is of little use, so a layer of words may have this many times another's time.
static const float WORDS_SHARE = 4, LEGIBLE_SIZE = 0.04f;

// One layer takes time from another only if that has the square of this many times as much.
static const float STAYING = 1.7f, FIXED = 1e6f;

// A small layer is ranked as if it reached this far from the centre, or were this much larger.
static const float ENLARGED_REACH = 0.9f, MOST_ENLARGED = 8;

enum { NOT_RANKED = PRIORITY_SCENERY - 1 };

// The order in which they are served.
typedef enum { CLASS_SPARED, CLASS_VITAL, CLASS_NORMAL, CLASS_SCENERY, CLASSES } class_t;

// One for each rank of each layer.
struct layer_slot {
    float cost;           // of this rank and the layer's earlier ones
    int32_t drawn_before; // how many more of its segments were drawn last time than were dropped
    uint32_t rank;        // among all
};

static class_t class_of(const layers_t *layers, pen_t pen)
{
    return pen.tier < layers->tier ? CLASS_SPARED
                                   : (class_t)(CLASS_VITAL + PRIORITY_VITAL - pen.priority);
}

// Vital lines give way only to a higher tier.
static void set_counts(ranks_t *ranks, const size_t counts[CLASSES])
{
    const size_t before_scenery = counts[CLASS_SPARED] + counts[CLASS_VITAL] + counts[CLASS_NORMAL];
    ranks->vital_count = counts[counts[CLASS_SPARED] > 0 ? CLASS_SPARED : CLASS_VITAL];
    ranks->normal_count = before_scenery - ranks->vital_count;
    ranks->count = before_scenery + counts[CLASS_SCENERY];
}

bool layers_rank_by_priority(layers_t *layers, const display_list_t *list)
{
    ranks_t *ranks = &layers->ranks;
    if (!ARRAY_RESERVE(ranks->of_segments, ranks->capacity, list->count)) {
        return false;
    }
    size_t counts[CLASSES] = { 0 };
    for (size_t i = 0; i < list->count; i++) {
        counts[class_of(layers, list->segments[i].pen)] = 1;
    }
    uint32_t class_ranks[CLASSES] = { 0 };
    for (size_t i = 1; i < CLASSES; i++) {
        class_ranks[i] = class_ranks[i - 1] + (uint32_t)counts[i - 1];
    }
    for (size_t i = 0; i < list->count; i++) {
        ranks->of_segments[i] = class_ranks[class_of(layers, list->segments[i].pen)];
    }
    set_counts(ranks, counts);
    for (size_t i = 0; i < layers->count; i++) {
        layers->items[i].ranked_from = NOT_RANKED;
    }
    return true;
}

static float wordiness_of(const plan_layer_t *layer, float zoom)
{
    const chains_t *chains = &layer->ranking.chains;
    size_t segments = 0;
    for (const chain_t *chain = chains->items; chain < chains->items + chains->count; chain++) {
        segments +=
            chain->role == ROLE_WORD && chain->size >= zoom * LEGIBLE_SIZE ? chain->count : 0;
    }
    return (float)segments / (float)layer->list.count;
}

// The ranking would take the lines of a small drawing for the letters of one word. Returns how much
// larger `enlarged` is than the layer, or 1 if it is not to be used.
static float enlarge(plan_layer_t *layer)
{
    box_t box = box_empty();
    for (size_t i = 0; i < layer->list.count; i++) {
        box_include(&box, layer->list.segments[i].from);
        box_include(&box, layer->list.segments[i].to);
    }
    const float zoom = clampf(2 * ENLARGED_REACH / box_longer_side(box), 1, MOST_ENLARGED);
    const transform_t transform = transform_make(point_scale(box_centre(box), -zoom), zoom, 0);
    display_list_clear(&layer->enlarged);
    display_list_append(&layer->enlarged, &layer->list);
    display_list_transform(&layer->enlarged, 0, &transform, colour_grey(1));
    return layer->enlarged.overflowed ? 1 : zoom;
}

static bool rank_layer(layers_t *layers, size_t index, ranking_desc_t desc)
{
    plan_layer_t *layer = &layers->items[index];
    desc.whole_from = layer->in_parts ? desc.whole_from : PRIORITY_SCENERY;
    desc.pasts = desc.pasts && layer->history.has_fates ? &layers->pasts[layer->first] : NULL;
    const size_t life = layer->history.same_list ? RANKING_LIFE + LIFE_A_LAYER * index : 1;
    if (layer->ranked_from == desc.whole_from && layer->ranking_age < life) {
        return true;
    }
    layer->ranked_from = desc.whole_from;
    layer->ranking_age = 0;
    const float zoom = layer->in_parts && layers_are_several(layers) ? enlarge(layer) : 1;
    layer->ranking.texture = layers->texture;
    const bool ranked =
        ranking_make(&layer->ranking, zoom > 1 ? &layer->enlarged : &layer->list, desc);
    layers->texture = layer->ranking.texture;
    layer->ranking.texture = (texture_t){ 0 };
    if (ranked && desc.whole_from > PRIORITY_NORMAL) {
        layer->wordiness = wordiness_of(layer, zoom);
    }
    return ranked;
}

// Fills in a layer's slots, and finds how many of its ranks to keep so that the fewest segments
// change their fate. Ranks that are all new are kept.
static void tally(const layers_t *layers, plan_layer_t *layer)
{
    const ranks_t *ranks = &layer->ranking.ranks;
    const segment_t *segments = layer->list.segments;
    layer_slot_t *slots = &layers->slots[layer->first_slot];
    for (size_t rank = 0; rank < ranks->count; rank++) {
        slots[rank] = (layer_slot_t){ 0 };
    }
    point_t heading = { 0 };
    for (size_t i = 0; i < layer->list.count; i++) {
        layer_slot_t *slot = &slots[ranks->of_segments[i]];
        const bool jumps = i == 0 || !point_equal(segments[i - 1].to, segments[i].from);
        const point_t before = heading;
        heading = point_direction(segments[i].from, segments[i].to);
        const fate_t fate = layers->pasts[layer->first + i].fate;
        slot->cost += segment_ink(&segments[i]) +
                      (jumps ? JUMP_COST : TURN_COST * point_distance(before, heading));
        slot->drawn_before += (fate == FATE_DRAWN) - (fate == FATE_DROPPED);
    }
    int64_t gain = 0, most = 0;
    layer->kept = 0;
    for (size_t rank = 0; rank < ranks->count; rank++) {
        slots[rank].cost += rank > 0 ? slots[rank - 1].cost : 0;
        gain += slots[rank].drawn_before;
        if (gain >= most) {
            most = gain;
            layer->kept = rank + 1;
        }
    }
}

static size_t ranks_through(const plan_layer_t *layer, class_t last)
{
    const ranks_t *ranks = &layer->ranking.ranks;
    if (last == CLASS_SCENERY) {
        return ranks->count;
    }
    return ranks->vital_count + (last == CLASS_NORMAL ? ranks->normal_count : 0);
}

// The layer that would have the least time half way through its next rank of a class, or NULL if
// none has one.
static plan_layer_t *next_served(const layers_t *layers, class_t class, float staying)
{
    plan_layer_t *best = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < layers->count; i++) {
        plan_layer_t *layer = &layers->items[i];
        if (layer->merged == ranks_through(layer, class)) {
            continue;
        }
        const float share = 1 + (WORDS_SHARE - 1) * layer->wordiness * layer->wordiness;
        const float habit = layer->merged < layer->kept ? 1 / staying : staying;
        const layer_slot_t *slot = &layers->slots[layer->first_slot + layer->merged];
        const float before = layer->merged > 0 ? slot[-1].cost : 0;
        const float time = habit * (before + slot->cost) / (2 * share);
        if (time < least) {
            least = time;
            best = layer;
        }
    }
    return best;
}

static void merge(layers_t *layers, float staying)
{
    size_t counts[CLASSES] = { [CLASS_SPARED] = layers->spared > 0 };
    uint32_t next = (uint32_t)counts[CLASS_SPARED];
    for (size_t i = 0; i < layers->count; i++) {
        layers->items[i].merged = 0;
    }
    for (class_t class = CLASS_VITAL; class < CLASSES; class ++) {
        for (plan_layer_t *layer; (layer = next_served(layers, class, staying)); counts[class]++) {
            layers->slots[layer->first_slot + layer->merged++].rank = next++;
        }
    }
    set_counts(&layers->ranks, counts);
    uint32_t *ranks = layers->ranks.of_segments;
    for (size_t i = 0; i < layers->spared; i++) {
        ranks[i] = 0;
    }
    for (size_t i = 0; i < layers->count; i++) {
        const plan_layer_t *layer = &layers->items[i];
        for (size_t k = 0; k < layer->list.count; k++) {
            ranks[layer->first + k] =
                layers->slots[layer->first_slot + layer->ranking.ranks.of_segments[k]].rank;
        }
    }
}

bool layers_rank(layers_t *layers, ranking_desc_t desc)
{
    if (desc.whole_from == PRIORITY_VITAL && layers->spared > 0) {
        desc.whole_from++;
    }
    size_t slot_count = 0;
    for (size_t i = 0; i < layers->count; i++) {
        if (!rank_layer(layers, i, desc)) {
            return false;
        }
        layers->items[i].first_slot = slot_count;
        slot_count += layers->items[i].ranking.ranks.count;
    }
    if (!ARRAY_RESERVE(layers->slots, layers->slot_capacity, slot_count) ||
        !ARRAY_RESERVE(layers->ranks.of_segments, layers->ranks.capacity, layers->list->count)) {
        return false;
    }
    for (size_t i = 0; i < layers->count; i++) {
        tally(layers, &layers->items[i]);
    }
    merge(layers, STAYING);
    return true;
}

static size_t own_ranks_kept(const layers_t *layers, const plan_layer_t *layer, size_t kept)
{
    size_t count = layer->ranking.ranks.count;
    while (count > 0 && layers->slots[layer->first_slot + count - 1].rank >= kept) {
        count--;
    }
    return count;
}

bool layers_need_parts(layers_t *layers, size_t kept)
{
    bool needed = false;
    for (size_t i = 0; i < layers->count; i++) {
        plan_layer_t *layer = &layers->items[i];
        if (!layer->in_parts && own_ranks_kept(layers, layer, kept) < layer->ranking.ranks.count) {
            layer->in_parts = needed = true;
        }
    }
    return needed;
}

void layers_want_parts(layers_t *layers)
{
    for (size_t i = 0; i < layers->count; i++) {
        layers->items[i].in_parts = true;
    }
}

bool layers_spread(layers_t *layers, size_t *kept, bool *changed)
{
    size_t all_kept = layers->spared > 0;
    *changed = false;
    for (size_t i = 0; i < layers->count; i++) {
        plan_layer_t *layer = &layers->items[i];
        layer->kept = own_ranks_kept(layers, layer, *kept);
        if (layer->in_parts && layer->ranking_age == 0) {
            if (!ranking_spread(&layer->ranking, &layer->kept)) {
                return false;
            }
            *changed = true;
        }
        all_kept += layer->kept;
    }
    if (*changed) {
        merge(layers, FIXED);
        *kept = all_kept;
    }
    return true;
}
