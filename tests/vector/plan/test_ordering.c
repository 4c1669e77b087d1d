#include "tests/support/test.h"

#include <stdlib.h>

#include "tests/support/plotter.h"
#include "vector/plan/nearest.h"

static const point_t CENTRE = { 0, 0 };

typedef struct {
    plotter_t plotter;
    display_list_t list;
} fixture_t;

static const route_t *route_for(fixture_t *fixture, const char *profile, const char *settings)
{
    plotter_open(&fixture->plotter, profile, settings);
    plotter_plan(&fixture->plotter, &fixture->list);
    return plotter_route(&fixture->plotter);
}

static void free_fixture(fixture_t *fixture)
{
    plotter_close(&fixture->plotter);
    display_list_free(&fixture->list);
}

static void add_line(fixture_t *fixture, float x0, float y0, float x1, float y1)
{
    display_list_add_line(&fixture->list, (point_t){ x0, y0 }, (point_t){ x1, y1 }, WHITE_PEN);
}

static float jump_length(const route_t *route)
{
    float length = point_distance(route->points[route->count - 1].at, route->points[0].at);
    for (size_t i = 1; i < route->count; i++) {
        if (!colour_is_lit(route->points[i].colour)) {
            length += point_distance(route->points[i - 1].at, route->points[i].at);
        }
    }
    return length;
}

// Light, and its first and second moments: they differ if ink is lost, doubled or moved.
static void add_moments(double moments[4], point_t from, point_t to, colour_t colour)
{
    const double length = point_equal(from, to) ? DOT_INK_LENGTH : point_distance(from, to);
    const double light = length * colour_brightness(colour);
    moments[0] += light;
    moments[1] += light * (from.x + to.x) / 2;
    moments[2] += light * (from.y + to.y) / 2;
    moments[3] += light * (from.x * from.x + from.x * to.x + to.x * to.x) / 3;
}

TEST(every_line_gets_its_own_light_however_it_is_joined_or_retraced)
{
    const char *const profiles[] = { "scope", "scope-z", "laser", "monitor" };
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        fixture_t fixture = { 0 };
        double due[4] = { 0 }, given[4] = { 0 };
        // Ends on a coarse grid make loops, tees, crossings, doubles and dots.
        for (int i = 0; i <= round % 25; i++) {
            float at[4];
            for (size_t k = 0; k < COUNT_OF(at); k++) {
                at[k] = 0.1f * floorf(random_between(&seed, -2, 3));
            }
            const pen_t pen = { .colour = colour_grey(random_between(&seed, 0.2f, 1)) };
            const point_t from = { at[0], at[1] }, to = { at[2], at[3] };
            display_list_add_line(&fixture.list, from, to, pen);
            add_moments(due, from, to, pen.colour);
        }
        add_line(&fixture, 0.5f, 0.5f, 0.6f, 0.5f);
        add_moments(due, (point_t){ 0.5f, 0.5f }, (point_t){ 0.6f, 0.5f }, colour_grey(1));
        const route_t *route = route_for(&fixture, profiles[round % 4], "");
        assert_false(colour_is_lit(route->points[0].colour));
        assert_true(colour_is_lit(route->points[route->count - 1].colour));
        for (size_t i = 1; i < route->count; i++) {
            add_moments(given, route->points[i - 1].at, route->points[i].at,
                        route->points[i].colour);
        }
        for (size_t k = 0; k < COUNT_OF(due); k++) {
            assert_near(given[k], due[k], 1e-3);
        }
        free_fixture(&fixture);
    }
}

TEST(sides_given_in_any_order_and_direction_join_into_one_loop)
{
    fixture_t fixture = { 0 };
    add_line(&fixture, 0, 0, 0.5f, 0);
    add_line(&fixture, 0, 0.5f, 0.5f, 0.5f);
    add_line(&fixture, 0, 0, 0, 0.5f);
    add_line(&fixture, 0.5f, 0, 0.5f, 0.5f);
    const route_t *route = route_for(&fixture, "laser", "");
    assert_int_equal(route->count, 5);
    assert_true(jump_length(route) == 0);
    free_fixture(&fixture);
}

