#include "output/device_lock.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#ifdef __linux__
// FNV-1a, because a socket's name is short.
static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 0x100000001B3U;
    }
    return hash;
}
#endif

// The lock is a name among the abstract sockets, which needs no folder that all users may write to.
bool device_lock_take(device_lock_t *lock, const char *name, problem_t *problem)
{
    *lock = (device_lock_t){ 0 };
#ifdef __linux__
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "beamcade/%" PRIx64,
             hash_name(name));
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
            return FAIL(problem, "it is in use by another beamcade on this computer, or by another "
                                 "output of this one");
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
