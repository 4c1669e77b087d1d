#include "tests/support/test.h"

#include "tests/support/plotter.h"

static const char *const PROFILES[] = { "scope", "scope-z", "laser", "monitor" };
static const pen_t SCENERY = { .colour = { 1, 1, 1 }, .priority = PRIORITY_SCENERY };
static const pen_t VITAL = { .colour = { 1, 1, 1 }, .priority = PRIORITY_VITAL };

static bool passes(const route_t *route, point_t p, float tolerance)
{
    for (size_t i = 1; i < route->count; i++) {
        if (colour_is_lit(route->points[i].colour) &&
            point_segment_distance(p, route->points[i - 1].at, route->points[i].at) <= tolerance) {
            return true;
        }
    }
    return false;
}

static bool is_drawn(const plotter_t *plotter, const segment_t *segment)
{
    return passes(plotter_route(plotter), segment->from, 1e-6f) &&
           passes(plotter_route(plotter), segment->to, 1e-6f);
}

static size_t count_drawn(const plotter_t *plotter, const display_list_t *list, priority_t priority)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count +=
            list->segments[i].pen.priority == priority && is_drawn(plotter, &list->segments[i]);
    }
    return count;
}

TEST(nothing_is_thinned_in_the_scenes)
{
    for (size_t i = 0; i < COUNT_OF(PROFILES) * SCENE_COUNT; i++) {
        plotter_t plotter;
        const size_t rig = i / SCENE_COUNT;
        plotter_open(&plotter, PROFILES[rig], rig == 2 ? "refresh=40" : "refresh=50");
        display_list_t list = { 0 };
        add_scene(&list, SCENE_NAMES[i % SCENE_COUNT]);
        const plan_t *plan = plotter_plan(&plotter, &list);
        assert_int_equal(plan->dropped_segments + plan->merged_segments, 0);
        assert_between(plan->load, 0.01, 1);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(scenery_goes_first_and_is_counted)
{
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        plotter_t plotter;
        plotter_open(&plotter, PROFILES[i], "");
        display_list_t list = { 0 };
        add_scatter(&list, 1, 1500, 0.02f, SCENERY);
        add_scatter(&list, 2, 20, 0.01f, WHITE_PEN);
        add_scatter(&list, 3, 10, 0, VITAL);
        const plan_t *plan = plotter_plan(&plotter, &list);
        assert_int_equal(count_drawn(&plotter, &list, PRIORITY_VITAL), 10);
        assert_int_equal(count_drawn(&plotter, &list, PRIORITY_NORMAL), 20);
        assert_between(plan->dropped_segments, 1, 1480);
        assert_int_equal(count_drawn(&plotter, &list, PRIORITY_SCENERY),
                         1500 - plan->dropped_segments);
        assert_between(plan->load, 1.001, 50);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(vital_strokes_stay_even_when_they_alone_are_too_many)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    add_scatter(&list, 1, 100, 0.05f, WHITE_PEN);
    add_scatter(&list, 2, 800, 0.02f, VITAL);
    assert_int_equal(plotter_plan(&plotter, &list)->dropped_segments, 100);
    assert_int_equal(count_drawn(&plotter, &list, PRIORITY_VITAL), 800);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(an_outline_outlasts_its_hatching)
{
    plotter_t plotter;
    plotter_open(&plotter, "laser", "");
    display_list_t list = { 0 };
    add_scatter(&list, 1, 3000, 0.02f, WHITE_PEN);
    add_polygon(&list, (point_t){ 0 }, 0.95f, 8, WHITE_PEN);
    assert_true(plotter_plan(&plotter, &list)->dropped_segments > 2000);
    for (size_t i = 3000; i < list.count; i++) {
        assert_true(is_drawn(&plotter, &list.segments[i]));
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(fine_curves_are_simplified_by_no_more_than_is_reported)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    add_heap(&list, HEAP_SPIRAL, 20000);
    const plan_t *plan = plotter_plan(&plotter, &list);
    assert_int_equal(plan->dropped_segments, 0);
    assert_int_equal(plan->merged_segments, list.count - (plotter_route(&plotter)->count - 1));
    assert_between(plan->simplified_by, 1e-5, 0.001);
    for (size_t i = 0; i < list.count; i += 37) {
        assert_true(passes(plotter_route(&plotter), list.segments[i].to, plan->simplified_by));
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(simplifying_keeps_a_change_of_colour_in_its_place)
{
    enum { PIECES = 10000 };
    plotter_t plotter;
    plotter_open(&plotter, "monitor", "");
    display_list_t list = { 0 };
    for (int i = 0; i < PIECES; i++) {
        const float red = i < PIECES / 4 ? 1.0f : 0.0f;
        const pen_t pen = { .colour = { red, 0, 1 - red } };
        display_list_add_line(&list, (point_t){ (float)i / PIECES, 0 },
                              (point_t){ (float)(i + 1) / PIECES, 0 }, pen);
    }
    plotter_plan(&plotter, &list);
    const route_t *route = plotter_route(&plotter);
    assert_int_equal(route->count, 3);
    assert_true(route->points[1].at.x == 0.25f);
    assert_true(route->points[1].colour.r == 1 && route->points[2].colour.b == 1);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(the_same_stars_stay_dropped_while_a_ship_flies_and_its_flame_flickers)
{
    enum { STARS = 700 };
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    add_scatter(&list, 1, STARS, 0, SCENERY);
    bool drawn[STARS / 7];
    for (int frame = 0; frame < 60; frame++) {
        const point_t ship = { 0.01f * (float)frame, 0.95f };
        list.count = STARS;
        add_polygon(&list, ship, 0.04f, 5, VITAL);
        add_polygon(&list, ship, 0.02f, frame % 2 ? 3 : 0, VITAL);
        assert_true(plotter_plan(&plotter, &list)->dropped_segments > 0);
        for (size_t i = 0; i < COUNT_OF(drawn); i++) {
            const bool now = is_drawn(&plotter, &list.segments[7 * i]);
            assert_true(frame == 0 || now == drawn[i]);
            drawn[i] = now;
        }
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(debris_comes_and_goes_without_disturbing_the_rest)
{
    enum { TEXT = 150, STARS = 400, DEBRIS = 100 };
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    add_scatter(&list, 1, TEXT, 0.1f, WHITE_PEN);
    add_scatter(&list, 2, STARS, 0.05f, SCENERY);
    add_scatter(&list, 3, DEBRIS, 0.01f, SCENERY);
    const display_list_t stars = { list.segments + TEXT, .count = STARS };
    plotter_plan(&plotter, &list);
    const size_t drawn = count_drawn(&plotter, &stars, PRIORITY_SCENERY);
    assert_between(drawn, 1, STARS - 1);
    const size_t debris_left[] = { 50, 0, 80 };
    for (size_t i = 0; i < COUNT_OF(debris_left); i++) {
        list.count = TEXT + STARS + debris_left[i];
        plotter_plan(&plotter, &list);
        assert_int_equal(count_drawn(&plotter, &stars, PRIORITY_SCENERY), drawn);
        assert_int_equal(count_drawn(&plotter, &list, PRIORITY_NORMAL), TEXT);
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_turning_mesh_seldom_changes_what_it_drops)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    size_t dropped = 0, changes = 0;
    for (int frame = 0; frame < 80; frame++) {
        display_list_clear(&list);
        add_torus(&list, 40, 0.5f + 0.01f * (float)frame);
        changes += plotter_plan(&plotter, &list)->dropped_segments != dropped;
        dropped = plotter.plan.dropped_segments;
        assert_between(dropped, 1, 0.67 * (double)list.count);
    }
    assert_between(changes, 1, 4);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_still_picture_gets_back_what_a_heavier_one_lost)
{
    plotter_t plotter, fresh;
    plotter_open(&plotter, "scope", "");
    plotter_open(&fresh, "scope", "");
    display_list_t heavy = { 0 }, light = { 0 };
    add_scatter(&light, 1, 600, 0.02f, WHITE_PEN);
    display_list_append(&heavy, &light);
    add_scatter(&heavy, 2, 100, 0.1f, VITAL);
    plotter_plan(&plotter, &heavy);
    const size_t due = plotter_plan(&fresh, &light)->dropped_segments;
    assert_between(plotter_plan(&plotter, &light)->dropped_segments, due + 50, 600);
    for (int frame = 0; frame < 100; frame++) {
        plotter_plan(&plotter, &light);
    }
    assert_near(plotter.plan.dropped_segments, due, 10);
    light.count = 20;
    assert_int_equal(plotter_plan(&plotter, &light)->dropped_segments, 0);
    display_list_free(&heavy);
    display_list_free(&light);
    plotter_close(&plotter);
    plotter_close(&fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_thinned_in_the_scenes),
        cmocka_unit_test(scenery_goes_first_and_is_counted),
        cmocka_unit_test(vital_strokes_stay_even_when_they_alone_are_too_many),
        cmocka_unit_test(an_outline_outlasts_its_hatching),
        cmocka_unit_test(fine_curves_are_simplified_by_no_more_than_is_reported),
        cmocka_unit_test(simplifying_keeps_a_change_of_colour_in_its_place),
        cmocka_unit_test(the_same_stars_stay_dropped_while_a_ship_flies_and_its_flame_flickers),
        cmocka_unit_test(debris_comes_and_goes_without_disturbing_the_rest),
        cmocka_unit_test(a_turning_mesh_seldom_changes_what_it_drops),
        cmocka_unit_test(a_still_picture_gets_back_what_a_heavier_one_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