TEST(a_beam_that_cannot_blank_retraces_a_letter_and_one_that_can_jumps)
{
    for (int blanks = 0; blanks < 2; blanks++) {
        fixture_t fixture = { 0 };
        add_line(&fixture, 0, 0, 0, 0.4f);
        add_line(&fixture, 0.3f, 0, 0.3f, 0.4f);
        add_line(&fixture, 0, 0.2f, 0.3f, 0.2f);
        const route_t *route = route_for(&fixture, blanks ? "scope-z" : "scope", "");
        assert_int_equal(route_jump_count(route), blanks ? 3 : 1);
        free_fixture(&fixture);
    }
}

TEST(shuffled_dots_on_a_circle_are_drawn_in_order_round_it)
{
    for (size_t count = 40; count <= 400; count *= 10) {
        fixture_t fixture = { 0 };
        for (size_t i = 0; i < count; i++) {
            const float angle = 2 * PI_F * (float)(i * 17 % count) / (float)count;
            const point_t at = { 0.8f * cosf(angle), 0.8f * sinf(angle) };
            display_list_add_line(&fixture.list, at, at, WHITE_PEN);
        }
        assert_near(jump_length(route_for(&fixture, "scope", "rate=96000")), 2 * PI * 0.8, 0.02);
        free_fixture(&fixture);
    }
}

TEST(the_jumps_between_very_many_dots_are_still_short)
{
    fixture_t fixture = { 0 };
    add_scatter(&fixture.list, 3, 5000, 0, WHITE_PEN);
    // The best order of n random points in a square of side s is near 0.71 s sqrt(n).
    const route_t *route = route_for(&fixture, "scope", "rate=192000;refresh=10");
    assert_int_equal(route_jump_count(route), 5000);
    assert_between(jump_length(route), 0, 1.5 * 0.71 * 1.8 * sqrt(5000));
    free_fixture(&fixture);
}

TEST(loops_are_entered_on_the_sides_that_face_each_other)
{
    fixture_t fixture = { 0 };
    add_polygon(&fixture.list, (point_t){ 0, 0.4f }, 0.3f, 12, WHITE_PEN);
    add_polygon(&fixture.list, (point_t){ 0, -0.4f }, 0.3f, 12, WHITE_PEN);
    // Between their first points the two jumps would come to 1.6.
    assert_between(jump_length(route_for(&fixture, "scope", "")), 0.39, 0.6);
    free_fixture(&fixture);
}

TEST(reordering_can_be_switched_off)
{
    const char *const settings[] = { "reorder=no", "corrections=no" };
    for (size_t s = 0; s < COUNT_OF(settings); s++) {
        fixture_t fixture = { 0 };
        add_scatter(&fixture.list, 5, 20, 0.05f, WHITE_PEN);
        const route_t *route = route_for(&fixture, "scope", settings[s]);
        assert_int_equal(route->count, 40);
        for (size_t i = 0; i < fixture.list.count; i++) {
            assert_true(point_equal(route->points[2 * i].at, fixture.list.segments[i].from));
            assert_true(point_equal(route->points[2 * i + 1].at, fixture.list.segments[i].to));
        }
        free_fixture(&fixture);
    }
}

// Rocks that drift and spin, listed from a different one in every frame.
static void draw_rocks(display_list_t *list, int frame)
{
    enum { ROCKS = 20 };
    display_list_clear(list);
    for (int i = 0; i < ROCKS; i++) {
        uint64_t seed = (uint64_t)((i + frame) % ROCKS);
        float dice[5];
        for (size_t k = 0; k < COUNT_OF(dice); k++) {
            dice[k] = random_between(&seed, -1, 1);
        }
        const float time = 0.003f * (float)frame;
        const point_t at = { 0.6f * dice[0] + time * dice[1], 0.6f * dice[2] + time * dice[3] };
        const transform_t place = transform_make(at, 1, 5 * time * dice[4]);
        const size_t first = list->count;
        add_polygon(list, CENTRE, 0.06f, 7, WHITE_PEN);
        display_list_transform(list, first, &place, colour_grey(1));
    }
}

