#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/etherdream.h"
#include "tests/support/laser_bench.h"

static const dac_kind_t etherdream = { etherdream_sink_open, etherdream_standin };
static const standin_knobs_t HEALTHY = { 0 }, PRESSED = { .stop_pressed = true };

static void split_replies_are_put_together(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, (standin_knobs_t){ .split_replies = true });
    bench_show(bench, 1);
    bench_show(bench, 2);
    assert_int_equal(standin_record(bench->device).links, 1);
}

static void an_underflow_is_counted_and_playback_restarts_from_the_centre(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    const uint64_t underruns = bench_status(bench).underruns;
    standin_set(bench->device, (standin_knobs_t){ .underflow = true });
    BENCH_PLAY_UNTIL(bench, bench_status(bench).underruns > underruns);
    bench_show(bench, 2);
    bench_assert_gentle(bench);
    assert_int_equal(standin_record(bench->device).links, 1);
}

static void the_buffer_never_overflows_at_the_highest_rate(void **state)
{
    bench_t *bench = *state;
    bench->rig.rate_hz = 100001;
    assert_false(bench_open(bench, "127.0.0.1:1"));
    assert_contains(bench->problem.text, "100000");

    bench->rig.rate_hz = 100000;
    bench->frame_samples = 3000;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
}

static void its_stop_outlasts_a_power_cycle_and_a_held_switch(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    standin_set(bench->device, PRESSED);
    BENCH_PLAY_UNTIL(bench, bench_laser_status(bench).emergency_stop);
    const uint64_t lit = standin_record(bench->device).lit;

    bench->sink.ops->set_stop(bench->sink.self, false);
    BENCH_PLAY_UNTIL(bench, !bench_laser_status(bench).clearing);
    assert_true(bench_reported(bench, "release its switch"));
    assert_true(bench_laser_status(bench).emergency_stop);

    // Nor is a request to clear it kept for a device that is away.
    standin_set(bench->device, (standin_knobs_t){ .unplugged = true });
    BENCH_PLAY_UNTIL(bench, !bench_status(bench).connected);
    bench->sink.ops->set_stop(bench->sink.self, false);
    standin_set(bench->device, HEALTHY);
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "is back"));
    assert_true(bench_laser_status(bench).emergency_stop);
    assert_int_equal(standin_record(bench->device).lit, lit);

    bench->sink.ops->set_stop(bench->sink.self, false);
    bench_show(bench, 2);
    assert_false(bench_laser_status(bench).emergency_stop);
}

static void a_stop_from_before_shows_at_once_and_is_left_alone(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, PRESSED);
    assert_true(bench_laser_status(bench).emergency_stop);
    standin_set(bench->device, HEALTHY);
    bench_play_frames(bench, 5);
    bench_close(bench);
    assert_true(standin_record(bench->device).emergency_stop);
}

static void our_stop_engages_its_own_even_just_before_closing(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench->sink.ops->set_stop(bench->sink.self, true);
    bench_close(bench);
    assert_true(standin_record(bench->device).emergency_stop);
}

static void a_frozen_device_holds_up_neither_frames_nor_closing(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    standin_set(bench->device, (standin_knobs_t){ .frozen = true });
    bench->sink.ops->set_stop(bench->sink.self, false);
    bench_play_frames(bench, 15);
    assert_true(bench_laser_status(bench).clearing);
    assert_true(bench_status(bench).connected); // so those did not wait for its timeout
    bench_close(bench);
    assert_false(standin_record(bench->device).playing);
    standin_set(bench->device, HEALTHY);
    STANDIN_AWAIT(bench->device, !seen.linked);
}

// Connects to the stand-in as another program would.
static int connect_foreigner(const standin_t *device)
{
    const struct sockaddr_in address = device->address;
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

// Sends dark points in the centre, as a disarmed program does, until its socket is shut down. It
// restarts a device that is idle.
static void *run_foreigner(void *fd)
{
    enum { POINTS = 50, BEGIN_AT = 4 + 18 * POINTS };
    const uint8_t bytes[BEGIN_AT + 7] = { 'p', 'd', POINTS, [BEGIN_AT] = 'b', 0, 0, 0xE8, 0x03 };
    while (send(*(int *)fd, bytes, sizeof bytes, MSG_NOSIGNAL) > 0) {
        uint8_t replies[3 * 22];
        recv(*(int *)fd, replies, sizeof replies, MSG_WAITALL);
        clock_sleep_s(0.005);
    }
    return NULL;
}

static void a_foreign_sender_ends_our_light_and_its_stream_is_not_joined(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    static int fd; // outlives a failure of the test, as the thread would
    fd = connect_foreigner(bench->device);
    pthread_t foreigner;
    assert_int_equal(pthread_create(&foreigner, NULL, run_foreigner, &fd), 0);
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "foreign sender"));
    assert_false(bench_status(bench).connected);
    assert_true(bench_laser_status(bench).contests > 0);
    BENCH_PLAY_UNTIL(bench,
                     seen.dark_run > 2 * (uint64_t)BENCH_GAP && bench_laser_status(bench).dark);
    const uint64_t lit = standin_record(bench->device).lit;
    bench_play_frames(bench, 3);
    bench_close(bench);

    STANDIN_AWAIT(bench->device, seen.playing);
    const unsigned stops = standin_record(bench->device).stops;
    assert_false(bench_open(bench, bench->device->name));
    assert_contains(bench->problem.text, "foreign sender");
    assert_int_equal(standin_record(bench->device).stops, stops);
    assert_int_equal(standin_record(bench->device).lit, lit);
    shutdown(fd, SHUT_RDWR);
    pthread_join(foreigner, NULL);
    close(fd);
}

static void without_a_name_it_is_found_by_its_announcement(void **state)
{
    bench_t *bench = *state;
    bench->device = etherdream_standin((standin_knobs_t){ .announcing = true });
    const sink_desc_t desc = bench_desc(bench, "");
    assert_true(
        etherdream_sink_open_within(&bench->sink, &desc, bench->device->name, &bench->problem));
    bench_show(bench, 1);
}

static void a_malformed_address_is_refused(void **state)
{
    bench_t *bench = *state;
    const char *const names[] = { ":7765",        "127.0.0.1:",   "127.0.0.1:0", "127.0.0.1:65536",
                                  "127.0.0.1:-1", "127.0.0.1:7x", "::1" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(bench_open(bench, names[i]));
        assert_contains(bench->problem.text, "HOST:PORT");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(split_replies_are_put_together, etherdream),
        BENCH_TEST(an_underflow_is_counted_and_playback_restarts_from_the_centre, etherdream),
        BENCH_TEST(the_buffer_never_overflows_at_the_highest_rate, etherdream),
        BENCH_TEST(its_stop_outlasts_a_power_cycle_and_a_held_switch, etherdream),
        BENCH_TEST(a_stop_from_before_shows_at_once_and_is_left_alone, etherdream),
        BENCH_TEST(our_stop_engages_its_own_even_just_before_closing, etherdream),
        BENCH_TEST(a_frozen_device_holds_up_neither_frames_nor_closing, etherdream),
        BENCH_TEST(a_foreign_sender_ends_our_light_and_its_stream_is_not_joined, etherdream),
        BENCH_TEST(without_a_name_it_is_found_by_its_announcement, etherdream),
        BENCH_TEST(a_malformed_address_is_refused, etherdream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
