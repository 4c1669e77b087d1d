#include "tests/support/game_play.h"

#include "core/aim.h"

static const field_t FIELD = { 800, 600, true };

TEST(sines_and_arctangents_agree_with_the_c_library)
{
    for (int i = -7200; i <= 7200; i++) {
        const float angle_deg = (float)i * 0.1f;
        const point_t vector = angle_vector(angle_deg, 1);
        assert_near(vector.x, cos(angle_deg * PI / 180), 1e-7);
        assert_near(vector.y, sin(angle_deg * PI / 180), 1e-7);
        assert_near(angle_between(angle_of(vector), angle_deg), 0, 1e-4);
        assert_between(angle_of(vector), 0, 359.99999);
    }
    assert_true(point_equal(angle_vector(270, 5), (point_t){ 0, -5 }));
    assert_true(angle_wrap(-1e-9f) == 0);
}

TEST(circles_that_just_touch_have_collided)
{
    const thing_t a = { .radius = 30 };
    assert_true(time_to_touch(&FIELD, &a, &(thing_t){ .position = { 30, 40 }, .radius = 20 }, 0) ==
                0);
    assert_true(
        time_to_touch(&FIELD, &a, &(thing_t){ .position = { 30, 40.01f }, .radius = 20 }, 0) > 1);
}

TEST(contacts_match_a_search_in_small_steps)
{
    dice_t dice = { 5 };
    int found = 0;
    for (int trial = 0; trial < 2000; trial++) {
        world_t world = { .field = FIELD, .dice = { dice_roll(&dice) } };
        const point_t place = world_random_place(&world, 0);
        const point_t away = angle_vector(dice_between(&dice, 0, 360), 40);
        const thing_t *rock =
            world_add(&world, (thing_t){ .kind = THING_ROCK, .position = place, .radius = 12 });
        const thing_t *shot = world_add(
            &world, (thing_t){ .kind = THING_SHOT,
                               .hits = THING_ROCK,
                               .position = field_wrap(&FIELD, point_add(place, away)),
                               .velocity = angle_vector(dice_between(&dice, 0, 360), 9000) });
        float nearest = INFINITY;
        for (int step = 0; step <= 200; step++) {
            const point_t at =
                point_add(away, point_scale(shot->velocity, TICK_S * (float)step / 200));
            nearest = fminf(nearest, point_length(at));
        }
        contact_t contacts[WORLD_MAX_CONTACTS];
        const size_t count = world_contacts(&world, contacts);
        if (fabsf(nearest - rock->radius) > 0.05f) {
            assert_int_equal(count, nearest < rock->radius);
            found += (int)count;
        }
    }
    assert_between(found, 100, 400);
}

TEST(a_crowd_keeps_its_earliest_contacts)
{
    enum { SHOTS = 6 };
    world_t world = { .field = FIELD };
    for (int i = 0; i < SHOTS; i++) {
        world_add(&world,
                  (thing_t){ .kind = THING_SHOT, .hits = THING_ROCK, .velocity = { 12000, 0 } });
    }
    for (int x = WORLD_MAX_THINGS - SHOTS; x > 0; x--) {
        world_add(&world,
                  (thing_t){ .kind = THING_ROCK, .position = { (float)x, 0 }, .radius = 0.5f });
    }
    assert_null(world_add(&world, (thing_t){ .kind = THING_ROCK }));
    contact_t contacts[WORLD_MAX_CONTACTS];
    assert_int_equal(world_contacts(&world, contacts), WORLD_MAX_CONTACTS);
    for (int i = 0; i < WORLD_MAX_CONTACTS; i++) {
        assert_int_equal((int)contacts[i].b->position.x, 1 + i / SHOTS);
    }
}

TEST(a_led_shot_meets_its_target)
{
    const gun_t gun = { .speed = 300, .inherits = true, .muzzle = 20 };
    dice_t dice = { 9 };
    for (int trial = 0; trial < 200; trial++) {
        const thing_t ship = { .velocity = angle_vector(dice_between(&dice, 0, 360), 100) };
        thing_t target = { .position = angle_vector(dice_between(&dice, 0, 360), 200),
                           .radius = 0.1f };
        target.velocity = angle_vector(dice_between(&dice, 0, 360), 150);
        const aim_t aim = aim_lead(&FIELD, &gun, &ship, &target);
        const thing_t shot = gun_shot(&gun, &ship, aim.heading_deg);
        assert_near(time_to_touch(&FIELD, &shot, &target, 0), aim.flight_s, 0.01);
    }
}

TEST(a_figure_on_a_corner_shows_whole_in_four_parts)
{
    static const point_t SQUARE[] = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } };
    display_list_t list = { 0 };
    const sketch_t sketch = { .list = &list, .field = FIELD };
    sketch_figure(&sketch, &(game_figure_t)FIGURE(SQUARE, true), (pose_t){ { 390, 295 }, 20, 40 },
                  pen_vital(INK_WHITE));
    float length = 0;
    unsigned quadrants = 0;
    for (size_t i = 0; i < list.count; i++) {
        const segment_t *line = &list.segments[i];
        length += point_distance(line->from, line->to);
        quadrants |= 1u << ((line->to.x > 0) + 2 * (line->to.y > 0));
        assert_between(line->to.y, -0.75, 0.75);
    }
    assert_near(length, 8 * 40 / 400.0, 1e-5);
    assert_int_equal(quadrants, 15);
    display_list_free(&list);
}

TEST(numerals_are_padded_and_never_cut)
{
    char text[NUMERAL_SIZE];
    assert_string_equal(numeral(text, 0, 1), "0");
    assert_string_equal(numeral(text, 70, 5), "00070");
    assert_string_equal(numeral(text, UINT32_MAX, 2), "4294967295");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_arctangents_agree_with_the_c_library),
        cmocka_unit_test(circles_that_just_touch_have_collided),
        cmocka_unit_test(contacts_match_a_search_in_small_steps),
        cmocka_unit_test(a_crowd_keeps_its_earliest_contacts),
        cmocka_unit_test(a_led_shot_meets_its_target),
        cmocka_unit_test(a_figure_on_a_corner_shows_whole_in_four_parts),
        cmocka_unit_test(numerals_are_padded_and_never_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
