// What the commands say about a profile, and do with one that they are to replace.
#include "tests/support/sandbox.h"

#include <string.h>

static void every_command_names_a_key_without_effect_once(void **state)
{
    sandbox_t *box = *state;
    write_text("rig.ini", "base = scope\nmax_power = 0.05\n");
    write_text("show.ini", "[output]\nout = a.vec\nmax_power = 0.05\n[item]\ntext = I\n");
    const char *const commands[] = { "profiles rig.ini", "check --text I --profile rig.ini",
                                     "show --text I --set max_power=0.05 --out a.vec",
                                     "run show.ini --seconds 0.05" };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE %s", commands[i]), 0);
        assert_contains(box->output, "warning: max_power has no effect");
        assert_null(strstr(strstr(box->output, "no effect") + 1, "no effect"));
    }
}

static void calibration_keeps_to_the_limits_of_what_it_would_replace(void **state)
{
    sandbox_t *box = *state;
    const char *const calibrate = "$BEAMCADE calibrate --profile laser --step blue-gamma";
    write_text("hall.ini", "base = laser\nmax_power = 0.05\nkeep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n");
    assert_int_equal(sandbox_run(box, "%s --save hall.ini --out carried.wav", calibrate), 0);
    assert_contains(box->output, "keeping 1 keep_out zone from hall.ini");
    assert_int_equal(sandbox_run(box,
                                 "%s --out given.wav --set max_power=0.05 "
                                 "--set 'keep_out=0.2 -1, 1 -1, 1 1, 0.2 1'",
                                 calibrate),
                     0);
    assert_int_equal(sandbox_run(box, "cmp carried.wav given.wav"), 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE calibrate --save hall.ini --out a.wav"), 1);
    assert_contains(box->output, "hall.ini is a laser's profile");
}

static void the_whole_guide_goes_into_files_the_same_each_time(void **state)
{
    sandbox_t *box = *state;
    const char *const profiles[] = { "scope-z", "laser --out a.ild --out a.vec" };
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        assert_int_equal(
            sandbox_run(box,
                        "$BEAMCADE calibrate --profile %s --out a.wav && "
                        "$BEAMCADE calibrate --profile %s --out b.wav && cmp a.wav b.wav",
                        profiles[i], profiles[i]),
            0);
        assert_null(strstr(box->output, "photograph"));
        assert_null(strstr(box->output, "the guard"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_command_names_a_key_without_effect_once),
        SANDBOX_TEST(calibration_keeps_to_the_limits_of_what_it_would_replace),
        SANDBOX_TEST(the_whole_guide_goes_into_files_the_same_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
