// The interlock with its real threads, sockets and files, and a laser that only counts.
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "engine/safety/interlock.h"
#include "tests/support/fake_laser.h"

typedef struct {
    interlock_t interlock;
    fake_laser_t laser;
    problem_t said;
} program_t;

static void remember(void *context, const char *text)
{
    problem_t *said = context;
    problem_set(said, "%s|%s", said->text, text);
}

static program_t *start_after(const stop_marks_t *marks, bool arm)
{
    program_t *program = calloc(1, sizeof *program);
    problem_t problem;
    assert_non_null(program);
    const reporter_t reporter = { remember, &program->said };
    assert_true(
        interlock_open(&program->interlock, arm, marks, &FAKE_ARMING_ADVICE, reporter, &problem));
    interlock_add_laser(&program->interlock, fake_laser_sink(&program->laser), "fake");
    return program;
}

static program_t *start(bool arm)
{
    const stop_marks_t marks = stop_marks_read();
    return start_after(&marks, arm);
}

static void end(program_t *program)
{
    problem_t problem;
    assert_true(interlock_close_laser(&program->interlock, 0, &problem));
    interlock_close(&program->interlock);
    free(program);
}

static bool may_light(program_t *program)
{
    const bool allowed = interlock_begin_frame(&program->interlock, 0);
    interlock_end_frame(&program->interlock);
    return allowed;
}

static bool has_said(program_t *program, const char *text)
{
    interlock_announce(&program->interlock);
    return strstr(program->said.text, text) != NULL;
}

// Only this test's program is called, since it has the runtime folder to itself.
static stop_answer_t ask(stop_request_t request)
{
    stop_calls_t calls = { 0 };
    problem_t problem;
    assert_true(stop_calls_send(&calls, request, &problem));
    stop_calls_collect(&calls, 60);
    assert_int_equal(calls.count, 1);
    const stop_answer_t answer = calls.calls[0].answer;
    stop_calls_free(&calls);
    return answer;
}

// Permissions would not do, since they do not bind root.
static void spoil_state_folder(void)
{
    assert_int_equal(rename(".local", "good"), 0);
    write_text(".local", "");
}

TEST(a_stop_outlasts_arming_and_a_restart_and_clears_to_disarmed)
{
    program_t *program = start(true);
    AWAIT(may_light(program));
    interlock_apply(&program->interlock, ARMING_STOP);
    interlock_apply(&program->interlock, ARMING_DISARM);
    interlock_apply(&program->interlock, ARMING_ARM);
    assert_false(may_light(program));
    assert_int_equal(program->laser.stops_engaged, 1);
    end(program);

    program = start(true);
    assert_int_equal(interlock_state(&program->interlock), LASER_STOPPED);
    assert_int_equal(ask(STOP_REQUEST_CLEAR).outcome, STOP_CLEARED);
    assert_int_equal(interlock_state(&program->interlock), LASER_DISARMED);
    assert_int_equal(program->laser.stops_released, 1);
    assert_false(stop_latch_is_set(STOP_FOLDER_STATE));
    end(program);
}

TEST(a_devices_own_stop_is_latched_and_not_cleared_while_it_is_held)
{
    program_t *program = start(true);
    program->laser.switch_held = true;
    assert_false(may_light(program));
    const stop_answer_t answer = ask(STOP_REQUEST_CLEAR);
    assert_int_equal(answer.outcome, STOP_FAILED);
    assert_contains(answer.reason.text, "fake is still stopped");
    program->laser.switch_held = false;
    assert_false(may_light(program));
    end(program);

    latched_dacs_t dacs = { 0 };
    stop_latch_read_dacs(&dacs);
    assert_int_equal(dacs.count, 1);
    assert_string_equal(dacs.specs[0], "fake");
}

TEST(a_stop_that_was_cleared_while_the_program_loaded_disarms_it)
{
    problem_t problem;
    for (stop_folder_t folder = 0; folder < STOP_FOLDER_TMP; folder++) {
        const stop_marks_t marks = stop_marks_read();
        stop_mark_set(folder);
        program_t *program = start_after(&marks, true);
        assert_int_equal(interlock_state(&program->interlock), LASER_DISARMED);
        assert_true(has_said(program, "since this program started"));
        interlock_apply(&program->interlock, ARMING_ARM);
        AWAIT(may_light(program));
        end(program);
    }
    program_t *program = start(true);
    assert_int_equal(interlock_state(&program->interlock), LASER_ARMED);
    assert_true(stop_latch_set(STOP_FOLDER_STATE, &problem));
    AWAIT(program->laser.stops_engaged == 1);
    end(program);
}

TEST(a_laser_that_cannot_write_its_latch_does_not_arm_but_still_stops)
{
    program_t *program = start(false);
    spoil_state_folder();
    interlock_apply(&program->interlock, ARMING_ARM);
    AWAIT(has_said(program, "does not arm without somewhere to latch"));
    assert_int_equal(interlock_state(&program->interlock), LASER_DISARMED);

    const stop_answer_t answer = ask(STOP_REQUEST_STOP);
    assert_int_equal(answer.outcome, STOP_DARK_UNLATCHED);
    assert_contains(answer.reason.text, "NOT outlast a reboot");
    end(program);

    interlock_t interlock;
    problem_t problem;
    const stop_marks_t marks = stop_marks_read();
    assert_false(
        interlock_open(&interlock, true, &marks, &FAKE_ARMING_ADVICE, (reporter_t){ 0 }, &problem));
    assert_int_equal(unlink(".local"), 0);
    program = start(true);
    assert_int_equal(interlock_state(&program->interlock), LASER_STOPPED);
    end(program);
}

