// What a calibration keeps of the profile and the default that it replaces.
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/calibrate/target.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

#define HALL                                                                                       \
    "# The hall\nbase = laser\nsize = 0.7\nmax_power = 0.05\nmax_range = 0.8\nstill_size = 0.1\n"  \
    "scanner_speed = 3000\nkeep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n"

typedef struct {
    rig_t rig;
    profile_origin_t origin;
    target_t target;
    problem_t problem;
    char said[8192];
} target_test_t;

static void keep_saying(void *context, const char *text)
{
    target_test_t *bench = context;
    const size_t used = strlen(bench->said);
    snprintf(bench->said + used, sizeof bench->said - used, "%s\n", text);
}

static reporter_t listener(target_test_t *bench)
{
    return (reporter_t){ keep_saying, bench };
}

static void load(target_test_t *bench, const char *profile)
{
    bench->said[0] = '\0';
    assert_true(profile_load_with_origin(&bench->rig, &bench->origin, profile, &bench->problem));
}

static void set(target_test_t *bench, const char *key, const char *value)
{
    assert_true(profile_set_with_origin(&bench->rig, &bench->origin, key, value, &bench->problem));
}

static bool aim(target_test_t *bench, const char *name)
{
    const reporter_t reporter = listener(bench);
    return target_open(&bench->target, name, &bench->rig, &bench->origin, &reporter,
                       &bench->problem);
}

static rig_t save(target_test_t *bench, bool as_default)
{
    const reporter_t reporter = listener(bench);
    target_report_changes(&bench->target, &bench->rig, &reporter);
    if (as_default) {
        target_warn_of_default(&bench->target, &bench->rig, &reporter);
    }
    if (!target_save(&bench->target, &bench->rig, as_default, &reporter, &bench->problem)) {
        fail_msg("%s", bench->problem.text);
    }
    return test_rig(bench->target.name, "");
}

static void zones_and_limits_outlive_a_calibration_from_scratch(void **state)
{
    target_test_t bench;
    write_text("hall.ini", HALL);
    load(&bench, "laser");
    assert_true(aim(&bench, "hall.ini"));
    const rig_t rigs[] = { bench.rig, save(&bench, false) };
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        const laser_rig_t *laser = &rigs[i].laser;
        assert_true(laser->max_power == 0.05f && laser->max_range == 0.8f);
        assert_true(laser->still_size == 0.1f && laser->scanner_y.max_speed_per_s == 3000);
        assert_int_equal(laser->keep_out_count, 1);
    }
    assert_contains(bench.said, "keeping max_power = 0.05 from hall.ini");
    assert_contains(bench.said, "with these changes:\n  size: from 0.7 to 0.9\nthe old hall.ini");
    assert_string_equal(sandbox_text(*state, "hall.ini.bak"), HALL);
}

TEST(a_higher_power_is_saved_but_not_used_unless_it_is_asked_for)
{
    target_test_t bench;
    write_text("hall.ini", "base = laser\nmax_power = 0.6\n");
    load(&bench, "laser");
    assert_true(aim(&bench, "hall.ini"));
    assert_true(bench.rig.laser.max_power == 0.2f);
    assert_true(save(&bench, false).laser.max_power == 0.6f);

    write_text("club.ini", "base = laser\nmax_power = 0.1\n");
    load(&bench, "club.ini");
    assert_true(aim(&bench, "hall.ini"));
    assert_true(save(&bench, false).laser.max_power == 0.1f);

    load(&bench, "laser");
    set(&bench, "max_power", "0.3");
    assert_true(aim(&bench, "hall.ini"));
    assert_true(bench.rig.laser.max_power == 0.3f);
    assert_true(save(&bench, false).laser.max_power == 0.3f);
    assert_contains(bench.said, "max_power: from 0.1 to 0.3");
}

TEST(each_axis_keeps_the_stricter_of_its_limits)
{
    target_test_t bench;
    write_text("hall.ini", "base = laser\nx_scanner_speed = 3000\ny_scanner_speed = 5000\n"
                           "scanner_accel = 2e7\n");
    load(&bench, "laser");
    set(&bench, "y_scanner_accel", "3e7");
    assert_true(aim(&bench, "hall.ini"));
    const laser_rig_t saved = save(&bench, false).laser;
    assert_true(saved.scanner_x.max_speed_per_s == 3000 && saved.scanner_y.max_speed_per_s == 4000);
    assert_true(saved.scanner_x.max_accel_per_s2 == 2e7f &&
                saved.scanner_y.max_accel_per_s2 == 3e7f);
    assert_contains(bench.said, "keeping x_scanner_speed = 3000");
    assert_contains(bench.said, "changes:\n  y_scanner_speed: from 5000 to 4000\n"
                                "  y_scanner_accel: from 2e+07 to 3e+07\n");

    load(&bench, "laser");
    set(&bench, "scanner_speed", "3500");
    assert_true(aim(&bench, "hall.ini"));
    assert_true(bench.rig.laser.scanner_x.max_speed_per_s == 3500);
}

