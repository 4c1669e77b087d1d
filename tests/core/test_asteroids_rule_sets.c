// The figures here are the rules as written down, and each is measured in play.
#include "tests/support/asteroids_scene.h"

static const char *const ALL[] = { "arcade", "stages", "drift", "simple" };

static double speed_of(const thing_t *thing)
{
    return point_length(thing->velocity);
}

TEST(the_ship_starts_at_the_centre_at_rest)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        play_start(&game, "asteroids", ALL[i], 1);
        play_ticks(&game, 0, 10);
        assert_true(point_equal(ship_of(&game)->position, (point_t){ 0, 0 }));
    }
}

TEST(ships_turn_and_thrust_at_their_rates)
{
    static const struct {
        const char *rules;
        double turn_deg_s, thrust, speed_after_8_s, kept_after_2_9_s;
    } CASES[] = { { "arcade", 260, 235.5, 491.5, 0.5 },
                  { "stages", 572.96, 100, 800, 1 },
                  { "drift", 120, 216, 360, 1 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_t game;
        start_alone(&game, CASES[i].rules, 1);
        play_for(&game, BUTTON_THRUST, 1);
        assert_near(ship_of(&game)->velocity.y, CASES[i].thrust, 0.1);
        play_for(&game, BUTTON_THRUST, 7);
        assert_near(speed_of(ship_of(&game)), CASES[i].speed_after_8_s, 0.1);
        play_for(&game, 0, 2.9f);
        assert_near(speed_of(ship_of(&game)) / CASES[i].speed_after_8_s, CASES[i].kept_after_2_9_s,
                    0.005);
        play_for(&game, BUTTON_LEFT, 0.25f);
        assert_near(ship_of(&game)->heading_deg, 90 + CASES[i].turn_deg_s / 4, 0.01);
        play_for(&game, BUTTON_RIGHT << 8, 0.25f);
        assert_near(ship_of(&game)->heading_deg, 90, 0.01);
    }
}

TEST(things_wrap_at_the_edges_of_each_field)
{
    static const point_t CORNERS[] = { { 512, 384 }, { 400, 300 }, { 512, 384 }, { 400, 300 } };
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        start_alone(&game, ALL[i], 1);
        thing_t *rock = put_rock(&game, 0, CORNERS[i].x - 0.5f, CORNERS[i].y - 0.5f);
        rock->velocity = (point_t){ 120, 120 };
        play_ticks(&game, 0, 1);
        assert_near(rock->position.x, 0.5 - CORNERS[i].x, 0.01);
        assert_near(rock->position.y, 0.5 - CORNERS[i].y, 0.01);
    }
}

TEST(shots_have_their_speed_and_life)
{
    static const struct {
        const char *rules;
        double speed, carried, life_s;
    } CASES[] = { { "arcade", 481.3, 1, 1.15 },
                  { "stages", 500, 0, 4 },
                  { "drift", 240, 1, 3 },
                  { "simple", 360, 1, (300 - 16) / 360.0 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_t game;
        start_alone(&game, CASES[i].rules, 1);
        ship_of(&game)->velocity.x = 10;
        assert_true(play_ticks(&game, BUTTON_FIRE, 1) & 1u << CUE_SHOT);
        const thing_t *shot = play_find(&game, THING_SHOT, 0);
        assert_near(shot->velocity.y, CASES[i].speed, 0.1);
        assert_near(shot->velocity.x, 10 * CASES[i].carried, 0.1);
        double life_s;
        PLAY_UNTIL(&game, play_count(&game, THING_SHOT) == 0, life_s);
        assert_near(life_s, CASES[i].life_s, 0.01);
        assert_int_equal(play_count(&game, THING_SHIP), 1);
    }
}

TEST(a_held_trigger_repeats_only_in_stages)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        start_alone(&game, ALL[i], 1);
        for (int tick = 0; tick < 200; tick++) {
            const bool fired = play_ticks(&game, BUTTON_FIRE, 1) & 1u << CUE_SHOT;
            assert_int_equal(fired, tick == 0 || (i == 1 && tick % 60 == 0));
        }
    }
}

TEST(every_press_fires_but_the_arcade_has_four_shots)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        start_alone(&game, ALL[i], 1);
        for (int press = 0; press < 20; press++) {
            play_ticks(&game, BUTTON_FIRE, 1);
            play_ticks(&game, 0, 1);
        }
        assert_int_equal(play_count(&game, THING_SHOT), i == 0 ? 4 : 20);
    }
}

