#include "engine/safety/stop_latch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/file_system.h"
#include "base/paths.h"
#include "base/staged_file.h"

static const char LATCH_NAME[] = "emergency-stop", MARK_NAME[] = "last-stop",
                  TRIAL_NAME[] = "write-test", LINK_NAME[] = "emergency-stop-link";

// The path of a latch that exists and that the runtime folder links to.
static bool find_linked_latch(char latch[PATH_MAX])
{
    char link[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(STOP_FOLDER_RUNTIME, LINK_NAME, false, link, &no_folder)) {
        return false;
    }
    if (!link_read(link, latch)) {
        return false;
    }
    return path_has_ending(latch, LATCH_NAME) && file_exists(latch);
}

static void remove_link(void)
{
    char link[PATH_MAX];
    problem_t no_folder;
    if (stop_folder_path(STOP_FOLDER_RUNTIME, LINK_NAME, false, link, &no_folder)) {
        file_remove(link);
    }
}

void stop_latch_link(void)
{
    char latch[PATH_MAX], link[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(STOP_FOLDER_STATE, LATCH_NAME, false, latch, &no_folder) ||
        !stop_folder_path(STOP_FOLDER_RUNTIME, LINK_NAME, true, link, &no_folder)) {
        return;
    }
    // A program that found the link missing for a moment would take that for a clearing.
    link_replace(link, latch);
}

bool stop_latch_is_set(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t no_folder;
    if (folder == STOP_FOLDER_RUNTIME && find_linked_latch(path)) {
        return true;
    }
    if (!stop_folder_path(folder, LATCH_NAME, false, path, &no_folder)) {
        return false;
    }
    const file_kind_t kind = file_info_of_link(path).kind;
    return kind != FILE_MISSING && kind != FILE_NOT_IN_A_FOLDER;
}

static bool create_latch(stop_folder_t folder, problem_t *problem)
{
    char path[PATH_MAX];
    if (!stop_folder_path(folder, LATCH_NAME, true, path, problem)) {
        return false;
    }
    if (!file_create_synced(path)) {
        return write_failed(problem, path);
    }
    if (stop_folder_path(folder, "", false, path, problem)) {
        folder_sync(path);
    }
    return true;
}

bool stop_latch_set(stop_folder_t folder, problem_t *problem)
{
    if (create_latch(folder, problem)) {
        return true;
    }
    return stop_latch_is_set(folder);
}

static bool remove_file(const char *path, problem_t *problem)
{
    if (!file_remove(path)) {
        return FAIL(problem, "cannot remove %s: %s", path, strerror(errno));
    }
    return true;
}

bool stop_latch_remove(stop_folder_t folder, problem_t *problem)
{
    char path[PATH_MAX];
    if (folder == STOP_FOLDER_RUNTIME) {
        if (find_linked_latch(path) && !remove_file(path, problem)) {
            return false;
        }
        remove_link();
    }
    if (!stop_latch_is_set(folder)) {
        return true;
    }
    if (!stop_folder_path(folder, LATCH_NAME, false, path, problem)) {
        return false;
    }
    return remove_file(path, problem);
}

bool stop_latch_try(problem_t *problem)
{
    char path[PATH_MAX];
    if (!stop_folder_path(STOP_FOLDER_STATE, TRIAL_NAME, true, path, problem)) {
        return false;
    }
    if (!file_create(path) || !file_remove(path)) {
        return write_failed(problem, path);
    }
    return true;
}

// Does nothing if the DAC is there already, or if there is no room.
static void latched_dacs_add(latched_dacs_t *dacs, const char *spec)
{
    for (size_t i = 0; i < dacs->count; i++) {
        if (strcmp(dacs->specs[i], spec) == 0) {
            return;
        }
    }
    if (dacs->count < MAX_LATCHED_DACS && spec[0] && strlen(spec) < DAC_SPEC_BYTES - 1) {
        snprintf(dacs->specs[dacs->count], DAC_SPEC_BYTES, "%s", spec);
        dacs->count++;
    }
}

// It never makes the latch, which may have been cleared a moment ago.
static FILE *open_latch(FILE *(*open_file)(const char *path))
{
    char path[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(STOP_FOLDER_STATE, LATCH_NAME, false, path, &no_folder)) {
        return NULL;
    }
    return open_file(path);
}

void stop_latch_read_dacs(latched_dacs_t *dacs)
{
    char line[DAC_SPEC_BYTES];
    FILE *latch = open_latch(file_open_to_read);
    if (!latch) {
        return;
    }
    for (size_t i = 0; i < MAX_LATCHED_DACS && fgets(line, sizeof line, latch); i++) {
        line[strcspn(line, "\r\n")] = '\0';
        latched_dacs_add(dacs, line);
    }
    fclose(latch);
}

void stop_latch_add_dac(const char *spec)
{
    latched_dacs_t dacs = { 0 };
    stop_latch_read_dacs(&dacs);
    const size_t known = dacs.count;
    latched_dacs_add(&dacs, spec);
    if (dacs.count == known) {
        return;
    }
    FILE *latch = open_latch(file_open_to_append);
    if (latch) {
        fprintf(latch, "%s\n", spec);
        fclose(latch);
    }
}

void stop_mark_set(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t unwritable;
    if (stop_folder_path(folder, MARK_NAME, true, path, &unwritable)) {
        file_touch(path);
    }
}

// The time of writing, which a change of owner or a backup leaves alone.
static file_time_t read_mark(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(folder, MARK_NAME, false, path, &no_folder)) {
        return (file_time_t){ 0 };
    }
    return file_info_of(path).written;
}

stop_marks_t stop_marks_read(void)
{
    stop_marks_t marks;
    for (int folder = 0; folder < STOP_FOLDER_COUNT; folder++) {
        marks.times[folder] = read_mark((stop_folder_t)folder);
    }
    return marks;
}

bool stop_mark_changed(stop_marks_t *marks, stop_folder_t folder)
{
    const file_time_t now = read_mark(folder);
    // A mark that has gone was tidied away, which is no stop.
    if (now.s == 0 || file_time_equal(now, marks->times[folder])) {
        return false;
    }
    marks->times[folder] = now;
    return true;
}
