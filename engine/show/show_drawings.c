#include "engine/show/show_drawings.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/paths.h"
#include "engine/sources/drawing_source.h"

static const double LOOK_INTERVAL_S = 0.2;

// Whether an item's file, as last seen, would load as `path` did with that stamp. The ending
// chooses the format, and missing files all have the same stamp.
static bool has_file(const show_drawings_t *drawings, size_t index, const char *path,
                     file_stamp_t stamp)
{
    const char *own = drawings->show->items[index].file;
    if (!own || !path || !file_stamp_equal(drawings->items[index].seen, stamp)) {
        return false;
    }
    const char *ending = strrchr(path, '.');
    return stamp.inode != 0 && ending ? path_has_ending(own, ending) : strcmp(own, path) == 0;
}

static loaded_t *find_loaded(const show_drawings_t *drawings, size_t index)
{
    for (size_t i = 0; i < drawings->show->item_count; i++) {
        loaded_t *loaded = drawings->items[i].loaded;
        if (loaded && has_file(drawings, index, loaded->path, loaded->stamp)) {
            return loaded;
        }
    }
    return NULL;
}

// An item's drawing, which is loaded unless another item has it. NULL on failure.
static loaded_t *find_or_load(const show_drawings_t *drawings, size_t index, problem_t *problem)
{
    loaded_t *loaded = find_loaded(drawings, index);
    if (loaded) {
        return loaded;
    }
    loaded = malloc(sizeof *loaded);
    if (!loaded) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    const item_t *item = &drawings->show->items[index];
    *loaded = (loaded_t){ .path = item->file, .stamp = drawings->items[index].seen };
    const drawing_desc_t desc = {
        .path = item->file, .text = item->text, .fps = item->fps, .for_live = drawings->live
    };
    if (!drawing_source_open(&loaded->source, &desc, &drawings->context, problem)) {
        free(loaded);
        return NULL;
    }
    return loaded;
}

static void release(loaded_t *loaded)
{
    if (!loaded) {
        return;
    }
    loaded->users--;
    if (loaded->users == 0) {
        problem_t cannot_fail;
        loaded->source.ops->close(loaded->source.self, false, &cannot_fail);
        free(loaded);
    }
}

static void give(show_drawings_t *drawings, size_t index, loaded_t *loaded)
{
    drawing_item_t *item = &drawings->items[index];
    loaded_t *old = item->loaded;
    loaded->users++;
    mutex_lock(&drawings->lock);
    item->loaded = loaded;
    mutex_unlock(&drawings->lock);
    item->tried = item->seen;
    release(old);
}

// Lists the item `first` and the later ones that are due for the same file, and takes them off
// this pass. Returns how many there are.
static size_t take_due(show_drawings_t *drawings, size_t first, size_t group[SHOW_MAX_ITEMS])
{
    const char *path = drawings->show->items[first].file;
    const file_stamp_t stamp = drawings->items[first].seen;
    size_t count = 0;
    for (size_t i = first; i < drawings->show->item_count; i++) {
        if (i == first || (drawings->items[i].due && has_file(drawings, i, path, stamp))) {
            drawings->items[i].due = false;
            group[count++] = i;
        }
    }
    return count;
}

static void load_group(show_drawings_t *drawings, size_t first, line_errors_t *errors)
{
    size_t group[SHOW_MAX_ITEMS];
    const size_t count = take_due(drawings, first, group);
    problem_t problem;
    loaded_t *loaded = find_or_load(drawings, first, &problem);
    for (size_t i = 0; i < count; i++) {
        if (loaded) {
            give(drawings, group[i], loaded);
        } else {
            line_errors_add(errors, drawings->show->items[group[i]].line, &problem);
        }
    }
}

