#include "output/laser/idn_watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/clock.h"

enum { TICK_MS = 2, HIGHEST_LIKELY_FD = 1023 };
static const double START_S = 2, START_POLL_S = 0.0005;

// No lock would do, since either process may be frozen while it holds one. The sender writes the
// entry that is not current, and then moves `turn` on. The watchdog marks the turn that it acts on.
enum { ACTED = 1, TURN_STEP = 2 };

typedef struct {
    idn_stream_t stream;
    double alarm_s;
} entry_t;

struct idn_ledger {
    atomic_uint turn;
    atomic_bool ready;
    entry_t entries[2];
};

static entry_t *entry_of(idn_ledger_t *ledger, unsigned turn)
{
    return &ledger->entries[turn / TURN_STEP % 2];
}

static void check_alarm(idn_ledger_t *ledger, int fd, idn_burst_t *burst)
{
    unsigned turn = ledger->turn;
    entry_t entry = *entry_of(ledger, turn);
    if ((turn & ACTED) || clock_now_s() < entry.alarm_s || !idn_needs_tail(&entry.stream)) {
        return;
    }
    // This fails if the sender has moved on, and so might have been writing what was just read.
    if (atomic_compare_exchange_strong(&ledger->turn, &turn, turn | ACTED)) {
        idn_add_tail(burst, &entry.stream, IDN_CONFIGURED);
        idn_send_burst(fd, burst);
    }
}

static idn_stream_t stream_now(idn_ledger_t *ledger, idn_burst_t *scratch)
{
    const unsigned turn = ledger->turn;
    idn_stream_t stream = entry_of(ledger, turn)->stream;
    if (turn & ACTED) {
        idn_add_tail(scratch, &stream, IDN_CONFIGURED);
        scratch->count = 0;
    }
    return stream;
}

static _Noreturn void keep_watch(idn_ledger_t *ledger, int fd, int lifeline)
{
    // Neither the terminal's signals nor those that are sent to beamcade by name may reach it.
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    setsid();
#ifdef __linux__
    prctl(PR_SET_NAME, "idn-watchdog");
#endif
    // It must not keep a pipe, a lock or another DAC's connection open for a parent that is gone.
    for (int other = 0; other <= HIGHEST_LIKELY_FD; other++) {
        if (other != fd && other != lifeline) {
            close(other);
        }
    }
    ledger->ready = true;

    idn_burst_t burst;
    burst.count = 0;
    while (poll(&(struct pollfd){ .fd = lifeline, .events = POLLIN }, 1, TICK_MS) <= 0) {
        check_alarm(ledger, fd, &burst);
    }
    idn_stream_t stream = stream_now(ledger, &burst);
    idn_add_tail(&burst, &stream, IDN_CONFIGURED);
    idn_add_farewell(&burst, &stream);
    _exit(!idn_send_burst(fd, &burst));
}

static bool fork_watchdog(idn_watchdog_t *watchdog, int fd)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    watchdog->lifeline = ends[1];
    watchdog->process = fork();
    if (watchdog->process == 0) {
        close(ends[1]);
        keep_watch(watchdog->ledger, fd, ends[0]);
    }
    close(ends[0]);
    if (watchdog->process < 0) {
        return false;
    }
    const double end_s = clock_now_s() + START_S;
    while (!watchdog->ledger->ready && clock_now_s() < end_s) {
        clock_sleep_s(START_POLL_S);
    }
    errno = ETIMEDOUT;
    return watchdog->ledger->ready;
}

bool idn_watchdog_start(idn_watchdog_t *watchdog, int fd, const idn_stream_t *stream,
                        problem_t *problem)
{
    idn_ledger_t *ledger =
        mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (ledger == MAP_FAILED) {
        return FAIL(problem, "there is no memory for its watchdog");
    }
    ledger->entries[0] = (entry_t){ *stream, INFINITY };
    *watchdog = (idn_watchdog_t){ .ledger = ledger, .lifeline = -1 };
    if (!fork_watchdog(watchdog, fd)) {
        problem_set(problem, "its watchdog cannot start: %s", strerror(errno));
        idn_watchdog_stop(watchdog);
        return false;
    }
    return true;
}

void idn_watchdog_stop(idn_watchdog_t *watchdog)
{
    if (watchdog->process > 0) {
        kill(watchdog->process, SIGKILL);
        waitpid(watchdog->process, NULL, 0);
    }
    if (watchdog->lifeline >= 0) {
        close(watchdog->lifeline);
    }
    munmap(watchdog->ledger, sizeof *watchdog->ledger);
    *watchdog = (idn_watchdog_t){ .lifeline = -1 };
}

bool idn_watchdog_is_alive(idn_watchdog_t *watchdog)
{
    if (watchdog->process > 0 && waitpid(watchdog->process, NULL, WNOHANG) != 0) {
        watchdog->process = 0;
    }
    return watchdog->process > 0;
}

bool idn_watchdog_renew(idn_watchdog_t *watchdog, const idn_stream_t *stream, double alarm_s)
{
    idn_ledger_t *ledger = watchdog->ledger;
    unsigned turn = ledger->turn & ~(unsigned)ACTED;
    const unsigned next = turn + TURN_STEP;
    *entry_of(ledger, next) = (entry_t){ *stream, alarm_s };
    return atomic_compare_exchange_strong(&ledger->turn, &turn, next);
}

bool idn_watchdog_catch_up(idn_watchdog_t *watchdog, idn_stream_t *stream)
{
    idn_ledger_t *ledger = watchdog->ledger;
    const unsigned turn = ledger->turn;
    if (!(turn & ACTED)) {
        return false;
    }
    idn_burst_t scratch;
    scratch.count = 0;
    *stream = stream_now(ledger, &scratch);
    const unsigned next = turn - ACTED + TURN_STEP;
    *entry_of(ledger, next) = (entry_t){ *stream, INFINITY };
    ledger->turn = next;
    return true;
}
