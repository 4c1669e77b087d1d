#include "vector/text_wrap.h"

#include <string.h>

#include "tests/support/test.h"
#include "vector/font.h"

TEST(lines_break_at_spaces_and_end_in_an_ellipsis)
{
    const float width = font_width("one two", 1);
    wrapped_text_t wrapped = text_wrap("one two one  two one", width, 3);
    assert_string_equal(wrapped.text, "one two\none \ntwo one");
    wrapped = text_wrap("one two one two one", width, 2);
    assert_string_equal(wrapped.text, "one two\none two…");
}

TEST(every_line_fits_and_no_letter_is_lost)
{
    static const char *const PIECES[] = { "a", "W", "é", "/", " " };
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        char text[256] = "";
        size_t letters = 0, used = 0;
        for (int i = 0; i < 100; i++) {
            const char *piece = PIECES[(int)random_between(&seed, 0, 4.3f)];
            memcpy(text + used, piece, strlen(piece) + 1);
            used += strlen(piece);
            letters += *piece != ' ';
        }
        const float width = random_between(&seed, 2, 40);
        const wrapped_text_t wrapped = text_wrap(text, width, 200);
        assert_between(font_width(wrapped.text, 1), 0, width);
        for (const char *next = wrapped.text; *next;) {
            const uint32_t letter = font_next_character(&next);
            letters -= letter != ' ' && letter != '\n';
        }
        assert_int_equal(letters, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_at_spaces_and_end_in_an_ellipsis),
        cmocka_unit_test(every_line_fits_and_no_letter_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
