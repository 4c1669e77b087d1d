// What is found in a piece that would be dark, still or incomplete, from the command line on.
#include <sndfile.h>
#include <string.h>
#include <wordexp.h>

#include "app/commands/commands.h"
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

static void blanked_by_fourth(float angle, float *channels)
{
    channels[0] = 1;
    channels[1] = sinf(angle) > 0 ? 1 : 0;
}

static void blanked_by_sixth(float angle, float *channels)
{
    channels[0] = channels[1] = channels[2] = 1;
    channels[3] = sinf(angle) > 0 ? 1 : 0;
}

static void fourth_colour(float angle, float *channels)
{
    channels[0] = sinf(angle) > 0 ? 1 : 0;
    channels[3] = sinf(angle) <= 0 ? 1 : 0;
}

static void sound_in_fourth(float angle, float *channels)
{
    channels[0] = 1;
    channels[1] = 0.5f * sinf(3 * angle);
}

static void negative_green(float angle, float *channels)
{
    channels[sinf(angle) > 0] = sinf(angle) > 0 ? -1 : 1;
}

// It replaces X, which comes two before the further channels.
static void two_dots(float angle, float *channels)
{
    channels[-2] = sinf(angle) > 0 ? 0.5f : -0.5f;
}

static void play_through(const source_t *source)
{
    picture_t picture = { 0 };
    problem_t problem;
    for (int refresh = 0; !picture.ended; refresh++) {
        display_list_clear(&picture.list);
        assert_true(source->ops->draw(source->self, refresh / 60.0, &picture, &problem));
    }
    display_list_free(&picture.list);
    assert_true(source->ops->close(source->self, false, &problem));
}

// Takes what follows `beamcade check`.
static bool find(const char *arguments, findings_t *findings, problem_t *problem)
{
    wordexp_t words;
    assert_int_equal(wordexp("beamcade check", &words, WRDE_NOCMD), 0);
    assert_int_equal(wordexp(arguments, &words, WRDE_NOCMD | WRDE_APPEND), 0);
    options_t options;
    assert_true(options_parse(&options, (int)words.we_wordc, words.we_wordv, problem));
    artwork_t artwork;
    source_t source;
    const source_context_t context = { .rig = &artwork.output.rig,
                                       .one_pass = true,
                                       .findings = findings };
    bool opened = artwork_from_options(&artwork, &options, problem) == RESULT_OK;
    if (opened) {
        artwork_describe(&artwork, &options.engine);
        opened =
            options.engine.source.open(&source, options.engine.source.argument, &context, problem);
    }
    if (opened) {
        play_through(&source);
    }
    wordfree(&words);
    return opened;
}

// `names` are those of all the findings, parted by spaces, or NULL if there is none.
static void assert_finds(const char *arguments, const char *names)
{
    findings_t findings = { 0 };
    problem_t problem;
    if (!find(arguments, &findings, &problem)) {
        fail_msg("%s", problem.text);
    }
    problem_t found = { "" };
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (findings.of[kind].count > 0) {
            problem_set(&found, "%s%s%s", found.text, *found.text ? " " : "", finding_name(kind));
        }
    }
    if (strcmp(found.text, names ? names : "") != 0) {
        fail_msg("%s: found \"%s\"", arguments, found.text);
    }
}

static void a_dark_drawing_says_why(void **state)
{
    (void)state;
    write_text("empty.vec", "frame\nframe\n");
    write_text("black.vec", "0 0 1 1 0\n");
    write_text("far.vec", "2 2 3 3\n");
    write_text("red.vec", "frame\n0 0 0.2 0 1 0 0\n");
    assert_finds("empty.vec", "empty");
    assert_finds("black.vec", "black");
    assert_finds("far.vec", "off_screen");
    assert_finds("red.vec --profile laser", NULL);
    assert_finds("red.vec --profile laser --set max_power=0", "no_power");
    assert_finds("red.vec --profile laser --set red_gain=0", "no_colour");
}

static void dark_audio_plays_once_its_channels_are_named(void **state)
{
    (void)state;
    write_circle("six.wav", 6, 0.3f, negative);
    write_circle("z.wav", 3, 0.3f, negative);
    write_circle("silent.wav", 4, 0.3f, NULL);
    assert_finds("six.wav --profile laserboy", "negated_colours");
    assert_finds("six.wav --profile laserboy --channels '-x -y -r -g -b'", NULL);
    assert_finds("z.wav --profile scope", NULL);
    assert_finds("z.wav --profile scope-z", "negated_z");
    assert_finds("z.wav --profile scope-z --channels 'X, Y, -Z'", NULL);
    assert_finds("silent.wav --profile laser", "silent_light");
    assert_finds("silent.wav --profile laser --channels 'x y'", NULL);
}

