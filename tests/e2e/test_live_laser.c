// The real program against stand-in DACs on loopback: what the projector gets.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/dac_pair.h"

enum { RATE_HZ = 30000, SOME_POINTS = RATE_HZ / 10 };

static const standin_knobs_t HEALTHY = { 0 };

// Shows the square on both DACs.
static pid_t start(dac_pair_t *stage, const char *options)
{
    return sandbox_start(stage->sandbox, "log",
                         "$BEAMCADE show square.vec --out etherdream:%s --out idn:%s %s",
                         stage->etherdream->name, stage->idn->name, options);
}

static void await_light(dac_pair_t *stage)
{
    standin_await_light(stage->etherdream, 500);
    standin_await_light(stage->idn, 500);
}

static uint64_t lit_points(dac_pair_t *stage)
{
    return standin_record(stage->etherdream).lit + standin_record(stage->idn).lit;
}

// Both have played out, and the IDN stream ended on a dark sample.
static void await_silence(dac_pair_t *stage)
{
    STANDIN_AWAIT(stage->etherdream, !seen.playing);
    standin_await_dark_ending(stage->idn);
    assert_false(standin_record(stage->etherdream).shutter_open);
}

static void without_arming_the_stream_is_dark(void **state)
{
    dac_pair_t *stage = *state;
    const pid_t process = start(stage, "");
    sandbox_await(stage->sandbox, "log", "disarmed");
    standin_await_dark_stream(stage->etherdream, SOME_POINTS);
    standin_await_dark_stream(stage->idn, SOME_POINTS);
    assert_int_equal(sandbox_stop(stage->sandbox, process, SIGTERM), 0);
    assert_int_equal(lit_points(stage), 0);
}

static void nothing_that_is_remembered_arms(void **state)
{
    dac_pair_t *stage = *state;
    const pid_t armed = start(stage, "--arm");
    await_light(stage);
    assert_int_equal(sandbox_stop(stage->sandbox, armed, SIGTERM), 0);
    await_silence(stage);
    const uint64_t lit = lit_points(stage);

    assert_int_equal(sandbox_run(stage->sandbox, "mkdir -p .config/beamcade"), 0);
    write_text(".config/beamcade/settings.ini", "[laser]\nintensity = 9\narm = on\n");
    const pid_t later = start(stage, "");
    sandbox_await(stage->sandbox, "log", "disarmed");
    assert_contains(sandbox_text(stage->sandbox, "log"),
                    "settings.ini:3: [laser] has no setting \"arm\"");
    standin_await_dark_stream(stage->etherdream, SOME_POINTS);
    assert_int_equal(sandbox_stop(stage->sandbox, later, SIGTERM), 0);
    assert_int_equal(lit_points(stage), lit);
}

static void each_signal_to_quit_stops_the_devices(void **state)
{
    dac_pair_t *stage = *state;
    const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const pid_t process = start(stage, "--arm");
        await_light(stage);
        const unsigned stops[] = { standin_record(stage->etherdream).stops,
                                   standin_record(stage->idn).stops };
        assert_int_equal(sandbox_stop(stage->sandbox, process, signals[i]), 0);
        STANDIN_AWAIT(stage->etherdream, seen.stops > stops[0] && !seen.linked);
        STANDIN_AWAIT(stage->idn, seen.stops > stops[1] && !seen.linked);
        await_silence(stage);
    }
}

static void a_stopped_or_killed_process_leaves_little_light_behind(void **state)
{
    dac_pair_t *stage = *state;
    const pid_t process = start(stage, "--arm");
    const int signals[] = { SIGSTOP, SIGKILL };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        kill(process, SIGCONT);
        await_light(stage);
        if (signals[i] == SIGSTOP) {
            sandbox_suspend(process);
        } else {
            kill(process, signals[i]);
        }
        const uint64_t lit = lit_points(stage);
        await_silence(stage);
        assert_between(lit_points(stage) - lit, 0, 2 * 0.1 * RATE_HZ);
    }
    assert_int_equal(sandbox_stop(stage->sandbox, process, 0), 128 + SIGKILL);
}

static void a_dacs_stop_outlasts_a_power_cycle_and_a_restart(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    standin_t *dac = stage->etherdream;
    pid_t process = start(stage, "--arm");
    await_light(stage);
    standin_set(dac, (standin_knobs_t){ .stop_pressed = true });
    sandbox_await(box, "log", "EMERGENCY STOP");
    await_silence(stage); // the other projector too
    const uint64_t lit = lit_points(stage);

    standin_set(dac, (standin_knobs_t){ .unplugged = true });
    standin_set(dac, HEALTHY);
    sandbox_await(box, "log", "is back");
    assert_int_equal(sandbox_stop(box, process, SIGKILL), 128 + SIGKILL);
    process = start(stage, "--arm");
    standin_await_dark_stream(dac, SOME_POINTS);
    sandbox_await(box, "log", "EMERGENCY STOP");
    sandbox_stop(box, process, SIGTERM);
    assert_int_equal(lit_points(stage), lit);

    standin_set(dac, (standin_knobs_t){ .stop_pressed = true });
    standin_set(dac, HEALTHY);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop --out etherdream:%s", dac->name), 0);
    assert_false(standin_record(dac).emergency_stop);
    assert_int_equal(lit_points(stage), lit);
    start(stage, "--arm");
    await_light(stage);
}

