// The options, the pause and the screens that take typing.
#include "tests/support/cabinet_user.h"

#include <string.h>

#include "core/asteroids/asteroids.h"

#define FROM_MENU "^f"
#define FROM_PAUSE "pvf"

static int value_of(const cabinet_user_t *user, setting_t setting)
{
    return settings_value(&user->cabinet.setup.settings, setting);
}

static void type(cabinet_user_t *user, const char *letters)
{
    for (; *letters; letters++) {
        user_send(user, (unsigned)*letters);
    }
}

TEST(the_menu_says_what_each_rule_set_is_on_every_rig)
{
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        cabinet_user_t user;
        user_begin(&user, RULE_SETS[i].type->name, RULE_SETS[i].name);
        user.art.detail = DETAIL_LEAN;
        user_press(&user, "bbf");
        assert_true(user_sees(&user, RULE_SETS[i].summary));
    }
}

TEST(the_controls_card_says_how_to_go_on)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user_press(&user, "vvfff");
    assert_true(user_sees(&user, "FIRE TO START") && user_sees(&user, "HOLD"));
}

TEST(four_directions_and_fire_reach_every_value_of_every_setting)
{
    static const char *const WAYS[SETTING_COUNT] = {
        [SETTING_PHOSPHOR] = "f",       [SETTING_INTENSITY] = "fv",  [SETTING_FOCUS] = "fvv",
        [SETTING_PERSISTENCE] = "fvvv", [SETTING_FULLSCREEN] = "vf", [SETTING_ZOOM] = "vfv",
        [SETTING_GRID] = "vfvv",        [SETTING_VOLUME] = "vvf",    [SETTING_MUTE] = "vvfv",
        [SETTING_LIVES] = "^^f",        [SETTING_BONUS] = "^^fv",    [SETTING_GRAVITY] = "^f",
        [SETTING_SPEED] = "^fv",
    };
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        const setting_info_t *info = &SETTINGS[setting];
        cabinet_user_t user;
        user_begin(&user, NULL, NULL);
        user_press(&user, FROM_MENU);
        assert_non_null(WAYS[setting]);
        user_press(&user, WAYS[setting]);
        user_press(&user, "<<<<<<<<<<<<");
        for (int step = info->lowest; step <= info->highest; step++) {
            settings_t expected = { 0 };
            expected.steps[setting] = (int8_t)step;
            assert_true(settings_equal(&user.cabinet.setup.settings, &expected));
            char word[SETTING_WORD_SIZE];
            assert_true(user_sees(&user, setting_word(setting, step, word)));
            user_press(&user, ">");
        }
        user_press(&user, "f");
        assert_int_equal(user.cabinet.setup.settings.steps[setting], info->lowest);
    }
}

TEST(a_pointer_alone_changes_a_setting_and_resets_its_page)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user.cabinet.setup.settings.steps[SETTING_VOLUME] = -1;
    user_tap(&user, 0, -0.14f);
    user_tap(&user, 0, -0.3f);
    user_tap(&user, 0.17f, 0.34f);
    assert_int_equal(value_of(&user, SETTING_LIVES), 2);
    user_tap(&user, 0.81f, 0.18f);
    assert_int_equal(value_of(&user, SETTING_BONUS), 5000);
    assert_true(user_sees(&user, "OWN SCORES"));
    user_tap(&user, -0.6f, 0.02f);
    assert_true(value_of(&user, SETTING_LIVES) == 3 && user_sees(&user, "USUAL RULES"));
    assert_int_equal(value_of(&user, SETTING_VOLUME), FULL_VOLUME - 1);
}

TEST(rules_that_change_in_a_pause_wait_for_the_next_game_and_keep_their_own_scores)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", NULL);
    game_t *game = &user.cabinet.game;
    user_press(&user, FROM_PAUSE "^^f>>");
    assert_true(user_sees(&user, "NEXT GAME"));
    user_press(&user, "bbf");
    assert_int_equal(user.cabinet.screen, SCREEN_PLAY);
    assert_int_equal(asteroids_seat(game)->lives, 3);
    user_end_game(&user, 700, 0);
    user_press(&user, "sss");
    assert_int_equal(asteroids_seat(game)->lives, 5);

    user_end_game(&user, 900, 0);
    user_press(&user, "ss");
    assert_true(user_sees(&user, "LIVES 5") && user_sees(&user, "900") && !user_sees(&user, "700"));
    const score_table_t *usual = &user.cabinet.setup.tables[0];
    assert_true(usual->count == 1 && usual->scores[0].points == 700);
    assert_int_equal(settings_value(&user.scores[1].game.settings, SETTING_LIVES), 5);
}

