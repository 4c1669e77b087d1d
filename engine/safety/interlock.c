#include "engine/safety/interlock.h"

#include <assert.h>

#include "base/clock.h"
#include "engine/safety/interlock_threads.h"

// Light needs a round of both threads that began no longer ago than this. A suspended program thus
// hears of a stop before it lights again.
static const double HEARING_LASTS_S = 0.5;

static void listen_until_closed(void *argument)
{
    interlock_t *interlock = argument;
    while (!interlock->closing) {
        interlock_listen(interlock);
    }
}

static void keep_latch_until_closed(void *argument)
{
    interlock_t *interlock = argument;
    while (!interlock->closing) {
        clock_sleep_s(INTERLOCK_ROUND_MS / 1e3);
        interlock_keep_latch(interlock);
    }
}

static void end_threads(interlock_t *interlock)
{
    interlock->closing = true;
    thread_join(&interlock->listening_thread);
    thread_join(&interlock->latch_thread);
}

static bool start_threads(interlock_t *interlock, problem_t *problem)
{
    if (!thread_start(&interlock->listening_thread, "stop-socket", listen_until_closed, interlock,
                      problem) ||
        !thread_start(&interlock->latch_thread, "stop-latch", keep_latch_until_closed, interlock,
                      problem)) {
        end_threads(interlock);
        return false;
    }
    return true;
}

bool interlock_open(interlock_t *interlock, bool arm, const stop_marks_t *marks,
                    const arming_advice_t *advice, reporter_t reporter, problem_t *problem)
{
    *interlock = (interlock_t){ .lock = MUTEX_INITIALIZER,
                                .marks = *marks,
                                .advice = advice,
                                .reporter = reporter,
                                .listened_s = clock_now_s() };
    if (!stop_listener_open(&interlock->listener, problem)) {
        return FAIL(problem,
                    "a live laser needs a socket at which `beamcade stop` can reach it, in a "
                    "writable XDG_RUNTIME_DIR: %s",
                    problem->text);
    }
    interlock->socket_folder = interlock->listener.folder;

    // The latch is tried even without `arm`, so that a fault shows at the start.
    laser_set_apply(&interlock->set, ARMING_ARM);
    interlock_keep_latch(interlock);
    if (!arm) {
        laser_set_apply(&interlock->set, ARMING_DISARM);
        interlock->missed_stops = 0;
    }
    if (interlock->latch_failure.count > 0) {
        *problem = interlock->latch_failure.problem;
        stop_listener_close(&interlock->listener);
        return false;
    }
    if (!start_threads(interlock, problem)) {
        stop_listener_close(&interlock->listener);
        return false;
    }
    return true;
}

void interlock_close(interlock_t *interlock)
{
    end_threads(interlock);
    interlock_listen(interlock);
    interlock_keep_latch(interlock);
    stop_listener_close(&interlock->listener);
}

size_t interlock_add_laser(interlock_t *interlock, sink_t sink, const char *spec)
{
    mutex_lock(&interlock->lock);
    const size_t laser = interlock->set.count;
    assert(laser < MAX_LASERS);
    interlock->set.lasers[laser] = (live_laser_t){ .sink = sink, .spec = spec };
    interlock->set.count++;
    laser_set_poll(&interlock->set);
    mutex_unlock(&interlock->lock);
    return laser;
}

bool interlock_close_laser(interlock_t *interlock, size_t laser, problem_t *problem)
{
    live_laser_t *entry = &interlock->set.lasers[laser];
    mutex_lock(&interlock->lock);
    laser_set_poll(&interlock->set);
    const sink_t sink = entry->sink;
    entry->sink = (sink_t){ 0 };
    entry->closing = true;
    mutex_unlock(&interlock->lock);

    const bool closed = sink.ops->close(sink.self, problem);

    mutex_lock(&interlock->lock);
    entry->closing = false;
    mutex_unlock(&interlock->lock);
    return closed;
}

static bool would_hear_a_stop(const interlock_t *interlock)
{
    const double earliest_s = clock_now_s() - HEARING_LASTS_S;
    return interlock->listened_s > earliest_s && interlock->looked_s > earliest_s;
}

bool interlock_begin_frame(interlock_t *interlock, size_t laser)
{
    mutex_lock(&interlock->lock);
    laser_set_poll(&interlock->set);
    return interlock->set.arming.state == LASER_ARMED && !interlock->set.lasers[laser].contested &&
           would_hear_a_stop(interlock);
}

void interlock_end_frame(interlock_t *interlock)
{
    mutex_unlock(&interlock->lock);
}

void interlock_apply(interlock_t *interlock, arming_event_t event)
{
    mutex_lock(&interlock->lock);
    laser_set_apply(&interlock->set, event);
    mutex_unlock(&interlock->lock);
}

laser_state_t interlock_state(interlock_t *interlock)
{
    mutex_lock(&interlock->lock);
    const laser_state_t state = interlock->set.arming.state;
    mutex_unlock(&interlock->lock);
    return state;
}

static void announce_lasers(interlock_t *interlock, const laser_set_t *set)
{
    interlock_told_t *told = &interlock->told;
    for (size_t i = 0; i < set->count; i++) {
        if (set->lasers[i].contested && !told->contested[i]) {
            report(
                &interlock->reporter,
                "%s has been in use by another program, and stays dark until it is armed again: %s",
                set->lasers[i].spec, interlock->advice->to_arm_again);
        }
        if (told->contested[i] && !set->lasers[i].contested && set->arming.state == LASER_ARMED) {
            report(&interlock->reporter, "%s is armed again", set->lasers[i].spec);
        }
        told->contested[i] = set->lasers[i].contested;
    }
    if (set->device_stops != told->device_stops) {
        told->device_stops = set->device_stops;
        report(&interlock->reporter,
               "a DAC reports an emergency stop; when all is safe, run `beamcade clear-stop`");
    }
    const char *text = laser_state_log_text(set->arming.state, interlock->advice);
    if (text != told->state_text) {
        told->state_text = text;
        report(&interlock->reporter, "%s", text);
    }
}

// The moment after a suspension is not worth a message.
static void announce_hearing(interlock_t *interlock, bool hears)
{
    interlock_told_t *told = &interlock->told;
    const double now_s = clock_now_s();
    if (hears) {
        if (told->deaf) {
            report(&interlock->reporter, "an emergency stop can reach this program again");
        }
        told->deaf = false;
        told->deaf_since_s = 0;
    } else if (told->deaf_since_s == 0) {
        told->deaf_since_s = now_s;
    } else if (!told->deaf && now_s > told->deaf_since_s + HEARING_LASTS_S) {
        told->deaf = true;
        report(&interlock->reporter,
               "the laser is dark while an emergency stop could not reach it: the folder "
               "XDG_STATE_HOME or XDG_RUNTIME_DIR does not answer");
    }
}

void interlock_announce(interlock_t *interlock)
{
    interlock_told_t *told = &interlock->told;
    mutex_lock(&interlock->lock);
    const laser_set_t set = interlock->set;
    const interlock_notice_t failure = interlock->latch_failure;
    const unsigned missed_stops = interlock->missed_stops;
    const bool hears = would_hear_a_stop(interlock);
    mutex_unlock(&interlock->lock);

    if (missed_stops != told->missed_stops) {
        told->missed_stops = missed_stops;
        report(&interlock->reporter, "there has been an emergency stop since this program started");
    }
    announce_lasers(interlock, &set);
    if (failure.count != told->latch_failures) {
        told->latch_failures = failure.count;
        report(&interlock->reporter, "%s", failure.problem.text);
    }
    announce_hearing(interlock, hears);
}
