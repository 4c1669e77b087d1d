#include "input/frame_files.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/file_system.h"

static const char DIGITS[] = "0123456789";

typedef struct {
    frame_files_t *files;
    bool is_too_long, lacks_memory;
} listing_t;

// Moves both past their numbers, which may have any length.
static int compare_numbers(const char **a, const char **b)
{
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t length = strspn(*a, DIGITS), other_length = strspn(*b, DIGITS);
    if (length != other_length) {
        return length < other_length ? -1 : 1;
    }
    const int order = strncmp(*a, *b, length);
    *a += length;
    *b += length;
    return order;
}

int frame_names_compare(const char *a, const char *b)
{
    int order = 0;
    for (const char *x = a, *y = b; order == 0 && (*x || *y);) {
        if (isdigit((unsigned char)*x) && isdigit((unsigned char)*y)) {
            order = compare_numbers(&x, &y);
        } else {
            order = tolower((unsigned char)*x) - tolower((unsigned char)*y);
            x++;
            y++;
        }
    }
    return order != 0 ? order : strcmp(a, b);
}

static int by_name(const void *a, const void *b)
{
    return frame_names_compare(*(char *const *)a, *(char *const *)b);
}

static void add_name(void *context, const char *name)
{
    listing_t *listing = context;
    frame_files_t *files = listing->files;
    if (name[0] == '.') {
        return;
    }
    if (files->count == FRAME_FILES_MAX) {
        listing->is_too_long = true;
        return;
    }
    char *copy = strdup(name);
    if (!copy || !ARRAY_RESERVE(files->names, files->capacity, files->count + 1)) {
        free(copy);
        listing->lacks_memory = true;
        return;
    }
    files->names[files->count++] = copy;
}

bool frame_files_list(frame_files_t *files, const char *folder, problem_t *problem)
{
    listing_t listing = { .files = files };
    if (!folder_list(folder, add_name, &listing)) {
        return FAIL(problem, "cannot read the folder %s: %s", folder, strerror(errno));
    }
    if (listing.is_too_long) {
        return FAIL(problem,
                    "%s holds more than the limit of %d files; split it, or make it a film", folder,
                    FRAME_FILES_MAX);
    }
    if (listing.lacks_memory) {
        return FAIL(problem, "out of memory");
    }
    if (files->count > 1) {
        qsort(files->names, files->count, sizeof *files->names, by_name);
    }
    return true;
}

void frame_files_free(frame_files_t *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->names[i]);
    }
    free(files->names);
    *files = (frame_files_t){ 0 };
}
