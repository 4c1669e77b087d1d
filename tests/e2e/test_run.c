// `beamcade run` into files, and the examples.
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "engine/profile/saved.h"
#include "tests/support/sandbox.h"
#include "vector/geometry.h"

static long number_from(sandbox_t *box, const char *command)
{
    sandbox_run(box, "%s", command);
    return strtol(box->output, NULL, 10);
}

static void a_show_into_files_is_one_repeatable_pass_that_ignores_the_hours(void **state)
{
    sandbox_t *box = *state;
    write_text("show.ini",
               "[show]\nosc = 0\n[hours]\ndaily = closed\n"
               "[item]\ntext = Hi\nduration = 0.4\n[item]\ngame = turret\nduration = 0.6\n");
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE run show.ini --refresh 50 --out a.wav --out a.vec"), 0);
    assert_contains(box->output, "ignores the opening hours");
    assert_contains(box->output, "OSC is off");
    assert_int_equal(number_from(box, "grep -c frame a.vec"), 50);
    assert_true(number_from(box, "grep -vc frame a.vec") > 500);
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --refresh 50 --out b.wav 2>log && "
                                      "cmp a.wav b.wav"),
                     0);
    assert_int_equal(number_from(box, "grep -Evc '^[0-9-]{10}T[0-9:]{8}[+-][0-9]{4} ' log"), 0);
    assert_contains(sandbox_text(box, "log"), " item 2: turret\n");
}

static void start_rehearses_the_hours(void **state)
{
    sandbox_t *box = *state;
    write_text("bar.vec", "0 0 1 0\n");
    write_text("show.ini", "[hours]\nsun = 18:00-19:00\n[item]\nfile = bar.vec\nfade = 0\n");
    assert_int_equal(sandbox_run(box,
                                 "$BEAMCADE run show.ini --refresh 50 --seconds 1.2 --out a.vec "
                                 "--start 2027-01-31T17:59:59"),
                     0);
    assert_int_equal(number_from(box, "head -50 a.vec | grep -c frame"), 50);
    assert_int_equal(number_from(box, "grep -c '0 0 1 0' a.vec"), 10);
}

static void outputs_share_a_wide_canvas_and_a_preview_sees_all_of_it(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "mkdir art"), 0);
    write_text("art/wide.vec", "-1.5 0.5 1.5 0.5\n");
    write_text("art/show.ini",
               "[output left]\nout = left.vec\nregion = -2 -1 0 1\n"
               "[output right]\nout = right.vec\nprofile = laser\nregion = 0 -1 1 1\n"
               "[item]\nfile = wide.vec\nfade = 0\nduration = 0.1\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run art/show.ini"), 0);
    assert_contains(sandbox_text(box, "art/left.vec"), "frame\n-0.5 0.5 1 0.5\nframe\n");
    assert_contains(sandbox_text(box, "art/right.vec"), "frame\n-0.5 0.5 0.5 0.5\nframe\n");
    assert_int_equal(sandbox_run(box,
                                 "rm art/left.vec && $BEAMCADE run art/show.ini --output right "
                                 "--out r.vec && cmp r.vec art/right.vec && "
                                 "test ! -e art/left.vec"),
                     0);
    write_text("art/wide.vec", "-2 0 1 0\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run art/show.ini --out all.vec"), 0);
    assert_contains(box->output, "the whole canvas");
    assert_contains(sandbox_text(box, "all.vec"), "frame\n-1 0 1 0\nframe\n");
}

static void every_mistake_is_told_before_anything_is_written(void **state)
{
    sandbox_t *box = *state;
    write_text("bad.vec", "0 0 1 1\n0 0\n");
    write_text("show.ini", "[item]\nfile = bad.vec\nspin = fast\n[item]\nfile = gone.obj\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --out a.wav"), 1);
    assert_contains(box->output, "show.ini:2: bad.vec:2: ");
    assert_contains(strstr(box->output, "show.ini:2:"), "show.ini:3: spin: ");
    assert_contains(strstr(box->output, "show.ini:3:"), "show.ini:5: cannot read gone.obj");
    assert_int_equal(sandbox_run(box, "test -e a.wav"), 1);
}

