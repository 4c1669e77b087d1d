#include "tests/support/art.h"

#include <stdlib.h>
#include <string.h>

#include "input/vec.h"
#include "output/sink.h"

static const char CLEAN[] = "0 0.5 -1 1\n0.25 0 1 1 0.5\nframe\n1 1 0 0 1 0 0.25\n";

static animation_t parsed(const char *text)
{
    animation_t animation = { 0 };
    problem_t problem;
    if (!vec_parse(bytes_of(text), "a.vec", &animation, &problem)) {
        fail_msg("%s", problem.text);
    }
    return animation;
}

static void assert_refused(bytes_t text, const char *part)
{
    animation_t animation = { 0 };
    problem_t problem;
    assert_false(vec_parse(text, "a.vec", &animation, &problem));
    assert_contains(problem.text, part);
    assert_null(animation.frames);
}

TEST(lines_become_segments_with_their_colours)
{
    animation_t animation = parsed(CLEAN);
    assert_true(animation.count == 2 && animation.segment_count == 3);
    const segment_t *first = animation.frames[0].segments;
    assert_true(point_equal(first[0].from, (point_t){ 0, 0.5f }) &&
                point_equal(first[0].to, (point_t){ -1, 1 }));
    assert_true(colour_equal(first[0].pen.colour, colour_grey(1)));
    assert_true(colour_equal(first[1].pen.colour, colour_grey(0.5f)));
    assert_true(
        colour_equal(animation.frames[1].segments[0].pen.colour, (colour_t){ 1, 0, 0.25f }));
    animation_free(&animation);
}

TEST(frame_ends_a_frame_and_the_last_may_be_left_out)
{
    const char *const texts[] = { "# nothing\n", "0 0 1 1\nframe\n\n", "frame\n0 0 1 1",
                                  "frame\nframe\nframe" };
    const size_t counts[] = { 1, 1, 2, 3 };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        animation_t animation = parsed(texts[i]);
        assert_int_equal(animation.count, counts[i]);
        animation_free(&animation);
    }
}

TEST(it_reads_the_same_however_it_was_saved)
{
    const char *const variants[] = {
        "\357\273\2770 0.5 -1 1\r\n0.25 0 1 1 0.5\r\nFRAME\r\n1 1 0 0 1 0 0.25\r\n",
        "0 .5 -1 +1\r2.5E-1 0 1. 1 0.5\rFrame\r1 1 0 0 1 0 0.25",
        "\n  0\t0.5   -1 1 # a, b\n\n0.25 0 1 1 0.5#\n\tframe \n \n1 1 0 0 1.0001 -1e-9 0.25\n\n",
        "0,0.5,-1,1,,,\n0.25, 0, 1, 1, 0.5\n,,,\nframe,,,\n1;1;0;0;1;0;0.25\n",
        "0,0.5 -1 , 1\n0.25 0 1 1 0.5\nframe\n1,1,0,0,1,0,0.25\n",
    };
    animation_t clean = parsed(CLEAN);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        animation_t other = parsed(variants[i]);
        assert_true(other.count == 2);
        assert_true(lists_equal(&other.frames[0], &clean.frames[0]) &&
                    lists_equal(&other.frames[1], &clean.frames[1]));
        animation_free(&other);
    }
    animation_free(&clean);
}

