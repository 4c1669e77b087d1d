#include <stdlib.h>
#include <string.h>

#include "output/sink.h"
#include "tests/support/test.h"
#include "vector/ilda_palette.h"

enum { HEADER = 32, PALETTE_SECTION = HEADER + 3 * ILDA_DEFAULT_COLOURS, LIMIT = 65535 };

static const rig_t RIG = { .rate_hz = 24000 };

typedef struct {
    FILE *file;
    char *bytes;
    size_t size;
    sink_t sink;
    problem_t problem;
} export_t;

static void begin(export_t *export, int format)
{
    export->file = open_memstream(&export->bytes, &export->size);
    const sink_desc_t desc = {
        .rig = &RIG, .name = "out.ild", .file = export->file, .ilda_format = format
    };
    assert_true(ilda_sink_open(&export->sink, &desc, &export->problem));
}

static bool add(export_t *export, const beam_sample_t *samples, size_t count)
{
    const beam_frame_t frame = { .samples = samples, .count = count };
    return export->sink.ops->write(export->sink.self, &frame, &export->problem);
}

static const uint8_t *finish(export_t *export)
{
    assert_true(export->sink.ops->close(export->sink.self, &export->problem));
    fclose(export->file);
    return (const uint8_t *)export->bytes;
}

static void assert_header(const uint8_t *at, int format, int count, int number, int total)
{
    assert_memory_equal(at, "ILDA\0\0\0", 7);
    assert_int_equal(at[7], format);
    assert_memory_equal(at + 8, "24000/s\0beamcade", 16);
    assert_int_equal(at[24] * 256 + at[25], count);
    assert_int_equal(at[26] * 256 + at[27], number);
    assert_int_equal(at[28] * 256 + at[29], total);
    assert_memory_equal(at + 30, "\0", 2);
}

TEST(each_format_is_exact_to_the_byte)
{
    const beam_sample_t samples[] = { { { 1, -1 }, { 1, 128 / 255.0f, 0 } },
                                      { .at = { 0.25f, 0 } } };
    const struct {
        int format;
        size_t size;
        const char *records;
    } cases[] = {
        { 0, 16, "\x7F\xFF\x80\x01\0\0\0\x08\x20\0\0\0\0\0\xC0\0" },
        { 1, 12, "\x7F\xFF\x80\x01\0\x08\x20\0\0\0\xC0\0" },
        { 4, 20, "\x7F\xFF\x80\x01\0\0\0\0\x80\xFF\x20\0\0\0\0\0\xC0\0\0\0" },
        { 5, 16, "\x7F\xFF\x80\x01\0\0\x80\xFF\x20\0\0\0\xC0\0\0\0" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        export_t export;
        begin(&export, cases[i].format);
        assert_true(add(&export, samples, 2) && add(&export, samples, 2));
        const uint8_t *start = finish(&export), *at = start;
        if (cases[i].format < 2) {
            assert_header(at, 2, ILDA_DEFAULT_COLOURS, 0, 0);
            at += PALETTE_SECTION;
        }
        for (int frame = 0; frame < 2; frame++, at += HEADER + cases[i].size) {
            assert_header(at, cases[i].format, 2, frame, 2);
            assert_memory_equal(at + HEADER, cases[i].records, cases[i].size);
        }
        assert_header(at, cases[i].format, 0, 0, 2);
        assert_int_equal(export.size, at + HEADER - start);
        free(export.bytes);
    }
}

TEST(dim_colours_keep_their_index_and_the_palette_keeps_them_dim)
{
    beam_sample_t samples[ILDA_DEFAULT_COLOURS + 1] = { 0 };
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        samples[i].colour = colour_scale(ilda_default_colour(i), i % 2 ? 0.001f : 0.2f);
    }
    samples[ILDA_DEFAULT_COLOURS].colour = (colour_t){ 0.08f, 0.08f, 0.2f }; // pale blue
    export_t export;
    begin(&export, 1);
    assert_true(add(&export, samples, COUNT_OF(samples)));
    const uint8_t *palette = finish(&export) + HEADER, *records = palette + PALETTE_SECTION;
    for (size_t i = 0; i < ILDA_DEFAULT_COLOURS; i++) {
        const uint8_t *rgb = palette + 3 * i;
        assert_int_equal(records[6 * i + 4], 0);
        assert_int_equal(records[6 * i + 5], i);
        assert_near(colour_brightness((colour_t){ rgb[0], rgb[1], rgb[2] }), i % 2 ? 1 : 51, 0);
    }
    assert_int_equal(records[6 * ILDA_DEFAULT_COLOURS + 5], 40); // blue
    free(export.bytes);
}

