#include "tests/support/art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/animation.h"
#include "input/model/obj.h"
#include "tests/support/models.h"

static display_list_t view_of(const char *text, float turns)
{
    const drawing_options_t options = model_options("monitor", "");
    model_t model = model_of(text, &options, NULL);
    const display_list_t list = model_view(&model, (model_pose_t){ .turns = turns });
    model_free(&model);
    return list;
}

TEST(each_edge_is_drawn_once)
{
    const char *const texts[] = {
        CUBE,
        CUBE CUBE_CORNERS "f -8 -7 -6 -5\nl 2 1\n",
        CUBE_CORNERS "l 1 2 3 4\nl 3 2\np 7 8\n",
    };
    const size_t counts[] = { 12, 12, 5 };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        display_list_t list = view_of(texts[i], 0);
        assert_int_equal(list.count, counts[i]);
        display_list_free(&list);
    }
}

TEST(it_reads_the_same_however_it_was_saved)
{
    const char *const variants[] = {
        "\xef\xbb\xbfV 0 0 0\r\nV 1.5 0 0\r\n\r\nV 0 1 2\r\nF 1 2 3",
        ("mtllib no such.mtl\ro Thing\rv\t0 0 0 1\rv  1.5 0 0 1 0 0\rv 0 1 2 # top\r"
         "vn 0 0 1\rf 1/1/1 2//1 -1/1\r"),
        "v 0,0,0\nv 1.5, 0, 0\nv 0 1 \\\n 2\nUSEMTL a\nf 1,2,3\n",
        "v 500000.25 70000000 9\nv 500001.75 70000000 9\nv 500000.25 70000001 11\nf 1 2 3\n",
    };
    display_list_t clean = view_of("v 0 0 0\nv 1.5 0 0\nv 0 1 2\nf 1 2 3\n", 0);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        display_list_t other = view_of(variants[i], 0);
        assert_true(lists_equal(&other, &clean));
        display_list_free(&other);
    }
    display_list_free(&clean);
}

