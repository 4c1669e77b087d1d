// The rules of both duels, measured in play.
#include "tests/support/game_play.h"

#include "core/spacewar/spacewar.h"

enum { BOTH = 0x101 }; // times a button: both players hold it

static thing_t *ship(game_t *game, int player)
{
    return play_find(game, THING_SHIP, player);
}

static thing_t *put_missile(game_t *game, int owner, float x, float y)
{
    thing_t missile = gun_shot(&spacewar_rules(game)->gun, &(thing_t){ .owner = owner }, 0);
    missile.position = (point_t){ x, y };
    missile.velocity = (point_t){ 0, 0 };
    return world_add(&game->world, missile);
}

// Plays with both ships held still, away from the sun and from each other's fire.
static unsigned play_moored(game_t *game, unsigned buttons, int ticks)
{
    unsigned cues = 0;
    for (int tick = 0; tick < ticks; tick++) {
        for (thing_t *thing = game->world.things;
             thing < game->world.things + game->world.thing_count; thing++) {
            if (thing->kind == THING_SHIP) {
                thing->position = (point_t){ thing->owner ? -300 : 300, thing->owner ? -200 : 200 };
                thing->velocity = (point_t){ 0, 0 };
            }
        }
        cues |= play_ticks(game, buttons, 1);
    }
    return cues;
}

static void assert_pose(const thing_t *thing, float x, float y, float heading_deg)
{
    assert_true(point_equal(thing->position, (point_t){ x, y }));
    assert_true(point_length(thing->velocity) == 0 && thing->heading_deg == heading_deg);
}

TEST(ships_start_opposite_each_other)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    assert_pose(ship(&game, 0), 256, 256, 270);
    assert_pose(ship(&game, 1), -256, -256, 90);
    play_start(&game, "spacewar", "open", 1);
    play_for(&game, 0, 5);
    assert_pose(ship(&game, 0), 0, 200, 180);
    assert_pose(ship(&game, 1), 0, -200, 0);
}

TEST(each_player_flies_their_own_ship_in_open_space)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    play_for(&game, BUTTON_THRUST | BUTTON_LEFT << 8, 1);
    assert_near(ship(&game, 0)->velocity.x, -50, 0.01);
    assert_near(ship(&game, 1)->heading_deg, 50, 0.01);
    play_for(&game, BUTTON_THRUST | (BUTTON_LEFT | BUTTON_RIGHT | BUTTON_HYPERSPACE) << 8, 4);
    assert_near(ship(&game, 0)->velocity.x, -150, 0.01);
    assert_near(ship(&game, 0)->position.x, 1024 - 225 - 300, 1);
    assert_near(ship(&game, 1)->heading_deg, 50, 0.01);
}

TEST(missiles_leave_three_a_second_and_twelve_at_most)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    ship(&game, 0)->velocity.y = 7;
    for (int tick = 0; tick < ticks_in(6); tick++) {
        play_ticks(&game, BUTTON_FIRE, 1);
        assert_int_equal(play_count(&game, THING_SHOT), tick < 440 ? 1 + tick / 40 : 12);
    }
    assert_true(point_equal(play_find(&game, THING_SHOT, 0)->velocity, (point_t){ -50, 7 }));
    assert_true(game_says(&game, "38") && game_says(&game, "50"));
}

