#include "app/beam/interlock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/paths.h"
#include "app/user_files.h"
#include "output/clock.h"
#include "output/staged_file.h"

static const char LATCH_NAME[] = "emergency-stop";

// How long a DAC may go on reporting its own stop after it was told to clear it.
static const double CLEARING_S = 1;

// A latch that cannot be looked at counts as set.
static bool latch_is_set(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 || errno != ENOENT;
}

// The latch is an empty file, which needs no free block and cannot be half written.
static bool write_latch(const char *path, problem_t *problem)
{
    char folder[PATH_MAX];
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    if (file < 0) {
        return write_failed(problem, path);
    }
    fsync(file);
    close(file);
    const int parent = path_beside(path, ".", folder, problem) ? open(folder, O_RDONLY) : -1;
    if (parent >= 0) {
        fsync(parent);
        close(parent);
    }
    return true;
}

bool stop_latch_set(problem_t *problem)
{
    char path[PATH_MAX];
    return user_file_path(USER_STATE, LATCH_NAME, true, path, problem) &&
           write_latch(path, problem);
}

bool stop_latch_clear(bool *was_set, problem_t *problem)
{
    char path[PATH_MAX];
    if (!user_file_path(USER_STATE, LATCH_NAME, false, path, problem)) {
        return false;
    }
    *was_set = unlink(path) == 0;
    return *was_set || errno == ENOENT ||
           FAIL(problem, "cannot remove %s: %s", path, strerror(errno));
}

const char *laser_state_text(laser_state_t state)
{
    switch (state) {
    case LASER_ARMED:
        return "LASER ARMED: Esc disarms, Delete is the emergency stop";
    case LASER_STOPPED:
        return "LASER EMERGENCY STOP: dark until `beamcade clear-stop`";
    case LASER_CLEARING:
        return "laser disarmed: clearing the stop";
    case LASER_DISARMED:
        break;
    }
    return "laser disarmed: Ctrl+L or --arm lets it light";
}

// The terminal takes none of the window's keys, and there may be no window.
static const char *terminal_text(laser_state_t state)
{
    if (state == LASER_ARMED) {
        return "LASER ARMED: `beamcade stop` is the emergency stop; in a window, Esc disarms";
    }
    return state == LASER_DISARMED ? "laser disarmed: --arm lets it light, or Ctrl+L in a window"
                                   : laser_state_text(state);
}

bool interlock_init(interlock_t *interlock, bool arm, reporter_t reporter, problem_t *problem)
{
    char folder[PATH_MAX];
    *interlock = (interlock_t){ .reporter = reporter, .announced = LASER_CLEARING };
    if (!user_file_path(USER_STATE, LATCH_NAME, true, interlock->latch_path, problem) ||
        !path_beside(interlock->latch_path, "", folder, problem) ||
        (access(folder, W_OK) != 0 && !write_failed(problem, folder))) {
        return FAIL(problem,
                    "a live laser needs somewhere to latch an emergency stop, such as a "
                    "writable XDG_STATE_HOME: %s",
                    problem->text);
    }
    interlock->on_disk = latch_is_set(interlock->latch_path);
    interlock->state = interlock->on_disk ? LASER_STOPPED : arm ? LASER_ARMED : LASER_DISARMED;
    return true;
}

static void change_if(interlock_t *interlock, laser_state_t from, laser_state_t to)
{
    atomic_compare_exchange_strong(&interlock->state, &from, to);
}

void interlock_arm(interlock_t *interlock)
{
    change_if(interlock, LASER_DISARMED, LASER_ARMED);
}

void interlock_disarm(interlock_t *interlock)
{
    change_if(interlock, LASER_ARMED, LASER_DISARMED);
    interlock->disarm_count++;
}

void interlock_stop(interlock_t *interlock)
{
    interlock->state = LASER_STOPPED;
}

void interlock_sync(interlock_t *interlock)
{
    problem_t problem;
    if (latch_is_set(interlock->latch_path)) {
        interlock->on_disk = true;
        interlock_stop(interlock);
    } else if (interlock->on_disk) {
        interlock->on_disk = false;
        interlock->clearing_until_s = clock_now_s() + CLEARING_S;
        interlock->state = LASER_CLEARING;
    } else if (interlock->state == LASER_STOPPED) {
        interlock->on_disk = stop_latch_set(&problem);
        if (!interlock->on_disk && !interlock->write_failed) {
            interlock->write_problem = problem;
            interlock->write_failed = true;
        }
    } else if (clock_now_s() > interlock->clearing_until_s) {
        change_if(interlock, LASER_CLEARING, LASER_DISARMED);
    }
}

void interlock_announce(interlock_t *interlock)
{
    const laser_state_t state = interlock->state;
    if (state != interlock->announced) {
        interlock->announced = state;
        report(&interlock->reporter, "%s", terminal_text(state));
    }
    if (interlock->write_failed && !interlock->write_failure_announced) {
        interlock->write_failure_announced = true;
        report(&interlock->reporter, "the stop will NOT outlast a restart: %s",
               interlock->write_problem.text);
    }
}