TEST(a_bad_line_is_named_with_its_cause)
{
    const char *const cases[][2] = {
        { "0 0 1 1\r\n\r\n0 0 1\r\n", "a.vec:3: a line is" },
        { "0 0 1 1 1 1", "6 numbers" },
        { "0 0 1 1 1 1 1 1", "8 numbers" },
        { "0 0 nan 1", "not a finite number" },
        { "0 0 1e39 1", "too large" },
        { "0 0 1 1 255", "from 0 to 1" },
        { "0,5 0 1 1", "decimal point" },
        { "0,5 0,25", "decimal point" },
        { "0,5;0;1;1", "decimal point" },
        { "1.234,5 0 1 1", "decimal point" },
        { "0,5,0,1,1", "may be decimal ones" },
        { "-0,5,1,0,25,0,1", "from 0 to 1" },
        { "0,,0,1,1", "\"\" is not a number" },
        { "frame 2", "stands alone" },
        { "<svg>", "\"<svg>\" is not a number" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(bytes_of(cases[i][0]), cases[i][1]);
    }
    assert_refused((bytes_t){ "\xff\xfe"
                              "0\0 \0",
                              6 },
                   "UTF-16");
}

TEST(a_line_has_a_limit_but_a_comment_has_none)
{
    const size_t size = LINE_MAX_BYTES + 100;
    char *text = calloc(size + 1, 1);
    assert_non_null(text);
    memset(text, '1', size);
    assert_refused(bytes_of(text), "a.vec:1: the line is longer");
    text[0] = '#';
    animation_t animation = parsed(text);
    assert_int_equal(animation.segment_count, 0);
    animation_free(&animation);
    free(text);
}

TEST(text_in_any_pieces_gives_the_same_events)
{
    const char text[] = "\xef\xbb\xbf"
                        "1 0 0 0\r\nframe\r\n2 0 0 0\r\nbad\r\nworse\r\nframe\r\n3 0 0 0";
    for (size_t piece = 1; piece < sizeof text; piece++) {
        vec_reader_t reader = { 0 };
        problem_t problem;
        int story = 0;
        for (size_t at = 0; at < strlen(text); at += piece) {
            const bool last = at + piece >= strlen(text);
            bytes_t input = { text + at, last ? strlen(text) - at : piece };
            for (;;) {
                const vec_event_t event = vec_reader_next(&reader, &input, last, "in", &problem);
                if (event == VEC_HUNGRY) {
                    break;
                }
                story =
                    10 * story + (event == VEC_FRAME ? (int)reader.frame.segments[0].from.x : 9);
            }
        }
        assert_int_equal(story, 193);
        assert_contains(problem.text, "in:4: ");
        vec_reader_free(&reader);
    }
}

TEST(what_the_sink_writes_reads_back_exactly)
{
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ 0.1f, 0 }, (point_t){ 1, -1 },
                          (pen_t){ .colour = colour_grey(1) });
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const float x = random_between(&seed, -1, 1) * powf(10, random_between(&seed, -30, 30));
        const float level = random_between(&seed, 0, 1);
        const colour_t colour = i % 2 ? colour_grey(level) : (colour_t){ 1, level, 0 };
        display_list_add_line(&list, (point_t){ x, level }, (point_t){ -level, x },
                              (pen_t){ .colour = colour });
    }
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    sink_t sink;
    problem_t problem;
    assert_true(vec_sink_open(&sink, &(sink_desc_t){ .name = "out.vec", .file = file }, &problem));
    assert_true(sink.ops->write(sink.self, &(beam_frame_t){ .list = &list }, &problem));
    assert_false(sink.ops->write(sink.self, &(beam_frame_t){ 0 }, &problem));
    assert_contains(problem.text, "out.vec: this source gives beam samples");
    assert_true(sink.ops->close(sink.self, &problem));
    fclose(file);

    assert_memory_equal(text, "0.1 0 1 -1\n", strlen("0.1 0 1 -1\n"));
    animation_t animation = parsed(text);
    assert_true(animation.count == 1 && lists_equal(&animation.frames[0], &list));
    animation_free(&animation);
    display_list_free(&list);
    free(text);
}

TEST(too_many_segments_are_refused_before_any_is_read)
{
    const size_t size = 2 * (VEC_MAX_FRAME_SEGMENTS + 1);
    char *text = malloc(size);
    assert_non_null(text);
    for (size_t i = 0; i < size; i++) {
        text[i] = i % 2 ? '\n' : '0';
    }
    // Reading would stop at the first line, which has too few numbers.
    animation_t animation = { 0 };
    problem_t problem;
    assert_false(vec_parse((bytes_t){ text, size }, "a.vec", &animation, &problem));
    assert_contains(problem.text, "a.vec:1000001: a frame may have at most 1000000 segments");
    free(text);
}

TEST(a_priority_lasts_until_the_next_or_the_end_of_the_frame)
{
    animation_t animation = parsed("0 0 1 1\npriority scenery\n0 0 1 1\n0 0 1 1\n"
                                   "Priority, ESSENTIAL # ships\n0 0 1 1\nframe\n0 0 1 1\n");
    const priority_t expected[] = { PRIORITY_NORMAL, PRIORITY_SCENERY, PRIORITY_SCENERY,
                                    PRIORITY_VITAL };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(animation.frames[0].segments[i].pen.priority, expected[i]);
    }
    assert_int_equal(animation.frames[1].segments[0].pen.priority, PRIORITY_NORMAL);
    animation_free(&animation);
    const char *const bad[] = { "priority", "priority 1", "priority normal 0 0 1 1" };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(bytes_of(bad[i]), "a.vec:1: \"priority\" takes one word");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_segments_are_refused_before_any_is_read),
        cmocka_unit_test(lines_become_segments_with_their_colours),
        cmocka_unit_test(frame_ends_a_frame_and_the_last_may_be_left_out),
        cmocka_unit_test(it_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_line_is_named_with_its_cause),
        cmocka_unit_test(a_line_has_a_limit_but_a_comment_has_none),
        cmocka_unit_test(text_in_any_pieces_gives_the_same_events),
        cmocka_unit_test(what_the_sink_writes_reads_back_exactly),
        cmocka_unit_test(a_priority_lasts_until_the_next_or_the_end_of_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
