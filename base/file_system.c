#include "base/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 100 };

static int open_or_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0644);
}

bool file_create(const char *path)
{
    const int fd = open_or_create(path);
    if (fd < 0) {
        return false;
    }
    close(fd);
    return true;
}

bool file_create_synced(const char *path)
{
    const int fd = open_or_create(path);
    if (fd < 0) {
        return false;
    }
    fsync(fd);
    close(fd);
    return true;
}

bool file_touch(const char *path)
{
    const int fd = open_or_create(path);
    if (fd < 0) {
        return false;
    }
    futimens(fd, NULL);
    close(fd);
    return true;
}

bool file_remove(const char *path)
{
    if (unlink(path) == 0) {
        return true;
    }
    return errno == ENOENT || errno == ENOTDIR;
}

static FILE *open_stream(const char *path, int flags, const char *mode)
{
    const int fd = open(path, flags | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return NULL;
    }
    FILE *stream = fdopen(fd, mode);
    if (!stream) {
        close(fd);
    }
    return stream;
}

FILE *file_open_to_read(const char *path)
{
    return open_stream(path, O_RDONLY, "r");
}

FILE *file_open_to_append(const char *path)
{
    return open_stream(path, O_WRONLY | O_APPEND, "a");
}

bool folder_create(const char *path)
{
    if (mkdir(path, 0700) == 0) {
        return true;
    }
    return errno == EEXIST;
}

bool folder_make_current(const char *path)
{
    return chdir(path) == 0;
}

void folder_sync(const char *path)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

bool folder_list(const char *path, void (*visit)(void *context, const char *name), void *context)
{
    DIR *entries = opendir(path);
    if (!entries) {
        return false;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        visit(context, entry->d_name);
    }
    closedir(entries);
    return true;
}

bool link_replace(const char *path, const char *target)
{
    // Another thread may be doing the same, so the process's number alone is no name of our own.
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        char fresh[PATH_MAX + 32];
        snprintf(fresh, sizeof fresh, "%s.%ld-%d", path, (long)getpid(), attempt);
        if (symlink(target, fresh) != 0) {
            if (errno == EEXIST) {
                continue;
            }
            return false;
        }
        if (rename(fresh, path) != 0) {
            const int cause = errno;
            unlink(fresh);
            errno = cause;
            return false;
        }
        return true;
    }
    return false;
}

bool link_read(const char *path, char target[PATH_MAX])
{
    const ssize_t length = readlink(path, target, PATH_MAX - 1);
    if (length < 0) {
        return false;
    }
    target[length] = '\0';
    return true;
}
