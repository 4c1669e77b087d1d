#include "tests/support/spice.h"

static const char NETLIST[] = "hardware/laser-amplifier.cir";
static const double DARK_V = 0.03;

static void the_cards_range_becomes_ilda_levels(void **state)
{
    sandbox_t *box = *state;
    spice_run(box, NETLIST);
    const double red_v = spice_measurement(box, "red_full"), x_v = spice_measurement(box, "x_full");
    assert_between(red_v, 4.75, 5);
    assert_between(x_v, 9.5, 10);
    assert_near(spice_measurement(box, "red_half"), red_v / 2, 0.02);
    assert_near(spice_measurement(box, "x_half"), x_v / 2, 0.02);
    assert_near(spice_measurement(box, "x_negative"), -x_v, 0.05);
    assert_near(spice_measurement(box, "common_full"), 0, 0.01);
}

static void silence_is_dark_and_centred_within_a_fraction_of_a_sample(void **state)
{
    sandbox_t *box = *state;
    spice_run(box, NETLIST);
    assert_between(spice_measurement(box, "red_silent"), 0, DARK_V);
    assert_near(spice_measurement(box, "x_silent"), 0, 0.03);
    assert_between(spice_measurement(box, "blanking_s"), 0, 2e-6);
}

static void colours_stay_dark_when_the_card_or_the_trimmer_fails(void **state)
{
    sandbox_t *box = *state;
    spice_run(box, NETLIST);
    const char *const cases[] = { "red_unplugged", "red_dead", "red_negative", "red_open_wiper" };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_between(spice_measurement(box, cases[i]), 0, DARK_V);
    }
    assert_between(spice_measurement(box, "x_unplugged"), -10, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_cards_range_becomes_ilda_levels),
        SANDBOX_TEST(silence_is_dark_and_centred_within_a_fraction_of_a_sample),
        SANDBOX_TEST(colours_stay_dark_when_the_card_or_the_trimmer_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
