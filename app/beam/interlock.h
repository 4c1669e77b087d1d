// interlock.h: whether live lasers may light. Any thread may read it, arm it, disarm it or stop it.
// An emergency stop is latched in a file, so that it outlasts the process.
#pragma once

#include <limits.h>
#include <stdatomic.h>

#include "vector/report.h"

typedef enum {
    LASER_DISARMED,
    LASER_ARMED,
    LASER_STOPPED,
    LASER_CLEARING, // a person cleared the latch, and the devices are being told
} laser_state_t;

typedef struct {
    _Atomic laser_state_t state;
    atomic_uint disarm_count; // so that a disarming is seen even if arming follows at once

    // For interlock_sync.
    char latch_path[PATH_MAX];
    bool on_disk;
    double clearing_until_s;
    problem_t write_problem; // the first; it does not change once `write_failed` is set
    atomic_bool write_failed;

    // For interlock_announce.
    laser_state_t announced;
    bool write_failure_announced;
    reporter_t reporter;
} interlock_t;

// Starts stopped if the latch is set, and otherwise armed only if `arm`. Fails if a stop could not
// be latched.
bool interlock_init(interlock_t *interlock, bool arm, reporter_t reporter, problem_t *problem);

// Neither has any effect on a stop.
void interlock_arm(interlock_t *interlock);
void interlock_disarm(interlock_t *interlock);

void interlock_stop(interlock_t *interlock);

// Writes a new stop to disk, and notices a latch that was set or cleared elsewhere. Call it often,
// from one thread that may wait for the disk.
void interlock_sync(interlock_t *interlock);

// Reports what has changed. A paused terminal or a full pipe holds up the caller, so that has to be
// the thread whose stall ends dark.
void interlock_announce(interlock_t *interlock);

// One line for the window, whose keys it names.
const char *laser_state_text(laser_state_t state);

// The latch by itself, for `beamcade stop` and `beamcade clear-stop`.
bool stop_latch_set(problem_t *problem);
bool stop_latch_clear(bool *was_set, problem_t *problem);
