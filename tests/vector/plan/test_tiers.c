#include <stdlib.h>

#include "tests/support/crowds.h"
#include "tests/support/test.h"
#include "vector/font.h"

static const char *const PROFILES[] = { "laser", "scope", "monitor" };

// A monitor has time for far more, so it is slowed down.
static void open_rig(plotter_t *plotter, size_t index)
{
    plotter_open(plotter, PROFILES[index], index == 2 ? "rate=30000" : "");
}

// Gives the segments from `first` on a layer and a tier. Returns the first of the next layer.
static size_t end_layer(display_list_t *list, size_t first, int layer, int tier)
{
    for (size_t i = first; i < list->count; i++) {
        list->segments[i].pen.layer = (uint8_t)layer;
        list->segments[i].pen.tier = (uint8_t)tier;
    }
    return list->count;
}

// The share of some segments that the last route drew, and moved by no more than fine detail.
static float share_drawn(const plotter_t *plotter, const segment_t *segments, size_t count)
{
    display_list_t drawn = { 0 };
    route_to_list(plotter_route(plotter), &drawn);
    const float share = share_near(segments, count, &drawn, 0.0025f);
    display_list_free(&drawn);
    return share;
}

// Dashes that fill one of 32 columns.
static void add_column(display_list_t *list, int column, int dashes, priority_t priority)
{
    for (int i = 0; i < dashes; i++) {
        const point_t at = { (float)column / 17 - 0.95f, 1.8f * (float)i / (float)dashes - 0.9f };
        display_list_add_line(list, at, point_add(at, (point_t){ 0.04f, 0 }),
                              (pen_t){ .colour = colour_grey(1), .priority = (int16_t)priority });
    }
}

