#include "tests/support/art.h"

#include <stdlib.h>

#include "tests/support/models.h"

// Three lines from the origin: 1 along X, 2 along Y and 4 along Z.
#define AXES "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 4\nl 1 2\nl 1 3\nl 1 4\n"

static const box_t SCREEN = { { -0.96f, -0.96f }, { 0.96f, 0.96f } };

static void assert_axis(const char *style, float turns, size_t axis, point_t way)
{
    const drawing_options_t options = model_options("monitor", style);
    model_t model = model_of(AXES, &options, NULL);
    display_list_t list = model_view(&model, (model_pose_t){ .turns = turns });
    const point_t seen = point_direction(list.segments[axis].from, list.segments[axis].to);
    assert_near(point_distance(seen, way), 0, 1e-4);
    display_list_free(&list);
    model_free(&model);
}

TEST(a_view_is_turned_about_y_and_then_tipped_towards_the_viewer)
{
    const point_t right = { 1, 0 }, up = { 0, 1 }, left = { -1, 0 }, down = { 0, -1 };
    assert_axis("view=0,0", 0, 0, right);
    assert_axis("view=0,0", 0, 1, up);
    assert_axis("view=90,0", 0, 2, right);
    assert_axis("view=0,30", 0, 2, down);
    assert_axis("view=90,30", 0, 0, up);
    assert_axis("view=0,0;turn=10", 0.25f, 2, right);
    assert_axis("view=0,0;turn=-10", 0.25f, 2, left);
    assert_axis("view=0,0;up=z", 0, 2, up);
    assert_axis("view=0,0;up=z", 0, 0, right);
    assert_axis("view=0,0;up=x", 0, 0, up);
    assert_axis("view=0,0;up=-y", 0, 1, down);
    assert_axis("view=0,0;up=-x", 0, 0, down);
    assert_axis("view=0,0;up=-z", 0, 2, down);
}

TEST(a_still_view_fills_the_screen)
{
    const drawing_options_t options = model_options("laser", "view=20,10");
    model_t model = model_of(AXES, &options, NULL);
    const box_t bounds = list_bounds(&model.start);
    assert_near(box_longer_side(bounds), 2 * FITTED_EXTENT, 1e-5);
    assert_near(point_length(point_add(bounds.low, bounds.high)), 0, 1e-5);
    model_free(&model);
}

TEST(a_dragged_model_stays_on_the_screen)
{
    const char *const styles[] = { "", "view=0,0", "lines=outline;view=3,2" };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        const drawing_options_t options = model_options("monitor", styles[i]);
        model_t model = model_of(CUBE "v 5 0 30\nl 1 9\n", &options, NULL);
        model_pose_t pose = { 0 };
        for (int step = 0; step < 40; step++) {
            const float most = 0.02f * (float)(1 + step);
            model_drag(
                &model, &pose,
                (point_t){ random_between(&seed, 0, most), random_between(&seed, -most, most) });
            display_list_t list = model_view(&model, pose);
            assert_true(list.count > 0 && box_contains(SCREEN, list_bounds(&list)));
            display_list_free(&list);
        }
        model_free(&model);
    }
}

static lines_t lines_chosen(const char *profile, patch_t patch)
{
    char *text = patches_as_obj(&patch, 1);
    const drawing_options_t options = model_options(profile, "");
    findings_t findings = { 0 };
    model_t model = model_of(text, &options, &findings);
    const lines_t lines = model.lines;
    assert_int_equal(findings.of[FINDING_VISIBLE_LINES].count, lines == LINES_VISIBLE);
    assert_int_equal(findings.of[FINDING_OUTLINE].count, lines == LINES_OUTLINE);
    model_free(&model);
    free(text);
    return lines;
}

TEST(the_rig_gets_the_most_lines_that_it_has_time_for)
{
    const patch_t light = { surface_torus, 12, 8, 0 }, heavy = { surface_torus, 44, 20, 0 };
    assert_int_equal(lines_chosen("monitor", light), LINES_ALL);
    assert_int_equal(lines_chosen("monitor", heavy), LINES_VISIBLE);
    assert_int_equal(lines_chosen("laser", heavy), LINES_OUTLINE);
}

TEST(a_heavy_solid_is_thinned_to_a_net_of_true_edges_inside_its_outline)
{
    char *text = patches_as_obj(&(patch_t){ surface_ball, 40, 30, 0 }, 1);
    drawing_options_t options = model_options("laser", "lines=visible;view=10,20");
    model_t thinned = model_of(text, &options, NULL);
    options.whole_model = true;
    model_t whole = model_of(text, &options, NULL);
    assert_false(reduction_is_lossy(&whole.start_reduction));
    assert_between(thinned.start_reduction.share_dropped, 0.5, 0.99);
    assert_between(list_length(&thinned.start), 4 * PI, list_length(&whole.start) / 2);
    for (size_t i = 0; i < thinned.start.count; i += 5) {
        const segment_t *s = &thinned.start.segments[i];
        assert_near(list_distance(&whole.start, point_lerp(s->from, s->to, 0.5f)), 0, 0.005);
    }
    for (int step = 0; step < 20; step++) {
        const point_t way = { cosf((float)step), sinf((float)step) };
        assert_near(list_distance(&thinned.start, point_scale(way, FITTED_EXTENT)), 0, 0.008);
    }
    model_free(&thinned);
    model_free(&whole);
    free(text);
}

TEST(a_heap_of_large_triangles_is_reduced_until_it_is_quick)
{
    // The grid is crumpled, so every triangle crosses many others.
    char *text = patches_as_obj(&(patch_t){ surface_ball, 30, 30, 30 }, 1);
    const drawing_options_t options = model_options("monitor", "lines=outline;view=10,20");
    model_t model = model_of(text, &options, NULL);
    assert_true(reduction_is_lossy(&model.start_reduction));
    model_scratch_t scratch = { 0 };
    model_render(&model, (model_pose_t){ 0 }, &scratch);
    assert_true(scratch.list.count > 0 && line_grid_has_time(&scratch.grid));
    model_scratch_free(&scratch);
    model_free(&model);
    free(text);
}

TEST(a_view_that_takes_too_long_is_drawn_with_nothing_hidden)
{
    const drawing_options_t options = model_options("monitor", "lines=visible");
    model_t model = model_of(CUBE, &options, NULL);
    assert_int_equal(model.start.count, 9);
    model.most_steps = 1000;
    display_list_t list = model_view(&model, (model_pose_t){ 0 });
    assert_int_equal(list.count, 12);
    display_list_free(&list);
    model_free(&model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_is_turned_about_y_and_then_tipped_towards_the_viewer),
        cmocka_unit_test(a_still_view_fills_the_screen),
        cmocka_unit_test(a_dragged_model_stays_on_the_screen),
        cmocka_unit_test(the_rig_gets_the_most_lines_that_it_has_time_for),
        cmocka_unit_test(a_heavy_solid_is_thinned_to_a_net_of_true_edges_inside_its_outline),
        cmocka_unit_test(a_view_that_takes_too_long_is_drawn_with_nothing_hidden),
        cmocka_unit_test(a_heap_of_large_triangles_is_reduced_until_it_is_quick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
