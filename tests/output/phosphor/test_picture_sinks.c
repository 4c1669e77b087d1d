// The PNG and video sinks.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output/phosphor/tube.h"
#include "tests/support/figures.h"
#include "tests/support/sandbox.h"

enum { RATE_HZ = 12000, COUNT = RATE_HZ / 50, WIDTH = 65, HEIGHT = 49 };

static const colour_t WHITE = { 1, 1, 1 };

typedef struct {
    rig_t rig;
    sink_desc_t desc;
    sink_t sink;
    problem_t problem;
} output_t;

static bool open_output(output_t *out, sink_open_t *open, const char *path, const char *profile,
                        double fps)
{
    out->rig = test_rig(profile, "rate=12000;refresh=50;size=1");
    out->desc = (sink_desc_t){ .rig = &out->rig,
                               .name = path,
                               .file = fopen(path, "wb"),
                               .view = { .width_px = WIDTH, .height_px = HEIGHT },
                               .video_fps = fps };
    assert_non_null(out->desc.file);
    setvbuf(out->desc.file, NULL, _IONBF, 0);
    return open(&out->sink, &out->desc, &out->problem);
}

// A refresh that is cut short has only the first `count` samples of its circle.
static void write_circle(output_t *out, float radius, colour_t colour, size_t count)
{
    beam_sample_t samples[COUNT];
    beam_frame_t frame = circle_frame(samples, COUNT, radius, colour);
    frame.count = count;
    frame.cut_short = count < COUNT;
    assert_true(out->sink.ops->write(out->sink.self, &frame, &out->problem));
}

static bool close_output(output_t *out)
{
    const bool closed = out->sink.ops->close(out->sink.self, &out->problem);
    fclose(out->desc.file);
    return closed;
}

static void one_refresh_makes_a_whole_png_despite_the_cards_lag(void **state)
{
    (void)state;
    output_t out;
    assert_true(open_output(&out, png_sink_open, "one.png", "scope", 0));
    write_circle(&out, 0.8f, WHITE, COUNT);
    write_circle(&out, 0.8f, WHITE, COUNT / 3);
    assert_true(close_output(&out));
    canvas_t png = read_png("one.png");
    assert_true(png.width == WIDTH && png.height == HEIGHT);
    for (int step = 1; step < 62; step++) {
        const float radius_px = 0.8f / 1.1f * HEIGHT / 2, angle = (float)step / 10;
        const point_t on = { WIDTH / 2.0f + radius_px * cosf(angle),
                             HEIGHT / 2.0f - radius_px * sinf(angle) };
        assert_between(canvas_colour_at(&png, on).g, 80, 255);
    }
    canvas_free(&png);
}

static void a_long_runs_png_is_what_drawing_every_refresh_gives(void **state)
{
    (void)state;
    output_t out;
    tube_t tube;
    assert_true(open_output(&out, png_sink_open, "long.png", "scope-ac", 0));
    assert_true(tube_init(&tube, &out.rig, &out.desc.view, &out.problem));
    for (int i = 0; i < 120; i++) {
        beam_sample_t samples[COUNT];
        const float radius = 0.6f + 0.3f * sinf((float)i / 5);
        const beam_frame_t frame = circle_frame(samples, COUNT, radius, WHITE);
        write_circle(&out, radius, WHITE, COUNT);
        assert_true(tube_expose(&tube, &frame));
        tube_draw(&tube);
    }
    assert_true(close_output(&out));
    canvas_t png = read_png("long.png");
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(png.pixels[i] >> 8 & 255, tube.canvas.pixels[i] >> 8 & 255, 2);
    }
    canvas_free(&png);
    tube_free(&tube);
}

static void video_has_exactly_the_frames_that_its_time_calls_for(void **state)
{
    const struct {
        double fps;
        size_t samples, frames;
        const char *header;
    } cases[] = {
        { 60, RATE_HZ, 60, "YUV4MPEG2 W65 H49 F60:1 " }, { 24, RATE_HZ / 4, 6, " F24:1 " },
        { 240, RATE_HZ / 20, 12, " F240:1 " },           { 29.97, RATE_HZ, 30, " F30000:1001 " },
        { 12.5, RATE_HZ / 5, 3, " F125:10 " },           { 1, 7, 1, " F1:1 " }
    };
    const size_t frame_bytes = strlen("FRAME\n") + WIDTH * HEIGHT + 2 * 33 * 25;
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        output_t out;
        assert_true(open_output(&out, video_sink_open, "film.y4m", "monitor", cases[c].fps));
        for (size_t done = 0; done < cases[c].samples; done += COUNT) {
            const size_t left = cases[c].samples - done;
            write_circle(&out, 0.8f, WHITE, left < COUNT ? left : COUNT);
        }
        assert_true(close_output(&out));
        assert_contains(sandbox_text(*state, "film.y4m"), cases[c].header);
        size_t size;
        char *film = read_bytes("film.y4m", &size);
        const char *first = strchr(film, '\n') + 1;
        assert_int_equal(film + size - first, cases[c].frames * frame_bytes);
        // A still picture neither flickers nor ends on half a refresh.
        for (size_t i = frame_bytes; i < cases[c].frames * frame_bytes; i++) {
            assert_near((uint8_t)first[i], (uint8_t)first[i % frame_bytes], 12);
        }
        free(film);
    }
}

static void video_keeps_colours(void **state)
{
    (void)state;
    output_t out;
    assert_true(open_output(&out, video_sink_open, "red.y4m", "monitor", 50));
    write_circle(&out, 0.8f, (colour_t){ 1, 0, 0 }, COUNT);
    assert_true(close_output(&out));
    size_t size;
    uint8_t *film = read_bytes("red.y4m", &size);
    const uint8_t *red = film + size - 33 * 25, *blue = red - 33 * 25;
    const uint8_t *luma = blue - WIDTH * HEIGHT;
    const int x = (int)(WIDTH / 2.0f - 0.8f / 1.05f * HEIGHT / 2), y = HEIGHT / 2;
    assert_true(luma[0] == 16 && blue[0] == 128 && red[0] == 128);
    assert_between(luma[y * WIDTH + x], 40, 100);
    assert_in_range(red[y / 2 * 33 + x / 2], 150, 240);
    assert_in_range(blue[y / 2 * 33 + x / 2], 90, 122);
    free(film);
}

static void a_full_disk_and_a_wrong_frame_rate_are_named(void **state)
{
    (void)state;
    output_t out;
    assert_false(open_output(&out, video_sink_open, "film.y4m", "monitor", 0));
    fclose(out.desc.file);
    assert_contains(out.problem.text, "at 0 frames a second");
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    assert_false(open_output(&out, video_sink_open, "/dev/full", "monitor", 60));
    fclose(out.desc.file);
    assert_contains(out.problem.text, "No space left");
    assert_true(open_output(&out, png_sink_open, "/dev/full", "monitor", 0));
    assert_false(close_output(&out));
    assert_contains(out.problem.text, "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(one_refresh_makes_a_whole_png_despite_the_cards_lag),
        SANDBOX_TEST(a_long_runs_png_is_what_drawing_every_refresh_gives),
        SANDBOX_TEST(video_has_exactly_the_frames_that_its_time_calls_for),
        SANDBOX_TEST(video_keeps_colours),
        SANDBOX_TEST(a_full_disk_and_a_wrong_frame_rate_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
