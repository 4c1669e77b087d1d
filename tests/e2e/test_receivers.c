// The real program against receivers that hold their last sample, or take a second client.
#include <arpa/inet.h>
#include <signal.h>

#include "tests/support/dac_pair.h"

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

static void the_end_of_a_run_is_dark(void **state)
{
    dac_pair_t *stage = *state;
    assert_int_equal(sandbox_run(stage->sandbox,
                                 SHOW_LINE "--out etherdream:%s --out idn:%s --arm --seconds 0.3",
                                 stage->etherdream->name, stage->idn->name),
                     0);
    standin_await_dark_ending(stage->etherdream);
    standin_await_dark_ending(stage->idn);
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
        standin_await_dark_ending(stage->idn);
        STANDIN_AWAIT(stage->idn, !seen.linked);
        if (signals[i] == SIGTERM) {
            standin_await_dark_ending(stage->etherdream);
        }
    }
    const pid_t process = start_lit(stage);
    sandbox_suspend(process);
    standin_await_dark_ending(stage->idn);
    kill(-process, SIGCONT);
    standin_await_light(stage->idn, LIT_POINTS);
    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    standin_await_dark_ending(stage->idn);
}

static void a_second_beamcade_is_refused_before_it_connects(void **state)
{
    dac_pair_t *stage = *state;
    sandbox_t *box = stage->sandbox;
    start_lit(stage);
    standin_t *const devices[] = { stage->etherdream, stage->idn };
    const char *const schemes[] = { "etherdream", "idn" };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        const struct sockaddr_in address = devices[i]->address; // spelt in another way below
        assert_int_equal(
            sandbox_run(box, "XDG_RUNTIME_DIR=$HOME/other " SHOW_LINE "--seconds 1 --out %s:%#x:%d",
                        schemes[i], ntohl(address.sin_addr.s_addr), ntohs(address.sin_port)),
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
    STANDIN_AWAIT(idn, seen.played > before.played + 10 * (uint64_t)STANDIN_DARK_TAIL);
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
