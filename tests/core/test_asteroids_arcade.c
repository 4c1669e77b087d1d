// The rules of the 1979 machine, measured in play.
#include "tests/support/asteroids_scene.h"

static const double W = 1024;

static void assert_axis_speeds(const thing_t *rock, double fastest)
{
    assert_between(fabsf(rock->velocity.x) / W, 0.0449, fastest + 0.0001);
    assert_between(fabsf(rock->velocity.y) / W, 0.0449, fastest + 0.0001);
}

TEST(new_rocks_come_from_the_edges_and_fragments_inherit_their_motion)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        game_t game;
        play_start(&game, "asteroids", "arcade", seed);
        const thing_t parent = *play_find(&game, THING_ROCK, OWNER_ANY);
        assert_true(fabsf(parent.position.x) == 512 || fabsf(parent.position.y) == 384);
        assert_axis_speeds(&parent, 0.12);
        game.world.thing_count = 2;
        shoot_rock(&game, &parent);
        for (size_t i = 1; i <= 2; i++) {
            assert_axis_speeds(&game.world.things[i], 0.23);
            assert_near(game.world.things[i].velocity.x, parent.velocity.x, 0.165 * W);
        }
    }
}

TEST(with_no_free_slot_a_fragment_is_not_made)
{
    game_t game;
    start_alone(&game, "arcade", 1);
    for (int i = 0; i < 25; i++) {
        put_rock(&game, 2, -300, 200);
    }
    shoot_rock(&game, put_rock(&game, 0, 300, 200));
    assert_int_equal(play_count(&game, THING_ROCK), 27);
}

TEST(speed_limits_hold_for_each_axis)
{
    game_t game;
    start_alone(&game, "arcade", 1);
    ship_of(&game)->heading_deg = 45;
    ship_of(&game)->velocity = (point_t){ 490, 490 };
    play_ticks(&game, BUTTON_THRUST, 20);
    assert_near(point_length(ship_of(&game)->velocity), 0.48 * W * sqrt(2), 0.1);
    ship_of(&game)->heading_deg = 0;
    play_ticks(&game, BUTTON_FIRE, 1);
    assert_near(play_find(&game, THING_SHOT, 0)->velocity.x, 0.83 * W, 0.1);
}

