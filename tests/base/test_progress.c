#include <string.h>

#include "base/progress.h"
#include "tests/support/test.h"

typedef struct {
    int count;
    problem_t last;
} heard_t;

static void hear(void *context, const char *text)
{
    heard_t *heard = context;
    heard->count++;
    problem_set(&heard->last, "%s", text);
}

TEST(a_log_gets_few_lines_in_an_hour_and_each_has_the_time_left)
{
    heard_t heard = { 0 };
    progress_t progress = { .lines = { hear, &heard }, .started_s = 100 };
    progress_update(&progress, 101.9, 1, 1800);
    progress_end(&progress, 101.9, true);
    assert_int_equal(heard.count, 0);
    progress_update(&progress, 102, 1, 1800);
    assert_string_equal(heard.last.text, "0%: 1.0 of 1800 s, about 60 min left");
    for (int second = 3; second < 3600; second++) {
        progress_update(&progress, 100 + second, second / 2.0, 1800);
    }
    assert_between(heard.count, 30, 45);
    assert_contains(heard.last.text, "about 2 min left");
    progress_end(&progress, 3700, true);
    assert_string_equal(heard.last.text, "100%: that took 60 min");
}

TEST(a_terminal_gets_a_status_that_is_cleared_at_the_end)
{
    heard_t lines = { 0 }, status = { 0 };
    progress_t progress = { .lines = { hear, &lines }, .status = { hear, &status } };
    progress_update(&progress, 2, 1, 3751);
    assert_contains(status.last.text, "about 2 h 5 min left");
    progress_update(&progress, 3, 30, 40);
    assert_string_equal(status.last.text, "75%: 30.0 of 40 s, about 1 s left");
    progress_update(&progress, 4, 50, 0);
    assert_string_equal(status.last.text, "50.0 s so far");
    progress_end(&progress, 5, false);
    assert_string_equal(status.last.text, "");
    assert_int_equal(lines.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_gets_few_lines_in_an_hour_and_each_has_the_time_left),
        cmocka_unit_test(a_terminal_gets_a_status_that_is_cleared_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
