#include "tests/support/test.h"

#include <stdio.h>

#include "vector/scope/card_model.h"

// Steps to either side of a jump, with the filter's lag taken out.
enum { BEFORE = 32 * CARD_STEPS, AFTER = 32 * CARD_STEPS };

typedef struct {
    float values[BEFORE + AFTER];
} jump_t;

// The output as the samples go from 0 to 1. The first sample of 1 is due at BEFORE.
static jump_t jump_through(const char *settings)
{
    const rig_t rig = test_rig("scope", settings);
    card_filter_t filter;
    card_channel_t channel;
    card_filter_init(&filter, &rig.scope, rig.rate_hz);
    card_channel_init(&channel, 0);
    jump_t jump = { 0 };
    for (size_t n = 0; n < filter.lag_samples + (BEFORE + AFTER) / CARD_STEPS; n++) {
        const size_t due = n > filter.lag_samples ? n - filter.lag_samples : 0;
        const float sample = n < BEFORE / CARD_STEPS ? 0 : 1;
        card_channel_run(&channel, &filter, true, sample, &jump.values[due * CARD_STEPS]);
    }
    return jump;
}

// How far the output strays below 0, and above 1.
static float undershoot(const jump_t *jump)
{
    float most = 0;
    for (size_t i = 0; i < COUNT_OF(jump->values); i++) {
        most = fmaxf(most, -jump->values[i]);
    }
    return most;
}

static float overshoot(const jump_t *jump)
{
    float most = 0;
    for (size_t i = 0; i < COUNT_OF(jump->values); i++) {
        most = fmaxf(most, jump->values[i] - 1);
    }
    return most;
}

TEST(a_linear_phase_rings_on_both_sides_and_a_minimum_phase_only_afterwards)
{
    const jump_t linear = jump_through(""), minimum = jump_through("filter=minimum");
    assert_near(undershoot(&linear), overshoot(&linear), 1e-4);
    assert_between(undershoot(&minimum), 0, 1e-4);
    assert_between(overshoot(&minimum), 1.5 * overshoot(&linear), 0.3);
}

TEST(a_slow_filter_rings_less_and_no_filter_holds_each_sample)
{
    const jump_t sharp = jump_through(""), slow = jump_through("filter_edge=0.3");
    assert_between(overshoot(&slow), 0.01, 0.75 * overshoot(&sharp));
    const jump_t held = jump_through("filter=none");
    for (size_t i = 0; i < COUNT_OF(held.values); i++) {
        assert_near(held.values[i], i >= BEFORE - CARD_STEPS / 2, 1e-6);
    }
}

TEST(every_filter_is_late_by_its_lag)
{
    const char *const settings[] = { "", "filter_cutoff=0.35;filter_edge=0.35", "filter=minimum",
                                     "filter=minimum;filter_edge=0.35;filter_stop_db=140",
                                     "filter=minimum;filter_cutoff=0.6;filter_stop_db=30" };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const jump_t jump = jump_through(settings[i]);
        double area = 0;
        for (size_t step = 0; step < COUNT_OF(jump.values); step++) {
            area += jump.values[step];
        }
        // The jump lies halfway between two samples, and the step there counts by half.
        assert_near(area / CARD_STEPS, (AFTER - 0.5) / CARD_STEPS + 0.5, 0.03);
    }
}

static jump_t jump_with(const char *filter, const char *key, double value)
{
    char settings[96];
    snprintf(settings, sizeof settings, "filter=%s;%s=%.7f", filter, key, value);
    return jump_through(settings);
}

// A fit to a photograph takes differences. Each range crosses a change of the lag.
TEST(the_output_changes_smoothly_with_each_number)
{
    const struct {
        const char *filter, *key;
        double first, step;
    } ranges[] = { { "linear", "filter_edge", 0.2, 0.002 },
                   { "linear", "filter_cutoff", 0.45, 0.0005 },
                   { "minimum", "filter_edge", 0.04, 0.002 },
                   { "minimum", "filter_cutoff", 0.45, 0.0005 },
                   { "minimum", "filter_stop_db", 70, 3 } };
    for (size_t r = 0; r < COUNT_OF(ranges); r++) {
        jump_t jumps[10];
        for (size_t k = 0; k < COUNT_OF(jumps); k++) {
            const double value = ranges[r].first + ranges[r].step * (double)k;
            jumps[k] = jump_with(ranges[r].filter, ranges[r].key, value);
        }
        for (size_t k = 2; k < COUNT_OF(jumps); k++) {
            float slope = 0, bend = 0;
            for (size_t i = 0; i < BEFORE + AFTER; i++) {
                const float earlier = jumps[k - 1].values[i] - jumps[k - 2].values[i];
                const float later = jumps[k].values[i] - jumps[k - 1].values[i];
                slope = fmaxf(slope, fabsf(later));
                bend = fmaxf(bend, fabsf(later - earlier));
            }
            assert_between(bend / slope, 0, 0.2);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_linear_phase_rings_on_both_sides_and_a_minimum_phase_only_afterwards),
        cmocka_unit_test(a_slow_filter_rings_less_and_no_filter_holds_each_sample),
        cmocka_unit_test(every_filter_is_late_by_its_lag),
        cmocka_unit_test(the_output_changes_smoothly_with_each_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
