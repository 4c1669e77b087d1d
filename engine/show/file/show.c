#include "engine/show/file/show.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/letter_case.h"
#include "base/paths.h"
#include "input/script/script_text.h"
#include "output/audio/capture.h"

const char *show_keep(show_t *show, const char *text, problem_t *problem)
{
    char *copy = strdup(text);
    if (!copy || !ARRAY_RESERVE(show->strings, show->string_capacity, show->string_count + 1)) {
        free(copy);
        problem_set(problem, "out of memory");
        return NULL;
    }
    show->strings[show->string_count++] = copy;
    return copy;
}

bool show_add_input(show_t *show, const char *path, problem_t *problem)
{
    if (!ARRAY_RESERVE(show->inputs, show->input_capacity, show->input_count + 1)) {
        return FAIL(problem, "out of memory");
    }
    show->inputs[show->input_count++] = path;
    return true;
}

bool show_add_profile_files(show_t *show, const profile_origin_t *origin, problem_t *problem)
{
    for (size_t i = 0; i < origin->file_count; i++) {
        const char *path = show_keep(show, origin->files[i], problem);
        if (!path || !show_add_input(show, path, problem)) {
            return false;
        }
    }
    return true;
}

const char *content_script(const content_t *content)
{
    return script_is_named(content->game.game) ? content->game.game : content->script;
}

bool content_hears_live_input(const content_t *content)
{
    const char *music = content->script_options.music;
    return music && capture_device_in(music);
}

bool item_has_layer(const item_t *item, size_t index)
{
    for (size_t i = 0; item && i < item->layer_count; i++) {
        if (item->layers[i].index == index) {
            return true;
        }
    }
    return false;
}

bool item_has_game(const show_t *show, const item_t *item)
{
    for (size_t i = 0; i < item->layer_count; i++) {
        if (item_layer(show, item, i)->content.game.game) {
            return true;
        }
    }
    return false;
}

const char *item_label(const show_t *show, const item_t *item)
{
    if (*item->name || item->layer_names) {
        return *item->name ? item->name : item->layer_names;
    }
    const content_t *content = &item_layer(show, item, 0)->content;
    if (content->file || content->script) {
        return content->file ? content->file : content->script;
    }
    if (content->listens) {
        return "stream";
    }
    return content->text ? "text" : content->game.game;
}

const item_t *show_find_item(const show_t *show, const char *name)
{
    for (size_t i = 0; *name && i < show->item_count; i++) {
        if (same_word(name, show->items[i].name)) {
            return &show->items[i];
        }
    }
    return NULL;
}

bool show_is_playable(const show_t *show)
{
    for (size_t i = 0; i < show->layer_count; i++) {
        const layer_t *layer = &show->layers[i];
        if (layer->is_used && (layer->content.game.game || layer->content.script)) {
            return true;
        }
    }
    return false;
}

box_t show_canvas(const show_t *show)
{
    box_t canvas = show->output_count ? box_empty() : (box_t){ { -1, -1 }, { 1, 1 } };
    for (size_t i = 0; i < show->output_count; i++) {
        box_include(&canvas, show->outputs[i].region.low);
        box_include(&canvas, show->outputs[i].region.high);
    }
    return canvas;
}

void layer_free(layer_t *layer)
{
    if (layer->is_copy) {
        return;
    }
    look_free(&layer->look);
    moving_params_free(&layer->params);
}

void show_free(show_t *show)
{
    for (size_t i = 0; i < show->string_count; i++) {
        free(show->strings[i]);
    }
    for (size_t i = 0; i < show->item_count; i++) {
        look_free(&show->items[i].look);
    }
    for (size_t i = 0; i < show->layer_count; i++) {
        layer_free(&show->layers[i]);
    }
    free(show->strings);
    free(show->inputs);
    free(show->items);
    free(show->layers);
    *show = (show_t){ 0 };
}

bool show_keep_path(show_t *show, const char *name, const char **kept, problem_t *problem)
{
    char path[PATH_MAX];
    if (!path_beside(show->path, name, path, problem)) {
        return false;
    }
    *kept = show_keep(show, path, problem);
    if (!*kept) {
        return false;
    }
    return show_add_input(show, *kept, problem);
}
