#include "tests/support/art.h"
#include "tests/support/sandbox.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "engine/sources/drawing_source.h"

static const char THREE_FRAMES[] = "0 0 1 1\nframe\n1 0 1 1\nframe\n2 0 1 1\n";

static void open_drawing(test_source_t *test, drawing_desc_t desc)
{
    if (!drawing_source_open(&test->source, &desc, &test->context, &test->problem)) {
        fail_msg("%s", test->problem.text);
    }
}

static void frame_k_is_on_refresh_k_even_after_a_year(void **state)
{
    (void)state;
    write_text("a.vec", THREE_FRAMES);
    test_source_t test;
    test_source_init(&test, "scope", "rate=44100;refresh=59");
    open_drawing(&test, (drawing_desc_t){ .path = "a.vec", .fps = 59 });
    const uint64_t year = 59ULL * 3600 * 24 * 366;
    for (uint64_t k = 0; k < year + 200; k = k == 200 ? year : k + 1) {
        const uint64_t sample = k * 44100 / 59;
        assert_near(test_source_draw(&test, (double)sample / 44100), k % 3, 0);
    }
    test_source_free(&test);
}

// Spells a pass at 50 refreshes a second: each frame's number, and '.' for a repeat.
static void assert_pass(const char *path, double fps, const char *expected)
{
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.one_pass = true;
    open_drawing(&test, (drawing_desc_t){ .path = path, .fps = fps });
    char story[32] = "";
    for (size_t k = 0; k + 1 < sizeof story; k++) {
        const float frame = test_source_draw(&test, (double)k / 50);
        if (test.picture.ended) {
            break;
        }
        story[k] = (char)(test.picture.repeat ? '.' : '0' + (int)frame);
    }
    assert_string_equal(story, expected);
    test_source_free(&test);
}

static void one_pass_skips_no_frame_and_marks_repeats(void **state)
{
    (void)state;
    write_text("a.VEC", THREE_FRAMES);
    write_text("still.vec", "7 0 1 1");
    assert_pass("a.VEC", 25, "0.1.2.");
    assert_pass("a.VEC", 1000, "012");
    assert_pass("still.vec", 1, "7");
}

static void a_model_turns_once_in_a_pass(void **state)
{
    (void)state;
    write_text("a.obj", "v -1 0 0\nv 1 1 0\nl 1 2\n");
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.one_pass = true;
    open_drawing(&test, (drawing_desc_t){ .path = "a.obj" });
    const float start = test_source_draw(&test, 0);
    assert_true(test_source_draw(&test, 4) * start < 0);
    assert_near(test_source_draw(&test, 7.99), start, 0.01);
    assert_false(test.picture.ended || test.picture.repeat);
    test_source_draw(&test, 8);
    assert_true(test.picture.ended);
    test_source_free(&test);
}

static void a_still_view_of_a_model_is_one_frame(void **state)
{
    (void)state;
    write_text("a.obj", "v -1 0 0\nv 1 1 0\nl 1 2\n");
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.one_pass = true;
    open_drawing(&test, (drawing_desc_t){ .path = "a.obj", .style.given = 1 << STYLE_VIEW });
    assert_near(test_source_draw(&test, 0), -FITTED_EXTENT, 1e-6);
    assert_false(test.picture.ended);
    test_source_draw(&test, 0.02);
    assert_true(test.picture.ended);
    test_source_free(&test);
}

static tick_input_t held_input(void *input)
{
    return *(tick_input_t *)input;
}

static void a_model_stops_while_it_is_held_and_follows_the_pointer(void **state)
{
    (void)state;
    write_text("a.obj", "v 0 0 1\nv 0 0 -1\nl 1 2\n");
    test_source_t test;
    test_source_init(&test, "scope", "");
    tick_input_t input = { .pointer_down = true };
    test.context.live = true;
    test.context.input = (input_feed_t){ held_input, &input };
    open_drawing(&test, (drawing_desc_t){ .path = "a.obj" });
    assert_contains(test.source.help, "Drag");
    const float start = test_source_draw(&test, 0);
    assert_true(start < 0 && test_source_draw(&test, 1) == start);
    input = (tick_input_t){ .pointer_x = INPUT_AXIS_MAX / 2 };
    const float dragged = test_source_draw(&test, 2);
    assert_true(dragged > 0);
    input.pointer_x = 0;
    assert_true(test_source_draw(&test, 3) > dragged);
    test_source_free(&test);
}

// Red points along the x axis, in format 1.
static void write_ilda(const char *path, size_t count)
{
    uint8_t bytes[32 + 6 * 2000] = { 'I',           'L',     'D',
                                     'A',           [7] = 1, [24] = (uint8_t)(count >> 8),
                                     (uint8_t)count };
    for (size_t i = 0; i < count; i++) {
        bytes[32 + 6 * i] = (uint8_t)(i >> 8);
        bytes[33 + 6 * i] = (uint8_t)i;
    }
    write_bytes(path, bytes, 32 + 6 * count);
}

