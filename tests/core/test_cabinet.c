// The screens round the games, worked as a person would work them.
#include "tests/support/game_play.h"

#include <string.h>

typedef struct {
    cabinet_t cabinet;
    tick_input_t input;
    new_score_t scores[8];
    size_t score_count;
    unsigned cues;
} fixture_t;

static void begin(fixture_t *fixture, const char *game, const char *rules)
{
    *fixture = (fixture_t){ 0 };
    cabinet_start(
        &fixture->cabinet,
        &(cabinet_setup_t){ .game = { game ? rule_set_find(game, rules) : NULL, .seed = 1 } });
}

static void wait_for(fixture_t *fixture, float duration_s)
{
    for (int tick = 0; tick < ticks_in(duration_s); tick++) {
        cabinet_tick(&fixture->cabinet, &fixture->input);
        fixture->cues |= fixture->cabinet.cues;
        for (size_t i = 0; i < fixture->cabinet.new_score_count; i++) {
            fixture->scores[fixture->score_count++] = fixture->cabinet.new_scores[i];
        }
    }
}

// A key for each letter: < > ^ v, f for fire, s for Start, p for pause and b for Back.
static void press(fixture_t *fixture, const char *keys)
{
    for (; *keys; keys++) {
        fixture->input.buttons[0] = (uint8_t)(1u << strcspn("<>^vfspb", (char[]){ *keys, '\0' }));
        wait_for(fixture, TICK_S);
        fixture->input.buttons[0] = 0;
        wait_for(fixture, TICK_S);
    }
}

static void tap(fixture_t *fixture, float x, float y)
{
    fixture->input = (tick_input_t){ .pointer_down = true,
                                     .pointer_x = (int16_t)(x * INPUT_AXIS_MAX),
                                     .pointer_y = (int16_t)(y * INPUT_AXIS_MAX) };
    wait_for(fixture, TICK_S);
    fixture->input.pointer_down = false;
    wait_for(fixture, TICK_S);
}

static bool says(const fixture_t *fixture, const char *text)
{
    display_list_t list = { 0 };
    cabinet_draw(&fixture->cabinet, (art_t){ 0 }, &list);
    const bool found = picture_says(&list, text);
    display_list_free(&list);
    return found;
}

static void end_game(fixture_t *fixture, uint32_t first, uint32_t second)
{
    press(fixture, "<");
    fixture->cabinet.game.points[0] = first;
    fixture->cabinet.game.points[1] = second;
    fixture->cabinet.game.over = true;
    wait_for(fixture, 1.5f);
}

TEST(the_menu_leads_to_every_rule_set)
{
    static const char *const KEYS[RULE_SET_COUNT] = { "fff",   "fvff",   "fvvff", "f^ff",
                                                      "vffff", "vfvfff", "^^fff", "vvs>ss" };
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        fixture_t fixture;
        begin(&fixture, NULL, NULL);
        assert_true(says(&fixture, "BEAMCADE") && says(&fixture, RULE_SETS[i].type->title));
        print_message("the keys for %s %s\n", RULE_SETS[i].type->name, RULE_SETS[i].name);
        assert_non_null(KEYS[i]);
        press(&fixture, KEYS[i]);
        assert_true(says(&fixture, "SPACE"));
        fixture.input.buttons[0] = BUTTON_FIRE;
        wait_for(&fixture, 0.2f);
        assert_ptr_equal(fixture.cabinet.game.setup.rule_set, &RULE_SETS[i]);
        assert_true(fixture.cabinet.game.world.tick > 20);
        assert_int_equal(fixture.cues & 1u << CUE_SHOT, 0);
    }
}

TEST(the_menu_chooses_players_and_level_and_back_leaves_it)
{
    fixture_t fixture;
    begin(&fixture, NULL, NULL);
    press(&fixture, "vfffvf");
    assert_true(fixture.cabinet.game.spacewar.levels[0] == 0 &&
                fixture.cabinet.game.spacewar.levels[1] == 3);
    press(&fixture, "bbvff");
    assert_int_equal(fixture.cabinet.game.spacewar.levels[1], 0);
    assert_int_equal(cabinet_touch_layout(&fixture.cabinet).kind, TOUCH_TWO_PLAYERS);
    press(&fixture, "b");
    assert_true(says(&fixture, "PAUSED"));
    press(&fixture, "b");
    assert_true(says(&fixture, "BEAMCADE") && !fixture.cabinet.finished);
    press(&fixture, "b");
    assert_true(fixture.cabinet.finished);
}

