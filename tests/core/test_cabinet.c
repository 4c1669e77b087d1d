// The screens round the games, worked as a person would work them.
#include "tests/support/cabinet_user.h"

#include <string.h>

TEST(the_menu_leads_to_every_rule_set)
{
    static const char *const KEYS[RULE_SET_COUNT] = { "fff",   "fvff",   "fvvff", "f^ff",
                                                      "vffff", "vfvfff", "^^fff", "vvs>ss" };
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        cabinet_user_t user;
        user_begin(&user, NULL, NULL);
        assert_true(user_sees(&user, "BEAMCADE") && user_sees(&user, RULE_SETS[i].type->title));
        print_message("the keys for %s %s\n", RULE_SETS[i].type->name, RULE_SETS[i].name);
        assert_non_null(KEYS[i]);
        user_press(&user, KEYS[i]);
        assert_true(user_sees(&user, "SPACE"));
        user.input.buttons[0] = BUTTON_FIRE;
        user_wait(&user, 0.2f);
        assert_ptr_equal(user.cabinet.game.setup.rule_set, &RULE_SETS[i]);
        assert_true(user.cabinet.game.world.tick > 20);
        assert_int_equal(user.cues & 1u << CUE_SHOT, 0);
    }
}

TEST(the_menu_chooses_players_and_level_and_back_leaves_it)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user_press(&user, "vfffvf");
    assert_true(user.cabinet.game.spacewar.levels[0] == 0 &&
                user.cabinet.game.spacewar.levels[1] == 3);
    user_press(&user, "bbvff");
    assert_int_equal(user.cabinet.game.spacewar.levels[1], 0);
    assert_int_equal(cabinet_touch_layout(&user.cabinet).kind, TOUCH_TWO_PLAYERS);
    user_press(&user, "b");
    assert_true(user_sees(&user, "PAUSED"));
    user_press(&user, "b");
    assert_true(user_sees(&user, "BEAMCADE") && !user.cabinet.finished);
    user_press(&user, "b");
    assert_true(user.cabinet.finished);
}

TEST(a_chosen_game_starts_at_once_and_shows_its_controls_briefly)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", NULL);
    assert_true(user_sees(&user, "TURN"));
    user_press(&user, "f");
    assert_int_equal(play_count(&user.cabinet.game, THING_SHOT), 1);
    user_wait(&user, 3.5f);
    assert_true(user_sees(&user, "FIRE"));
    user_wait(&user, 5);
    assert_false(user_sees(&user, "FIRE") || user_sees(&user, "PAUSE"));
    assert_true(cabinet_touch_layout(&user.cabinet).hyperspace);
}

TEST(a_paused_game_is_silent_and_waits_behind_the_attract_mode)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", NULL);
    user_press(&user, "fp");
    const uint32_t tick = user.cabinet.game.world.tick;
    user_press(&user, "v^");
    user.cues = 0;
    user_wait(&user, 17);
    assert_true(user_sees(&user, "THRUST"));
    user_wait(&user, 50);
    assert_int_equal(user.cabinet.screen, SCREEN_ATTRACT_GAME);
    assert_int_equal(user.cues, 0);
    user_press(&user, "f");
    assert_true(user_sees(&user, "PAUSED"));
    assert_int_equal(user.cabinet.game.world.tick, tick);
    user_press(&user, "s");
    assert_int_equal(user.cabinet.game.world.tick, tick + 1);
}

TEST(a_high_score_is_signed_shown_and_followed_by_a_new_game)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", "drift");
    user_end_game(&user, 1230, 0);
    assert_true(user_sees(&user, "GAME OVER"));
    user_press(&user, "f>^f<fbvf");
    user.input.buttons[0] = BUTTON_RIGHT;
    user_wait(&user, 0.7f);
    user_press(&user, "f");
    assert_int_equal(user.score_count, 1);
    assert_ptr_equal(user.scores[0].game.rule_set, rule_set_find("asteroids", "drift"));
    assert_string_equal(user.scores[0].score.initials, "CZE");
    assert_true(user_sees(&user, "CZE") && user_sees(&user, "1230"));
    user_press(&user, "s");
    assert_int_equal(user.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(user.cabinet.game.points[0], 0);
    user_end_game(&user, 0, 0);
    user_press(&user, "s");
    assert_int_equal(user.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(user.score_count, 1);
}

TEST(two_players_both_sign_even_if_they_walk_away)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user_press(&user, "ffvff");
    user_end_game(&user, 100, 200);
    user_wait(&user, 4);
    assert_true(user_sees(&user, "PLAYER 1"));
    user_wait(&user, 51);
    assert_true(user_sees(&user, "PLAYER 2"));
    assert_int_equal(user.score_count, 1);
    cabinet_switch_off(&user.cabinet);
    assert_int_equal(user.cabinet.new_score_count, 1);
    assert_int_equal(user.cabinet.new_scores[0].score.points, 200);
}

