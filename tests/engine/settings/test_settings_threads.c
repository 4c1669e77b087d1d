// settings.ini, and the threads that share and save what it holds.
#include "tests/support/sandbox.h"

#include <string.h>

#include "core/dice.h"
#include "engine/settings/config_saver.h"
#include "engine/settings/settings_file.h"
#include "tests/support/art.h"

#define PATH ".config/beamcade/" SETTINGS_FILE_NAME

static user_settings_t parse(rig_kind_t kind, const char *text, news_t *news)
{
    user_settings_t user = { 0 };
    const reporter_t reporter = news_reporter(news);
    settings_file_parse(&user, kind, "s.ini", text, strlen(text), &reporter);
    return user;
}

TEST(a_file_as_people_type_it_gives_the_same_settings)
{
    static const char *const TEXTS[] = {
        "[monitor]\nphosphor = p7\n[spacewar]\ngravity = no sun\nspeed = 150%\n[scores]\ninitials "
        "= AB_\n",
        "\xEF\xBB\xBF[Monitor]\r\nPHOSPHOR\t=\t\"P7\"\r\n\r\n[SPACEWAR]\r\nGravity = No Sun ; "
        "calm\r\nspeed=150\r\n[scores]\r\ninitials = ab_",
        "[spacewar]\nspeed = 150 %\ngravity = 'no "
        "sun'\n[scores]\ninitials=Ab_\n[monitor]\nphosphor=P7\n",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        news_t news;
        const user_settings_t user = parse(RIG_MONITOR, TEXTS[i], &news);
        assert_string_equal(news.text, "");
        assert_int_equal(settings_value(&user.settings, SETTING_PHOSPHOR), 7);
        assert_int_equal(settings_value(&user.settings, SETTING_GRAVITY), 0);
        assert_int_equal(settings_value(&user.settings, SETTING_SPEED), 150);
        assert_string_equal(user.initials, "AB_");
    }
}

TEST(a_wrong_line_is_named_and_the_rest_still_counts)
{
    static const char *const CASES[][2] = {
        { "[sound]\nvolume = 11\n", "0 to 10" },
        { "[sound]\nlives = 4\n", "lives belongs under [asteroids]" },
        { "[laser]\nphosphor = p99\n", "is not one of auto, p31" },
        { "[window]\nwidth = 3\n", "64" },
        { "[scores]\ninitials = ABCD\n", "three of A to Z" },
        { "[laser]\narm = on\n", "has no setting \"arm\"" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[128];
        snprintf(text, sizeof text, "%s[asteroids]\nlives = 5\n", CASES[i][0]);
        news_t news;
        const user_settings_t user = parse(RIG_MONITOR, text, &news);
        assert_contains(news.text, "s.ini:2: ");
        assert_contains(news.text, CASES[i][1]);
        assert_true(settings_equal(&user.settings, &(settings_t){ .steps[SETTING_LIVES] = 2 }));
    }
}

TEST(each_kind_of_rig_has_its_own_look)
{
    news_t news;
    const char *const text = "[monitor]\nfocus = 2\n[laser]\nfocus = -1\n";
    assert_int_equal(parse(RIG_MONITOR, text, &news).settings.steps[SETTING_FOCUS], 2);
    assert_int_equal(parse(RIG_LASER, text, &news).settings.steps[SETTING_FOCUS], -1);
    assert_int_equal(parse(RIG_SCOPE, text, &news).settings.steps[SETTING_FOCUS], 0);
}

static void change_randomly(user_settings_t *user, dice_t *dice)
{
    for (int i = 0; i < 4; i++) {
        const setting_t setting = (setting_t)dice_below(dice, SETTING_COUNT);
        user->settings.steps[setting] = (int8_t)setting_clamp(setting, dice_below(dice, 21) - 10);
    }
    user->width_px = 64 + dice_below(dice, 2);
    user->height_px = 400;
    snprintf(user->initials, sizeof user->initials, "A_%c", 'A' + dice_below(dice, 2));
}

static void any_run_of_changes_is_saved_and_reads_back(void **state)
{
    (void)state;
    dice_t dice = { 14 };
    news_t news;
    const reporter_t reporter = news_reporter(&news);
    user_settings_t now = { 0 };
    for (int round = 0; round < 12; round++) {
        config_saver_t saver;
        config_saver_open(&saver, reporter);
        for (int post = 0; post < 4; post++) {
            const user_settings_t before = now;
            change_randomly(&now, &dice);
            ini_edit_t edit = { 0 };
            settings_file_describe(&edit, RIG_SCOPE, &before, &now);
            config_saver_post(&saver, SETTINGS_FILE_NAME, &edit);
        }
        config_saver_close(&saver);
        user_settings_t read = { 0 };
        settings_file_load(&read, RIG_SCOPE, PATH, &reporter);
        assert_true(settings_equal(&read.settings, &now.settings));
        assert_true(read.width_px == now.width_px && read.height_px == now.height_px);
        assert_string_equal(read.initials, now.initials);
    }
    assert_string_equal(news.text, "");
}

static void settings_that_cannot_be_saved_are_reported(void **state)
{
    (void)state;
    write_text(".config", "a file where the folder should be");
    news_t news;
    config_saver_t saver;
    config_saver_open(&saver, news_reporter(&news));
    config_saver_post(&saver, SETTINGS_FILE_NAME,
                      &(ini_edit_t){ { { "sound", "mute", "on" } }, 1 });
    config_saver_close(&saver);
    assert_contains(news.text, ".config");
}

static void turn_often(live_settings_t *live, setting_t setting)
{
    for (int turn = 0; turn <= 1000; turn++) {
        const user_settings_t before = live_settings_get(live);
        user_settings_t after = before;
        after.settings.steps[setting] = (int8_t)!before.settings.steps[setting];
        live_settings_change(live, &before, &after);
    }
}

static void turn_grid(void *live)
{
    turn_often(live, SETTING_GRID);
}

TEST(two_threads_do_not_undo_each_others_changes)
{
    live_settings_t live;
    live_settings_init(&live, &(user_settings_t){ 0 });
    thread_t thread;
    problem_t problem;
    assert_true(thread_start(&thread, "test", turn_grid, &live, &problem));
    turn_often(&live, SETTING_MUTE);
    thread_join(&thread);
    const settings_t settings = live_settings_get(&live).settings;
    assert_true(settings.steps[SETTING_GRID] == 1 && settings.steps[SETTING_MUTE] == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_type_it_gives_the_same_settings),
        cmocka_unit_test(a_wrong_line_is_named_and_the_rest_still_counts),
        cmocka_unit_test(each_kind_of_rig_has_its_own_look),
        SANDBOX_TEST(any_run_of_changes_is_saved_and_reads_back),
        SANDBOX_TEST(settings_that_cannot_be_saved_are_reported),
        cmocka_unit_test(two_threads_do_not_undo_each_others_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
