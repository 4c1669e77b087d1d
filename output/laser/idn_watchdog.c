#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for memfd_create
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
    return memfd_create("idn-ledger", MFD_CLOEXEC);
#endif
}

// Returns NULL with errno set on failure.
static idn_ledger_t *map_ledger(int memory)
{
    if (memory < 0 || ftruncate(memory, sizeof(idn_ledger_t)) != 0) {
        return NULL;
    }
    void *ledger = mmap(NULL, sizeof(idn_ledger_t), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return ledger == MAP_FAILED ? NULL : ledger;
}

static bool start_helper(idn_watchdog_t *watchdog, int fd, int memory, const idn_stream_t *stream,
                         problem_t *problem)
{
    watchdog->ledger = map_ledger(memory);
    if (!watchdog->ledger) {
        return FAIL(problem, "%s", strerror(errno));
    }
    watchdog->ledger->entries[0] = (idn_ledger_entry_t){ *stream, INFINITY };
    const int shared[] = { fd, memory };
    return child_start(&watchdog->child, IDN_WATCHDOG_HELPER, shared, COUNT_OF(shared), START_S,
                       problem);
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
    if (watchdog->ledger) {
        munmap(watchdog->ledger, sizeof *watchdog->ledger);
    }
    watchdog->ledger = NULL;
}

bool idn_watchdog_is_alive(idn_watchdog_t *watchdog)
{
    return child_is_alive(&watchdog->child);
}

bool idn_watchdog_renew(idn_watchdog_t *watchdog, const idn_stream_t *stream, double alarm_s)
{
    idn_ledger_t *ledger = watchdog->ledger;
    unsigned turn = ledger->turn & ~(unsigned)IDN_TURN_ACTED;
    const unsigned next = turn + IDN_TURN_STEP;
    *idn_ledger_entry(ledger, next) = (idn_ledger_entry_t){ *stream, alarm_s };
    return atomic_compare_exchange_strong(&ledger->turn, &turn, next);
}

bool idn_watchdog_catch_up(idn_watchdog_t *watchdog, idn_stream_t *stream)
{
    idn_ledger_t *ledger = watchdog->ledger;
    const unsigned turn = ledger->turn;
    if (!(turn & IDN_TURN_ACTED)) {
        return false;
    }
    idn_burst_t scratch;
    scratch.count = 0;
    *stream = idn_ledger_stream(ledger, &scratch);
    const unsigned next = turn - IDN_TURN_ACTED + IDN_TURN_STEP;
    *idn_ledger_entry(ledger, next) = (idn_ledger_entry_t){ *stream, INFINITY };
    ledger->turn = next;
    return true;
}
