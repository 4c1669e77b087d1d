#include "base/clock.h"
#include "engine/safety/interlock_threads.h"

// After this long a caller hears how far things have got. It is less than the caller waits.
static const double ANSWER_WITHIN_S = 1.5;
enum { BUSY_ROUND_MS = 1 };

// Requests that nobody waits for came while the program was suspended. A stop among them counts
// unless it was cleared since. A late clearing does no more than that: it may be another stop by
// now.
static void obey_callers(interlock_t *interlock)
{
    stop_listener_t *listener = &interlock->listener;
    bool late_stop = false;
    for (size_t i = 0; i < listener->caller_count; i++) {
        stop_caller_t *caller = &listener->callers[i];
        const bool is_stop = caller->request == STOP_REQUEST_STOP;
        if (!caller->is_new) {
            continue;
        }
        caller->found_stop = laser_state_is_stopped(interlock->set.arming.state);
        if (is_stop) {
            laser_set_apply(&interlock->set, ARMING_DISARM);
        }
        late_stop = is_stop && caller->gave_up;
        if (!caller->gave_up) {
            laser_set_apply(&interlock->set, is_stop ? ARMING_STOP : ARMING_CLEAR);
        }
    }
    if (late_stop) {
        laser_set_apply(&interlock->set, ARMING_STOP);
    }
}

static bool latch_has_failed(const interlock_t *interlock)
{
    return interlock->set.arming.state == LASER_LATCHING &&
           interlock->failed_revision == interlock->set.arming.revision;
}

// This program sends nothing to a laser that is away, but cannot stop it either.
static stop_outcome_t judge_absent(const laser_set_t *set, problem_t *reason)
{
    *reason = (problem_t){ "" };
    for (const live_laser_t *laser = set->lasers; laser < set->lasers + set->count; laser++) {
        if (laser->away && laser->contested) {
            problem_set(reason, "%s is in use by another program, which may be lighting it",
                        laser->spec);
            return STOP_FAILED;
        }
        if (laser->away) {
            problem_set(reason, "%s%s%s is not connected, and is not counted", reason->text,
                        reason->text[0] ? "; " : "", laser->spec);
        }
    }
    return STOP_DONE;
}

static stop_outcome_t judge_stop(const interlock_t *interlock, bool overdue, problem_t *reason)
{
    const live_laser_t *lit = laser_set_find_lit(&interlock->set);
    if (lit) {
        problem_set(reason, "%s does not answer, and may still be lit", lit->spec);
        return overdue ? STOP_FAILED : STOP_NO_ANSWER;
    }
    const stop_outcome_t outcome = judge_absent(&interlock->set, reason);
    if (outcome != STOP_DONE || interlock->set.arming.state != LASER_LATCHING) {
        return outcome;
    }
    if (latch_has_failed(interlock)) {
        *reason = interlock->latch_failure.problem;
        return STOP_DARK_UNLATCHED;
    }
    problem_set(reason, "the stop may not outlast a restart, since the disk does not answer");
    return overdue ? STOP_DARK_UNLATCHED : STOP_NO_ANSWER;
}

static stop_outcome_t judge_clearing(const interlock_t *interlock, bool found_stop, bool overdue,
                                     problem_t *reason)
{
    const laser_state_t state = interlock->set.arming.state;
    if (!laser_state_is_in_stop(state)) {
        return found_stop ? STOP_CLEARED : STOP_DONE;
    }
    if (state != LASER_STOPPED && !latch_has_failed(interlock) && !overdue) {
        return STOP_NO_ANSWER;
    }
    const live_laser_t *held = laser_set_find_own_stop(&interlock->set);
    if (laser_state_is_clearing(state)) {
        problem_set(reason, "a DAC or the disk does not answer");
    } else if (held) {
        problem_set(reason, "%s is still stopped; release its switch and check its cable",
                    held->spec);
    } else {
        problem_set(reason, "its latch cannot be removed, or has been set again");
    }
    return STOP_FAILED;
}

static stop_answer_t judge(interlock_t *interlock, const stop_caller_t *caller)
{
    const bool overdue = clock_now_s() > caller->since_s + ANSWER_WITHIN_S;
    stop_answer_t answer = { 0 };
    mutex_lock(&interlock->lock);
    for (size_t i = 0; i < interlock->set.count; i++) {
        answer.lasers += !interlock->set.lasers[i].away;
    }
    if (caller->request == STOP_REQUEST_STOP) {
        answer.outcome = judge_stop(interlock, overdue, &answer.reason);
    } else if (caller->request == STOP_REQUEST_CLEAR) {
        answer.outcome = judge_clearing(interlock, caller->found_stop, overdue, &answer.reason);
    }
    mutex_unlock(&interlock->lock);
    return answer;
}

void interlock_listen(interlock_t *interlock)
{
    stop_listener_t *listener = &interlock->listener;
    problem_t problem;
    const double began_s = clock_now_s();
    const bool reachable = stop_listener_renew(listener, &problem);
    stop_listener_wait(listener, listener->caller_count ? BUSY_ROUND_MS : INTERLOCK_ROUND_MS);

    mutex_lock(&interlock->lock);
    obey_callers(interlock);
    laser_set_poll(&interlock->set);
    if (reachable) {
        interlock->listened_s = began_s;
        interlock->socket_folder = listener->folder;
    }
    mutex_unlock(&interlock->lock);

    // From the end, since an answer takes its caller out of the list.
    for (size_t left = listener->caller_count; left > 0; left--) {
        const size_t caller = left - 1;
        const stop_answer_t answer = judge(interlock, &listener->callers[caller]);
        if (answer.outcome != STOP_NO_ANSWER) {
            stop_listener_answer(listener, caller, &answer);
        }
    }
}
