// file_info.h: what the system knows about a file.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FILE_MISSING,
    FILE_NOT_IN_A_FOLDER, // what should be one of its folders is a file
    FILE_UNKNOWN,         // it cannot be looked at, and may or may not be there
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_OTHER, // a pipe, a socket, a device or a link
} file_kind_t;

typedef struct {
    int64_t s, ns;
} file_time_t;

// Unless the file is there, all but `kind` is zero.
typedef struct {
    file_kind_t kind;
    uint64_t device, inode, size;
    file_time_t written; // when its contents last changed, or so its writer claims
    file_time_t changed; // when anything about it last changed, even its owner
    unsigned permissions;
    bool is_private; // it is this user's, and not open to every other user for writing
} file_info_t;

// Follows links. If the file is not there, errno says why.
file_info_t file_info_of(const char *path);

// The same, but of a link itself.
file_info_t file_info_of_link(const char *path);

// As file_info_of, but a folder gets the sum of the sizes of all in it that is not hidden, and the
// latest of their changes. A save of any of them then counts as one of the folder.
file_info_t file_info_with_contents(const char *path);

static inline bool file_info_exists(file_info_t info)
{
    return info.kind >= FILE_REGULAR;
}

static inline bool file_exists(const char *path)
{
    return file_info_exists(file_info_of(path));
}

static inline bool file_time_equal(file_time_t a, file_time_t b)
{
    return a.s == b.s && a.ns == b.ns;
}

// Whether both are there and are one file, whatever has been done to it in between.
static inline bool file_info_same_file(file_info_t a, file_info_t b)
{
    return file_info_exists(a) && file_info_exists(b) && a.device == b.device && a.inode == b.inode;
}

// False if a file was saved between the two, in place or by renaming. Missing files are all alike.
static inline bool file_info_same_save(file_info_t a, file_info_t b)
{
    return a.device == b.device && a.inode == b.inode && a.size == b.size &&
           file_time_equal(a.changed, b.changed);
}
