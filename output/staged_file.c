#include "output/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000 };

bool write_failed(problem_t *problem, const char *path)
{
    const int cause = errno ? errno : EIO;
    const char *remedy = cause == ENOSPC || cause == EDQUOT ? "free some space" : "check the path";
    return FAIL(problem, "cannot write %s: %s; %s or write elsewhere", path, strerror(cause),
                remedy);
}

// Not mkstemp, whose files are private whatever the umask says.
static int create_beside(staged_file_t *file)
{
    const char *slash = strrchr(file->path, '/');
    const int folder_length = slash ? (int)(slash + 1 - file->path) : 0;
    int fd = -1;
    errno = EEXIST;
    for (int attempt = 0; fd < 0 && errno == EEXIST && attempt < NAME_ATTEMPTS; attempt++) {
        if (snprintf(file->temporary, sizeof file->temporary, "%.*s.beamcade-%ld-%d.part",
                     folder_length, file->path, (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        fd = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (fd < 0) {
        file->temporary[0] = '\0';
    }
    return fd;
}

static int open_target(staged_file_t *file, const char *path)
{
    struct stat old;
    if (strcmp(path, "-") == 0) {
        return dup(STDOUT_FILENO);
    }
    if (stat(path, &old) != 0) {
        return errno == ENOENT && *path ? create_beside(file) : -1;
    }
    if (!S_ISREG(old.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC);
    }
    // The file behind a link is replaced, not the link, and it keeps its permissions.
    if (access(path, W_OK) != 0 || !realpath(path, file->path)) {
        return -1;
    }
    const int fd = create_beside(file);
    if (fd >= 0) {
        fchmod(fd, old.st_mode & 0777);
    }
    return fd;
}

bool staged_file_open(staged_file_t *file, const char *path, problem_t *problem)
{
    *file = (staged_file_t){ 0 };
    if (snprintf(file->path, sizeof file->path, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return write_failed(problem, path);
    }
    const int fd = open_target(file, path);
    file->stream = fd < 0 ? NULL : fdopen(fd, "wb");
    if (!file->stream) {
        write_failed(problem, path);
        if (fd >= 0) {
            close(fd);
        }
        staged_file_discard(file);
        return false;
    }
    return true;
}

bool staged_file_finish(staged_file_t *file, problem_t *problem)
{
    FILE *stream = file->stream;
    if (!stream) {
        return true;
    }
    file->stream = NULL;
    const bool written = fflush(stream) == 0 && !ferror(stream) &&
                         (!file->temporary[0] || fsync(fileno(stream)) == 0);
    if (fclose(stream) != 0 || !written) {
        write_failed(problem, file->path);
        staged_file_discard(file);
        return false;
    }
    return true;
}

bool staged_file_commit(staged_file_t *file, problem_t *problem)
{
    if (!staged_file_finish(file, problem)) {
        return false;
    }
    if (file->temporary[0] && rename(file->temporary, file->path) != 0) {
        write_failed(problem, file->path);
        staged_file_discard(file);
        return false;
    }
    file->temporary[0] = '\0';
    return true;
}

void staged_file_discard(staged_file_t *file)
{
    if (file->stream) {
        fclose(file->stream);
        file->stream = NULL;
    }
    if (file->temporary[0]) {
        unlink(file->temporary);
        file->temporary[0] = '\0';
    }
}