TEST(rounding_never_raises_the_power)
{
    const beam_sample_t sample = { .colour = { 0.25f, 0.1f, 0.05f } }; // 63.75, 25.5, 12.75
    export_t export;
    begin(&export, 5);
    assert_true(add(&export, &sample, 1));
    assert_memory_equal(finish(&export) + HEADER + 5, ((uint8_t[]){ 12, 25, 63 }), 3);
    free(export.bytes);
}

TEST(nothing_at_all_is_one_blanked_point)
{
    for (int empty_frames = 0; empty_frames < 2; empty_frames++) {
        export_t export;
        begin(&export, 5);
        assert_true(!empty_frames || add(&export, NULL, 0));
        const uint8_t *bytes = finish(&export);
        assert_header(bytes, 5, 1, 0, 1);
        assert_int_equal(bytes[HEADER + 4], 0xC0);
        free(export.bytes);
    }
}

TEST(a_frame_of_too_many_points_is_split)
{
    beam_sample_t *samples = calloc(LIMIT + 5, sizeof *samples);
    export_t export;
    begin(&export, 5);
    assert_true(add(&export, samples, LIMIT + 5));
    const uint8_t *bytes = finish(&export), *second = bytes + HEADER + 8 * LIMIT;
    assert_header(bytes, 5, LIMIT, 0, 2);
    assert_int_equal(second[-4], 0xC0);
    assert_header(second, 5, 5, 1, 2);
    free(export.bytes);
    free(samples);
}

TEST(one_frame_too_many_is_refused)
{
    const beam_sample_t sample = { 0 };
    export_t export;
    begin(&export, 5);
    for (int i = 0; i < LIMIT; i++) {
        assert_true(add(&export, &sample, 1));
    }
    assert_false(add(&export, &sample, 1));
    assert_contains(export.problem.text, "out.ild would have more than 65535 frames");
    assert_header(finish(&export) + (LIMIT - 1) * (HEADER + 8), 5, 1, LIMIT - 1, LIMIT);
    free(export.bytes);
}

TEST(an_unknown_format_and_a_full_disk_are_errors)
{
    char room[40];
    sink_t sink;
    problem_t problem;
    sink_desc_t desc = { .rig = &RIG, .name = "out.ild", .file = fmemopen(room, sizeof room, "w") };
    desc.ilda_format = 2;
    assert_false(ilda_sink_open(&sink, &desc, &problem));
    desc.ilda_format = 5;
    assert_true(ilda_sink_open(&sink, &desc, &problem));
    assert_false(sink.ops->close(sink.self, &problem));
    assert_contains(problem.text, "cannot write out.ild");
    fclose(desc.file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_is_exact_to_the_byte),
        cmocka_unit_test(dim_colours_keep_their_index_and_the_palette_keeps_them_dim),
        cmocka_unit_test(rounding_never_raises_the_power),
        cmocka_unit_test(nothing_at_all_is_one_blanked_point),
        cmocka_unit_test(a_frame_of_too_many_points_is_split),
        cmocka_unit_test(one_frame_too_many_is_refused),
        cmocka_unit_test(an_unknown_format_and_a_full_disk_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
