#include "tests/support/art.h"

#include <stdlib.h>
#include <string.h>

#include "input/text/line_breaks.h"
#include "input/text/text.h"
#include "tests/support/text_setting.h"

TEST(a_typed_newline_is_a_real_one)
{
    assert_true(set_alike("a\\nb\\\\c", "a\nb\\c", ""));
}

TEST(each_missing_character_is_named_once)
{
    text_setting_t setting;
    assert_true(try_setting(&setting,
                            "é\u0378\a\u0378\xff\U0010fffd\1\2\3\4\5\6\16\17\20\21\22\23"
                            "\24\25\26\27\30\31",
                            ""));
    assert_int_equal(setting.findings.of[FINDING_GLYPH].count, 22);
    const char *const names[] = { "\u0378 (U+0378)", "U+0007", "bytes not in UTF-8", "U+0019",
                                  "\U0010fffd (U+10FFFD)" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(setting.news.text, names[i]);
    }
    display_list_free(&setting.lines);
}

TEST(empty_and_endless_text_is_refused)
{
    char endless[TEXT_MAX_BYTES + 2] = "";
    memset(endless, 'a', TEXT_MAX_BYTES + 1);
    assert_setting_refused(" \\n", "", "empty");
    assert_setting_refused(endless, "", "limit of 10000 bytes");
    assert_setting_refused("a", "trace=outline", "the stroke font has no outlines");
}

TEST(lines_are_centred_unless_a_side_is_chosen)
{
    const float width = font_width("HHH", 1);
    assert_near(bounds_of_text("I\nHHH", "").low.x, -width / 2, 1e-5);
    assert_near(bounds_of_text("I\nHHH", "align=left").low.x, 0, 1e-5);
    assert_near(bounds_of_text("I\nHHH", "align=right").low.x, -width, 1e-5);
}

static char *wrapped(const char *text, unsigned most_letters)
{
    text_place_t places[256];
    line_breaks_find(text, places);
    return line_breaks_insert(text, places, most_letters, "|");
}

TEST(lines_break_between_words_and_within_one_only_if_they_must)
{
    static const struct {
        const char *text;
        unsigned most_letters;
        const char *lines;
    } CASES[] = {
        { "one two three", 0, "one two three" },
        { "one two   three", 7, "one two|three" },
        { "one\ntwo three\n\nx", 5, "one\ntwo|three\n\nx" },
        { "a wonderful day", 5, "a|wonde|rful|day" },
        { "well-known -5", 6, "well-|known|-5" },
        { "on 2031-05-06", 10, "on|2031-05-06" },
        { "dit « oui » !", 9, "dit|« oui » !" },
        { "at 10\u00a0km", 6, "at|10\u00a0km" },
        { "won\u00adder\u00adful", 7, "won\u00adder-|ful" },
        { "e\u0301e\u0301e\u0301", 2, "e\u0301e\u0301|e\u0301" },
        { "   ab", 1, "   a|b" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *lines = wrapped(CASES[i].text, CASES[i].most_letters);
        assert_string_equal(lines, CASES[i].lines);
        free(lines);
    }
    assert_true(set_alike("Добро пожаловать к нам", "Добро\nпожаловать\nк нам", "wrap=10"));
}

TEST(wrapping_keeps_every_letter_and_no_line_is_too_long)
{
    unsigned seed = 15;
    for (int round = 0; round < 300; round++) {
        char text[64] = "a";
        for (size_t i = 1; i + 1 < sizeof text; i++) {
            text[i] = "abcdef  -/."[rand_r(&seed) % 11];
        }
        text[sizeof text - 2] = 'z';
        const unsigned most_letters = 1 + (unsigned)rand_r(&seed) % 20;
        char *lines = wrapped(text, most_letters);
        const char *expected = text;
        for (char *rest, *line = strtok_r(lines, "|", &rest); line;
             line = strtok_r(NULL, "|", &rest)) {
            assert_in_range(strlen(line), 1, most_letters);
            assert_memory_equal(line, expected, strlen(line));
            expected += strlen(line);
            expected += strspn(expected, " ");
        }
        assert_string_equal(expected, "");
        free(lines);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_newline_is_a_real_one),
        cmocka_unit_test(each_missing_character_is_named_once),
        cmocka_unit_test(empty_and_endless_text_is_refused),
        cmocka_unit_test(lines_are_centred_unless_a_side_is_chosen),
        cmocka_unit_test(lines_break_between_words_and_within_one_only_if_they_must),
        cmocka_unit_test(wrapping_keeps_every_letter_and_no_line_is_too_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
