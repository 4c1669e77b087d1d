#include "tests/support/art.h"

#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "engine/sources/stream_source.h"
#include "input/vec.h"
#include "tests/support/line_art.h"
#include "tests/support/sender.h"

typedef struct {
    test_source_t test;
    int ends[2];
} piped_t;

static void open_stream(piped_t *piped, const char *profile, bool live, stream_source_desc_t desc)
{
    test_source_t *test = &piped->test;
    test_source_init(test, profile, "");
    test->context.live = live;
    test->context.one_pass = !live;
    assert_int_equal(pipe(piped->ends), 0);
    desc.fd = piped->ends[0];
    assert_true(stream_source_open(&test->source, &desc, &test->context, &test->problem));
}

static void end_input(piped_t *piped)
{
    close(piped->ends[1]);
    piped->ends[1] = -1;
}

// The writer may still be there, and silent.
static void close_stream(piped_t *piped)
{
    test_source_free(&piped->test);
    close(piped->ends[0]);
    end_input(piped);
}

TEST(the_newest_whole_frame_wins_and_a_fast_writer_never_waits_for_the_beam)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_source_desc_t){ 0 });
    assert_true(isnan(test_source_draw(&piped.test, 0)));
    for (int i = 1; i <= 20000; i++) {
        dprintf(piped.ends[1], "%d 0 0 0\nframe\n", i);
    }
    dprintf(piped.ends[1], "-1 0 0 0\n");
    DRAW_UNTIL(&piped.test, test_source_draw(&piped.test, 0) == 20000);
    clock_sleep_s(0.02);
    assert_true(test_source_draw(&piped.test, 1000) == 20000);
    end_input(&piped);
    DRAW_UNTIL(&piped.test, test_source_draw(&piped.test, 0) == -1);
    close_stream(&piped);
}

TEST(a_bad_line_costs_its_frame_and_a_flood_of_them_few_messages)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_source_desc_t){ 0 });
    dprintf(piped.ends[1], "1 0 0 0\nframe\n");
    for (int i = 0; i < 1000; i++) {
        dprintf(piped.ends[1], "2 0 0 0\noops\n2 0 0 0\nframe\n");
    }
    DRAW_UNTIL(&piped.test, news_has(&piped.test.news, "standard input:8: \"oops\""));
    assert_true(test_source_draw(&piped.test, 0) == 1);
    dprintf(piped.ends[1], "3 0 0 0\nframe\n");
    DRAW_UNTIL(&piped.test, test_source_draw(&piped.test, 0) == 3);
    close_stream(&piped);
    assert_between(piped.test.news.count, 2, 30);
    assert_contains(piped.test.news.text, "1000 frames");
}

TEST(an_endless_line_is_passed_over)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_source_desc_t){ 0 });
    dprintf(piped.ends[1], "%0*d\nframe\n5 0 0 0\nframe\n", LINE_MAX_BYTES + 1, 0);
    DRAW_UNTIL(&piped.test, test_source_draw(&piped.test, 0) == 5);
    assert_true(news_has(&piped.test.news, "longer than the limit"));
    close_stream(&piped);
}

TEST(a_laser_goes_dark_when_the_writer_is_quiet_and_comes_back)
{
    piped_t piped;
    open_stream(&piped, "laser", true, (stream_source_desc_t){ .timeout_s = 0.1 });
    for (int round = 1; round <= 2; round++) {
        DRAW_UNTIL(&piped.test, dprintf(piped.ends[1], "%d 0 0 0\nframe\n", round) > 0 &&
                                    test_source_draw(&piped.test, 0) == (float)round);
        DRAW_UNTIL(&piped.test, piped.test.picture.list.count == 0);
    }
    assert_true(news_has(&piped.test.news, "the laser is dark"));
    close_stream(&piped);
}

TEST(into_files_every_frame_is_kept_at_the_rate_asked_for)
{
    piped_t piped;
    open_stream(&piped, "laser", false, (stream_source_desc_t){ .fps = 25 });
    dprintf(piped.ends[1], "0 0 0 0\nframe\nbad\nframe\n1 0 0 0\nframe\n2 0 0 0");
    end_input(&piped);
    for (int k = 0; k < 6; k++) {
        assert_near(test_source_draw(&piped.test, k / 50.0), floor(k / 2.0), 0);
        assert_true(piped.test.picture.repeat == k % 2 && !piped.test.picture.ended);
    }
    test_source_draw(&piped.test, 6 / 50.0);
    assert_true(piped.test.picture.ended);
    close_stream(&piped);
}