static void raw_points_come_in_order_at_the_lasers_power(void **state)
{
    (void)state;
    write_ilda("a.ild", 2000);
    test_source_t test;
    test_source_init(&test, "laser", "max_power=0.25;size=0.5;flip_x=yes");
    test.context.one_pass = true;
    open_drawing(&test, (drawing_desc_t){ .path = "a.ild", .raw = true });
    size_t played = 0;
    while (test_source_draw(&test, (double)played / test.rig.rate_hz), !test.picture.ended) {
        assert_between(test.picture.sample_count, 1, rig_max_frame_samples(&test.rig));
        for (size_t i = 0; i < test.picture.sample_count; i++, played++) {
            assert_near(test.picture.samples[i].at.x, -0.5 * (double)played / 32767, 1e-7);
            assert_true(colour_equal(test.picture.samples[i].colour, (colour_t){ 0.25f, 0, 0 }));
        }
    }
    assert_int_equal(played, 2000);
    test_source_free(&test);
}

// As beamcade writes it: 40 frames of 100 to 490 points, which is 11800 in all.
static void write_recording(const char *path, const char name[8])
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    for (size_t count = 100; count < 500; count += 10) {
        uint8_t header[32] = {
            'I',           'L', 'D', 'A', [7] = 1, [16] = 'b', 'e',
            'a',           'm', 'c', 'a', 'd',     'e',        (uint8_t)(count >> 8),
            (uint8_t)count
        };
        memcpy(header + 8, name, 8);
        fwrite(header, 1, sizeof header, file);
        for (size_t i = 0; i < count; i++) {
            fwrite((uint8_t[6]){ (uint8_t)(i / 8), 0, (uint8_t)(count / 8) }, 1, 6, file);
        }
    }
    assert_int_equal(fclose(file), 0);
}

// Planned frames are taken to last 1/30 s.
static double pass_length_s(const char *profile, drawing_desc_t desc)
{
    test_source_t test;
    test_source_init(&test, profile, "");
    test.context.one_pass = true;
    open_drawing(&test, desc);
    double time_s = 0;
    while (test_source_draw(&test, time_s), !test.picture.ended) {
        time_s += desc.raw ? (double)test.picture.sample_count / test.rig.rate_hz : 1.0 / 30;
    }
    test_source_free(&test);
    return time_s;
}

static void a_recording_plays_for_as_long_as_it_was_recorded(void **state)
{
    (void)state;
    write_recording("a.ild", "20000/s");
    const char *const profiles[] = { "laser-12k", "laser", "scope-z", "monitor" };
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        assert_near(pass_length_s(profiles[i], (drawing_desc_t){ .path = "a.ild" }), 0.59, 0.034);
        assert_near(pass_length_s(profiles[i], (drawing_desc_t){ .path = "a.ild", .raw = true }),
                    0.59, 0.041);
    }
    assert_near(pass_length_s("laser-20k", (drawing_desc_t){ .path = "a.ild", .raw = true }), 0.59,
                1e-9);
    assert_near(pass_length_s("laser", (drawing_desc_t){ .path = "a.ild", .fps = 10 }), 4, 1e-9);
    assert_near(pass_length_s("laser", (drawing_desc_t){ .path = "a.ild", .every_frame = true }),
                40.0 / 30, 1e-9);

    write_recording("numbered.ild", "00000000");
    const drawing_desc_t numbered = { .path = "numbered.ild", .raw = true };
    assert_near(pass_length_s("laser-12k", numbered), 11800.0 / 12000, 1e-9);
    assert_near(pass_length_s("monitor", numbered), 11800.0 / 30000, 0.003);
}

static void a_recording_loops_at_its_own_length(void **state)
{
    (void)state;
    write_recording("a.ild", "20000/s");
    test_source_t test;
    test_source_init(&test, "scope", "");
    open_drawing(&test, (drawing_desc_t){ .path = "a.ild" });
    assert_near(test.source.length_s, 0.59, 1e-9);
    test_source_draw(&test, 0.3);
    const size_t count = test.picture.list.count;
    test_source_draw(&test, 0.1);
    assert_true(test.picture.list.count < count);
    test_source_draw(&test, 0.3 + 1e6 * 0.59);
    assert_int_equal(test.picture.list.count, count);
    test_source_free(&test);
}

