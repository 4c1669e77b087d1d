// idn_shared.h: the memory that an IDN sender shares with the program idn-watchdog.
//
// No lock would do, since either process may be frozen while it holds one. The sender writes the
// entry that is not current, and then moves `turn` on. The watchdog marks the turn that it acts on.
#pragma once

#include <stdatomic.h>

#include "base/child.h"
#include "output/laser/idn_stream.h"

enum { IDN_TURN_ACTED = 1, IDN_TURN_STEP = 2 };

typedef struct {
    idn_stream_t stream;
    double alarm_s;
} idn_shared_entry_t;

typedef struct {
    atomic_uint turn;
    idn_shared_entry_t entries[2];
} idn_shared_t;

// Its name lacks "beamcade", so that a signal sent to beamcade by name does not reach it.
static const helper_t IDN_WATCHDOG_HELPER = { "idn-watchdog", sizeof(idn_shared_t) };

// The descriptors that it is given.
enum { IDN_WATCHDOG_STREAM_FD = CHILD_FIRST_SHARED_FD, IDN_WATCHDOG_MEMORY_FD };

static inline idn_shared_entry_t *idn_shared_entry(idn_shared_t *shared, unsigned turn)
{
    return &shared->entries[turn / IDN_TURN_STEP % 2];
}

// The stream as it is after any tail that the watchdog has sent. `scratch` is empty, and stays so.
static inline idn_stream_t idn_shared_stream(idn_shared_t *shared, idn_burst_t *scratch)
{
    const unsigned turn = shared->turn;
    idn_stream_t stream = idn_shared_entry(shared, turn)->stream;
    if (turn & IDN_TURN_ACTED) {
        idn_add_tail(scratch, &stream, IDN_CONFIGURED);
        scratch->count = 0;
    }
    return stream;
}
