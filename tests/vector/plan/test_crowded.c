// What an overloaded rig keeps of a drawing that has no priorities.
#include "tests/support/test.h"

#include <stdlib.h>

#include "tests/support/crowds.h"
#include "vector/font.h"
#include "vector/plan/place.h"
#include "vector/plan/stages.h"

enum { SIZE = 1200 };
static const float ON_LINE = 0.007f, NEARBY = 0.13f;

// Routing is all that these tests look at, and tracing would take most of their time.
static void route(plotter_t *plotter, const display_list_t *list)
{
    planner_stages_t *stages = plotter->planner.stages;
    assert_true(place_segments(&stages->placed, list));
    assert_true(router_route(&stages->router, &plotter->planner.rig, &stages->placed));
    assert_true(stages->router.dropped_segments > 0);
}

static display_list_t what_is_left(const char *profile, const display_list_t *list)
{
    plotter_t plotter;
    plotter_open(&plotter, profile, "refresh=50");
    route(&plotter, list);
    display_list_t drawn = { 0 };
    route_to_list(plotter_route(&plotter), &drawn);
    plotter_close(&plotter);
    return drawn;
}

// Of each group of segments, all or nothing must be left. Returns whether it is all.
static bool is_whole(const segment_t *segments, size_t count, const display_list_t *drawn)
{
    const float share = share_near(segments, count, drawn, ON_LINE);
    assert_true(share == 0 || share > 0.999f);
    return share > 0;
}

TEST(outline_caption_and_lone_dot_stay_and_nothing_is_bare_in_any_order)
{
    display_list_t list = { 0 }, sent = { 0 };
    for (size_t i = 0; i < 2 * (size_t)CROWD_KINDS; i++) {
        const size_t essential = crowd_draw(&list, (crowd_kind_t)(i / 2), i, SIZE);
        display_list_clear(&sent);
        display_list_append(&sent, &list);
        if (i % 3 > 0) {
            list_shuffle(&sent, i, NULL);
        }
        display_list_t drawn = what_is_left(i % 4 < 2 ? "laser" : "scope-z", &sent);
        assert_between(share_near(list.segments, essential, &drawn, ON_LINE), 0.98, 1);
        assert_between(share_near(list.segments, list.count, &drawn, NEARBY), 0.99, 1);
        display_list_free(&drawn);
    }
    display_list_free(&list);
    display_list_free(&sent);
}

TEST(hatching_is_left_evenly_spaced)
{
    enum { LINES = 300 };
    display_list_t list = { 0 };
    for (int i = 0; i < LINES; i++) {
        const float y = 1.8f * (float)i / LINES - 0.9f;
        display_list_add_line(&list, (point_t){ -0.8f, y }, (point_t){ 0.8f, y }, WHITE_PEN);
    }
    display_list_t drawn = what_is_left("laser", &list);
    int last = 0, narrowest = LINES, widest = 0;
    for (int i = 1; i < LINES; i++) {
        if (share_near(&list.segments[i], 1, &drawn, 0.001f) > 0) {
            narrowest = i - last < narrowest ? i - last : narrowest;
            widest = i - last > widest ? i - last : widest;
            last = i;
        }
    }
    assert_int_equal(last, LINES - 1);
    assert_between(widest, 5, 1.3 * narrowest);
    display_list_free(&drawn);
    display_list_free(&list);
}

TEST(a_shaded_eye_among_stipple_keeps_its_ring_and_not_all_of_its_shading)
{
    enum { CORNERS = 16, SHADES = 7, MARKS = 1200 };
    display_list_t list = { 0 };
    add_polygon(&list, (point_t){ 0 }, 0.06f, CORNERS, WHITE_PEN);
    for (int i = 0; i < SHADES; i++) {
        const float x = 0.012f * (float)i - 0.036f;
        display_list_add_line(&list, (point_t){ x, -0.02f }, (point_t){ x, 0.02f }, WHITE_PEN);
    }
    uint64_t seed = 15;
    while (list.count < MARKS) {
        const point_t at = { random_between(&seed, -0.6f, 0.6f),
                             random_between(&seed, -0.6f, 0.6f) };
        const point_t way = { random_between(&seed, -0.04f, 0.04f), 0.03f };
        if (point_length(at) > 0.12f) {
            display_list_add_line(&list, at, point_add(at, way), WHITE_PEN);
        }
    }
    display_list_t drawn = what_is_left("laser", &list);
    assert_true(is_whole(list.segments, CORNERS, &drawn));
    assert_between(share_near(&list.segments[CORNERS], SHADES, &drawn, 0.002f), 0, 0.6);
    display_list_free(&drawn);
    display_list_free(&list);
}

