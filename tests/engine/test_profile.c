#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/shipped.h"
#include "engine/profile/values.h"

static const char CLEAN[] = "base = laser\nrate = 24000\nflip_x = yes\nchannels = y -x r g b -\n"
                            "keep_out = -1 -1, 1 -1, 0 -0.5\nmax_power = 0.5\n";

static rig_t parsed(const char *text)
{
    rig_t rig;
    problem_t problem;
    if (!profile_parse(&rig, "rig.ini", text, strlen(text), &problem)) {
        fail_msg("%s", problem.text);
    }
    return rig;
}

static void assert_refused(const char *text, const char *message)
{
    rig_t rig;
    problem_t problem;
    assert_false(profile_parse(&rig, "rig.ini", text, strlen(text), &problem) &&
                 profile_check(&rig, &problem));
    assert_contains(problem.text, message);
}

static char *printed(const rig_t *rig)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    profile_print(out, rig);
    fclose(out);
    return text;
}

static void assert_same_rig(const rig_t *a, const rig_t *b)
{
    char *first = printed(a), *second = printed(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}

TEST(keys_reach_the_rig)
{
    const rig_t rig = parsed(CLEAN);
    assert_int_equal(rig.kind, RIG_LASER);
    assert_int_equal(rig.rate_hz, 24000);
    assert_true(rig.flip_x && !rig.flip_y);
    assert_int_equal(rig.channel_count, 6);
    assert_true(rig.channels[1].signal == SIGNAL_X && rig.channels[1].negated);
    assert_true(rig.channels[5].signal == SIGNAL_NONE);
    assert_int_equal(rig.laser.keep_out[0].corner_count, 3);
    assert_true(rig.laser.keep_out[0].corners[2].y == -0.5f);
}

TEST(a_file_as_people_type_it_reads_like_a_clean_one)
{
    const rig_t clean = parsed(CLEAN);
    const rig_t messy =
        parsed("\xEF\xBB\xBF; mine\r\n\r\n[Rig]\r\n  RATE:24000 # slow\r\n"
               "\tFlip_X\t=\tTRUE \r\n\r\n  Channels = Y,-X,R,G,B,-\r"
               "keep_out = -1.0,-1.0,1.0,-1.0,0.0,-0.5\nmax_power=.5 ; half\nBase = LASER");
    assert_same_rig(&clean, &messy);
    const rig_t pasted = parsed("base = \"laser\"\nrate\u00a0=\u00a024000\nflip_x = ‘yes’\n"
                                "channels = 'y\u00a0-x r g b -'\nmax_power = “0.5” ; half\n"
                                "keep_out = -1\u00a0-1,\u00a01\u2009-1, 0 -0.5\u00a0; floor\n");
    assert_same_rig(&clean, &pasted);
}

TEST(errors_are_named_with_their_line)
{
    assert_refused("\n\nsizes = 1\n", "rig.ini:3: \"sizes\" is not a profile key");
    assert_refused("size = 0,5\n", "rig.ini:1: size: \"0,5\" has a comma");
    assert_refused("top_left = -0,9\n", "decimal comma");
    assert_refused("keep_out = 0,5 0,5, 0,6 0,5, 0,6 0,6\n", "decimal comma");
    assert_refused("keep_out = 0 0, 1 0, 1 1 ; 0 1\n", "semicolon");
    assert_refused("keep_out = 0 0, 1 0\n", "3 to 16 corners");
    assert_refused("base = laser\nkeep_out = 0.2 -0.2, 0.8 -0.2, 0.2 -0.8, 0.8 -0.8\n",
                   "rig.ini:2: keep_out: the zone's sides cross");
    assert_refused("keep_out = 0 0, 1 0, 0 1, 1 1\n", "round its edge: 0 0, 1 0, 1 1, 0 1");
    assert_refused("size = nan\n", "not a finite number");
    assert_refused("size = 1\nsize = 0.5\n", "rig.ini:2: size is set twice");
    assert_refused("# a\nsize\nrate = 1\n", "rig.ini:2: expected KEY = VALUE");
    assert_refused("rate = 48000\nsize", "rig.ini:2: expected KEY = VALUE");
    assert_refused("[rig\n", "rig.ini:1:");
    assert_refused("base = laser\n[power] max_power = 0.05\n", "rig.ini:2: \"max_power = 0.05\"");
    assert_refused("\nbase = nothing\n", "rig.ini:2: base: there is no profile \"nothing\"");
    assert_refused("base = laser\nbase = scope\n", "rig.ini:2: base is set twice");
    assert_refused("refresh_min = 70\n", "above refresh_max");
}

TEST(no_profile_lights_a_laser_without_the_guard)
{
    assert_refused("base = laser\nkind = scope\n", "a scope has no r, g or b");
    assert_refused("", "rig.ini sets no key");
    assert_refused("# The hall's projector\n[rig]\n", "rig.ini sets no key");
    assert_refused("kind = laser\nchannels = x y\n", "could not be blanked");
}

TEST(every_shipped_profile_is_sound)
{
    size_t count = 0;
    for (const shipped_profile_t *shipped = SHIPPED_PROFILES; shipped->name; shipped++, count++) {
        const rig_t rig = test_rig(shipped->name, "");
        assert_int_equal(rig.kind == RIG_LASER, strncmp(shipped->name, "laser", 5) == 0);
    }
    assert_true(count >= 5);
}

// Anywhere in the key's range, and often at an end of it or with all the digits that there can be.
static float random_number(uint64_t *seed, const profile_key_t *key)
{
    const float low = (float)key->low, high = (float)key->high;
    const float choices[] = { low, high, nextafterf(low, high), nextafterf(high, low),
                              random_between(seed, low, high) };
    return choices[(size_t)fminf(random_between(seed, 0, 10), 4)];
}

static void add_random_zones(laser_rig_t *laser, uint64_t *seed)
{
    laser->keep_out_count = KEEP_OUT_MAX_ZONES;
    for (keep_out_t *zone = laser->keep_out; zone < laser->keep_out + KEEP_OUT_MAX_ZONES; zone++) {
        zone->corner_count = (size_t)random_between(seed, 3, KEEP_OUT_MAX_CORNERS + 1);
        for (size_t i = 0; i < zone->corner_count; i++) {
            const float angle = 2 * PI_F * (float)i / (float)zone->corner_count;
            const float radius = random_between(seed, 0.01f, 2);
            zone->corners[i] = (point_t){ radius * cosf(angle), radius * sinf(angle) };
        }
    }
}

TEST(any_rig_reads_back_as_it_was_printed)
{
    uint64_t seed = 7;
    for (int round = 0; round < 50; round++) {
        rig_t rig = parsed(round % 2 ? CLEAN : "base = scope-z");
        for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
            void *field = (char *)&rig + key->offset;
            if (!profile_key_applies(key, &rig)) {
                continue;
            }
            if (key->type == KEY_NUMBER) {
                *(float *)field = random_number(&seed, key);
            } else if (key->type == KEY_POINT) {
                ((point_t *)field)->x = random_number(&seed, key);
                ((point_t *)field)->y = random_number(&seed, key);
            } else if (key->type == KEY_SWITCH) {
                *(bool *)field = random_between(&seed, 0, 2) < 1;
            } else if (key->type == KEY_ZONE) {
                add_random_zones(&rig.laser, &seed);
            }
        }
        char *text = printed(&rig);
        const rig_t again = parsed(text);
        free(text);
        assert_memory_equal(&again, &rig, sizeof rig);
    }
}