TEST(a_bad_file_is_refused_with_the_place_and_cause)
{
    const char *const cases[][2] = {
        { "v 0,5 1 2", "a.obj:1: \"0,5\" has a comma" },
        { "v 0,5,1,25,2,0", "may be decimal ones" },
        { "v 1 2", "truncated" },
        { "v 1 2 inf", "finite" },
        { CUBE_CORNERS, "no faces or lines" },
        { CUBE_CORNERS "f 1 2", "no faces or lines; a face or line with too few corners" },
        { CUBE_CORNERS "surf 0 1 0 1 1 2 3 4", "no faces or lines; a free-form" },
        { CUBE_CORNERS "f 1 2 9", "no vertex 9" },
        { CUBE_CORNERS "f 0 1 2", "no vertex 0" },
        { CUBE_CORNERS "l 1 -9", "no vertex -9" },
        { CUBE_CORNERS "l 1 2.5", "not the number of a vertex" },
        { CUBE "f 1 2 3 \\", "backslash" },
        { "solid teapot", "\"solid\" is not a Wavefront OBJ statement" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mesh_t mesh = { 0 };
        problem_t problem;
        assert_false(
            obj_parse(bytes_of(cases[i][0]), "a.obj", &mesh, &(findings_t){ 0 }, &problem));
        assert_contains(problem.text, cases[i][1]);
    }
}

TEST(what_cannot_be_drawn_is_skipped_and_counted)
{
    mesh_t mesh = { 0 };
    findings_t findings = { 0 };
    problem_t problem;
    const char *text = CUBE_CORNERS "f 8\nf 1 2 3\nf 7 8\nl 6\nf\ncstype bezier\ndeg 3\n"
                                    "curv 0 1 1 2 3 4\nend\ncall other.obj\nl 4 5\n";
    assert_true(obj_parse(bytes_of(text), "a.obj", &mesh, &findings, &problem));
    const uint32_t corners[] = { 0, 1, 2, 3, 4 };
    assert_int_equal(mesh.element_count, 2);
    assert_int_equal(mesh.corner_count, COUNT_OF(corners));
    assert_memory_equal(mesh.corners, corners, sizeof corners);
    assert_contains(finding_describe(&findings, FINDING_SHORT_FACE).text, "(line 9, and 3 more)");
    assert_int_equal(findings.of[FINDING_FREE_FORM].line, 16);
    assert_int_equal(findings.of[FINDING_OTHER_FILE].count, 1);
    mesh_free(&mesh);
}

TEST(too_many_corners_are_refused_before_any_is_read)
{
    enum { LINE_BYTES = 2002, LINES = OBJ_MAX_CORNERS / 1000 + 1 };
    char *text = malloc((size_t)LINES * LINE_BYTES);
    assert_non_null(text);
    for (size_t i = 0; i < LINE_BYTES; i++) {
        text[i] = i % 2 ? ' ' : '1';
    }
    text[0] = 'f';
    text[LINE_BYTES - 1] = '\n';
    for (size_t i = 1; i < LINES; i++) {
        memcpy(text + i * LINE_BYTES, text, LINE_BYTES);
    }
    // Reading would stop at the first corner, whose vertex is missing.
    mesh_t mesh = { 0 };
    problem_t problem;
    assert_false(obj_parse((bytes_t){ text, (size_t)LINES * LINE_BYTES }, "a.obj", &mesh,
                           &(findings_t){ 0 }, &problem));
    assert_contains(problem.text, "a.obj:8001: a model's faces may have at most 8000000 corners");
    free(text);
}

TEST(a_model_fills_the_screen_and_stays_on_it_as_it_turns)
{
    const drawing_options_t options = model_options("monitor", "");
    model_t model = model_of(CUBE "v 900 0 0\n", &options, NULL);
    float widest = 0;
    for (int step = 0; step < 50; step++) {
        display_list_t list = model_view(&model, (model_pose_t){ .turns = (float)step / 50 });
        const box_t bounds = list_bounds(&list);
        assert_true(box_contains((box_t){ { -0.96f, -0.96f }, { 0.96f, 0.96f } }, bounds));
        widest = fmaxf(widest, box_longer_side(bounds));
        display_list_free(&list);
    }
    assert_near(widest, 2 * FITTED_EXTENT, 0.03);
    model_free(&model);
}

TEST(the_three_hidden_edges_of_a_cube_are_given_up_first)
{
    display_list_t list = view_of(CUBE, 0);
    int scenery = 0;
    for (size_t i = 0; i < list.count; i++) {
        scenery += list.segments[i].pen.priority == PRIORITY_SCENERY;
    }
    assert_int_equal(scenery, 3);
    display_list_free(&list);
}

TEST(a_heavy_ball_is_reduced_and_stays_a_ball)
{
    enum { SIDE = 40 };
    char *text = patches_as_obj(&(patch_t){ surface_ball, SIDE, SIDE, 0 }, 1);
    const drawing_options_t options = model_options("laser", "lines=all");
    model_t model = model_of(text, &options, NULL);
    assert_int_equal(model.start_reduction.before, 3 * SIDE * (SIDE - 1));
    assert_between(model.wireframe.count, (double)options.model_target / 2, options.model_target);
    assert_between(model.start_reduction.moved_by, 0.01, 0.3);
    for (size_t i = 0; i < model.wireframe.count; i++) {
        assert_near(vertex_length(model.wireframe.edges[i].from) * sqrtf(3), 1, 0.03);
    }
    model_free(&model);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edge_is_drawn_once),
        cmocka_unit_test(it_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_file_is_refused_with_the_place_and_cause),
        cmocka_unit_test(what_cannot_be_drawn_is_skipped_and_counted),
        cmocka_unit_test(too_many_corners_are_refused_before_any_is_read),
        cmocka_unit_test(a_model_fills_the_screen_and_stays_on_it_as_it_turns),
        cmocka_unit_test(the_three_hidden_edges_of_a_cube_are_given_up_first),
        cmocka_unit_test(a_heavy_ball_is_reduced_and_stays_a_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