TEST(a_chosen_game_starts_at_once_and_shows_its_controls_briefly)
{
    fixture_t fixture;
    begin(&fixture, "asteroids", NULL);
    assert_true(says(&fixture, "TURN"));
    press(&fixture, "f");
    assert_int_equal(play_count(&fixture.cabinet.game, THING_SHOT), 1);
    wait_for(&fixture, 3.5f);
    assert_true(says(&fixture, "FIRE"));
    wait_for(&fixture, 5);
    assert_false(says(&fixture, "FIRE") || says(&fixture, "PAUSE"));
    assert_true(cabinet_touch_layout(&fixture.cabinet).hyperspace);
}

TEST(a_paused_game_is_silent_and_waits_behind_the_attract_mode)
{
    fixture_t fixture;
    begin(&fixture, "asteroids", NULL);
    press(&fixture, "fp");
    const uint32_t tick = fixture.cabinet.game.world.tick;
    press(&fixture, "v^");
    fixture.cues = 0;
    wait_for(&fixture, 17);
    assert_true(says(&fixture, "THRUST"));
    wait_for(&fixture, 50);
    assert_int_equal(fixture.cabinet.screen, SCREEN_ATTRACT_GAME);
    assert_int_equal(fixture.cues, 0);
    press(&fixture, "f");
    assert_true(says(&fixture, "PAUSED"));
    assert_int_equal(fixture.cabinet.game.world.tick, tick);
    press(&fixture, "s");
    assert_int_equal(fixture.cabinet.game.world.tick, tick + 1);
}

