// The real program against receivers that hold their last sample, or take a second client.
#include <signal.h>
#include <string.h>

#include "tests/support/dac_pair.h"

enum { DARK_TAIL = 600 }; // 20 ms at 30,000 points a second
enum { LIT_POINTS = 500 };

#define SHOW_LINE "$BEAMCADE show line.vec "

static pid_t start_lit(dac_pair_t *stage)
{
    const pid_t process =
        sandbox_start(stage->sandbox, "log", SHOW_LINE "--out etherdream:%s --out idn:%s --arm",
                      stage->etherdream->name, stage->idn->name);
    standin_await_light(stage->etherdream, LIT_POINTS);
    standin_await_light(stage->idn, LIT_POINTS);
    return process;
}

static void await_dark_ending(standin_t *device)
{
    STANDIN_AWAIT(device, !seen.playing && seen.dark_run >= DARK_TAIL && !seen.ran_dry_lit);
}

static void the_end_of_a_run_is_dark(void **state)
{
    dac_pair_t *stage = *state;
    assert_int_equal(sandbox_run(stage->sandbox,
                                 SHOW_LINE "--out etherdream:%s --out idn:%s --arm --seconds 0.3",
                                 stage->etherdream->name, stage->idn->name),
                     0);
    await_dark_ending(stage->etherdream);
    await_dark_ending(stage->idn);
    assert_true(standin_record(stage->idn).lit > 0);
}

// An Ether Dream blanks itself when it runs dry, and in its own emergency stop.
static void a_stream_ends_dark_on_any_signal_and_on_the_stop(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    const int signals[] = { SIGTERM, SIGKILL };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const pid_t process = start_lit(stage);
        kill(-process, signals[i]); // the whole group, as a shell does it
        sandbox_stop(box, process, 0);
        await_dark_ending(stage->idn);
        STANDIN_AWAIT(stage->idn, !seen.linked);
        if (signals[i] == SIGTERM) {
            await_dark_ending(stage->etherdream);
        }
    }
    const pid_t process = start_lit(stage);
    kill(-process, SIGSTOP);
    await_dark_ending(stage->idn);
    kill(-process, SIGCONT);
    standin_await_light(stage->idn, LIT_POINTS);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    await_dark_ending(stage->idn);
}

static void a_second_beamcade_is_refused_before_it_connects(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    start_lit(stage);
    standin_t *const devices[] = { stage->etherdream, stage->idn };
    const char *const schemes[] = { "etherdream", "idn" };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        assert_int_equal(sandbox_run(box,
                                     "XDG_RUNTIME_DIR=$HOME/other " SHOW_LINE
                                     "--seconds 1 --out %s:localhost%s",
                                     schemes[i], strchr(devices[i]->name, ':')),
                         1);
        assert_contains(box->output, "in use by another beamcade");
        assert_int_equal(standin_record(devices[i]).callers, 1);
    }
}

static void a_busy_idn_projector_is_reported_and_stays_dark_when_it_is_free(void **state)
{
    dac_pair_t *stage = *state;
    standin_t *idn = stage->idn;
    start_lit(stage);
    standin_set(idn, (standin_knobs_t){ .busy = true });
    sandbox_await(stage->sandbox, "log", "busy with another client");
    STANDIN_AWAIT(idn, !seen.playing && !seen.linked);
    const standin_record_t before = standin_record(idn);

    standin_set(idn, (standin_knobs_t){ 0 });
    STANDIN_AWAIT(idn, seen.played > before.played + 10 * (uint64_t)DARK_TAIL);
    assert_int_equal(standin_record(idn).lit, before.lit);
    standin_await_light(stage->etherdream, LIT_POINTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAC_PAIR_TEST(the_end_of_a_run_is_dark),
        DAC_PAIR_TEST(a_stream_ends_dark_on_any_signal_and_on_the_stop),
        DAC_PAIR_TEST(a_second_beamcade_is_refused_before_it_connects),
        DAC_PAIR_TEST(a_busy_idn_projector_is_reported_and_stays_dark_when_it_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
