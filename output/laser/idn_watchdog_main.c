// idn-watchdog: ends an IDN stream dark when its sender cannot. See idn_watchdog.h.
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/idn_shared.h"

enum { TICK_MS = 2 };

static void check_alarm(idn_shared_t *shared, idn_burst_t *burst)
{
    unsigned turn = shared->turn;
    idn_shared_entry_t entry = *idn_shared_entry(shared, turn);
    if ((turn & IDN_TURN_ACTED) || clock_now_s() < entry.alarm_s ||
        !idn_needs_tail(&entry.stream)) {
        return;
    }
    // This fails if the sender has moved on, and so might have been writing what was just read.
    if (atomic_compare_exchange_strong(&shared->turn, &turn, turn | IDN_TURN_ACTED)) {
        idn_add_tail(burst, &entry.stream, IDN_CONFIGURED);
        idn_send_burst(IDN_WATCHDOG_STREAM_FD, burst);
    }
}

// Returns when the sender has ended, which closes the socket.
static bool keep_watch(idn_shared_t *shared)
{
    idn_burst_t burst;
    burst.count = 0;
    while (poll(&(struct pollfd){ .fd = CHILD_SOCKET_FD, .events = POLLIN }, 1, TICK_MS) <= 0) {
        check_alarm(shared, &burst);
    }
    idn_stream_t stream = idn_shared_stream(shared, &burst);
    idn_add_tail(&burst, &stream, IDN_CONFIGURED);
    idn_add_farewell(&burst, &stream);
    return idn_send_burst(IDN_WATCHDOG_STREAM_FD, &burst);
}

int main(void)
{
    idn_shared_t *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, IDN_WATCHDOG_MEMORY_FD, 0);
    if (shared == MAP_FAILED) {
        fputs("idn-watchdog: only beamcade runs this\n", stderr);
        return 2;
    }
    // Signals stay blocked. Those that cannot be, SIGSTOP and SIGKILL, may go to the whole group.
    if (setsid() < 0) {
        return 1;
    }
    close(STDERR_FILENO); // it may be a pipe, whose reader waits for its end
    if (!child_announce(IDN_WATCHDOG_HELPER)) {
        return 1;
    }
    const bool ended_dark = keep_watch(shared);
    return ended_dark ? 0 : 1;
}
