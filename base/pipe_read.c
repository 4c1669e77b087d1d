#include "base/pipe_read.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

long pipe_read(int fd, void *bytes, size_t capacity, int wait_ms)
{
    struct pollfd wanted = { .fd = fd, .events = POLLIN };
    if (poll(&wanted, 1, wait_ms) <= 0) {
        return PIPE_NOTHING_YET;
    }
    const ssize_t got = read(fd, bytes, capacity);
    if (got >= 0) {
        return got;
    }
    return errno == EINTR || errno == EAGAIN ? PIPE_NOTHING_YET : PIPE_UNREADABLE;
}
