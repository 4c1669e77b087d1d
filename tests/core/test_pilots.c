// Contests over twenty seeds.
#include "tests/support/game_play.h"

enum { SEEDS = 20, PLAY_BUTTONS = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_THRUST | BUTTON_FIRE };

typedef struct {
    uint32_t points;
    int ships_lost;
} tally_t;

static tally_t play_solo(const rule_set_t *set, uint64_t seed, bool piloted, float duration_s)
{
    game_t game;
    game_start(&game, (game_setup_t){ .rule_set = set, .seed = seed, .demo = piloted });
    dice_t dice = { seed };
    tick_input_t input = { 0 };
    tally_t result = { 0 };
    while (!game.over && game.world.tick < (uint32_t)ticks_in(duration_s)) {
        const int ships = play_count(&game, THING_SHIP), lives = game.asteroids.seats[0].lives;
        play_randomly(&dice, PLAY_BUTTONS, &input);
        game_tick(&game, &input);
        result.ships_lost += play_count(&game, THING_SHIP) < ships &&
                             (lives == 0 || game.asteroids.seats[0].lives < lives);
    }
    result.points = game.points[0];
    return result;
}

TEST(each_pilot_outscores_a_random_player)
{
    for (const rule_set_t *set = RULE_SETS; set < RULE_SETS + RULE_SET_COUNT; set++) {
        if (set->type->has_opponent || !set->scored) {
            continue;
        }
        tally_t pilot = { 0 }, random = { 0 };
        int wins = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            const tally_t good = play_solo(set, seed, true, 40),
                          bad = play_solo(set, seed, false, 40);
            wins += good.points > bad.points;
            pilot = (tally_t){ pilot.points + good.points, pilot.ships_lost + good.ships_lost };
            random = (tally_t){ random.points + bad.points, random.ships_lost + bad.ships_lost };
        }
        print_message("%s: pilot %u points, %d ships lost; random %u, %d\n", set->name,
                      pilot.points / SEEDS, pilot.ships_lost, random.points / SEEDS,
                      random.ships_lost);
        assert_in_range(wins, SEEDS - 1, SEEDS);
        assert_true(pilot.points > 2 * random.points);
        assert_true(3 * pilot.ships_lost <= random.ships_lost);
    }
}

// One round for each seed. A level of 0 is a random player.
static void assert_beats(const char *rules, int better, int worse)
{
    int wins[PLAYER_COUNT] = { 0 };
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        game_t game;
        play_start(&game, "spacewar", rules, seed);
        const int seat = (int)seed % 2;
        game.spacewar.levels[seat] = better;
        game.spacewar.levels[1 - seat] = worse;
        dice_t dice = { seed };
        tick_input_t input = { 0 };
        while (game.spacewar.round == 1) {
            assert_true(game.world.tick < (uint32_t)ticks_in(600));
            play_randomly(&dice, PLAY_BUTTONS, &input);
            game_tick(&game, &input);
        }
        wins[0] += game.spacewar.wins[seat];
        wins[1] += game.spacewar.wins[1 - seat];
    }
    print_message("%s: level %d wins %d, level %d wins %d\n", rules, better, wins[0], worse,
                  wins[1]);
    assert_true(wins[0] >= 14 && wins[0] > 3 * wins[1]);
}

TEST(the_spacewar_pilot_beats_a_random_player)
{
    assert_beats("classic", 3, 0);
    assert_beats("open", 3, 0);
}

TEST(the_hard_opponent_beats_the_easy_one)
{
    assert_beats("classic", 3, 1);
    assert_beats("open", 3, 1);
}

TEST(the_siege_grows_until_the_pilot_falls)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        game_t game;
        game_start(&game, (game_setup_t){ .rule_set = rule_set_find("turret", NULL),
                                          .seed = seed,
                                          .demo = true });
        play_for(&game, 0, 45);
        assert_true(game.turret.streak >= 10); // the first waves are easy
        while (!game.over) {
            assert_true(game.world.tick < (uint32_t)ticks_in(900));
            play_for(&game, 0, 1);
        }
        assert_in_range(game.turret.wave, 7, 25);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pilot_outscores_a_random_player),
        cmocka_unit_test(the_spacewar_pilot_beats_a_random_player),
        cmocka_unit_test(the_hard_opponent_beats_the_easy_one),
        cmocka_unit_test(the_siege_grows_until_the_pilot_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
