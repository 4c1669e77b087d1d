#include "engine/show/remote/osc_names.h"

#include <stdlib.h>

#include "base/letter_case.h"

osc_layer_t *osc_names_find_layer(const osc_names_t *names, const char *name)
{
    for (size_t i = 0; i < names->layer_count; i++) {
        if (same_word(names->layers[i].name, name)) {
            return &names->layers[i];
        }
    }
    return NULL;
}

// An item that is one layer may have the name of a [layer], and then both are meant.
static void add_layer(osc_names_t *names, const layer_t *layer)
{
    osc_layer_t *copy = osc_names_find_layer(names, layer->name);
    if (!copy) {
        copy = &names->layers[names->layer_count++];
        snprintf(copy->name, sizeof copy->name, "%s", layer->name);
    }
    copy->is_script |= content_script(&layer->content) != NULL;
    if (layer->content.text) {
        copy->is_text = true;
        copy->form = (text_form_t){ layer->content.style, (float)layer->text_height,
                                    layer->scroll_per_s != 0 };
    }
}

bool osc_names_copy(osc_names_t *names, const show_t *show, problem_t *problem)
{
    *names = (osc_names_t){ .is_playlist = true,
                            .length_us = show->length_us,
                            .items = calloc(show->item_count + 1, sizeof *names->items),
                            .item_count = show->item_count,
                            .layers = calloc(show->layer_count + 1, sizeof *names->layers),
                            .takes_input = true };
    if (!names->items || !names->layers) {
        free(names->items);
        free(names->layers);
        return FAIL(problem, "out of memory");
    }
    for (size_t i = 0; i < show->item_count; i++) {
        snprintf(names->items[i].text, sizeof names->items[i].text, "%s", show->items[i].name);
    }
    for (size_t i = 0; i < show->layer_count; i++) {
        if (show->layers[i].is_used && show->layers[i].name[0]) {
            add_layer(names, &show->layers[i]);
        }
    }
    return true;
}

void osc_names_free(osc_names_t *names)
{
    for (size_t i = 0; i < names->layer_count; i++) {
        free(names->layers[i].words);
    }
    free(names->items);
    free(names->layers);
    *names = (osc_names_t){ 0 };
}
