#include "base/file_info.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_system.h"
#include "base/paths.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static file_info_t info_of_failure(void)
{
    switch (errno) {
    case ENOENT:
        return (file_info_t){ .kind = FILE_MISSING };
    case ENOTDIR:
        return (file_info_t){ .kind = FILE_NOT_IN_A_FOLDER };
    default:
        return (file_info_t){ .kind = FILE_UNKNOWN };
    }
}

static file_kind_t kind_of(mode_t mode)
{
    if (S_ISREG(mode)) {
        return FILE_REGULAR;
    }
    return S_ISDIR(mode) ? FILE_FOLDER : FILE_OTHER;
}

static file_info_t info_of_status(const struct stat *status)
{
    return (file_info_t){
        .kind = kind_of(status->st_mode),
        .device = (uint64_t)status->st_dev,
        .inode = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .written = { status->st_mtim.tv_sec, status->st_mtim.tv_nsec },
        .changed = { status->st_ctim.tv_sec, status->st_ctim.tv_nsec },
        .permissions = status->st_mode & 0777,
        .is_private = status->st_uid == geteuid() && !(status->st_mode & S_IWOTH),
    };
}

file_info_t file_info_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return info_of_failure();
    }
    return info_of_status(&status);
}

file_info_t file_info_of_link(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0) {
        return info_of_failure();
    }
    return info_of_status(&status);
}

typedef struct {
    const char *folder;
    file_info_t sum;
} contents_t;

static void count_in(void *context, const char *name)
{
    contents_t *contents = context;
    char path[PATH_MAX];
    problem_t too_long;
    if (name[0] == '.' || !path_within(contents->folder, name, path, &too_long)) {
        return;
    }
    const file_info_t info = file_info_of(path);
    file_time_t *latest = &contents->sum.changed;
    if (info.changed.s > latest->s ||
        (info.changed.s == latest->s && info.changed.ns > latest->ns)) {
        *latest = info.changed;
    }
    contents->sum.size += info.size;
}

file_info_t file_info_with_contents(const char *path)
{
    contents_t contents = { path, file_info_of(path) };
    if (contents.sum.kind == FILE_FOLDER) {
        contents.sum.size = 0;
        contents.sum.changed = (file_time_t){ 0 };
        folder_list(path, count_in, &contents);
    }
    return contents.sum;
}