void show_drawings_load(show_drawings_t *drawings, line_errors_t *errors)
{
    const show_t *show = drawings->show;
    // Not live, so that the drawings leave their files for us to watch.
    drawings->context = (source_context_t){ .rig = drawings->rig, .reporter = drawings->routine };
    drawings->lock = (mutex_t)MUTEX_INITIALIZER;
    // The stamps are taken first, so that a save during a load is noticed.
    for (size_t i = 0; i < show->item_count; i++) {
        const item_t *item = &show->items[i];
        drawings->items[i].due = item->file || item->text;
        if (item->file) {
            drawings->items[i].seen = file_stamp_of(item->file);
        }
    }
    for (size_t i = 0; i < show->item_count; i++) {
        if (drawings->items[i].due) {
            load_group(drawings, i, errors);
        }
    }
}

void show_drawings_free(show_drawings_t *drawings)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        release(drawings->items[i].loaded);
        drawings->items[i].loaded = NULL;
    }
}

// A change is due at the look after the one that finds it, unless the file is still growing. A file
// that a script saves over and over never settles. It is tried, but never blamed.
static void look_at(drawing_item_t *item, const char *path)
{
    const file_stamp_t before = item->seen;
    item->seen = file_stamp_of(path);
    item->settled = file_stamp_equal(item->seen, before);
    const bool growing = item->seen.inode == before.inode && item->seen.size > before.size;
    item->due = !growing && !file_stamp_equal(item->seen, item->tried) &&
                !file_stamp_equal(before, item->tried);
}

static void reload_group(show_drawings_t *drawings, size_t first)
{
    const show_t *show = drawings->show;
    size_t group[SHOW_MAX_ITEMS];
    const size_t count = take_due(drawings, first, group);
    problem_t problem;
    loaded_t *loaded = find_or_load(drawings, first, &problem);
    if (loaded && !drawings->broken[first]) {
        report(&drawings->routine, "reloaded %s", show->items[first].file);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t index = group[i];
        const item_t *item = &show->items[index];
        if (loaded) {
            give(drawings, index, loaded);
            if (atomic_exchange(&drawings->broken[index], false)) {
                report(&drawings->news, "%s:%d: %s is mended, and back in the playlist", show->path,
                       item->line, item->file);
            }
        } else if (drawings->items[index].settled) {
            drawings->items[index].tried = drawings->items[index].seen;
            drawings->broken[index] = true;
            report(&drawings->news, "%s:%d: skipped until it is mended: %s", show->path, item->line,
                   problem.text);
        }
    }
}

void show_drawings_refresh(show_drawings_t *drawings)
{
    const show_t *show = drawings->show;
    for (size_t i = 0; i < show->item_count; i++) {
        if (show->items[i].file) {
            look_at(&drawings->items[i], show->items[i].file);
        }
    }
    for (size_t i = 0; i < show->item_count; i++) {
        if (drawings->items[i].due) {
            reload_group(drawings, i);
        }
    }
}

static void *keep_watch(void *argument)
{
    show_drawings_t *drawings = argument;
    for (; drawings->watching; clock_sleep_s(LOOK_INTERVAL_S)) {
        show_drawings_refresh(drawings);
    }
    return NULL;
}

bool show_drawings_start_watching(show_drawings_t *drawings, problem_t *problem)
{
    drawings->watching = true;
    if (pthread_create(&drawings->thread, NULL, keep_watch, drawings) != 0) {
        drawings->watching = false;
        return FAIL(problem, "cannot start a thread");
    }
    return true;
}

void show_drawings_stop_watching(show_drawings_t *drawings)
{
    if (atomic_exchange(&drawings->watching, false)) {
        pthread_join(drawings->thread, NULL);
    }
}

bool show_drawings_draw(show_drawings_t *drawings, size_t item, double time_s, picture_t *picture,
                        problem_t *problem)
{
    mutex_lock(&drawings->lock);
    const source_t *source = &drawings->items[item].loaded->source;
    drawing_source_set_fps(source, drawings->show->items[item].fps);
    const bool drawn = source->ops->draw(source->self, time_s, picture, problem);
    mutex_unlock(&drawings->lock);
    return drawn;
}