TEST(an_axis_wins_over_the_joint_key_in_its_own_file_only)
{
    rig_t rig = parsed("base = laser\ny_scanner_hz = 1800\nscanner_hz = 2000\n"
                       "scanner_damping = 0.6\nx_scanner_damping = 0.8\n");
    assert_true(rig.laser.scanner_x.natural_hz == 2000 && rig.laser.scanner_y.natural_hz == 1800);
    assert_true(rig.laser.scanner_x.damping == 0.8f && rig.laser.scanner_y.damping == 0.6f);

    problem_t problem;
    assert_true(profile_set(&rig, "scanner_hz", "2200", &problem));
    char *text = printed(&rig);
    assert_contains(text, "\nscanner_hz = 2200\nx_scanner_damping = 0.8\ny_scanner_damping = 0.6\n"
                          "scanner_speed = 4000\n");
    free(text);
}

TEST(a_coil_lag_that_would_make_a_mirror_oscillate_is_refused)
{
    const rig_t rig = parsed("base = laser\ny_scanner_coil_lag_us = 45\n");
    problem_t problem;
    assert_false(profile_check(&rig, &problem));
    assert_contains(problem.text, "y_scanner_coil_lag_us (45)");
    assert_contains(problem.text, "lower it to 44 or less");
}

static void what_would_not_read_back_is_not_saved(void **state)
{
    rig_t rig = parsed(CLEAN);
    problem_t problem;
    write_text("rig.ini", CLEAN);
    rig.x.gain = 3;
    assert_false(profile_save(&rig, "rig.ini", false, &(reporter_t){ 0 }, &problem));
    assert_contains(problem.text, "would not read back");
    assert_string_equal(sandbox_text(*state, "rig.ini"), CLEAN);
}