TEST(hyperspace_is_riskier_with_fewer_rocks)
{
    static const int CASES[][2] = { { 4, 8 }, { 12, 4 }, { 19, 0 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        int lost = 0;
        for (uint64_t seed = 0; seed < 320; seed++) {
            game_t game;
            start_alone(&game, "arcade", seed);
            remove_all(&game, THING_ROCK);
            for (int rock = 0; rock < CASES[i][0]; rock++) {
                put_rock(&game, 2, 512, 0);
            }
            ship_of(&game)->velocity.x = 100;
            play_ticks(&game, BUTTON_HYPERSPACE, 1);
            play_for(&game, 0, 0.77f);
            assert_int_equal(play_count(&game, THING_SHIP), 0);
            play_ticks(&game, 0, 2);
            lost += 3 - game.asteroids.seats[0].lives;
            if (game.asteroids.seats[0].lives == 3) {
                assert_between(fabsf(ship_of(&game)->position.y), 0.001, 384 - 0.09 * W);
                assert_near(ship_of(&game)->velocity.x, 0, 0);
            }
        }
        assert_near(lost, 10 * CASES[i][1], 6 * sqrt(CASES[i][1]));
    }
}

TEST(only_the_arcade_has_hyperspace)
{
    game_t game;
    start_alone(&game, "drift", 1);
    play_ticks(&game, BUTTON_HYPERSPACE, 5);
    assert_int_equal(play_count(&game, THING_SHIP), 1);
}

TEST(the_ship_breaks_apart_and_returns_once_the_centre_is_clear)
{
    game_t game;
    start_alone(&game, "arcade", 1);
    crash(&game);
    assert_int_equal(game.points[0], 100);
    play_for(&game, 0, 1);
    display_list_t list = { 0 };
    game_draw(&game, (art_t){ 0 }, &list);
    int pieces = 0;
    for (size_t i = 0; i < list.count; i++) {
        pieces += point_length(list.segments[i].from) < 0.15f;
    }
    assert_int_equal(pieces, 4);
    display_list_free(&list);
    double wait_s;
    PLAY_UNTIL(&game, play_count(&game, THING_SHIP), wait_s);
    assert_near(1 + wait_s, 3.1 + 0.26, 0.03);

    crash(&game);
    put_rock(&game, 0, 28, 100)->velocity.x = 10;
    PLAY_UNTIL(&game, play_count(&game, THING_SHIP), wait_s);
    assert_near(wait_s, 10, 0.03);

    crash(&game);
    PLAY_UNTIL(&game, game.over, wait_s);
    assert_near(wait_s, 3.1, 0.03);
}

TEST(every_ten_thousand_points_bring_a_life_and_the_display_wraps)
{
    game_t game;
    start_alone(&game, "arcade", 1);
    for (int rock = 1; rock <= 1002; rock++) {
        const unsigned cues = shoot_rock(&game, put_rock(&game, 2, 200, 200));
        assert_int_equal(game.asteroids.seats[0].lives, 3 + rock / 100);
        assert_int_equal(cues >> CUE_REWARD & 1, rock % 100 == 0);
    }
    assert_true(game_says(&game, "200"));
    assert_false(game_says(&game, "100200"));
}

TEST(two_players_take_turns_with_their_own_rocks_and_scores)
{
    game_t game;
    game_start(&game, (game_setup_t){ .rule_set = RULE_SETS, .seed = 1, .players = 2 });
    remove_all(&game, THING_ROCK);
    put_rock(&game, 0, 300, 300);
    game.asteroids.seats[1].lives = 1;
    static const int TURNS[] = { 0, 1, 0, 0 };
    double wait_s;
    for (size_t turn = 0; turn < COUNT_OF(TURNS); turn++) {
        if (turn < 3) {
            PLAY_UNTIL(&game, game.asteroids.phase == SHIP_ANNOUNCED, wait_s);
            assert_true(game_says(&game, "PLAYER"));
        }
        PLAY_UNTIL(&game, play_count(&game, THING_SHIP), wait_s);
        assert_int_equal(ship_of(&game)->owner, TURNS[turn]);
        assert_int_equal(play_count(&game, THING_ROCK), TURNS[turn] ? 4 : 1);
        crash(&game);
    }
    PLAY_UNTIL(&game, game.over, wait_s);
    assert_int_equal(game.points[0], 300);
    assert_int_equal(game.points[1], 100);
}

// The ship shrinks to a point, so that it outlives the saucers that are watched.
static thing_t *await_saucer(game_t *game, double *wait_s)
{
    ship_of(game)->radius = 0;
    for (*wait_s = 0; !play_count(game, THING_SAUCER); *wait_s += 1.0 / TICKS_PER_SECOND) {
        assert_between(*wait_s, 0, 60);
        play_ticks(game, 0, 1);
    }
    return play_find(game, THING_SAUCER, OWNER_ENEMY);
}

static void start_with_saucers(game_t *game, uint64_t seed, uint32_t score)
{
    start_alone(game, "arcade", seed);
    saucer_start_wave(game);
    asteroids_seat(game)->score = score;
    play_find(game, THING_ROCK, OWNER_ANY)->radius = 0;
}

TEST(saucers_come_sooner_and_smaller)
{
    game_t game;
    start_with_saucers(&game, 1, 0);
    int small = 0;
    for (int number = 0; number < 25; number++) {
        double wait_s;
        thing_t *saucer = await_saucer(&game, &wait_s);
        assert_near(wait_s, number ? fmax(2.1, 9.1 - 0.39 * (number - 1)) : 8.3, 0.03);
        assert_near(fabsf(saucer->position.x), 512, 2);
        const uint32_t before = game.points[0];
        shoot_rock(&game, saucer);
        const uint32_t points = game.points[0] - before;
        assert_true(points == 200 || (number >= 3 && points == 1000));
        small += points == 1000;
    }
    assert_in_range(small, 14, 22);
}

TEST(a_saucer_crosses_once_on_three_courses_and_fires_steadily)
{
    unsigned courses = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        game_t game;
        double wait_s;
        start_with_saucers(&game, seed, 0);
        await_saucer(&game, &wait_s)->hits = 0;
        int ticks = 1, shots = 0;
        for (; play_count(&game, THING_SAUCER); ticks++) {
            const point_t velocity = play_find(&game, THING_SAUCER, OWNER_ENEMY)->velocity;
            assert_near(fabsf(velocity.x), 0.12 * W, 0.01);
            assert_true(velocity.y == 0 || fabsf(velocity.y) == fabsf(velocity.x));
            courses |= 1u << ((velocity.y > 0) + 2 * (velocity.y < 0));
            if (play_ticks(&game, 0, 1) & 1u << CUE_ENEMY_SHOT) {
                assert_int_equal(ticks, ticks_in(1.2f) + shots++ * ticks_in(0.65f));
            }
            assert_in_range(play_count(&game, THING_SHOT), 0, 2);
        }
        assert_near(ticks / 120.0, 8.33, 0.02);
    }
    assert_int_equal(courses, 7);
}

