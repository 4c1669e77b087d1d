// The library's window: its keys, and what happens when its display goes away.
#include <SDL.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/dac_pair.h"
#include "tests/support/library_user.h"

static beamcade_t *engine_with_window(const standin_t *dac)
{
    beamcade_t *engine = engine_for("window", NULL);
    assert_done(engine, beamcade_set_view(engine, 64, 64, NULL));
    if (dac) {
        char sink[64];
        snprintf(sink, sizeof sink, "etherdream:%s", dac->name);
        assert_done(engine, beamcade_add_sink(engine, sink));
    }
    return engine;
}

static beamcade_t *open_laser_with_window(dac_pair_t *bench)
{
    sandbox_start_display(bench->sandbox);
    beamcade_t *engine = engine_with_window(bench->etherdream);
    assert_done(engine, beamcade_open(engine));
    sandbox_focus_window(bench->sandbox);
    assert_done(engine, submit_square(engine, 0.5f));
    return engine;
}

static void two_windows_each_take_their_own_keys_and_leave_the_signals_alone(void **state)
{
    sandbox_t *box = *state;
    sandbox_start_display(box);
    beamcade_t *engines[2];
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        engines[i] = engine_with_window(NULL);
    }
    void (*const before)(int) = signal(SIGTERM, SIG_DFL);
    assert_done(engines[0], beamcade_open(engines[0]));
    const unsigned long first = sandbox_focus_window(box);
    assert_done(engines[1], beamcade_open(engines[1]));
    assert_true(signal(SIGTERM, before) == SIG_DFL);

    assert_done(engines[0], submit_square(engines[0], 0.5f));
    assert_false(submit_square(engines[0], NAN));
    assert_int_equal(sandbox_run(box, "xdotool windowfocus --sync %lu key q", first), 0);
    for (bool open = true; open;) {
        assert_done(engines[1], submit_square(engines[1], 0.5f));
        open = submit_square(engines[0], 0.5f);
        assert_between(beamcade_figure(engines[0], "seconds"), 0, 60);
    }
    assert_string_equal(beamcade_error(engines[0]), "");
    assert_done(engines[0], beamcade_close(engines[0]));
    assert_done(engines[1], submit_square(engines[1], 0.5f));
    beamcade_free(engines[0]);
    beamcade_free(engines[1]);
}

// As a program with an event loop of its own does.
static beamcade_laser_state_t state_after_taking_all_events(beamcade_t *engine)
{
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    return beamcade_laser_state(engine);
}

static void the_lasers_keys_work_although_the_program_takes_the_events(void **state)
{
    dac_pair_t *bench = *state;
    beamcade_t *engine = open_laser_with_window(bench);
    assert_done(engine, beamcade_arm(engine));
    assert_int_equal(sandbox_run(bench->sandbox, "xdotool key Escape"), 0);
    AWAIT(state_after_taking_all_events(engine) == BEAMCADE_DISARMED);
    assert_int_equal(sandbox_run(bench->sandbox, "xdotool key Delete"), 0);
    AWAIT(state_after_taking_all_events(engine) == BEAMCADE_STOPPED);
    beamcade_free(engine);
}

static void no_key_arms_and_nothing_arms_after_the_end(void **state)
{
    dac_pair_t *bench = *state;
    beamcade_t *engine = open_laser_with_window(bench);
    assert_int_equal(sandbox_run(bench->sandbox, "xdotool key ctrl+l"), 0);
    const double until_s = beamcade_figure(engine, "seconds") + 0.5;
    AWAIT(submit_square(engine, 0.5f) && beamcade_figure(engine, "seconds") > until_s);
    assert_int_equal(sandbox_run(bench->sandbox, "xdotool key q"), 0);
    AWAIT(!submit_square(engine, 0.5f));
    assert_int_equal(beamcade_laser_state(engine), BEAMCADE_DISARMED);
    assert_false(beamcade_arm(engine));
    assert_contains(beamcade_error(engine), "has ended");
    beamcade_free(engine);
    assert_int_equal(standin_record(bench->etherdream).lit, 0);
}

