// How well a loudspeaker keeps time with a beam on another clock, in a simulation.
#include <stdio.h>

#include "tests/support/timing.h"
#include "tests/support/two_clocks.h"

static void run(const two_clocks_t *desc)
{
    const double before_ms = cpu_ms();
    const sync_figures_t figures = two_clocks_run(desc);
    printf("%5.1f h at %+4.0f ppm, %s: off by at most %.1f ms, pitch steady within %.2f cents, "
           "%u jumps",
           desc->length_s / 3600, desc->beam_ppm, desc->trouble_s > 0 ? "with gaps" : "no gaps",
           figures.worst_error_ms, figures.worst_cents, figures.jumps);
    if (desc->plays_signal) {
        printf("; %.1f%% of a core", (cpu_ms() - before_ms) / 10 / desc->length_s);
    }
    printf("\n");
    assert_between(figures.worst_error_ms, 0, 10);
    assert_between(figures.worst_cents, 0, 2);
}

TEST(the_sound_stays_within_a_refresh_of_the_picture)
{
    for (int ppm = -500; ppm <= 500; ppm += 500) {
        run(&(two_clocks_t){ 24 * 3600, ppm, .rate_hz = 1000 });
        run(&(two_clocks_t){ 24 * 3600, ppm, .rate_hz = 1000, .trouble_s = 60 });
    }
    run(&(two_clocks_t){ 1800, 300, .rate_hz = 44100, .plays_signal = true });
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sound_stays_within_a_refresh_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
