// Which art each rig gets, and that it can draw it.
#include "engine/sources/rig_art.h"
#include "tests/support/asteroids_scene.h"
#include "tests/support/cabinet_user.h"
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

// With the built-in scripts in the menu, and a full table of long scores.
static void open_menu(cabinet_user_t *user)
{
    static const game_type_t TYPES[] = { { .title = "LANDER", .is_script = true },
                                         { .title = "TANKS", .is_script = true } };
    static const rule_set_t SETS[] = { { .type = &TYPES[0] }, { .type = &TYPES[1] } };
    cabinet_setup_t setup = { .lineup = lineup_full() };
    for (size_t i = 0; i < COUNT_OF(SETS); i++) {
        lineup_add_script(&setup.lineup, &SETS[i]);
    }
    for (int place = 0; place < TABLE_PLACES; place++) {
        score_table_add(&setup.tables[0], (score_t){ 88880, "BQW" });
    }
    *user = (cabinet_user_t){ 0 };
    cabinet_start(&user->cabinet, &setup);
}

// What is behind the words of a pause may go.
static void remove_scenery(display_list_t *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->segments[i].pen.priority != PRIORITY_SCENERY) {
            list->segments[kept++] = list->segments[i];
        }
    }
    list->count = kept;
}

TEST(no_rig_drops_a_letter_of_any_screen)
{
    static const char *const PROFILES[] = { "monitor", "scope", "scope-ac",
                                            "scope-z", "laser", "laser-20k" };
    static const char *const WAYS[] = {
        "",   "f",   "ff",   "ff^f",  "fff",    "ffvf",    "vf",       "vfff",   "vffvf", "ffffp",
        "^f", "^ff", "^fvf", "^fvvf", "^fvvvf", "^fvvvff", "^fvvvfff", "^f^^f>", "^f^f>",
    };
    for (size_t i = 0; i < COUNT_OF(PROFILES) * COUNT_OF(WAYS); i++) {
        const char *profile = PROFILES[i / COUNT_OF(WAYS)], *way = WAYS[i % COUNT_OF(WAYS)];
        cabinet_user_t user;
        open_menu(&user);
        user_press(&user, way);
        plotter_t plotter;
        plotter_open(&plotter, profile, "");
        display_list_t list = { 0 };
        cabinet_draw(&user.cabinet, rig_art(&plotter.planner.rig), &list);
        remove_scenery(&list);
        const plan_t *plan = plotter_plan(&plotter, &list);
        if (plan->dropped_segments > 0) {
            fail_msg("%s drops a part of the screen after \"%s\"", profile, way);
        }
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rig_gets_the_detail_that_it_has_time_for),
        cmocka_unit_test(no_rig_drops_any_of_the_most_crowded_wave_or_of_its_sky),
        cmocka_unit_test(scanners_of_20k_hold_30_hz_in_the_most_crowded_waves),
        cmocka_unit_test(no_rig_drops_a_letter_of_any_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