static void a_wrong_list_of_channels_is_refused(void **state)
{
    (void)state;
    write_circle("a.wav", 2, 0.3f, NULL);
    const char *const cases[][2] = { { "a.wav --channels 'x z'", "needs both x and y" },
                                     { "a.wav --channels 'x y -x'", "channel 3 repeats" },
                                     { "a.wav --channels 'x q'", "\"q\" is not one of" },
                                     { "a.wav --channels 'x y z'", "a.wav has only 2" },
                                     { "a.vec --channels 'x y'", "how to read X-Y audio" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        problem_t problem;
        assert_false(find(cases[i][0], &(findings_t){ 0 }, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

static void a_third_channel_that_the_rig_misreads_is_named(void **state)
{
    (void)state;
    write_circle("z.wav", 3, 0.3f, upper_half);
    write_circle("depth.wav", 3, 0.3f, depth);
    assert_finds("z.wav --profile laser", NULL);
    assert_finds("z.wav --profile scope", "unused_blanking");
    assert_finds("depth.wav --profile scope", "unused_channel");
    assert_finds("depth.wav --profile laser", "depth_as_z");
    assert_finds("depth.wav --profile laser --channels 'x y z'", NULL);
    assert_finds("depth.wav --profile monitor", "depth_ignored");
}

static void channels_that_are_passed_over_or_misread_are_named(void **state)
{
    (void)state;
    write_circle("fourth.wav", 4, 0.3f, blanked_by_fourth);
    write_circle("sixth.wav", 6, 0.3f, blanked_by_sixth);
    write_circle("yellow.wav", 6, 0.3f, fourth_colour);
    write_circle("sound.wav", 4, 0.3f, sound_in_fourth);
    write_circle("green.wav", 5, 0.3f, negative_green);
    write_circle("surround.wav", 6, 0.3f, depth);
    write_circle("bipolar.wav", 6, 0.3f, upper_half);
    assert_finds("fourth.wav --profile laser", "unused_light");
    assert_finds("fourth.wav --profile laser --channels 'x y - z'", "unused_channel");
    assert_finds("sixth.wav --profile laser", "sixth_as_z");
    assert_finds("sixth.wav --profile laser --channels 'x y r g b z'", NULL);
    assert_finds("yellow.wav --profile laser", "unused_light");
    assert_finds("sound.wav --profile laser", "unused_channel");
    assert_finds("green.wav --profile laser", "negative_colour");
    assert_finds("green.wav --profile laser --channels 'x y r -g b'", NULL);
    assert_finds("surround.wav --profile laser", "swinging_colour");
    assert_finds("surround.wav --profile laser --channels 'x y r g b'", NULL);
    assert_finds("bipolar.wav --profile laser", NULL);

    findings_t findings = { 0 };
    problem_t problem;
    assert_true(find("sixth.wav --profile scope", &findings, &problem));
    assert_int_equal(findings.of[FINDING_UNUSED_BLANKING].count, 1);
    assert_true(find("sixth.wav --channels 'x y - r'", &findings, &problem));
    problem = finding_describe(&findings, FINDING_UNUSED_CHANNEL);
    assert_contains(problem.text, "(channels 3, 5, 6)");
}

static void a_z_channel_that_cannot_light_or_blank_is_found(void **state)
{
    (void)state;
    write_text("a.vec", "0 0 1 1\n");
#define WITH_Z "a.vec --profile scope-z "
    assert_finds(WITH_Z "--set z_gain=0", "no_z");
    assert_finds(WITH_Z "--set z_offset=1 --set z_invert=yes", "no_z");
    assert_finds(WITH_Z "--set z_offset=1", "stuck_z");
    assert_finds(WITH_Z "--set z_gain=0 --set z_invert=yes", "stuck_z");
    assert_finds(WITH_Z "--set z_offset=-1", "low_z");
    assert_finds(WITH_Z "--set z_offset=-1 --set z_gain=2", NULL);
    assert_finds("a.vec --profile scope --set z_gain=0", NULL);
}

static void dots_that_would_burn_a_tube_are_found(void **state)
{
    (void)state;
#define DOTS "-0.5 0 -0.5 0\n0.5 0 0.5 0\n"
    write_text("two.vec", DOTS);
    write_text("dim.vec", "-0.5 0 -0.5 0 0.2\n0.5 0 0.5 0 0.2\n");
    write_text("face.vec", DOTS "-0.2 -0.5 0.2 -0.5\n");
    write_circle("two.wav", 2, 0, two_dots);
    assert_finds("two.vec --profile scope", "hot_spot");
    assert_finds("two.vec --profile scope-z", "hot_spot");
    assert_finds("two.vec --profile monitor", NULL);
    assert_finds("dim.vec --profile scope", "hot_spot");
    assert_finds("dim.vec --profile scope-z", NULL);
    assert_finds("face.vec --profile scope", NULL);
    assert_finds("two.wav --profile scope", "hot_spot");
}

static void a_still_beam_is_found(void **state)
{
    (void)state;
    write_circle("still.wav", 2, 0, NULL);
    write_text("dot.vec", "0 0 1 1\nframe\n0.5 0 0.5 0\nframe\n0 0 1 1\n");
    assert_finds("still.wav", "still_beam");
    assert_finds("dot.vec --fps 10", NULL);
    assert_finds("dot.vec --fps 1", "still_beam");
}

static void whatever_is_left_out_is_found(void **state)
{
    (void)state;
    write_text("two.vec", "0 0 0.2 0 1 0.01 0\n0.2 0 0.2 0.2 0 1 0\n");
    write_circle("loud.wav", 2, 1.3f, NULL);
    assert_finds("two.vec --profile laser --set red_gain=0", "lost_colour");
    assert_finds("two.vec --profile laser --set red_gain=0 --set substitute_colours=yes", NULL);
    assert_finds("two.vec --profile laser --set max_range=0.1", "past_field");
    assert_finds("--text \u0378", "glyph");
    assert_finds("loud.wav", "clipped_samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_dark_drawing_says_why),
        SANDBOX_TEST(dark_audio_plays_once_its_channels_are_named),
        SANDBOX_TEST(a_wrong_list_of_channels_is_refused),
        SANDBOX_TEST(a_third_channel_that_the_rig_misreads_is_named),
        SANDBOX_TEST(channels_that_are_passed_over_or_misread_are_named),
        SANDBOX_TEST(a_z_channel_that_cannot_light_or_blank_is_found),
        SANDBOX_TEST(dots_that_would_burn_a_tube_are_found),
        SANDBOX_TEST(a_still_beam_is_found),
        SANDBOX_TEST(whatever_is_left_out_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
