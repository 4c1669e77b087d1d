#include "engine/calibrate/arrivals.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/file_system.h"
#include "base/paths.h"

// The last three cannot be read, but whoever copies one is to be told so.
static const char *const ENDINGS[] = { ".jpg", ".jpeg", ".png", ".heic", ".heif", ".dng" };

static bool is_picture(const char *name)
{
    // Copying programs keep half a file, and macOS its notes, under a hidden name.
    if (name[0] == '.') {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (path_has_ending(name, ENDINGS[i])) {
            return true;
        }
    }
    return false;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const arrival_t *)a)->name, ((const arrival_t *)b)->name);
}

static bool is_known(const arrivals_t *arrivals, const char *name)
{
    const arrival_t wanted = { .name = (char *)name };
    return arrivals->sorted_count > 0 &&
           bsearch(&wanted, arrivals->files, arrivals->sorted_count, sizeof wanted, by_name);
}

static void note_name(void *context, const char *name)
{
    arrivals_t *arrivals = context;
    if (!is_picture(name) || is_known(arrivals, name) ||
        !ARRAY_RESERVE(arrivals->files, arrivals->capacity, arrivals->count + 1)) {
        return;
    }
    char *copy = strdup(name);
    if (copy) {
        arrivals->files[arrivals->count] = (arrival_t){ .name = copy };
        arrivals->count++;
    }
}

static void look_at(arrival_t *file)
{
    const file_info_t now = file_info_of(file->name);
    if (!file_info_same_save(now, file->seen)) {
        *file = (arrival_t){ .name = file->name, .seen = now };
    } else if (file->quiet_looks < ARRIVAL_QUIET_LOOKS) {
        file->quiet_looks++;
    }
}

void arrivals_look(arrivals_t *arrivals)
{
    folder_list(".", note_name, arrivals);
    if (arrivals->count > arrivals->sorted_count) {
        qsort(arrivals->files, arrivals->count, sizeof *arrivals->files, by_name);
        arrivals->sorted_count = arrivals->count;
    }
    for (size_t i = 0; i < arrivals->count; i++) {
        look_at(&arrivals->files[i]);
    }
}

void arrivals_init(arrivals_t *arrivals)
{
    *arrivals = (arrivals_t){ 0 };
    arrivals_look(arrivals);
    for (size_t i = 0; i < arrivals->count; i++) {
        arrivals->files[i].handled = true;
    }
}

void arrivals_free(arrivals_t *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        free(arrivals->files[i].name);
    }
    free(arrivals->files);
    *arrivals = (arrivals_t){ 0 };
}

const char *arrivals_take(arrivals_t *arrivals)
{
    for (size_t i = 0; i < arrivals->count; i++) {
        arrival_t *file = &arrivals->files[i];
        const bool whole = file->quiet_looks == ARRIVAL_QUIET_LOOKS &&
                           file->seen.kind == FILE_REGULAR && file->seen.size > 0;
        if (whole && !file->handled) {
            file->handled = true;
            return file->name;
        }
    }
    return NULL;
}
