#include "app/show/gallery.h"

#include "app/sources/drawing_source.h"
#include "output/clock.h"

static const double LOOK_INTERVAL_S = 0.2;

static bool open_drawing(const gallery_t *gallery, const item_t *item, source_t *source,
                         problem_t *problem)
{
    const drawing_desc_t desc = {
        .path = item->file, .text = item->text, .fps = item->fps, .for_live = gallery->live
    };
    return drawing_source_open(source, &desc, &gallery->context, problem);
}

static void close_drawing(source_t *source)
{
    problem_t cannot_fail;
    if (source->ops) {
        source->ops->close(source->self, false, &cannot_fail);
    }
    *source = (source_t){ 0 };
}

void gallery_load(gallery_t *gallery, mistakes_t *mistakes)
{
    // Not live, so that the drawings leave their files for us to watch.
    gallery->context = (source_context_t){ .rig = gallery->rig, .reporter = gallery->routine };
    gallery->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (size_t i = 0; i < gallery->show->item_count; i++) {
        const item_t *item = &gallery->show->items[i];
        hanging_t *hanging = &gallery->hangings[i];
        problem_t problem;
        if (item->file) {
            hanging->tried = hanging->seen = file_stamp_of(item->file);
        }
        if ((item->file || item->text) &&
            !open_drawing(gallery, item, &hanging->source, &problem)) {
            mistakes_add(mistakes, item->line, &problem);
        }
    }
}

void gallery_free(gallery_t *gallery)
{
    for (size_t i = 0; i < SHOW_MAX_ITEMS; i++) {
        close_drawing(&gallery->hangings[i].source);
    }
}

static void replace(gallery_t *gallery, size_t index, source_t fresh)
{
    const item_t *item = &gallery->show->items[index];
    pthread_mutex_lock(&gallery->lock);
    source_t old = gallery->hangings[index].source;
    gallery->hangings[index].source = fresh;
    pthread_mutex_unlock(&gallery->lock);
    close_drawing(&old);
    if (atomic_exchange(&gallery->broken[index], false)) {
        report(&gallery->news, "%s:%d: %s is mended, and back in the playlist", gallery->show->path,
               item->line, item->file);
    } else {
        report(&gallery->routine, "reloaded %s", item->file);
    }
}

static void refresh_file(gallery_t *gallery, size_t index)
{
    const item_t *item = &gallery->show->items[index];
    hanging_t *hanging = &gallery->hangings[index];
    const file_stamp_t before = hanging->seen;
    hanging->seen = file_stamp_of(item->file);
    if (file_stamp_equal(hanging->seen, hanging->tried) ||
        file_stamp_equal(before, hanging->tried)) {
        return;
    }
    // A file that a script saves over and over never settles. It is tried, but never blamed.
    const bool settled = file_stamp_equal(hanging->seen, before);
    const bool growing = hanging->seen.inode == before.inode && hanging->seen.size > before.size;
    source_t fresh;
    problem_t problem;
    if (!growing && open_drawing(gallery, item, &fresh, &problem)) {
        hanging->tried = hanging->seen;
        replace(gallery, index, fresh);
    } else if (settled) {
        hanging->tried = hanging->seen;
        gallery->broken[index] = true;
        report(&gallery->news, "%s:%d: skipped until it is mended: %s", gallery->show->path,
               item->line, problem.text);
    }
}

void gallery_refresh(gallery_t *gallery)
{
    for (size_t i = 0; i < gallery->show->item_count; i++) {
        if (gallery->show->items[i].file) {
            refresh_file(gallery, i);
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
    const source_t *source = &gallery->hangings[item].source;
    const bool drawn = source->ops->draw(source->self, time_s, picture, problem);
    pthread_mutex_unlock(&gallery->lock);
    return drawn;
}
