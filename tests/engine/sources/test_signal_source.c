#include "tests/support/sandbox.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/sources/signal_source.h"

enum { RATE_HZ = 12000, FRAME = RATE_HZ / 60, WAV_FLOAT = SF_FORMAT_WAV | SF_FORMAT_FLOAT };

typedef struct {
    rig_t rig;
    source_context_t context;
    source_t source;
    uint8_t buttons;
    double time_s;
} viewer_t;

// X counts the samples, Y is its negative, and further channels are 0.25, 0.5, 0.75.
static void write_audio(const char *path, int format, int channels, int count)
{
    SF_INFO info = { .samplerate = RATE_HZ, .channels = channels, .format = format };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < count; i++) {
        const float x = (float)i / 131072;
        sf_writef_float(file, (float[]){ x, -x, 0.25f, 0.5f, 0.75f }, 1);
    }
    sf_close(file);
}

static tick_input_t next_input(void *context)
{
    const viewer_t *viewer = context;
    return (tick_input_t){ .buttons = { viewer->buttons } };
}

static bool view(viewer_t *viewer, const char *path, rig_t rig, bool one_pass, problem_t *problem)
{
    *viewer = (viewer_t){ .rig = rig };
    viewer->context =
        (source_context_t){ &viewer->rig, .one_pass = one_pass, .input = { next_input, viewer } };
    return signal_source_open(&viewer->source, &(signal_desc_t){ .name = path }, &viewer->context,
                              problem);
}

static void view_on_scope(viewer_t *viewer, const char *path, bool one_pass)
{
    problem_t problem;
    assert_true(view(viewer, path, test_rig("scope", "rate=12000;refresh=60"), one_pass, &problem));
}

static picture_t draw(viewer_t *viewer, uint8_t buttons)
{
    assert_non_null(viewer->source.ops);
    picture_t picture = { 0 };
    problem_t problem;
    viewer->buttons = buttons;
    assert_true(viewer->source.ops->draw(viewer->source.self, viewer->time_s, &picture, &problem));
    viewer->time_s += (double)picture.sample_count / viewer->rig.rate_hz;
    return picture;
}

static float next_place(viewer_t *viewer, uint8_t buttons)
{
    const picture_t picture = draw(viewer, buttons);
    assert_true(picture.samples && picture.sample_count == FRAME);
    return picture.samples[0].at.x * 131072;
}

static void stop(const viewer_t *viewer)
{
    assert_non_null(viewer->source.ops);
    problem_t problem;
    assert_true(viewer->source.ops->close(viewer->source.self, true, &problem));
}

static void one_pass_gives_every_sample_unchanged_and_ends(void **state)
{
    (void)state;
    write_audio("a.wav", WAV_FLOAT, 2, 1234);
    uint32_t rate_hz = 0;
    problem_t problem;
    assert_true(signal_source_rate("a.wav", &rate_hz, &problem));
    assert_int_equal(rate_hz, RATE_HZ);
    viewer_t viewer;
    view_on_scope(&viewer, "a.wav", true);
    size_t count = 0;
    for (picture_t picture; !(picture = draw(&viewer, 0)).ended;) {
        for (size_t i = 0; i < picture.sample_count; i++, count++) {
            const float x = (float)count / 131072;
            assert_true(point_equal(picture.samples[i].at, (point_t){ x, -x }));
        }
    }
    assert_int_equal(count, 1234);
    stop(&viewer);
}