static void the_stop_command_reaches_a_running_laser_and_clearing_does_not_arm_it(void **state)
{
    dac_pair_t *stage = *state;
    start(stage, "--arm");
    await_light(stage);
    assert_int_equal(sandbox_run(stage->sandbox, "$BEAMCADE stop"), 0);
    STANDIN_AWAIT(stage->etherdream, seen.emergency_stop);
    await_silence(stage);
    const uint64_t lit = lit_points(stage);

    assert_int_equal(sandbox_run(stage->sandbox, "$BEAMCADE clear-stop"), 0);
    standin_await_dark_stream(stage->etherdream, SOME_POINTS);
    standin_await_dark_stream(stage->idn, SOME_POINTS);
    assert_int_equal(lit_points(stage), lit);
}

// Returns the pipe's own end, which nobody reads.
static int make_full_pipe(const char *path, size_t room)
{
    static char bytes[1 << 16];
    const size_t page = (size_t)sysconf(_SC_PAGESIZE); // a pipe fills and empties by pages
    assert_true(page <= sizeof bytes && mkfifo(path, 0600) == 0);
    const int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    while (write(fd, bytes, page) > 0) {
    }
    assert_int_equal(read(fd, bytes, page), page);
    assert_int_equal(write(fd, bytes, page - room), page - room);
    return fd;
}

// As when the terminal is paused with Ctrl+S, just before the state is announced.
static void a_message_that_cannot_be_printed_leaves_no_laser_lit_or_deaf(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    standin_t *dac = stage->etherdream;
    static const char COMMAND[] = "$BEAMCADE show square.vec --out etherdream:%s --arm";
    pid_t process = sandbox_start(box, "log", COMMAND, dac->name);
    sandbox_await(box, "log", "LASER ARMED");
    sandbox_stop(box, process, SIGTERM);
    const char *log = sandbox_text(box, "log");
    const int full = make_full_pipe("pipe", (size_t)(strstr(log, "LASER ARMED") - log));

    STANDIN_AWAIT(dac, !seen.linked);
    process = sandbox_start(box, "pipe", COMMAND, dac->name);
    STANDIN_AWAIT(dac, seen.linked);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    STANDIN_AWAIT(dac, seen.emergency_stop && !seen.playing);
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 1);
    close(full);
}

static void keys_arm_disarm_and_stop(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    sandbox_start_display(box);
    setenv("ASAN_OPTIONS", "exitcode=99:detect_leaks=0", 1); // X's libraries leak
    start(stage, "");
    sandbox_focus_window(box);
    sandbox_run(box, "xdotool key ctrl+l");
    await_light(stage);
    sandbox_run(box, "xdotool key Escape");
    standin_await_dark_stream(stage->etherdream, SOME_POINTS);
    standin_await_dark_stream(stage->idn, SOME_POINTS);
    sandbox_run(box, "xdotool key ctrl+l");
    await_light(stage);
    sandbox_run(box, "xdotool key Delete");
    STANDIN_AWAIT(stage->etherdream, seen.emergency_stop);
    await_silence(stage);
}

static void game_keys_that_make_ctrl_l_do_not_arm(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    sandbox_start_display(box);
    setenv("ASAN_OPTIONS", "exitcode=99:detect_leaks=0", 1);
    assert_int_equal(sandbox_run(box, "mkdir -p .config/beamcade"), 0);
    write_text(".config/beamcade/keys.ini", "[player1]\nfire = Left Ctrl\nright = L\n");
    const pid_t process = start(stage, "");
    sandbox_focus_window(box);
    // Q comes after the others, so they have been obeyed when the program ends.
    sandbox_run(box, "xdotool key Control_L+l sleep 0.3 key q");
    assert_int_equal(sandbox_stop(box, process, 0), 0);
    assert_null(strstr(sandbox_text(box, "log"), "ARMED"));
    assert_int_equal(lit_points(stage), 0);
}

static void a_scan_of_loopback_lists_both(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    char line[128];
    standin_set(stage->etherdream, (standin_knobs_t){ .announcing = true });
    assert_int_equal(sandbox_run(box, "$BEAMCADE devices --scan %s", stage->idn->name), 0);
    // The scan takes both kinds to be at the port that it was given.
    snprintf(line, sizeof line, "etherdream:%s", stage->idn->name);
    assert_contains(box->output, line);
    assert_contains(box->output, "  Ether Dream 12abef, buffer of 1799 points");
    snprintf(line, sizeof line, "idn:%s  IDN device \"twenty letters long?\", ready",
             stage->idn->name);
    assert_contains(box->output, line);
    assert_int_equal(standin_record(stage->etherdream).links, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAC_PAIR_TEST(without_arming_the_stream_is_dark),
        DAC_PAIR_TEST(nothing_that_is_remembered_arms),
        DAC_PAIR_TEST(each_signal_to_quit_stops_the_devices),
        DAC_PAIR_TEST(a_stopped_or_killed_process_leaves_little_light_behind),
        DAC_PAIR_TEST(a_dacs_stop_outlasts_a_power_cycle_and_a_restart),
        DAC_PAIR_TEST(the_stop_command_reaches_a_running_laser_and_clearing_does_not_arm_it),
        DAC_PAIR_TEST(a_message_that_cannot_be_printed_leaves_no_laser_lit_or_deaf),
        DAC_PAIR_TEST(keys_arm_disarm_and_stop),
        DAC_PAIR_TEST(game_keys_that_make_ctrl_l_do_not_arm),
        DAC_PAIR_TEST(a_scan_of_loopback_lists_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
