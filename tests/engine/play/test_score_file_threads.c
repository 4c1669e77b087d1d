#include "tests/support/sandbox.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/play/score_file.h"
#include "engine/play/score_saver.h"

#define SCORES "data/beamcade/scores/asteroids-arcade.txt"

static void remember(void *context, const char *text)
{
    problem_set(context, "%s", text);
}

static void use_data_folder(sandbox_t *box)
{
    char folder[512];
    snprintf(folder, sizeof folder, "%s/data", box->folder);
    setenv("XDG_DATA_HOME", folder, 1);
}

static void add(uint32_t points, problem_t *news)
{
    problem_t problem;
    assert_true(score_file_add(&(game_setup_t){ .rule_set = RULE_SETS }, (score_t){ points, "AB_" },
                               &(reporter_t){ remember, news }, &problem));
}

static scores_state_t parse(const char *text, score_table_t *table, problem_t *problem)
{
    return score_file_parse(table, (bytes_t){ text, strlen(text) }, "s.txt", problem);
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    static const char *const TEXTS[] = {
        "beamcade-scores 1\n900 AB_\n20 XYZ\nend\n",
        "\xEF\xBB\xBF"
        "BEAMCADE-SCORES\t1\r\n\r\n  20\txyz \r\n900, ab_ # mine\r\nEnd",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        score_table_t table;
        problem_t problem;
        assert_int_equal(parse(TEXTS[i], &table, &problem), SCORES_READ);
        assert_true(table.count == 2 && table.scores[0].points == 900 &&
                    table.scores[1].points == 20);
        assert_string_equal(table.scores[1].initials, "XYZ");
    }
}

TEST(damage_is_named_with_its_line)
{
    static const char *const CASES[][2] = {
        { "hello\n", "does not start" },
        { "beamcade-scores 1\n900 ABC\n20 XY", "three initials" },
        { "beamcade-scores 1\n900 ABC\n", "cut short" },
        { "beamcade-scores 1\n-5 ABC\nend\n", "-5" },
        { "beamcade-scores 1\n5 A%C\nend\n", "three initials" },
        { "beamcade-scores 1\nend\n5 ABC\n", "3" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        score_table_t table;
        problem_t problem;
        assert_int_equal(parse(CASES[i][0], &table, &problem), SCORES_DAMAGED);
        assert_contains(problem.text, "s.txt");
        assert_contains(problem.text, CASES[i][1]);
        assert_int_equal(table.count, 0);
    }
}

static void loading_creates_nothing_and_adding_keeps_the_order(void **state)
{
    use_data_folder(*state);
    score_table_t table;
    problem_t problem;
    assert_true(score_file_load(&(game_setup_t){ .rule_set = RULE_SETS }, &table,
                                &(reporter_t){ 0 }, &problem));
    assert_true(table.count == 0 && access("data", F_OK) != 0);
    add(20, &problem);
    add(900, &problem);
    assert_string_equal(sandbox_text(*state, SCORES), "beamcade-scores 1\n900 AB_\n20 AB_\nend\n");
}

static void each_damaged_file_is_set_aside_whole(void **state)
{
    use_data_folder(*state);
    problem_t news, problem;
    add(20, &news);
    write_text(SCORES, "first");
    score_table_t table;
    assert_true(score_file_load(&(game_setup_t){ .rule_set = RULE_SETS }, &table,
                                &(reporter_t){ remember, &news }, &problem));
    assert_contains(news.text, "kept as");
    write_text(SCORES, "second");
    add(30, &news);
    assert_string_equal(sandbox_text(*state, SCORES ".damaged-1"), "first");
    assert_string_equal(sandbox_text(*state, SCORES ".damaged-2"), "second");
    assert_string_equal(sandbox_text(*state, SCORES), "beamcade-scores 1\n30 AB_\nend\n");
}

static void a_later_version_is_left_alone_and_the_lost_score_is_reported(void **state)
{
    use_data_folder(*state);
    problem_t news, problem;
    add(20, &news);
    write_text(SCORES, "beamcade-scores 2\nanything\n");
    cabinet_setup_t setup = { 0 };
    score_saver_t *saver = score_saver_open(&setup, (reporter_t){ remember, &news }, &problem);
    assert_contains(news.text, "later release");
    score_saver_post(saver, (new_score_t){ { .rule_set = RULE_SETS }, { 70, "ABC" } });
    score_saver_close(saver);
    assert_contains(news.text, "ABC's score of 70 is not saved");
    assert_string_equal(sandbox_text(*state, SCORES), "beamcade-scores 2\nanything\n");
}

static void copies_that_save_at_once_lose_no_entry(void **state)
{
    enum { COPIES = 5 };
    use_data_folder(*state);
    pid_t copies[COPIES];
    cabinet_setup_t setup = { 0 };
    problem_t problem;
    for (uint32_t copy = 0; copy < COPIES; copy++) {
        copies[copy] = fork();
        if (copies[copy] == 0) {
            score_saver_t *saver = score_saver_open(&setup, (reporter_t){ 0 }, &problem);
            for (uint32_t i = 0; i < 6; i++) {
                score_saver_post(saver, (new_score_t){ { .rule_set = &RULE_SETS[i / 2] },
                                                       { 1 + 2 * copy + i % 2, "ABC" } });
            }
            score_saver_close(saver);
            _exit(0);
        }
    }
    for (int copy = 0; copy < COPIES; copy++) {
        int status = -1;
        waitpid(copies[copy], &status, 0);
        assert_int_equal(status, 0);
    }
    score_saver_close(score_saver_open(&setup, (reporter_t){ 0 }, &problem));
    for (int set = 0; set < 3; set++) {
        for (int place = 0; place < TABLE_PLACES; place++) {
            assert_int_equal(setup.tables[set].scores[place].points, TABLE_PLACES - place);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(damage_is_named_with_its_line),
        SANDBOX_TEST(loading_creates_nothing_and_adding_keeps_the_order),
        SANDBOX_TEST(each_damaged_file_is_set_aside_whole),
        SANDBOX_TEST(a_later_version_is_left_alone_and_the_lost_score_is_reported),
        SANDBOX_TEST(copies_that_save_at_once_lose_no_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