static void a_stop_that_is_unread_at_the_close_is_latched(void **state)
{
    dac_pair_t *bench = *state;
    beamcade_t *engine = open_laser_with_window(bench);
    // The second command's answer shows that the server has dealt with the key.
    assert_int_equal(sandbox_run(bench->sandbox, "xdotool key Delete getwindowfocus"), 0);
    beamcade_free(engine);
    engine = open_engine_for(NULL, "laser");
    assert_int_equal(beamcade_laser_state(engine), BEAMCADE_STOPPED);
    beamcade_free(engine);
}

static void a_laser_may_not_stay_lit_for_long_while_its_keys_are_unread(void **state)
{
    const dac_pair_t *bench = *state;
    beamcade_t *engine = engine_with_window(bench->etherdream);
    assert_done(engine, beamcade_set_timeout(engine, 2));
    assert_false(beamcade_open(engine));
    assert_contains(beamcade_error(engine), "a timeout of at most 1 s");
    beamcade_free(engine);
}

static void end_display(sandbox_t *box, pid_t server)
{
    kill(server, SIGTERM);
    // Only the test's own process could wait for it.
    sandbox_run(box, "until ps -o stat= -p %d | grep -q Z; do sleep 0.01; done", (int)server);
}

static bool learns_of_loss(beamcade_t *engine)
{
    while (submit_square(engine, 0.5f)) {
    }
    return !beamcade_close(engine) &&
           strcmp(beamcade_error(engine), "the display has gone away") == 0;
}

static bool lose_display_while_drawing(sandbox_t *box, pid_t server, beamcade_t **engines)
{
    beamcade_free(engines[2]);
    end_display(box, server);
    return learns_of_loss(engines[0]) && learns_of_loss(engines[1]);
}

static bool lose_display_before_closing(sandbox_t *box, pid_t server, beamcade_t **engines)
{
    beamcade_free(engines[2]);
    beamcade_free(engines[1]);
    end_display(box, server);
    beamcade_free(engines[0]);
    beamcade_t *late = engine_with_window(NULL);
    return !beamcade_open(late) && strstr(beamcade_error(late), "the display has gone away");
}

// SDL is of no use to a process that has lost its display, so each case gets one of its own.
static void a_lost_display_ends_every_engine_with_a_window_and_not_the_program(void **state)
{
    enum { SURVIVED = 42 };
    bool (*const cases[])(sandbox_t *, pid_t, beamcade_t **) = { lose_display_while_drawing,
                                                                 lose_display_before_closing };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pid_t server = sandbox_start_display(*state);
        const pid_t program = fork();
        if (program == 0) {
            beamcade_t *engines[3];
            bool opened = true;
            for (size_t k = 0; k < COUNT_OF(engines); k++) {
                engines[k] = engine_with_window(NULL);
                opened &= beamcade_open(engines[k]);
            }
            const bool survived = opened && cases[i](*state, server, engines);
            _exit(survived ? SURVIVED : 0);
        }
        int status;
        assert_int_equal(waitpid(program, &status, 0), program);
        assert_true(WIFEXITED(status));
        assert_int_equal(WEXITSTATUS(status), SURVIVED);
        remove("display");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_lost_display_ends_every_engine_with_a_window_and_not_the_program),
        SANDBOX_TEST(two_windows_each_take_their_own_keys_and_leave_the_signals_alone),
        DAC_PAIR_TEST(the_lasers_keys_work_although_the_program_takes_the_events),
        DAC_PAIR_TEST(no_key_arms_and_nothing_arms_after_the_end),
        DAC_PAIR_TEST(a_stop_that_is_unread_at_the_close_is_latched),
        DAC_PAIR_TEST(a_laser_may_not_stay_lit_for_long_while_its_keys_are_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
