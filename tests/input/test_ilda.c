#include "tests/support/art.h"

#include <stdlib.h>
#include <string.h>

#include "input/ilda.h"

enum { BLANK = 0x40, LAST = 0x80, FULL = 32767 };
static const colour_t RED = { 1, 0, 0 }, BLUE = { 0, 0, 1 }, WHITE = { 1, 1, 1 };

typedef struct {
    char bytes[1024];
    size_t size;
    int format;
} file_t;

static void put(file_t *file, const char *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

// The frame's number and the total are nonsense, as they often are.
static void header(file_t *file, int format, int count, int projector)
{
    put(file, "ILDA\0\0\0", 7);
    put(file, (char[]){ (char)format }, 1);
    put(file, "\xa9 name  company ", 16);
    put(file, (char[]){ 0, (char)count, 7, 7, -1, -1, (char)projector, 0 }, 8);
    file->format = format;
}

// `colour` is an index, or 0xRRGGBB.
static void point(file_t *file, int x, int y, int status, int colour)
{
    put(file, (char[]){ (char)(x >> 8), (char)x, (char)(y >> 8), (char)y, 9, 9 },
        file->format % 4 == 0 ? 6 : 4);
    put(file, (char[]){ (char)status, (char)colour, (char)(colour >> 8), (char)(colour >> 16) },
        file->format >= 4 ? 4 : 2);
}

static void line_frame(file_t *file, int format, int colour, int projector)
{
    header(file, format, 2, projector);
    point(file, -32768, 0, BLANK, colour);
    point(file, 0, FULL, LAST, colour);
}

static animation_t parsed(const file_t *file, size_t frame_count)
{
    animation_t animation = { 0 };
    problem_t problem;
    assert_true(ilda_parse((bytes_t){ file->bytes, file->size }, "a.ild", (ilda_options_t){ 0 },
                           &animation, &problem));
    assert_true(animation.count == frame_count);
    return animation;
}

static void assert_line_colours(const file_t *file, const colour_t *colours, size_t count)
{
    animation_t animation = parsed(file, count);
    for (size_t i = 0; i < count; i++) {
        segment_t line = { { -1, 0 }, { 0, 1 }, { .colour = colours[i] } };
        assert_true(
            lists_equal(&animation.frames[i], &(display_list_t){ .segments = &line, .count = 1 }));
    }
    animation_free(&animation);
}

static void assert_refused(const file_t *file, size_t size, const char *part)
{
    animation_t animation = { 0 };
    problem_t problem;
    assert_false(ilda_parse((bytes_t){ file->bytes, size }, "a.ild", (ilda_options_t){ 0 },
                            &animation, &problem));
    assert_contains(problem.text, part);
}

TEST(the_four_point_formats_may_be_mixed)
{
    file_t file = { 0 };
    line_frame(&file, 0, 0, 0);
    line_frame(&file, 1, 40, 0);
    line_frame(&file, 4, 0xff0000, 0);
    line_frame(&file, 5, 0x0000ff, 3);
    line_frame(&file, 1, 65, 0);
    header(&file, 5, 0, 0);
    assert_line_colours(&file, (colour_t[]){ RED, BLUE, RED, BLUE, WHITE }, 5);
}

TEST(index_64_blanks_unless_the_file_has_a_palette)
{
    file_t file = { 0 };
    line_frame(&file, 1, 64, 0);
    header(&file, 2, 1, 0);
    put(&file, "\0\0\xff", 3);
    line_frame(&file, 1, 64, 0);
    animation_t animation = parsed(&file, 2);
    assert_int_equal(animation.frames[0].count, 0);
    assert_int_equal(animation.frames[1].count, 1);
    animation_free(&animation);
}

static void named_frame(file_t *file, const char names[16])
{
    const size_t start = file->size;
    line_frame(file, 5, 0xff0000, 0);
    memcpy(file->bytes + start + 8, names, 16);
}

TEST(only_our_own_frames_last_as_long_as_their_points)
{
    file_t file = { 0 };
    named_frame(&file, "30000/s\0LaserBoy");
    animation_t animation = parsed(&file, 1);
    assert_null(animation.ends_s);
    animation_free(&animation);

    named_frame(&file, "8000/s\0\0beamcade");
    named_frame(&file, "192000/sbeamcade");
    named_frame(&file, "00000003beamcade");
    named_frame(&file, "0/s\0\0\0\0\0beamcade");
    const double lengths_s[] = { 1.0 / 30, 2.0 / 8000, 2.0 / 192000, 2.0 / 30000, 1.0 / 30 };
    animation = parsed(&file, COUNT_OF(lengths_s));
    for (size_t i = 0; i < COUNT_OF(lengths_s); i++) {
        assert_near(animation_frame_s(&animation, i, 0), lengths_s[i], 1e-12);
    }
    assert_near(animation_frame_s(&animation, 1, 25), 0.04, 1e-12);
    animation_free(&animation);
}

TEST(too_many_points_are_refused_before_any_is_kept)
{
    enum { POINTS = 0xff00, FRAME_BYTES = 32 + 6 * POINTS };
    const size_t frames = ANIMATION_MAX_SEGMENTS / POINTS + 1;
    char *bytes = calloc(frames, FRAME_BYTES);
    assert_non_null(bytes);
    const char start[32] = { 'I', 'L', 'D', 'A', [7] = 1, [24] = (char)0xff };
    for (size_t i = 0; i < frames; i++) {
        memcpy(bytes + i * FRAME_BYTES, start, sizeof start);
    }
    // This is full, so that keeping the first frame would fail at byte 0.
    animation_t animation = { .segment_count = ANIMATION_MAX_SEGMENTS };
    problem_t problem;
    assert_false(ilda_parse((bytes_t){ bytes, frames * FRAME_BYTES }, "a.ild",
                            (ilda_options_t){ .all_moves = true }, &animation, &problem));
    assert_contains(problem.text, "a.ild, byte 47788864: an animation may have at most");
    free(bytes);
}

TEST(a_palette_serves_later_frames_of_its_projector)
{
    file_t file = { 0 };
    header(&file, 2, 2, 1);
    put(&file, "\0\0\xff\xff\0\0", 6);
    line_frame(&file, 1, 0, 1);
    line_frame(&file, 1, 1, 1);
    line_frame(&file, 1, 2, 1);
    line_frame(&file, 1, 0, 0);
    assert_line_colours(&file, (colour_t[]){ BLUE, RED, WHITE, RED }, 4);
}

TEST(format_3_colours_one_frame_in_either_layout)
{
    file_t file = { 0 };
    header(&file, 3, 2, 0);
    put(&file, "\0\0\0\0\0\xff", 6);
    line_frame(&file, 0, 0, 0);
    line_frame(&file, 0, 0, 0);
    put(&file, "ILDA\0\0\0\3\0\0\0\x0a\0\0\0\2\0\0\0\xff\xff\xff", 22);
    line_frame(&file, 0, 0, 0);
    assert_line_colours(&file, (colour_t[]){ BLUE, RED, WHITE }, 3);
}

TEST(junk_and_a_missing_end_header_do_no_harm)
{
    file_t file = { 0 };
    line_frame(&file, 1, 0, 0);
    put(&file, "junk", 4);
    line_frame(&file, 1, 40, 0);
    put(&file, "\n", 1);
    assert_line_colours(&file, (colour_t[]){ RED, BLUE }, 2);
}

TEST(dwell_and_blanked_moves_go_but_a_lone_lit_point_is_a_dot)
{
    file_t file = { 0 };
    header(&file, 5, 8, 0);
    point(&file, 0, 0, 0, 0xff0000);
    point(&file, 0, 0, LAST, 0xff0000);
    point(&file, FULL, 0, 0x3f, 0x0000ff);
    point(&file, FULL, 0, 0, 0x0000ff);
    point(&file, 0, FULL, 0, 0);
    point(&file, 0, FULL, 0, 0xffffff);
    point(&file, 0, FULL, 0, 0xffffff);
    point(&file, 0, 0, BLANK | 1, 0xffffff);
    segment_t expected[] = { { { 0, 0 }, { 1, 0 }, { .colour = BLUE } },
                             { { 0, 1 }, { 0, 1 }, { .colour = WHITE } } };
    animation_t animation = parsed(&file, 1);
    assert_true(
        lists_equal(&animation.frames[0], &(display_list_t){ .segments = expected, .count = 2 }));
    animation_free(&animation);

    problem_t problem;
    assert_true(ilda_parse((bytes_t){ file.bytes, file.size }, "a.ild",
                           (ilda_options_t){ .all_moves = true }, &animation, &problem));
    assert_int_equal(animation.segment_count, 8);
    animation_free(&animation);
}

TEST(a_file_cut_inside_a_section_is_refused)
{
    file_t file = { 0 };
    line_frame(&file, 4, 1, 0);
    const size_t first = file.size;
    line_frame(&file, 4, 1, 0);
    for (size_t size = first + strlen("ILDA"); size < file.size; size++) {
        assert_refused(&file, size, "a.ild, byte 52: the file is truncated");
    }
}

TEST(other_files_are_refused_with_the_cause)
{
    file_t unknown = { 0 }, bare = { 0 }, other = { .bytes = "<svg>ILDA" };
    line_frame(&unknown, 9, 0, 0);
    assert_refused(&unknown, unknown.size, "format 9 is unknown");
    header(&bare, 0, 0, 0);
    assert_refused(&bare, bare.size, "no frames");
    assert_refused(&other, strlen(other.bytes), "not an ILDA file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_four_point_formats_may_be_mixed),
        cmocka_unit_test(index_64_blanks_unless_the_file_has_a_palette),
        cmocka_unit_test(only_our_own_frames_last_as_long_as_their_points),
        cmocka_unit_test(too_many_points_are_refused_before_any_is_kept),
        cmocka_unit_test(a_palette_serves_later_frames_of_its_projector),
        cmocka_unit_test(format_3_colours_one_frame_in_either_layout),
        cmocka_unit_test(junk_and_a_missing_end_header_do_no_harm),
        cmocka_unit_test(dwell_and_blanked_moves_go_but_a_lone_lit_point_is_a_dot),
        cmocka_unit_test(a_file_cut_inside_a_section_is_refused),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
