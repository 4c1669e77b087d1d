#include "base/clock.h"
#include "engine/safety/interlock_threads.h"

// A stop is latched in the state folder, or beside the socket if that cannot be written.
static arming_event_t look_for_latch(stop_folder_t socket_folder)
{
    const bool is_set = stop_latch_is_set(STOP_FOLDER_STATE) || stop_latch_is_set(socket_folder);
    return is_set ? ARMING_LATCH_FOUND : ARMING_LATCH_ABSENT;
}

static arming_event_t try_latch(stop_folder_t socket_folder, problem_t *problem)
{
    if (!stop_latch_try(problem)) {
        problem_set(problem,
                    "a live laser does not arm without somewhere to latch an emergency stop, such "
                    "as a writable XDG_STATE_HOME: %s",
                    problem->text);
        return ARMING_LATCH_FAILED;
    }
    return look_for_latch(socket_folder);
}

// It stays a failure until the state folder takes it, and so is tried again at every round.
static arming_event_t set_latch(stop_folder_t socket_folder, bool is_first_try, problem_t *problem)
{
    problem_t unwritable;
    if (is_first_try) {
        stop_mark_set(STOP_FOLDER_RUNTIME);
        stop_mark_set(STOP_FOLDER_TMP);
        stop_mark_set(STOP_FOLDER_STATE);
    }
    if (stop_latch_set(STOP_FOLDER_STATE, problem)) {
        stop_latch_link();
        return ARMING_LATCH_FOUND;
    }
    const bool latched = stop_latch_set(socket_folder, &unwritable);
    problem_set(problem, "the stop will NOT outlast a %s: %s", latched ? "reboot" : "restart",
                problem->text);
    return ARMING_LATCH_FAILED;
}

static arming_event_t remove_latch(stop_folder_t socket_folder, problem_t *problem)
{
    if (!stop_latch_remove(STOP_FOLDER_STATE, problem) ||
        !stop_latch_remove(socket_folder, problem)) {
        return ARMING_LATCH_FAILED;
    }
    return ARMING_LATCH_ABSENT;
}

static arming_event_t work_on_latch(interlock_t *interlock, const arming_t *arming,
                                    stop_folder_t socket_folder, problem_t *problem)
{
    const bool is_first_try = interlock->marked_revision != arming->revision;
    interlock->marked_revision = arming->revision;
    switch (arming->state) {
    case LASER_ARMING:
        return try_latch(socket_folder, problem);
    case LASER_LATCHING:
        return set_latch(socket_folder, is_first_try, problem);
    case LASER_UNLATCHING:
        return remove_latch(socket_folder, problem);
    default:
        return look_for_latch(socket_folder);
    }
}

static void list_own_stops(const laser_set_t *set)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->lasers[i].own_stop) {
            stop_latch_add_dac(set->lasers[i].spec);
        }
    }
}

static void note_failure(interlock_t *interlock, const arming_t *before, const problem_t *problem)
{
    if (interlock->failed_revision != before->revision) {
        interlock->failed_revision = before->revision;
        interlock->latch_failure.problem = *problem;
        interlock->latch_failure.count++;
    }
}

void interlock_keep_latch(interlock_t *interlock)
{
    const double began_s = clock_now_s();
    mutex_lock(&interlock->lock);
    const laser_set_t before = interlock->set;
    const stop_folder_t socket_folder = interlock->socket_folder;
    mutex_unlock(&interlock->lock);

    problem_t problem;
    const arming_event_t event = work_on_latch(interlock, &before.arming, socket_folder, &problem);
    if (event == ARMING_LATCH_FOUND) {
        list_own_stops(&before);
    }
    // After the latch: a stop that has been cleared by then has left its mark.
    const bool state_marked = stop_mark_changed(&interlock->marks, STOP_FOLDER_STATE);
    const bool socket_marked = stop_mark_changed(&interlock->marks, socket_folder);

    mutex_lock(&interlock->lock);
    laser_set_t *set = &interlock->set;
    if (set->arming.revision == before.arming.revision) {
        interlock->looked_s = began_s;
    }
    if (event == ARMING_LATCH_FAILED) {
        note_failure(interlock, &before.arming, &problem);
    }
    laser_set_apply_latch(set, &before.arming, event);
    if (state_marked || socket_marked) {
        const laser_state_t state = set->arming.state;
        if (state == LASER_ARMED || state == LASER_ARMING) {
            interlock->missed_stops++;
        }
        laser_set_apply(set, ARMING_DISARM);
    }
    mutex_unlock(&interlock->lock);
}
