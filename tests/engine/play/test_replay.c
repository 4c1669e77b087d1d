#include "tests/support/game_play.h"

#include <stdlib.h>
#include <string.h>

#include "engine/play/replay.h"
#include "engine/play/replay_setup.h"

enum { TICKS = 3000 };

static bytes_t save(const replay_t *replay)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    assert_non_null(stream);
    replay_write(replay, stream);
    fclose(stream);
    return (bytes_t){ data, size };
}

// The same event often comes on two ticks running, which must not make one run of them.
static void change_randomly(dice_t *dice, tick_input_t *input)
{
    play_randomly(dice, 0xFF, input);
    input->event = dice_chance(dice, 0.2f) ? 'Z' : EVENT_NONE;
}

static bytes_t save_random(int ticks)
{
    replay_t replay = { .setup = { .game = { rule_set_find("spacewar", "open"),
                                             .seed = UINT64_MAX - 1, 2, 3, false } } };
    const rule_set_t *open = replay.setup.game.rule_set,
                     *drift = rule_set_find("asteroids", "drift");
    replay.setup.lineup = (lineup_t){ { open, drift }, 2, { drift, drift, open }, 3 };
    score_table_add(&replay.setup.tables[0], (score_t){ 4000000000u, "A_Z" });
    dice_t dice = { 1 };
    tick_input_t input = { 0 };
    for (int tick = 0; tick < ticks; tick++) {
        change_randomly(&dice, &input);
        assert_true(replay_add(&replay, &input));
    }
    const bytes_t file = save(&replay);
    replay_free(&replay);
    return file;
}

static void mend_checksum(bytes_t file)
{
    uint8_t *bytes = (uint8_t *)file.data;
    const uint32_t checksum = replay_checksum(0, bytes, file.size - 4);
    for (size_t i = 0; i < 4; i++) {
        bytes[file.size - 4 + i] = (uint8_t)(checksum >> 8 * i);
    }
}

TEST(the_checksum_is_the_standard_crc)
{
    assert_int_equal(replay_checksum(0, (const uint8_t *)"123456789", 9), 0xCBF43926u);
}

TEST(the_setup_and_every_input_come_back)
{
    bytes_t file = save_random(TICKS);
    replay_t replay;
    problem_t problem;
    assert_true(replay_parse(&replay, file, "x", &problem));
    const game_setup_t *game = &replay.setup.game;
    assert_ptr_equal(game->rule_set, rule_set_find("spacewar", "open"));
    assert_true(game->seed == UINT64_MAX - 1 && game->players == 2 && game->level == 3);
    assert_string_equal(replay.setup.tables[0].scores[0].initials, "A_Z");
    const lineup_t *lineup = &replay.setup.lineup;
    assert_true(lineup->count == 2 && lineup->sets[0] == game->rule_set);
    assert_true(lineup->attraction_count == 3 && lineup->attractions[2] == game->rule_set);

    dice_t dice = { 1 };
    tick_input_t input = { 0 };
    replay_cursor_t cursor = { 0 };
    for (int tick = 0; tick < TICKS; tick++) {
        change_randomly(&dice, &input);
        assert_true(replay_next(&replay, &cursor));
        const tick_input_t *got = &cursor.input;
        assert_memory_equal(got->buttons, input.buttons, sizeof input.buttons);
        assert_true(got->pointer_down == input.pointer_down && got->pointer_x == input.pointer_x &&
                    got->pointer_y == input.pointer_y && got->stick_x == input.stick_x &&
                    got->stick_y == input.stick_y && got->event == input.event);
    }
    assert_false(replay_next(&replay, &cursor));
    replay_free(&replay);
    whole_file_free(&file);
}

TEST(an_hour_of_a_demo_takes_under_four_kilobytes)
{
    replay_t replay = { 0 };
    for (int tick = 0; tick < ticks_in(3600); tick++) {
        replay_add(&replay, &(tick_input_t){ 0 });
    }
    bytes_t file = save(&replay);
    assert_in_range(file.size, 1, 4000);
    replay_free(&replay);
    whole_file_free(&file);
}

TEST(any_changed_byte_and_any_cut_is_refused)
{
    bytes_t file = save_random(200);
    replay_t replay;
    problem_t problem;
    for (size_t i = 0; i < file.size; i++) {
        const char *cause = i < 8 ? "x is not a beamcade replay" : "x is damaged";
        assert_false(replay_parse(&replay, (bytes_t){ file.data, i }, "x", &problem));
        assert_contains(problem.text, cause);
        ((char *)file.data)[i] ^= 0x10;
        assert_false(replay_parse(&replay, file, "x", &problem));
        assert_contains(problem.text, cause);
        ((char *)file.data)[i] ^= 0x10;
    }
    whole_file_free(&file);
}

