#include "input/script/script_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/paths.h"
#include "input/script/script_text.h"

static const double LOOK_INTERVAL_S = 0.1;

void script_files_free(script_files_t *files)
{
    free(files->items);
    *files = (script_files_t){ 0 };
}

bool script_file_name_is_below(const char *name)
{
    if (name[0] == '/' || strlen(name) > SCRIPT_FILE_NAME_BYTES) {
        return false;
    }
    for (const char *part = name; *part; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", length) == 0) {
            return false;
        }
        part += length;
    }
    return true;
}

bool script_files_add(script_files_t *files, const script_file_t *file)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, file->name) == 0) {
            return true;
        }
    }
    if (files->count == SCRIPT_MAX_FILES ||
        !ARRAY_RESERVE(files->items, files->capacity, files->count + 1)) {
        return false;
    }
    files->items[files->count++] = *file;
    return true;
}

bool script_file_locate(const script_file_t *file, const char *script, char path[PATH_MAX],
                        problem_t *problem)
{
    char target[PATH_MAX];
    if (!file->name[0]) {
        snprintf(path, PATH_MAX, "%s", script);
        return true;
    }
    if (!path_resolve(script, target, problem)) {
        return false;
    }
    return path_beside(target, file->name, path, problem);
}

bool script_files_were_saved(script_files_t *files, const char *script)
{
    const double now_s = clock_now_s();
    if (now_s < files->next_look_s) {
        return false;
    }
    bool saved = false;
    for (size_t i = 0; i < files->count; i++) {
        script_file_t *file = &files->items[i];
        char path[PATH_MAX];
        problem_t gone_for_now;
        if (script_file_locate(file, script, path, &gone_for_now)) {
            // Half a script is an error, so one that is still being written is waited for.
            const bool is_due = save_tracker_look(&file->saves, file_info_with_contents(path));
            saved |= is_due && file->saves.settled;
        }
    }
    files->next_look_s = now_s + save_look_rest_s(LOOK_INTERVAL_S, clock_now_s() - now_s);
    return saved;
}

bool script_files_check(const script_files_t *files, const char *script, problem_t *problem)
{
    for (size_t i = 0; i < files->count; i++) {
        const script_file_t *file = &files->items[i];
        if (!file->is_code) {
            continue;
        }
        char path[PATH_MAX];
        bytes_t text;
        if (!script_file_locate(file, script, path, problem) ||
            !script_text_read(path, &text, problem)) {
            return false;
        }
        const uint32_t checksum = script_text_checksum(text);
        whole_file_free(&text);
        if (checksum != file->checksum) {
            return FAIL(problem, "%s has changed", path);
        }
    }
    return true;
}
