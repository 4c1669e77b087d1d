// Folders of frames.
#include <stdio.h>
#include <stdlib.h>

#include "base/file_info.h"
#include "engine/sources/drawing_loader.h"
#include "input/frame_files.h"
#include "tests/support/art.h"
#include "tests/support/sandbox.h"

#define PAGE "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"

static problem_t load_folder(drawing_t *drawing, style_t style)
{
    const rig_t rig = test_rig("laser", "");
    drawing_options_t options = drawing_options_for(&rig, 0, true);
    options.style = style;
    problem_t problem = { "" };
    return drawing_load(drawing, "frames", &options, &problem) ? (problem_t){ "" } : problem;
}

static void assert_spans(const display_list_t *frame, double left, double right, double tolerance)
{
    assert_near(list_bounds(frame).low.x, left, tolerance);
    assert_near(list_bounds(frame).high.x, right, tolerance);
}

TEST(names_go_in_natural_order)
{
    static const char *const NAMES[] = {
        "1.svg",
        "f.svg",
        "f0.svg",
        "f01.svg",
        "f1.svg",
        "F2.svg",
        "f09.svg",
        "f10a.svg",
        "f010b.svg",
        "f99999999999999999999998.svg",
        "f99999999999999999999999.svg",
        "g1_2.svg",
        "g1_10.svg",
        "g2_1.svg",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
            const int order = frame_names_compare(NAMES[i], NAMES[k]);
            assert_int_equal((order > 0) - (order < 0), (i > k) - (i < k));
        }
    }
}

TEST(the_order_of_any_names_is_transitive)
{
    static const char SIGNS[] = "00129.aA_";
    uint64_t seed = 15;
    for (int round = 0; round < 20000; round++) {
        char names[3][5] = { "" };
        for (size_t i = 0; i < 12; i++) {
            names[i / 4][i % 4] = SIGNS[(int)random_between(&seed, 0, sizeof SIGNS - 0.01f)];
        }
        if (frame_names_compare(names[0], names[1]) <= 0 &&
            frame_names_compare(names[1], names[2]) <= 0) {
            assert_true(frame_names_compare(names[0], names[2]) <= 0);
        }
    }
}

static void svg_frames_are_fitted_as_a_whole_and_may_be_blank(void **state)
{
    sandbox_run(*state, "mkdir frames");
    write_text("frames/f2.svg", PAGE "<path d='M10 50h20' stroke='red'/></svg>");
    write_text("frames/f9.SVG", PAGE "</svg>");
    write_text("frames/f10.svg", PAGE "<path d='M50 50h40' stroke='red'/></svg>");
    write_text("frames/.f1.svg", "hidden");
    drawing_t drawing;
    assert_string_equal(load_folder(&drawing, (style_t){ 0 }).text, "");
    assert_int_equal(drawing.animation.count, 3);
    assert_spans(&drawing.animation.frames[0], -0.95, -0.475, 0.002);
    assert_int_equal(drawing.animation.frames[1].count, 0);
    assert_spans(&drawing.animation.frames[2], 0, 0.95, 0.002);
    for (finding_kind_t kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        assert_int_equal(drawing.findings.of[kind].count, 0);
    }
    drawing_free(&drawing);
}

static void a_heavy_frame_is_reduced_as_it_comes_and_keeps_its_place(void **state)
{
    assert_int_equal(
        sandbox_run(*state, "mkdir frames; seq 0 2999 | awk '{ x = 50 + $1 %% 50 * 0.8; "
                            "printf \"M%%g %%gh.4\", x, 30 + int($1 / 50) * 0.6 }' | "
                            "sed \"s|.*|" PAGE "<path d='&' stroke='red'/></svg>|\" >frames/2.svg"),
        0);
    write_text("frames/1.svg", PAGE "<path d='M10 50h80' stroke='red'/></svg>");
    drawing_t drawing;
    assert_string_equal(load_folder(&drawing, (style_t){ 0 }).text, "");
    assert_in_range(drawing.animation.segment_count, 1000, 2001);
    assert_spans(&drawing.animation.frames[1], 0, 0.94, 0.02);
    assert_contains(drawing.remark.text, "3000 segments are cut");
    drawing_free(&drawing);
}

static void bitmaps_of_any_format_are_frames_together(void **state)
{
    assert_int_equal(
        sandbox_run(*state, "mkdir frames; ffmpeg -v error -f lavfi -i color=white:s=64x32:d=0.04 "
                            "-vf drawbox=8:8:16:16:black:t=fill frames/1.png frames/2.png "
                            "-vf drawbox=40:8:16:16:black:t=fill -q:v 2 frames/3.jpg"),
        0);
    drawing_t drawing;
    assert_string_equal(load_folder(&drawing, (style_t){ 0 }).text, "");
    assert_int_equal(drawing.animation.count, 3);
    assert_spans(&drawing.animation.frames[0], -0.95, -0.317, 0.02);
    assert_int_equal(drawing.animation.frames[1].count, 0);
    assert_spans(&drawing.animation.frames[2], 0.317, 0.95, 0.02);
    drawing_free(&drawing);
}

