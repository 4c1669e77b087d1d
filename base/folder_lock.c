#include "base/folder_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/clock.h"

static const double POLL_S = 0.005;

folder_lock_result_t folder_lock_take(folder_lock_t *lock, const char *folder, double wait_s)
{
    lock->fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock->fd < 0) {
        return FOLDER_LOCK_FAILED;
    }
    const double deadline_s = clock_now_s() + wait_s;
    while (flock(lock->fd, LOCK_EX | LOCK_NB) != 0) {
        const int cause = errno;
        const bool busy = cause == EWOULDBLOCK || cause == EINTR;
        if (!busy || clock_now_s() > deadline_s) {
            close(lock->fd);
            errno = cause;
            return busy ? FOLDER_LOCK_BUSY : FOLDER_LOCK_FAILED;
        }
        clock_sleep_s(POLL_S);
    }
    return FOLDER_LOCK_TAKEN;
}

void folder_lock_release(const folder_lock_t *lock)
{
    close(lock->fd);
}