TEST(a_stages_shot_starts_at_the_edge_of_the_ship_and_has_a_radius)
{
    for (int miss = 0; miss < 2; miss++) {
        game_t game;
        start_alone(&game, "stages", 1);
        put_rock(&game, 3, miss ? 20.1f : 19.9f, 200);
        play_ticks(&game, BUTTON_FIRE, 1);
        assert_near(play_find(&game, THING_SHOT, 0)->position.y, 30 + 500 / 120.0, 0.01);
        play_for(&game, 0, 0.5f);
        assert_int_equal(play_count(&game, THING_ROCK), 1 + miss);
    }
}

TEST(a_rock_kills_the_ship_when_their_circles_touch)
{
    static const float REACHES[] = { 42, 30 + 80, 10 + 64, 40 };
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        for (int miss = 0; miss < 2; miss++) {
            game_t game;
            start_alone(&game, ALL[i], 1);
            put_rock(&game, 0, REACHES[i] + (miss ? 0.1f : -0.1f), 0);
            play_ticks(&game, 0, 1);
            assert_int_equal(play_count(&game, THING_SHIP), miss);
            assert_int_equal(game.asteroids.seats[0].lives, i == 1 ? 0 : 2 + miss);
        }
    }
}

static void assert_stages_begins(game_t *game)
{
    static const point_t FROM_TOP_LEFT[] = { { 100, 100 }, { 700, 100 }, { 400, 500 } };
    assert_int_equal(game->world.thing_count, 4);
    for (size_t i = 0; i < 3; i++) {
        const thing_t *rock = &game->world.things[i + 1];
        assert_near(rock->position.x + 400, FROM_TOP_LEFT[i].x, 0.2);
        assert_near(300 - rock->position.y, FROM_TOP_LEFT[i].y, 0.2);
        assert_near(speed_of(rock), 20, 0.001);
    }
    assert_false(point_equal(game->world.things[1].velocity, game->world.things[2].velocity));
    assert_int_equal(game->asteroids.seats[0].score, 0);
    assert_false(game->over);
}

TEST(stages_starts_again_when_the_ship_is_hit_or_the_field_is_clear)
{
    game_t game;
    play_start(&game, "asteroids", "stages", 3);
    assert_stages_begins(&game);
    crash(&game);
    double wait_s;
    PLAY_UNTIL(&game, play_count(&game, THING_SHIP), wait_s);
    assert_stages_begins(&game);
    remove_all(&game, THING_ROCK);
    play_ticks(&game, 0, 1);
    assert_stages_begins(&game);
    assert_int_equal(game.points[0], 180 * 20);
}

TEST(drift_starts_with_four_rocks_clear_of_the_ship)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        game_t game;
        play_start(&game, "asteroids", "drift", seed);
        assert_int_equal(play_count(&game, THING_ROCK), 4);
        assert_near(speed_of(play_find(&game, THING_ROCK, OWNER_ANY)), 180, 0.01);
        play_for(&game, 0, 1);
        assert_int_equal(play_count(&game, THING_SHIP), 1);
    }
}

TEST(rocks_split_down_their_sizes_and_score)
{
    static const struct {
        const char *rules;
        int sizes;
        double radii[4], speeds[4];
        uint32_t points[4];
    } CASES[] = { { "arcade", 3, { 32.8, 18.4, 12.3 }, { 0 }, { 20, 50, 100 } },
                  { "stages", 4, { 80, 50, 30, 15 }, { 20, 50, 70, 120 }, { 10, 20, 50, 100 } },
                  { "drift", 3, { 64, 32, 16 }, { 180, 180, 180 }, { 20, 50, 100 } },
                  { "simple", 1, { 40 }, { 0 }, { 100 } } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_t game;
        start_alone(&game, CASES[i].rules, 1);
        const thing_t *rock = put_rock(&game, 0, 200, 150);
        for (int size = 0; size < CASES[i].sizes; size++) {
            const uint32_t before = game.points[0];
            assert_near(rock->radius, CASES[i].radii[size], 0.1);
            shoot_rock(&game, rock);
            assert_int_equal(game.points[0] - before, CASES[i].points[size]);
            assert_int_equal(play_count(&game, THING_ROCK), size + 1 < CASES[i].sizes ? 3 : 1);
            if (size + 1 < CASES[i].sizes && i > 0) {
                assert_near(speed_of(rock), CASES[i].speeds[size + 1], 0.01);
                assert_near(speed_of(rock + 1), CASES[i].speeds[size + 1], 0.01);
                assert_int_equal(point_length(point_add(rock->velocity, rock[1].velocity)) == 0,
                                 i == 1);
            }
            game.world.thing_count = 3;
        }
    }
}

