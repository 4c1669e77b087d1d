#include "tests/support/demo_game.h"

#include "engine/sources/game_source.h"
#include "tests/support/art.h"
#include "tests/support/plotter.h"

static const double LONGEST_S = 1800;

demo_game_t demo_game_play(const char *game, uint64_t seed, const char *profile, double step_s)
{
    test_source_t test;
    plotter_t plotter;
    test_source_init(&test, profile, "");
    plotter_open(&plotter, profile, "");
    const game_desc_t desc = { .game = game, .seed = seed, .demo = true };
    assert_true(game_source_open(&test.source, &desc, &test.context, &test.problem));

    demo_game_t played = { .slowest_hz = INFINITY };
    double beam_s = 0, pictures = 0;
    // The score falls only when the next game begins.
    for (test_source_draw(&test, 0); test.picture.score >= played.score;
         test_source_draw(&test, played.length_s)) {
        const plan_t *plan = plotter_plan(&plotter, &test.picture.list);
        const double refresh_s = (double)plan->count / test.rig.rate_hz;
        played.score = test.picture.score;
        played.slowest_hz = fmin(played.slowest_hz, 1 / refresh_s);
        played.dropped_segments += plan->dropped_segments;
        played.length_s += step_s > 0 ? step_s : refresh_s;
        beam_s += refresh_s;
        pictures++;
        assert_between(played.length_s, 0, LONGEST_S);
    }
    played.mean_hz = pictures / beam_s;
    plotter_close(&plotter);
    test_source_free(&test);
    return played;
}