static void a_base_is_found_beside_its_file_and_cannot_loop(void **state)
{
    (void)state;
    rig_t rig;
    problem_t problem;
    mkdir("rigs", 0700);
    write_text("rigs/a.ini", "base = b.ini\nsize = 0.25\n");
    write_text("rigs/b.ini", "rate = 96000\nsize = 0.5\n");
    assert_true(profile_load(&rig, "rigs/a.ini", &problem));
    assert_true(rig.rate_hz == 96000 && rig.size == 0.25f);
    write_text("rigs/b.ini", "base = a.ini\n");
    assert_false(profile_load(&rig, "rigs/a.ini", &problem));
    assert_contains(problem.text, "loop");
}

TEST(a_profile_from_a_pipe_keeps_its_limits)
{
    static const char TEXT[] = "base = laser\nmax_power = 0.05\n";
    int ends[2];
    char path[32];
    rig_t rig;
    problem_t problem;
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], TEXT, strlen(TEXT)), strlen(TEXT));
    close(ends[1]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    assert_true(profile_load(&rig, path, &problem));
    close(ends[0]);
    assert_near(rig.laser.max_power, 0.05, 1e-6);
}

static void a_saved_default_serves_its_own_kind_only(void **state)
{
    (void)state;
    const rig_t saved = test_rig("scope-ac", "highpass_hz=3.3");
    const reporter_t silent = { 0 };
    problem_t problem;
    assert_false(profile_save(&saved, "scope", true, &silent, &problem));
    assert_false(profile_save(&saved, "..", true, &silent, &problem));
    assert_true(profile_save(&saved, "bench", true, &silent, &problem));
    const rig_t loaded = test_rig(profile_default_name(RIG_SCOPE), "");
    assert_same_rig(&saved, &loaded);
    assert_string_equal(profile_default_name(RIG_LASER), "laser");
}

static void the_origin_holds_every_file_and_who_gave_each_key(void **state)
{
    (void)state;
    rig_t rig = test_rig("laser", "");
    profile_origin_t origin;
    problem_t problem;
    assert_true(profile_save(&rig, "a.ini", true, &(reporter_t){ 0 }, &problem));
    write_text("a.ini", "base = b.ini\nsize = 0.25\n");
    write_text("b.ini", "base = laser-20k\nmax_power = 0.1\n");
    assert_true(profile_load_with_origin(&rig, &origin, profile_default_name(RIG_LASER), &problem));
    assert_true(profile_set_with_origin(&rig, &origin, "Refresh", "30", &problem));
    assert_int_equal(origin.file_count, 3);
    assert_contains(origin.files[0], "/default-laser.ini");
    assert_contains(origin.files[1], "/a.ini");
    assert_contains(origin.files[2], "/b.ini");
    assert_int_equal(origin_of_key(&origin, "max_power"), GIVEN_IN_FILE);
    assert_int_equal(origin_of_key(&origin, "refresh_max"), GIVEN_DIRECTLY);
    assert_int_equal(origin_of_key(&origin, "scanner_hz"), GIVEN_BY_NOBODY);
}

