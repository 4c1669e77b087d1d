#define _GNU_SOURCE // glibc's switch for memfd_create
#include "output/laser/idn_watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const double START_S = 2;

// A file that has no name, and no disk to wait for.
static int open_memory(void)
{
#ifdef __APPLE__
    char name[32];
    snprintf(name, sizeof name, "/idn-%x-%lx", (unsigned)getpid(), (unsigned long)name);
    const int fd = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
    shm_unlink(name);
    return fd;
#else
    return memfd_create("idn-watchdog", MFD_CLOEXEC);
#endif
}

// Returns NULL with errno set on failure.
static idn_shared_t *map_shared(int memory)
{
    if (memory < 0 || ftruncate(memory, sizeof(idn_shared_t)) != 0) {
        return NULL;
    }
    void *shared = mmap(NULL, sizeof(idn_shared_t), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

static bool start_helper(idn_watchdog_t *watchdog, int fd, int memory, const idn_stream_t *stream,
                         problem_t *problem)
{
    watchdog->shared = map_shared(memory);
    if (!watchdog->shared) {
        return FAIL(problem, "%s", strerror(errno));
    }
    watchdog->shared->entries[0] = (idn_shared_entry_t){ *stream, INFINITY };
    const int fds[] = { fd, memory };
    return child_start(&watchdog->child, IDN_WATCHDOG_HELPER, fds, COUNT_OF(fds), START_S, problem);
}

bool idn_watchdog_start(idn_watchdog_t *watchdog, int fd, const idn_stream_t *stream,
                        problem_t *problem)
{
    *watchdog = (idn_watchdog_t){ 0 };
    const int memory = open_memory();
    const bool started = start_helper(watchdog, fd, memory, stream, problem);
    if (memory >= 0) {
        close(memory);
    }
    if (!started) {
        idn_watchdog_stop(watchdog);
        return FAIL(problem, "its watchdog cannot start: %s", problem->text);
    }
    return true;
}

void idn_watchdog_stop(idn_watchdog_t *watchdog)
{
    child_stop(&watchdog->child);
    if (watchdog->shared) {
        munmap(watchdog->shared, sizeof *watchdog->shared);
    }
    watchdog->shared = NULL;
}

bool idn_watchdog_is_alive(idn_watchdog_t *watchdog)
{
    return child_is_alive(&watchdog->child);
}

bool idn_watchdog_renew(idn_watchdog_t *watchdog, const idn_stream_t *stream, double alarm_s)
{
    idn_shared_t *shared = watchdog->shared;
    unsigned turn = shared->turn & ~(unsigned)IDN_TURN_ACTED;
    const unsigned next = turn + IDN_TURN_STEP;
    *idn_shared_entry(shared, next) = (idn_shared_entry_t){ *stream, alarm_s };
    return atomic_compare_exchange_strong(&shared->turn, &turn, next);
}

bool idn_watchdog_catch_up(idn_watchdog_t *watchdog, idn_stream_t *stream)
{
    idn_shared_t *shared = watchdog->shared;
    const unsigned turn = shared->turn;
    if (!(turn & IDN_TURN_ACTED)) {
        return false;
    }
    idn_burst_t scratch;
    scratch.count = 0;
    *stream = idn_shared_stream(shared, &scratch);
    const unsigned next = turn - IDN_TURN_ACTED + IDN_TURN_STEP;
    *idn_shared_entry(shared, next) = (idn_shared_entry_t){ *stream, INFINITY };
    shared->turn = next;
    return true;
}
