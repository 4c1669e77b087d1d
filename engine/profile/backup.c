#include "engine/profile/backup.h"

#include <string.h>

#include "base/file_info.h"
#include "base/ini_file.h"
#include "base/staged_file.h"
#include "base/whole_file.h"

enum { MAX_MEGABYTES = INI_FILE_MAX_BYTES >> 20, ENDING_BYTES = 32 };

bool backup_file_holds(const char *path, const char *text, size_t size)
{
    bytes_t held;
    problem_t unreadable;
    if (!whole_file_read(path, MAX_MEGABYTES, &held, &unreadable)) {
        return false;
    }
    const bool same = held.size == size && memcmp(held.data, text, size) == 0;
    whole_file_free(&held);
    return same;
}

static bool name_is_taken(const char *path)
{
    return file_info_exists(file_info_of_link(path));
}

static bool move_aside(const char *backup, const reporter_t *reporter, problem_t *problem)
{
    char earlier[PATH_MAX + 2 * ENDING_BYTES];
    unsigned number = 0;
    do {
        number++;
        snprintf(earlier, sizeof earlier, "%s.%u", backup, number);
    } while (name_is_taken(earlier));
    if (rename(backup, earlier) != 0) {
        return write_failed(problem, earlier);
    }
    report(reporter, "the earlier %s is kept as %s", backup, earlier);
    return true;
}

static bool write_backup(const char *backup, bytes_t old, unsigned permissions,
                         const reporter_t *reporter, problem_t *problem)
{
    if (name_is_taken(backup) && !move_aside(backup, reporter, problem)) {
        return false;
    }
    staged_file_t file;
    if (!staged_file_open(&file, backup, problem)) {
        return false;
    }
    staged_file_set_permissions(&file, permissions);
    fwrite(old.data, 1, old.size, file.stream);
    return staged_file_commit(&file, problem);
}

bool backup_keep(const char *path, const reporter_t *reporter, problem_t *problem)
{
    const file_info_t info = file_info_of(path);
    if (info.kind != FILE_REGULAR || info.size == 0) {
        return true;
    }
    bytes_t old;
    if (!whole_file_read(path, MAX_MEGABYTES, &old, problem)) {
        return false;
    }
    char backup[PATH_MAX + ENDING_BYTES];
    snprintf(backup, sizeof backup, "%s.bak", path);
    // A link is no copy: it may lead to the very file that is to be replaced.
    bool kept = file_info_of_link(backup).kind == FILE_REGULAR &&
                backup_file_holds(backup, old.data, old.size);
    if (!kept) {
        kept = write_backup(backup, old, info.permissions, reporter, problem);
    }
    whole_file_free(&old);
    if (kept) {
        report(reporter, "the old %s is kept as %s", path, backup);
    }
    return kept;
}