TEST(rings_are_whole_or_gone)
{
    enum { RINGS = 44, CORNERS = 40 };
    display_list_t list = { 0 };
    for (int i = 1; i <= RINGS; i++) {
        add_polygon(&list, (point_t){ 0 }, 0.02f * (float)i, CORNERS, WHITE_PEN);
    }
    display_list_t drawn = what_is_left("laser", &list);
    size_t whole = 0;
    for (size_t i = 0; i < RINGS; i++) {
        whole += is_whole(&list.segments[i * CORNERS], CORNERS, &drawn);
    }
    assert_between(whole, 8, RINGS - 8);
    display_list_free(&drawn);
    display_list_free(&list);
}

TEST(a_page_of_text_loses_whole_words_at_any_angle)
{
    static const char *const WORDS[] = { "little",        "THE",  "FIFTH", "jolly",
                                         "\u00e9t\u00e9", "1911", "quiz" };
    enum { COUNT = 48 };
    for (int turn = 0; turn < 3; turn++) {
        display_list_t list = { 0 };
        size_t starts[COUNT + 1] = { 0 };
        for (size_t i = 0; i < COUNT; i++) {
            const size_t row = i / 4;
            const point_t at = { 0.33f * (float)(i % 4) - 0.65f, 0.11f * (float)row - 0.65f };
            font_draw(&list, WORDS[i % COUNT_OF(WORDS)], at,
                      (text_style_t){ 0.06f, ALIGN_LEFT, WHITE_PEN });
            starts[i + 1] = list.count;
        }
        const transform_t slant = transform_make((point_t){ 0 }, 1, 0.6f * (float)turn);
        display_list_transform(&list, 0, &slant, colour_grey(1));
        display_list_t drawn = what_is_left("laser", &list);
        size_t whole = 0;
        for (size_t i = 0; i < COUNT; i++) {
            whole += is_whole(&list.segments[starts[i]], starts[i + 1] - starts[i], &drawn);
        }
        assert_between(whole, 6, COUNT - 6);
        display_list_free(&drawn);
        display_list_free(&list);
    }
}

TEST(a_loop_keeps_its_counters)
{
    enum { COUNT = 100, SEGMENTS = 8 + 2 * 5 };
    display_list_t list = { 0 };
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 10;
        const point_t at = { 0.19f * (float)(i % 10) - 0.85f, 0.19f * (float)row - 0.85f };
        add_polygon(&list, at, 0.05f, 8, WHITE_PEN);
        add_polygon(&list, (point_t){ at.x, at.y + 0.018f }, 0.012f, 5, WHITE_PEN);
        add_polygon(&list, (point_t){ at.x, at.y - 0.018f }, 0.012f, 5, WHITE_PEN);
    }
    display_list_t drawn = what_is_left("laser", &list);
    size_t whole = 0;
    for (size_t i = 0; i < COUNT; i++) {
        whole += is_whole(&list.segments[i * SEGMENTS], SEGMENTS, &drawn);
    }
    assert_between(whole, 10, COUNT - 10);
    display_list_free(&drawn);
    display_list_free(&list);
}

TEST(a_moving_picture_keeps_the_same_lines_even_if_its_list_is_shuffled)
{
    enum { FRAMES = 12 };
    const crowd_kind_t kinds[MOTION_KINDS] = { CROWD_HATCHING, CROWD_DASHES, CROWD_ZIGZAG,
                                               CROWD_CONTOURS };
    display_list_t list = { 0 }, moved = { 0 };
    for (size_t i = 0; i < 2 * (size_t)MOTION_KINDS; i++) {
        plotter_t plotter;
        plotter_open(&plotter, "laser", "refresh=50");
        crowd_draw(&list, kinds[i / 2], 0, SIZE);
        size_t *places = i % 2 ? calloc(list.count, sizeof *places) : NULL;
        blink_count_t count = { 0 };
        for (int frame = 0; frame < FRAMES; frame++) {
            crowd_move(&moved, &list, (motion_kind_t)(i / 2), 20 + frame);
            if (places) {
                list_shuffle(&moved, (uint64_t)frame, places);
            }
            route(&plotter, &moved);
            blink_count_add(&count, &plotter, &moved, places);
        }
        assert_between(count.blinks, 0, 0.005 * (double)count.drawn);
        blink_count_free(&count);
        free(places);
        plotter_close(&plotter);
    }
    display_list_free(&list);
    display_list_free(&moved);
}

