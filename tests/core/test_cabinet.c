// The screens round the games, worked as a person would work them.
#include "tests/support/play.h"

#include <string.h>

typedef struct {
    cabinet_t cabinet;
    tick_input_t input;
    new_score_t scores[8];
    size_t score_count;
    unsigned cues;
} visit_t;

static void begin(visit_t *visit, const char *game, const char *rules)
{
    *visit = (visit_t){ 0 };
    cabinet_start(
        &visit->cabinet,
        &(cabinet_setup_t){ .game = { game ? rule_set_find(game, rules) : NULL, 1, 0, 0, false } });
}

static void wait_for(visit_t *visit, float duration_s)
{
    for (int tick = 0; tick < ticks_in(duration_s); tick++) {
        cabinet_tick(&visit->cabinet, &visit->input);
        visit->cues |= visit->cabinet.cues;
        for (size_t i = 0; i < visit->cabinet.new_score_count; i++) {
            visit->scores[visit->score_count++] = visit->cabinet.new_scores[i];
        }
    }
}

// A key for each letter: < > ^ v, f for fire, s for Start, p for pause and b for Back.
static void press(visit_t *visit, const char *keys)
{
    for (; *keys; keys++) {
        visit->input.buttons[0] = (uint8_t)(1u << strcspn("<>^vfspb", (char[]){ *keys, '\0' }));
        wait_for(visit, TICK_S);
        visit->input.buttons[0] = 0;
        wait_for(visit, TICK_S);
    }
}

static void tap(visit_t *visit, float x, float y)
{
    visit->input = (tick_input_t){ .pointer_down = true,
                                   .pointer_x = (int16_t)(x * INPUT_AXIS_MAX),
                                   .pointer_y = (int16_t)(y * INPUT_AXIS_MAX) };
    wait_for(visit, TICK_S);
    visit->input.pointer_down = false;
    wait_for(visit, TICK_S);
}

static bool says(const visit_t *visit, const char *text)
{
    display_list_t list = { 0 };
    cabinet_draw(&visit->cabinet, &list);
    const bool found = picture_says(&list, text);
    display_list_free(&list);
    return found;
}

static void end_game(visit_t *visit, uint32_t first, uint32_t second)
{
    press(visit, "<");
    visit->cabinet.game.points[0] = first;
    visit->cabinet.game.points[1] = second;
    visit->cabinet.game.over = true;
    wait_for(visit, 1.5f);
}

TEST(the_menu_leads_to_every_rule_set)
{
    static const char *const KEYS[RULE_SET_COUNT] = { "fff",   "fvff",   "fvvff", "f^ff",
                                                      "vffff", "vfvfff", "^fff",  "vvs>ss" };
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        visit_t visit;
        begin(&visit, NULL, NULL);
        assert_true(says(&visit, "BEAMCADE") && says(&visit, RULE_SETS[i].type->title));
        press(&visit, KEYS[i]);
        assert_true(says(&visit, "SPACE"));
        visit.input.buttons[0] = BUTTON_FIRE;
        wait_for(&visit, 0.2f);
        assert_ptr_equal(visit.cabinet.game.setup.rule_set, &RULE_SETS[i]);
        assert_true(visit.cabinet.game.world.tick > 20);
        assert_int_equal(visit.cues & 1u << CUE_SHOT, 0);
    }
}

TEST(the_menu_chooses_players_and_level_and_back_leaves_it)
{
    visit_t visit;
    begin(&visit, NULL, NULL);
    press(&visit, "vfffvf");
    assert_true(visit.cabinet.game.spacewar.levels[0] == 0 &&
                visit.cabinet.game.spacewar.levels[1] == 3);
    press(&visit, "bbvff");
    assert_int_equal(visit.cabinet.game.spacewar.levels[1], 0);
    assert_int_equal(cabinet_touch_layout(&visit.cabinet).kind, TOUCH_TWO_PLAYERS);
    press(&visit, "b");
    assert_true(says(&visit, "PAUSED"));
    press(&visit, "b");
    assert_true(says(&visit, "BEAMCADE") && !visit.cabinet.finished);
    press(&visit, "b");
    assert_true(visit.cabinet.finished);
}

