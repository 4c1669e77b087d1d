#include "tests/support/art.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "engine/sources/stream_source.h"
#include "input/vec.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_whole_frame_wins_and_a_fast_writer_never_waits_for_the_beam),
        cmocka_unit_test(a_bad_line_costs_its_frame_and_a_flood_of_them_few_messages),
        cmocka_unit_test(an_endless_line_is_passed_over),
        cmocka_unit_test(a_laser_goes_dark_when_the_writer_is_quiet_and_comes_back),
        cmocka_unit_test(into_files_every_frame_is_kept_at_the_rate_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
