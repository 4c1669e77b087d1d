#include "base/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };

static bool read_failed(const char *path, problem_t *problem)
{
    return FAIL(problem, "cannot read %s: %s", path, strerror(errno));
}

static bool read_all(int fd, const char *path, size_t max_megabytes, bytes_t *bytes,
                     problem_t *problem)
{
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return read_failed(path, problem);
    }
    if (S_ISDIR(status.st_mode)) {
        return FAIL(problem, "%s is a folder; name a file in it", path);
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(problem, "%s is a pipe or a device; give a stream to `beamcade show -`", path);
    }
    if (status.st_size > (off_t)(max_megabytes * MEGABYTE)) {
        return FAIL(problem,
                    "%s is too large: the limit for its format is %zu MB; simplify or split it",
                    path, max_megabytes);
    }
    const size_t size = (size_t)status.st_size;
    char *data = malloc(size + 1);
    if (!data) {
        return read_failed(path, problem);
    }
    bytes->data = data;
    while (bytes->size < size) {
        const ssize_t got = read(fd, data + bytes->size, size - bytes->size);
        if (got < 0) {
            return read_failed(path, problem);
        }
        if (got == 0) {
            break;
        }
        bytes->size += (size_t)got;
    }
    if (bytes->size == 0) {
        return FAIL(problem, "%s is empty; save it again", path);
    }
    return true;
}

bool whole_file_read(const char *path, size_t max_megabytes, bytes_t *bytes, problem_t *problem)
{
    *bytes = (bytes_t){ 0 };
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) {
        return read_failed(path, problem);
    }
    const bool read_it = read_all(fd, path, max_megabytes, bytes, problem);
    close(fd);
    if (!read_it) {
        whole_file_free(bytes);
    }
    return read_it;
}

void whole_file_free(bytes_t *bytes)
{
    free((void *)bytes->data);
    *bytes = (bytes_t){ 0 };
}

bool bytes_start_with(bytes_t bytes, const char *start)
{
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

bytes_t bytes_without_bom(bytes_t text)
{
    static const char BOM[] = "\xef\xbb\xbf";
    if (!bytes_start_with(text, BOM)) {
        return text;
    }
    return (bytes_t){ text.data + strlen(BOM), text.size - strlen(BOM) };
}