TEST(a_chosen_game_starts_at_once_and_shows_its_controls_briefly)
{
    visit_t visit;
    begin(&visit, "asteroids", NULL);
    assert_true(says(&visit, "TURN"));
    press(&visit, "f");
    assert_int_equal(play_count(&visit.cabinet.game, THING_SHOT), 1);
    wait_for(&visit, 3.5f);
    assert_true(says(&visit, "FIRE"));
    wait_for(&visit, 5);
    assert_false(says(&visit, "FIRE") || says(&visit, "PAUSE"));
    assert_true(cabinet_touch_layout(&visit.cabinet).hyperspace);
}

TEST(a_paused_game_is_silent_and_waits_behind_the_attract_mode)
{
    visit_t visit;
    begin(&visit, "asteroids", NULL);
    press(&visit, "fp");
    const uint32_t tick = visit.cabinet.game.world.tick;
    visit.cues = 0;
    press(&visit, "f^");
    wait_for(&visit, 17);
    assert_true(says(&visit, "THRUST"));
    wait_for(&visit, 50);
    assert_int_equal(visit.cabinet.screen, SCREEN_ATTRACT_GAME);
    assert_int_equal(visit.cues, 0);
    press(&visit, "f");
    assert_true(says(&visit, "PAUSED"));
    assert_int_equal(visit.cabinet.game.world.tick, tick);
    press(&visit, "s");
    assert_int_equal(visit.cabinet.game.world.tick, tick + 1);
}

