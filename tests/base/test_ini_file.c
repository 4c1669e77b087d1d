#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#include "base/ini_file.h"

#define NBSP "\u00a0"

// The last entry of a text.
typedef struct {
    char section[64], key[64], words[64], list[64], text[64], comment[64];
    char value[INI_LINE_MAX_BYTES + 1];
    int line;
} kept_t;

static bool keep(void *context, const ini_entry_t *entry, problem_t *problem)
{
    (void)problem;
    kept_t *kept = context;
    snprintf(kept->section, sizeof kept->section, "%s", entry->section);
    snprintf(kept->key, sizeof kept->key, "%s", entry->key ? entry->key : "(none)");
    snprintf(kept->value, sizeof kept->value, "%s", entry->value);
    snprintf(kept->words, sizeof kept->words, "%s", entry->words);
    snprintf(kept->list, sizeof kept->list, "%s", entry->list);
    snprintf(kept->text, sizeof kept->text, "%s", entry->text ? entry->text : "(none)");
    snprintf(kept->comment, sizeof kept->comment, "%s", entry->comment);
    kept->line = entry->line;
    return true;
}

static kept_t last_entry(const char *text)
{
    kept_t kept = { 0 };
    problem_t problem;
    if (!ini_read_text("a.ini", text, strlen(text), keep, &kept, &problem)) {
        fail_msg("%s", problem.text);
    }
    return kept;
}

static void assert_refused(const char *text, const char *message)
{
    kept_t kept;
    problem_t problem;
    assert_false(ini_read_text("a.ini", text, strlen(text), keep, &kept, &problem));
    assert_contains(problem.text, message);
}

TEST(a_line_reads_the_same_however_it_was_typed)
{
    const char *const texts[] = {
        "[rig]\n\ntop left = 1 2",
        "\xEF\xBB\xBF[ RIG ] ; ours\r\n# note\r\n\t Top Left\t:\t1 2 \r\n",
        "[rig]#ours\r; note\rtop left=1 2 # two",
        "[rig]\n\ntop left = \"1 2\";two",
        "[rig]\n\ntop left = ' 1 2 ' ; it's two",
        "[rig]\n\ntop left = “1 2” # two",
        "[rig]\n\ntop left = ‘1 2’",
        "[rig]\n\ntop left = „1 2“",
        "[rig]\n\ntop left = «" NBSP "1 2" NBSP "»",
        NBSP "[" NBSP "rig\u2009]" NBSP "\n" NBSP "\n\u3000top" NBSP "left" NBSP "=" NBSP
             "1\u202f2" NBSP "; two",
        "[rig]\n" NBSP "# note\n\ufefftop left = 1 2 #" NBSP "see a.txt\u200b",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const kept_t kept = last_entry(texts[i]);
        assert_string_equal(kept.section, "rig");
        assert_string_equal(kept.key, "top left");
        assert_string_equal(kept.words, "1 2");
        assert_int_equal(kept.line, 3);
    }
}

