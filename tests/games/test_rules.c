// Runs the tests of the rules of lander and tanks, which are in Lua, beside a copy of each game.
#include <stdio.h>

#include "tests/support/script_run.h"

static void run_cases(sandbox_t *box, const char *game)
{
    assert_int_equal(
        sandbox_run(box, "cp \"$ROOT\"/games/%s/* \"$ROOT\"/tests/games/*.lua .", game), 0);
    char code[64];
    snprintf(code, sizeof code, "require('cases').run(require('%s_cases'))", game);
    script_run_t run;
    script_run_init(&run, "monitor");
    script_run_open(&run, code, (script_desc_t){ 0 });
    // The score is set once every case has passed.
    for (int tick = 0; !run.test.picture.has_score; tick++) {
        assert_string_equal(script_run_draw(&run, (double)tick / TICKS_PER_SECOND), "");
    }
    assert_true(run.test.picture.score > 0);
    fputs(run.test.news.text, stdout);
    test_source_free(&run.test);
}

static void lander_keeps_its_rules(void **state)
{
    run_cases(*state, "lander");
}

static void tanks_keeps_its_rules(void **state)
{
    run_cases(*state, "tanks");
}

int main(void)
{
    const struct CMUnitTest tests[] = { SANDBOX_TEST(lander_keeps_its_rules),
                                        SANDBOX_TEST(tanks_keeps_its_rules) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
