// Outputs that are refused before anything is written.
#include "tests/support/sandbox.h"

static void no_output_replaces_an_input_or_another_output(void **state)
{
    sandbox_t *box = *state;
    write_text("art.vec", "0 0 .5 .5\n");
    write_text("base.ini", "base = scope\nrate = 44100\n");
    write_text("rig.ini", "base = base.ini\n");
    write_text("show.ini", "[item]\nfile = art.vec\nduration = 1\n");
    assert_int_equal(sandbox_run(box, "mkdir sub && ln -s . here && ln art.vec hard.vec && "
                                      "ln -s art.vec soft.vec && $BEAMCADE play turret --demo "
                                      "--seconds .1 --record old.replay --out old.wav && "
                                      "cksum *.* >sub/sums"),
                     0);
    const char *const calls[] = {
        "show art.vec --out ./art.vec",
        "show art.vec --out hard.vec",
        "show soft.vec --out sub/../art.vec",
        "show - --out art.vec <art.vec",
        "show art.vec --out a.wav --stats here/art.vec",
        "show art.vec --profile rig.ini --out a.wav --stats base.ini",
        "run show.ini --out soft.vec",
        "run show.ini --out a.wav --stats $PWD/show.ini",
        "play --replay old.replay --out a.wav --stats old.replay",
        "show art.vec --out new.wav --out here/new.wav",
        "show art.vec --out new.y4m --out video:./new.y4m",
        "show art.vec --out video --stats /dev/stdout",
        "play turret --seconds 1 --out old.wav --record ./old.wav",
        "play turret --seconds 1 --out a.wav --record new --stats sub/../new",
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s", calls[i]), 2);
        assert_contains(box->output, "overwrit");
    }
    assert_int_equal(sandbox_run(box, "cksum *.* | cmp - sub/sums"), 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show art.vec --out sub/art.vec --window 64x64 "
                                      "--out video:/dev/null --stats /dev/null"),
                     0);
}

static void a_length_that_cannot_fit_is_refused_before_the_start(void **state)
{
    sandbox_t *box = *state;
    write_text("show.ini", "[item]\ntext = A\nduration = 20000\n");
    const char *const cases[][2] = {
        { "show --text A --seconds 12000 --out a.wav", "which is 11184 s" },
        { "run show.ini --out a.wav", "cannot write 20000 s" },
        { "show --text A --seconds 2200 --out a.ild", "at most 2184 s" },
        { "show --text A --seconds 1100 --refresh 60 --out a.ild", "at most 1092 s" },
        { "show --text A --seconds 1000000 --window 4000x4000 --out a.y4m", "MB free" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s", cases[i][0]), 1);
        assert_contains(box->output, cases[i][1]);
    }
}

static void a_replay_is_saved_although_another_file_fails(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "$BEAMCADE play turret --demo --seconds 1 --record a.replay "
                                      "--window 64x64 --out video:/dev/full"),
                     1);
    assert_int_equal(sandbox_run(box, "$BEAMCADE play --replay a.replay --out a.vec"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(no_output_replaces_an_input_or_another_output),
        SANDBOX_TEST(a_length_that_cannot_fit_is_refused_before_the_start),
        SANDBOX_TEST(a_replay_is_saved_although_another_file_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
