#include "engine/show/file/item_layers.h"

#include <stdlib.h>
#include <string.h>

#include "base/ini_value.h"
#include "base/letter_case.h"
#include "input/drawing.h"

layer_t *show_find_layer(const show_t *show, const char *name)
{
    for (size_t i = 0; i < show->layer_count; i++) {
        if (!show->layers[i].is_item && same_word(show->layers[i].name, name)) {
            return &show->layers[i];
        }
    }
    return NULL;
}

static bool add_layer(show_t *show, item_t *item, const char *name, problem_t *problem)
{
    layer_t *layer = show_find_layer(show, name);
    if (!layer) {
        return FAIL(problem, "there is no [layer %.40s]", name);
    }
    for (size_t i = 0; i < item->layer_count; i++) {
        if (item_layer(show, item, i) == layer) {
            return FAIL(problem, "%s is named twice", name);
        }
    }
    if (item->layer_count == ITEM_MAX_LAYERS) {
        return FAIL(problem, "an item can have at most %d layers", ITEM_MAX_LAYERS);
    }
    item->layers[item->layer_count++].index = (uint16_t)(layer - show->layers);
    layer->is_used = true;
    return true;
}

// Spaces part names as commas do, unless a layer's name has them.
static bool add_layers(show_t *show, item_t *item, char *names, problem_t *problem)
{
    if (show_find_layer(show, names)) {
        return add_layer(show, item, names, problem);
    }
    char *rest = NULL;
    for (char *name = strtok_r(names, " \t", &rest); name; name = strtok_r(NULL, " \t", &rest)) {
        if (!add_layer(show, item, name, problem)) {
            return false;
        }
    }
    return true;
}

static bool join_item(show_t *show, item_t *item, problem_t *problem)
{
    char *names = malloc(strlen(item->layer_names) + 1);
    if (!names) {
        return FAIL(problem, "out of memory");
    }
    text_span_t list = span_of(item->layer_names), next;
    bool joined = true;
    while (joined && ini_next_item(&list, &next)) {
        joined = add_layers(show, item, span_copy_words(names, next), problem);
    }
    free(names);
    if (joined && item->layer_count == 0) {
        return FAIL(problem, "name its layers, as in layers = logo, ticker");
    }
    return joined;
}

// A layer's tier is the number of different priorities above its own.
static void set_tiers(const show_t *show, item_t *item)
{
    for (size_t i = 0; i < item->layer_count; i++) {
        const int priority = item_layer(show, item, i)->priority;
        bool is_first_of_priority = true;
        for (size_t k = 0; k < i; k++) {
            is_first_of_priority &= item_layer(show, item, k)->priority != priority;
        }
        for (size_t k = 0; is_first_of_priority && k < item->layer_count; k++) {
            if (item_layer(show, item, k)->priority < priority) {
                item->layers[k].tier++;
            }
        }
    }
}

static bool is_shown_with(const show_t *show, const item_t *item, size_t index)
{
    const item_t *first = show->items, *last = first + show->item_count - 1;
    return (item->transition.length_us > 0 && item_has_layer(item - 1, index)) ||
           (item == last && first->transition.length_us > 0 && item_has_layer(first, index));
}

// Copies are used again, so that a layer never has more than two. Without room for one, the layer
// stays shared, and the leaving item stands still.
static void part_from_neighbours(show_t *show, const item_t *item, item_layer_t *place)
{
    const layer_t *layer = &show->layers[place->index];
    const char *file = layer->content.file;
    const bool keeps_time = layer->content.script || (file && drawing_is_film_name(file));
    if (!keeps_time || !is_shown_with(show, item, place->index)) {
        return;
    }
    size_t other = 0;
    while (other < show->layer_count &&
           (show->layers[other].line != layer->line || is_shown_with(show, item, other))) {
        other++;
    }
    if (other == show->layer_count) {
        if (other == SHOW_MAX_LAYERS ||
            !ARRAY_RESERVE(show->layers, show->layer_capacity, other + 1)) {
            return;
        }
        show->layers[other] = show->layers[place->index];
        show->layers[other].is_copy = true;
        show->layer_count++;
    }
    place->index = (uint16_t)other;
}

void show_join_layers(show_t *show, line_errors_t *errors)
{
    for (size_t index = 0; index < show->item_count; index++) {
        item_t *item = &show->items[index];
        problem_t problem;
        if (item->layer_names && !join_item(show, item, &problem)) {
            problem_set(&problem, "layers: %s", problem.text);
            line_errors_add(errors, item->line, &problem);
        }
        set_tiers(show, item);
        for (size_t i = 0; item > show->items && i < item->layer_count; i++) {
            part_from_neighbours(show, item, &item->layers[i]);
        }
    }
}