TEST(a_path_keeps_all_that_is_no_comment)
{
    const char *const cases[][2] = {
        { "k = #ff8000", "#ff8000" },
        { "k = #", "#" },
        { "k =;", ";" },
        { "k = ; none", "" },
        { "k = a;b #1.svg", "a;b #1.svg" },
        { "k = C:\\a=b.svg", "C:\\a=b.svg" },
        { "k = a" NBSP "b.svg" NBSP "; was c.svg", "a" NBSP "b.svg" },
        { "k = Hall #" NBSP "2/rig.ini ; ours", "Hall #" NBSP "2/rig.ini" },
        { "k = \"Hall # 2/a ; b.ini\" # ours", "Hall # 2/a ; b.ini" },
        { "k = 'Bob's # 2.svg'", "Bob's # 2.svg" },
        { "k = '90s' #1.svg", "'90s' #1.svg" },
        { "k = \"open.svg", "\"open.svg" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const kept_t kept = last_entry(cases[i][0]);
        assert_string_equal(kept.value, cases[i][1]);
    }
}

TEST(text_loses_only_double_quotes_round_all_of_it)
{
    const char *const cases[][2] = {
        { "k = \" a ; b \" ; why", " a ; b " },
        { "k = \"say \"hi\"\"", "say \"hi\"" },
        { "k = \"(\"a\") or \"b\"\"", "(\"a\") or \"b\"" },
        { "k = \"12\" vinyl\"", "12\" vinyl" },
        { "k = \"Yes\" or \"No\"", "\"Yes\" or \"No\"" },
        { "k = \"Hi\", she said", "\"Hi\", she said" },
        { "k = 'Tis the boys'", "'Tis the boys'" },
        { "k = “Hamlet”", "“Hamlet”" },
        { "k =" NBSP "Oui" NBSP "; non" NBSP, "Oui" NBSP "; non" },
        { "k = this ; that", "(none)" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const kept_t kept = last_entry(cases[i][0]);
        assert_string_equal(kept.text, cases[i][1]);
    }
}

TEST(each_item_of_a_list_may_stand_in_quotes)
{
    const kept_t kept = last_entry("k = \"A\",\";\" ,, 'Keypad ,', Left" NBSP "Shift, “B”, ' ; c");
    const char *const expected[] = { "A", ";", "Keypad ,", "Left Shift", "B", "'" };
    text_span_t list = span_of(kept.list), item;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        char copy[sizeof kept.list];
        assert_true(ini_next_item(&list, &item));
        assert_string_equal(span_copy(copy, item), expected[i]);
    }
    assert_false(ini_next_item(&list, &item));
}

TEST(nothing_on_a_line_is_dropped)
{
    assert_refused("a = 1\n[door] keep_out = 0 0\n", "a.ini:2: \"keep_out = 0 0\" follows the ]");
    assert_refused("[a][b]", "a.ini:1: \"[b]\" follows the ]");
    assert_refused("\r\n[a\r\n", "a.ini:2: expected KEY = VALUE");
    assert_refused("[door keep_out = 0 0 ; see [1]", "a.ini:1: expected KEY = VALUE");
    assert_refused("= 1", "a.ini:1: expected KEY = VALUE");
}

TEST(a_line_is_whole_up_to_the_limit_and_refused_past_it)
{
    char text[INI_LINE_MAX_BYTES + 2] = "k=";
    memset(text + 2, 'x', INI_LINE_MAX_BYTES - 2);
    const kept_t kept = last_entry(text);
    assert_string_equal(kept.value, text + 2);
    text[INI_LINE_MAX_BYTES] = 'x';
    assert_refused(text, "a.ini:1: the line is longer than the limit of 16384 bytes");
    text[0] = '#';
    assert_int_equal(last_entry(text).line, 0);
}

TEST(any_value_that_is_printed_in_quotes_reads_back)
{
    const char *const pieces[] = { " ", NBSP, "#", ";", "\"", "'", "”", "a", "/", ".ini", "=" };
    uint64_t seed = 11;
    for (int round = 0; round < 3000; round++) {
        char value[64] = "", line[128] = "";
        for (int i = 0; i < round % 9; i++) {
            const size_t piece = (size_t)random_between(&seed, 0, 1e6f) % COUNT_OF(pieces);
            snprintf(value + strlen(value), sizeof value - strlen(value), "%s", pieces[piece]);
        }
        FILE *out = fmemopen(line, sizeof line, "w");
        fputs("k = ", out);
        assert_true(ini_print_quoted(out, value));
        fclose(out);
        const kept_t kept = last_entry(line);
        assert_string_equal(kept.value, value);
    }
    assert_false(ini_print_quoted(stdout, "a\nb"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_reads_the_same_however_it_was_typed),
        cmocka_unit_test(a_path_keeps_all_that_is_no_comment),
        cmocka_unit_test(text_loses_only_double_quotes_round_all_of_it),
        cmocka_unit_test(each_item_of_a_list_may_stand_in_quotes),
        cmocka_unit_test(nothing_on_a_line_is_dropped),
        cmocka_unit_test(a_line_is_whole_up_to_the_limit_and_refused_past_it),
        cmocka_unit_test(any_value_that_is_printed_in_quotes_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