TEST(a_missile_is_spent_by_distance_or_time)
{
    static const float CASES[][2] = { { 200, 1.4f * 1024 / 200 }, { 10, 30 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_t game;
        play_start(&game, "spacewar", "open", 1);
        put_missile(&game, 0, 0, 0)->velocity.x = CASES[i][0];
        double life_s;
        PLAY_UNTIL(&game, !play_count(&game, THING_SHOT), life_s);
        assert_near(life_s, CASES[i][1], 0.02);
    }
}

TEST(ammunition_runs_out_and_that_ends_the_round)
{
    static const struct {
        const char *rules;
        int rounds;
        float ending_s;
    } CASES[] = { { "classic", 32, 9.6f }, { "open", 50, 3 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_t game;
        play_start(&game, "spacewar", CASES[i].rules, 1);
        int fired = 0, ticks = 0, last_shot = 0;
        for (; game.spacewar.round == 1; ticks++) {
            if (play_moored(&game, BOTH * BUTTON_FIRE, 1) & 1u << CUE_SHOT) {
                assert_int_equal(ticks, fired++ * (i ? 40 : 96));
                last_shot = ticks;
                game.world.thing_count = 2;
            }
        }
        assert_int_equal(fired, CASES[i].rounds);
        assert_near((ticks - last_shot) / 120.0, CASES[i].ending_s, 0.03);
        assert_true(game.spacewar.wins[0] == 1 && game.spacewar.wins[1] == 1);
    }
}

TEST(things_within_reach_both_explode)
{
    for (int open = 0; open < 2; open++) {
        for (int miss = 0; miss < 2; miss++) {
            const float reach = (open ? 20.0f : 12.0f) + (miss ? 0.1f : -0.1f);
            game_t game;
            play_start(&game, "spacewar", open ? "open" : "classic", 1);
            const game_t fresh = game;
            const point_t first = ship(&game, 0)->position;
            put_missile(&game, 1, first.x + reach, first.y);
            put_missile(&game, 0, 400, 0);
            put_missile(&game, 1, 400, reach);
            play_ticks(&game, 0, 1);
            assert_int_equal(game.world.thing_count, miss ? 5 : 1);

            game = fresh;
            ship(&game, 1)->position = (point_t){ first.x, first.y - reach };
            play_ticks(&game, 0, 1);
            assert_int_equal(game.world.thing_count, miss ? 2 : 0);
        }
    }
}

TEST(own_missiles_spare_each_other_only_in_open_space)
{
    for (int open = 0; open < 2; open++) {
        game_t game;
        play_start(&game, "spacewar", open ? "open" : "classic", 1);
        put_missile(&game, 0, 400, 0);
        put_missile(&game, 0, 400, 5);
        play_ticks(&game, 0, 1);
        assert_int_equal(play_count(&game, THING_SHOT), 2 * open);
    }
}

TEST(a_missile_spares_its_ship_at_launch_but_not_later)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    play_ticks(&game, BUTTON_FIRE | BUTTON_THRUST, 1);
    play_for(&game, BUTTON_THRUST, 1.9f);
    assert_int_equal(play_count(&game, THING_SHIP), 2);
    play_for(&game, BUTTON_THRUST, 0.3f);
    assert_null(world_find(&game.world, THING_SHIP, 0));
}

TEST(many_collisions_in_one_tick_remove_only_those_in_them)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    for (int i = 0; i < 4; i++) {
        const float x = 100 * (float)i - 200;
        put_missile(&game, 0, x, 0);
        put_missile(&game, i % 2, x, 80)->look = 1;
        put_missile(&game, 1, x, 15);
        put_missile(&game, 1, x, -15);
    }
    play_ticks(&game, 0, 1);
    assert_int_equal(game.world.thing_count, 6);
    for (size_t i = 2; i < 6; i++) {
        assert_int_equal(game.world.things[i].look, 1);
    }
}

TEST(a_knot_of_harmless_missiles_hides_no_hit)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    for (int i = 0; i < 23; i++) {
        put_missile(&game, i % 2, i % 2 ? 300 : -300, 0);
    }
    put_missile(&game, 1, 21, 200)->velocity.x = -200;
    play_ticks(&game, 0, 1);
    assert_null(world_find(&game.world, THING_SHIP, 0));
    assert_int_equal(play_count(&game, THING_SHOT), 23);
}

TEST(an_idle_ship_falls_into_the_sun_and_nobody_scores)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    double wait_s;
    PLAY_UNTIL(&game, !play_count(&game, THING_SHIP), wait_s);
    assert_near(wait_s, 17, 0.3);
    PLAY_UNTIL(&game, play_count(&game, THING_SHIP), wait_s);
    assert_near(wait_s, 9.6, 0.03);
    assert_int_equal(game.spacewar.wins[0] + game.spacewar.wins[1], 0);
    assert_pose(ship(&game, 0), 256, 256, 270);
}

TEST(a_low_circular_orbit_takes_twenty_seconds)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    ship(&game, 0)->position = (point_t){ 128, 0 };
    ship(&game, 0)->velocity = (point_t){ 0, 40 };
    play_for(&game, 0, 20.1f);
    assert_near(point_distance(ship(&game, 0)->position, (point_t){ 128, 0 }), 0, 1);
}