TEST(a_table_keeps_the_ten_best_with_the_earlier_of_equals_first)
{
    score_table_t table = { 0 };
    for (uint32_t points = 1; points <= 12; points++) {
        assert_int_equal(score_table_add(&table, (score_t){ points, "OLD" }), 0);
    }
    assert_int_equal(score_table_add(&table, (score_t){ 3, "NEW" }), TABLE_PLACES);
    assert_int_equal(score_table_add(&table, (score_t){ 12, "NEW" }), 1);
    assert_true(table.count == 10 && table.scores[9].points == 4);
}

TEST(fingers_alone_get_from_the_menu_to_a_signed_score_and_back)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user_tap(&user, 0, 0.02f);
    user_tap(&user, 0, 0.34f);
    user_tap(&user, 0, 0.34f);
    user_tap(&user, 0, 0);
    assert_ptr_equal(user.cabinet.game.setup.rule_set, rule_set_find("turret", "defence"));
    user_tap(&user, 0.5f, 0.5f);
    user.cabinet.game.points[0] = 50;
    user_tap(&user, -0.88f, -0.64f);
    assert_true(user_sees(&user, "PAUSED"));
    user_tap(&user, -0.88f, -0.64f);
    user_tap(&user, 0, 0.15f);
    user_tap(&user, 0.34f, -0.39f);
    user_tap(&user, 0.72f, -0.12f);
    assert_string_equal(user.scores[0].score.initials, "AB_");
    user_tap(&user, -0.88f, -0.64f);
    assert_true(user_sees(&user, "BEAMCADE"));
}

TEST(a_mouse_flies_the_ship_and_a_stray_finger_does_not)
{
    for (int mouse = 0; mouse < 2; mouse++) {
        cabinet_user_t user;
        user_begin(&user, "asteroids", NULL);
        user.input = (tick_input_t){ .pointer_down = !mouse, .pointer_x = 25000 };
        user_wait(&user, TICK_S);
        user.input.pointer_down = true;
        user_wait(&user, 0.6f);
        const thing_t *ship = play_find(&user.cabinet.game, THING_SHIP, 0);
        assert_near(angle_between(0, ship->heading_deg), mouse ? 0 : 90, 3);
        assert_int_equal(ship->velocity.x > 10, mouse);
        assert_int_equal(play_count(&user.cabinet.game, THING_SHOT) > 0, mouse);
    }
}

TEST(the_attract_mode_shows_every_game_and_saves_nothing)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    score_table_add(&user.cabinet.setup.tables[0], (score_t){ 10, "ZED" });
    unsigned games = 0;
    bool showed_scores = false;
    for (int second = 0; second < 110; second++) {
        user_wait(&user, 1);
        showed_scores |= user_sees(&user, "ZED");
        if (user.cabinet.screen == SCREEN_ATTRACT_GAME) {
            games |= 1u << (user.cabinet.attraction.setup.rule_set - RULE_SETS);
        }
    }
    assert_int_equal(games, 1u << 0 | 1u << 4 | 1u << 6);
    assert_true(showed_scores);
    assert_true(user.score_count == 0 && user.cues == 0);
    user_press(&user, "f");
    assert_true(user_sees(&user, "BEAMCADE"));
}

// The longest time for which any line stays within a spot's width of one place.
static int longest_stand_s(cabinet_user_t *user, int duration_s)
{
    enum { MOST = 1000 };
    segment_t stood[MOST];
    int ages_s[MOST], longest_s = 0;
    size_t count = 0;
    display_list_t list = { 0 };
    for (int second = 0; second < duration_s; second += 2) {
        user_wait(user, 2);
        display_list_clear(&list);
        cabinet_draw(&user->cabinet, (art_t){ 0 }, &list);
        int new_ages_s[MOST] = { 0 };
        for (size_t i = 0; i < list.count; i++) {
            segment_t *line = &list.segments[i];
            for (size_t old = 0; old < count; old++) {
                if (fabsf(line->from.x - stood[old].from.x) < 0.004f &&
                    point_distance(line->from, stood[old].from) < 0.004f &&
                    point_distance(line->to, stood[old].to) < 0.004f) {
                    *line = stood[old];
                    new_ages_s[i] = ages_s[old] + 2;
                    longest_s = new_ages_s[i] > longest_s ? new_ages_s[i] : longest_s;
                    break;
                }
            }
        }
        count = list.count;
        memcpy(stood, list.segments, count * sizeof *stood);
        memcpy(ages_s, new_ages_s, sizeof ages_s);
    }
    display_list_free(&list);
    return longest_s;
}

