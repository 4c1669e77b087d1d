// The games that are scripts and are compiled in, as the real program offers them.
#include "tests/support/sandbox.h"

#define QUICKLY " --refresh 20 --profile monitor "

static const char *const GAMES[] = { "lander", "tanks" };

static void each_plays_as_its_files_do_and_its_replay_needs_none(void **state)
{
    sandbox_t *box = *state;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        assert_int_equal(sandbox_run(box,
                                     "play() { $BEAMCADE play \"$@\" --seconds 2" QUICKLY "; } && "
                                     "play %s --demo --seed 5 --record r --out a.vec && "
                                     "play $ROOT/games/%s/main.lua --demo --seed 5 --out b.vec && "
                                     "play --replay r --out c.vec && "
                                     "cmp a.vec b.vec && cmp a.vec c.vec && ! grep -a lua r",
                                     GAMES[i], GAMES[i]),
                         0);
    }
}

static void the_figures_give_the_score_of_a_script(void **state)
{
    sandbox_t *box = *state;
    write_text("s.lua", "function draw() beam.circle(0, 0, 0.5) end\n"
                        "function update() beam.score(beam.time() > 0.2 and 70 or 0) end");
    static const char *const COMMANDS[] = { "play", "show" };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_int_equal(
            sandbox_run(box, "$BEAMCADE %s s.lua --seconds 0.4 --out a.vec --stats j", COMMANDS[i]),
            0);
        assert_contains(sandbox_text(box, "j"), "\"score\": 70");
    }
}

static void what_they_lack_is_refused(void **state)
{
    static const struct {
        const char *words, *message;
    } CASES[] = {
        { "Lander --rules 1", "lander has no rule sets" },
        { "TANKS --players 2", "tanks is for one player" },
        { "tanks --level 2", "tanks has no levels" },
        { "lander --param a=1", "only for a script" },
        { "tanks --replay r", "r is a replay of lander" },
        { "turret --replay r", "r is a replay of lander" },
    };
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "$BEAMCADE play LANDER --seconds 0.1 --record r --out a.vec"),
                     0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_in_range(
            sandbox_run(box, "$BEAMCADE play %s --seconds 0.1 --out a.vec", CASES[i].words), 1, 2);
        assert_contains(box->output, CASES[i].message);
    }
}

static void a_show_can_hold_them(void **state)
{
    sandbox_t *box = *state;
    write_text("a.ini", "[item]\ngame = lander\nduration = 0.2\n"
                        "[item]\ngame = tanks\nduration = 0.2\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run a.ini --out a.vec"), 0);
    assert_contains(box->output, "item 2: tanks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_plays_as_its_files_do_and_its_replay_needs_none),
        SANDBOX_TEST(the_figures_give_the_score_of_a_script),
        SANDBOX_TEST(what_they_lack_is_refused),
        SANDBOX_TEST(a_show_can_hold_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
