#include "output/device_lock.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

// The lock is a name among the abstract sockets, which needs no folder that all users may write to.
bool device_lock_take(device_lock_t *lock, const char *name, problem_t *problem)
{
    *lock = (device_lock_t){ 0 };
#ifdef __linux__
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "beamcade/%s", name);
    lock->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (lock->fd < 0) {
        return FAIL(problem, "it cannot be locked: %s", strerror(errno));
    }
    lock->held = true;
    if (bind(lock->fd, (struct sockaddr *)&address, sizeof address) != 0) {
        const int cause = errno;
        device_lock_release(lock);
        lock->refused = cause == EADDRINUSE;
        if (lock->refused) {
            return FAIL(problem, "it is in use by another beamcade on this computer");
        }
        return FAIL(problem, "it cannot be locked: %s", strerror(cause));
    }
#else
    (void)name, (void)problem;
#endif
    return true;
}

void device_lock_release(device_lock_t *lock)
{
    if (lock->held) {
        close(lock->fd);
    }
    lock->held = false;
}
