#include "engine/safety/emergency_stop.h"

#include "engine/safety/arming.h"
#include "engine/safety/stop_latch.h"
#include "engine/safety/stop_socket.h"

static const double PATIENCE_S = 2;

typedef struct {
    unsigned dark;
    size_t unconfirmed;
    bool latched;
} tally_t;

// Returns whether the stop is latched anywhere.
static bool latch(const reporter_t *reporter)
{
    problem_t problem, unwritable;
    stop_mark_set(STOP_FOLDER_STATE);
    if (stop_latch_set(STOP_FOLDER_STATE, &problem)) {
        if (!stop_latch_is_set(STOP_FOLDER_RUNTIME)) {
            stop_latch_link();
        }
        return true;
    }
    bool latched = stop_latch_set(STOP_FOLDER_RUNTIME, &unwritable);
    if (!latched) {
        latched = stop_latch_set(STOP_FOLDER_TMP, &unwritable);
    }
    report(reporter, "warning: the stop may NOT outlast a %s: %s", latched ? "reboot" : "restart",
           problem.text);
    return latched;
}

static void count_answer(const stop_call_t *call, const reporter_t *reporter, tally_t *tally)
{
    const stop_answer_t *answer = &call->answer;
    switch (answer->outcome) {
    case STOP_DONE:
        tally->dark += answer->lasers;
        tally->latched = true;
        if (answer->reason.text[0]) {
            report(reporter, "warning: in process %ld, %s", call->process, answer->reason.text);
        }
        break;
    case STOP_DARK_UNLATCHED:
        tally->dark += answer->lasers;
        report(reporter, "warning: process %ld is dark, but %s", call->process,
               answer->reason.text);
        break;
    case STOP_PROGRAM_ENDED:
        report(reporter, "process %ld has just ended", call->process);
        break;
    case STOP_CLEARED:
    case STOP_FAILED:
        tally->unconfirmed++;
        report(reporter, "DANGER: in process %ld, %s", call->process, answer->reason.text);
        break;
    case STOP_NO_ANSWER:
        tally->unconfirmed++;
        report(reporter, "DANGER: process %ld DID NOT ANSWER; it is suspended or stuck",
               call->process);
        break;
    }
}

bool emergency_stop(const reporter_t *reporter, problem_t *problem)
{
    stop_calls_t calls = { 0 };
    tally_t tally = { 0 };

    // The marks come first, for a program that is too young to have its socket. The state folder
    // and the terminal come last, since either may be slow.
    stop_mark_set(STOP_FOLDER_RUNTIME);
    stop_mark_set(STOP_FOLDER_TMP);
    const bool all_called = stop_calls_send(&calls, STOP_REQUEST_STOP, problem);
    tally.latched = latch(reporter);
    stop_calls_collect(&calls, PATIENCE_S);
    for (size_t i = 0; i < calls.count; i++) {
        count_answer(&calls.calls[i], reporter, &tally);
    }
    stop_calls_free(&calls);

    if (!all_called) {
        report(reporter, "DANGER: %s", problem->text);
    }
    report(reporter, "%u %s went dark", tally.dark, tally.dark == 1 ? "laser" : "lasers");
    if (!all_called || tally.unconfirmed > 0) {
        return FAIL(problem, "A LASER MAY STILL BE LIT: use its hardware stop, or cut its power");
    }
    if (!tally.latched) {
        return FAIL(problem, "the stop is NOT latched, so a restart with --arm would light");
    }
    report(reporter, LASER_STOPPED_TEXT);
    return true;
}
