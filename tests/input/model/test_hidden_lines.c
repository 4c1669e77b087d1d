#include "tests/support/art.h"

#include <stdlib.h>

#include "tests/support/models.h"
#include "tests/support/ray_check.h"

#define SQUARE "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\n"

static display_list_t still_of(const char *text, const char *style)
{
    const drawing_options_t options = model_options("monitor", style);
    model_t model = model_of(text, &options, NULL);
    const display_list_t list = model_view(&model, (model_pose_t){ 0 });
    model_free(&model);
    return list;
}

// In the units of a picture that is `width` across.
static float length_drawn(const char *text, const char *style, float width)
{
    display_list_t list = still_of(text, style);
    const float length = list_length(&list) * width / (2 * FITTED_EXTENT);
    display_list_free(&list);
    return length;
}

static ray_score_t score_of(const char *text, const char *style, int views, int points)
{
    const drawing_options_t options = model_options("monitor", style);
    model_t model = model_of(text, &options, NULL);
    ray_score_t score = { 0 };
    for (int view = 0; view < views; view++) {
        ray_check(text, &model, (model_pose_t){ .turns = 0.13f * (float)view }, points, &score);
    }
    model_free(&model);
    return score;
}

static vertex_t anywhere(uint64_t *seed)
{
    const float x = random_between(seed, -1, 1), y = random_between(seed, -1, 1);
    return (vertex_t){ x, y, random_between(seed, -1, 1) };
}

// A star of any shape, which may go round either way, or else a line.
static void write_random_element(FILE *file, uint64_t *seed)
{
    const vertex_t centre = anywhere(seed), right = anywhere(seed), up = anywhere(seed);
    const int corners = (int)random_between(seed, 2, 12);
    for (int i = 0; i < corners; i++) {
        const float angle = 2 * PI_F * (float)i / (float)corners,
                    radius = random_between(seed, 0.2f, 1);
        const vertex_t v = vertex_add(centre, vertex_add(vertex_scale(right, radius * cosf(angle)),
                                                         vertex_scale(up, radius * sinf(angle))));
        fprintf(file, "v %.7f %.7f %.7f\n", v.x, v.y, v.z);
    }
    fputs(corners == 2 ? "l" : "f", file);
    for (int i = corners; i > 0; i--) {
        fprintf(file, " -%d", i);
    }
    fputs("\n", file);
}

TEST(concave_faces_and_lines_that_pass_through_each_other_agree_with_rays)
{
    for (uint64_t scene = 0; scene < 12; scene++) {
        char *text;
        size_t size;
        FILE *file = open_memstream(&text, &size);
        uint64_t seed = scene;
        for (int i = 0; i < 20; i++) {
            write_random_element(file, &seed);
        }
        fclose(file);
        const char *style = scene % 2 ? "lines=visible" : "lines=visible;view=70,-35";
        const ray_score_t score = score_of(text, style, 1, 4000);
        assert_between(score.found / score.due, 0.998, 1);
        assert_near(score.drawn / score.due, 1, 0.01);
        free(text);
    }
}

TEST(linked_rings_and_a_knot_agree_with_rays)
{
    const patch_t patches[] = { { surface_torus, 20, 10, 0.2f },
                                { surface_linked_ring, 20, 10, 0 },
                                { surface_knot, 50, 10, 0 } };
    for (size_t first = 0; first <= 2; first += 2) {
        char *text = patches_as_obj(patches + first, first == 0 ? 2 : 1);
        const ray_score_t visible = score_of(text, "lines=visible", 1, 1500);
        assert_between(visible.found / visible.due, 0.998, 1);
        assert_near(visible.drawn / visible.due, 1, 0.02);
        const ray_score_t outline = score_of(text, "lines=outline", 2, 500);
        assert_between(outline.found / outline.due, 0.98, 1);
        free(text);
    }
}

