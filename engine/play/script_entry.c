#include "engine/play/script_entry.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_system.h"
#include "base/letter_case.h"
#include "base/paths.h"
#include "base/user_files.h"
#include "input/script/built_in.h"

static const char MAIN_FILE[] = "main.lua";

script_entry_t *script_entry_of(const rule_set_t *set)
{
    return set && set->type->is_script ? (script_entry_t *)set->rules : NULL;
}

script_entry_t *script_file_entry_of(const rule_set_t *set)
{
    script_entry_t *entry = script_entry_of(set);
    return entry && !entry->built_in ? entry : NULL;
}

int lineup_script_file_count(const lineup_t *lineup)
{
    int count = 0;
    for (int i = 0; i < lineup->count; i++) {
        count += script_file_entry_of(lineup->sets[i]) != NULL;
    }
    return count;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Cuts no character in half.
static void copy_start(char *copy, size_t size, const char *text, size_t length)
{
    if (length >= size) {
        length = size - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) {
            length--;
        }
    }
    snprintf(copy, size, "%.*s", (int)length, text);
}

static void name_entry(script_entry_t *entry)
{
    const char *file = last_part(entry->path);
    const size_t ending = script_is_named(file) ? strlen(".lua") : 0;
    copy_start(entry->name, sizeof entry->name, file, strlen(file) - ending);
    char beside[PATH_MAX], folder[PATH_MAX];
    problem_t keeps_name;
    if (same_word(file, MAIN_FILE) && path_beside(entry->path, ".", beside, &keeps_name) &&
        path_resolve(beside, folder, &keeps_name)) {
        copy_start(entry->name, sizeof entry->name, last_part(folder), strlen(last_part(folder)));
    }
}

static void take_title_from_name(script_entry_t *entry)
{
    copy_start(entry->title, sizeof entry->title, entry->name, strlen(entry->name));
    for (char *c = entry->title; *c; c++) {
        *c = (char)(*c == '_' || *c == '-' ? ' ' : toupper((unsigned char)*c));
    }
}

static script_entry_t *add_entry(script_entries_t *entries, const char *path, problem_t *problem)
{
    script_entry_t *entry = calloc(1, sizeof *entry);
    if (!entry) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    snprintf(entry->path, sizeof entry->path, "%s", path);
    entry->type =
        (game_type_t){ .name = SCRIPT_GAME_NAME, .title = entry->title, .is_script = true };
    entry->set = (rule_set_t){ .type = &entry->type,
                               .name = entry->name,
                               .title = entry->title,
                               .rules = entry,
                               .most_players = 1,
                               .scored = true };
    entries->items[entries->count++] = entry;
    return entry;
}

script_entry_t *script_entries_add(script_entries_t *entries, const char *path, problem_t *problem)
{
    size_t file_count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        file_count += !entries->items[i]->built_in;
    }
    if (file_count == LINEUP_MAX_SCRIPTS) {
        problem_set(problem, "the menu has room for %d scripts", LINEUP_MAX_SCRIPTS);
        return NULL;
    }
    script_entry_t *entry = add_entry(entries, path, problem);
    if (entry) {
        name_entry(entry);
        take_title_from_name(entry);
    }
    return entry;
}

script_entry_t *script_entries_add_built_in(script_entries_t *entries, const built_in_game_t *game,
                                            problem_t *problem)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->items[i]->built_in == game) {
            return entries->items[i];
        }
    }
    script_entry_t *entry = add_entry(entries, game->path, problem);
    if (!entry) {
        return NULL;
    }
    entry->built_in = game;
    entry->type.name = game->name;
    entry->set.name = game->rules;
    snprintf(entry->name, sizeof entry->name, "%s", game->name);
    if (!script_entry_read_heading(entry, problem)) {
        return NULL;
    }
    return entry;
}

void script_entries_free(script_entries_t *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        script_files_free(&entries->items[i]->files);
        free(entries->items[i]);
    }
    entries->count = 0;
}

bool script_entries_are_unchanged(const script_entries_t *entries, problem_t *problem)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (!script_files_check(&entries->items[i]->files, entries->items[i]->path, problem)) {
            return false;
        }
    }
    return true;
}

static bool read_heading(const script_entry_t *entry, script_heading_t *heading, problem_t *problem)
{
    if (entry->built_in) {
        return script_text_heading(built_in_text(entry->path), entry->path, heading, problem);
    }
    bytes_t text;
    if (!script_text_read(entry->path, &text, problem)) {
        return false;
    }
    const bool read = script_text_heading(text, entry->path, heading, problem);
    whole_file_free(&text);
    return read;
}

bool script_entry_read_heading(script_entry_t *entry, problem_t *problem)
{
    script_heading_t heading;
    if (!read_heading(entry, &heading, problem)) {
        return false;
    }
    take_title_from_name(entry);
    if (heading.title[0]) {
        snprintf(entry->title, sizeof entry->title, "%s", heading.title);
    }
    snprintf(entry->summary, sizeof entry->summary, "%s", heading.summary);
    entry->set.summary = entry->summary[0] ? entry->summary : NULL;
    entry->set.most_players =
        heading.players > entry->fewest_seats ? heading.players : entry->fewest_seats;
    return true;
}

bool games_folder_path(const char *name, char path[PATH_MAX], problem_t *problem)
{
    char folder[PATH_MAX];
    if (!user_file_path(USER_DATA, "games/", false, folder, problem)) {
        return false;
    }
    return path_beside(folder, name, path, problem);
}

typedef struct {
    char **paths;
    size_t count, capacity;
    const reporter_t *reporter;
} found_scripts_t;

// A folder without a main.lua may hold the scripts' drawings or modules.
static void consider(void *context, const char *name)
{
    found_scripts_t *found = context;
    char inner[PATH_MAX], path[PATH_MAX];
    problem_t too_long;
    snprintf(inner, sizeof inner, "%s/%s", name, MAIN_FILE);
    if (name[0] == '.' ||
        !games_folder_path(script_is_named(name) ? name : inner, path, &too_long)) {
        return;
    }
    if (!script_is_named(name) && !file_exists(path)) {
        return;
    }
    char *copy = strdup(path);
    if (!copy || !ARRAY_RESERVE(found->paths, found->capacity, found->count + 1)) {
        report(found->reporter, "%s is not in the menu: out of memory", path);
        free(copy);
        return;
    }
    found->paths[found->count++] = copy;
}

static int compare_paths(const void *first, const void *second)
{
    const char *const *a = first, *const *b = second;
    const int order = strcasecmp(*a, *b);
    return order ? order : strcmp(*a, *b);
}

void script_entries_add_users(script_entries_t *entries, const reporter_t *reporter)
{
    char folder[PATH_MAX];
    problem_t problem;
    if (!games_folder_path("", folder, &problem) || !file_exists(folder)) {
        return;
    }
    found_scripts_t found = { .reporter = reporter };
    if (!folder_list(folder, consider, &found)) {
        report(reporter, "cannot read %s: %s", folder, strerror(errno));
    }
    if (found.count > 0) {
        qsort(found.paths, found.count, sizeof *found.paths, compare_paths);
    }
    for (size_t i = 0; i < found.count; i++) {
        script_entry_t *entry = script_entries_add(entries, found.paths[i], &problem);
        if (!entry) {
            report(reporter, "%s is not in the menu: %s", found.paths[i], problem.text);
        } else if (!script_entry_read_heading(entry, &problem)) {
            report(reporter, "%s", problem.text);
        }
        free(found.paths[i]);
    }
    free(found.paths);
}
