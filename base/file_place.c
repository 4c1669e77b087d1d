#include "base/file_place.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/paths.h"

static file_place_t place_of_status(const struct stat *info, const char *new_name)
{
    return (file_place_t){ !S_ISCHR(info->st_mode), (uint64_t)info->st_dev, info->st_ino,
                           new_name };
}

file_place_t file_place_of(const char *path)
{
    char folder[PATH_MAX];
    problem_t too_long;
    struct stat info;
    if (stat(path, &info) == 0) {
        return place_of_status(&info, "");
    }
    if (!path_beside(path, ".", folder, &too_long) || stat(folder, &info) != 0) {
        return (file_place_t){ 0 };
    }
    const char *slash = strrchr(path, '/');
    return place_of_status(&info, slash ? slash + 1 : path);
}

file_place_t file_place_of_stream(FILE *stream)
{
    struct stat info;
    if (fstat(fileno(stream), &info) != 0) {
        return (file_place_t){ 0 };
    }
    return place_of_status(&info, "");
}

bool file_place_equal(file_place_t a, file_place_t b)
{
    return a.known && b.known && a.device == b.device && a.inode == b.inode &&
           strcmp(a.new_name, b.new_name) == 0;
}

double file_place_free_bytes(const char *path)
{
    char folder[PATH_MAX];
    problem_t too_long;
    struct stat info;
    struct statvfs disk;
    const bool exists = stat(path, &info) == 0;
    if (strcmp(path, "-") == 0 || (exists && !S_ISREG(info.st_mode))) {
        return INFINITY;
    }
    if (!path_beside(path, ".", folder, &too_long)) {
        return INFINITY;
    }
    if (statvfs(exists ? path : folder, &disk) != 0 || disk.f_blocks == 0) {
        return INFINITY;
    }
    return (double)disk.f_bfree * (double)disk.f_frsize;
}

bool stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}
