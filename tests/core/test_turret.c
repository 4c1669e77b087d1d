// The turret's controls and its defence game, measured in play.
#include "tests/support/game_play.h"

#include "core/turret/turret.h"

static tick_input_t pointing(float angle_deg)
{
    const point_t place = angle_vector(angle_deg, 20000);
    return (tick_input_t){ .pointer_down = true,
                           .pointer_x = (int16_t)place.x,
                           .pointer_y = (int16_t)place.y };
}

static void hold(game_t *game, tick_input_t input, float duration_s)
{
    for (int tick = 0; tick < ticks_in(duration_s); tick++) {
        game_tick(game, &input);
    }
}

TEST(the_barrel_turns_the_shorter_way_and_stops_exactly)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    hold(&game, pointing(330), 1);
    assert_near(angle_between(game.turret.barrel_deg, 0), 0, 0.001);
    hold(&game, pointing(330), 0.25f);
    assert_near(game.turret.barrel_deg, 337.5, 0.01);
    hold(&game, pointing(0), 0.3f);
    assert_true(game.turret.barrel_deg == 0);
    const tick_input_t odd = pointing(12.34f);
    hold(&game, odd, 0.5f);
    assert_true(game.turret.barrel_deg == angle_of(pointer_of(&odd)));
}

TEST(a_lifted_pointer_sends_the_barrel_straight_up_without_firing)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    tick_input_t input = pointing(180);
    hold(&game, input, 1.5f);
    input.pointer_down = false;
    hold(&game, input, 0.5f);
    assert_near(game.turret.barrel_deg, 135, 0.01);
    hold(&game, input, 1);
    assert_true(game.turret.barrel_deg == 90);
    assert_int_equal(game.world.thing_count, 0);
}

TEST(it_fires_four_times_a_second_once_within_five_degrees)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    const tick_input_t input = pointing(180);
    for (int tick = 1; tick < 1000; tick++) {
        game_tick(&game, &input);
        assert_int_equal(game.world.cues != 0, tick >= 114 && (tick - 114) % 30 == 0);
        assert_in_range(game.world.thing_count, 0, 2);
    }
}

TEST(a_shot_flies_along_the_barrel_past_the_edge_to_its_range)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    hold(&game, pointing(90), TICK_S);
    const float start = play_find(&game, THING_SHOT, 0)->position.y - 512 * TICK_S;
    float end = 0;
    while (play_count(&game, THING_SHOT)) {
        const thing_t *shot = play_find(&game, THING_SHOT, 0);
        assert_true(point_equal(shot->velocity, (point_t){ 0, 512 }));
        end = shot->position.y;
        play_ticks(&game, 0, 1);
    }
    assert_between(end - start, 250 - 512 * TICK_S, 250);
}

TEST(a_stick_or_keys_aim_and_fire_too)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    hold(&game, (tick_input_t){ .buttons = { BUTTON_LEFT }, .stick_x = -9000, .stick_y = 9000 }, 1);
    assert_near(game.turret.barrel_deg, 135, 0.001);
    assert_true(play_count(&game, THING_SHOT) > 0);
    assert_int_equal(play_for(&game, BUTTON_RIGHT, 1), 0);
    play_for(&game, 0, 0.5f);
    assert_int_equal(play_for(&game, BUTTON_FIRE << 8, 2), 1u << CUE_SHOT);
    assert_near(game.turret.barrel_deg, 45, 0.01);
    play_for(&game, 0, 2);
    assert_true(game.turret.barrel_deg == 90);
}

TEST(the_beam_draws_a_cursor_at_a_hovering_pointer)
{
    game_t game;
    play_start(&game, "turret", "practice", 1);
    hold(&game, (tick_input_t){ .pointer_x = INPUT_AXIS_MAX / 2, .pointer_y = -INPUT_AXIS_MAX / 4 },
         TICK_S);
    display_list_t list = { 0 };
    game_draw(&game, (art_t){ 0 }, &list);
    int near = 0;
    for (size_t i = 0; i < list.count; i++) {
        const point_t middle = point_lerp(list.segments[i].from, list.segments[i].to, 0.5f);
        near += point_distance(middle, (point_t){ 0.5f, -0.25f }) < 0.001f;
    }
    assert_int_equal(near, 2);
    display_list_free(&list);
}

TEST(the_practice_pilot_sweeps_all_round_with_nothing_to_shoot)
{
    game_t game;
    game_start(&game,
               (game_setup_t){ .rule_set = rule_set_find("turret", "practice"), .demo = true });
    unsigned quadrants = 0;
    for (int tick = 0; tick < ticks_in(60); tick++) {
        quadrants |= play_ticks(&game, 0, 1) ? 1u << (int)(game.turret.barrel_deg / 90) : 0;
        assert_int_equal(play_count(&game, THING_ATTACKER), 0);
    }
    assert_int_equal(quadrants, 15);
}

