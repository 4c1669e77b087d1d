#include "input/script/script_text.h"

#include <stdio.h>
#include <string.h>

#include "input/script/params.h"
#include "tests/support/art.h"

TEST(the_heading_is_read_however_it_was_typed)
{
    static const char *const TEXTS[] = {
        "-- title: Two Words\n-- players: 2\nx = 1",
        "\xef\xbb\xbf#!/bin/x\r\n\r\n  --TITLE :\tTwo Words \r\n-- About it.\r\n--Players:2",
        "-- title: Two Words\r-- players: 2\rx = 1\r-- title: Later",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        script_heading_t heading;
        problem_t problem;
        assert_true(script_text_heading(bytes_of(TEXTS[i]), "s.lua", &heading, &problem));
        assert_string_equal(heading.title, "Two Words");
        assert_int_equal(heading.players, 2);
    }
}

TEST(a_summary_is_optional_and_short)
{
    script_heading_t heading;
    problem_t problem;
    assert_true(script_text_heading(bytes_of("-- Summary: HIT IT"), "s.lua", &heading, &problem));
    assert_string_equal(heading.summary, "HIT IT");
    assert_true(script_text_heading(bytes_of("-- title: A"), "s.lua", &heading, &problem));
    assert_string_equal(heading.summary, "");
    char text[100];
    snprintf(text, sizeof text, "-- summary: %0*d", SCRIPT_SUMMARY_BYTES + 1, 0);
    assert_false(script_text_heading(bytes_of(text), "s.lua", &heading, &problem));
    assert_string_equal(problem.text, "s.lua:1: a summary can have at most 64 bytes");
}

TEST(a_wrong_heading_names_its_line)
{
    script_heading_t heading;
    problem_t problem;
    assert_false(script_text_heading(bytes_of("\r\n-- players: 3"), "s.lua", &heading, &problem));
    assert_string_equal(problem.text, "s.lua:2: the number of players must be 1 or 2");
}

TEST(the_checksum_follows_the_code_and_not_its_line_endings)
{
    const uint32_t plain = script_text_checksum(bytes_of("a = 1\n\nb = 2\n"));
    assert_int_equal(script_text_checksum(bytes_of("\xef\xbb\xbf"
                                                   "a = 1\r\n\r\nb = 2")),
                     plain);
    assert_int_not_equal(script_text_checksum(bytes_of("a = 1\n\nb = 3\n")), plain);
    assert_int_not_equal(script_text_checksum(bytes_of("a = 1b = 2\n")), plain);
}

TEST(parameters_have_names_and_limits)
{
    params_t params = { 0 };
    problem_t problem;
    assert_false(params_assign(&params, "speed", &problem));
    assert_false(params_assign(&params, "=1", &problem));
    assert_false(params_assign(&params, "a/b=1", &problem));
    assert_false(params_assign(&params, "a23456789012345678901234567890123=1", &problem));
    assert_true(params_assign(&params, "a=1", &problem));
    assert_true(params_assign(&params, "A =x=y", &problem));
    assert_int_equal(params.count, 1);
    assert_string_equal(params_find(&params, "a")->value, "x=y");
    for (char name[] = "b0"; params.count < MAX_PARAMS; name[1]++) {
        params_set(&params, name, "", false, &problem);
    }
    assert_false(params_assign(&params, "more=1", &problem));
    params_remove(&params, "a");
    assert_null(params_find(&params, "a"));
    assert_true(params_assign(&params, "more=1", &problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heading_is_read_however_it_was_typed),
        cmocka_unit_test(a_summary_is_optional_and_short),
        cmocka_unit_test(a_wrong_heading_names_its_line),
        cmocka_unit_test(the_checksum_follows_the_code_and_not_its_line_endings),
        cmocka_unit_test(parameters_have_names_and_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