TEST(a_setting_that_changes_nothing_in_a_rule_set_does_not_split_its_scores)
{
    settings_t all = { .steps = { [SETTING_VOLUME] = -3, [SETTING_GRAVITY] = 1 } };
    assert_true(settings_set_value(&all, SETTING_BONUS, 10000));
    static const char *const UNCHANGED[][2] = { { "asteroids", "arcade" },
                                                { "asteroids", "stages" },
                                                { "spacewar", "open" },
                                                { "turret", "defence" } };
    for (size_t i = 0; i < COUNT_OF(UNCHANGED); i++) {
        const settings_t kept =
            rule_set_settings(rule_set_find(UNCHANGED[i][0], UNCHANGED[i][1]), &all);
        assert_true(settings_equal(&kept, &(settings_t){ 0 }));
    }
}

TEST(there_is_room_for_a_table_for_every_way_to_change_the_rules)
{
    int count = 0;
    for (settings_t settings = { 0 }; settings_next_rules(&settings);) {
        for (int i = 0; i < RULE_SET_COUNT; i++) {
            count += rule_set_takes(&RULE_SETS[i], &settings);
        }
    }
    assert_in_range(count, 100, MOST_CHANGED_TABLES);
}

TEST(the_bonus_decides_when_a_ship_is_earned)
{
    static const struct {
        int bonus, lives;
    } CASES[] = { { BONUS_USUAL, 3 }, { 5000, 4 }, { 0, 3 } };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game_setup_t setup = { RULE_SETS, .seed = 1, .demo = true };
        assert_true(settings_set_value(&setup.settings, SETTING_BONUS, CASES[i].bonus));
        game_t game;
        game_start(&game, setup);
        asteroids_seat(&game)->score = 4990;
        double elapsed_s;
        PLAY_UNTIL(&game, asteroids_seat(&game)->score > 5000, elapsed_s);
        assert_int_equal(asteroids_seat(&game)->lives, CASES[i].lives);
    }
}

TEST(choosing_a_key_takes_the_keyboard_until_there_is_one_or_nobody_answers)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    user_press(&user, FROM_MENU "vvvfvf^f");
    const keyboard_t keyboard = cabinet_keyboard(&user.cabinet);
    assert_true(keyboard.use == KEYBOARD_CHOOSING && keyboard.player == 1 &&
                keyboard.button == BUTTON_FIRE);
    user_send(&user, EVENT_KEY_CHOSEN);
    assert_int_equal(cabinet_keyboard(&user.cabinet).use, KEYBOARD_BUTTONS);
    user_press(&user, "f");
    assert_true(user_sees(&user, "PRESS A KEY"));
    user_wait(&user, 9);
    assert_int_equal(cabinet_keyboard(&user.cabinet).use, KEYBOARD_BUTTONS);
}

TEST(an_installations_visitor_has_no_options_and_is_not_paused_by_the_focus)
{
    cabinet_user_t user = { 0 };
    cabinet_start(
        &user.cabinet,
        &(cabinet_setup_t){ .game.rule_set = RULE_SETS, .drop_in = true, .visit_ticks = 6000 });
    user_press(&user, "f");
    user_send(&user, EVENT_LOOKED_AWAY);
    assert_int_equal(user.cabinet.screen, SCREEN_PLAY);
    user_press(&user, FROM_PAUSE);
    assert_true(user.cabinet.screen == SCREEN_PAUSE && !user_sees(&user, "OPTIONS"));
}

TEST(looking_away_pauses_a_persons_game_but_not_a_demo)
{
    for (int demo = 0; demo < 2; demo++) {
        cabinet_user_t user = { 0 };
        cabinet_start(&user.cabinet, &(cabinet_setup_t){ .game = { RULE_SETS, .demo = demo } });
        user_send(&user, EVENT_LOOKED_AWAY);
        user_send(&user, EVENT_LOOKED_AWAY);
        assert_int_equal(user.cabinet.screen, demo ? SCREEN_PLAY : SCREEN_PAUSE);
    }
}

TEST(quitting_in_a_game_asks_first_and_lets_a_score_be_signed)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", NULL);
    user_press(&user, "<");
    user.cabinet.game.points[0] = 500;
    assert_int_equal(cabinet_keyboard(&user.cabinet).use, KEYBOARD_IN_GAME);
    user_send(&user, EVENT_QUIT);
    assert_true(user_sees(&user, "QUIT?"));
    user_press(&user, "f");
    assert_true(user.cabinet.screen == SCREEN_PAUSE && !user.cabinet.finished);
    user_send(&user, EVENT_QUIT);
    user_send(&user, 'N');
    assert_int_equal(user.cabinet.screen, SCREEN_PAUSE);

    user_send(&user, EVENT_QUIT);
    user_press(&user, "vf");
    type(&user, "JO");
    assert_false(user.cabinet.finished);
    user_send(&user, EVENT_ENTER);
    assert_true(user.cabinet.finished);
    assert_string_equal(user.scores[0].score.initials, "JO_");
}