static void a_show_past_a_limit_is_refused_before_a_drawing_is_read(void **state)
{
    sandbox_t *box = *state;
    const char *const shows[][2] = {
        { "printf '[item]\\ntext = %s\\n' $(seq 1000)", "at most 1000 items" },
        { "printf '[output]\\nout = %s.vec\\n' $(seq 17)", "at most 16 outputs" },
    };
    for (size_t i = 0; i < COUNT_OF(shows); i++) {
        write_text("show.ini", "[item]\nfile = gone.obj\n");
        assert_int_equal(sandbox_run(box, "%s >>show.ini; $BEAMCADE run show.ini", shows[i][0]), 1);
        assert_contains(box->output, shows[i][1]);
        assert_null(strstr(box->output, "gone.obj"));
    }
}

static void wrong_calls_name_the_remedy(void **state)
{
    sandbox_t *box = *state;
    const char *const calls[][2] = { { "", "needs a show file" },
                                     { "show.ini", "--seconds" },
                                     { "show.ini --osc here", "--osc: " },
                                     { "show.ini --start noon", "2027-01-31T18:00" },
                                     { "show.ini --profile nope", "no profile" } };
    write_text("show.ini", "[item]\ntext = Hi\nduration = forever\n");
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE run %s --out a.wav", calls[i][0]), 2);
        assert_contains(box->output, calls[i][1]);
    }
}

static void check_export(const char *path)
{
    SF_INFO info = { 0 };
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    assert_non_null(file);
    assert_int_equal(info.channels, 5);
    float peak = 0, rightmost_lit = -1;
    for (float sample[5]; sf_readf_float(file, sample, 1) == 1;) {
        const float power = fmaxf(sample[2], fmaxf(sample[3], sample[4]));
        peak = fmaxf(peak, power);
        rightmost_lit = power > 0 ? fmaxf(rightmost_lit, sample[0]) : rightmost_lit;
    }
    sf_close(file);
    assert_near(peak, 0.05, 0.001);
    assert_between(rightmost_lit, 0, 0.2);
}

static void an_export_is_the_very_signal_of_the_shows_own_output(void **state)
{
    sandbox_t *box = *state;
    write_text("square.vec", "-.5 -.5 .5 -.5\n.5 -.5 .5 .5\n.5 .5 -.5 .5\n-.5 .5 -.5 -.5\n");
    write_text("show.ini", "[output]\nout = own.wav\nout = own.ild\nprofile = laser\n"
                           "max_power = 0.05\nkeep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n"
                           "[item]\nfile = square.vec\nduration = 0.2\nfade = 0\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini"), 0);
    const char *const calls[] = { "", "--profile laser", "--output 1" };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(sandbox_run(box,
                                     "$BEAMCADE run show.ini --out x.wav --out x.ild %s && "
                                     "cmp own.wav x.wav && cmp own.ild x.ild",
                                     calls[i]),
                         0);
        check_export("x.wav");
    }
}

// Each frame of a true-colour file as L if it has light or else D. All have `points` or one more.
static problem_t steady_frames(const char *path, size_t points)
{
    size_t size;
    uint8_t *bytes = read_bytes(path, &size);
    problem_t frames = { "" };
    for (const uint8_t *at = bytes; at + 32 < bytes + size;) {
        const size_t count = at[24] * 256U + at[25];
        assert_between(count, points, points + 1);
        size_t lit = 0;
        for (size_t i = 0; i < count; i++) {
            lit += !(at[32 + 8 * i + 4] & 0x40);
        }
        problem_set(&frames, "%s%c", frames.text, lit > 0 ? 'L' : 'D');
        at += 32 + 8 * count;
    }
    free(bytes);
    return frames;
}