static void a_small_drawing_is_fitted_to_the_screen(void **state)
{
    (void)state;
    write_ilda("a.ild", 10);
    test_source_t test;
    test_source_init(&test, "scope", "");
    open_drawing(&test, (drawing_desc_t){ .path = "a.ild" });
    assert_near(test_source_draw(&test, 0), -FITTED_EXTENT, 1e-5);
    assert_near(list_length(&test.picture.list), 2 * FITTED_EXTENT, 1e-5);
    test_source_free(&test);
}

static void a_huge_vec_is_reduced_only_for_a_live_beam(void **state)
{
    assert_int_equal(sandbox_run(*state, "seq 9000 | sed 's/.*/0 0 1 0.&/' >a.vec"), 0);
    for (int live = 0; live <= 1; live++) {
        test_source_t test;
        test_source_init(&test, "scope", "");
        test.context.live = live;
        open_drawing(&test, (drawing_desc_t){ .path = "a.vec" });
        test_source_draw(&test, 0);
        assert_int_equal(test.picture.list.count, live ? reduce_budget(&test.rig) : 9000);
        assert_int_equal(news_has(&test.news, "9000 segments are cut"), live);
        test_source_free(&test);
    }
}

static void files_that_are_no_drawings_are_refused(void **state)
{
    assert_int_equal(
        sandbox_run(*state, ": >empty.obj; mkdir folder.vec; mkfifo pipe.vec; : >huge.svg"), 0);
    assert_int_equal(truncate("huge.svg", 17 << 20), 0);
    const char *const cases[][2] = {
        { "missing.vec", "cannot read missing.vec" },
        { "empty.obj", "is empty" },
        { "folder.vec", "the folder folder.vec has no frames" },
        { "pipe.vec", "is a pipe" },
        { "huge.svg", "16 MB" },
        { "a.dxf", "must end in" },
    };
    test_source_t test;
    test_source_init(&test, "scope", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(drawing_source_open(&test.source, &(drawing_desc_t){ .path = cases[i][0] },
                                         &test.context, &test.problem));
        assert_contains(test.problem.text, cases[i][1]);
    }
}

// Every picture on the way is the old one or the new one.
static void await_picture(test_source_t *test, float old, float wanted)
{
    for (int tries = 0;; tries++) {
        const float seen = test_source_draw(test, 0);
        if (seen == wanted) {
            return;
        }
        assert_true(seen == old);
        pause_between_tries(tries);
    }
}

static void a_saved_file_is_swapped_in_and_a_broken_one_is_not(void **state)
{
    (void)state;
    write_text("a.vec", "1 0 0 0\n");
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.live = true;
    open_drawing(&test, (drawing_desc_t){ .path = "a.vec" });
    write_text("new", "2 0 0 0\n");
    assert_int_equal(rename("new", "a.vec"), 0);
    await_picture(&test, 1, 2);

    write_text("a.vec", "3 0 0 0\n3 0");
    DRAW_UNTIL(&test, news_has(&test.news, "has 2 numbers; the old picture stays"));
    unlink("a.vec");
    DRAW_UNTIL(&test, news_has(&test.news, "cannot read a.vec"));
    write_text("a.vec", "4 0 0 0\n");
    await_picture(&test, 2, 4);
    test_source_free(&test);
}

static void a_file_that_is_saved_without_rest_still_gets_through(void **state)
{
    (void)state;
    write_text("a.vec", "1 0 0 0\n");
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.live = true;
    open_drawing(&test, (drawing_desc_t){ .path = "a.vec" });
    for (int tries = 0; test_source_draw(&test, 0) != 2; tries++) {
        write_text("new", "2 0 0 0\n");
        assert_int_equal(rename("new", "a.vec"), 0);
        pause_between_tries(tries);
    }
    test_source_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(frame_k_is_on_refresh_k_even_after_a_year),
        SANDBOX_TEST(one_pass_skips_no_frame_and_marks_repeats),
        SANDBOX_TEST(a_model_turns_once_in_a_pass),
        SANDBOX_TEST(raw_points_come_in_order_at_the_lasers_power),
        SANDBOX_TEST(a_recording_plays_for_as_long_as_it_was_recorded),
        SANDBOX_TEST(a_recording_loops_at_its_own_length),
        SANDBOX_TEST(a_small_drawing_is_fitted_to_the_screen),
        SANDBOX_TEST(a_huge_vec_is_reduced_only_for_a_live_beam),
        SANDBOX_TEST(files_that_are_no_drawings_are_refused),
        SANDBOX_TEST(a_saved_file_is_swapped_in_and_a_broken_one_is_not),
        SANDBOX_TEST(a_file_that_is_saved_without_rest_still_gets_through),
        SANDBOX_TEST(a_still_view_of_a_model_is_one_frame),
        SANDBOX_TEST(a_model_stops_while_it_is_held_and_follows_the_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