static void a_key_inside_brackets_is_refused(void **state)
{
    (void)state;
    const char *const keys[] = { "max_power = 0.05",    " MAX_POWER:0.05 ",
                                 "refresh\xC2\xA0= 50", "\"size = 1\"",
                                 "base=laser",          "door keep_out: 0 0, 1 0, 1 1",
                                 "hall 2, size = 0.5" };
    const char *const names[] = {
        "max_power", "E=mc2", "hall: east", "screen size: big", "oversize=1", "=", ""
    };
    char text[128];
    rig_t rig;
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        snprintf(text, sizeof text, "kind = laser\n[%s]\n", keys[i]);
        assert_false(profile_parse(&rig, "a.ini", text, strlen(text), &problem));
        assert_contains(problem.text, "a.ini:2: ");
        assert_contains(problem.text, "put it on a line of its own");
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(text, sizeof text, "kind = laser\n[%s]\n", names[i]);
        assert_true(profile_parse(&rig, "a.ini", text, strlen(text), &problem));
    }
}

static void keep_saying(void *said, const char *text)
{
    problem_t *all = said;
    problem_set(all, "%s%s", all->text, text);
}

static problem_t warnings_for(const char *text)
{
    rig_t rig;
    profile_origin_t origin;
    problem_t said = { "" }, problem;
    write_text("rig.ini", text);
    assert_true(profile_load_with_origin(&rig, &origin, "rig.ini", &problem));
    origin_warn_of_unused_keys(&origin, &rig, &(reporter_t){ keep_saying, &said });
    return said;
}

static void each_key_without_effect_is_named(void **state)
{
    (void)state;
    problem_t said = warnings_for("max_power = 0.2\nsize = 1\nkeep_out = 0 0, 1 0, 1 1\n");
    assert_contains(said.text, "max_power, keep_out have no effect, because this rig is a scope");
    said = warnings_for("base = laser\nhighpass_hz = 5\nmax_power = 0.1\n");
    assert_contains(said.text, "warning: highpass_hz has no effect, because this rig is a laser");
    said = warnings_for("kind = monitor\nz_gain = 0.5\nred_gain = 0\n");
    assert_contains(said.text, "red_gain has no effect");
    assert_contains(said.text, "z_gain has no effect");
    said = warnings_for("z_invert = yes\nz_gain = 1.0\nz_delay_us = 4\n");
    assert_contains(said.text, "warning: z_invert, z_delay_us have no effect");
    said = warnings_for("base = scope-z\nchannels = x y\nz_gain = 0.5\nz_offset = 0.1\n");
    assert_contains(said.text, "z_gain, z_offset have no effect, because this scope has no z");
    said = warnings_for("channels = x y -z\nz_invert = yes\n");
    assert_string_equal(said.text, "");
    said = warnings_for("kind = monitor\nz_gain = 0.5\nchannels = x y z\n");
    assert_string_equal(said.text, "");
    for (const shipped_profile_t *shipped = SHIPPED_PROFILES; shipped->name; shipped++) {
        const rig_t rig = test_rig(shipped->name, "");
        char *text = printed(&rig);
        said = warnings_for(text);
        free(text);
        assert_string_equal(said.text, "");
    }
}

static void the_manual_names_every_key(void **state)
{
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (sandbox_run(*state, "grep -q '`%s`' \"$ROOT\"/docs/*.md", key->name) != 0) {
            fail_msg("no page in docs/ has %s", key->name);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_reach_the_rig),
        cmocka_unit_test(a_file_as_people_type_it_reads_like_a_clean_one),
        cmocka_unit_test(errors_are_named_with_their_line),
        cmocka_unit_test(a_key_inside_brackets_is_refused),
        cmocka_unit_test(no_profile_lights_a_laser_without_the_guard),
        cmocka_unit_test(every_shipped_profile_is_sound),
        cmocka_unit_test(any_rig_reads_back_as_it_was_printed),
        cmocka_unit_test(an_axis_wins_over_the_joint_key_in_its_own_file_only),
        cmocka_unit_test(a_coil_lag_that_would_make_a_mirror_oscillate_is_refused),
        SANDBOX_TEST(what_would_not_read_back_is_not_saved),
        SANDBOX_TEST(a_base_is_found_beside_its_file_and_cannot_loop),
        cmocka_unit_test(a_profile_from_a_pipe_keeps_its_limits),
        SANDBOX_TEST(a_saved_default_serves_its_own_kind_only),
        SANDBOX_TEST(the_origin_holds_every_file_and_who_gave_each_key),
        SANDBOX_TEST(each_key_without_effect_is_named),
        SANDBOX_TEST(the_manual_names_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
