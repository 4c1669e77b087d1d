// What a Helios gets when its process is signalled. The imitation of libusb has to be linked in, so
// the process is a fork of this test that runs the `show` command.
#include "tests/support/sandbox.h"
#include "tests/support/standin.h"

#ifdef HAVE_LIBUSB

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/commands/commands.h"

enum { RATE_HZ = 30000 };

static pid_t start_lit(standin_t *helios)
{
    write_text("line.vec", "-0.5 0 0.5 0.3\n");
    const pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        alarm(60); // ends a process that a failed test leaves behind
        char *words[] = { "beamcade", "show", "line.vec", "--out", "helios", "--arm", NULL };
        options_t options;
        problem_t problem;
        if (!options_parse(&options, COUNT_OF(words) - 1, words, &problem)) {
            _exit(2);
        }
        _exit(command_show(&options, &problem) == RESULT_OK ? 0 : 1);
    }
    STANDIN_AWAIT(helios, seen.lit > 500);
    return process;
}

static int await_change(pid_t process)
{
    int status;
    assert_int_equal(waitpid(process, &status, WUNTRACED), process);
    return status;
}

static void each_signal_to_quit_stops_it_and_closes_the_shutter(void **state)
{
    (void)state;
    const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const bool pro = signals[i] == SIGTERM;
        standin_t *helios = helios_standin((standin_knobs_t){ .pro = pro });
        const pid_t process = start_lit(helios);
        const unsigned stops = standin_record(helios).stops;
        kill(process, signals[i]);
        assert_int_equal(await_change(process), 0);
        if (pro) { // the original blanks itself
            STANDIN_AWAIT(helios, !seen.playing && seen.dark_run >= RATE_HZ / 50);
        }
        const standin_record_t end = standin_record(helios);
        assert_true(end.stops > stops && !end.playing && !end.shutter_open && !end.linked);
        standin_free(helios);
    }
}

static void a_stopped_or_killed_process_leaves_little_light_and_no_loop(void **state)
{
    (void)state;
    const int signals[] = { SIGSTOP, SIGKILL };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        standin_t *helios = helios_standin((standin_knobs_t){ .pro = signals[i] == SIGKILL });
        const pid_t process = start_lit(helios);
        pthread_mutex_lock(&helios->lock); // or the process could halt with it in its hands
        kill(process, signals[i]);
        const bool lives = WIFSTOPPED(await_change(process));
        const uint64_t lit = helios->record.lit;
        pthread_mutex_unlock(&helios->lock);

        STANDIN_AWAIT(helios, !seen.playing);
        const standin_record_t end = standin_record(helios);
        standin_free(helios);
        if (lives) {
            kill(process, SIGKILL);
            await_change(process);
        }
        assert_false(end.ran_dry_lit);
        assert_between(end.lit - lit, 0, 0.1 * RATE_HZ);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_signal_to_quit_stops_it_and_closes_the_shutter),
        SANDBOX_TEST(a_stopped_or_killed_process_leaves_little_light_and_no_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return 0;
}

#endif
