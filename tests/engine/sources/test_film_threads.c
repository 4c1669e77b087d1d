// A film in a live run, with the test as the beam thread.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/sources/drawing_source.h"
#include "engine/sources/film_player.h"
#include "tests/support/art.h"
#include "tests/support/films.h"

typedef struct {
    test_source_t test;
    double time_s;
} viewer_t;

static void open_film(viewer_t *viewer)
{
    test_source_t *test = &viewer->test;
    viewer->time_s = 0;
    test_source_init(test, "scope", "");
    test->context.live = true;
    assert_true(drawing_source_open(&test->source, &(drawing_desc_t){ .path = "a.mp4" },
                                    &test->context, &test->problem));
}

// Draws half a frame later. Returns where the square is, or NAN.
static double look(viewer_t *viewer)
{
    viewer->time_s += 0.5 / FILM_FRAMES;
    test_source_draw(&viewer->test, viewer->time_s);
    const box_t bounds = list_bounds(&viewer->test.picture.list);
    return (bounds.low.x + bounds.high.x) / 2;
}

static bool is_at_frame(double x, int frame)
{
    return fabs(x - film_square_x(frame)) < 0.03;
}

static bool has_programs(sandbox_t *box)
{
    return sandbox_run(box, "pgrep -x -P %d ffmpeg", getpid()) == 0;
}

static void it_loops_follows_a_save_and_outlives_a_bad_one(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mp4", "-an");
    make_film(box, "next.mp4", "-an -vf crop=96:42:0:6");
    viewer_t viewer;
    open_film(&viewer);
    assert_null(viewer.test.source.help); // it cannot be dragged as a model can
    AWAIT(is_at_frame(look(&viewer), 0));
    AWAIT(look(&viewer) > 0.2);
    AWAIT(look(&viewer) < -0.2);

    write_text("bad.mp4", "no film");
    assert_int_equal(sandbox_run(box, "mv bad.mp4 a.mp4"), 0);
    AWAIT(!isnan(look(&viewer)) && news_has(&viewer.test.news, "ffmpeg failed"));
    AWAIT(news_has(&viewer.test.news, "is no film"));
    assert_between(look(&viewer), -1, 1);

    assert_int_equal(rename("next.mp4", "a.mp4"), 0);
    AWAIT(!isnan(look(&viewer)) && list_bounds(&viewer.test.picture.list).high.y > 0.28);
    test_source_free(&viewer.test);
    assert_false(has_programs(box));
}

static void a_stuck_ffmpeg_holds_up_neither_the_beam_nor_the_end(void **state)
{
    sandbox_t *box = *state;
    make_film(box, "a.mp4", "-an");
    write_text("ffmpeg", "#!/bin/sh\necho stuck >stuck\nexec sleep 1000\n");
    assert_int_equal(sandbox_run(box, "chmod +x ffmpeg"), 0);
    char usual[4096], path[sizeof usual + sizeof box->folder];
    snprintf(usual, sizeof usual, "%s", getenv("PATH"));
    snprintf(path, sizeof path, "%s:%s", box->folder, usual);
    setenv("PATH", path, true);
    viewer_t viewer;
    open_film(&viewer);
    sandbox_await(box, "stuck", "stuck");
    look(&viewer);
    assert_int_equal(viewer.test.picture.list.count, 0);
    test_source_free(&viewer.test);
    setenv("PATH", usual, true);
    // Its own patience had yet to run out.
    assert_false(news_has(&viewer.test.news, "gave nothing"));
}

static bool shows_frame(film_player_t *player, test_source_t *test, int frame)
{
    picture_t *picture = &test->picture;
    picture_clear(picture);
    assert_true(film_player_draw(player, (frame + 0.5) / FILM_FRAMES, picture, &test->problem));
    return is_at_frame(list_bounds(&picture->list).low.x + FILM_SQUARE_SIDE / 2, frame);
}

static void a_resting_film_runs_no_program_and_a_cued_one_follows_any_jump(void **state)
{
    sandbox_t *box = *state;
    // It is long enough that ffmpeg cannot hand over all of it.
    make_film(box, "a.mp4", "-an -vf loop=60:10");
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.live = true;
    film_facts_t facts;
    assert_true(film_probe("a.mp4", &facts, &test.problem));
    film_player_t *player =
        film_player_open(&(film_player_desc_t){ .path = "a.mp4" }, &test.context, &test.problem);
    for (int turn = 0; turn < 2; turn++) {
        film_player_cue(player, facts, 0);
        AWAIT(shows_frame(player, &test, turn == 0 ? 0 : 7));
        AWAIT(shows_frame(player, &test, turn == 0 ? 0 : 6));
        assert_true(has_programs(box));
        film_player_rest(player);
        AWAIT(!has_programs(box));
    }
    film_player_close(player);
    test_source_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(it_loops_follows_a_save_and_outlives_a_bad_one),
        SANDBOX_TEST(a_stuck_ffmpeg_holds_up_neither_the_beam_nor_the_end),
        SANDBOX_TEST(a_resting_film_runs_no_program_and_a_cued_one_follows_any_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
