#include "engine/play/replay_scripts.h"

#include <string.h>

#include "base/paths.h"

static void put_words(replay_writer_t *writer, const char *text)
{
    replay_put(writer, strlen(text), 2);
    replay_put_bytes(writer, (const uint8_t *)text, strlen(text));
}

// `text` has room for `size` bytes with the NUL.
static bool take_words(replay_reader_t *reader, char *text, size_t size)
{
    const size_t length = (size_t)replay_take(reader, 2);
    if (length >= size) {
        return false;
    }
    replay_take_text(reader, text, (int)length);
    return !reader->overran && strlen(text) == length;
}

static size_t count_code(const script_files_t *files)
{
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        count += files->items[i].is_code;
    }
    return count;
}

// One that was only in the menu needs no path.
static void put_entry(replay_writer_t *writer, const script_entry_t *entry)
{
    const script_files_t *files = &entry->files;
    char resolved[PATH_MAX];
    problem_t gone;
    const char *path = "";
    if (files->count > 0) {
        const bool is_resolved = path_resolve(entry->path, resolved, &gone);
        path = is_resolved && script_is_named(resolved) ? resolved : entry->path;
    }
    put_words(writer, path);
    put_words(writer, entry->title);
    replay_put(writer, (uint64_t)entry->set.most_players, 1);
    replay_put(writer, count_code(files), 1);
    for (const script_file_t *file = files->items; file && file < files->items + files->count;
         file++) {
        if (file->is_code) {
            put_words(writer, file->name);
            replay_put(writer, file->checksum, 4);
        }
    }
}

void replay_put_scripts(replay_writer_t *writer, const lineup_t *lineup, const params_t *params)
{
    replay_put(writer, (uint64_t)lineup_script_file_count(lineup), 1);
    for (int i = 0; i < lineup->count; i++) {
        const script_entry_t *entry = script_file_entry_of(lineup->sets[i]);
        if (entry) {
            put_entry(writer, entry);
        }
    }
    replay_put(writer, params->count, 1);
    for (size_t i = 0; i < params->count; i++) {
        put_words(writer, params->items[i].name);
        put_words(writer, params->items[i].value);
    }
}

static bool take_file(replay_reader_t *reader, script_files_t *files)
{
    script_file_t file = { .is_code = true };
    if (!take_words(reader, file.name, sizeof file.name)) {
        return false;
    }
    file.checksum = (uint32_t)replay_take(reader, 4);
    // The script itself comes first, and a replay may lead to no file but code.
    const bool is_module = script_is_named(file.name) && script_file_name_is_below(file.name);
    if (files->count == 0 ? file.name[0] != '\0' : !is_module) {
        return false;
    }
    return script_files_add(files, &file);
}

static bool take_entry(replay_reader_t *reader, script_entries_t *entries)
{
    char path[PATH_MAX];
    problem_t untold;
    if (!take_words(reader, path, sizeof path)) {
        return false;
    }
    script_entry_t *entry = script_entries_add(entries, path, &untold);
    if (!entry || !take_words(reader, entry->title, sizeof entry->title)) {
        return false;
    }
    const int seats = (int)replay_take(reader, 1);
    entry->set.most_players = seats;
    const uint64_t file_count = replay_take(reader, 1);
    for (uint64_t i = 0; i < file_count; i++) {
        if (!take_file(reader, &entry->files)) {
            return false;
        }
    }
    // Nothing may be run that no checksum covers.
    if (file_count == 0) {
        entry->path[0] = '\0';
    }
    return seats >= 1 && seats <= PLAYER_COUNT && (file_count == 0 || script_is_named(path));
}

bool replay_take_scripts(replay_reader_t *reader, script_entries_t *entries, params_t *params)
{
    const uint64_t entry_count = replay_take(reader, 1);
    for (uint64_t i = 0; i < entry_count; i++) {
        if (!take_entry(reader, entries)) {
            return false;
        }
    }
    const uint64_t param_count = replay_take(reader, 1);
    for (uint64_t i = 0; i < param_count; i++) {
        param_t param;
        problem_t untold;
        if (!take_words(reader, param.name, sizeof param.name) ||
            !take_words(reader, param.value, sizeof param.value) ||
            !params_set(params, param.name, param.value, false, &untold)) {
            return false;
        }
    }
    return !reader->overran;
}

enum { MOST_PLACES = 5 };

typedef struct {
    char paths[MOST_PLACES][PATH_MAX];
    size_t count;
} places_t;

// With its folder as well, since a game of several files is FOLDER/main.lua.
static void list_places(const char *recorded, const char *replay_path, places_t *places)
{
    snprintf(places->paths[places->count++], PATH_MAX, "%s", recorded);
    const char *tail = recorded + strlen(recorded);
    for (int parts = 1; parts <= 2 && tail > recorded; parts++) {
        do {
            tail--;
        } while (tail > recorded && tail[-1] != '/');
        problem_t left_out;
        places->count += path_beside(replay_path, tail, places->paths[places->count], &left_out);
        places->count += games_folder_path(tail, places->paths[places->count], &left_out);
    }
}

static bool find_script(script_entry_t *entry, const char *replay_path, const char *named,
                        problem_t *problem)
{
    places_t places = { 0 };
    if (named) {
        snprintf(places.paths[places.count++], PATH_MAX, "%s", named);
    } else {
        list_places(entry->path, replay_path, &places);
    }
    problem_t first_fault = { "" };
    for (size_t i = 0; i < places.count; i++) {
        if (script_files_check(&entry->files, places.paths[i], problem)) {
            memcpy(entry->path, places.paths[i], sizeof entry->path);
            return true;
        }
        if (!first_fault.text[0] && (named || file_exists(places.paths[i]))) {
            first_fault = *problem;
        }
    }
    if (first_fault.text[0]) {
        return FAIL(problem, "%s needs the script with which it was recorded, but %s", replay_path,
                    first_fault.text);
    }
    return FAIL(problem,
                "%s needs the script %s, which is missing; put it beside the replay, or name it "
                "after `play`",
                replay_path, entry->path);
}

bool replay_find_scripts(script_entries_t *entries, const char *replay_path, const char *named,
                         problem_t *problem)
{
    bool any_played = false;
    for (size_t i = 0; i < entries->count; i++) {
        script_entry_t *entry = entries->items[i];
        if (entry->files.count > 0 && !find_script(entry, replay_path, named, problem)) {
            return false;
        }
        any_played |= entry->files.count > 0;
    }
    if (named && !any_played) {
        return FAIL(problem, "%s is not a replay of a script; name no game", replay_path);
    }
    return true;
}
