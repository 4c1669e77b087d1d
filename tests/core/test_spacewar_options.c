// The operator's gravity and speed, and skipping the end of a round.
#include "tests/support/game_play.h"

#include "core/spacewar/spacewar.h"

static void start(game_t *game, game_setup_t setup, int gravity_percent, int speed_percent)
{
    setup.rule_set = rule_set_find("spacewar", "classic");
    assert_true(settings_set_value(&setup.settings, SETTING_GRAVITY, gravity_percent));
    assert_true(settings_set_value(&setup.settings, SETTING_SPEED, speed_percent));
    game_start(game, setup);
}

static double time_to_fall_s(int gravity_percent, int speed_percent)
{
    game_t game;
    start(&game, (game_setup_t){ .players = 2 }, gravity_percent, speed_percent);
    double elapsed_s;
    PLAY_UNTIL(&game, game.spacewar.crafts[0].phase == CRAFT_LOST, elapsed_s);
    return elapsed_s;
}

TEST(a_fall_takes_the_time_that_gravity_and_speed_give_it)
{
    const double usual_s = time_to_fall_s(100, 100);
    assert_near(time_to_fall_s(25, 100) / usual_s, 2, 0.02);
    assert_near(time_to_fall_s(100, 200) / usual_s, 0.5, 0.01);
}

TEST(with_no_gravity_there_is_no_sun_to_hit)
{
    game_t game;
    start(&game, (game_setup_t){ .players = 2 }, 0, 100);
    thing_t *ship = play_find(&game, THING_SHIP, 0);
    ship->position = (point_t){ -50, 0 };
    ship->velocity = (point_t){ 50, 0 };
    play_for(&game, 0, 2);
    assert_near(play_find(&game, THING_SHIP, 0)->position.x, 50, 1);
}

TEST(the_computer_keeps_out_of_the_sun_under_any_rules)
{
    const rule_set_t *classic = rule_set_find("spacewar", "classic");
    for (settings_t settings = { 0 }; settings_next_rules(&settings);) {
        if (!rule_set_takes(classic, &settings)) {
            continue;
        }
        for (int level = 1; level <= LEVEL_COUNT; level++) {
            game_t game;
            game_start(&game, (game_setup_t){ classic, 1, 1, level, .settings = settings });
            // It has nothing to do but fly: the other ship stays away, and neither can shoot.
            game.spacewar.crafts[1].torpedoes = 0;
            for (int tick = 0; tick < ticks_in(40); tick++) {
                play_find(&game, THING_SHIP, 0)->position = (point_t){ 500, 500 };
                play_find(&game, THING_SHIP, 0)->velocity = (point_t){ 0, 0 };
                play_ticks(&game, 0, 1);
                if (game.spacewar.crafts[1].phase == CRAFT_LOST) {
                    fail_msg("level %d is lost after %d ticks at gravity %d and speed %d", level,
                             tick, settings_value(&settings, SETTING_GRAVITY),
                             settings_value(&settings, SETTING_SPEED));
                }
            }
        }
    }
}

// Player 2 falls into the sun, while player 1 is in orbit or about to fall too.
static void lose_second_ship(game_t *game, unsigned rules_version, bool first_is_safe)
{
    start(game, (game_setup_t){ .players = 2, .rules_version = rules_version }, 100, 100);
    play_find(game, THING_SHIP, 1)->position = (point_t){ 0, 0 };
    if (!first_is_safe) {
        play_find(game, THING_SHIP, 0)->position = (point_t){ 100, 0 };
    }
    play_ticks(game, 0, 2);
    assert_int_equal(game->spacewar.crafts[1].phase, CRAFT_LOST);
}

static bool skips(game_t *game, int player)
{
    const int round = game->spacewar.round;
    play_ticks(game, (unsigned)BUTTON_FIRE << 8 * player, 2);
    play_ticks(game, 0, 1);
    return game->spacewar.round > round;
}

TEST(either_player_can_skip_the_wait_after_a_second)
{
    for (int player = 0; player < PLAYER_COUNT; player++) {
        game_t game;
        lose_second_ship(&game, 0, true);
        assert_false(skips(&game, 1));
        play_for(&game, 0, 1);
        assert_true(SPACEWAR.can_skip(&game) && skips(&game, player));
        assert_true(game.spacewar.wins[0] == 1 && game.spacewar.wins[1] == 0);
        assert_int_equal(play_count(&game, THING_SHOT), 0);
    }
}

TEST(skipping_saves_no_survivor_from_the_sun_or_a_torpedo)
{
    game_t game;
    lose_second_ship(&game, 0, false);
    play_for(&game, 0, 1.1f);
    assert_int_equal(game.spacewar.crafts[0].phase, CRAFT_FLYING);
    assert_false(skips(&game, 0));

    lose_second_ship(&game, 0, true);
    play_for(&game, 0, 1.1f);
    const thing_t gunner = { .owner = 1, .position = { -300, 300 } };
    world_add(&game.world, gun_shot(&spacewar_rules(&game)->gun, &gunner, 0));
    assert_false(skips(&game, 0));
}

TEST(a_game_under_the_first_rules_cannot_be_skipped)
{
    game_t game;
    lose_second_ship(&game, 1, true);
    play_for(&game, 0, 2);
    assert_false(SPACEWAR.can_skip(&game) || skips(&game, 0) || skips(&game, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_takes_the_time_that_gravity_and_speed_give_it),
        cmocka_unit_test(with_no_gravity_there_is_no_sun_to_hit),
        cmocka_unit_test(the_computer_keeps_out_of_the_sun_under_any_rules),
        cmocka_unit_test(either_player_can_skip_the_wait_after_a_second),
        cmocka_unit_test(skipping_saves_no_survivor_from_the_sun_or_a_torpedo),
        cmocka_unit_test(a_game_under_the_first_rules_cannot_be_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
