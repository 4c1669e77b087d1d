#include "tests/support/art.h"

#include <string.h>

#include "input/text.h"

TEST(a_typed_newline_is_a_real_one)
{
    animation_t typed = { 0 }, real = { 0 };
    problem_t problem;
    assert_true(text_set("a\\nb\\\\c", &(reporter_t){ 0 }, &typed, &(findings_t){ 0 }, &problem));
    assert_true(text_set("a\nb\\c", &(reporter_t){ 0 }, &real, &(findings_t){ 0 }, &problem));
    assert_true(lists_equal(&typed.frames[0], &real.frames[0]));
    animation_free(&typed);
    animation_free(&real);
}

TEST(each_missing_character_is_named_once)
{
    news_t news;
    const reporter_t reporter = news_reporter(&news);
    animation_t animation = { 0 };
    problem_t problem;
    assert_true(text_set("é日\a日\xff აბგდევზთიკლმნოპჟრსტუფქ", &reporter, &animation,
                         &(findings_t){ 0 }, &problem));
    assert_contains(news.text, "lacks 日 (U+65E5), U+0007, bytes not in UTF-8, ა (U+10D0), ");
    assert_contains(news.text, "ქ (U+10E5)");
    animation_free(&animation);
}

TEST(empty_and_endless_text_is_refused)
{
    char endless[TEXT_MAX_BYTES + 2] = "";
    memset(endless, 'a', TEXT_MAX_BYTES + 1);
    animation_t animation = { 0 };
    problem_t problem;
    assert_false(text_set(" \\n", &(reporter_t){ 0 }, &animation, &(findings_t){ 0 }, &problem));
    assert_contains(problem.text, "empty");
    assert_false(text_set(endless, &(reporter_t){ 0 }, &animation, &(findings_t){ 0 }, &problem));
    assert_contains(problem.text, "limit of 10000 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_newline_is_a_real_one),
        cmocka_unit_test(each_missing_character_is_named_once),
        cmocka_unit_test(empty_and_endless_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
