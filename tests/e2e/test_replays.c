#include "tests/support/sandbox.h"

#include <stdlib.h>

#include "engine/play/replay.h"

static void a_recorded_demo_of_each_game_replays_to_the_same_display_lists(void **state)
{
    static const char *const GAMES[] = { "asteroids --rules drift", "spacewar --level 3",
                                         "turret" };
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        assert_int_equal(
            sandbox_run(*state,
                        "\"$BEAMCADE\" play %s --demo --seed 7 --record r --seconds 5 --rate 16000 "
                        "--refresh 50 --out a.vec && "
                        "\"$BEAMCADE\" play --replay r --rate 12000 --refresh 50 "
                        "--out b.vec && cmp a.vec b.vec",
                        GAMES[i]),
            0);
    }
}

static long count_frames(sandbox_t *box)
{
    sandbox_run(box, "cat .*.part 2>/dev/null | grep -c frame");
    return strtol(box->output, NULL, 10);
}

static void await_frames(sandbox_t *box, long more)
{
    const long before = count_frames(box);
    AWAIT(count_frames(box) >= before + more);
}

static void a_game_from_the_keyboard_replays_with_its_pause(void **state)
{
    sandbox_t *box = *state;
    sandbox_start_display(box);
    const pid_t game =
        sandbox_start(box, "log",
                      "\"$BEAMCADE\" play asteroids --seed 1 --record r --rate 18000 --refresh 50 "
                      "--sound off --window 200x200 --out window --out a.vec --stats stats.json");
    sandbox_focus_window(box);
    await_frames(box, 1);
    assert_int_equal(sandbox_run(box, "xdotool key --delay 80 space Left p p Up"), 0);
    await_frames(box, 10);
    sandbox_run(box, "xdotool key q q");
    assert_int_equal(sandbox_stop(box, game, 0), 0);
    assert_contains(sandbox_text(box, "stats.json"), "\"score\": ");

    // A busy machine may show a live picture late, so each is looked for among those of all ticks.
    assert_int_equal(
        sandbox_run(box, "\"$BEAMCADE\" play --replay r --rate 18000 --refresh 120 --out b.vec && "
                         "awk -v RS=frame 'NR == FNR { known[$0]; next } FNR > 1 && NF { "
                         "lost += !($0 in known) } END { exit lost || FNR < 10 }' b.vec a.vec"),
        0);
    replay_t replay;
    problem_t problem;
    assert_true(replay_load(&replay, "r", &problem));
    unsigned buttons = 0;
    for (replay_cursor_t cursor = { 0 }; replay_next(&replay, &cursor);) {
        buttons |= cursor.input.buttons[0];
    }
    replay_free(&replay);
    assert_int_equal(buttons, BUTTON_FIRE | BUTTON_LEFT | BUTTON_PAUSE | BUTTON_THRUST);
}

static void a_damaged_or_foreign_replay_gets_one_clear_error(void **state)
{
    static const char *const CASES[][2] = {
        { "spacewar --replay r", "r is a replay of turret" },
        { "turret --rules practice --replay r", "with the rules defence" },
        { "turret --replay cut", "cut is damaged" },
        { "turret --replay a.vec", "a.vec is not a beamcade replay" },
        { "turret --replay missing", "missing" },
    };
    sandbox_t *box = *state;
    assert_int_equal(
        sandbox_run(
            box,
            "\"$BEAMCADE\" play turret --record r --seconds 0.1 --out a.vec && head -c 40 r >cut"),
        0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(sandbox_run(box, "\"$BEAMCADE\" play %s --out b.vec", CASES[i][0]), 1);
        assert_contains(box->output, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_recorded_demo_of_each_game_replays_to_the_same_display_lists),
        SANDBOX_TEST(a_game_from_the_keyboard_replays_with_its_pause),
        SANDBOX_TEST(a_damaged_or_foreign_replay_gets_one_clear_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
