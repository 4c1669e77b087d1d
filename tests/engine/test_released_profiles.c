// Release 7ed82e9 printed or saved the profiles in tests/released, or read those that were typed,
// with the results that are expected here. They stand for what its users have stored, so they are
// never made again.
#include "tests/support/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "app/ui/keymap.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

static void enter_released(sandbox_t *box)
{
    assert_int_equal(sandbox_run(box, "cp -R \"$ROOT\"/tests/released/profiles/* "
                                      "\"$ROOT\"/tests/released/keys.ini ."),
                     0);
}

static void expect_no_warning(void *context, const char *text)
{
    (void)context;
    fail_msg("%s", text);
}

// Every line that the release printed for the profile is printed still, in the same order.
static rig_t assert_opens_as(sandbox_t *box, const char *name, const char *printed_path)
{
    rig_t rig;
    profile_origin_t origin;
    problem_t problem;
    if (!profile_load_with_origin(&rig, &origin, name, &problem) ||
        !profile_check(&rig, &problem)) {
        fail_msg("%s", problem.text);
    }
    origin_warn_of_unused_keys(&origin, &rig, &(reporter_t){ .say = expect_no_warning });
    char now[8192] = "\n";
    FILE *out = fmemopen(now + 1, sizeof now - 1, "w");
    profile_print(out, &rig);
    fclose(out);

    const char *rest = now, *line = sandbox_text(box, printed_path);
    assert_contains(line, "kind = ");
    for (; *line; line += strcspn(line, "\n") + 1) {
        char whole[256];
        snprintf(whole, sizeof whole, "\n%.*s\n", (int)strcspn(line, "\n"), line);
        assert_contains(rest, whole);
        rest = strstr(rest, whole) + 1;
    }
    return rig;
}

static void printed_and_typed_profiles_keep_their_values(void **state)
{
    const char *const paths[] = { "printed/laser-12k.ini", "printed/laserboy.ini",
                                  "printed/monitor.ini", "printed/scope-ac.ini" };
    enter_released(*state);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_opens_as(*state, paths[i], paths[i]);
    }
    const rig_t typed = assert_opens_as(*state, "typed.ini", "printed/typed.ini");
    assert_int_equal(typed.laser.keep_out_count, 2);
    assert_true(typed.laser.max_power == 0.125f && typed.flip_y);
}

static void calibrated_defaults_keep_their_values(void **state)
{
    sandbox_t *box = *state;
    char config[sizeof box->folder + sizeof "/config"];
    snprintf(config, sizeof config, "%s/config", box->folder);
    setenv("XDG_CONFIG_HOME", config, true);
    enter_released(box);
    const rig_t laser =
        assert_opens_as(box, profile_default_name(RIG_LASER), "config/beamcade/profiles/hall.ini");
    assert_int_equal(laser.laser.keep_out_count, 2);
    assert_true(laser.laser.max_power == 0.08f && laser.laser.green.gain == 0.82f);
    assert_false(laser.laser.substitute_colours);
    const rig_t scope = assert_opens_as(box, profile_default_name(RIG_SCOPE),
                                        "config/beamcade/profiles/my-scope.ini");
    assert_true(scope.scope.highpass_hz == 3.3f && scope.scope.z_delay_us == 4);
}

static void keys_keep_their_actions(void **state)
{
    keymap_t keymap;
    problem_t problem;
    char described[1024];
    enter_released(*state);
    assert_true(keymap_load(&keymap, "keys.ini", &problem));
    FILE *out = fmemopen(described, sizeof described, "w");
    keymap_describe(&keymap, true, false, out);
    fclose(out);
    assert_string_equal(described, "J, Keypad 4\tleft\n"
                                   "L, Keypad 6\tright\n"
                                   "', \"\tthrust, or up\n"
                                   ";\thyperspace, or down\n"
                                   "Left Shift, A\tfire\n"
                                   "D\tright (player 2)\n"
                                   "Keypad 8\tthrust (player 2)\n"
                                   "X\thyperspace (player 2)\n"
                                   "#\tfire (player 2)\n"
                                   "Return\tstart\n"
                                   "Escape\tback\n"
                                   "Z\tquit\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(printed_and_typed_profiles_keep_their_values),
        SANDBOX_TEST(calibrated_defaults_keep_their_values),
        SANDBOX_TEST(keys_keep_their_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