static void a_file_shorter_than_a_refresh_loops_without_a_seam(void **state)
{
    (void)state;
    write_audio("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 2, 7);
    viewer_t viewer;
    view_on_scope(&viewer, "a.flac", false);
    for (int frame = 0; frame < 10; frame++) {
        assert_near(next_place(&viewer, 0), frame * FRAME % 7, 0.05);
    }
    stop(&viewer);
}

static void pausing_repeats_the_picture_and_seeking_moves_it(void **state)
{
    (void)state;
    write_audio("a.wav", WAV_FLOAT, 2, 6 * RATE_HZ);
    viewer_t viewer;
    view_on_scope(&viewer, "a.wav", false);
    assert_true(next_place(&viewer, 0) == 0);
    assert_true(next_place(&viewer, 0) == FRAME && next_place(&viewer, 0) == 2 * FRAME);
    // A thirtieth of a second goes round.
    for (int i = 0; i < 4; i++) {
        assert_near(next_place(&viewer, BUTTON_PAUSE), (1 + i % 2) * FRAME, 0);
    }
    assert_true(draw(&viewer, 0).repeat);
    const playhead_t *playhead = viewer.source.playhead;
    assert_true(playhead && playhead->paused && !playhead->just_moved && playhead->place_s == 0);
    for (int i = 0; i < 4; i++) {
        assert_near(next_place(&viewer, BUTTON_RIGHT), (3 + i % 2) * FRAME + 5 * RATE_HZ, 0);
    }
    assert_true(playhead->just_moved && playhead->place_s == 5 && playhead->length_s == 6);
    assert_true(next_place(&viewer, BUTTON_FIRE) == 5 * FRAME + 5 * RATE_HZ);
    assert_true(next_place(&viewer, BUTTON_LEFT) == 6 * FRAME);
    next_place(&viewer, 0);
    assert_true(next_place(&viewer, BUTTON_LEFT) == 0);
    stop(&viewer);
}

static void another_rate_keeps_the_duration(void **state)
{
    (void)state;
    write_audio("a.wav", WAV_FLOAT, 2, RATE_HZ);
    viewer_t viewer;
    problem_t problem;
    assert_true(view(&viewer, "a.wav", test_rig("scope", "rate=44100"), true, &problem));
    while (!draw(&viewer, 0).ended) {
    }
    assert_near(viewer.time_s, 1, 1e-9);
    stop(&viewer);
}

static void further_channels_mean_what_the_rig_can_show(void **state)
{
    (void)state;
    const struct {
        const char *profile, *settings;
        int channels;
        colour_t colour;
    } cases[] = {
        { "scope", "", 3, { 1, 1, 1 } },
        { "monitor", "", 3, { 0.25f, 0.25f, 0.25f } },
        { "laser", "max_power=0.5", 3, { 0.125f, 0.125f, 0.125f } },
        { "laser", "max_power=0.5", 4, { 0.125f, 0.125f, 0.125f } },
        { "scope-z", "", 2, { 1, 1, 1 } },
        { "scope-z", "", 3, { 0.25f, 0.25f, 0.25f } },
        { "scope", "", 5, { 1, 1, 1 } },
        { "scope-z", "", 5, { 0.75f, 0.75f, 0.75f } },
        { "monitor", "", 5, { 0.25f, 0.5f, 0.75f } },
        { "laser", "max_power=0.5", 2, { 0.5f, 0.5f, 0.5f } },
        { "laser", "max_power=0.5", 5, { 0.125f, 0.25f, 0.375f } },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_audio("a.wav", WAV_FLOAT, cases[i].channels, 100);
        viewer_t viewer;
        problem_t problem;
        assert_true(
            view(&viewer, "a.wav", test_rig(cases[i].profile, cases[i].settings), true, &problem));
        const picture_t picture = draw(&viewer, 0);
        assert_true(picture.samples && colour_equal(picture.samples[5].colour, cases[i].colour));
        stop(&viewer);
    }
}

static void what_is_not_xy_audio_is_refused_with_the_cause(void **state)
{
    write_audio("mono.wav", WAV_FLOAT, 1, 100);
    write_audio("empty.wav", WAV_FLOAT, 2, 0);
    write_text("text.wav", "0 0 1 1\n0 0 1 1\n0 0 1 1\n");
    assert_int_equal(sandbox_run(*state, "mkdir folder; for f in a.DXF a.xyz a.ini plain; do "
                                         "cp text.wav $f; done"),
                     0);
    const char *const cases[][2] = { { "a.DXF", "unknown ending \".DXF\"; export the drawing" },
                                     { "a.xyz", "unknown ending \".xyz\"; export a drawing as" },
                                     { "plain", "plain has no ending" },
                                     { "a.ini", "`beamcade run a.ini`" },
                                     { "folder", "folder is a folder" },
                                     { "mono.wav", "mono.wav has 1 channel;" },
                                     { "empty.wav", "empty.wav holds no samples" },
                                     { "text.wav", "cannot read text.wav as audio" },
                                     { "gone.wav", "gone.wav: No such file" },
                                     { "audio:line", "no audio input device matches \"line\"" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        viewer_t viewer;
        problem_t problem;
        assert_false(view(&viewer, cases[i][0], test_rig("scope", ""), true, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

static void audio_opens_under_any_ending(void **state)
{
    (void)state;
    const char *const names[] = { "a.ini", "a.dxf", "take" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_audio(names[i], WAV_FLOAT, 2, RATE_HZ / 10);
        viewer_t viewer;
        view_on_scope(&viewer, names[i], true);
        assert_near(viewer.source.length_s, 0.1, 1e-9);
        stop(&viewer);
    }
}

static void a_length_that_the_file_does_not_tell_is_zero(void **state)
{
    (void)state;
    write_audio("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 2, 1000);
    enum { AT_SAMPLE_COUNT = 22 };
    size_t size;
    char *bytes = read_bytes("a.flac", &size);
    memset(bytes + AT_SAMPLE_COUNT, 0, 4);
    write_bytes("a.flac", bytes, size);
    free(bytes);
    viewer_t viewer;
    view_on_scope(&viewer, "a.flac", true);
    assert_near(viewer.source.length_s, 0, 0);
    stop(&viewer);
}

static void a_file_that_is_cut_short_says_so(void **state)
{
    (void)state;
    write_audio("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 2, 20000);
    size_t size;
    free(read_bytes("a.flac", &size));
    assert_int_equal(truncate("a.flac", (off_t)size / 2), 0);
    viewer_t viewer;
    view_on_scope(&viewer, "a.flac", true);
    assert_non_null(viewer.source.ops);
    problem_t problem;
    for (picture_t picture = { 0 };
         viewer.source.ops->draw(viewer.source.self, 0, &picture, &problem);) {
        assert_false(picture.ended);
    }
    assert_contains(problem.text, "a.flac is damaged at");
    stop(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_pass_gives_every_sample_unchanged_and_ends),
        SANDBOX_TEST(a_file_shorter_than_a_refresh_loops_without_a_seam),
        SANDBOX_TEST(pausing_repeats_the_picture_and_seeking_moves_it),
        SANDBOX_TEST(another_rate_keeps_the_duration),
        SANDBOX_TEST(further_channels_mean_what_the_rig_can_show),
        SANDBOX_TEST(what_is_not_xy_audio_is_refused_with_the_cause),
        SANDBOX_TEST(audio_opens_under_any_ending),
        SANDBOX_TEST(a_length_that_the_file_does_not_tell_is_zero),
        SANDBOX_TEST(a_file_that_is_cut_short_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