TEST(a_stop_is_confirmed_only_by_a_device_that_is_dark)
{
    program_t *program = start(true);
    program->laser.stays_lit = true;
    stop_answer_t answer = ask(STOP_REQUEST_STOP);
    assert_int_equal(answer.outcome, STOP_FAILED);
    assert_contains(answer.reason.text, "fake does not answer");
    program->laser.stays_lit = false;
    answer = ask(STOP_REQUEST_STOP);
    assert_int_equal(answer.outcome, STOP_DONE);
    assert_int_equal(answer.lasers, 1);
    end(program);
}

TEST(a_laser_that_is_away_is_not_counted_and_one_that_another_has_is_a_danger)
{
    program_t *program = start(true);
    program->laser.away = true;
    stop_answer_t answer = ask(STOP_REQUEST_STOP);
    assert_true(answer.outcome == STOP_DONE && answer.lasers == 0);
    assert_contains(answer.reason.text, "fake is not connected");
    program->laser.contests = 1;
    answer = ask(STOP_REQUEST_STOP);
    assert_int_equal(answer.outcome, STOP_FAILED);
    assert_contains(answer.reason.text, "another program");
    end(program);
}

TEST(a_change_of_permissions_is_no_stop)
{
    stop_mark_set(STOP_FOLDER_STATE);
    const struct timeval long_ago[2] = { { .tv_sec = 1 }, { .tv_sec = 1 } };
    assert_int_equal(utimes(".local/state/beamcade/last-stop", long_ago), 0);
    stop_marks_t marks = stop_marks_read();
    assert_int_equal(sandbox_run(*state, "sleep .02; chmod -R go-r .local"), 0);
    assert_false(stop_mark_changed(&marks, STOP_FOLDER_STATE));
    stop_mark_set(STOP_FOLDER_STATE);
    assert_true(stop_mark_changed(&marks, STOP_FOLDER_STATE));
}

static void a_socket_in_a_deep_folder_comes_back_when_it_is_removed(void **state)
{
    const sandbox_t *box = *state;
    char deep[512], socket_path[1024];
    snprintf(deep, sizeof deep, "%s/%0200d", box->folder, 0);
    assert_int_equal(mkdir(deep, 0700), 0);
    setenv("XDG_RUNTIME_DIR", deep, 1);
    program_t *program = start(true);
    snprintf(socket_path, sizeof socket_path, "%s/beamcade/laser-%d-0", deep, (int)getpid());
    assert_int_equal(unlink(socket_path), 0);
    AWAIT(access(socket_path, F_OK) == 0);
    AWAIT(may_light(program));
    end(program);
    assert_int_equal(access(socket_path, F_OK), -1);
}

// Returns how many engines confirmed it.
static size_t stop_all(void)
{
    stop_calls_t calls = { 0 };
    problem_t problem;
    assert_true(stop_calls_send(&calls, STOP_REQUEST_STOP, &problem));
    stop_calls_collect(&calls, 60);
    size_t confirmed = 0;
    for (size_t i = 0; i < calls.count; i++) {
        const stop_answer_t *answer = &calls.calls[i].answer;
        confirmed += calls.calls[i].process == getpid() && answer->lasers == 1 &&
                     (answer->outcome == STOP_DONE || answer->outcome == STOP_DARK_UNLATCHED);
    }
    stop_calls_free(&calls);
    return confirmed;
}

TEST(two_engines_in_one_process_each_obey_a_stop)
{
    program_t *first = start(true), *second = start(true);
    AWAIT(may_light(first) && may_light(second));
    assert_int_equal(stop_all(), 2);
    assert_false(may_light(first));
    assert_false(may_light(second));
    end(first);
    assert_int_equal(stop_all(), 1);
    end(second);
    assert_true(stop_latch_is_set(STOP_FOLDER_STATE));
    assert_true(stop_latch_is_set(STOP_FOLDER_RUNTIME));
}

TEST(an_engine_whose_sockets_name_was_taken_over_makes_another_and_leaves_that_one)
{
    stop_listener_t first, second, third;
    problem_t problem;
    assert_true(stop_listener_open(&first, &problem));
    assert_int_equal(unlink(first.path), 0);
    assert_true(stop_listener_open(&second, &problem));
    assert_string_equal(second.path, first.path);
    assert_true(stop_listener_renew(&first, &problem));
    assert_string_not_equal(first.path, second.path);

    assert_int_equal(unlink(second.path), 0);
    assert_true(stop_listener_open(&third, &problem));
    stop_listener_close(&second);
    assert_int_equal(access(third.path, F_OK), 0);
    stop_listener_close(&first);
    stop_listener_close(&third);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_stop_outlasts_arming_and_a_restart_and_clears_to_disarmed),
        SANDBOX_TEST(a_devices_own_stop_is_latched_and_not_cleared_while_it_is_held),
        SANDBOX_TEST(a_stop_that_was_cleared_while_the_program_loaded_disarms_it),
        SANDBOX_TEST(a_laser_that_cannot_write_its_latch_does_not_arm_but_still_stops),
        SANDBOX_TEST(a_stop_is_confirmed_only_by_a_device_that_is_dark),
        SANDBOX_TEST(a_laser_that_is_away_is_not_counted_and_one_that_another_has_is_a_danger),
        SANDBOX_TEST(a_change_of_permissions_is_no_stop),
        SANDBOX_TEST(a_socket_in_a_deep_folder_comes_back_when_it_is_removed),
        SANDBOX_TEST(two_engines_in_one_process_each_obey_a_stop),
        SANDBOX_TEST(an_engine_whose_sockets_name_was_taken_over_makes_another_and_leaves_that_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