TEST(drift_shows_five_digits)
{
    game_t game;
    start_alone(&game, "drift", 1);
    shoot_rock(&game, put_rock(&game, 0, 200, 150));
    assert_true(game_says(&game, "00020"));
}

TEST(a_cleared_field_brings_the_next_wave)
{
    static const int ROCKS[][6] = {
        { 4, 6, 8, 10, 11, 11 }, { 0 }, { 4, 5, 6, 6, 6, 6 }, { 5, 6, 7, 8, 9, 10 }
    };
    for (size_t i = 0; i < COUNT_OF(ALL); i += i == 0 ? 2 : 1) {
        game_t game;
        play_start(&game, "asteroids", ALL[i], 1);
        for (int wave = 0; wave < 6; wave++) {
            assert_int_equal(play_count(&game, THING_ROCK), ROCKS[i][wave]);
            play_ticks(&game, 0, 1);
            remove_all(&game, THING_ROCK);
            double wait_s;
            PLAY_UNTIL(&game, play_count(&game, THING_ROCK), wait_s);
            assert_near(wait_s, 2.1, 0.02);
        }
    }
}

TEST(only_arcade_and_simple_have_a_saucer_that_shoots)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        play_start(&game, "asteroids", ALL[i], 1);
        remove_all(&game, THING_ROCK);
        put_rock(&game, 0, -330, -230);
        const unsigned cues = play_for(&game, 0, 30);
        const unsigned saucer = 1u << CUE_SAUCER_LARGE | 1u << CUE_ENEMY_SHOT;
        assert_int_equal(cues & saucer, i == 0 || i == 3 ? saucer : 0);
    }
}

TEST(rocks_have_four_outlines_of_ten_to_twelve_corners)
{
    uint64_t outlines[40];
    size_t different = 0;
    display_list_t list = { 0 };
    for (uint64_t seed = 0; seed < COUNT_OF(outlines); seed++) {
        game_t game;
        play_start(&game, "asteroids", ALL[seed % 4], seed);
        game.world.things[0] = *play_find(&game, THING_ROCK, OWNER_ANY);
        game.world.things[0].position = (point_t){ 0, 0 };
        game.world.things[0].radius = game.world.field.width / 8;
        game.world.thing_count = 1;
        display_list_clear(&list);
        game_draw(&game, (art_t){ 0 }, &list);
        size_t corners = 0;
        double perimeter = 0;
        for (; list.segments[corners].pen.priority == PRIORITY_VITAL; corners++) {
            perimeter += point_distance(list.segments[corners].from, list.segments[corners].to);
        }
        assert_in_range(corners, 10, 12);
        assert_true(point_equal(list.segments[0].from, list.segments[corners - 1].to));
        outlines[different] = (uint64_t)(perimeter * 1000);
        size_t first = 0;
        while (outlines[first] != outlines[different]) {
            first++;
        }
        different += first == different;
    }
    assert_int_equal(different, 4);
    display_list_free(&list);
}

typedef struct {
    int dots;
    double reach, brightness;
} burst_view_t;

static burst_view_t view_burst(const game_t *game, point_t centre)
{
    display_list_t list = { 0 };
    game_draw(game, (art_t){ 0 }, &list);
    burst_view_t view = { 0 };
    for (size_t i = 0; i < list.count; i++) {
        const segment_t *dot = &list.segments[i];
        if (point_equal(dot->from, dot->to)) {
            view.dots++;
            view.reach =
                fmax(view.reach,
                     point_distance(dot->to, point_scale(centre, 2 / game->world.field.width)));
            view.brightness = colour_brightness(dot->pen.colour);
        }
    }
    display_list_free(&list);
    return view;
}

