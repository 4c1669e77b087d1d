#include "vector/plan/layers.h"

#include <stdlib.h>
#include <string.h>

enum { LAYER_NUMBERS = UINT8_MAX + 1 };

static void remove_layer(layers_t *layers, size_t index)
{
    history_free(&layers->items[index].history);
    display_list_free(&layers->items[index].enlarged);
    ranking_free(&layers->items[index].ranking);
    layers->count--;
    memmove(&layers->items[index], &layers->items[index + 1],
            (layers->count - index) * sizeof *layers->items);
}

void layers_forget(layers_t *layers)
{
    while (layers->count > 0) {
        remove_layer(layers, layers->count - 1);
    }
}

void layers_free(layers_t *layers)
{
    layers_forget(layers);
    free(layers->items);
    free(layers->pasts);
    free(layers->ranks.of_segments);
    display_list_free(&layers->sorted);
    texture_free(&layers->texture);
    free(layers->slots);
    *layers = (layers_t){ 0 };
}

// Keeps or makes a layer for each number that has segments, and lays them out one after another.
// A lone layer outlasts a blank picture.
static bool lay_out(layers_t *layers, size_t counts[LAYER_NUMBERS], bool is_blank)
{
    for (size_t i = layers->count; i-- > 0;) {
        plan_layer_t *layer = &layers->items[i];
        layer->list.count = counts[layer->number];
        counts[layer->number] = 0;
        if (layer->list.count == 0 && !(is_blank && layers->count == 1)) {
            remove_layer(layers, i);
        }
    }
    for (size_t number = 0; number < LAYER_NUMBERS; number++) {
        if (counts[number] == 0) {
            continue;
        }
        if (!ARRAY_RESERVE(layers->items, layers->capacity, layers->count + 1)) {
            return false;
        }
        layers->items[layers->count++] =
            (plan_layer_t){ .number = (uint8_t)number, .list.count = counts[number] };
    }
    for (size_t i = 0, first = layers->spared; i < layers->count; i++) {
        layers->items[i].first = first;
        first += layers->items[i].list.count;
    }
    return true;
}

static bool sort_segments(layers_t *layers, const display_list_t *placed)
{
    display_list_t *sorted = &layers->sorted;
    if (!ARRAY_RESERVE(sorted->segments, sorted->capacity, placed->count)) {
        return false;
    }
    size_t next[LAYER_NUMBERS] = { 0 }, next_spared = 0;
    sorted->count = layers->spared;
    for (size_t i = 0; i < layers->count; i++) {
        next[layers->items[i].number] = layers->items[i].first;
        sorted->count += layers->items[i].list.count;
    }
    for (size_t i = 0; i < placed->count; i++) {
        const segment_t *segment = &placed->segments[i];
        if (segment->pen.tier < layers->tier) {
            sorted->segments[next_spared++] = *segment;
        } else if (segment->pen.tier == layers->tier) {
            sorted->segments[next[segment->pen.layer]++] = *segment;
        }
    }
    layers->list = sorted;
    return true;
}

static bool find_layers(layers_t *layers, const display_list_t *placed)
{
    size_t counts[LAYER_NUMBERS] = { 0 };
    layers->spared = 0;
    for (size_t i = 0; i < placed->count; i++) {
        const pen_t *pen = &placed->segments[i].pen;
        layers->spared += pen->tier < layers->tier;
        counts[pen->layer] += pen->tier == layers->tier;
    }
    if (!lay_out(layers, counts, placed->count == 0)) {
        return false;
    }
    layers->list = placed;
    const bool is_all = layers->count == 1 && layers->items[0].list.count == placed->count;
    return is_all || sort_segments(layers, placed);
}

// The lines of a whole layer are not followed as they move, but their fate is known all the same.
static bool follow(layers_t *layers, plan_layer_t *layer)
{
    history_t *history = &layer->history;
    layer->list.segments = layer->list.count > 0 ? &layers->list->segments[layer->first] : NULL;
    history->motion.thrifty = layers_are_several(layers);
    if (!history_advance(history, &layer->list)) {
        return false;
    }
    layer->ranking_age++;
    layer->in_parts = !layer->whole || !layers_are_several(layers);
    history->has_fates |= !layer->in_parts;
    for (size_t i = 0; i < layer->list.count; i++) {
        segment_past_t *past = &layers->pasts[layer->first + i];
        *past = i < history->count ? history->pasts[i] : (segment_past_t){ 0 };
        past->fate = layer->in_parts ? past->fate : FATE_DRAWN;
    }
    layers->has_fates |= history->has_fates;
    layers->zoom = fmaxf(layers->zoom, history->zoom);
    return true;
}

bool layers_advance(layers_t *layers, const display_list_t *placed, uint8_t tier)
{
    if (tier != layers->tier) {
        layers_forget(layers);
        layers->tier = tier;
    }
    if (!find_layers(layers, placed) ||
        !ARRAY_RESERVE(layers->pasts, layers->past_capacity, layers->list->count)) {
        return false;
    }
    for (size_t i = 0; i < layers->spared; i++) {
        layers->pasts[i] = (segment_past_t){ 0 };
    }
    layers->has_fates = false;
    layers->zoom = 0;
    for (size_t i = 0; i < layers->count; i++) {
        if (!follow(layers, &layers->items[i])) {
            return false;
        }
    }
    return true;
}

bool layers_note(layers_t *layers, bool ranked, size_t kept)
{
    for (size_t i = 0; i < layers->count; i++) {
        plan_layer_t *layer = &layers->items[i];
        const uint32_t *ranks = ranked ? &layers->ranks.of_segments[layer->first] : NULL;
        layer->whole = true;
        for (size_t k = 0; ranks && k < layer->list.count && layer->whole; k++) {
            layer->whole = ranks[k] < kept;
        }
        if (!history_note(&layer->history, &layer->list, ranks, kept)) {
            return false;
        }
    }
    return true;
}