TEST(zones_add_up_once_and_the_slew_step_has_the_last_word)
{
    target_test_t bench;
    write_text("hall.ini", HALL);
    load(&bench, "hall.ini");
    set(&bench, "keep_out", "-1 -1, 0 -1, -1 0");
    assert_true(aim(&bench, "hall.ini"));
    bench.rig.laser.scanner_x.max_speed_per_s = 3100;
    bench.rig.laser.scanner_y.max_speed_per_s = 3100;
    const rig_t saved = save(&bench, false);
    assert_int_equal(saved.laser.keep_out_count, 2);
    assert_true(saved.laser.scanner_y.max_speed_per_s == 3100);
    assert_contains(bench.said, "scanner_speed: from 3000 to 3100\n  1 more keep_out zone\n");

    load(&bench, "laser");
    for (int i = 1; i < KEEP_OUT_MAX_ZONES; i++) {
        char zone[64];
        snprintf(zone, sizeof zone, "0 0, 1 0, 0 0.%02d", i);
        set(&bench, "keep_out", zone);
    }
    assert_false(aim(&bench, "hall.ini"));
    assert_contains(bench.problem.text, "more than 16 keep_out zones");
}

TEST(a_profile_whose_limits_would_be_lost_is_not_replaced)
{
    target_test_t bench;
    write_text("hall.ini", HALL);
    load(&bench, "scope");
    assert_false(aim(&bench, "hall.ini"));
    assert_contains(bench.problem.text, "hall.ini is a laser's profile");
    write_text("hall.ini", HALL "max_powder = 1\n");
    load(&bench, "laser");
    assert_false(aim(&bench, "hall.ini"));
    assert_contains(bench.problem.text, "hall.ini:9: \"max_powder\"");
}

static void no_earlier_file_is_ever_lost(void **state)
{
    target_test_t bench;
    write_text("hall.ini", HALL);
    chmod("hall.ini", 0600);
    const char *const sizes[] = { "0.1", "0.2", "0.3" };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        load(&bench, "laser");
        set(&bench, "size", sizes[i]);
        assert_true(aim(&bench, "hall.ini"));
        save(&bench, false);
    }
    assert_string_equal(sandbox_text(*state, "hall.ini.bak.1"), HALL);
    assert_contains(sandbox_text(*state, "hall.ini.bak.2"), "\nsize = 0.1\n");
    assert_contains(sandbox_text(*state, "hall.ini.bak"), "\nsize = 0.2\n");
    assert_contains(bench.said, "the earlier hall.ini.bak is kept as hall.ini.bak.2");
    struct stat status;
    assert_int_equal(stat("hall.ini.bak", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    assert_true(aim(&bench, "hall.ini"));
    write_text("hall.ini", HALL "flip_x = yes\n");
    save(&bench, false);
    assert_contains(bench.said, "hall.ini changed during the calibration");
    assert_contains(sandbox_text(*state, "hall.ini.bak"), "flip_x = yes");
}

TEST(a_new_default_names_what_the_old_one_guarded)
{
    target_test_t bench;
    write_text("hall.ini", HALL);
    load(&bench, "hall.ini");
    assert_true(aim(&bench, "first"));
    save(&bench, true);
    load(&bench, profile_default_name(RIG_LASER));
    assert_true(aim(&bench, "second"));
    save(&bench, true);
    assert_null(strstr(bench.said, "warning"));
    load(&bench, "laser");
    assert_true(aim(&bench, "third"));
    save(&bench, true);
    assert_contains(bench.said, "lose the old default's 1 keep_out zone, max_power = 0.05");
}

TEST(a_default_may_have_any_path_that_fits_on_a_line)
{
    const char *const folders[] = { "Hall # 2", "a ; b ", "\"A\" ; 'B' # C",
                                    "Salle\u00a0;\u00a02" };
    const reporter_t silent = { 0 };
    problem_t problem;
    rig_t rig = test_rig("laser", "");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char path[64];
        snprintf(path, sizeof path, "%s/rig ", folders[i]);
        mkdir(folders[i], 0700);
        rig.rate_hz = 20000 + (uint32_t)i;
        assert_true(profile_save(&rig, path, true, &silent, &problem));
        assert_int_equal(test_rig(profile_default_name(RIG_LASER), "").rate_hz, rig.rate_hz);
    }
    assert_false(profile_save(&rig, "two\nlines.ini", true, &silent, &problem));
    assert_contains(problem.text, "but not as the default");
    assert_int_equal(test_rig(profile_default_name(RIG_LASER), "").rate_hz, rig.rate_hz);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(zones_and_limits_outlive_a_calibration_from_scratch),
        SANDBOX_TEST(a_higher_power_is_saved_but_not_used_unless_it_is_asked_for),
        SANDBOX_TEST(each_axis_keeps_the_stricter_of_its_limits),
        SANDBOX_TEST(zones_add_up_once_and_the_slew_step_has_the_last_word),
        SANDBOX_TEST(a_profile_whose_limits_would_be_lost_is_not_replaced),
        SANDBOX_TEST(no_earlier_file_is_ever_lost),
        SANDBOX_TEST(a_new_default_names_what_the_old_one_guarded),
        SANDBOX_TEST(a_default_may_have_any_path_that_fits_on_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
