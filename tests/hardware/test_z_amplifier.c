#include "tests/support/spice.h"

static const char NETLIST[] = "hardware/z-amplifier.cir";

// A Tektronix 2245A begins to dim at the one, and clearly does from the other.
static const double DIMS_FROM_V = 1.8, BLANKS_FROM_V = 3.8;

static void silence_blanks_and_full_scale_lights_with_grey_between(void **state)
{
    spice_run(*state, NETLIST);
    assert_between(spice_measurement(*state, "dark_v"), 4.7, 5);
    assert_between(spice_measurement(*state, "bright_v"), 0, DIMS_FROM_V / 10);
    assert_near(spice_measurement(*state, "half_v"), 2.45, 0.15);
}

static void an_unplugged_card_blanks_and_a_loud_one_does_no_harm(void **state)
{
    spice_run(*state, NETLIST);
    assert_between(spice_measurement(*state, "unplugged_v"), BLANKS_FROM_V, 5);
    assert_between(spice_measurement(*state, "highest_v"), BLANKS_FROM_V, 5);
    assert_between(spice_measurement(*state, "lowest_v"), -0.1, DIMS_FROM_V);
}

static void an_edge_takes_under_a_fifth_of_a_sample_at_192_khz(void **state)
{
    spice_run(*state, NETLIST);
    const char *const times[] = { "blank_s", "unblank_s", "delay_s" };
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_between(spice_measurement(*state, times[i]), 1e-7, 0.2 / 192000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(silence_blanks_and_full_scale_lights_with_grey_between),
        SANDBOX_TEST(an_unplugged_card_blanks_and_a_loud_one_does_no_harm),
        SANDBOX_TEST(an_edge_takes_under_a_fifth_of_a_sample_at_192_khz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