TEST(an_intact_file_with_foreign_contents_is_refused)
{
    enum {
        GAME_AT = 14,
        SETTINGS_AT = GAME_AT + 101 + PLAYER_COUNT * BUTTON_COUNT * KEY_NAME_BYTES,
        INITIALS_AT = SETTINGS_AT + 1 + 4 * SETTING_COUNT
    };
    static const struct {
        size_t offset;
        char value;
        const char *cause;
    } CASES[] = {
        { 8, 5, "from a later release: it has format version 5" },
        { 8, 0, "damaged: it has format version 0" },
        { 10, 99, "from a later release: it has rules version 99" },
        { 10, 0, "damaged: it has rules version 0" },
        { 12, 1, "it does not name its scripts" },
        { GAME_AT, 'x', "a game that does not exist" },
        { GAME_AT + 32, 3, "a game that does not exist" },
        { GAME_AT + 33, 4, "a game that does not exist" },
        { GAME_AT + 34, 8, "a game that does not exist" },
        { GAME_AT + 39, 0, "does not exist" },
        { GAME_AT + 40, 'T',
          "the game \"Tpacewar\" with the rules \"open\", which this one lacks" },
        { GAME_AT + 64, 11, "a score that does not exist" },
        { GAME_AT + 69, '%', "a score that does not exist" },
        { GAME_AT + 97, 0, "an attract mode that does not exist" },
        { GAME_AT + 97, MOST_ATTRACTIONS + 1, "an attract mode that does not exist" },
        { GAME_AT + 98, 2, "an attract mode that does not exist" },
        { SETTINGS_AT, SETTING_COUNT + 1, "a setting that does not exist" },
        { SETTINGS_AT + 1 + 4 * SETTING_LIVES, 0, "a setting that does not exist" },
        { INITIALS_AT, '%', "a setting that does not exist" },
        { INITIALS_AT + INITIALS_LENGTH + 1, 32, "an input that does not exist" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        bytes_t file = save_random(200);
        ((char *)file.data)[CASES[i].offset] = CASES[i].value;
        mend_checksum(file);
        replay_t replay;
        problem_t problem;
        assert_false(replay_parse(&replay, file, "x", &problem));
        assert_contains(problem.text, CASES[i].cause);
        whole_file_free(&file);
    }
}

static replay_t reread(const cabinet_setup_t *setup)
{
    bytes_t file = save(&(replay_t){ .setup = *setup });
    replay_t replay;
    problem_t problem;
    assert_true(replay_parse(&replay, file, "x", &problem));
    whole_file_free(&file);
    return replay;
}

TEST(every_rule_set_comes_back_by_name_with_a_full_table)
{
    cabinet_setup_t setup = { 0 };
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        assert_in_range(strlen(RULE_SETS[i].type->name), 1, REPLAY_NAME_BYTES);
        assert_in_range(strlen(RULE_SETS[i].name), 1, REPLAY_NAME_BYTES);
        for (int place = 0; place < TABLE_PLACES; place++) {
            score_table_add(&setup.tables[i], (score_t){ (uint32_t)(100 * i + place + 1), "ABC" });
        }
    }
    replay_t replay = reread(&setup);
    assert_memory_equal(replay.setup.tables, setup.tables, sizeof setup.tables);
    assert_int_equal(replay.setup.lineup.count, RULE_SET_COUNT);
    assert_int_equal(replay.setup.lineup.attraction_count, lineup_full().attraction_count);
    replay_free(&replay);
}

// What a release with only some of the rule sets, in another order, would offer.
static lineup_t random_lineup(dice_t *dice)
{
    lineup_t lineup = { .attraction_count = 1 + dice_below(dice, MOST_ATTRACTIONS) };
    for (const int count = 1 + dice_below(dice, RULE_SET_COUNT - 1); lineup.count < count;) {
        const rule_set_t *set = &RULE_SETS[dice_below(dice, RULE_SET_COUNT)];
        if (lineup_place(&lineup, set) < 0) {
            lineup.sets[lineup.count++] = set;
        }
    }
    for (int i = 0; i < lineup.attraction_count; i++) {
        lineup.attractions[i] = lineup.sets[dice_below(dice, lineup.count)];
    }
    return lineup;
}