// A defence game in which only the test sends attackers.
static void start_quiet(game_t *game)
{
    play_start(game, "turret", "defence", 1);
    play_ticks(game, 0, 1);
    game->turret.rest_ticks = INT32_MAX;
}

static thing_t *send(game_t *game, attacker_t type, int armour, float angle_deg)
{
    return world_add(&game->world, (thing_t){ .kind = THING_ATTACKER,
                                              .owner = OWNER_ENEMY,
                                              .type = (int)type,
                                              .look = 1,
                                              .armour = armour,
                                              .radius = 7,
                                              .edge = EDGE_IGNORED,
                                              .position = angle_vector(angle_deg, 105) });
}

static int layers(const game_t *game)
{
    int sum = 0;
    for (int sector = 0; sector < SHIELD_SECTORS; sector++) {
        sum += game->turret.shields[sector];
    }
    return sum;
}

TEST(attackers_move_in_different_ways)
{
    float sweep_deg[ATTACKER_BOLT] = { 0 }, net_deg[ATTACKER_BOLT], distance[ATTACKER_BOLT];
    for (attacker_t type = 0; type < ATTACKER_BOLT; type++) {
        game_t game;
        start_quiet(&game);
        const thing_t *attacker = send(&game, type, 0, 0);
        for (int step = 0; step < 26; step++) {
            const float before_deg = angle_of(attacker->position);
            play_for(&game, 0, 0.1f);
            sweep_deg[type] += fabsf(angle_between(before_deg, angle_of(attacker->position)));
        }
        net_deg[type] = fabsf(angle_between(0, angle_of(attacker->position)));
        distance[type] = point_length(attacker->position);
        assert_int_equal(play_count(&game, THING_ATTACKER), type == ATTACKER_GUNSHIP ? 2 : 1);
    }
    assert_true(sweep_deg[ATTACKER_DART] == 0 && distance[ATTACKER_DART] < 50);
    assert_true(sweep_deg[ATTACKER_WEAVER] > 30 && net_deg[ATTACKER_WEAVER] < 10);
    assert_true(net_deg[ATTACKER_SPINNER] > 50 && distance[ATTACKER_SPINNER] < 80);
    assert_true(sweep_deg[ATTACKER_HULK] == 0 && distance[ATTACKER_HULK] > 80);
    assert_true(net_deg[ATTACKER_GUNSHIP] > 20 && distance[ATTACKER_GUNSHIP] > 85);
}

TEST(shields_wear_down_and_then_the_turret_falls)
{
    game_t game;
    start_quiet(&game);
    double wait_s;
    for (int hit = 1; hit <= 3; hit++) {
        game.turret.shield_deg = 0;
        send(&game, ATTACKER_DART, 0, 45);
        PLAY_UNTIL(&game, !play_count(&game, THING_ATTACKER), wait_s);
        assert_int_equal(layers(&game), hit < 3 ? 12 - hit : 10);
        play_for(&game, 0, 3);
        assert_int_equal(game.over, hit == 3);
    }
}

TEST(armour_takes_shots_a_streak_multiplies_and_a_pod_mends)
{
    game_t game;
    start_quiet(&game);
    send(&game, ATTACKER_HULK, 3, 90);
    hold(&game, pointing(90), 0.75f);
    assert_int_equal(game.points[0], 0);
    hold(&game, pointing(90), 0.25f);
    assert_int_equal(game.points[0], 200);
    for (int kill = 0; kill < 8; kill++) {
        send(&game, ATTACKER_DART, 0, 90);
        hold(&game, pointing(90), 0.5f);
    }
    assert_int_equal(game.points[0], 200 + 7 * 50 + 2 * 50);

    send(&game, ATTACKER_HULK, 3, 200);
    play_for(&game, 0, 10);
    assert_int_equal(layers(&game), 10);
    assert_int_equal(turret_multiplier(&game.turret), 1);
    send(&game, ATTACKER_POD, 0, 90);
    hold(&game, pointing(90), 0.5f);
    assert_int_equal(layers(&game), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_barrel_turns_the_shorter_way_and_stops_exactly),
        cmocka_unit_test(a_lifted_pointer_sends_the_barrel_straight_up_without_firing),
        cmocka_unit_test(it_fires_four_times_a_second_once_within_five_degrees),
        cmocka_unit_test(a_shot_flies_along_the_barrel_past_the_edge_to_its_range),
        cmocka_unit_test(a_stick_or_keys_aim_and_fire_too),
        cmocka_unit_test(the_beam_draws_a_cursor_at_a_hovering_pointer),
        cmocka_unit_test(the_practice_pilot_sweeps_all_round_with_nothing_to_shoot),
        cmocka_unit_test(attackers_move_in_different_ways),
        cmocka_unit_test(shields_wear_down_and_then_the_turret_falls),
        cmocka_unit_test(armour_takes_shots_a_streak_multiplies_and_a_pod_mends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
