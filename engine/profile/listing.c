#include "engine/profile/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/file_system.h"
#include "base/paths.h"
#include "base/user_files.h"
#include "engine/profile/shipped.h"

static const char ENDING[] = ".ini";

typedef struct {
    char text[NAME_MAX + 1];
} file_name_t;

typedef struct {
    file_name_t *items;
    size_t count, capacity;
    bool out_of_memory;
} file_names_t;

static void add_name(void *context, const char *name)
{
    file_names_t *names = context;
    if (!path_has_ending(name, ENDING)) {
        return;
    }
    if (!ARRAY_RESERVE(names->items, names->capacity, names->count + 1)) {
        names->out_of_memory = true;
        return;
    }
    snprintf(names->items[names->count].text, sizeof(file_name_t), "%s", name);
    names->count++;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static bool list_saved(profile_visitor_t *visit, void *context)
{
    char folder[PATH_MAX], path[PATH_MAX + sizeof(file_name_t)];
    problem_t no_home;
    file_names_t names = { 0 };
    if (user_file_path(USER_CONFIG, "profiles", false, folder, &no_home)) {
        folder_list(folder, add_name, &names);
    }
    if (names.count > 0) {
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    }
    for (size_t i = 0; i < names.count; i++) {
        char *name = names.items[i].text;
        snprintf(path, sizeof path, "%s/%s", folder, name);
        name[strlen(name) - strlen(ENDING)] = '\0';
        visit(context, name, path);
    }
    free(names.items);
    return !names.out_of_memory;
}

bool profiles_list(profile_visitor_t *visit, void *context)
{
    for (const shipped_profile_t *shipped = SHIPPED_PROFILES; shipped->name; shipped++) {
        // Each starts with a comment that says what it is for.
        const char *comment = shipped->text + strspn(shipped->text, "# ");
        char about[256];
        snprintf(about, sizeof about, "%.*s", (int)strcspn(comment, "\n"), comment);
        visit(context, shipped->name, about);
    }
    return list_saved(visit, context);
}
