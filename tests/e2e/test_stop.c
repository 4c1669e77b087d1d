// `beamcade stop` and `clear-stop` against running programs and stand-in DACs on loopback.
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/dac_pair.h"

enum { DARK_POINTS = 6000 };

static const char LATCH[] = ".local/state/beamcade/emergency-stop";
static const standin_knobs_t HEALTHY = { 0 }, HELD = { .stop_pressed = true };

static pid_t light(dac_pair_t *bench, standin_t *dac, const char *prefix)
{
    const uint64_t before = standin_record(dac).lit;
    const char *kind = dac == bench->idn ? "idn" : "etherdream";
    const pid_t process =
        sandbox_start(bench->sandbox, kind, "%s $BEAMCADE show square.vec --out %s:%s --arm",
                      prefix, kind, dac->name);
    STANDIN_AWAIT(dac, seen.lit > before + 500);
    return process;
}

static void a_stop_reaches_lasers_whatever_the_state_folders(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    light(bench, bench->etherdream, "");
    light(bench, bench->idn, "env XDG_STATE_HOME=$PWD/other");
    assert_int_equal(sandbox_run(box, "XDG_STATE_HOME=$PWD/square.vec $BEAMCADE stop"), 0);
    assert_contains(box->output, "2 lasers went dark");
    assert_true(standin_record(bench->etherdream).emergency_stop);
    assert_int_equal(access(LATCH, F_OK), 0);
    assert_int_equal(access("other/beamcade/emergency-stop", F_OK), 0);
    STANDIN_AWAIT(bench->idn, !seen.playing);

    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 0);
    assert_int_equal(access("other/beamcade/emergency-stop", F_OK), -1);
    standin_await_dark_stream(bench->etherdream, DARK_POINTS);
    standin_await_dark_stream(bench->idn, DARK_POINTS);
}

static void a_stop_reaches_a_laser_that_has_no_runtime_folder(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    light(bench, bench->etherdream,
          "env XDG_RUNTIME_DIR=$PWD/square.vec XDG_STATE_HOME=$PWD/other");
    assert_int_equal(sandbox_run(box, "test -S $TEST_STOP_FOLDER/laser-*"), 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    assert_contains(box->output, "1 laser went dark");
    assert_true(standin_record(bench->etherdream).emergency_stop);
}

static void a_suspended_program_fails_the_stop_and_wakes_up_disarmed(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    standin_t *dac = bench->etherdream;
    const pid_t process = light(bench, dac, "");
    sandbox_suspend(process);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 1);
    assert_contains(box->output, "DID NOT ANSWER");
    assert_contains(box->output, "0 lasers went dark");
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 0);
    const uint64_t lit = standin_record(dac).lit;
    kill(process, SIGCONT);
    sandbox_await(box, "etherdream", "disarmed");
    standin_await_dark_stream(dac, DARK_POINTS);
    assert_int_equal(standin_record(dac).lit, lit);
    assert_int_equal(access(LATCH, F_OK), -1);

    // The socket that a killed program leaves behind is no laser.
    sandbox_stop(box, process, SIGKILL);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
}

static void a_program_that_was_loading_starts_disarmed(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    assert_int_equal(mkfifo("slow.ini", 0600), 0);
    sandbox_start(box, "log", "$BEAMCADE show square.vec --profile slow.ini --out idn:%s --arm",
                  bench->idn->name);
    assert_int_equal(sandbox_run(box, "exec 3>slow.ini; $BEAMCADE stop && $BEAMCADE clear-stop && "
                                      "echo 'base = laser' >&3"),
                     0);
    sandbox_await(box, "log", "emergency stop since this program started");
    standin_await_dark_stream(bench->idn, DARK_POINTS);
    assert_int_equal(standin_record(bench->idn).lit, 0);
}

static void assert_stays_stopped(sandbox_t *box)
{
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 1);
    assert_contains(box->output, "release its switch");
    assert_null(strstr(box->output, "cleared"));
    assert_int_equal(access(LATCH, F_OK), 0);
}

static void a_held_switch_keeps_the_stop_with_or_without_its_program(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    standin_t *dac = bench->etherdream;
    const pid_t process = light(bench, dac, "");
    standin_set(dac, HELD);
    sandbox_await(box, "etherdream", "EMERGENCY STOP");
    assert_stays_stopped(box);
    sandbox_await(box, LATCH, "etherdream");
    sandbox_suspend(process);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 1);
    assert_contains(box->output, "did not answer");
    kill(process, SIGCONT);
    standin_set(dac, HEALTHY);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop --out etherdream:%s", dac->name), 0);
    standin_await_dark_stream(dac, DARK_POINTS);

    standin_set(dac, HELD);
    sandbox_await(box, LATCH, "etherdream");
    assert_int_equal(sandbox_stop(box, process, SIGTERM), 0);
    assert_stays_stopped(box);
    standin_set(dac, HEALTHY);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 0);
    assert_false(standin_record(dac).emergency_stop);
}

static void a_stop_holds_a_later_program_with_another_state_folder(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    assert_int_equal(sandbox_run(box, "XDG_STATE_HOME=$PWD/other $BEAMCADE stop"), 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE show square.vec --out idn:%s --arm --seconds .1",
                                 bench->idn->name),
                     0);
    assert_contains(box->output, "EMERGENCY STOP");
    assert_int_equal(standin_record(bench->idn).lit, 0);
    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 0);
    light(bench, bench->idn, "env XDG_STATE_HOME=$PWD/other");
}

static void a_slow_clearing_leaves_a_newer_stop_alone(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    standin_t *dac = bench->etherdream;
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);

    assert_int_equal(sandbox_run(box, "echo etherdream:%s >>%s", dac->name, LATCH), 0);
    standin_set(dac, (standin_knobs_t){ .frozen = true });
    const pid_t clearing = sandbox_start(box, "log", "$BEAMCADE clear-stop");
    STANDIN_AWAIT(dac, seen.linked);
    sandbox_suspend(clearing);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    standin_set(dac, HEALTHY);
    assert_int_equal(sandbox_stop(box, clearing, SIGCONT), 1);
    assert_contains(sandbox_text(box, "log"), "a new stop");
    assert_int_equal(access(LATCH, F_OK), 0);
}

static void a_hang_up_under_nohup_ends_nothing(void **state)
{
    dac_pair_t *bench = *state;
    const pid_t process = light(bench, bench->idn, "nohup");
    kill(process, SIGHUP);
    const uint64_t lit = standin_record(bench->idn).lit;
    STANDIN_AWAIT(bench->idn, seen.lit > lit + 6000);
    assert_int_equal(sandbox_stop(bench->sandbox, process, SIGTERM), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAC_PAIR_TEST(a_stop_reaches_lasers_whatever_the_state_folders),
        DAC_PAIR_TEST(a_stop_reaches_a_laser_that_has_no_runtime_folder),
        DAC_PAIR_TEST(a_suspended_program_fails_the_stop_and_wakes_up_disarmed),
        DAC_PAIR_TEST(a_program_that_was_loading_starts_disarmed),
        DAC_PAIR_TEST(a_held_switch_keeps_the_stop_with_or_without_its_program),
        DAC_PAIR_TEST(a_stop_holds_a_later_program_with_another_state_folder),
        DAC_PAIR_TEST(a_slow_clearing_leaves_a_newer_stop_alone),
        DAC_PAIR_TEST(a_hang_up_under_nohup_ends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