TEST(a_hit_leaves_ten_dots_that_spread_and_fade)
{
    const point_t centre = { 200, 150 };
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        start_alone(&game, ALL[i], 1);
        shoot_rock(&game,
                   put_rock(&game, asteroids_rules(&game)->size_count - 1, centre.x, centre.y));
        const burst_view_t first = view_burst(&game, centre);
        burst_view_t last = first;
        int ticks = 1;
        for (burst_view_t now = first; now.dots > 0; ticks++) {
            assert_int_equal(now.dots, 10);
            assert_true(now.reach >= last.reach && now.brightness <= last.brightness);
            last = now;
            play_ticks(&game, 0, 1);
            now = view_burst(&game, centre);
        }
        assert_true(last.reach > 2 * first.reach && last.brightness < 0.05);
        if (i == 2) {
            assert_near(last.reach / first.reach, 5, 0.1);
            assert_int_equal(ticks, 4 * TICKS_PER_SECOND);
        }
    }
}

TEST(a_rock_across_an_edge_is_hit_on_the_other_side)
{
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        game_t game;
        start_alone(&game, ALL[i], 1);
        const float edge = game.world.field.width / 2;
        put_rock(&game, 0, edge - 5, 100);
        put_shot(&game, (point_t){ 15 - edge, 100 });
        play_ticks(&game, 0, 1);
        assert_true(game.points[0] > 0);
    }
}

TEST(a_fast_shot_cannot_pass_through_a_small_rock)
{
    game_t game;
    start_alone(&game, "stages", 1);
    put_rock(&game, 3, 100, 200);
    put_shot(&game, (point_t){ 50, 200 });
    play_find(&game, THING_SHOT, 0)->velocity.x = 100 * TICKS_PER_SECOND;
    play_ticks(&game, 0, 1);
    assert_int_equal(play_count(&game, THING_ROCK), 1);
}

TEST(a_shot_destroys_only_the_first_thing_that_it_meets)
{
    game_t game;
    start_alone(&game, "drift", 1);
    put_rock(&game, 2, 104, 200);
    put_rock(&game, 2, 102, 200);
    put_shot(&game, (point_t){ 85, 200 });
    play_find(&game, THING_SHOT, 0)->velocity.x = 600;
    play_ticks(&game, 0, 2);
    assert_int_equal(game.points[0], 100);
    assert_near(game.world.things[2].position.x, 104, 0);
}

TEST(two_shots_into_one_rock_score_once)
{
    game_t game;
    start_alone(&game, "drift", 1);
    const thing_t *rock = put_rock(&game, 2, 100, 200);
    put_shot(&game, rock->position);
    shoot_rock(&game, rock);
    assert_int_equal(game.points[0], 100);
    assert_int_equal(play_count(&game, THING_SHOT), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_starts_at_the_centre_at_rest),
        cmocka_unit_test(ships_turn_and_thrust_at_their_rates),
        cmocka_unit_test(things_wrap_at_the_edges_of_each_field),
        cmocka_unit_test(shots_have_their_speed_and_life),
        cmocka_unit_test(a_held_trigger_repeats_only_in_stages),
        cmocka_unit_test(every_press_fires_but_the_arcade_has_four_shots),
        cmocka_unit_test(a_stages_shot_starts_at_the_edge_of_the_ship_and_has_a_radius),
        cmocka_unit_test(a_rock_kills_the_ship_when_their_circles_touch),
        cmocka_unit_test(stages_starts_again_when_the_ship_is_hit_or_the_field_is_clear),
        cmocka_unit_test(drift_starts_with_four_rocks_clear_of_the_ship),
        cmocka_unit_test(rocks_split_down_their_sizes_and_score),
        cmocka_unit_test(drift_shows_five_digits),
        cmocka_unit_test(a_cleared_field_brings_the_next_wave),
        cmocka_unit_test(only_arcade_and_simple_have_a_saucer_that_shoots),
        cmocka_unit_test(rocks_have_four_outlines_of_ten_to_twelve_corners),
        cmocka_unit_test(a_hit_leaves_ten_dots_that_spread_and_fade),
        cmocka_unit_test(a_rock_across_an_edge_is_hit_on_the_other_side),
        cmocka_unit_test(a_fast_shot_cannot_pass_through_a_small_rock),
        cmocka_unit_test(a_shot_destroys_only_the_first_thing_that_it_meets),
        cmocka_unit_test(two_shots_into_one_rock_score_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
