// interlock.h: whether live lasers may light. It has two threads of its own, so that a stop waits
// for neither the beam, the window nor the terminal: one answers `beamcade stop` and watches the
// devices, and one keeps the latch. Unless both have been round lately, the lasers are dark.
// Any thread may make these calls, unless one says otherwise.
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "engine/safety/laser_set.h"
#include "engine/safety/stop_latch.h"
#include "engine/safety/stop_socket.h"

// Something to tell the user once each time that it happens.
typedef struct {
    unsigned count;
    problem_t problem;
} interlock_notice_t;

// What interlock_announce has told so far.
typedef struct {
    const char *state_text;
    unsigned device_stops, missed_stops, latch_failures;
    bool contested[MAX_LASERS];
    double deaf_since_s; // when it first found a thread behind; 0 if neither is
    bool deaf;
} interlock_told_t;

typedef struct {
    mutex_t lock; // for this group; it is never held over I/O
    laser_set_t set;
    double listened_s, looked_s; // when each thread last began a round that found all in order
    stop_folder_t socket_folder;
    unsigned missed_stops; // those that only a mark showed
    interlock_notice_t latch_failure;
    unsigned failed_revision; // of the arming, when work on the latch last failed

    stop_listener_t listener; // the listening thread's
    stop_marks_t marks;       // the latch thread's
    unsigned marked_revision;
    interlock_told_t told; // the announcing thread's

    const arming_advice_t *advice;
    reporter_t reporter;
    atomic_bool closing;
    thread_t listening_thread, latch_thread;
} interlock_t;

// Starts stopped if the latch is set, and otherwise armed only if `arm` and no stop has happened
// since `marks` were read. Fails if a stop could not reach it or could not be latched.
bool interlock_open(interlock_t *interlock, bool arm, const stop_marks_t *marks,
                    const arming_advice_t *advice, reporter_t reporter, problem_t *problem);

// Latches a stop that is still to be latched, and ends the threads. Close its lasers first.
void interlock_close(interlock_t *interlock);

// Takes over a laser's sink, and returns its number. There is room for MAX_LASERS.
size_t interlock_add_laser(interlock_t *interlock, sink_t sink, const char *spec);
bool interlock_close_laser(interlock_t *interlock, size_t laser, problem_t *problem);

// A frame is guarded and written between these two, so that none slips in behind a stop. The first
// returns whether it may hold light. Nothing between them may wait.
bool interlock_begin_frame(interlock_t *interlock, size_t laser);
void interlock_end_frame(interlock_t *interlock);

// For ARMING_ARM, ARMING_DISARM, ARMING_STOP and ARMING_CLEAR.
void interlock_apply(interlock_t *interlock, arming_event_t event);

laser_state_t interlock_state(interlock_t *interlock);

// Reports what has changed. A paused terminal or a full pipe holds up the caller, so that has to be
// the one thread whose stall ends dark.
void interlock_announce(interlock_t *interlock);
