#include "app/show/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "app/paths.h"
#include "app/sources/drawing_source.h"
#include "output/clock.h"

static const double LOOK_INTERVAL_S = 0.2;

// Whether an item's file, as last seen, would load as `path` did with that stamp. The ending
// chooses the format, and missing files all have the same stamp.
static bool has_file(const gallery_t *gallery, size_t index, const char *path, file_stamp_t stamp)
{
    const char *own = gallery->show->items[index].file;
    if (!own || !path || !file_stamp_equal(gallery->items[index].seen, stamp)) {
        return false;
    }
    const char *ending = strrchr(path, '.');
    return stamp.inode != 0 && ending ? path_has_ending(own, ending) : strcmp(own, path) == 0;
}

static loaded_t *find_loaded(const gallery_t *gallery, size_t index)
{
    for (size_t i = 0; i < gallery->show->item_count; i++) {
        loaded_t *loaded = gallery->items[i].loaded;
        if (loaded && has_file(gallery, index, loaded->path, loaded->stamp)) {
            return loaded;
        }
    }
    return NULL;
}

// An item's drawing, which is loaded unless another item has it. NULL on failure.
static loaded_t *find_or_load(const gallery_t *gallery, size_t index, problem_t *problem)
{
    loaded_t *loaded = find_loaded(gallery, index);
    if (loaded) {
        return loaded;
    }
    loaded = malloc(sizeof *loaded);
    if (!loaded) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    const item_t *item = &gallery->show->items[index];
    *loaded = (loaded_t){ .path = item->file, .stamp = gallery->items[index].seen };
    const drawing_desc_t desc = {
        .path = item->file, .text = item->text, .fps = item->fps, .for_live = gallery->live
    };
    if (!drawing_source_open(&loaded->source, &desc, &gallery->context, problem)) {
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

static void give(gallery_t *gallery, size_t index, loaded_t *loaded)
{
    gallery_item_t *item = &gallery->items[index];
    loaded_t *old = item->loaded;
    loaded->users++;
    pthread_mutex_lock(&gallery->lock);
    item->loaded = loaded;
    pthread_mutex_unlock(&gallery->lock);
    item->tried = item->seen;
    release(old);
}

// Lists the item `first` and the later ones that are due for the same file, and takes them off
// this pass. Returns how many there are.
static size_t take_due(gallery_t *gallery, size_t first, size_t group[SHOW_MAX_ITEMS])
{
    const char *path = gallery->show->items[first].file;
    const file_stamp_t stamp = gallery->items[first].seen;
    size_t count = 0;
    for (size_t i = first; i < gallery->show->item_count; i++) {
        if (i == first || (gallery->items[i].due && has_file(gallery, i, path, stamp))) {
            gallery->items[i].due = false;
            group[count++] = i;
        }
    }
    return count;
}

static void load_group(gallery_t *gallery, size_t first, mistakes_t *mistakes)
{
    size_t group[SHOW_MAX_ITEMS];
    const size_t count = take_due(gallery, first, group);
    problem_t problem;
    loaded_t *loaded = find_or_load(gallery, first, &problem);
    for (size_t i = 0; i < count; i++) {
        if (loaded) {
            give(gallery, group[i], loaded);
        } else {
            mistakes_add(mistakes, gallery->show->items[group[i]].line, &problem);
        }
    }
}

void gallery_load(gallery_t *gallery, mistakes_t *mistakes)
{
    const show_t *show = gallery->show;
    // Not live, so that the drawings leave their files for us to watch.
    gallery->context = (source_context_t){ .rig = gallery->rig, .reporter = gallery->routine };
    gallery->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    // The stamps are taken first, so that a save during a load is noticed.
    for (size_t i = 0; i < show->item_count; i++) {
        const item_t *item = &show->items[i];
        gallery->items[i].due = item->file || item->text;
        if (item->file) {
            gallery->items[i].seen = file_stamp_of(item->file);
        }
    }
    for (size_t i = 0; i < show->item_count; i++) {
        if (gallery->items[i].due) {
            load_group(gallery, i, mistakes);
        }
    }
}

void gallery_free(gallery_t *gallery)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        release(gallery->items[i].loaded);
        gallery->items[i].loaded = NULL;
    }
}

// A change is due at the look after the one that finds it, unless the file is still growing. A file
// that a script saves over and over never settles. It is tried, but never blamed.
static void look_at(gallery_item_t *item, const char *path)
{
    const file_stamp_t before = item->seen;
    item->seen = file_stamp_of(path);
    item->settled = file_stamp_equal(item->seen, before);
    const bool growing = item->seen.inode == before.inode && item->seen.size > before.size;
    item->due = !growing && !file_stamp_equal(item->seen, item->tried) &&
                !file_stamp_equal(before, item->tried);
}

static void reload_group(gallery_t *gallery, size_t first)
{
    const show_t *show = gallery->show;
    size_t group[SHOW_MAX_ITEMS];
    const size_t count = take_due(gallery, first, group);
    problem_t problem;
    loaded_t *loaded = find_or_load(gallery, first, &problem);
    if (loaded && !gallery->broken[first]) {
        report(&gallery->routine, "reloaded %s", show->items[first].file);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t index = group[i];
        const item_t *item = &show->items[index];
        if (loaded) {
            give(gallery, index, loaded);
            if (atomic_exchange(&gallery->broken[index], false)) {
                report(&gallery->news, "%s:%d: %s is mended, and back in the playlist", show->path,
                       item->line, item->file);
            }
        } else if (gallery->items[index].settled) {
            gallery->items[index].tried = gallery->items[index].seen;
            gallery->broken[index] = true;
            report(&gallery->news, "%s:%d: skipped until it is mended: %s", show->path, item->line,
                   problem.text);
        }
    }
}

void gallery_refresh(gallery_t *gallery)
{
    const show_t *show = gallery->show;
    for (size_t i = 0; i < show->item_count; i++) {
        if (show->items[i].file) {
            look_at(&gallery->items[i], show->items[i].file);
        }
    }
    for (size_t i = 0; i < show->item_count; i++) {
        if (gallery->items[i].due) {
            reload_group(gallery, i);
        }
    }
}

static void *keep_watch(void *argument)
{
    gallery_t *gallery = argument;
    for (; gallery->watching; clock_sleep_s(LOOK_INTERVAL_S)) {
        gallery_refresh(gallery);
    }
    return NULL;
}

bool gallery_start_watching(gallery_t *gallery, problem_t *problem)
{
    gallery->watching = true;
    if (pthread_create(&gallery->thread, NULL, keep_watch, gallery) != 0) {
        gallery->watching = false;
        return FAIL(problem, "cannot start a thread");
    }
    return true;
}

void gallery_stop_watching(gallery_t *gallery)
{
    if (atomic_exchange(&gallery->watching, false)) {
        pthread_join(gallery->thread, NULL);
    }
}

bool gallery_draw(gallery_t *gallery, size_t item, double time_s, picture_t *picture,
                  problem_t *problem)
{
    pthread_mutex_lock(&gallery->lock);
    const source_t *source = &gallery->items[item].loaded->source;
    drawing_source_set_fps(source, gallery->show->items[item].fps);
    const bool drawn = source->ops->draw(source->self, time_s, picture, problem);
    pthread_mutex_unlock(&gallery->lock);
    return drawn;
}