TEST(a_cube_shows_nine_edges_however_it_was_exported)
{
    const char *const cubes[] = {
        CUBE,
        // Wound anyhow, with every face twice, and with faces of no area.
        CUBE_CORNERS "f 1 2 3 4\nf 5 6 7 8\nf 5 6 2 1\nf 2 3 7 6\nf 7 8 4 3\nf 4 1 5 8\n",
        CUBE "f 1 2 3 4\nf 8 7 6 5\nf 5 6 2 1\nf 6 7 3 2\nf 7 8 4 3\nf 8 5 1 4\n",
        CUBE "v 5.5 0 1\nf 5 9 6\nf 5 5 7\nf 8 8 8\n",
        // Open below, in triangles, and with a seam that misses.
        CUBE_CORNERS "v 6.00002 1 1\nv 5 0 1.00002\nf 4 3 2 1\nf 5 6 7\nf 10 9 8\nf 2 3 7 6\n"
                     "f 3 4 8\nf 3 8 7\nf 4 1 5 8\n",
        // A front of three faces that meet in T-junctions.
        CUBE_CORNERS "v 5.5 0 1\nv 5.5 1 1\nv 5.5 .3 1\nv 6 .3 1\nf 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\n"
                     "f 3 4 8 7\nf 4 1 5 8\nf 5 9 10 8\nf 9 6 12 11\nf 11 12 7 10\n",
    };
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        display_list_t list = still_of(cubes[i], "lines=outline;view=30,20");
        assert_int_equal(list.count, 9);
        assert_between(count_strokes(&list), 1, 4);
        display_list_free(&list);
    }
}

TEST(edges_that_are_exactly_behind_others_are_drawn_once)
{
    const char *const styles[] = { "lines=visible;view=0,0", "lines=outline;view=90,0",
                                   "lines=visible;view=180,90" };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        display_list_t list = still_of(CUBE, styles[i]);
        assert_int_equal(list.count, 4);
        assert_near(list_length(&list), 8 * FITTED_EXTENT, 1e-4);
        display_list_free(&list);
    }
}

TEST(a_smooth_face_that_is_edge_on_leaves_no_gap)
{
    // Ten sides, so that two of them are edge on.
    char *text = patches_as_obj(&(patch_t){ surface_ball, 10, 10, 0 }, 1);
    display_list_t list = still_of(text, "lines=outline;view=90,0");
    assert_int_equal(count_strokes(&list), 1);
    assert_true(point_equal(list.segments[0].from, list.segments[list.count - 1].to));
    display_list_free(&list);
    free(text);
}

TEST(a_decal_is_seen_and_a_face_hides_lines_and_dots)
{
    const char *const style = "lines=visible;view=0,0";
    assert_near(
        length_drawn(SQUARE "f 1 2 3 4\nv 1 1 0\nv 2 1 0\nv 2 2 0\nv 1 2 0\nf 5 6 7 8\n", style, 4),
        20, 0.01);
    // It comes through the square half way along.
    assert_near(length_drawn(SQUARE "f 1 2 3 4\nv 1 1 -1\nv 3 1 1\nl 5 6\n", style, 4), 17, 0.01);
    display_list_t list =
        still_of(SQUARE "f 1 2 3 4\nv 1 1 -1\nv 2 2 1\np 5 6\n", "lines=outline;view=0,0");
    assert_int_equal(list.count, 5);
    assert_near(list_distance(&list, (point_t){ 0, 0 }), 0, 1e-5);
    display_list_free(&list);
}

TEST(a_line_is_seen_through_a_hole_in_a_face)
{
    const char *text = SQUARE "v 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\nf 1 2 3 4 1 5 6 7 8 5\n"
                              "v 0.5 2 -1\nv 3.5 2 -1\nl 9 10\n";
    assert_near(length_drawn(text, "lines=outline;view=0,0", 4), 16 + 8 + 2, 0.02);
}

TEST(an_uneven_torus_is_a_few_strokes_that_do_not_shimmer)
{
    char *text = patches_as_obj(&(patch_t){ surface_torus, 60, 24, 0.2f }, 1);
    const drawing_options_t options = model_options("monitor", "lines=outline");
    model_t model = model_of(text, &options, NULL);
    assert_between(count_strokes(&model.start), 2, 6);
    const ray_score_t score = score_of(text, "lines=outline", 1, 400);
    assert_near(score.drawn / score.due, 0.95, 0.1);
    assert_between(measure_shimmer(&model, 10), 0, 0.002);
    model_free(&model);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_faces_and_lines_that_pass_through_each_other_agree_with_rays),
        cmocka_unit_test(linked_rings_and_a_knot_agree_with_rays),
        cmocka_unit_test(a_cube_shows_nine_edges_however_it_was_exported),
        cmocka_unit_test(edges_that_are_exactly_behind_others_are_drawn_once),
        cmocka_unit_test(a_smooth_face_that_is_edge_on_leaves_no_gap),
        cmocka_unit_test(a_decal_is_seen_and_a_face_hides_lines_and_dots),
        cmocka_unit_test(a_line_is_seen_through_a_hole_in_a_face),
        cmocka_unit_test(an_uneven_torus_is_a_few_strokes_that_do_not_shimmer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
