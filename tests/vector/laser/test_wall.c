// Fitting the wall: geometry, the diodes, and settings that make no sense.
#include "tests/support/projector.h"
#include "vector/laser/diodes.h"
#include "vector/laser/galvo_route.h"
#include "vector/laser/laser_check.h"
#include "vector/laser/wall.h"

static const point_t CORNERS[4] = { { -1, 1 }, { 1, 1 }, { 1, -1 }, { -1, -1 } };

static galvo_route_t route_of_line(const rig_t *rig, point_t from, point_t to)
{
    route_point_t points[] = { { .at = from }, { to, colour_grey(1), .extra_ink = 0 } };
    galvo_route_t route = { 0 };
    assert_true(galvo_route_make(&route, rig, &(route_t){ points, 2, 2 }, (point_t){ 0, 0 }));
    return route;
}

TEST(a_keystone_meets_its_corners_and_keeps_lines_straight)
{
    uint64_t seed = 1;
    rig_t rig = test_rig("laser", "size=1");
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < 4; i++) {
            rig.laser.keystone[i].x = CORNERS[i].x * random_between(&seed, 0.55f, 1);
            rig.laser.keystone[i].y = CORNERS[i].y * random_between(&seed, 0.55f, 1);
        }
        const wall_t wall = wall_make(&rig);
        for (size_t i = 0; i < 4; i++) {
            assert_near(point_distance(wall_to_device(&wall, CORNERS[i]), rig.laser.keystone[i]), 0,
                        1e-5);
        }
        const point_t from = { -1, random_between(&seed, -1, 1) },
                      to = { random_between(&seed, -1, 1), 1 };
        const point_t between = wall_to_device(&wall, point_lerp(from, to, 0.4f));
        assert_near(
            point_segment_distance(between, wall_to_device(&wall, from), wall_to_device(&wall, to)),
            0, 1e-5);
    }
}

TEST(rotation_is_anticlockwise_and_comes_before_flips)
{
    const rig_t rig = test_rig("laser", "size=0.5;rotation_deg=90;flip_y=yes");
    const wall_t wall = wall_make(&rig);
    assert_near(point_distance(wall_to_device(&wall, (point_t){ 1, 0 }), (point_t){ 0, -0.5f }), 0,
                1e-6);
}

TEST(pincushion_bends_the_whole_line_and_not_only_its_ends)
{
    const rig_t rig = test_rig("laser", "size=1;pincushion_y=0.3");
    galvo_route_t route = route_of_line(&rig, CORNERS[0], CORNERS[1]);
    for (size_t i = 1; i < route.count; i++) {
        const point_t middle = point_lerp(route.moves[i].from, route.moves[i].to, 0.5f);
        assert_near(middle.y / (1 - 0.3f * middle.x * middle.x), 1, 3e-4);
    }
    assert_near(route.ink, 2, 1e-4);
    galvo_route_free(&route);
}

TEST(light_is_even_on_the_wall_under_a_keystone)
{
    display_list_t list = { 0 };
    projector_t projector;
    for (size_t i = 0; i < 4; i += 2) {
        display_list_add_line(&list, CORNERS[i], CORNERS[i + 1],
                              (pen_t){ .colour = colour_grey(1) });
    }
    projector_open(&projector, "laser", "top_left=-0.5 1;top_right=0.5 1");
    projector_draw(&projector, &list);
    float top = 0, bottom = 0;
    for (size_t i = 0; i < projector.plan.count; i++) {
        const beam_sample_t *sample = &projector.plan.samples[i];
        *(sample->at.y > 0 ? &top : &bottom) += sample->colour.g;
    }
    assert_near(top / bottom, 1, 0.05);
    projector_close(&projector);
    display_list_free(&list);
}

TEST(what_falls_off_the_field_is_cut_away)
{
    const rig_t rig = test_rig("laser", "size=1;x_offset=0.5;max_range=0.75");
    galvo_route_t route = route_of_line(&rig, (point_t){ -1, 0 }, (point_t){ 1, 0 });
    assert_int_equal(route.count, 2);
    assert_near(route.moves[1].to.x, 0.75, 1e-4);
    assert_near(route.ink, 1.25, 1e-4);
    galvo_route_free(&route);
}

TEST(diodes_get_threshold_gain_and_gamma_and_black_stays_zero)
{
    const rig_t rig =
        test_rig("laser", "max_power=1;red_threshold=0.2;green_gain=0.5;blue_gamma=2");
    beam_sample_t samples[] = { { .colour = colour_grey(0.5f) }, { .colour = colour_grey(0) } };
    diodes_drive(&rig.laser, samples, 2);
    assert_near(samples[0].colour.r, 0.6, 1e-6);
    assert_near(samples[0].colour.g, 0.25, 1e-6);
    assert_near(samples[0].colour.b, 0.25, 1e-6);
    assert_true(colour_equal(samples[1].colour, colour_grey(0)));
}

