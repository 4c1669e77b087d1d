// A script in a live run, with the test as its beam thread.
#include "tests/support/script_run.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/game_play.h"

typedef struct {
    script_run_t run;
    double time_s;
} live_t;

static void open_live(live_t *live, const char *profile, const char *code, script_desc_t desc)
{
    live->time_s = 0;
    script_run_init(&live->run, profile);
    live->run.test.context.live = true;
    script_run_open(&live->run, code, desc);
}

// The x at which the next refresh's first line starts, or NAN.
static float refresh(live_t *live)
{
    live->time_s += 1.0 / 60;
    return test_source_draw(&live->run.test, live->time_s);
}

static const char *error_of(live_t *live)
{
    refresh(live);
    const problem_t *error = live->run.test.picture.error;
    return error ? error->text : "";
}

static pid_t helper_process(sandbox_t *box)
{
    assert_int_equal(sandbox_run(box, "pgrep -P %d -x beamcade-lua", (int)getpid()), 0);
    return (pid_t)strtol(box->output, NULL, 10);
}

static void assert_changes_without_a_gap(live_t *live, float from, float to)
{
    float x = from;
    for (int tries = 0; x == from; tries++) {
        pause_between_tries(tries);
        x = refresh(live);
    }
    assert_true(x == to);
}

TEST(saving_the_script_a_module_or_a_drawing_restarts_it_without_a_gap)
{
    write_text("part.lua", "return 1");
    write_text("art.vec", "0 0 0 1");
    live_t live;
    open_live(&live, "scope", "function draw() beam.line(8, 0, 0, 1) end", (script_desc_t){ 0 });
    AWAIT(refresh(&live) == 8);
    write_text("s.lua", "assert(beam.time() == 0) for i = 1, 5e6 do end\n"
                        "local x, art = require('part'), beam.load('art.vec')\n"
                        "function draw() beam.translate(x, 0) beam.draw(art) end");
    assert_changes_without_a_gap(&live, 8, 1);
    write_text("part.lua", "return 2.0");
    assert_changes_without_a_gap(&live, 1, 2);
    write_text("art.vec", "1.0 0 0 1");
    assert_changes_without_a_gap(&live, 2, 3);
    assert_true(news_has(&live.run.test.news, "restarting s.lua"));
    test_source_free(&live.run.test);
}

TEST(an_error_is_drawn_on_a_scope_and_darkens_a_laser_until_it_is_mended)
{
    for (int is_laser = 0; is_laser <= 1; is_laser++) {
        live_t live;
        unlink("part.lua");
        open_live(&live, is_laser ? "laser" : "scope",
                  "function draw() beam.line(3, 0, 0, 1)\n"
                  "if beam.down('fire') then require('part') end end",
                  (script_desc_t){ 0 });
        AWAIT(refresh(&live) == 3);
        live.run.pad.buttons[0] = BUTTON_FIRE;
        AWAIT(*error_of(&live));
        assert_contains(error_of(&live), "s.lua:2: there is no part.lua");
        const display_list_t *list = &live.run.test.picture.list;
        assert_true(is_laser ? list->count == 0 : picture_says(list, "s.lua:2"));
        assert_true(news_has(&live.run.test.news, "s.lua:2: there is no part.lua"));
        write_text("part.lua", "");
        AWAIT(!*error_of(&live));
        AWAIT(refresh(&live) == 3);
        test_source_free(&live.run.test);
    }
}

// A suspended process stands for a script that is as slow as can be.
static void a_stuck_script_holds_up_nothing_and_a_laser_goes_dark(void **state)
{
    for (int is_laser = 0; is_laser <= 1; is_laser++) {
        live_t live;
        open_live(&live, is_laser ? "laser" : "scope", "function draw() beam.dot(3, 0) end",
                  (script_desc_t){ 0 });
        AWAIT(refresh(&live) == 3);
        const pid_t helper = helper_process(*state);
        assert_int_equal(kill(helper, SIGSTOP), 0);
        if (is_laser) {
            AWAIT(isnan(refresh(&live)));
        }
        for (int i = 0; i < 100; i++) {
            assert_string_equal(error_of(&live), "");
        }
        test_source_free(&live.run.test);
        assert_int_not_equal(kill(helper, 0), 0);
        assert_false(news_has(&live.run.test.news, "interrupted"));
    }
}

