#include "tests/support/art.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "engine/sources/drawing_source.h"
#include "input/vec.h"

typedef struct {
    stage_t stage;
    int ends[2];
} piped_t;

static void open_stream(piped_t *piped, const char *profile, bool live, stream_desc_t desc)
{
    stage_t *stage = &piped->stage;
    stage_init(stage, profile, "");
    stage->context.live = live;
    stage->context.one_pass = !live;
    assert_int_equal(pipe(piped->ends), 0);
    desc.fd = piped->ends[0];
    assert_true(stream_source_open(&stage->source, &desc, &stage->context, &stage->problem));
}

static void end_input(piped_t *piped)
{
    close(piped->ends[1]);
    piped->ends[1] = -1;
}

// The writer may still be there, and silent.
static void close_stream(piped_t *piped)
{
    stage_free(&piped->stage);
    close(piped->ends[0]);
    end_input(piped);
}

TEST(the_newest_whole_frame_wins_and_a_fast_writer_never_waits_for_the_beam)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_desc_t){ 0 });
    assert_true(isnan(stage_draw(&piped.stage, 0)));
    for (int i = 1; i <= 20000; i++) {
        dprintf(piped.ends[1], "%d 0 0 0\nframe\n", i);
    }
    dprintf(piped.ends[1], "-1 0 0 0\n");
    STAGE_UNTIL(&piped.stage, stage_draw(&piped.stage, 0) == 20000);
    clock_sleep_s(0.02);
    assert_true(stage_draw(&piped.stage, 1000) == 20000);
    end_input(&piped);
    STAGE_UNTIL(&piped.stage, stage_draw(&piped.stage, 0) == -1);
    close_stream(&piped);
}

TEST(a_bad_line_costs_its_frame_and_a_flood_of_them_few_messages)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_desc_t){ 0 });
    dprintf(piped.ends[1], "1 0 0 0\nframe\n");
    for (int i = 0; i < 1000; i++) {
        dprintf(piped.ends[1], "2 0 0 0\noops\n2 0 0 0\nframe\n");
    }
    STAGE_UNTIL(&piped.stage, news_has(&piped.stage.news, "standard input:8: \"oops\""));
    assert_true(stage_draw(&piped.stage, 0) == 1);
    dprintf(piped.ends[1], "3 0 0 0\nframe\n");
    STAGE_UNTIL(&piped.stage, stage_draw(&piped.stage, 0) == 3);
    close_stream(&piped);
    assert_between(piped.stage.news.count, 2, 30);
    assert_contains(piped.stage.news.text, "1000 frames");
}

TEST(an_endless_line_is_passed_over)
{
    piped_t piped;
    open_stream(&piped, "scope", true, (stream_desc_t){ 0 });
    dprintf(piped.ends[1], "%0*d\nframe\n5 0 0 0\nframe\n", LINE_MAX_BYTES + 1, 0);
    STAGE_UNTIL(&piped.stage, stage_draw(&piped.stage, 0) == 5);
    assert_true(news_has(&piped.stage.news, "longer than the limit"));
    close_stream(&piped);
}

TEST(a_laser_goes_dark_when_the_writer_is_quiet_and_comes_back)
{
    piped_t piped;
    open_stream(&piped, "laser", true, (stream_desc_t){ .timeout_s = 0.1 });
    for (int round = 1; round <= 2; round++) {
        STAGE_UNTIL(&piped.stage, dprintf(piped.ends[1], "%d 0 0 0\nframe\n", round) > 0 &&
                                      stage_draw(&piped.stage, 0) == (float)round);
        STAGE_UNTIL(&piped.stage, piped.stage.picture.list.count == 0);
    }
    assert_true(news_has(&piped.stage.news, "the laser is dark"));
    close_stream(&piped);
}

TEST(into_files_every_frame_is_kept_at_the_rate_asked_for)
{
    piped_t piped;
    open_stream(&piped, "laser", false, (stream_desc_t){ .fps = 25 });
    dprintf(piped.ends[1], "0 0 0 0\nframe\nbad\nframe\n1 0 0 0\nframe\n2 0 0 0");
    end_input(&piped);
    for (int k = 0; k < 6; k++) {
        assert_near(stage_draw(&piped.stage, k / 50.0), floor(k / 2.0), 0);
        assert_true(piped.stage.picture.repeat == k % 2 && !piped.stage.picture.ended);
    }
    stage_draw(&piped.stage, 6 / 50.0);
    assert_true(piped.stage.picture.ended);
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