TEST(the_order_holds_while_things_move)
{
    enum { FRAMES = 50 };
    fixture_t fixture = { 0 };
    route_t before = { 0 };
    size_t changes = 0, changes_if_fresh = 0;
    draw_rocks(&fixture.list, 0);
    route_copy(&before, route_for(&fixture, "scope", ""));
    for (int frame = 1; frame < FRAMES; frame++) {
        draw_rocks(&fixture.list, frame);
        plotter_t fresh;
        plotter_open(&fresh, "scope", "");
        plotter_plan(&fresh, &fixture.list);
        changes_if_fresh += route_new_jumps(&before, plotter_route(&fresh));
        plotter_close(&fresh);
        plotter_plan(&fixture.plotter, &fixture.list);
        changes += route_new_jumps(&before, plotter_route(&fixture.plotter));
        route_copy(&before, plotter_route(&fixture.plotter));
    }
    assert_between(changes, 0, 0.5 * FRAMES);
    assert_between(changes_if_fresh, 10 * changes, INFINITY);
    free(before.points);
    free_fixture(&fixture);
}

TEST(a_new_shot_moves_only_the_jump_that_it_joins)
{
    fixture_t fixture = { 0 };
    route_t before = { 0 };
    add_scene(&fixture.list, "rocks-busy");
    route_copy(&before, route_for(&fixture, "scope", ""));
    add_line(&fixture, -0.4f, -0.2f, -0.4f, -0.2f);
    plotter_plan(&fixture.plotter, &fixture.list);
    assert_between(route_new_jumps(&before, plotter_route(&fixture.plotter)), 1, 4);
    free(before.points);
    free_fixture(&fixture);
}

TEST(a_new_picture_begins_near_where_the_last_one_ended)
{
    for (int side = -1; side <= 1; side += 2) {
        const point_t last = { 0.8f * (float)side, 0 };
        fixture_t fixture = { 0 };
        add_polygon(&fixture.list, last, 0.05f, 4, WHITE_PEN);
        route_for(&fixture, "scope-z", "");
        display_list_clear(&fixture.list);
        for (int i = 0; i < 12; i++) {
            const float angle_rad = 2 * PI_F * (float)i / 12;
            const point_t at = { 0.7f * cosf(angle_rad), 0.7f * sinf(angle_rad) };
            add_line(&fixture, at.x, at.y, at.x, at.y);
        }
        plotter_plan(&fixture.plotter, &fixture.list);
        assert_between(point_distance(plotter_route(&fixture.plotter)->points[0].at, last), 0,
                       0.11);
        free_fixture(&fixture);
    }
}

TEST(the_tree_finds_the_very_nearest_points)
{
    uint64_t seed = 11;
    tree_point_t tree[300];
    for (uint32_t i = 0; i < COUNT_OF(tree); i++) {
        const float x = floorf(random_between(&seed, 0, 20));
        tree[i] = (tree_point_t){ { x, random_between(&seed, 0, 20) }, i };
    }
    nearest_index(tree, COUNT_OF(tree));
    for (int round = 0; round < 100; round++) {
        const point_t p = { 0.2f * (float)round, random_between(&seed, 0, 20) };
        const nearest_t found = nearest_find(tree, COUNT_OF(tree), p);
        size_t as_near = 0;
        for (size_t i = 0; i < COUNT_OF(tree); i++) {
            const point_t offset = point_sub(tree[i].at, p);
            as_near += point_dot(offset, offset) <= found.distances_squared[NEAREST_COUNT - 1];
        }
        assert_int_equal(as_near, NEAREST_COUNT);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_gets_its_own_light_however_it_is_joined_or_retraced),
        cmocka_unit_test(sides_given_in_any_order_and_direction_join_into_one_loop),
        cmocka_unit_test(a_beam_that_cannot_blank_retraces_a_letter_and_one_that_can_jumps),
        cmocka_unit_test(shuffled_dots_on_a_circle_are_drawn_in_order_round_it),
        cmocka_unit_test(the_jumps_between_very_many_dots_are_still_short),
        cmocka_unit_test(loops_are_entered_on_the_sides_that_face_each_other),
        cmocka_unit_test(reordering_can_be_switched_off),
        cmocka_unit_test(the_order_holds_while_things_move),
        cmocka_unit_test(a_new_shot_moves_only_the_jump_that_it_joins),
        cmocka_unit_test(a_new_picture_begins_near_where_the_last_one_ended),
        cmocka_unit_test(the_tree_finds_the_very_nearest_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