TEST(the_small_saucer_aims_better_at_a_higher_score)
{
    static const uint32_t SCORES[] = { 30000, 35000 };
    for (size_t i = 0; i < COUNT_OF(SCORES); i++) {
        float worst_deg = 0;
        for (uint64_t seed = 0; seed < 30; seed++) {
            game_t game;
            double wait_s;
            start_with_saucers(&game, seed, SCORES[i]);
            asteroids_seat(&game)->saucer_due_ticks = 1;
            const thing_t *saucer = await_saucer(&game, &wait_s);
            PLAY_UNTIL(&game, play_count(&game, THING_SHOT), wait_s);
            const float flight_deg = angle_of(play_find(&game, THING_SHOT, OWNER_ENEMY)->velocity);
            worst_deg = fmaxf(worst_deg,
                              fabsf(angle_between(angle_of(saucer->position) + 180, flight_deg)));
        }
        assert_between(worst_deg, i ? 6 : 13, i ? 11 : 22);
    }
}

TEST(a_saucer_waits_while_many_rocks_are_being_hit)
{
    for (int rocks = 5; rocks <= 6; rocks++) {
        game_t game;
        start_with_saucers(&game, 1, 0);
        while (play_count(&game, THING_ROCK) < rocks) {
            put_rock(&game, 2, -300, 200);
        }
        play_for(&game, 0, 7);
        shoot_rock(&game, put_rock(&game, 2, 200, 200));
        double wait_s;
        await_saucer(&game, &wait_s);
        assert_near(wait_s, rocks == 6 ? 5.2 : 1.3, 0.03);
    }
}

TEST(what_a_saucer_destroys_scores_nothing_and_it_holds_up_the_wave)
{
    game_t game;
    double wait_s;
    start_with_saucers(&game, 1, 0);
    const point_t place = await_saucer(&game, &wait_s)->position;
    game_t rammed = game;
    put_rock(&rammed, 2, place.x, place.y);
    play_ticks(&rammed, 0, 1);
    assert_int_equal(play_count(&rammed, THING_SAUCER), 0);
    assert_int_equal(rammed.points[0], 0);

    PLAY_UNTIL(&game, play_count(&game, THING_SHOT), wait_s);
    const point_t shot = play_find(&game, THING_SHOT, OWNER_ENEMY)->position;
    remove_all(&game, THING_ROCK);
    put_rock(&game, 2, shot.x, shot.y)->radius = 1;
    play_ticks(&game, 0, 1);
    assert_int_equal(play_count(&game, THING_ROCK) + play_count(&game, THING_SHOT), 0);
    assert_int_equal(game.points[0], 0);
    PLAY_UNTIL(&game, play_count(&game, THING_ROCK), wait_s);
    assert_near(wait_s, 8.33 - 1.2, 0.05);
}

TEST(the_heartbeat_alternates_and_quickens)
{
    game_t game;
    start_alone(&game, "arcade", 1);
    int last_tick = 0, beats = 0;
    for (int tick = 0; tick < ticks_in(50); tick++) {
        const unsigned cues = play_ticks(&game, 0, 1);
        if (cues) {
            assert_int_equal(cues, 1u << (beats++ % 2 ? CUE_BEAT_HIGH : CUE_BEAT_LOW));
            if (tick > 0) {
                assert_near((tick - last_tick) / 120.0,
                            fmax(0.2, 0.85 - 0.65 * last_tick / 120 / 42), 0.01);
            }
            last_tick = tick;
        }
    }
    assert_true(beats > 100);
    crash(&game);
    assert_int_equal(play_for(&game, 0, 3), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_rocks_come_from_the_edges_and_fragments_inherit_their_motion),
        cmocka_unit_test(with_no_free_slot_a_fragment_is_not_made),
        cmocka_unit_test(speed_limits_hold_for_each_axis),
        cmocka_unit_test(hyperspace_is_riskier_with_fewer_rocks),
        cmocka_unit_test(only_the_arcade_has_hyperspace),
        cmocka_unit_test(the_ship_breaks_apart_and_returns_once_the_centre_is_clear),
        cmocka_unit_test(every_ten_thousand_points_bring_a_life_and_the_display_wraps),
        cmocka_unit_test(two_players_take_turns_with_their_own_rocks_and_scores),
        cmocka_unit_test(saucers_come_sooner_and_smaller),
        cmocka_unit_test(a_saucer_crosses_once_on_three_courses_and_fires_steadily),
        cmocka_unit_test(the_small_saucer_aims_better_at_a_higher_score),
        cmocka_unit_test(a_saucer_waits_while_many_rocks_are_being_hit),
        cmocka_unit_test(what_a_saucer_destroys_scores_nothing_and_it_holds_up_the_wave),
        cmocka_unit_test(the_heartbeat_alternates_and_quickens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