static void check_attract_mode(const cabinet_setup_t *setup, const lineup_t *recorded)
{
    cabinet_t cabinet;
    cabinet_start(&cabinet, setup);
    for (int turn = 0; turn < 3; turn++) {
        assert_ptr_equal(cabinet.attraction.setup.rule_set,
                         recorded->attractions[turn % recorded->attraction_count]);
        while (cabinet.attractions_shown == (unsigned)turn + 1) {
            cabinet_tick(&cabinet, &(tick_input_t){ 0 });
        }
    }
}

static void press(cabinet_t *cabinet, button_t button, int times)
{
    for (int i = 0; i < times; i++) {
        cabinet_tick(cabinet, &(tick_input_t){ .buttons = { (uint8_t)button } });
        cabinet_tick(cabinet, &(tick_input_t){ 0 });
    }
}

// Up from the top of a page goes round, past the options, to its last item, which any further game
// would change.
static void check_menu(const cabinet_setup_t *setup, const lineup_t *recorded)
{
    const rule_set_t *last = NULL;
    for (int i = 0; i < recorded->count; i++) {
        bool is_new_game = true;
        for (int earlier = 0; earlier < i; earlier++) {
            is_new_game &= recorded->sets[earlier]->type != recorded->sets[i]->type;
        }
        if (!last || is_new_game || recorded->sets[i]->type == last->type) {
            last = recorded->sets[i];
        }
    }
    cabinet_t cabinet;
    cabinet_start(&cabinet, setup);
    press(&cabinet, BUTTON_THRUST, 2);
    press(&cabinet, BUTTON_FIRE, 1);
    press(&cabinet, BUTTON_THRUST, 1);
    press(&cabinet, BUTTON_FIRE, 3);
    assert_int_not_equal(cabinet.screen, SCREEN_MENU);
    assert_ptr_equal(cabinet.game.setup.rule_set, last);
}

TEST(games_that_came_after_a_replay_are_in_neither_its_menu_nor_its_attract_mode)
{
    dice_t dice = { 10 };
    for (int round = 0; round < 40; round++) {
        const lineup_t earlier = random_lineup(&dice);
        const bool attracts = round < 4;
        replay_t replay = reread(&(cabinet_setup_t){ .game.demo = attracts, .lineup = earlier });
        if (attracts) {
            check_attract_mode(&replay.setup, &earlier);
        } else {
            check_menu(&replay.setup, &earlier);
        }
        replay_free(&replay);
    }
}

static bool script_replay_parses(const char *path, const char *module)
{
    replay_t replay = { 0 };
    problem_t problem;
    script_entry_t *entry = script_entries_add(&replay.scripts, path, &problem);
    assert_non_null(entry);
    script_file_t file = { .is_code = true, .checksum = 7 };
    assert_true(script_files_add(&entry->files, &file));
    snprintf(file.name, sizeof file.name, "%s", module);
    assert_true(script_files_add(&entry->files, &file));
    lineup_add_script(&replay.setup.lineup, &entry->set);
    bytes_t bytes = save(&replay);
    replay_free(&replay);
    const bool parsed = replay_parse(&replay, bytes, "x", &problem);
    assert_true(!parsed || replay.scripts.items[0]->files.items[1].checksum == 7);
    replay_free(&replay);
    whole_file_free(&bytes);
    return parsed;
}

TEST(a_replay_leads_to_no_file_but_a_script_and_the_code_below_it)
{
    assert_true(script_replay_parses("/absent/s.lua", "parts/ship.lua"));
    assert_false(script_replay_parses("/absent/notes.txt", "ship.lua"));
    assert_false(script_replay_parses("/absent/s.lua", "notes.txt"));
    assert_false(script_replay_parses("/absent/s.lua", "parts/../../ship.lua"));
    assert_false(script_replay_parses("/absent/s.lua", "/ship.lua"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_standard_crc),
        cmocka_unit_test(the_setup_and_every_input_come_back),
        cmocka_unit_test(an_hour_of_a_demo_takes_under_four_kilobytes),
        cmocka_unit_test(any_changed_byte_and_any_cut_is_refused),
        cmocka_unit_test(an_intact_file_with_foreign_contents_is_refused),
        cmocka_unit_test(a_replay_leads_to_no_file_but_a_script_and_the_code_below_it),
        cmocka_unit_test(every_rule_set_comes_back_by_name_with_a_full_table),
        cmocka_unit_test(
            games_that_came_after_a_replay_are_in_neither_its_menu_nor_its_attract_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
