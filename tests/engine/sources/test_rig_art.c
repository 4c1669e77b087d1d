// Which art each rig gets, and that it can draw it.
#include "engine/sources/rig_art.h"
#include "tests/support/asteroids_scene.h"
#include "tests/support/projector.h"

static const struct {
    const char *profile, *settings;
    detail_t detail;
} RIGS[] = {
    { "monitor", "", DETAIL_RICH },
    { "monitor", "refresh=144", DETAIL_PLAIN },
    { "scope", "", DETAIL_PLAIN },
    { "scope", "refresh=60", DETAIL_PLAIN },
    { "scope", "rate=192000", DETAIL_PLAIN },
    { "scope", "refresh=100", DETAIL_LEAN },
    { "scope-ac", "rate=44100", DETAIL_PLAIN },
    { "scope-z", "", DETAIL_PLAIN },
    { "scope-z", "rate=96000", DETAIL_RICH },
    { "scope-z", "rate=192000", DETAIL_RICH },
    { "scope-z", "rate=192000;refresh=200", DETAIL_PLAIN },
    { "laser-40k", "", DETAIL_PLAIN },
    { "laserboy", "", DETAIL_PLAIN },
    { "laser", "", DETAIL_PLAIN },
    { "laser", BRISK_PROJECTOR, DETAIL_PLAIN },
    { "laser", SLOW_PROJECTOR, DETAIL_LEAN },
    { "laser", "refresh=45", DETAIL_LEAN },
    { "laser-20k", "", DETAIL_LEAN },
    { "laser-12k", "", DETAIL_LEAN },
};

TEST(each_rig_gets_the_detail_that_it_has_time_for)
{
    for (size_t i = 0; i < COUNT_OF(RIGS); i++) {
        const rig_t rig = test_rig(RIGS[i].profile, RIGS[i].settings);
        const art_t art = rig_art(&rig);
        if (art.detail != RIGS[i].detail) {
            fail_msg("%s with \"%s\" gets detail %d", RIGS[i].profile, RIGS[i].settings,
                     art.detail);
        }
        assert_int_equal(art.shows_jumps, !rig_blanks(&rig));
    }
}

// Returns the refresh rate.
static double plan_whole(const char *profile, const char *settings, const game_t *game)
{
    plotter_t plotter;
    plotter_open(&plotter, profile, settings);
    display_list_t list = { 0 };
    game_draw(game, rig_art(&plotter.planner.rig), &list);
    const plan_t *plan = plotter_plan(&plotter, &list);
    assert_int_equal(plan->dropped_segments, 0);
    assert_between(plan->load, 0, 1);
    const double refresh_hz = plotter.planner.rig.rate_hz / (double)plan->count;
    display_list_free(&list);
    plotter_close(&plotter);
    return refresh_hz;
}

TEST(no_rig_drops_any_of_the_most_crowded_wave_or_of_its_sky)
{
    for (size_t i = 0; i < COUNT_OF(RIGS); i++) {
        game_t game;
        start_crowded(&game, i);
        plan_whole(RIGS[i].profile, RIGS[i].settings, &game);
        play_start(&game, "spacewar", "classic", i);
        play_for(&game, BUTTON_FIRE | BUTTON_THRUST, 3);
        plan_whole(RIGS[i].profile, RIGS[i].settings, &game);
    }
}

TEST(scanners_of_20k_hold_30_hz_in_the_most_crowded_waves)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        game_t game;
        start_crowded(&game, seed);
        // With fewer things, the bursts are drawn too.
        game.world.thing_count -= seed % 4 * 4;
        assert_between(plan_whole("laser-20k", "", &game), 30, 60);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rig_gets_the_detail_that_it_has_time_for),
        cmocka_unit_test(no_rig_drops_any_of_the_most_crowded_wave_or_of_its_sky),
        cmocka_unit_test(scanners_of_20k_hold_30_hz_in_the_most_crowded_waves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
