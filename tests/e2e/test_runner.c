// make/test.sh, with shell scripts for test programs.
#include <signal.h>
#include <string.h>

#include "tests/support/sandbox.h"

#define RUNNER "bash $ROOT/make/test.sh "

// `timeout` makes a process group of its own, as a sandbox does for each command.
static const char HANGS[] = "#!/bin/sh\ntimeout 100 sleep 100 &\necho $! $HOME >left\nwait\n";

static void write_program(sandbox_t *box, const char *name, const char *text)
{
    write_text(name, text);
    assert_int_equal(sandbox_run(box, "chmod +x %s", name), 0);
}

static void await_nothing_left(sandbox_t *box)
{
    AWAIT(sandbox_run(box, "read -r process home <left && test ! -e $home && "
                           "! ps -o stat= -p $process | grep -qv Z") == 0);
}

static void programs_run_at_once_in_folders_of_their_own(void **state)
{
    sandbox_t *box = *state;
    const char *const meets = "#!/bin/sh\necho $HOME >$0.home\n"
                              "until [ -s a.home ] && [ -s b.home ]; do sleep 0.01; done\n";
    write_program(box, "a", meets);
    write_program(box, "b", meets);
    assert_int_equal(sandbox_run(box, "TEST_JOBS=2 " RUNNER "./a ./b"), 0);
    assert_contains(box->output, "All 2 test programs passed");
    assert_int_equal(sandbox_run(box, "cmp a.home b.home"), 1);
}

static void only_a_failure_is_printed_and_an_earlier_pass_does_not_hide_it(void **state)
{
    sandbox_t *box = *state;
    write_program(box, "good", "#!/bin/sh\necho chatter\n");
    write_program(box, "bad", "#!/bin/sh\n");
    assert_int_equal(sandbox_run(box, RUNNER "./bad ./good"), 0);
    write_program(box, "bad", "#!/bin/sh\necho the reason >&2\nexit 3\n");
    assert_int_equal(sandbox_run(box, RUNNER "./bad ./good"), 1);
    assert_contains(box->output, "./bad\nthe reason\nEnded with exit status 3.\n\nFAILED: ./bad\n");
    assert_null(strstr(box->output, "chatter"));
}

static void the_time_limit_ends_a_program_and_all_that_it_started(void **state)
{
    sandbox_t *box = *state;
    write_program(box, "hangs", HANGS);
    assert_int_equal(sandbox_run(box, "TEST_SECONDS=2 " RUNNER "./hangs"), 1);
    assert_contains(box->output, "TIMEOUT ./hangs");
    await_nothing_left(box);
}

static void an_interrupt_does_the_same(void **state)
{
    sandbox_t *box = *state;
    write_program(box, "hangs", HANGS);
    const pid_t runner = sandbox_start(box, "log", RUNNER "./hangs");
    sandbox_await(box, "left", "\n");
    kill(-runner, SIGINT); // the whole group, as Ctrl+C does
    assert_int_not_equal(sandbox_stop(box, runner, 0), 0);
    await_nothing_left(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(programs_run_at_once_in_folders_of_their_own),
        SANDBOX_TEST(only_a_failure_is_printed_and_an_earlier_pass_does_not_hide_it),
        SANDBOX_TEST(the_time_limit_ends_a_program_and_all_that_it_started),
        SANDBOX_TEST(an_interrupt_does_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
