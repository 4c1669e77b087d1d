// A 24-hour show through the real program: hours, playlist, game, planner and a file sink. The rig
// is the quickest to plan for, at the slowest refresh, so that the day takes under a minute.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "tests/support/sandbox.h"

enum { HOUR_S = 3600, ALLOWED_GROWTH_KB = 1024 };

static const char SHOW[] = "[hours]\ndaily = 06:00-02:00\n"
                           "[output]\nout = beam.vec\nprofile = monitor\nrate = 8000\nrefresh = 5\n"
                           "[item]\ngame = asteroids\nduration = 10\n"
                           "[item]\ntext = 24\nduration = 20\nfade_style = draw\n"
                           "[item]\nfile = kite.vec\nduration = 300\nspin = 10\nscale = 0.5\n";

// The peak of all the runs so far.
static long play_kb(sandbox_t *box, int hours)
{
    const pid_t process = sandbox_start(
        box, "log", "$BEAMCADE run show.ini --start 2027-02-01T12:00 --seconds %d", hours * HOUR_S);
    // For longer than the sandbox would wait.
    siginfo_t end;
    waitid(P_PID, (id_t)process, &end, WEXITED | WNOWAIT);
    assert_int_equal(sandbox_stop(box, process, 0), 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

static void a_day(void **state)
{
    sandbox_t *box = *state;
    write_text("show.ini", SHOW);
    write_text("kite.vec", "0 1 .5 .4\n.5 .4 0 -1\n0 -1 -.5 .4\n-.5 .4 0 1\n");
    assert_int_equal(sandbox_run(box, "ln -s /dev/null beam.vec"), 0);
    const long hour_kb = play_kb(box, 1);
    const double began_s = clock_now_s();
    const long day_kb = play_kb(box, 24);
    printf("show: at most %.1f MB over 1 hour and %.1f MB over 24 (target: the same); the day "
           "took %.0f s\n",
           (double)hour_kb / 1024, (double)day_kb / 1024, clock_now_s() - began_s);
    assert_between(day_kb, hour_kb, hour_kb + ALLOWED_GROWTH_KB);
}

int main(void)
{
    const struct CMUnitTest parts[] = { SANDBOX_TEST(a_day) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
