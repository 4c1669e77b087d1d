// What is found in a piece that would be dark, still or incomplete, from the command line on.
#include <sndfile.h>
#include <string.h>
#include <wordexp.h>

#include "app/commands/exhibit.h"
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
    exhibit_t exhibit;
    source_t source;
    const source_context_t context = { .rig = &exhibit.station.rig,
                                       .one_pass = true,
                                       .findings = findings };
    bool opened = exhibit_from_options(&exhibit, &options, problem) == EXIT_SUCCESS;
    if (opened) {
        opened = exhibit_open(&source, &exhibit, &context, problem);
    }
    if (opened) {
        play_through(&source);
    }
    wordfree(&words);
    return opened;
}

// `name` is that of the only finding, or NULL if there is none.
static void assert_finds(const char *arguments, const char *name)
{
    findings_t findings = { 0 };
    problem_t problem;
    if (!find(arguments, &findings, &problem)) {
        fail_msg("%s", problem.text);
    }
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        const bool expected = name && strcmp(name, finding_name(kind)) == 0;
        if (expected != (findings.of[kind].count > 0)) {
            fail_msg("%s: %s is %s", arguments, finding_name(kind), expected ? "missed" : "found");
        }
        name = expected ? NULL : name;
    }
    assert_null(name);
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
    assert_finds("depth.wav --profile scope", NULL);
    assert_finds("depth.wav --profile laser", "depth_as_z");
    assert_finds("depth.wav --profile laser --channels 'x y z'", NULL);
    assert_finds("depth.wav --profile monitor", "depth_ignored");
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
    assert_finds("--text 日", "glyph");
    assert_finds("loud.wav", "clipped_samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_dark_drawing_says_why),
        SANDBOX_TEST(dark_audio_plays_once_its_channels_are_named),
        SANDBOX_TEST(a_wrong_list_of_channels_is_refused),
        SANDBOX_TEST(a_third_channel_that_the_rig_misreads_is_named),
        SANDBOX_TEST(a_still_beam_is_found),
        SANDBOX_TEST(whatever_is_left_out_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