TEST(a_high_score_is_signed_shown_and_followed_by_a_new_game)
{
    fixture_t fixture;
    begin(&fixture, "asteroids", "drift");
    end_game(&fixture, 1230, 0);
    assert_true(says(&fixture, "GAME OVER"));
    press(&fixture, "f>^f<fbvf");
    fixture.input.buttons[0] = BUTTON_RIGHT;
    wait_for(&fixture, 0.7f);
    press(&fixture, "f");
    assert_int_equal(fixture.score_count, 1);
    assert_ptr_equal(fixture.scores[0].game.rule_set, rule_set_find("asteroids", "drift"));
    assert_string_equal(fixture.scores[0].score.initials, "CZE");
    assert_true(says(&fixture, "CZE") && says(&fixture, "1230"));
    press(&fixture, "s");
    assert_int_equal(fixture.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(fixture.cabinet.game.points[0], 0);
    end_game(&fixture, 0, 0);
    press(&fixture, "s");
    assert_int_equal(fixture.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(fixture.score_count, 1);
}

TEST(two_players_both_sign_even_if_they_walk_away)
{
    fixture_t fixture;
    begin(&fixture, NULL, NULL);
    press(&fixture, "ffvff");
    end_game(&fixture, 100, 200);
    wait_for(&fixture, 4);
    assert_true(says(&fixture, "PLAYER 1"));
    wait_for(&fixture, 51);
    assert_true(says(&fixture, "PLAYER 2"));
    assert_int_equal(fixture.score_count, 1);
    cabinet_switch_off(&fixture.cabinet);
    assert_int_equal(fixture.cabinet.new_score_count, 1);
    assert_int_equal(fixture.cabinet.new_scores[0].score.points, 200);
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
    fixture_t fixture;
    begin(&fixture, NULL, NULL);
    tap(&fixture, 0, 0.02f);
    tap(&fixture, 0, 0.34f);
    tap(&fixture, 0, 0.34f);
    tap(&fixture, 0, 0);
    assert_ptr_equal(fixture.cabinet.game.setup.rule_set, rule_set_find("turret", "defence"));
    tap(&fixture, 0.5f, 0.5f);
    fixture.cabinet.game.points[0] = 50;
    tap(&fixture, -0.88f, -0.64f);
    assert_true(says(&fixture, "PAUSED"));
    tap(&fixture, -0.88f, -0.64f);
    tap(&fixture, 0, 0.15f);
    tap(&fixture, 0.34f, -0.39f);
    tap(&fixture, 0.72f, -0.12f);
    assert_string_equal(fixture.scores[0].score.initials, "AB_");
    tap(&fixture, -0.88f, -0.64f);
    assert_true(says(&fixture, "BEAMCADE"));
}

TEST(a_mouse_flies_the_ship_and_a_stray_finger_does_not)
{
    for (int mouse = 0; mouse < 2; mouse++) {
        fixture_t fixture;
        begin(&fixture, "asteroids", NULL);
        fixture.input = (tick_input_t){ .pointer_down = !mouse, .pointer_x = 25000 };
        wait_for(&fixture, TICK_S);
        fixture.input.pointer_down = true;
        wait_for(&fixture, 0.6f);
        const thing_t *ship = play_find(&fixture.cabinet.game, THING_SHIP, 0);
        assert_near(angle_between(0, ship->heading_deg), mouse ? 0 : 90, 3);
        assert_int_equal(ship->velocity.x > 10, mouse);
        assert_int_equal(play_count(&fixture.cabinet.game, THING_SHOT) > 0, mouse);
    }
}

TEST(the_attract_mode_shows_every_game_and_saves_nothing)
{
    fixture_t fixture;
    begin(&fixture, NULL, NULL);
    score_table_add(&fixture.cabinet.setup.tables[0], (score_t){ 10, "ZED" });
    unsigned games = 0;
    bool showed_scores = false;
    for (int second = 0; second < 110; second++) {
        wait_for(&fixture, 1);
        showed_scores |= says(&fixture, "ZED");
        if (fixture.cabinet.screen == SCREEN_ATTRACT_GAME) {
            games |= 1u << (fixture.cabinet.attraction.setup.rule_set - RULE_SETS);
        }
    }
    assert_int_equal(games, 1u << 0 | 1u << 4 | 1u << 6);
    assert_true(showed_scores);
    assert_true(fixture.score_count == 0 && fixture.cues == 0);
    press(&fixture, "f");
    assert_true(says(&fixture, "BEAMCADE"));
}

// The longest time for which any line stays within a spot's width of one place.
static int longest_stand_s(fixture_t *fixture, int duration_s)
{
    enum { MOST = 1000 };
    segment_t stood[MOST];
    int ages_s[MOST], longest_s = 0;
    size_t count = 0;
    display_list_t list = { 0 };
    for (int second = 0; second < duration_s; second += 2) {
        wait_for(fixture, 2);
        display_list_clear(&list);
        cabinet_draw(&fixture->cabinet, (art_t){ 0 }, &list);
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
    fixture_t fixture;
    begin(&fixture, NULL, NULL);
    assert_in_range(longest_stand_s(&fixture, 140), 0, 26);
    begin(&fixture, "turret", "practice");
    assert_in_range(longest_stand_s(&fixture, 100), 40, 60);

    cabinet_start(&fixture.cabinet,
                  &(cabinet_setup_t){ .game = { .rule_set = RULE_SETS, .demo = true } });
    assert_in_range(longest_stand_s(&fixture, 130), 0, 60);
    press(&fixture, "p");
    assert_in_range(longest_stand_s(&fixture, 100), 0, 10);
    assert_int_equal(fixture.cabinet.screen, SCREEN_PAUSE);
}

TEST(a_visitor_drops_in_and_the_pilot_takes_over_again)
{
    fixture_t fixture = { 0 };
    cabinet_start(&fixture.cabinet,
                  &(cabinet_setup_t){ .game.rule_set = rule_set_find("turret", "practice"),
                                      .drop_in = true,
                                      .visit_ticks = 600 });
    wait_for(&fixture, 10);
    assert_true(!cabinet_has_visitor(&fixture.cabinet) && fixture.cues == 0);
    fixture.input.buttons[1] = BUTTON_LEFT; // and it sticks
    wait_for(&fixture, TICK_S);
    assert_true(cabinet_has_visitor(&fixture.cabinet));
    wait_for(&fixture, 4.9f);
    assert_true(cabinet_has_visitor(&fixture.cabinet));
    wait_for(&fixture, 0.2f);
    assert_false(cabinet_has_visitor(&fixture.cabinet));
    press(&fixture, "fbb");
    assert_false(cabinet_has_visitor(&fixture.cabinet) || fixture.cabinet.finished);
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
    fixture_t fixture = { 0 };
    cabinet_start(&fixture.cabinet, &setup);
    assert_true(says(&fixture, "SIXTH") && !says(&fixture, "SEVENTH"));
    tap(&fixture, 0.82f, -0.46f);
    assert_true(says(&fixture, "SEVENTH") && !says(&fixture, "TURRET"));
    // A script has no page of rule sets, on the way in or out.
    tap(&fixture, 0, 0.34f);
    assert_true(says(&fixture, "2 PLAYERS"));
    press(&fixture, "b");
    assert_true(says(&fixture, "BEAMCADE"));
    tap(&fixture, 0.82f, 0.34f);
    assert_true(says(&fixture, "TURRET"));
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
