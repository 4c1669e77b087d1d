// What one run of the real program leaves for the next.
#include "tests/support/sandbox.h"

#include <signal.h>

#include "engine/play/replay.h"

#define FOLDER ".config/beamcade/"
#define PLAY "\"$BEAMCADE\" play --rate 16000 --sound off"

static void press(sandbox_t *box, const char *keys)
{
    assert_int_equal(sandbox_run(box, "xdotool key %s", keys), 0);
}

static void press_until_saved(sandbox_t *box, const char *key, const char *text)
{
    press(box, key);
    sandbox_await(box, FOLDER "settings.ini", text);
}

static void the_windows_adjustments_and_size_come_back(void **state)
{
    sandbox_t *box = *state;
    sandbox_start_display(box);
    pid_t game = sandbox_start(box, "log", PLAY " turret --window 200x200 --zoom");
    const unsigned long window = sandbox_focus_window(box);
    press_until_saved(box, "F3", "[monitor]\nphosphor = p31\n");
    press_until_saved(box, "equal", "intensity = 1\n");
    assert_int_equal(sandbox_run(box, "xdotool windowsize %lu 240 160", window), 0);
    sandbox_await(box, FOLDER "settings.ini", "[window]\nwidth = 240\nheight = 160\n");
    assert_int_equal(sandbox_stop(box, game, SIGTERM), 0);

    game = sandbox_start(box, "log", PLAY " turret --record r");
    const unsigned long next = sandbox_focus_window(box);
    AWAIT(sandbox_run(box, "xdotool getwindowgeometry %lu | grep -q 240x160", next) == 0);
    press_until_saved(box, "equal", "intensity = 2\n");
    assert_int_equal(sandbox_stop(box, game, SIGTERM), 0);
    replay_t replay;
    problem_t problem;
    assert_true(replay_load(&replay, "r", &problem));
    const settings_t expected = { .steps = { [SETTING_PHOSPHOR] = 1, [SETTING_INTENSITY] = 1 } };
    assert_true(settings_equal(&replay.setup.settings, &expected));
    replay_free(&replay);
}

static void what_a_visitor_presses_in_a_show_is_not_remembered(void **state)
{
    sandbox_t *box = *state;
    sandbox_start_display(box);
    write_text("show.ini", "[item]\ntext = A\nduration = forever\n");
    const pid_t show = sandbox_start(box, "log", "\"$BEAMCADE\" run show.ini --window 200x200");
    sandbox_focus_window(box);
    press(box, "F3 minus F12");
    sandbox_await(box, "log", "saved a screenshot");
    assert_int_equal(sandbox_stop(box, show, SIGTERM), 0);
    assert_string_equal(sandbox_text(box, FOLDER "settings.ini"), "");
}

static void a_run_into_files_reads_no_settings(void **state)
{
    sandbox_t *box = *state;
    const char *const play = PLAY " asteroids --seconds 0.1 --window 96x96 --out";
    assert_int_equal(sandbox_run(box, "%s a.png && mkdir -p " FOLDER, play), 0);
    write_text(FOLDER "settings.ini", "[monitor]\nphosphor = p1\n[asteroids]\nlives = 6\nwrong\n");
    assert_int_equal(sandbox_run(box, "%s b.png && cmp a.png b.png", play), 0);
    assert_string_equal(box->output, "");
}

static void a_game_has_its_own_phosphor_on_the_monitor_unless_one_is_chosen(void **state)
{
    static const struct {
        const char *options, *phosphor;
    } CASES[] = { { "asteroids", "p4" },
                  { "spacewar", "p7" },
                  { "asteroids --profile scope", "p31" } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(
            sandbox_run(*state,
                        "play() { " PLAY " %s --seconds 0.1 --window 96x96 \"$@\"; }; "
                        "play --out a.png && play --phosphor %s --out b.png && cmp a.png b.png && "
                        "play --phosphor p1 --out b.png && ! cmp a.png b.png",
                        CASES[i].options, CASES[i].phosphor),
            0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_windows_adjustments_and_size_come_back),
        SANDBOX_TEST(a_run_into_files_reads_no_settings),
        SANDBOX_TEST(a_game_has_its_own_phosphor_on_the_monitor_unless_one_is_chosen),
        SANDBOX_TEST(what_a_visitor_presses_in_a_show_is_not_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
