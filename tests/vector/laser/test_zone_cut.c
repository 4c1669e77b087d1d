#include <string.h>

#include "tests/support/laser_checks.h"
#include "tests/support/projector.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_cut.h"

#define RIGHT_HALF "keep_out=0 -2, 2 -2, 2 2, 0 2"
#define ZONES                                                                                      \
    "keep_out=-0.6 -0.6, 0.1 -0.6, -0.3 -0.3, -0.6 0.2;keep_out=0.5 0.4, 0.501 0.4, 0.5 0.9;"      \
    "keep_out=-0.4 -0.7, 0.3 -0.7, 0.3 -0.7, 0.3 -0.5"

static bool is_near_zone(const rig_t *rig, point_t in_picture, float margin)
{
    const wall_t wall = wall_make(rig);
    const point_t at = wall_to_device(&wall, in_picture);
    return keep_out_touches(&rig->laser, at, at, margin);
}

static bool is_drawn(const display_list_t *list, point_t p)
{
    for (size_t i = 0; i < list->count; i++) {
        if (point_segment_distance(p, list->segments[i].from, list->segments[i].to) < 1e-5f) {
            return true;
        }
    }
    return false;
}

static point_t random_point(uint64_t *seed)
{
    const float x = random_between(seed, -1, 1);
    return (point_t){ x, random_between(seed, -1, 1) };
}

TEST(just_what_is_near_a_zone_on_the_wall_is_cut)
{
    static const char *const RIGS[] = {
        ZONES, ZONES ";size=0.7;flip_x=yes;swap_xy=yes;rotation_deg=25;keep_out_margin=0.1",
        ZONES ";top_left=-0.6 0.9;bottom_right=0.8 -0.7;pincushion_x=0.2"
    };
    const float doubt = 0.004f;
    uint64_t seed = 1;
    display_list_t list = { 0 }, allowed = { 0 };
    for (size_t r = 0; r < COUNT_OF(RIGS); r++) {
        const rig_t rig = test_rig("laser", RIGS[r]);
        const float margin = rig.laser.keep_out_margin + ZONE_CUT_BERTH;
        for (int round = 0; round < 200; round++) {
            const point_t from = random_point(&seed);
            const point_t to = round % 4 == 0 ? from : random_point(&seed);
            kept_out_t kept_out;
            display_list_clear(&list);
            display_list_add_line(&list, from, to, WHITE_PEN);
            const display_list_t *left =
                zone_cut(&rig, &list, &allowed, &kept_out) ? &allowed : &list;
            for (int i = 0; i <= 50; i++) {
                const point_t p = point_lerp(from, to, (float)i / 50);
                assert_false(is_drawn(left, p) && is_near_zone(&rig, p, margin - doubt));
                assert_true(is_drawn(left, p) || is_near_zone(&rig, p, margin + doubt));
            }
        }
    }
    display_list_free(&list);
    display_list_free(&allowed);
}

static float light_of(const plan_t *plan)
{
    float light = 0;
    for (size_t i = 0; i < plan->count; i++) {
        light += plan->samples[i].colour.g;
    }
    return light / (float)plan->count;
}

TEST(what_lies_in_a_zone_costs_the_rest_nothing)
{
    uint64_t seed = 3;
    display_list_t left = { 0 }, whole = { 0 };
    random_scene(&seed, 6, &left);
    const transform_t to_left = transform_make((point_t){ -0.55f, 0 }, 0.4f, 0);
    display_list_transform(&left, 0, &to_left, colour_grey(1));
    random_scene(&seed, 200, &whole);
    const transform_t to_right = transform_make((point_t){ 0.5f, 0 }, 0.45f, 0);
    display_list_transform(&whole, 0, &to_right, colour_grey(1));
    display_list_append(&whole, &left);

    projector_t alone, beside;
    projector_open(&alone, "laser", "");
    projector_open(&beside, "laser", RIGHT_HALF);
    projector_draw(&alone, &left);
    projector_draw(&beside, &whole);
    assert_int_equal(beside.plan.count, alone.plan.count);
    assert_int_equal(beside.plan.dropped_segments, 0);
    assert_between(light_of(&beside.plan) / light_of(&alone.plan), 0.95, 1.05);
    assert_int_equal(guard_total(&beside.guard), 0);
    projector_close(&alone);
    projector_close(&beside);
    display_list_free(&left);
    display_list_free(&whole);
}

TEST(the_plan_tells_how_much_is_kept_out_and_where)
{
    display_list_t list = { 0 };
    projector_t projector;
    projector_open(&projector, "laser", "size=1;refresh=50;" RIGHT_HALF);
    display_list_add_line(&list, (point_t){ 0.2f, 0.5f }, (point_t){ 0.8f, 0.5f }, WHITE_PEN);
    for (int frame = 0; frame < 2; frame++) {
        projector_draw(&projector, &list);
        assert_int_equal(projector.plan.kept_out_samples, projector.plan.count);
        assert_near(projector.plan.kept_out_at.x, 0.5, 1e-3);
        assert_true(light_of(&projector.plan) == 0);
    }
    display_list_add_line(&list, (point_t){ -0.5f, -0.9f }, (point_t){ -0.5f, 0.9f }, WHITE_PEN);
    projector_draw(&projector, &list);
    assert_between(projector.plan.kept_out_samples, 0.2 * 600, 0.25 * 600);

    projector.rig.laser.keep_out_count = 0;
    planner_adjust(&projector.planner, &projector.rig);
    projector_draw(&projector, &list);
    assert_int_equal(projector.plan.kept_out_samples, 0);
    projector_close(&projector);
    display_list_free(&list);
}

TEST(the_guard_takes_little_more_and_no_light_reaches_a_zone)
{
    enum { FRAMES = 3 };
    display_list_t list = { 0 };
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round;
        rig_t rig = test_rig("laser", round % 2 ? ZONES : RIGHT_HALF);
        random_projector(&seed, &rig);
        projector_t projector;
        projector_open_rig(&projector, &rig);
        beam_sample_t *samples = test_calloc(FRAMES * rig_max_frame_samples(&rig), sizeof *samples);
        size_t count = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            random_scene(&seed, 12, &list);
            projector_draw(&projector, &list);
            memcpy(samples + count, projector.plan.samples, projector.plan.count * sizeof *samples);
            count += projector.plan.count;
        }
        assert_laser_limits(&rig, samples, count);
        // Dim ends of strokes still go, where a jump skirts a zone.
        assert_between(guard_total(&projector.guard), 0, 0.08 * (double)count);
        test_free(samples);
        projector_close(&projector);
    }
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(just_what_is_near_a_zone_on_the_wall_is_cut),
        cmocka_unit_test(what_lies_in_a_zone_costs_the_rest_nothing),
        cmocka_unit_test(the_plan_tells_how_much_is_kept_out_and_where),
        cmocka_unit_test(the_guard_takes_little_more_and_no_light_reaches_a_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
