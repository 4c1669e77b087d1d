#include "output/laser/idn.h"
#include "tests/support/laser_bench.h"

static const dac_kind_t idn = { idn_sink_open, idn_standin };
static const standin_knobs_t HEALTHY = { 0 };

static void a_receiver_that_never_answers_gets_the_default_service(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, (standin_knobs_t){ .mute = true });
    bench_show(bench, 1);
}

// The stand-in checks each timestamp and chunk.
static void time_adds_up_at_rates_that_divide_nothing(void **state)
{
    bench_t *bench = *state;
    bench->device = idn_standin(HEALTHY);
    const uint32_t rates_hz[] = { 1009, 44100, 99991 };
    for (size_t i = 0; i < COUNT_OF(rates_hz); i++) {
        bench->rig.rate_hz = rates_hz[i];
        bench->frame_samples = rates_hz[i] / 31;
        assert_true(bench_open(bench, bench->device->name));
        bench_show(bench, (uint8_t)(i + 1));
        bench_close(bench);
    }
}

static void a_receiver_that_another_client_takes_is_reported(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    standin_set(bench->device, (standin_knobs_t){ .occupied = true });
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "it is occupied"));
}

static void a_busy_projector_is_a_contest_and_so_is_its_release(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    standin_set(bench->device, (standin_knobs_t){ .busy = true });
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "busy with another client"));
    assert_false(bench_status(bench).connected);
    const unsigned contests = bench_laser_status(bench).contests;
    assert_true(contests > 0);
    STANDIN_AWAIT(bench->device, bench_laser_status(bench).contests > contests);
    assert_false(bench_status(bench).connected); // the attempt to reopen it saw that too

    const unsigned while_busy = bench_laser_status(bench).contests;
    standin_set(bench->device, HEALTHY);
    STANDIN_AWAIT(bench->device, bench_status(bench).connected);
    assert_true(bench_laser_status(bench).contests > while_busy);
}

static void a_receiver_that_falls_silent_is_lost(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    standin_set(bench->device, (standin_knobs_t){ .frozen = true });
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "does not answer"));
    assert_false(bench_status(bench).connected);
    assert_int_equal(bench_laser_status(bench).contests, 0);
}

static void without_a_name_it_is_found_by_a_scan(void **state)
{
    bench_t *bench = *state;
    bench->device = idn_standin(HEALTHY);
    const sink_desc_t desc = bench_desc(bench, "");
    assert_true(idn_sink_open_within(&bench->sink, &desc, bench->device->name, &bench->problem));
    bench_show(bench, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_receiver_that_never_answers_gets_the_default_service, idn),
        BENCH_TEST(time_adds_up_at_rates_that_divide_nothing, idn),
        BENCH_TEST(a_receiver_that_another_client_takes_is_reported, idn),
        BENCH_TEST(a_busy_projector_is_a_contest_and_so_is_its_release, idn),
        BENCH_TEST(a_receiver_that_falls_silent_is_lost, idn),
        BENCH_TEST(without_a_name_it_is_found_by_a_scan, idn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
