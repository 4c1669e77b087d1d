// file_stamp.h: what changes when a file is saved, in place or by renaming.
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
    dev_t device;
    ino_t inode;
    off_t size;
    struct timespec changed;
} file_stamp_t;

// All zero if the file is missing.
static inline file_stamp_t file_stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_stamp_t){ 0 };
    }
#ifdef __APPLE__
    return (file_stamp_t){ status.st_dev, status.st_ino, status.st_size, status.st_ctimespec };
#else
    return (file_stamp_t){ status.st_dev, status.st_ino, status.st_size, status.st_ctim };
#endif
}

static inline bool file_stamp_equal(file_stamp_t a, file_stamp_t b)
{
    return a.device == b.device && a.inode == b.inode && a.size == b.size &&
           a.changed.tv_sec == b.changed.tv_sec && a.changed.tv_nsec == b.changed.tv_nsec;
}