static void fps_gives_an_ilda_file_steady_whole_frames(void **state)
{
    sandbox_t *box = *state;
    write_text("a.vec", "-.5 0 .5 0\nframe\n0 -.5 0 .5\n");
    write_text("show.ini", "[output]\nout = own.wav\n[show]\nfade = 0\nduration = 0.125\n"
                           "[item]\nfile = a.vec\n[item]\nfile = a.vec\nbrightness = 0\n"
                           "[item]\nfile = a.vec\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --out a.ild --fps 24 --rate 20000"),
                     0);
    assert_contains(box->output, "play it at 24 frames and 20000 points a second");
    problem_t frames = steady_frames("a.ild", 833);
    assert_string_equal(frames.text, "LLLDDDLLL");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.vec --out a.ild --fps 25 --seconds 0.13"),
                     0);
    frames = steady_frames("a.ild", 1200);
    assert_string_equal(frames.text, "LLL");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.vec --out a.ild --fps 12"), 0);
    assert_contains(box->output, "10 frames of 500 points; play it at 30000 points a second");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --fps 24 --refresh 48"), 2);
}

static void a_calibrated_default_keeps_its_limits_in_an_export_and_is_told(void **state)
{
    sandbox_t *box = *state;
    char path[PATH_MAX];
    problem_t problem;
    assert_true(saved_profile_path("default-laser", true, path, &problem));
    write_text(path, "base = laser-20k\nmax_power = 0.05\nkeep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n");
    write_text("loose.ini", "base = laser\nmax_power = 1\n");
    write_text("bar.vec", "-.5 0 .5 0\n");
    write_text("item.ini", "[item]\nfile = bar.vec\nduration = 0.1\nfade = 0\n");
    assert_int_equal(
        sandbox_run(box, "printf '[output]\\nout = own.ild\\n' | cat - item.ini >show.ini"), 0);
    const char *const calls[][2] = {
        { "show.ini", "in place of the shipped profile laser" },
        { "show.ini --out x.wav --profile laser", "--profile laser is not used" },
        { "show.ini --out x.wav --profile loose.ini --output 1", "only adds" },
        { "item.ini --out x.wav --out x.ild", "in place of the shipped profile laser" },
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE run %s 2>log", calls[i][0]), 0);
        assert_contains(sandbox_text(box, "log"), calls[i][1]);
        assert_int_equal(number_from(box, "grep -c 'using your calibrated default' log"), 1);
        if (i > 0) {
            check_export("x.wav");
        }
    }
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --profile laser"), 0);
    assert_contains(box->output, "--profile takes the place of your calibrated default");
    assert_null(strstr(box->output, "using your"));
}

static void a_given_laser_profile_serves_outputs_that_name_none(void **state)
{
    sandbox_t *box = *state;
    const char *const shows[] = {
        "[output]\nout = a.wav\nchannels = x y g\n[item]\ntext = Hi\n",
        "[output]\nout = a.wav\n[output]\nout = b.wav\n[item]\ntext = Hi\n"
    };
    for (size_t i = 0; i < COUNT_OF(shows); i++) {
        write_text("show.ini", shows[i]);
        assert_int_equal(
            sandbox_run(box, "$BEAMCADE run show.ini --profile laser --out x.ild --seconds 0.1"),
            0);
    }
}

static void an_item_keeps_the_timing_of_a_recording_unless_it_gives_its_own(void **state)
{
    sandbox_t *box = *state;
    write_text("two.vec", "-0.5 0 0.5 0\nframe\n0 -0.5 0 0.5\n");
    write_text("show.ini", "[show]\nfade = 0\nduration = 0.4\n[item]\nfile = slow.ild\n"
                           "[item]\nfile = slow.ild\nfps = 0.01\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show two.vec --fps 5 --refresh 50 --seconds 0.4 "
                                      "--out slow.ild && "
                                      "$BEAMCADE run show.ini --refresh 10 --out a.vec"),
                     0);
    // Prints, for each refresh, whether its lines run more across or more up.
    sandbox_run(box, "awk '/frame/ { printf (x > y ? \"-\" : \"|\"); x = y = 0; next } "
                     "{ x += ($3 - $1) ^ 2; y += ($4 - $2) ^ 2 }' a.vec");
    assert_string_equal(box->output, "--||----");
}

