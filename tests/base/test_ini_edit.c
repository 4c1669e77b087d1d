#include "tests/support/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "base/ini_edit.h"

static const ini_edit_t EDIT = { { { "sound", "volume", "7" } }, 1 };

TEST(a_change_leaves_all_else_as_its_author_left_it)
{
    static const char *const CASES[][2] = {
        { "", "[sound]\nvolume = 7\n" },
        { "; mine\n[Sound]\n  VOLUME=3 ; late\nmute = on",
          "; mine\n[Sound]\nvolume = 7 ; late\nmute = on\n" },
        { "[sound]\r\nmute = on\r\n\r\n[a]\r\n",
          "[sound]\r\nmute = on\r\nvolume = 7\r\n\r\n[a]\r\n" },
        { "[a]\nvolume = 1\nnonsense\n", "[a]\nvolume = 1\nnonsense\n\n[sound]\nvolume = 7\n" },
        { "[sound]\nvolume = 1\n[a]\n[sound]\nvolume = 2\n",
          "[sound]\n[a]\n[sound]\nvolume = 7\n" },
        { "\xEF\xBB\xBF[sound]\nvolume = 1\n", "\xEF\xBB\xBF[sound]\nvolume = 7\n" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[256] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        problem_t problem;
        assert_true(ini_edit_text(&EDIT, CASES[i][0], strlen(CASES[i][0]), out, &problem));
        fclose(out);
        assert_string_equal(text, CASES[i][1]);
    }
}

static void a_file_is_made_and_one_that_is_not_utf8_is_left_alone(void **state)
{
    problem_t problem;
    assert_true(ini_edit_file(&EDIT, "a.ini", &problem));
    assert_string_equal(sandbox_text(*state, "a.ini"), "[sound]\nvolume = 7\n");

    write_bytes("a.ini", "\xFF\xFE[\0s\0]\0", 8);
    assert_false(ini_edit_file(&EDIT, "a.ini", &problem));
    assert_contains(problem.text, "a.ini");
    assert_string_equal(sandbox_text(*state, "a.ini"), "\xFF\xFE[");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_leaves_all_else_as_its_author_left_it),
        SANDBOX_TEST(a_file_is_made_and_one_that_is_not_utf8_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