TEST(thrust_balances_gravity_at_a_quarter_width_until_the_fuel_is_gone)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    play_for(&game, BUTTON_LEFT, 2.5f);
    assert_near(ship(&game, 0)->heading_deg, 90, 0.01);
    ship(&game, 0)->position = (point_t){ 0, 256 };
    ship(&game, 0)->velocity = (point_t){ 0, 0 };
    play_for(&game, BUTTON_THRUST, 5);
    assert_near(ship(&game, 0)->position.y, 256, 0.1);
    play_moored(&game, BUTTON_THRUST, ticks_in(50) - 1);
    assert_true(play_moored(&game, BUTTON_THRUST, 1) & 1u << CUE_THRUST);
    assert_int_equal(play_moored(&game, BUTTON_THRUST, 100), 0);
}

TEST(a_torpedo_flies_straight_through_the_sun_and_then_bursts)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 1);
    ship(&game, 0)->position = (point_t){ 0, 400 };
    play_ticks(&game, BUTTON_FIRE, 1);
    assert_near(play_find(&game, THING_SHOT, 0)->position.y, 400 - 32 - 80 / 120.0, 0.01);
    play_ticks(&game, 0, ticks_in(4.8f) - 2);
    assert_near(play_find(&game, THING_SHOT, 0)->position.y, 400 - 32 - 384, 1);
    play_ticks(&game, 0, 1);
    assert_int_equal(play_count(&game, THING_SHOT), 0);
    assert_int_equal(game.world.burst_count, 1);
}

TEST(hyperspace_hides_then_exposes_then_recharges)
{
    game_t game;
    play_start(&game, "spacewar", "classic", 2);
    play_ticks(&game, BUTTON_LEFT | BUTTON_RIGHT, 1);
    double wait_s;
    PLAY_UNTIL(&game, play_count(&game, THING_SHIP) == 2, wait_s);
    assert_near(wait_s, 1.6, 0.01);

    game_t hit = game;
    put_missile(&hit, 1, ship(&hit, 0)->position.x, ship(&hit, 0)->position.y);
    play_ticks(&hit, 0, 1);
    assert_int_equal(play_count(&hit, THING_SHIP), 1);

    assert_int_equal(play_for(&game, BUTTON_FIRE | BUTTON_THRUST, 3.2f), 0);
    assert_between(point_length(ship(&game, 0)->velocity), 0.1, 40 * sqrt(2));
    assert_int_equal(play_moored(&game, BUTTON_HYPERSPACE, ticks_in(6.4f) - 1), 0);
    assert_int_equal(play_moored(&game, BUTTON_HYPERSPACE, 1), 1u << CUE_HYPERSPACE);
}

TEST(the_nth_return_explodes_n_times_in_eight)
{
    int tried[10] = { 0 }, lost[10] = { 0 };
    for (uint64_t seed = 0; seed < 100; seed++) {
        game_t game;
        play_start(&game, "spacewar", "classic", seed);
        int jumps = 0;
        while (game.spacewar.crafts[0].phase != CRAFT_LOST) {
            jumps++;
            tried[jumps]++;
            assert_in_range(jumps, 1, 8);
            game.spacewar.crafts[0].recharge_ticks = 0;
            play_moored(&game, BUTTON_HYPERSPACE, 1);
            play_moored(&game, 0, ticks_in(4.8f));
        }
        lost[jumps]++;
    }
    for (int jump = 1; jump <= 4; jump++) {
        assert_near((double)lost[jump] / tried[jump], jump / 8.0, 0.13);
    }
}

static void win_round(game_t *game, bool first, bool second)
{
    const int round = game->spacewar.round;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        if (!(player ? second : first)) {
            put_missile(game, 1 - player, ship(game, player)->position.x,
                        ship(game, player)->position.y);
        }
    }
    double wait_s;
    PLAY_UNTIL(game, game->over || game->spacewar.round > round, wait_s);
}

TEST(a_match_has_five_rounds_and_a_tie_adds_one)
{
    game_t game;
    play_start(&game, "spacewar", "open", 1);
    for (int round = 0; round < 5; round++) {
        win_round(&game, round<2, round> 2);
        assert_false(game.over);
    }
    win_round(&game, false, true);
    assert_true(game.over);
    assert_true(game.spacewar.wins[0] == 2 && game.spacewar.wins[1] == 3);
    assert_int_equal(game.points[1], 3 * 1500);
    assert_string_equal(SPACEWAR.verdict(&game), "PLAYER 2 WINS");
}