TEST(nothing_stands_still_for_long)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    assert_in_range(longest_stand_s(&user, 140), 0, 26);
    user_begin(&user, "turret", "practice");
    assert_in_range(longest_stand_s(&user, 100), 40, 60);

    cabinet_start(&user.cabinet,
                  &(cabinet_setup_t){ .game = { .rule_set = RULE_SETS, .demo = true } });
    assert_in_range(longest_stand_s(&user, 130), 0, 60);
    user_press(&user, "p");
    assert_in_range(longest_stand_s(&user, 100), 0, 10);
    assert_int_equal(user.cabinet.screen, SCREEN_PAUSE);
}

TEST(a_visitor_drops_in_and_the_pilot_takes_over_again)
{
    cabinet_user_t user = { 0 };
    cabinet_start(&user.cabinet,
                  &(cabinet_setup_t){ .game.rule_set = rule_set_find("turret", "practice"),
                                      .drop_in = true,
                                      .visit_ticks = 600 });
    user_wait(&user, 10);
    assert_true(!cabinet_has_visitor(&user.cabinet) && user.cues == 0);
    user.input.buttons[1] = BUTTON_LEFT; // and it sticks
    user_wait(&user, TICK_S);
    assert_true(cabinet_has_visitor(&user.cabinet));
    user_wait(&user, 4.9f);
    assert_true(cabinet_has_visitor(&user.cabinet));
    user_wait(&user, 0.2f);
    assert_false(cabinet_has_visitor(&user.cabinet));
    user_press(&user, "fbb");
    assert_false(cabinet_has_visitor(&user.cabinet) || user.cabinet.finished);
}

TEST(a_pointer_turns_the_pages_of_a_long_menu)
{
    static const char *const TITLES[] = { "FOURTH", "FIFTH", "SIXTH", "SEVENTH" };
    game_type_t types[COUNT_OF(TITLES)];
    rule_set_t sets[COUNT_OF(TITLES)];
    cabinet_setup_t setup = { .lineup = lineup_full() };
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        types[i] = (game_type_t){ .title = TITLES[i], .is_script = true };
        sets[i] = (rule_set_t){ &types[i], .title = TITLES[i], .most_players = 2 };
        lineup_add_script(&setup.lineup, &sets[i]);
    }
    cabinet_user_t user = { 0 };
    cabinet_start(&user.cabinet, &setup);
    assert_true(user_sees(&user, "SIXTH") && !user_sees(&user, "SEVENTH"));
    user_tap(&user, 0.82f, -0.46f);
    assert_true(user_sees(&user, "SEVENTH") && !user_sees(&user, "TURRET"));
    // A script has no page of rule sets, on the way in or out.
    user_tap(&user, 0, 0.34f);
    assert_true(user_sees(&user, "2 PLAYERS"));
    user_press(&user, "b");
    assert_true(user_sees(&user, "BEAMCADE"));
    user_tap(&user, 0.82f, 0.34f);
    assert_true(user_sees(&user, "TURRET"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_leads_to_every_rule_set),
        cmocka_unit_test(the_menu_chooses_players_and_level_and_back_leaves_it),
        cmocka_unit_test(a_chosen_game_starts_at_once_and_shows_its_controls_briefly),
        cmocka_unit_test(a_paused_game_is_silent_and_waits_behind_the_attract_mode),
        cmocka_unit_test(a_high_score_is_signed_shown_and_followed_by_a_new_game),
        cmocka_unit_test(two_players_both_sign_even_if_they_walk_away),
        cmocka_unit_test(a_table_keeps_the_ten_best_with_the_earlier_of_equals_first),
        cmocka_unit_test(fingers_alone_get_from_the_menu_to_a_signed_score_and_back),
        cmocka_unit_test(a_mouse_flies_the_ship_and_a_stray_finger_does_not),
        cmocka_unit_test(the_attract_mode_shows_every_game_and_saves_nothing),
        cmocka_unit_test(nothing_stands_still_for_long),
        cmocka_unit_test(a_visitor_drops_in_and_the_pilot_takes_over_again),
        cmocka_unit_test(a_pointer_turns_the_pages_of_a_long_menu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
