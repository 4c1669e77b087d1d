#include "engine/safety/emergency_stop.h"

#include "base/clock.h"
#include "engine/profile/profile.h"
#include "engine/safety/stop_latch.h"
#include "engine/safety/stop_socket.h"

static const double PATIENCE_S = 2, POLL_S = 0.01;

typedef enum { DAC_RELEASED, DAC_HELD, DAC_IN_USE, DAC_UNREACHABLE } release_t;

typedef struct {
    const sink_spec_t *dacs;
    size_t dac_count;
    rig_t rig;
    reporter_t reporter;
    stop_marks_t marks;
    bool was_stopped;
    bool left_to_programs; // a stopped DAC is in use, so only its program can check its switch
    problem_t in_use;      // set if another program has one of `dacs`
} clearing_t;

static bool is_in_use(const sink_spec_t *spec, const rig_t *rig)
{
    sink_t sink;
    problem_t problem;
    const sink_desc_t desc = { .rig = rig, .name = spec->name, .patient = true };
    if (!spec->kind->open(&sink, &desc, &problem)) {
        return false;
    }
    const bool in_use = sink.ops->laser_status(sink.self).contests > 0;
    sink.ops->close(sink.self, &problem);
    return in_use;
}

// No frame is ever written, so the DAC stays dark.
static release_t release_dac(clearing_t *clearing, const sink_spec_t *spec, problem_t *problem)
{
    sink_t sink;
    const sink_desc_t desc = { .rig = &clearing->rig, .name = spec->name };
    if (!spec->kind->open(&sink, &desc, problem)) {
        const bool in_use = is_in_use(spec, &clearing->rig);
        return in_use ? DAC_IN_USE : DAC_UNREACHABLE;
    }
    laser_status_t status = sink.ops->laser_status(sink.self);
    clearing->was_stopped |= status.emergency_stop;
    sink.ops->set_stop(sink.self, false);
    const double end_s = clock_now_s() + PATIENCE_S;
    do {
        clock_sleep_s(POLL_S);
        status = sink.ops->laser_status(sink.self);
    } while (status.clearing && clock_now_s() < end_s);
    sink.ops->close(sink.self, problem);
    if (!status.emergency_stop) {
        return DAC_RELEASED;
    }
    problem_set(problem, "%s is still stopped; release its switch, then try again", spec->text);
    return DAC_HELD;
}

static bool release_named_dacs(clearing_t *clearing, problem_t *problem)
{
    for (size_t i = 0; i < clearing->dac_count; i++) {
        const release_t result = release_dac(clearing, &clearing->dacs[i], problem);
        if (result == DAC_HELD || result == DAC_UNREACHABLE) {
            return false;
        }
        if (result == DAC_IN_USE) {
            clearing->in_use = *problem;
            clearing->left_to_programs = true;
        }
    }
    return true;
}

// One that is gone for good must not keep the stop for ever, so only a held switch is a failure.
static bool release_latched_dacs(clearing_t *clearing, problem_t *problem)
{
    latched_dacs_t dacs = { 0 };
    stop_latch_read_dacs(&dacs);
    for (size_t i = 0; i < dacs.count; i++) {
        sink_spec_t spec;
        if (!sink_spec_parse(&spec, dacs.specs[i], problem) || !sink_is(&spec, SINK_LASER_DAC)) {
            continue;
        }
        const release_t result = release_dac(clearing, &spec, problem);
        if (result == DAC_HELD) {
            return false;
        }
        clearing->left_to_programs |= result == DAC_IN_USE;
        if (result == DAC_UNREACHABLE) {
            report(&clearing->reporter, "warning: %s may still have its own stop engaged: %s",
                   dacs.specs[i], problem->text);
        }
    }
    return true;
}

static bool clear_programs(clearing_t *clearing, problem_t *problem)
{
    stop_calls_t calls = { 0 };
    bool cleared = stop_calls_send(&calls, STOP_REQUEST_CLEAR, problem);
    stop_calls_collect(&calls, PATIENCE_S);
    for (size_t i = 0; i < calls.count; i++) {
        const stop_call_t *call = &calls.calls[i];
        if (call->answer.outcome == STOP_FAILED) {
            cleared = FAIL(problem, "in process %ld, %s", call->process, call->answer.reason.text);
        } else if (call->answer.outcome == STOP_NO_ANSWER && clearing->left_to_programs) {
            cleared = FAIL(problem,
                           "process %ld did not answer, and may have a DAC that is still stopped; "
                           "resume or end it",
                           call->process);
        } else if (call->answer.outcome == STOP_NO_ANSWER) {
            report(&clearing->reporter,
                   "warning: process %ld did not answer, so its DACs were not checked",
                   call->process);
        }
        clearing->was_stopped |= call->answer.outcome == STOP_CLEARED;
    }
    if (clearing->in_use.text[0] && calls.count == 0) {
        cleared = FAIL(problem, "%s", clearing->in_use.text);
    }
    stop_calls_free(&calls);
    return cleared;
}

// Waiting for DACs and programs takes seconds, in which somebody may stop the lasers again.
static bool no_new_stop(clearing_t *clearing, problem_t *problem)
{
    const bool state_marked = stop_mark_changed(&clearing->marks, STOP_FOLDER_STATE);
    const bool runtime_marked = stop_mark_changed(&clearing->marks, STOP_FOLDER_RUNTIME);
    if (state_marked || runtime_marked) {
        clearing->was_stopped = true;
        return FAIL(problem, "there has been a new stop meanwhile");
    }
    return true;
}

static bool remove_latches(clearing_t *clearing, problem_t *problem)
{
    if (!no_new_stop(clearing, problem)) {
        return false;
    }
    for (int folder = 0; folder < STOP_FOLDER_COUNT; folder++) {
        if (!stop_latch_remove((stop_folder_t)folder, problem)) {
            return false;
        }
    }
    return no_new_stop(clearing, problem);
}

static bool clear_all(clearing_t *clearing, problem_t *problem)
{
    for (int folder = 0; folder < STOP_FOLDER_COUNT; folder++) {
        clearing->was_stopped |= stop_latch_is_set((stop_folder_t)folder);
    }
    if (!release_named_dacs(clearing, problem)) {
        return false;
    }
    if (!release_latched_dacs(clearing, problem)) {
        return false;
    }
    if (!no_new_stop(clearing, problem)) {
        return false;
    }
    if (clear_programs(clearing, problem) && remove_latches(clearing, problem)) {
        return true;
    }
    // A program that had no objection may have removed it.
    problem_t unwritable;
    if (clearing->was_stopped && !stop_latch_set(STOP_FOLDER_STATE, &unwritable)) {
        report(&clearing->reporter, "warning: %s", unwritable.text);
    }
    return false;
}

bool emergency_stop_clear(const sink_spec_t *dacs, size_t dac_count, const reporter_t *reporter,
                          problem_t *problem)
{
    clearing_t clearing = {
        .dacs = dacs, .dac_count = dac_count, .reporter = *reporter, .marks = stop_marks_read()
    };
    if (!profile_load(&clearing.rig, "laser", problem)) {
        return false;
    }
    if (!clear_all(&clearing, problem)) {
        return FAIL(problem, "the emergency stop stays: %s", problem->text);
    }
    report(reporter, "%s",
           clearing.was_stopped ? "the emergency stop is cleared; running lasers stay disarmed"
                                : "no emergency stop was latched");
    return true;
}