// A grid of square faces, far from the origin, as in a survey.
static void write_grid(const char *path, double left, double size, int squares)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int i = 0; i < squares * squares; i++) {
        for (int corner = 0; corner < 4; corner++) {
            const int x = i % squares + (corner == 1 || corner == 2), y = i / squares + corner / 2;
            fprintf(file, "v %f %f 0\n", 1e8 + left + size * x / squares, size * y / squares);
        }
        fprintf(file, "f -4 -3 -2 -1\n");
    }
    fclose(file);
}

static void models_share_their_scale_their_centre_and_their_kind_of_lines(void **state)
{
    sandbox_run(*state, "mkdir frames");
    write_grid("frames/m1.obj", 0, 1, 2);
    write_grid("frames/m2.obj", 2, 2, 2);
    write_text("frames/m3.obj", "# all the particles have gone\n");
    write_text("frames/m1.mtl", "newmtl a\n");
    style_t style = { 0 };
    problem_t problem;
    assert_true(style_set(&style, STYLE_VIEW, "0,0", &problem));
    drawing_t drawing;
    assert_string_equal(load_folder(&drawing, style).text, "");
    assert_int_equal(drawing.animation.count, 3);
    assert_spans(&drawing.animation.frames[0], -0.95, -0.475, 0.002);
    assert_spans(&drawing.animation.frames[1], 0, 0.95, 0.002);
    assert_near(list_length(&drawing.animation.frames[0]), 6 * 0.475, 0.01);
    assert_false(findings_have(&drawing.findings, VERDICT_MISSING));
    assert_contains(finding_describe(&drawing.findings, FINDING_NO_FRAME).text, "(m1.mtl)");
    drawing_free(&drawing);

    write_grid("frames/m2.obj", 2, 2, 45);
    assert_string_equal(load_folder(&drawing, style).text, "");
    assert_near(list_length(&drawing.animation.frames[0]), 4 * 0.475, 0.01);
    assert_int_equal(drawing.findings.of[FINDING_OUTLINE].count, 1);
    drawing_free(&drawing);
}

static void what_is_left_out_or_wrong_is_named(void **state)
{
    sandbox_run(*state, "mkdir frames");
    drawing_t drawing;
    assert_contains(load_folder(&drawing, (style_t){ 0 }).text, "the folder frames has no frames");
    write_text("frames/1.vec", "0 0 1 1\nframe\n0 0 -1 1\n");
    write_text("frames/2.vec", "0 0 1 0\n");
    write_text("frames/cover.svg", PAGE "</svg>");
    assert_string_equal(load_folder(&drawing, (style_t){ 0 }).text, "");
    assert_int_equal(drawing.animation.count, 3);
    assert_spans(&drawing.animation.frames[2], 0, 1, 0);
    assert_true(findings_have(&drawing.findings, VERDICT_MISSING));
    assert_contains(finding_describe(&drawing.findings, FINDING_OTHER_KIND).text, "(cover.svg)");
    drawing_free(&drawing);

    const style_t for_models = { .given = 1U << STYLE_UP };
    assert_contains(load_folder(&drawing, for_models).text, "would do nothing to frames");
    write_text("frames/3.vec", "0 0 1\n");
    assert_contains(load_folder(&drawing, (style_t){ 0 }).text, "frames/3.vec:1");
}

static void a_save_of_any_frame_is_a_save_of_the_folder(void **state)
{
    sandbox_run(*state, "mkdir frames");
    write_text("frames/1.vec", "0 0 1 1\n");
    write_text("frames/2.vec", "0 0 1 1\n");
    const file_info_t before = file_info_with_contents("frames");
    write_text("frames/.2.vec.swp", "an editor's");
    assert_true(file_info_same_save(before, file_info_with_contents("frames")));
    // A file's clock moves in steps.
    AWAIT((write_text("frames/1.vec", "0 0 1 0\n"),
           !file_info_same_save(before, file_info_with_contents("frames"))));
    const file_info_t saved = file_info_with_contents("frames");
    assert_int_equal(remove("frames/2.vec"), 0);
    assert_false(file_info_same_save(saved, file_info_with_contents("frames")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_go_in_natural_order),
        cmocka_unit_test(the_order_of_any_names_is_transitive),
        SANDBOX_TEST(svg_frames_are_fitted_as_a_whole_and_may_be_blank),
        SANDBOX_TEST(bitmaps_of_any_format_are_frames_together),
        SANDBOX_TEST(models_share_their_scale_their_centre_and_their_kind_of_lines),
        SANDBOX_TEST(what_is_left_out_or_wrong_is_named),
        SANDBOX_TEST(a_save_of_any_frame_is_a_save_of_the_folder),
        SANDBOX_TEST(a_heavy_frame_is_reduced_as_it_comes_and_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
