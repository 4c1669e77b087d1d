// A 24-hour show through the real program: hours, playlist, game, planner and a file sink. The rig
// is the quickest to plan for, at the slowest refresh, so that the day takes under a minute.
// Only a live run reloads, so a second day drives the source and the planner by themselves.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "tests/support/show_player.h"
#include "tests/support/timing.h"
#include "vector/plan/planner.h"

enum { HOUR_S = 3600, ALLOWED_GROWTH_KB = 1024 };

static const char SHOW[] = "[hours]\ndaily = 06:00-02:00\n"
                           "[output]\nout = beam.vec\nprofile = monitor\nrate = 8000\nrefresh = 5\n"
                           "[item]\ngame = asteroids\nduration = 10\n"
                           "[item]\ntext = 24\nduration = 20\nfade_style = draw\n"
                           "[item]\nfile = kite.vec\nduration = 300\nspin = 10\nscale = 0.5\n";

// Waits for longer than the sandbox would, and returns the exit status.
static int await_long_run(sandbox_t *box, pid_t process)
{
    siginfo_t end;
    waitid(P_PID, (id_t)process, &end, WEXITED | WNOWAIT);
    return sandbox_stop(box, process, 0);
}

// The peak of all the runs so far.
static long play_kb(sandbox_t *box, int hours)
{
    const pid_t process = sandbox_start(
        box, "log", "$BEAMCADE run show.ini --start 2027-02-01T12:00 --seconds %d", hours * HOUR_S);
    assert_int_equal(await_long_run(box, process), 0);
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

static const char LAYERED_SHOW[] =
    "[show]\ncrossfade = 5\n"
    "[item a]\nlayers = box, words, wave\nduration = 130\n"
    "[item b]\nlayers = game, words, wave\nduration = 10\nmorph = 5\n"
    "soundtrack = tone.wav\nscale = 0.8 to 1 with music\n"
    "[layer box]\nfile = square.vec\nscale = 0.2 to 0.6 every 7\n"
    "[layer game]\ngame = asteroids\nduration = 5\npriority = low\n"
    "[layer words]\ntext = Version %d\nscroll = 0.5\n"
    "[layer wave]\nfile = wave.lua\nduration = 3\nparam.y = %d to 1 every 3\n%s";

static void a_day_with_reloads(void **state)
{
    enum { REFRESHES_PER_S = 4, SAVE_EVERY_S = 60 };
    write_text("wave.lua", "function draw() beam.line(-1, 0, 1, beam.param('y', 0)) end");
    assert_int_equal(sandbox_run(*state, "$BEAMCADE show --text A --seconds 9 --rate 8000 "
                                         "--out tone.wav"),
                     0);
    char text[sizeof LAYERED_SHOW + 32];
    snprintf(text, sizeof text, LAYERED_SHOW, 0, 0, "");
    show_player_t *show = show_player_open(text, "scope-z", NULL);
    planner_t planner;
    assert_true(planner_init(&planner, &show->output.rig));
    const double began_s = clock_now_s();
    double hour_mb = 0;
    int saves = 0;
    for (int refresh = 0; refresh < 24 * HOUR_S * REFRESHES_PER_S; refresh++) {
        plan_t plan;
        const display_list_t *list = show_player_draw(show, (double)refresh / REFRESHES_PER_S);
        assert_true(planner_plan(&planner, list, &plan));
        if (refresh % (SAVE_EVERY_S * REFRESHES_PER_S) == 0) {
            // Every third save restarts the script, and every seventh has a mistake.
            saves++;
            const bool is_good = saves % 7 != 0;
            snprintf(text, sizeof text, LAYERED_SHOW, saves, -(saves / 3 % 2),
                     is_good ? "" : "oops");
            show->log[0] = '\0';
            show_player_save(show, text);
            assert_contains(show->log, is_good ? "reloaded show.ini" : "was not reloaded");
        }
        hour_mb = refresh == HOUR_S * REFRESHES_PER_S ? peak_memory_mb() : hour_mb;
    }
    printf("show with %d saves: at most %.1f MB over 1 hour and %.1f MB over 24 (target: the "
           "same); the day took %.0f s\n",
           saves, hour_mb, peak_memory_mb(), clock_now_s() - began_s);
    assert_between(peak_memory_mb(), hour_mb, hour_mb + ALLOWED_GROWTH_KB / 1024.0);
    planner_free(&planner);
    show_player_close(show);
}

// Everything in it moves all the time, and one frame of the hour is too heavy.
static void an_hour_is_checked(void **state)
{
    sandbox_t *box = *state;
    write_text(
        "show.ini",
        "[output a]\nout = a.ild\nregion = -2 -1 0 1\n[output b]\nout = b.wav\nregion = 0 -1 2 1\n"
        "[show]\ncrossfade = 1\nduration = 60\n"
        "[layer words]\ntext = Doors open at eight\nscroll = 0.5\nheight = 0.15\nposition = 0 "
        "-0.85\n"
        "[layer gull]\nfile = art/gull.vec\nposition = 1 0\nscale = 0.7\n"
        "[layer tower]\nfile = art/lighthouse.svg\nspin = 20\nscale = 0.6\nposition = -1 0.1\n"
        "[layer flash]\nfile = flash.vec\nposition = 1 0\nstart = 17.3\nduration = 0.017\nfade = "
        "0\n");
    assert_int_equal(
        sandbox_run(box, "ln -s $ROOT/examples/drawings art && "
                         "seq 600 | awk '{ print rand(), rand(), -rand(), -rand() }' >flash.vec && "
                         "seq 60 | sed 's/^31$/, flash/; s/[0-9]*//; s/^/[item]\\nlayers = words, "
                         "gull, tower/' >>show.ini"),
        0);
    const pid_t process = sandbox_start(box, "log", "$BEAMCADE check show.ini");
    struct rusage before, after;
    getrusage(RUSAGE_CHILDREN, &before);
    assert_int_equal(await_long_run(box, process), 1);
    getrusage(RUSAGE_CHILDREN, &after);
    assert_contains(sandbox_text(box, "log"), "1817.3 ");
    assert_contains(box->output, "faults in 1 of 60 items");
    printf("check of an hour's show on two outputs: %ld s of processor time\n",
           (long)(after.ru_utime.tv_sec - before.ru_utime.tv_sec));
}

int main(void)
{
    const struct CMUnitTest parts[] = { SANDBOX_TEST(a_day), SANDBOX_TEST(a_day_with_reloads),
                                        SANDBOX_TEST(an_hour_is_checked) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
