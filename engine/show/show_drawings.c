#include "engine/show/show_drawings.h"

#include <stdlib.h>

#include "engine/sources/drawing_loader.h"
#include "engine/sources/drawing_player.h"
#include "input/script/script_text.h"

static void report_load(const show_drawings_t *drawings, const drawing_t *drawing, const char *path)
{
    const source_context_t context = { .reporter = drawings->routine };
    drawing_report_load(drawing, path, &context);
}

static void follow_change(void *context, const file_change_t *change)
{
    show_drawings_t *drawings = context;
    const show_t *show = drawings->show;
    const item_t *item = &show->items[change->file];
    const bool was_broken = atomic_exchange(&drawings->broken[change->file], !change->content);
    if (!change->content) {
        report(&drawings->news, "%s:%d: skipped until it is mended: %s", show->path, item->line,
               change->problem->text);
        return;
    }
    if (!change->is_shared) {
        report_load(drawings, change->content, item->file);
    }
    if (was_broken) {
        report(&drawings->news, "%s:%d: %s is mended, and back in the playlist", show->path,
               item->line, item->file);
    } else if (!change->is_shared) {
        report(&drawings->routine, "reloaded %s", item->file);
    }
}

static bool load_file(show_drawings_t *drawings, size_t index, const drawing_options_t *options,
                      problem_t *problem)
{
    const char *path = drawings->show->items[index].file;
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
    const char *text = drawings->show->items[index].text;
    if (!drawing_from_text(drawing, text, options, &drawings->routine, problem)) {
        return false;
    }
    if (drawing->findings.of[FINDING_GLYPH].count > 0) {
        return FAIL(problem, "its text has a character that no font has; install one that does");
    }
    report_load(drawings, drawing, NULL);
    return true;
}

static bool load_item(show_drawings_t *drawings, size_t index, problem_t *problem)
{
    const item_t *item = &drawings->show->items[index];
    drawing_options_t options = drawing_options_for(drawings->rig, item->fps, drawings->live);
    options.style = item->style;
    if (item->file) {
        return load_file(drawings, index, &options, problem);
    }
    if (item->text) {
        return load_text(drawings, index, &options, problem);
    }
    if (item_script(item)) {
        return script_text_is_readable(item_script(item), problem);
    }
    return true;
}

void show_drawings_load(show_drawings_t *drawings, line_errors_t *errors)
{
    const show_t *show = drawings->show;
    const file_watch_desc_t desc = { .loader = &DRAWING_LOADER,
                                     .file_count = show->item_count,
                                     .on_change = follow_change,
                                     .context = drawings };
    problem_t problem;
    drawings->files = file_watch_open(&desc, &problem);
    if (!drawings->files) {
        line_errors_add(errors, 0, &problem);
        return;
    }
    for (size_t i = 0; i < show->item_count; i++) {
        if (!load_item(drawings, i, &problem)) {
            line_errors_add(errors, show->items[i].line, &problem);
        }
    }
}

void show_drawings_free(show_drawings_t *drawings)
{
    file_watch_close(drawings->files);
    drawings->files = NULL;
    model_scratch_free(&drawings->scratch);
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        if (drawings->texts[i]) {
            drawing_free(drawings->texts[i]);
            free(drawings->texts[i]);
            drawings->texts[i] = NULL;
        }
    }
}

film_facts_t show_drawings_film(const show_drawings_t *drawings, size_t item)
{
    const drawing_t *drawing = file_watch_content(drawings->files, item);
    return drawing ? drawing->film : (film_facts_t){ 0 };
}

void show_drawings_update(show_drawings_t *drawings)
{
    for (size_t i = 0; i < drawings->show->item_count; i++) {
        file_watch_update(drawings->files, i);
    }
}

bool show_drawings_draw(show_drawings_t *drawings, size_t item, double time_s, picture_t *picture,
                        problem_t *problem)
{
    drawing_player_t player = { .rig = drawings->rig,
                                .drawing = drawings->texts[item],
                                .fps = drawings->show->items[item].fps,
                                .scratch = &drawings->scratch };
    if (!player.drawing) {
        player.drawing = file_watch_content(drawings->files, item);
    }
    return drawing_player_draw(&player, time_s, picture, problem);
}
