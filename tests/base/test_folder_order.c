// The check that `make lint` makes of the includes, on small trees that break each of its rules.
#include "tests/support/sandbox.h"

static int check(sandbox_t *box, const char *first, const char *second)
{
    return sandbox_run(box,
                       "rm -rf tree && mkdir tree && cd tree && "
                       "mkdir -p base vector core input output engine/a engine/b app && "
                       "add() { echo \"#include $2\" >>$1; } && add %s && add %s && "
                       "sh \"$ROOT/make/folder_order.sh\" .",
                       first, second);
}

static void each_kind_of_wrong_include_is_named(void **state)
{
    static const char FINE[] = "app/main.c '\"engine/a/one.h\"'";
    static const struct {
        const char *first, *second, *named;
    } CASES[] = {
        { FINE, "engine/a/one.h '\"app/main.h\"'", "engine/a/one.h:1: engine/ may not include" },
        { FINE, "output/sink.c '<input/vec.h>'", "output/ may not include input/vec.h" },
        { FINE, "base/log.c '\"base/../app/main.h\"'", "base/ may not include" },
        { FINE, "vector/rig.c '\"base/clock.h\"'", "vector/ may not include base/clock.h" },
        { FINE, "engine/a/one.c '<signal.h>'", "engine/ may not include signal.h" },
        { "base/a.h '\"base/b.h\"'", "base/b.h '\"base/a.h\"'", "base/b.h" },
        { "engine/a/one.c '\"engine/b/two.h\"'", "engine/b/two.c '\"engine/a/one.h\"'",
          "engine/b" },
    };
    sandbox_t *box = *state;
    assert_int_equal(check(box, FINE, "engine/a/one.h '<stdio.h>'"), 0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(check(box, CASES[i].first, CASES[i].second), 1);
        assert_contains(box->output, CASES[i].named);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { SANDBOX_TEST(each_kind_of_wrong_include_is_named) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