TEST(a_caption_that_comes_later_takes_the_place_of_hatching)
{
    plotter_t plotter;
    plotter_open(&plotter, "laser", "refresh=50");
    display_list_t list = { 0 }, drawn = { 0 };
    crowd_draw(&list, CROWD_CONTOURS, 0, SIZE);
    route(&plotter, &list);
    const size_t first = list.count;
    font_draw(&list, "NEWS", (point_t){ -0.9f, -0.95f },
              (text_style_t){ 0.08f, ALIGN_LEFT, WHITE_PEN });
    route(&plotter, &list);
    route_to_list(plotter_route(&plotter), &drawn);
    assert_true(is_whole(&list.segments[first], list.count - first, &drawn));
    display_list_free(&drawn);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_picture_that_is_drawn_on_ends_as_if_it_had_come_whole)
{
    plotter_t plotter;
    plotter_open(&plotter, "laser", "refresh=50");
    display_list_t list = { 0 }, drawn = { 0 };
    crowd_draw(&list, CROWD_HATCHING, 0, SIZE);
    display_list_t part = list;
    for (part.count = list.count % 2 + 120; part.count <= list.count; part.count += 2) {
        route(&plotter, &part);
    }
    route_to_list(plotter_route(&plotter), &drawn);
    assert_between(share_near(list.segments, list.count, &drawn, NEARBY), 0.95, 1);
    for (int frame = 0; frame < 15; frame++) {
        route(&plotter, &list);
    }
    route_to_list(plotter_route(&plotter), &drawn);
    display_list_t fresh = what_is_left("laser", &list);
    assert_between(share_near(drawn.segments, drawn.count, &fresh, 0.07f), 0.99, 1);
    assert_between(share_near(fresh.segments, fresh.count, &drawn, 0.07f), 0.99, 1);
    display_list_free(&fresh);
    display_list_free(&drawn);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_new_picture_inherits_no_choices_from_one_like_it)
{
    const crowd_kind_t kinds[] = { CROWD_DOTS, CROWD_DASHES, CROWD_HATCHING };
    display_list_t list = { 0 }, drawn = { 0 };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        plotter_t plotter;
        plotter_open(&plotter, "laser", "refresh=50");
        for (uint64_t seed = 0; seed <= 2; seed += 2) {
            crowd_draw(&list, kinds[i], seed, 2 * (size_t)SIZE);
            route(&plotter, &list);
        }
        route_to_list(plotter_route(&plotter), &drawn);
        display_list_t fresh = what_is_left("laser", &list);
        const float due = share_near(list.segments, list.count, &fresh, 0.07f);
        assert_between(share_near(list.segments, list.count, &drawn, 0.07f), due - 0.05, 1);
        display_list_free(&fresh);
        plotter_close(&plotter);
    }
    display_list_free(&drawn);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outline_caption_and_lone_dot_stay_and_nothing_is_bare_in_any_order),
        cmocka_unit_test(hatching_is_left_evenly_spaced),
        cmocka_unit_test(rings_are_whole_or_gone),
        cmocka_unit_test(a_page_of_text_loses_whole_words_at_any_angle),
        cmocka_unit_test(a_loop_keeps_its_counters),
        cmocka_unit_test(a_moving_picture_keeps_the_same_lines_even_if_its_list_is_shuffled),
        cmocka_unit_test(a_caption_that_comes_later_takes_the_place_of_hatching),
        cmocka_unit_test(a_picture_that_is_drawn_on_ends_as_if_it_had_come_whole),
        cmocka_unit_test(a_new_picture_inherits_no_choices_from_one_like_it),
        cmocka_unit_test(a_shaded_eye_among_stipple_keeps_its_ring_and_not_all_of_its_shading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