TEST(a_second_person_takes_over_from_the_computer_unless_one_player_was_asked_for)
{
    for (int players = 0; players < 2; players++) {
        game_t game;
        game_start(&game, (game_setup_t){ .rule_set = rule_set_find("spacewar", "open"),
                                          .players = players });
        play_for(&game, 0, 3);
        assert_true(ship(&game, 1)->heading_deg != 0);
        play_for(&game, BUTTON_LEFT << 8, 0.2f);
        assert_near(ship(&game, 0)->heading_deg, players ? 190 : 180, 0.01);
        const float heading_deg = ship(&game, 1)->heading_deg;
        play_for(&game, 0, 0.5f);
        assert_int_equal(ship(&game, 1)->heading_deg == heading_deg, players == 0);
    }
}

TEST(the_computer_holds_an_orbit_at_every_level)
{
    for (uint64_t seed = 0; seed < 9; seed++) {
        game_t game;
        game_start(&game, (game_setup_t){ rule_set_find("spacewar", NULL), .seed = seed, 1,
                                          1 + (int)seed % 3, false });
        game.spacewar.crafts[1].torpedoes = 0;
        ship(&game, 0)->kind = THING_GONE;
        game.spacewar.crafts[0] =
            (craft_t){ .phase = CRAFT_HIDDEN, .phase_ticks = INT32_MAX, .torpedoes = 1 };
        for (int second = 0; second < 120; second++) {
            play_for(&game, 0, 1);
            assert_between(point_length(ship(&game, 1)->position), 45, 500);
        }
    }
}

TEST(the_hard_computer_leads_a_crossing_ship)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        game_t game;
        game_start(&game,
                   (game_setup_t){ rule_set_find("spacewar", "open"), .seed = seed, 1, 3, false });
        ship(&game, 0)->position = (point_t){ 150, -290 };
        ship(&game, 0)->velocity = (point_t){ 0, 25 };
        double wait_s;
        PLAY_UNTIL(&game, play_count(&game, THING_SHOT), wait_s);
        const thing_t *missile = play_find(&game, THING_SHOT, 1);
        thing_t standing = *ship(&game, 0);
        assert_between(time_to_touch(&game.world.field, missile, &standing, 0), 0, 6);
        standing.velocity = (point_t){ 0, 0 };
        assert_true(time_to_touch(&game.world.field, missile, &standing, 0) == INFINITY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_start_opposite_each_other),
        cmocka_unit_test(each_player_flies_their_own_ship_in_open_space),
        cmocka_unit_test(missiles_leave_three_a_second_and_twelve_at_most),
        cmocka_unit_test(a_missile_is_spent_by_distance_or_time),
        cmocka_unit_test(ammunition_runs_out_and_that_ends_the_round),
        cmocka_unit_test(things_within_reach_both_explode),
        cmocka_unit_test(own_missiles_spare_each_other_only_in_open_space),
        cmocka_unit_test(a_missile_spares_its_ship_at_launch_but_not_later),
        cmocka_unit_test(many_collisions_in_one_tick_remove_only_those_in_them),
        cmocka_unit_test(a_knot_of_harmless_missiles_hides_no_hit),
        cmocka_unit_test(an_idle_ship_falls_into_the_sun_and_nobody_scores),
        cmocka_unit_test(a_low_circular_orbit_takes_twenty_seconds),
        cmocka_unit_test(thrust_balances_gravity_at_a_quarter_width_until_the_fuel_is_gone),
        cmocka_unit_test(a_torpedo_flies_straight_through_the_sun_and_then_bursts),
        cmocka_unit_test(hyperspace_hides_then_exposes_then_recharges),
        cmocka_unit_test(the_nth_return_explodes_n_times_in_eight),
        cmocka_unit_test(a_match_has_five_rounds_and_a_tie_adds_one),
        cmocka_unit_test(
            a_second_person_takes_over_from_the_computer_unless_one_player_was_asked_for),
        cmocka_unit_test(the_computer_holds_an_orbit_at_every_level),
        cmocka_unit_test(the_hard_computer_leads_a_crossing_ship),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
