#define _GNU_SOURCE // it offers fopencookie
#include "base/pipe_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

enum { WAIT_MS = 20 };
static const double PATIENCE_S = 1.5;

typedef struct {
    const char *path;
    const _Atomic pipe_urgency_t *urgency;
    int fd;        // -1 until a named pipe has a reader
    int old_flags; // of standard output, which others share; otherwise -1
    bool given_up;
} pipe_stream_t;

// As write(), but a named pipe with no reader counts as full.
static ssize_t write_some(pipe_stream_t *stream, const char *bytes, size_t size)
{
    if (stream->fd < 0) {
        stream->fd = open(stream->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    }
    if (stream->fd >= 0) {
        return write(stream->fd, bytes, size);
    }
    if (errno == ENXIO) {
        errno = EAGAIN;
    }
    return -1;
}

static ssize_t write_all(void *cookie, const char *bytes, size_t size)
{
    pipe_stream_t *stream = cookie;
    double hopeful_s = clock_now_s();
    size_t done = 0;
    while (done < size && !stream->given_up) {
        const ssize_t written = write_some(stream, bytes + done, size - done);
        if (written < 0 && errno != EAGAIN && errno != EINTR) {
            return (ssize_t)done;
        }
        if (written > 0) {
            done += (size_t)written;
        } else {
            poll(&(struct pollfd){ .fd = stream->fd, .events = POLLOUT }, 1, WAIT_MS);
        }
        if (written > 0 || *stream->urgency == PIPE_PATIENT) {
            hopeful_s = clock_now_s();
        }
        stream->given_up = clock_now_s() > hopeful_s + PATIENCE_S ||
                           (written <= 0 && *stream->urgency == PIPE_OVERDUE);
    }
    errno = done < size ? EAGAIN : 0;
    return (ssize_t)done;
}

static int close_pipe(void *cookie)
{
    pipe_stream_t *stream = cookie;
    if (stream->old_flags >= 0) {
        fcntl(stream->fd, F_SETFL, stream->old_flags);
    } else if (stream->fd >= 0) {
        close(stream->fd);
    }
    free(stream);
    return 0;
}

#ifdef __APPLE__
static int write_all_int(void *cookie, const char *bytes, int size)
{
    return write_all(cookie, bytes, (size_t)size) == size ? size : -1;
}
#endif

FILE *pipe_stream_open(const char *path, const _Atomic pipe_urgency_t *urgency)
{
    pipe_stream_t *stream = malloc(sizeof *stream);
    if (!stream) {
        return NULL;
    }
    *stream = (pipe_stream_t){ .path = path, .urgency = urgency, .fd = -1, .old_flags = -1 };
    if (strcmp(path, "-") == 0) {
        stream->fd = STDOUT_FILENO;
        stream->old_flags = fcntl(STDOUT_FILENO, F_GETFL);
        fcntl(STDOUT_FILENO, F_SETFL, stream->old_flags | O_NONBLOCK);
    }
#ifdef __APPLE__
    FILE *file = funopen(stream, NULL, write_all_int, NULL, close_pipe);
#else
    FILE *file = fopencookie(stream, "w",
                             (cookie_io_functions_t){ .write = write_all, .close = close_pipe });
#endif
    if (!file) {
        close_pipe(stream);
    }
    return file;
}
