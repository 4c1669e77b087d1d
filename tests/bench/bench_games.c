// Every refresh of whole demo games of lander and tanks, on the rigs that have the least time.
#include <stdio.h>

#include "tests/support/demo_game.h"
#include "tests/support/sandbox.h"

enum { SEEDS = 3 };

static void measure(const char *game, const char *profile, double least_hz)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        const demo_game_t played = demo_game_play(game, (uint64_t)seed, profile, 0);
        printf("%-6s on %-9s seed %d: %6u points in %3.0f s, %.1f Hz at least and %.1f on average, "
               "%zu dropped\n",
               game, profile, seed, played.score, played.length_s, played.slowest_hz,
               played.mean_hz, played.dropped_segments);
        assert_between(played.slowest_hz, least_hz, INFINITY);
        assert_int_equal(played.dropped_segments, 0);
    }
}

TEST(whole_games)
{
    static const char *const GAMES[] = { "lander", "tanks" };
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        measure(GAMES[i], "laser", 30);
        measure(GAMES[i], "laser-20k", 25);
        measure(GAMES[i], "scope-ac", 30);
    }
}

int main(void)
{
    const struct CMUnitTest parts[] = { SANDBOX_TEST(whole_games) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
