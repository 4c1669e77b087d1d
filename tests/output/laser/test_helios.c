#include "tests/support/laser_bench.h"

#ifdef HAVE_LIBUSB

static const dac_kind_t helios = { helios_sink_open, helios_standin };
static const standin_knobs_t HEALTHY = { 0 }, UNPLUGGED = { .unplugged = true };

static void the_shutter_stays_closed_until_there_is_light(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, (standin_knobs_t){ .shutter_open = true });
    STANDIN_AWAIT(bench->device, seen.played > 0);
    assert_false(standin_record(bench->device).shutter_open);
    bench_show(bench, 1);
}

static void a_pro_obeys_the_stop_and_ends_dark_even_if_stopped_twice(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, (standin_knobs_t){ .pro = true });
    bench_show(bench, 1);
    const unsigned stops = standin_record(bench->device).stops;
    bench->sink.ops->blank(bench->sink.self);
    bench->sink.ops->set_stop(bench->sink.self, true);
    STANDIN_AWAIT(bench->device, seen.stops >= stops + 2 && !seen.playing);
    STANDIN_AWAIT(bench->device, seen.dark_run >= STANDIN_DARK_TAIL && !seen.ran_dry_lit);
}

static void short_frames_are_joined_and_long_ones_cut(void **state)
{
    bench_t *bench = *state;
    bench->rig.rate_hz = 65535;
    bench->frame_samples = 300;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    bench->frame_samples = 6000;
    bench_show(bench, 2);
}

static void only_the_same_unit_is_reopened(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    standin_t *other = bench->others[0] = helios_standin_named(HEALTHY, "Foyer");
    standin_set(bench->device, UNPLUGGED);
    STANDIN_UNTIL(other, seen.links > 0 && !seen.linked, bench_feed(bench));
    standin_set(bench->device, HEALTHY);
    bench_show(bench, 2);
    assert_int_equal(standin_record(other).played, 0);
}

static void a_unit_with_a_namesake_is_not_reopened(void **state)
{
    bench_t *bench = *state;
    bench->device = helios_standin(HEALTHY);
    bench->others[0] = helios_standin(HEALTHY);
    assert_true(bench_open(bench, "0"));
    assert_true(bench_reported(bench, "different names"));
    standin_set(bench->device, UNPLUGGED);
    bench_play_frames(bench, 50);
    assert_false(bench_status(bench).connected);
    assert_int_equal(standin_record(bench->others[0]).played, 0);
}

static void a_name_picks_its_unit_wherever_it_is_plugged_in(void **state)
{
    bench_t *bench = *state;
    bench->others[0] = helios_standin(HEALTHY);
    bench->device = helios_standin_named(HEALTHY, "Foyer");
    assert_true(bench_open(bench, "Foyer"));
    bench_show(bench, 1);
    assert_int_equal(standin_record(bench->others[0]).played, 0);
    bench_close(bench);

    bench->others[1] = helios_standin_named(HEALTHY, "Foyer");
    assert_false(bench_open(bench, "Foyer"));
    assert_contains(bench->problem.text, "different names");
}

static void it_plays_on_after_transfers_time_out(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    standin_set(bench->device, (standin_knobs_t){ .frozen = true });
    bench_play_frames(bench, 1);
    standin_set(bench->device, HEALTHY);
    bench_show(bench, 2);
}

static void units_are_listed_and_refusals_explained(void **state)
{
    bench_t *bench = *state;
    bench->others[0] = helios_standin_named(HEALTHY, ""); // some other product
    bench->device = helios_standin_named(HEALTHY, "Stage\nleft");
    bench->others[1] = helios_standin((standin_knobs_t){ .mute = true });

    char text[512] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_true(helios_list_devices(out, &bench->problem));
    fclose(out);
    assert_contains(text, "helios:0  Helios DAC \"Stage?left\", firmware 6\nhelios:1 ");

    standin_set(bench->device, (standin_knobs_t){ .occupied = true });
    const char *const cases[][2] = { { "", "in use" },
                                     { "1", "udev rule" },
                                     { "2", "no Helios 2" },
                                     { "999", "no number" },
                                     { "Roof", "no free Helios is called \"Roof\"" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(bench_open(bench, cases[i][0]));
        assert_contains(bench->problem.text, cases[i][1]);
    }

    // A show waits for it, and learns that it must not light unasked.
    sink_t sink;
    const rig_t rig = test_rig("laser", "");
    const sink_desc_t patient = { .rig = &rig, .name = "0", .patient = true };
    assert_true(helios_sink_open(&sink, &patient, &bench->problem));
    assert_true(sink.ops->laser_status(sink.self).contests > 0);
    assert_true(sink.ops->close(sink.self, &bench->problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(the_shutter_stays_closed_until_there_is_light, helios),
        BENCH_TEST(a_pro_obeys_the_stop_and_ends_dark_even_if_stopped_twice, helios),
        BENCH_TEST(short_frames_are_joined_and_long_ones_cut, helios),
        BENCH_TEST(only_the_same_unit_is_reopened, helios),
        BENCH_TEST(a_unit_with_a_namesake_is_not_reopened, helios),
        BENCH_TEST(a_name_picks_its_unit_wherever_it_is_plugged_in, helios),
        BENCH_TEST(it_plays_on_after_transfers_time_out, helios),
        BENCH_TEST(units_are_listed_and_refusals_explained, helios),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(a_build_without_libusb_says_so)
{
    sink_t sink;
    problem_t problem;
    assert_false(helios_sink_open(&sink, &(sink_desc_t){ .name = "" }, &problem));
    assert_contains(problem.text, "without libusb");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(a_build_without_libusb_says_so) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
