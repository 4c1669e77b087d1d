#include "tests/support/test.h"

#include "output/audio/buffering.h"

static const double PERIOD_S = 0.004, LONG_WAIT_S = 0.2, EXACT = 1e-9;

// A device whose first callback came at 1 s.
static buffering_t started(double latency_s, double reported_s, bool may_grow)
{
    buffering_t buffering;
    buffering_init(&buffering, latency_s, may_grow);
    buffering_note_opening(&buffering, reported_s);
    buffering_note_call(&buffering, PERIOD_S, 0, false, 1);
    return buffering;
}

static void run_dry(buffering_t *buffering, double now_s)
{
    buffering_note_call(buffering, PERIOD_S, LONG_WAIT_S, false, now_s);
}

TEST(the_margin_starts_in_proportion_to_the_latency_within_bounds)
{
    assert_near(started(0.002, 0, true).margin_s, 0.003, EXACT);
    assert_near(started(0.016, 0, true).margin_s, 0.0064, EXACT);
    assert_near(started(0.04, 0, true).margin_s, 0.01, EXACT);
    assert_near(started(0.5, 0, true).margin_s, 0.01, EXACT);
}

TEST(underruns_grow_the_margin_up_to_a_bound_and_calm_shrinks_it_back)
{
    buffering_t buffering = started(0.016, 0, true);
    const double start_s = buffering.margin_s;
    buffering_note_underrun(&buffering);
    assert_near(buffering.margin_s, start_s + 0.004, EXACT);
    for (int i = 0; i < 100; i++) {
        buffering_note_underrun(&buffering);
    }
    assert_near(buffering.margin_s, 0.022, EXACT);

    buffering_note_spare(&buffering, 10, 0.02);
    assert_near(buffering.margin_s, 0.021, EXACT);
    buffering_note_spare(&buffering, 1000, 0.02);
    assert_near(buffering.margin_s, start_s, EXACT);
}

TEST(a_near_miss_grows_the_margin_before_any_underrun)
{
    buffering_t buffering = started(0.016, 0, true);
    const double start_s = buffering.margin_s;
    buffering_note_spare(&buffering, PERIOD_S, 0.003);
    assert_near(buffering.margin_s, start_s, EXACT);
    buffering_note_spare(&buffering, PERIOD_S, 0.0005);
    assert_near(buffering.margin_s, start_s + 0.0015, EXACT);
}

TEST(a_device_that_keeps_running_dry_grows_by_steps_up_to_a_bound)
{
    buffering_t buffering = started(0.016, 0.016, true);
    const double expected_s[] = { 0.016, 0.024, 0.036, 0.04, 0.04 };
    for (size_t i = 0; i < COUNT_OF(expected_s); i++) {
        const double now_s = 2 + (double)i;
        run_dry(&buffering, now_s);
        assert_near(buffering.latency_s, expected_s[i], EXACT);
        buffering_note_opening(&buffering, buffering.latency_s);
        buffering_note_call(&buffering, PERIOD_S, 0, false, now_s + 0.02);
    }
}

TEST(a_glitch_that_the_driver_flags_counts_without_a_long_wait)
{
    buffering_t buffering = started(0.016, 0.016, true);
    buffering_note_call(&buffering, PERIOD_S, PERIOD_S, true, 2);
    buffering_note_call(&buffering, PERIOD_S, PERIOD_S, true, 3);
    assert_near(buffering.latency_s, 0.024, EXACT);
}

TEST(a_slow_start_rare_gaps_and_waits_within_the_buffer_change_nothing)
{
    buffering_t buffering = started(0.016, 0.016, true);
    run_dry(&buffering, 1.1);
    run_dry(&buffering, 1.3);
    for (int minute = 1; minute <= 5; minute++) {
        run_dry(&buffering, 60 * minute);
        run_dry(&buffering, 60 * minute + 0.001); // the same gap
        buffering_note_call(&buffering, PERIOD_S, 0.016, false, 60 * minute + 1);
    }
    assert_near(buffering.latency_s, 0.016, EXACT);
}

TEST(growth_starts_from_what_the_device_really_holds)
{
    buffering_t buffering = started(0.004, 0.02, true);
    buffering_note_call(&buffering, PERIOD_S, 0.02, false, 2);
    run_dry(&buffering, 3);
    assert_near(buffering.latency_s, 0.004, EXACT);
    run_dry(&buffering, 4);
    assert_near(buffering.latency_s, 0.03, EXACT);
}

TEST(a_latency_that_is_fixed_or_already_large_stays_as_it_was_set)
{
    buffering_t fixed = started(0.016, 0.016, false), large = started(0.1, 0.1, true);
    for (int second = 2; second < 10; second++) {
        run_dry(&fixed, second);
        run_dry(&large, second);
    }
    assert_near(fixed.latency_s, 0.016, EXACT);
    assert_near(large.latency_s, 0.1, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_margin_starts_in_proportion_to_the_latency_within_bounds),
        cmocka_unit_test(underruns_grow_the_margin_up_to_a_bound_and_calm_shrinks_it_back),
        cmocka_unit_test(a_near_miss_grows_the_margin_before_any_underrun),
        cmocka_unit_test(a_device_that_keeps_running_dry_grows_by_steps_up_to_a_bound),
        cmocka_unit_test(a_glitch_that_the_driver_flags_counts_without_a_long_wait),
        cmocka_unit_test(a_slow_start_rare_gaps_and_waits_within_the_buffer_change_nothing),
        cmocka_unit_test(growth_starts_from_what_the_device_really_holds),
        cmocka_unit_test(a_latency_that_is_fixed_or_already_large_stays_as_it_was_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