TEST(the_cap_dims_every_diode_alike_above_its_threshold)
{
    const rig_t rig = test_rig("laser", "max_power=0.3;red_threshold=0.2");
    beam_sample_t white = { .colour = colour_grey(1) };
    diodes_drive(&rig.laser, &white, 1);
    assert_near(white.colour.r, 0.3, 1e-6);
    assert_near(white.colour.g, (0.3 - 0.2) / (1 - 0.2), 1e-6);
}

static colour_t driven(const rig_t *rig, colour_t colour)
{
    beam_sample_t sample = { .colour = colour };
    diodes_drive(&rig->laser, &sample, 1);
    return sample.colour;
}

TEST(a_colour_is_lost_without_its_diode_or_its_channel)
{
    const colour_t red = { 0.5f, 0, 0 }, faint_yellow = { 1e-5f, 1e-5f, 0 };
    const rig_t green = test_rig("laser", "red_gain=0;blue_gain=0");
    const rig_t unwired = test_rig("laser", "channels=x y g");
    const rig_t one_line = test_rig("laser", "channels=x y z"), scope = test_rig("scope", "");
    assert_true(diodes_lose_colour(&green, red));
    assert_true(diodes_lose_colour(&unwired, red));
    assert_false(diodes_lose_colour(&green, faint_yellow));
    assert_false(diodes_lose_colour(&green, colour_grey(0)));
    assert_false(diodes_lose_colour(&one_line, red));
    assert_false(diodes_lose_colour(&scope, red));
}

TEST(substitutes_keep_every_colour_as_bright_as_it_was)
{
    uint64_t seed = 3;
    for (int round = 0; round < 700; round++) {
        rig_t rig = test_rig("laser", "substitute_colours=yes;max_power=0.25");
        const int present = 1 + round % 7;
        rig.laser.red.gain = (float)(present & 1);
        rig.laser.green.gain = (float)(present >> 1 & 1);
        rig.laser.blue.gain = (float)(present >> 2);
        const colour_t colour = { fmaxf(random_between(&seed, -1, 1), 0),
                                  fmaxf(random_between(&seed, -1, 1), 0),
                                  fmaxf(random_between(&seed, -1, 1), 0) };
        const colour_t out = driven(&rig, colour), white = driven(&rig, colour_grey(1));
        assert_near(colour_brightness(out), 0.25f * colour_brightness(colour), 3e-4);
        assert_true(out.r <= white.r && out.g <= white.g && out.b <= white.b);
        assert_false(diodes_lose_colour(&rig, colour));
    }
    const rig_t whole = test_rig("laser", "substitute_colours=yes;max_power=1");
    const colour_t orange = { 1, 0.5f, 0 };
    assert_true(colour_equal(driven(&whole, orange), orange));
}

static void assert_refused(const laser_rig_t *laser, const char *key)
{
    problem_t problem;
    assert_false(laser_check(laser, &problem));
    assert_contains(problem.text, key);
}

TEST(senseless_settings_are_refused_by_name)
{
    const laser_rig_t good = test_rig("laser", "").laser;
    laser_rig_t folded = good, crossed = good, flat_zone = good, starved = good, weak = good;
    folded.keystone[0] = (point_t){ 0.5f, -0.5f };
    crossed.keystone[0] = good.keystone[1];
    crossed.keystone[1] = good.keystone[0];
    flat_zone.keep_out[0] = (keep_out_t){ { { 0, 0 }, { 0.5f, 0.5f }, { 1, 1 } }, 3 };
    flat_zone.keep_out_count = 1;
    starved.green.threshold = good.max_power;
    weak.blue = (diode_t){ .threshold = 0.1f, .gain = 0.1f, .gamma = 1 };
    assert_refused(&folded, "top_left");
    assert_refused(&crossed, "convex");
    assert_refused(&flat_zone, "keep_out zone 1");
    assert_refused(&starved, "green_threshold");
    assert_refused(&weak, "blue_gain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_keystone_meets_its_corners_and_keeps_lines_straight),
        cmocka_unit_test(rotation_is_anticlockwise_and_comes_before_flips),
        cmocka_unit_test(pincushion_bends_the_whole_line_and_not_only_its_ends),
        cmocka_unit_test(light_is_even_on_the_wall_under_a_keystone),
        cmocka_unit_test(what_falls_off_the_field_is_cut_away),
        cmocka_unit_test(diodes_get_threshold_gain_and_gamma_and_black_stays_zero),
        cmocka_unit_test(the_cap_dims_every_diode_alike_above_its_threshold),
        cmocka_unit_test(a_colour_is_lost_without_its_diode_or_its_channel),
        cmocka_unit_test(substitutes_keep_every_colour_as_bright_as_it_was),
        cmocka_unit_test(senseless_settings_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