// Returns the port that it got. The test must be initialised.
static uint16_t listen_for(test_source_t *test, stream_format_t format, stream_source_desc_t desc)
{
    const stream_port_t port = { format, ip_address_loopback(0) };
    desc.port = &port;
    assert_true(stream_source_open(&test->source, &desc, &test->context, &test->problem));
    return port_in_log(test->news.text);
}

TEST(half_a_frame_is_neither_drawn_nor_joined_to_the_next_senders)
{
    test_source_t test;
    test_source_init(&test, "scope", "");
    const uint16_t port =
        listen_for(&test, STREAM_OF_VEC, (stream_source_desc_t){ .timeout_s = 60 });
    sender_visit(port, "1 0 0 0\nframe\npriority scenery\n9 0 0 0\n9 0 0 0.");
    sender_visit(port, "2 0 0 0\nframe\noops\n");
    sender_visit(port, "3 0 0 0\nframe");
    for (int frame = 1; frame <= 3; frame++) {
        assert_near(test_source_draw(&test, 0), frame, 0);
        assert_int_equal(test.picture.list.count, 1);
        assert_int_equal(test.picture.list.segments[0].pen.priority, PRIORITY_NORMAL);
    }
    assert_true(news_has(&test.news, "the sender left before the line \"frame\""));
    assert_true(news_has(&test.news, "):3: \"oops\""));
    test_source_free(&test);
}

TEST(a_port_is_drained_while_nothing_is_drawn_and_its_time_may_start_again)
{
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.live = true;
    const int sender =
        sender_connect(listen_for(&test, STREAM_OF_VEC, (stream_source_desc_t){ .fps = 10 }));
    sender_send(sender, "1 0 0 0\nframe\n");
    AWAIT(test_source_draw(&test, 100) == 1);
    sender_send(sender, "2 0 0 0\nframe\n3 0 0 0\nframe\n");
    close(sender);
    AWAIT(news_has(&test.news, "has left"));
    assert_near(test_source_draw(&test, 100), 1, 0);
    assert_near(test_source_draw(&test, 0), 3, 0);
    test_source_free(&test);
}

TEST(a_laser_goes_dark_when_a_connected_sender_is_quiet)
{
    test_source_t test;
    test_source_init(&test, "laser", "");
    test.context.live = true;
    const stream_source_desc_t desc = { .timeout_s = 0.01, .timeout_name = "the key" };
    const int sender = sender_connect(listen_for(&test, STREAM_OF_VEC, desc));
    sender_send(sender, "1 0 0 0\nframe\n");
    DRAW_UNTIL(&test, news_has(&test.news, "dark until one does; the key sets this"));
    assert_int_equal(test.picture.list.count, 0);
    close(sender);
    test_source_free(&test);
}

TEST(a_laser_goes_dark_as_soon_as_blender_leaves_in_either_way_and_comes_back)
{
    test_source_t test;
    test_source_init(&test, "laser", "");
    test.context.live = true;
    const uint16_t port =
        listen_for(&test, STREAM_OF_BLENDER, (stream_source_desc_t){ .timeout_s = 1000 });
    const double line[][3] = { { 0.5, 0, 0 }, { 0, 0, 0 } };
    bytes_t message = line_art_message((line_art_t){ line, COUNT_OF(line), .frame_count = 1 });
    for (int round = 0; round < 2; round++) {
        const int blender = sender_connect(port);
        sender_send(blender, message.data);
        DRAW_UNTIL(&test, test_source_draw(&test, 0) == 0.5f);
        if (round == 0) {
            sender_send(blender, "CLOSE\n");
        } else {
            shutdown(blender, SHUT_WR);
        }
        DRAW_UNTIL(&test, test.picture.list.count == 0);
        close(blender);
    }
    assert_true(news_has(&test.news, "the link has closed, so the laser is dark"));
    whole_file_free(&message);
    test_source_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_whole_frame_wins_and_a_fast_writer_never_waits_for_the_beam),
        cmocka_unit_test(a_bad_line_costs_its_frame_and_a_flood_of_them_few_messages),
        cmocka_unit_test(an_endless_line_is_passed_over),
        cmocka_unit_test(a_laser_goes_dark_when_the_writer_is_quiet_and_comes_back),
        cmocka_unit_test(into_files_every_frame_is_kept_at_the_rate_asked_for),
        cmocka_unit_test(half_a_frame_is_neither_drawn_nor_joined_to_the_next_senders),
        cmocka_unit_test(a_port_is_drained_while_nothing_is_drawn_and_its_time_may_start_again),
        cmocka_unit_test(a_laser_goes_dark_when_a_connected_sender_is_quiet),
        cmocka_unit_test(a_laser_goes_dark_as_soon_as_blender_leaves_in_either_way_and_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
