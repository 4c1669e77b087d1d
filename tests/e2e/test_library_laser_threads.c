// A laser that libbeamcade drives: to stand-in DACs on loopback, and into the caller's buffer.
#include <stdio.h>

#include "base/clock.h"
#include "tests/support/dac_pair.h"
#include "tests/support/library_user.h"

enum { LIT_POINTS = 500, DARK_POINTS = 3000 };
static const double NEVER_S = 86400;

static beamcade_t *open_dac(const char *kind, const standin_t *dac, double timeout_s)
{
    char sink[64];
    snprintf(sink, sizeof sink, "%s:%s", kind, dac->name);
    beamcade_t *engine = engine_for(sink, NULL);
    assert_done(engine, beamcade_set_timeout(engine, timeout_s));
    assert_done(engine, beamcade_open(engine));
    assert_done(engine, submit_square(engine, 0.5f));
    return engine;
}

static beamcade_t *open_pulled(const char *key, const char *value)
{
    beamcade_t *engine = engine_for(NULL, "laser");
    assert_done(engine, beamcade_set_timeout(engine, NEVER_S));
    assert_done(engine, beamcade_set_key(engine, key, value));
    assert_done(engine, beamcade_open(engine));
    assert_done(engine, submit_square(engine, 0.5f));
    return engine;
}

static void two_engines_are_armed_apart_and_stopped_together(void **state)
{
    dac_pair_t *bench = *state;
    sandbox_t *box = bench->sandbox;
    beamcade_t *first = open_dac("etherdream", bench->etherdream, NEVER_S);
    beamcade_t *second = open_dac("idn", bench->idn, NEVER_S);
    assert_int_equal(beamcade_laser_state(first), BEAMCADE_DISARMED);
    assert_done(first, beamcade_arm(first));
    standin_await_light(bench->etherdream, LIT_POINTS);
    standin_await_dark_stream(bench->idn, DARK_POINTS);
    assert_int_equal(standin_record(bench->idn).lit, 0);

    assert_done(second, beamcade_arm(second));
    standin_await_light(bench->idn, LIT_POINTS);
    beamcade_disarm(first);
    standin_await_dark_stream(bench->etherdream, DARK_POINTS);
    assert_int_equal(beamcade_laser_state(second), BEAMCADE_ARMED);

    assert_int_equal(sandbox_run(box, "$BEAMCADE stop"), 0);
    assert_contains(box->output, "2 lasers went dark");
    STANDIN_AWAIT(bench->idn, !seen.playing);
    assert_int_equal(beamcade_laser_state(first), BEAMCADE_STOPPED);
    assert_false(beamcade_arm(second));
    assert_contains(beamcade_error(second), "emergency stop");

    assert_int_equal(sandbox_run(box, "$BEAMCADE clear-stop"), 0);
    AWAIT(beamcade_laser_state(second) == BEAMCADE_DISARMED);
    assert_done(second, beamcade_arm(second));
    standin_await_light(bench->idn, LIT_POINTS);
    assert_done(second, beamcade_close(second));
    STANDIN_AWAIT(bench->idn, !seen.playing);
    assert_false(standin_record(bench->idn).ran_dry_lit);
    beamcade_free(first);
    beamcade_free(second);
}

static void a_laser_goes_dark_while_no_lists_come(void **state)
{
    dac_pair_t *bench = *state;
    standin_t *dac = bench->etherdream;
    beamcade_t *engine = open_dac("etherdream", dac, 0.1);
    assert_done(engine, beamcade_arm(engine));
    STANDIN_UNTIL(dac, seen.lit > LIT_POINTS, submit_square(engine, 0.5f));
    standin_await_dark_stream(dac, 5 * DARK_POINTS);
    const uint64_t lit = standin_record(dac).lit;
    STANDIN_UNTIL(dac, seen.lit > lit + LIT_POINTS, submit_square(engine, 0.5f));
    beamcade_free(engine);
}

static void pulled_light_needs_arming_and_ends_within_the_refresh(void **state)
{
    beamcade_t *engine = open_pulled("max_power", "0.5");
    assert_int_equal(pull_lit(engine, DARK_POINTS), 0);
    assert_done(engine, beamcade_arm(engine));
    AWAIT(pull_lit(engine, 20) == 20);
    beamcade_disarm(engine);
    assert_int_equal(pull_lit(engine, DARK_POINTS), 0);

    assert_done(engine, beamcade_arm(engine));
    AWAIT(pull_lit(engine, 20) == 20);
    assert_int_equal(sandbox_run(*state, "$BEAMCADE stop"), 0);
    assert_int_equal(pull_lit(engine, DARK_POINTS), 0);
    beamcade_free(engine);

    engine = open_pulled("max_power", "0.5");
    assert_int_equal(beamcade_laser_state(engine), BEAMCADE_STOPPED);
    assert_false(beamcade_arm(engine));
    assert_int_equal(pull_lit(engine, DARK_POINTS), 0);
    beamcade_free(engine);
}

TEST(the_rest_of_a_refresh_is_dark_after_the_timeout)
{
    beamcade_t *engine = engine_for(NULL, "laser");
    assert_done(engine, beamcade_set_timeout(engine, 0.2));
    assert_done(engine, beamcade_open(engine));
    assert_done(engine, beamcade_arm(engine));
    AWAIT(submit_square(engine, 0.5f) && pull_lit(engine, 20) == 20);
    clock_sleep_s(0.25);
    assert_int_equal(pull_lit(engine, DARK_POINTS), 0);
    beamcade_free(engine);
}

TEST(a_pull_that_fails_leaves_no_light_in_the_buffer)
{
    beamcade_t *engine = open_pulled("channels", "x y r g b");
    assert_done(engine, beamcade_close(engine));
    beamcade_sample_t sample = { .red = 1 };
    assert_false(beamcade_pull(engine, &sample, 1));
    assert_false(sample_is_lit(&sample));
    float values[] = { 1, 1, 1, 1, 1 };
    assert_false(beamcade_pull_channels(engine, values, 1));
    assert_true(values[2] == 0 && values[3] == 0 && values[4] == 0);
    beamcade_free(engine);
}

TEST(pulled_light_keeps_out_of_a_zone)
{
    beamcade_t *engine = open_pulled("keep_out", "0 -1, 1 -1, 1 1, 0 1");
    assert_done(engine, beamcade_arm(engine));
    for (size_t lit = 0; lit < 4 * LIT_POINTS;) {
        beamcade_sample_t sample;
        assert_done(engine, beamcade_pull(engine, &sample, 1));
        assert_false(sample_is_lit(&sample) && sample.x > 0);
        assert_between(beamcade_figure(engine, "seconds"), 0, 600);
        lit += sample_is_lit(&sample);
    }
    assert_true(beamcade_figure(engine, "guard_blanked_samples") > 0);
    beamcade_free(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAC_PAIR_TEST(two_engines_are_armed_apart_and_stopped_together),
        DAC_PAIR_TEST(a_laser_goes_dark_while_no_lists_come),
        SANDBOX_TEST(pulled_light_needs_arming_and_ends_within_the_refresh),
        SANDBOX_TEST(the_rest_of_a_refresh_is_dark_after_the_timeout),
        SANDBOX_TEST(a_pull_that_fails_leaves_no_light_in_the_buffer),
        SANDBOX_TEST(pulled_light_keeps_out_of_a_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