static void what_a_file_loses_is_told_once(void **state)
{
    sandbox_t *box = *state;
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1\n");
    write_text("show.ini", "[item]\nfile = a.obj\n[item]\nfile = ./a.obj\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run show.ini --seconds 0.1 --out a.vec 2>log"), 0);
    assert_int_equal(number_from(box, "grep -c 'a.obj.*face' log"), 1);
}

static void the_example_shows_play_every_item(void **state)
{
    sandbox_t *box = *state;
#ifndef HAVE_RSVG
    skip();
#endif
    const char *const shows[][2] = { { "gallery.ini", "item 6: asteroids" },
                                     { "harbour.ini", "item 3: goodnight" },
                                     { "wall.ini --start 2027-01-29T20:00", "item 4: spacewar" } };
    for (size_t i = 0; i < COUNT_OF(shows); i++) {
        // --out keeps it away from the devices that it names, and a slow rig makes it quick.
        assert_int_equal(
            sandbox_run(box,
                        "$BEAMCADE run $ROOT/examples/%s --out a.vec --profile monitor "
                        "--rate 8000 --refresh 10 --seconds 34",
                        shows[i][0]),
            0);
        assert_contains(box->output, shows[i][1]);
        assert_true(number_from(box, "grep -vc frame a.vec") > 5000);
    }
}

static void the_example_script_draws_through_a_pipe(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(
        sandbox_run(box, "$ROOT/examples/harmonograph.sh 3 | $BEAMCADE show - --out a.vec"), 0);
    assert_int_equal(number_from(box, "grep -c frame a.vec"), 3);
    assert_int_equal(number_from(box, "grep -v frame a.vec | sort -u | wc -l"), 450);
}

static void the_example_unit_does_not_start_past_an_emergency_stop(void **state)
{
    sandbox_t *box = *state;
    const char *condition = "$(sed -n \"s|%h|$HOME|g; s|^ExecCondition=||p\" "
                            "$ROOT/examples/beamcade.service)";
    assert_int_equal(sandbox_run(box, "%s", condition), 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    assert_int_equal(sandbox_run(box, "%s", condition), 1);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop && %s", condition), 0);
}

static void one_piece_says_when_osc_cannot_steer_it(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, "$BEAMCADE show --text a --osc 0 --out a.wav"), 0);
    assert_contains(box->output, "OSC is off in a run into files");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show a.wav --osc 0"), 2);
    assert_contains(box->output, "--osc cannot steer or black out X-Y audio");
}

static void a_character_that_no_font_has_is_refused(void **state)
{
    sandbox_t *box = *state;
    write_text("s.ini", "[item]\ntext = a\u0378\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE run s.ini --seconds 0.1 --out a.vec"), 1);
    assert_contains(box->output, "(U+0378)");
    assert_contains(box->output, "s.ini:2: its text has a character that no font has");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_show_into_files_is_one_repeatable_pass_that_ignores_the_hours),
        SANDBOX_TEST(start_rehearses_the_hours),
        SANDBOX_TEST(an_export_is_the_very_signal_of_the_shows_own_output),
        SANDBOX_TEST(a_calibrated_default_keeps_its_limits_in_an_export_and_is_told),
        SANDBOX_TEST(outputs_share_a_wide_canvas_and_a_preview_sees_all_of_it),
        SANDBOX_TEST(a_given_laser_profile_serves_outputs_that_name_none),
        SANDBOX_TEST(an_item_keeps_the_timing_of_a_recording_unless_it_gives_its_own),
        SANDBOX_TEST(what_a_file_loses_is_told_once),
        SANDBOX_TEST(every_mistake_is_told_before_anything_is_written),
        SANDBOX_TEST(a_show_past_a_limit_is_refused_before_a_drawing_is_read),
        SANDBOX_TEST(wrong_calls_name_the_remedy),
        SANDBOX_TEST(the_example_shows_play_every_item),
        SANDBOX_TEST(the_example_script_draws_through_a_pipe),
        SANDBOX_TEST(the_example_unit_does_not_start_past_an_emergency_stop),
        SANDBOX_TEST(one_piece_says_when_osc_cannot_steer_it),
        SANDBOX_TEST(a_character_that_no_font_has_is_refused),
        SANDBOX_TEST(fps_gives_an_ilda_file_steady_whole_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
