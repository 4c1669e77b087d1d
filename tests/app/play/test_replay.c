#include "tests/support/play.h"

#include <stdlib.h>
#include <string.h>

#include "app/play/replay.h"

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

static bytes_t save_random(int ticks)
{
    replay_t replay = { .setup = { .game = { rule_set_find("spacewar", "open"), UINT64_MAX - 1, 2,
                                             3, false } } };
    score_table_add(&replay.setup.tables[5], (score_t){ 4000000000u, "A_Z" });
    dice_t dice = { 1 };
    tick_input_t input = { 0 };
    for (int tick = 0; tick < ticks; tick++) {
        play_randomly(&dice, 0xFF, &input);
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
    assert_string_equal(replay.setup.tables[5].scores[0].initials, "A_Z");

    dice_t dice = { 1 };
    tick_input_t input = { 0 };
    replay_cursor_t cursor = { 0 };
    for (int tick = 0; tick < TICKS; tick++) {
        play_randomly(&dice, 0xFF, &input);
        assert_true(replay_next(&replay, &cursor));
        const tick_input_t *got = &cursor.input;
        assert_memory_equal(got->buttons, input.buttons, sizeof input.buttons);
        assert_true(got->pointer_down == input.pointer_down && got->pointer_x == input.pointer_x &&
                    got->pointer_y == input.pointer_y && got->stick_x == input.stick_x &&
                    got->stick_y == input.stick_y);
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
    static const struct {
        size_t offset;
        char value;
        const char *cause;
    } CASES[] = { { 8, 2, "format version 2" },
                  { 10, 99, "rules version 99" },
                  { 12, 'x', "does not exist" },
                  { 44, 3, "does not exist" },
                  { 45, 4, "does not exist" },
                  { 46, 4, "does not exist" },
                  { 51, 11, "does not exist" },
                  { 61, '%', "does not exist" },
                  { 66 + PLAYER_COUNT * BUTTON_COUNT * KEY_NAME_BYTES, 16, "does not exist" } };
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_standard_crc),
        cmocka_unit_test(the_setup_and_every_input_come_back),
        cmocka_unit_test(an_hour_of_a_demo_takes_under_four_kilobytes),
        cmocka_unit_test(any_changed_byte_and_any_cut_is_refused),
        cmocka_unit_test(an_intact_file_with_foreign_contents_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