TEST(yes_and_the_quit_key_lead_to_the_initials_too_or_quit_if_there_is_no_score)
{
    for (int i = 0; i < 4; i++) {
        const bool has_score = i >= 2;
        cabinet_user_t user;
        user_begin(&user, "asteroids", NULL);
        user_press(&user, "<");
        user.cabinet.game.points[0] = has_score;
        user_send(&user, EVENT_QUIT);
        user_send(&user, i % 2 == 0 ? 'Y' : EVENT_QUIT);
        assert_int_equal(user.cabinet.finished, !has_score);
        assert_int_equal(user.cabinet.screen == SCREEN_INITIALS, has_score);
    }
}

TEST(initials_are_typed_rubbed_out_and_offered_again)
{
    cabinet_user_t user;
    user_begin(&user, "asteroids", NULL);
    user_end_game(&user, 500, 0);
    user_press(&user, "s");
    assert_int_equal(cabinet_keyboard(&user.cabinet).use, KEYBOARD_SPELLS);
    type(&user, "QPXY");
    user_send(&user, EVENT_RUB_OUT);
    type(&user, "R");
    assert_int_equal(user.score_count, 0);
    user_send(&user, EVENT_ENTER);
    assert_string_equal(user.scores[0].score.initials, "QPR");

    const cabinet_setup_t later = user.cabinet.setup;
    cabinet_start(&user.cabinet, &later);
    user_end_game(&user, 600, 0);
    user_press(&user, "ss");
    assert_string_equal(user.scores[1].score.initials, "QPR");
}

TEST(a_fast_rig_shows_all_ten_scores_on_one_page)
{
    cabinet_user_t user;
    user_begin(&user, NULL, NULL);
    for (int place = 0; place < TABLE_PLACES; place++) {
        score_t score = { (uint32_t)(100 - place), "ZZA" };
        score.initials[2] = (char)('A' + place);
        score_table_add(&user.cabinet.setup.tables[0], score);
    }
    user_press(&user, "ff^f");
    assert_true(user_sees(&user, "ZZA") && !user_sees(&user, "ZZJ"));
    user.art.detail = DETAIL_RICH;
    assert_true(user_sees(&user, "ZZA") && user_sees(&user, "ZZJ"));
}

TEST(only_the_rules_of_1979_and_1962_ask_for_a_phosphor)
{
    static const char *const WANTED[RULE_SET_COUNT] = { [0] = "p4", [4] = "p7" };
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        cabinet_user_t user;
        user_begin(&user, RULE_SETS[i].type->name, RULE_SETS[i].name);
        const char *phosphor = cabinet_phosphor(&user.cabinet);
        assert_string_equal(phosphor ? phosphor : "", WANTED[i] ? WANTED[i] : "");
        user_press(&user, "bb");
        assert_null(cabinet_phosphor(&user.cabinet));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_says_what_each_rule_set_is_on_every_rig),
        cmocka_unit_test(the_controls_card_says_how_to_go_on),
        cmocka_unit_test(four_directions_and_fire_reach_every_value_of_every_setting),
        cmocka_unit_test(a_pointer_alone_changes_a_setting_and_resets_its_page),
        cmocka_unit_test(
            rules_that_change_in_a_pause_wait_for_the_next_game_and_keep_their_own_scores),
        cmocka_unit_test(a_setting_that_changes_nothing_in_a_rule_set_does_not_split_its_scores),
        cmocka_unit_test(there_is_room_for_a_table_for_every_way_to_change_the_rules),
        cmocka_unit_test(the_bonus_decides_when_a_ship_is_earned),
        cmocka_unit_test(choosing_a_key_takes_the_keyboard_until_there_is_one_or_nobody_answers),
        cmocka_unit_test(an_installations_visitor_has_no_options_and_is_not_paused_by_the_focus),
        cmocka_unit_test(looking_away_pauses_a_persons_game_but_not_a_demo),
        cmocka_unit_test(quitting_in_a_game_asks_first_and_lets_a_score_be_signed),
        cmocka_unit_test(initials_are_typed_rubbed_out_and_offered_again),
        cmocka_unit_test(a_fast_rig_shows_all_ten_scores_on_one_page),
        cmocka_unit_test(only_the_rules_of_1979_and_1962_ask_for_a_phosphor),
        cmocka_unit_test(
            yes_and_the_quit_key_lead_to_the_initials_too_or_quit_if_there_is_no_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
