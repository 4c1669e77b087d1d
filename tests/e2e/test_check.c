// What `check` says of a piece that would be dark, still or incomplete, and that `show` agrees.
#include <sndfile.h>
#include <stdio.h>

#include "tests/support/sandbox.h"

enum { RATE_HZ = 8000, TURN = 200, MOST_CHANNELS = 6 };

typedef void light_t(float angle, float *channels);

// A circle, with further channels as `light` fills them.
static void write_circle(const char *path, int channels, float radius, light_t *light)
{
    SF_INFO info = { .samplerate = RATE_HZ,
                     .channels = channels,
                     .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < 4 * TURN; i++) {
        const float angle = 2 * PI_F * (float)i / TURN;
        float values[MOST_CHANNELS] = { radius * cosf(angle), radius * sinf(angle) };
        if (light) {
            light(angle, values + 2);
        }
        sf_writef_float(file, values, 1);
    }
    sf_close(file);
}

static void negative(float angle, float *channels)
{
    (void)angle;
    channels[0] = -1;
}

static void upper_half(float angle, float *channels)
{
    channels[0] = sinf(angle) > 0 ? 1 : -1;
}

static void depth(float angle, float *channels)
{
    channels[0] = 0.7f * sinf(angle);
}

// `reason` is NULL for a piece that is fine. The rigs are slow ones, which are quick to model.
static void assert_verdict(sandbox_t *box, const char *arguments, const char *reason)
{
    const int status = sandbox_run(box, "$BEAMCADE check %s --json --rate 8000", arguments);
    char expected[64] = "\"ok\": true";
    if (reason) {
        snprintf(expected, sizeof expected, "\"reason\": \"%s\"", reason);
    }
    assert_contains(box->output, expected);
    assert_int_equal(status, reason != NULL);
}

static void a_dark_drawing_says_why(void **state)
{
    sandbox_t *box = *state;
    write_text("empty.vec", "frame\nframe\n");
    write_text("black.vec", "0 0 1 1 0\n");
    write_text("far.vec", "2 2 3 3\n");
    write_text("red.vec", "0 0 0.2 0 1 0 0\n");
    assert_verdict(box, "empty.vec", "empty");
    assert_contains(box->output, "\"dark\": true");
    assert_verdict(box, "- <black.vec", "black");
    assert_verdict(box, "far.vec", "off_screen");
    assert_verdict(box, "red.vec --profile laser --set max_power=0", "no_power");
    assert_verdict(box, "red.vec --profile laser --set red_gain=0", "no_colour");
    assert_verdict(box, "red.vec --profile laser --set 'keep_out=-1 -1, 1 -1, 1 1, -1 1'",
                   "kept_out");
    assert_verdict(box, "red.vec --profile laser --set y_offset=0.5 --set max_range=0.2",
                   "off_field");
}

static void dark_audio_says_how_to_read_it(void **state)
{
    sandbox_t *box = *state;
    write_circle("six.wav", 6, 0.3f, negative);
    write_circle("z.wav", 3, 0.3f, negative);
    write_circle("silent.wav", 4, 0.3f, NULL);
    assert_int_equal(sandbox_run(box, "$BEAMCADE check six.wav --profile laserboy"), 1);
    assert_contains(box->output, "DARK: nothing is lit, because the colour channels are negative");
    assert_contains(box->output, "--channels \"-x -y -r -g -b\"");
    assert_verdict(box, "six.wav --profile laserboy --channels '-x -y -r -g -b'", NULL);
    assert_verdict(box, "z.wav --profile scope-z", "negated_z");
    assert_verdict(box, "z.wav --profile scope-z --channels 'X, Y, -Z'", NULL);
    assert_verdict(box, "silent.wav --profile laser", "silent_light");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show z.wav --profile scope-z --out o.wav"), 0);
    assert_contains(box->output, "warning: z.wav: nothing is lit");
}

static void a_wrong_list_of_channels_is_refused(void **state)
{
    sandbox_t *box = *state;
    write_circle("a.wav", 2, 0.3f, NULL);
    const char *const cases[][2] = { { "a.wav --channels 'x z'", "needs both x and y" },
                                     { "a.wav --channels 'x y -x'", "channel 3 repeats" },
                                     { "a.wav --channels 'x q'", "\"q\" is not one of" },
                                     { "a.wav --channels 'x y z'", "a.wav has only 2" },
                                     { "a.vec --channels 'x y'", "how to read X-Y audio" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_between(sandbox_run(box, "$BEAMCADE check %s", cases[i][0]), 1, 2);
        assert_contains(box->output, cases[i][1]);
    }
}

static void a_third_channel_that_the_rig_misreads_is_named(void **state)
{
    sandbox_t *box = *state;
    write_circle("z.wav", 3, 0.3f, upper_half);
    write_circle("depth.wav", 3, 0.3f, depth);
    assert_verdict(box, "z.wav --profile laser", NULL);
    assert_verdict(box, "z.wav --profile scope", "unused_blanking");
    assert_verdict(box, "depth.wav --profile scope", NULL);
    assert_verdict(box, "depth.wav --profile laser", "depth_as_z");
    assert_verdict(box, "depth.wav --profile monitor", NULL);
    assert_contains(box->output, "depth_ignored");
}

static void a_still_beam_fails(void **state)
{
    sandbox_t *box = *state;
    write_circle("still.wav", 2, 0, NULL);
    write_text("dot.vec", "0 0 1 1\nframe\n0.5 0 0.5 0\nframe\n0 0 1 1\n");
    assert_verdict(box, "still.wav", "still_beam");
    assert_contains(box->output, "\"still\": true");
    assert_verdict(box, "dot.vec --fps 10", NULL);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show dot.vec --fps 1 --seconds 0.1 --out o.wav"),
                     0);
    assert_contains(box->output, "stands still, which can burn a tube or a screen (from 1.00 s)");
}

static void whatever_is_left_out_fails(void **state)
{
    sandbox_t *box = *state;
    write_text("two.vec", "0 0 0.2 0 1 0.01 0\n0.2 0 0.2 0.2 0 1 0\n");
    write_text("bad.vec", "0 0 1 1\nframe\n0 0 1\nframe\n");
    write_circle("loud.wav", 2, 1.3f, NULL);
    assert_verdict(box, "two.vec --profile laser --set red_gain=0", "lost_colour");
    assert_contains(box->output, "\"missing\": true");
    assert_verdict(box, "two.vec --profile laser --set red_gain=0 --set substitute_colours=yes",
                   NULL);
    assert_verdict(box, "- <bad.vec", "stream_frame");
    assert_verdict(box, "--text 日", "glyph");
    assert_verdict(box, "loud.wav", "clipped_samples");
    assert_verdict(box, "two.vec --profile laser --set max_range=0.1", "past_field");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_dark_drawing_says_why),
        SANDBOX_TEST(dark_audio_says_how_to_read_it),
        SANDBOX_TEST(a_wrong_list_of_channels_is_refused),
        SANDBOX_TEST(a_third_channel_that_the_rig_misreads_is_named),
        SANDBOX_TEST(a_still_beam_fails),
        SANDBOX_TEST(whatever_is_left_out_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
