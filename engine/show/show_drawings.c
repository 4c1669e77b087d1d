#include "engine/show/show_drawings.h"

#include <stdlib.h>

#include "engine/sources/drawing_loader.h"
#include "engine/sources/drawing_player.h"
#include "input/script/script_text.h"

static void report_load(const show_drawings_t *drawings, const drawing_t *drawing, const char *path)
{
    const source_context_t context = { .reporter = drawings->desc.routine };
    drawing_report_load(drawing, path, &context);
}

static void follow_change(void *context, const file_change_t *change)
{
    show_drawings_t *drawings = context;
    const show_t *show = drawings->show;
    const layer_t *layer = &show->layers[change->file];
    const bool was_broken = atomic_exchange(&drawings->broken[change->file], !change->content);
    if (!change->content) {
        report(&drawings->desc.news, "%s:%d: skipped until it is mended: %s", show->path,
               layer->line, change->problem->text);
        return;
    }
    if (!change->is_shared) {
        report_load(drawings, change->content, layer->content.file);
    }
    if (was_broken) {
        report(&drawings->desc.news, "%s:%d: %s is mended, and back in the playlist", show->path,
               layer->line, layer->content.file);
    } else if (!change->is_shared) {
        report(&drawings->desc.routine, "reloaded %s", layer->content.file);
    }
}

static bool load_file(show_drawings_t *drawings, size_t index, const drawing_options_t *options,
                      problem_t *problem)
{
    const char *path = drawings->show->layers[index].content.file;
    bool is_shared;
    if (!file_watch_add(drawings->files, index, path, options, &is_shared, problem)) {
        return false;
    }
    if (!is_shared) {
        report_load(drawings, file_watch_content(drawings->files, index), path);
    }
    return true;
}

static bool load_text(show_drawings_t *drawings, size_t index, const drawing_options_t *options,
                      problem_t *problem)
{
    drawing_t *drawing = calloc(1, sizeof *drawing);
    if (!drawing) {
        return FAIL(problem, "out of memory");
    }
    drawings->texts[index] = drawing;
    const char *text = drawings->show->layers[index].content.text;
    if (!drawing_from_text(drawing, text, options, &drawings->desc.routine, problem)) {
        return false;
    }
    if (drawing->findings.of[FINDING_GLYPH].count > 0) {
        return FAIL(problem, "its text has a character that no font has; install one that does");
    }
    report_load(drawings, drawing, NULL);
    return true;
}

static drawing_options_t layer_drawing_options(const layer_t *layer, const rig_t *rig, bool live)
{
    drawing_options_t options = drawing_options_for(rig, layer->content.fps, live);
    options.style = layer->content.style;
    options.text_height = (float)layer->text_height;
    options.text_scrolls = layer->content.text && layer->scroll_per_s != 0;
    return options;
}

static bool load_layer(show_drawings_t *drawings, size_t index, problem_t *problem)
{
    const drawings_desc_t *desc = &drawings->desc;
    const layer_t *layer = &drawings->show->layers[index];
    const drawing_options_t options = layer_drawing_options(layer, desc->rig, desc->live);
    if (desc->quit && *desc->quit) {
        return FAIL(problem, "the show has stopped");
    }
    if (layer->content.file) {
        return load_file(drawings, index, &options, problem);
    }
    if (layer->content.text) {
        return load_text(drawings, index, &options, problem);
    }
    if (content_script(&layer->content)) {
        return script_text_is_readable(content_script(&layer->content), problem);
    }
    return true;
}

void show_drawings_load(show_drawings_t *drawings, const show_t *show, const drawings_desc_t *desc,
                        line_errors_t *errors)
{
    drawings->show = show;
    drawings->desc = *desc;
    const file_watch_desc_t watch = { .loader = &DRAWING_LOADER,
                                      .file_count = show->layer_count,
                                      .on_change = follow_change,
                                      .context = drawings };
    problem_t problem;
    drawings->files = file_watch_open(&watch, &problem);
    if (!drawings->files) {
        line_errors_add(errors, 0, &problem);
        return;
    }
    for (size_t i = 0; i < show->layer_count; i++) {
        if (show->layers[i].is_used && !load_layer(drawings, i, &problem)) {
            line_errors_add(errors, show->layers[i].line, &problem);
        }
    }
}

void show_drawings_free(show_drawings_t *drawings)
{
    file_watch_close(drawings->files);
    drawings->files = NULL;
    model_scratch_free(&drawings->scratch);
    for (size_t i = 0; i < SHOW_MAX_LAYERS; i++) {
        if (drawings->texts[i]) {
            drawing_free(drawings->texts[i]);
            free(drawings->texts[i]);
            drawings->texts[i] = NULL;
        }
    }
}

const drawing_t *show_drawings_get(const show_drawings_t *drawings, size_t layer)
{
    const drawing_t *text = drawings->texts[layer];
    return text ? text : file_watch_content(drawings->files, layer);
}

film_facts_t show_drawings_film(const show_drawings_t *drawings, size_t layer)
{
    const drawing_t *drawing = file_watch_content(drawings->files, layer);
    return drawing ? drawing->film : (film_facts_t){ 0 };
}

void show_drawings_update(show_drawings_t *drawings)
{
    for (size_t i = 0; i < drawings->show->layer_count; i++) {
        file_watch_update(drawings->files, i);
    }
}

bool show_drawings_draw(show_drawings_t *drawings, size_t layer, double time_s, picture_t *picture,
                        problem_t *problem)
{
    drawing_player_t player = { .rig = drawings->desc.rig,
                                .drawing = show_drawings_get(drawings, layer),
                                .fps = drawings->show->layers[layer].content.fps,
                                .scratch = &drawings->scratch };
    return drawing_player_draw(&player, time_s, picture, problem);
}