TEST(tiers_go_in_turn_whatever_their_priorities_and_come_back)
{
    enum { TIERS = 32 };
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(PROFILES); seed++) {
        plotter_t plotter;
        open_rig(&plotter, seed % COUNT_OF(PROFILES));
        uint64_t dice = seed;
        display_list_t list = { 0 };
        size_t firsts[TIERS + 1] = { 0 };
        for (int tier = 0; tier < TIERS; tier++) {
            add_column(&list, tier * 13 % TIERS, (int)random_between(&dice, 10, 50),
                       (priority_t)((int)random_between(&dice, 0, 2.99f) - 1));
            firsts[tier + 1] = end_layer(&list, firsts[tier], tier, 8 * tier);
        }
        const plan_t *plan = plotter_plan(&plotter, &list);
        size_t whole = 0;
        while (firsts[whole + 1] <= list.count - plan->dropped_segments) {
            whole++;
        }
        assert_between(whole, 2, TIERS - 2);
        assert_true(share_drawn(&plotter, list.segments, firsts[whole]) == 1);
        const size_t gone = firsts[whole + 1];
        assert_true(share_drawn(&plotter, &list.segments[gone], list.count - gone) == 0);

        // Too few of the segments go for this to be taken for a new picture.
        for (size_t i = 0; i < firsts[whole]; i++) {
            list.segments[i].pen.colour = colour_grey(0);
        }
        plotter_plan(&plotter, &list);
        assert_true(share_drawn(&plotter, &list.segments[gone], firsts[whole + 2] - gone) == 1);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(a_lower_tier_keeps_its_vital_lines_longest_and_coarsens_only_its_own_curves)
{
    for (size_t rig = 0; rig < COUNT_OF(PROFILES); rig++) {
        plotter_t plotter;
        open_rig(&plotter, rig);
        display_list_t list = { 0 };
        add_polygon(&list, (point_t){ 0 }, 0.97f, 300,
                    (pen_t){ .colour = colour_grey(1), .priority = PRIORITY_SCENERY });
        const size_t lower = end_layer(&list, 0, 0, 0);
        add_column(&list, 16, 30, PRIORITY_VITAL);
        for (int column = 0; column < 16; column++) {
            add_column(&list, column, 50, PRIORITY_NORMAL);
        }
        end_layer(&list, lower, 1, 1);
        assert_true(plotter_plan(&plotter, &list)->dropped_segments > 0);
        assert_true(share_drawn(&plotter, list.segments, lower + 30) == 1);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(tiers_that_fit_take_nothing_away)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    const size_t samples = plotter_plan(&plotter, &list)->count;
    end_layer(&list, list.count / 2, 1, 1);
    const plan_t *plan = plotter_plan(&plotter, &list);
    assert_int_equal(plan->dropped_segments + plan->merged_segments, 0);
    assert_int_equal(plan->count, samples);
    display_list_free(&list);
    plotter_close(&plotter);
}

static const float CAPTION_TOP = -0.5f;

// A caption below a mesh. Returns how many segments the caption has.
static size_t draw_captioned(display_list_t *list, const char *text, size_t rings, int mesh_tier)
{
    display_list_clear(list);
    font_draw(list, text, (point_t){ -0.9f, -0.8f },
              (text_style_t){ 0.12f, ALIGN_LEFT, WHITE_PEN });
    const size_t letters = list->count;
    add_torus(list, rings, 0.9f);
    const transform_t place = transform_make((point_t){ 0, 0.3f }, 0.7f, 0);
    display_list_transform(list, letters, &place, colour_grey(1));
    end_layer(list, letters, 1, mesh_tier);
    return letters;
}

// Scores the light that falls below the mesh against the caption alone.
static picture_score_t score_caption(const char *profile, size_t rings, int mesh_tier,
                                     size_t *dropped)
{
    plotter_t plotter;
    plotter_open(&plotter, profile, "");
    display_list_t list = { 0 };
    const size_t letters = draw_captioned(&list, "Doors open at eight", rings, mesh_tier);
    plotter_show(&plotter, &list, 3);
    *dropped = plotter.plan.dropped_segments;
    list.count = letters;
    beam_path_t path = plotter.path;
    beam_spot_t *spots = calloc(path.count, sizeof *spots);
    assert_non_null(spots);
    for (size_t i = 0; i < path.count; i++) {
        spots[i] = path.spots[i];
        spots[i].colour = colour_scale(spots[i].colour, spots[i].at.y < CAPTION_TOP ? 1 : 0);
    }
    path.spots = spots;
    picture_score_t score;
    assert_true(picture_score(&list, &path, &score));
    free(spots);
    display_list_free(&list);
    plotter_close(&plotter);
    return score;
}

TEST(a_high_caption_stays_sharp_over_a_mesh_that_would_just_fit)
{
    static const struct {
        const char *profile;
        size_t rings;
        float most_error, most_brightening;
        bool thins;
    } CASES[] = {
        { "scope", 14, 0.038f, 2.5f, false },   { "scope", 24, 0.05f, 3.3f, true },
        { "scope-z", 14, 0.006f, 1.3f, false }, { "scope-no-filter", 14, 0.016f, 2.8f, false },
        { "laser", 13, 0.005f, 1.1f, false },   { "laser", 16, 0.005f, 1.5f, true },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        size_t dropped;
        const picture_score_t equal = score_caption(CASES[i].profile, CASES[i].rings, 0, &dropped);
        assert_int_equal(dropped, 0);
        assert_between(equal.error, 2 * CASES[i].most_error, 1);
        const picture_score_t high = score_caption(CASES[i].profile, CASES[i].rings, 1, &dropped);
        assert_between(high.error, 0, CASES[i].most_error);
        assert_between(high.light / equal.light, 0.8, CASES[i].most_brightening);
        assert_true((dropped > 0) == CASES[i].thins);
    }
}

TEST(a_lower_tier_neither_blinks_nor_pumps_as_a_higher_one_is_drawn_on_and_off)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope-z", "");
    display_list_t list = { 0 };
    const size_t letters = draw_captioned(&list, "Doors open", 14, 1);
    float last = 0;
    for (size_t frame = 0; frame <= 2 * letters; frame++) {
        const size_t shown = frame < letters ? frame : 2 * letters - frame;
        for (size_t i = 0; i < letters; i++) {
            list.segments[i].pen.colour = colour_grey(i < shown ? 1 : 0);
        }
        assert_int_equal(plotter_plan(&plotter, &list)->dropped_segments, 0);
        const route_point_t *point = plotter_route(&plotter)->points;
        while (point->at.y < CAPTION_TOP) {
            point++;
        }
        assert_between(point->slowing, last - 0.03, last + 0.03);
        assert_true(shown < letters || point->slowing < -0.1f);
        last = point->slowing;
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

// A ticker, and three crowds that each turn at their own pace.
static size_t draw_show(display_list_t *list, int frame, bool tiered)
{
    display_list_clear(list);
    const point_t start = { -1.2f - 0.02f * (float)frame, -0.95f };
    font_draw(list, "Doors open at eight, and the show begins at nine. Mind the step", start,
              (text_style_t){ 0.1f, ALIGN_LEFT, WHITE_PEN });
    const size_t letters = end_layer(list, 0, 0, 0);
    for (int layer = 1; layer <= 3; layer++) {
        const size_t first = list->count;
        add_scatter(list, (uint64_t)layer, 120, 0.15f, WHITE_PEN);
        const transform_t place = transform_make((point_t){ 0.55f * (float)(layer - 2), 0 }, 0.25f,
                                                 0.03f * (float)(frame * (2 * layer - 3)));
        display_list_transform(list, first, &place, colour_grey(1));
        end_layer(list, first, layer, tiered ? layer : 0);
    }
    return letters;
}

TEST(layers_that_move_apart_keep_the_same_lines_and_a_ticker_stays_whole)
{
    for (int tiered = 0; tiered < 2; tiered++) {
        plotter_t plotter;
        plotter_open(&plotter, "laser", "");
        display_list_t list = { 0 }, drawn = { 0 };
        bool was_drawn[360] = { false };
        size_t changes = 0;
        for (int frame = 0; frame < 40; frame++) {
            const size_t letters = draw_show(&list, frame, tiered);
            assert_true(plotter_plan(&plotter, &list)->dropped_segments > 50);
            route_to_list(plotter_route(&plotter), &drawn);
            for (size_t i = 0; i < list.count; i++) {
                const segment_t *line = &list.segments[i];
                if (i >= letters) {
                    const bool is_drawn = share_near(line, 1, &drawn, 1e-5f) == 1;
                    changes += frame > 0 && is_drawn != was_drawn[i - letters];
                    was_drawn[i - letters] = is_drawn;
                } else if (fabsf(line->from.x) < 0.9f) {
                    assert_true(share_near(line, 1, &drawn, 0.007f) == 1);
                }
            }
        }
        assert_between(changes, 0, 30);
        display_list_free(&list);
        display_list_free(&drawn);
        plotter_close(&plotter);
    }
}

TEST(a_still_tier_comes_back_soon_after_a_higher_layer_ends)
{
    plotter_t plotter;
    plotter_open(&plotter, "monitor", "rate=30000;refresh=30");
    display_list_t list = { 0 };
    // The first tier grows in steps, after each of which the planner waits longer for room.
    for (int step = 0; step <= 5; step++) {
        display_list_clear(&list);
        add_column(&list, 0, 10, PRIORITY_NORMAL);
        const size_t passing = end_layer(&list, 0, 0, 0);
        add_column(&list, 1, step < 5 ? 30 * step + 10 : 0, PRIORITY_NORMAL);
        const size_t lower = end_layer(&list, passing, 1, 0);
        add_scatter(&list, 1, 600, 0.05f, WHITE_PEN);
        end_layer(&list, lower, 2, 1);
        plotter_plan(&plotter, &list);
    }
    const size_t dropped = plotter.plan.dropped_segments;
    for (int frame = 0; frame < 46; frame++) {
        plotter_plan(&plotter, &list);
    }
    assert_between(plotter.plan.dropped_segments, 1, (double)dropped - 50);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(any_mixture_of_tiers_and_layers_is_planned)
{
    plotter_t plotter;
    plotter_open(&plotter, "laser", "");
    display_list_t list = { 0 };
    uint64_t seed = 5;
    for (int frame = 0; frame < 30; frame++) {
        display_list_clear(&list);
        add_scatter(&list, (uint64_t)frame / 3, (size_t)random_between(&seed, 0, 3) * 250,
                    frame % 2 ? 0.05f : 0, WHITE_PEN);
        const float tiers = random_between(&seed, 0, 9), layers = random_between(&seed, 0, 9);
        for (size_t i = 0; i < list.count; i++) {
            pen_t *pen = &list.segments[i].pen;
            pen->tier = (uint8_t)(UINT8_MAX - (int)random_between(&seed, 0, tiers));
            pen->layer = (uint8_t)random_between(&seed, 0, layers);
            pen->priority = (int16_t)((int)random_between(&seed, 0, 2.2f) - 1);
        }
        const plan_t *plan = plotter_plan(&plotter, &list);
        const route_t *route = plotter_route(&plotter);
        assert_int_equal(route->count - route_jump_count(route),
                         list.count - plan->dropped_segments);
        assert_true(plan->dropped_segments < list.count || list.count == 0);
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiers_go_in_turn_whatever_their_priorities_and_come_back),
        cmocka_unit_test(
            a_lower_tier_keeps_its_vital_lines_longest_and_coarsens_only_its_own_curves),
        cmocka_unit_test(tiers_that_fit_take_nothing_away),
        cmocka_unit_test(layers_that_move_apart_keep_the_same_lines_and_a_ticker_stays_whole),
        cmocka_unit_test(any_mixture_of_tiers_and_layers_is_planned),
        cmocka_unit_test(a_still_tier_comes_back_soon_after_a_higher_layer_ends),
        cmocka_unit_test(a_high_caption_stays_sharp_over_a_mesh_that_would_just_fit),
        cmocka_unit_test(a_lower_tier_neither_blinks_nor_pumps_as_a_higher_one_is_drawn_on_and_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