TEST(a_high_score_is_signed_shown_and_followed_by_a_new_game)
{
    visit_t visit;
    begin(&visit, "asteroids", "drift");
    end_game(&visit, 1230, 0);
    assert_true(says(&visit, "GAME OVER"));
    press(&visit, "f>^f<fbvf");
    visit.input.buttons[0] = BUTTON_RIGHT;
    wait_for(&visit, 0.7f);
    press(&visit, "f");
    assert_int_equal(visit.score_count, 1);
    assert_ptr_equal(visit.scores[0].rule_set, rule_set_find("asteroids", "drift"));
    assert_string_equal(visit.scores[0].score.initials, "CZE");
    assert_true(says(&visit, "CZE") && says(&visit, "1230"));
    press(&visit, "s");
    assert_int_equal(visit.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(visit.cabinet.game.points[0], 0);
    end_game(&visit, 0, 0);
    press(&visit, "s");
    assert_int_equal(visit.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(visit.score_count, 1);
}

TEST(two_players_both_sign_even_if_they_walk_away)
{
    visit_t visit;
    begin(&visit, NULL, NULL);
    press(&visit, "ffvff");
    end_game(&visit, 100, 200);
    wait_for(&visit, 4);
    assert_true(says(&visit, "PLAYER 1"));
    wait_for(&visit, 51);
    assert_true(says(&visit, "PLAYER 2"));
    assert_int_equal(visit.score_count, 1);
    cabinet_switch_off(&visit.cabinet);
    assert_int_equal(visit.cabinet.new_score_count, 1);
    assert_int_equal(visit.cabinet.new_scores[0].score.points, 200);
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
    visit_t visit;
    begin(&visit, NULL, NULL);
    tap(&visit, 0, -0.3f);
    tap(&visit, 0, 0.16f);
    tap(&visit, 0, 0.16f);
    tap(&visit, 0, 0);
    assert_ptr_equal(visit.cabinet.game.setup.rule_set, rule_set_find("turret", "defence"));
    tap(&visit, 0.5f, 0.5f);
    visit.cabinet.game.points[0] = 50;
    tap(&visit, -0.88f, -0.64f);
    assert_true(says(&visit, "PAUSED"));
    tap(&visit, -0.88f, -0.64f);
    tap(&visit, 0, 0.15f);
    tap(&visit, 0.34f, -0.39f);
    tap(&visit, 0.72f, -0.12f);
    assert_string_equal(visit.scores[0].score.initials, "AB_");
    tap(&visit, -0.88f, -0.64f);
    assert_true(says(&visit, "BEAMCADE"));
}

TEST(a_mouse_flies_the_ship_and_a_stray_finger_does_not)
{
    for (int mouse = 0; mouse < 2; mouse++) {
        visit_t visit;
        begin(&visit, "asteroids", NULL);
        visit.input = (tick_input_t){ .pointer_down = !mouse, .pointer_x = 25000 };
        wait_for(&visit, TICK_S);
        visit.input.pointer_down = true;
        wait_for(&visit, 0.6f);
        const thing_t *ship = play_find(&visit.cabinet.game, THING_SHIP, 0);
        assert_near(angle_between(0, ship->heading_deg), mouse ? 0 : 90, 3);
        assert_int_equal(ship->velocity.x > 10, mouse);
        assert_int_equal(play_count(&visit.cabinet.game, THING_SHOT) > 0, mouse);
    }
}

TEST(the_attract_mode_shows_every_game_and_saves_nothing)
{
    visit_t visit;
    begin(&visit, NULL, NULL);
    score_table_add(&visit.cabinet.setup.tables[0], (score_t){ 10, "ZED" });
    unsigned games = 0;
    bool showed_scores = false;
    for (int second = 0; second < 110; second++) {
        wait_for(&visit, 1);
        showed_scores |= says(&visit, "ZED");
        if (visit.cabinet.screen == SCREEN_ATTRACT_GAME) {
            games |= 1u << (visit.cabinet.attraction.setup.rule_set - RULE_SETS);
        }
    }
    assert_int_equal(games, 1u << 0 | 1u << 4 | 1u << 6);
    assert_true(showed_scores);
    assert_true(visit.score_count == 0 && visit.cues == 0);
    press(&visit, "f");
    assert_true(says(&visit, "BEAMCADE"));
}

// The longest time for which any line stays within a spot's width of one place.
static int longest_stand_s(visit_t *visit, int duration_s)
{
    enum { MOST = 1000 };
    segment_t stood[MOST];
    int ages_s[MOST], longest_s = 0;
    size_t count = 0;
    display_list_t list = { 0 };
    for (int second = 0; second < duration_s; second += 2) {
        wait_for(visit, 2);
        display_list_clear(&list);
        cabinet_draw(&visit->cabinet, &list);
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
    visit_t visit;
    begin(&visit, NULL, NULL);
    assert_in_range(longest_stand_s(&visit, 140), 0, 26);
    begin(&visit, "turret", "practice");
    assert_in_range(longest_stand_s(&visit, 100), 40, 60);

    cabinet_start(&visit.cabinet,
                  &(cabinet_setup_t){ .game = { .rule_set = RULE_SETS, .demo = true } });
    assert_in_range(longest_stand_s(&visit, 130), 0, 60);
    press(&visit, "p");
    assert_in_range(longest_stand_s(&visit, 100), 0, 10);
    assert_int_equal(visit.cabinet.screen, SCREEN_PAUSE);
}

TEST(a_visitor_drops_in_and_the_pilot_takes_over_again)
{
    visit_t visit = { 0 };
    cabinet_start(&visit.cabinet,
                  &(cabinet_setup_t){ .game.rule_set = rule_set_find("turret", "practice"),
                                      .drop_in = true,
                                      .visit_ticks = 600 });
    wait_for(&visit, 10);
    assert_true(!cabinet_has_visitor(&visit.cabinet) && visit.cues == 0);
    visit.input.buttons[1] = BUTTON_LEFT; // and it sticks
    wait_for(&visit, TICK_S);
    assert_true(cabinet_has_visitor(&visit.cabinet));
    wait_for(&visit, 4.9f);
    assert_true(cabinet_has_visitor(&visit.cabinet));
    wait_for(&visit, 0.2f);
    assert_false(cabinet_has_visitor(&visit.cabinet));
    press(&visit, "fbb");
    assert_false(cabinet_has_visitor(&visit.cabinet) || visit.cabinet.finished);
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
