#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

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

// A length of 0 leaves the end to the source.
static long score_of(sandbox_t *box, const char *options, double length_s)
{
    char length[32] = "";
    if (length_s > 0) {
        snprintf(length, sizeof length, "--seconds %.4f", length_s);
    }
    assert_int_equal(
        sandbox_run(box, "\"$BEAMCADE\" play %s %s --out a.vec --stats s.json", options, length),
        0);
    const char *const field = "\"score\":";
    assert_contains(sandbox_text(box, "s.json"), field);
    return strtol(strstr(box->output, field) + strlen(field), NULL, 10);
}

// The run ends just after the first hit, which is in no refresh of the slow rig.
static void the_final_score_is_the_same_on_every_rig_and_in_the_replay(void **state)
{
    game_t game;
    game_start(&game, (game_setup_t){ RULE_SETS, .seed = 1, .demo = true });
    while (game.points[0] == 0) {
        game_tick(&game, &(tick_input_t){ 0 });
    }
    const double length_s = (game.world.tick + 1.5) / TICKS_PER_SECOND;
    assert_int_equal(
        score_of(*state, "asteroids --demo --rate 8000 --refresh 5 --record r", length_s),
        game.points[0]);
    assert_int_equal(score_of(*state, "asteroids --demo --profile laser", length_s),
                     game.points[0]);
    assert_int_equal(score_of(*state, "--replay r --rate 8000 --refresh 7", 0), game.points[0]);
    assert_int_equal(score_of(*state, "asteroids --demo --rate 8000", length_s - 0.01), 0);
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
                      "--sound off --window 200x200 --out window --out a.vec");
    sandbox_focus_window(box);
    await_frames(box, 1);
    assert_int_equal(sandbox_run(box, "xdotool key --delay 80 space Left p p Up"), 0);
    await_frames(box, 10);
    assert_int_equal(sandbox_stop(box, game, SIGTERM), 0);

    // A busy machine may show a live picture late, so each is looked for among those of all ticks.
    // Setting $1 evens out the white space, which differs round a file's first frame.
    assert_int_equal(
        sandbox_run(box, "\"$BEAMCADE\" play --replay r --rate 18000 --refresh 120 --out b.vec && "
                         "awk -v RS=frame '{ $1 = $1 } NR == FNR { known[$0]; next } NF { "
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
        SANDBOX_TEST(the_final_score_is_the_same_on_every_rig_and_in_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
