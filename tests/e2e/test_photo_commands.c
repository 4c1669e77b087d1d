#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "engine/profile/values.h"
#include "tests/support/field_test.h"
#include "tests/support/figures.h"
#include "tests/support/sandbox.h"

static const char HALL[] = "base = laser\nsize = 0.8\nflip_x = yes\nrotation_deg = 4\n"
                           "top_left = -0.9 1\nmax_power = 0.4\nred_gain = 0.7\n"
                           "x_scanner_speed = 2000\nkeep_out = -2 -2, 2 -2, 2 -0.7, -2 -0.7\n";

// Photographs the second half of a laser's WAV file.
static void photograph_file(const char *wav, const char *path, camera_t camera)
{
    enum { CHANNELS = 5 };
    SF_INFO info = { 0 };
    SNDFILE *file = sf_open(wav, SFM_READ, &info);
    assert_true(file && info.channels == CHANNELS);
    const size_t count = (size_t)info.frames / 2;
    beam_sample_t *samples = calloc(count, sizeof *samples);
    assert_non_null(samples);
    sf_seek(file, (sf_count_t)count, SEEK_SET);
    for (size_t i = 0; i < count; i++) {
        float values[CHANNELS];
        assert_int_equal(sf_readf_float(file, values, 1), 1);
        samples[i] = (beam_sample_t){ { values[0], values[1] }, colour_grey(values[3]) };
    }
    sf_close(file);
    beam_path_t beam =
        real_rig_run(real_rig_named("slow"), samples, count, (uint32_t)info.samplerate);
    const snapshot_t snapshot = camera_shoot(&camera, &beam);
    snapshot_write_jpeg(&snapshot, path, 88, 6);
    free(snapshot.rgb);
    real_path_free(&beam);
    free(samples);
}

static size_t count_red_pixels(const char *path)
{
    canvas_t canvas = read_png(path);
    size_t count = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        count += (canvas.pixels[i] >> 16) > 200 && (canvas.pixels[i] & 255) < 80;
    }
    assert_true(canvas.width > canvas.height);
    canvas_free(&canvas);
    return count;
}

TEST(a_photograph_changes_the_response_and_nothing_else)
{
    sandbox_t *box = *state;
    write_text("hall.ini", HALL);
    const rig_t before = test_rig("hall.ini", "");
    assert_int_equal(
        sandbox_run(box,
                    "$BEAMCADE calibrate --pattern --profile hall.ini --seconds 0.5 --out p.wav"),
        0);
    assert_null(strstr(box->output, "the guard"));
    photograph_file("p.wav", "wall.jpg", (camera_t){ .scale_px = 450, .noise = 0.01f });

    assert_int_equal(
        sandbox_run(box, "$BEAMCADE calibrate --photo wall.jpg --save hall.ini --overlay fit.png"),
        0);
    assert_contains(box->output, "Y mirror: 1");
    assert_contains(box->output, "the fitted path lies on");
    assert_between(count_red_pixels("fit.png"), 2000, 20000);
    assert_string_equal(sandbox_text(box, "hall.ini.bak"), HALL);
    const rig_t after = test_rig("hall.ini", "");
    for (const profile_key_t *key = profile_next_difference(&after, &before, NULL); key;
         key = profile_next_difference(&after, &before, key)) {
        assert_true(strstr(key->name, "scanner_") || strstr(key->name, "_us"));
    }
    assert_between(after.laser.scanner_y.natural_hz, 1600, 2000);
    assert_between(after.laser.scanner_x.max_speed_per_s, 1500, 2000);
    assert_between(after.laser.scanner_y.max_accel_per_s2, 1e7, 2.2e7);
    assert_between(after.laser.diode_lag_us, 10, 60);
}

TEST(a_refused_photograph_saves_nothing_and_gives_advice)
{
    sandbox_t *box = *state;
    write_text("hall.ini", HALL);
    const rig_t rig = test_rig("hall.ini", "");
    const snapshot_t snapshot =
        photograph_pattern(real_rig_named("slow"), &rig, (camera_t){ .move_px = { 500, 0 } });
    snapshot_write_png(&snapshot, "half.png");
    free(snapshot.rgb);
    assert_int_equal(sandbox_run(box, "$BEAMCADE calibrate --photo half.png --save hall.ini"), 1);
    assert_contains(box->output, "half.png: only 2 of the pattern's four rings");
    assert_string_equal(sandbox_text(box, "hall.ini"), HALL);
    assert_int_equal(sandbox_run(box, "$BEAMCADE calibrate --photo half.png --overlay ./half.png"),
                     2);
    assert_contains(box->output, "would be overwritten");
}

TEST(a_photograph_does_not_reset_what_it_replaces_to_a_shipped_profile)
{
    sandbox_t *box = *state;
    static const char WIRED[] = "base = laser\nsize = 0.8\nred_gain = 0.5\nmax_power = 0.1\n"
                                "channels = -x -y -r -g -b\nscanner_hz = 2000\n";
    write_text("hall.ini", WIRED);
    const rig_t rig = test_rig("laser", "");
    const snapshot_t snapshot = photograph_pattern(real_rig_named("good"), &rig, (camera_t){ 0 });
    snapshot_write_png(&snapshot, "wall.png");
    free(snapshot.rgb);
    assert_int_equal(
        sandbox_run(
            box, "$BEAMCADE calibrate --photo wall.png --save hall.ini --profile laser --size 0.7"),
        0);
    assert_contains(box->output, "keeping red_gain = 0.5 from hall.ini");
    const rig_t saved = test_rig("hall.ini", "");
    assert_true(saved.laser.red.gain == 0.5f && saved.laser.max_power == 0.1f);
    assert_true(saved.size == 0.7f && saved.channels[2].negated);
    assert_between(saved.laser.scanner_x.natural_hz, 2300, 2900);
}

TEST(one_pass_of_the_pattern_is_whole_in_every_kind_of_file)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box,
                                 "$BEAMCADE calibrate --pattern --profile laser --window 200x200 "
                                 "--out p.wav --out p.ild --out p.vec --out p.png --stats -"),
                     0);
    assert_contains(box->output, "\"frames\": 1,");
    assert_contains(box->output, "\"guard_blanked_samples\": 0");
    assert_int_equal(sandbox_run(box, "test $(wc -l <p.vec) -gt 900 -a -s p.ild -a -s p.png"), 0);
}

TEST(options_that_do_not_go_together_are_refused)
{
    static const struct {
        const char *options, *cause;
        int status;
    } CASES[] = {
        { "--pattern --photo a.jpg", "only one of", 2 },
        { "--pattern --save a", "saves nothing", 2 },
        { "--photo a.jpg --out a.png", "--overlay", 2 },
        { "--photo a.jpg --seconds 1", "draws nothing", 2 },
        { "--photo a.jpg --default", "needs --save", 2 },
        { "--photo a.jpg --overlay a.gif", "end in .png", 2 },
        { "--pattern --profile monitor --out a.png", "nothing to measure", 1 },
    };
    sandbox_t *box = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(sandbox_run(box, "$BEAMCADE calibrate %s", CASES[i].options),
                         CASES[i].status);
        assert_contains(box->output, CASES[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_photograph_changes_the_response_and_nothing_else),
        SANDBOX_TEST(a_refused_photograph_saves_nothing_and_gives_advice),
        SANDBOX_TEST(a_photograph_does_not_reset_what_it_replaces_to_a_shipped_profile),
        SANDBOX_TEST(one_pass_of_the_pattern_is_whole_in_every_kind_of_file),
        SANDBOX_TEST(options_that_do_not_go_together_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
