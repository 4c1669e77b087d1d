#include "engine/safety/stop_latch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/staged_file.h"

static const char LATCH_NAME[] = "emergency-stop", MARK_NAME[] = "last-stop",
                  TRIAL_NAME[] = "write-test", LINK_NAME[] = "emergency-stop-link";

static bool means_no_file(int cause)
{
    return cause == ENOENT || cause == ENOTDIR;
}

// The path of a latch that exists and that the runtime folder links to.
static bool find_linked_latch(char latch[PATH_MAX])
{
    char link[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(STOP_FOLDER_RUNTIME, LINK_NAME, false, link, &no_folder)) {
        return false;
    }
    const ssize_t length = readlink(link, latch, PATH_MAX - 1);
    latch[length > 0 ? length : 0] = '\0';
    return path_has_ending(latch, LATCH_NAME) && access(latch, F_OK) == 0;
}

static void remove_link(void)
{
    char link[PATH_MAX];
    problem_t no_folder;
    if (stop_folder_path(STOP_FOLDER_RUNTIME, LINK_NAME, false, link, &no_folder)) {
        unlink(link);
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
    // By renaming, so that no program finds it missing for a moment and takes that for a clearing.
    char fresh[PATH_MAX + 32];
    snprintf(fresh, sizeof fresh, "%s.%ld", link, (long)getpid());
    if (symlink(latch, fresh) != 0 || rename(fresh, link) != 0) {
        unlink(fresh);
    }
}

bool stop_latch_is_set(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t no_folder;
    struct stat info;
    if (folder == STOP_FOLDER_RUNTIME && find_linked_latch(path)) {
        return true;
    }
    if (!stop_folder_path(folder, LATCH_NAME, false, path, &no_folder)) {
        return false;
    }
    return lstat(path, &info) == 0 || !means_no_file(errno);
}

// Returns the descriptor, or -1. An empty file needs no free block and cannot be half written.
static int create_file(stop_folder_t folder, const char *name, char path[PATH_MAX],
                       problem_t *problem)
{
    if (!stop_folder_path(folder, name, true, path, problem)) {
        return -1;
    }
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0644);
    if (file < 0) {
        write_failed(problem, path);
    }
    return file;
}

static void sync_and_close(int file)
{
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

bool stop_latch_set(stop_folder_t folder, problem_t *problem)
{
    char path[PATH_MAX];
    const int file = create_file(folder, LATCH_NAME, path, problem);
    if (file < 0) {
        return stop_latch_is_set(folder);
    }
    sync_and_close(file);
    if (stop_folder_path(folder, "", false, path, problem)) {
        sync_and_close(open(path, O_RDONLY | O_CLOEXEC));
    }
    return true;
}

static bool remove_file(const char *path, problem_t *problem)
{
    if (unlink(path) != 0 && !means_no_file(errno)) {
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
    const int file = create_file(STOP_FOLDER_STATE, TRIAL_NAME, path, problem);
    if (file < 0) {
        return false;
    }
    close(file);
    if (unlink(path) != 0 && errno != ENOENT) {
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
static FILE *open_latch(int flags, const char *mode)
{
    char path[PATH_MAX];
    problem_t no_folder;
    if (!stop_folder_path(STOP_FOLDER_STATE, LATCH_NAME, false, path, &no_folder)) {
        return NULL;
    }
    const int file = open(path, flags | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    FILE *stream = fdopen(file, mode);
    if (!stream) {
        close(file);
    }
    return stream;
}

void stop_latch_read_dacs(latched_dacs_t *dacs)
{
    char line[DAC_SPEC_BYTES];
    FILE *latch = open_latch(O_RDONLY, "r");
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
    FILE *latch = open_latch(O_WRONLY | O_APPEND, "a");
    if (latch) {
        fprintf(latch, "%s\n", spec);
        fclose(latch);
    }
}

void stop_mark_set(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t unwritable;
    const int file = create_file(folder, MARK_NAME, path, &unwritable);
    if (file >= 0) {
        futimens(file, NULL);
        close(file);
    }
}

// The time of modification, which a change of owner or a backup leaves alone.
static struct timespec read_mark(stop_folder_t folder)
{
    char path[PATH_MAX];
    problem_t no_folder;
    struct stat info;
    if (!stop_folder_path(folder, MARK_NAME, false, path, &no_folder) || stat(path, &info) != 0) {
        return (struct timespec){ 0 };
    }
#ifdef __APPLE__
    return info.st_mtimespec;
#else
    return info.st_mtim;
#endif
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
    const struct timespec now = read_mark(folder), before = marks->times[folder];
    // A mark that has gone was tidied away, which is no stop.
    if (now.tv_sec == 0 || (now.tv_sec == before.tv_sec && now.tv_nsec == before.tv_nsec)) {
        return false;
    }
    marks->times[folder] = now;
    return true;
}