static void a_script_that_fell_behind_does_not_race_to_catch_up(void **state)
{
    live_t live;
    open_live(&live, "scope", "function draw() beam.dot(beam.time(), 0) end", (script_desc_t){ 0 });
    AWAIT(refresh(&live) > 0);
    const pid_t helper = helper_process(*state);
    assert_int_equal(kill(helper, SIGSTOP), 0);
    const float before_s = (float)live.time_s;
    while (live.time_s < before_s + 30) {
        refresh(&live);
    }
    assert_int_equal(kill(helper, SIGCONT), 0);
    // With the beam's time standing still, it moves on only by what it still owes.
    float after_s = 0;
    for (int i = 0; i < 100; i++) {
        after_s = fmaxf(after_s, test_source_draw(&live.run.test, live.time_s));
        pause_between_tries(0);
    }
    assert_between(after_s, 0, before_s + 0.5);
    test_source_free(&live.run.test);
}

static void a_crash_of_the_helper_is_an_error_like_any_other(void **state)
{
    live_t live;
    open_live(&live, "laser", "function draw() beam.dot(3, 0) end", (script_desc_t){ 0 });
    AWAIT(refresh(&live) == 3);
    assert_int_equal(kill(helper_process(*state), SIGKILL), 0);
    AWAIT(*error_of(&live));
    assert_contains(error_of(&live), "s.lua: the program that runs it has crashed");
    assert_int_equal(live.run.test.picture.list.count, 0);
    test_source_free(&live.run.test);
}

TEST(only_a_live_script_that_is_given_the_clock_can_read_it)
{
    const char *code = "function draw() beam.dot(beam.time_of_day() and 1 or 2, 0) end";
    const script_options_t options = { .clock = true };
    live_t live;
    open_live(&live, "scope", code, (script_desc_t){ .options = &options });
    AWAIT(refresh(&live) == 1);
    test_source_free(&live.run.test);
    open_live(&live, "scope", code, (script_desc_t){ 0 });
    AWAIT(refresh(&live) == 2);
    test_source_free(&live.run.test);
    script_run_init(&live.run, "scope");
    script_run_open(&live.run, code, (script_desc_t){ .options = &options });
    assert_true(refresh(&live) == 2);
    assert_true(news_has(&live.run.test.news, "gives a script no clock"));
    test_source_free(&live.run.test);
}

TEST(a_huge_picture_is_cut_down_for_a_live_beam)
{
    live_t live;
    open_live(&live, "scope",
              "function draw() for i = 1, 20000 do beam.dot(math.random(), i / 2e4) end end",
              (script_desc_t){ 0 });
    AWAIT(refresh(&live) >= 0);
    assert_in_range(live.run.test.picture.list.count, 1, reduce_moving_budget(&live.run.test.rig));
    assert_int_equal(live.run.test.picture.reduction.before, 20000);
    test_source_free(&live.run.test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(saving_the_script_a_module_or_a_drawing_restarts_it_without_a_gap),
        SANDBOX_TEST(an_error_is_drawn_on_a_scope_and_darkens_a_laser_until_it_is_mended),
        SANDBOX_TEST(a_stuck_script_holds_up_nothing_and_a_laser_goes_dark),
        SANDBOX_TEST(a_script_that_fell_behind_does_not_race_to_catch_up),
        SANDBOX_TEST(a_crash_of_the_helper_is_an_error_like_any_other),
        SANDBOX_TEST(only_a_live_script_that_is_given_the_clock_can_read_it),
        SANDBOX_TEST(a_huge_picture_is_cut_down_for_a_live_beam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
