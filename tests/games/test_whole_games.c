// Whole games of lander and tanks. The replays and scores here stand for what users have stored, so
// they are never made again: rules that play differently need a new row in BUILT_IN_GAMES.
#include <stdio.h>

#include "engine/sources/game_source.h"
#include "tests/support/art.h"
#include "tests/support/demo_game.h"
#include "tests/support/game_play.h"
#include "tests/support/sandbox.h"

static const struct {
    const char *name;
    uint32_t replay_score, demo_score;
} GAMES[] = { { "lander", 2000, 8600 }, { "tanks", 20650, 50500 } };

typedef struct {
    uint32_t score;
    size_t segments, dots; // in all the pictures
} watched_t;

static watched_t watch_replay(const sandbox_t *box, const char *game, const char *profile)
{
    char path[sizeof box->root + 64];
    snprintf(path, sizeof path, "%s/tests/games/%s-1.replay", box->root, game);
    test_source_t test;
    test_source_init(&test, profile, "");
    test.context.one_pass = true;
    assert_true(game_source_open(&test.source, &(game_desc_t){ .replay_path = path }, &test.context,
                                 &test.problem));
    watched_t watched = { 0 };
    for (int second = 0; !test.picture.ended; second++) {
        test_source_draw(&test, second);
        const display_list_t *list = &test.picture.list;
        for (size_t i = 0; i < list->count; i++) {
            watched.dots += point_equal(list->segments[i].from, list->segments[i].to);
        }
        watched.segments += list->count;
        watched.score = test.picture.score;
    }
    assert_string_equal(test.news.text, "");
    test_source_free(&test);
    return watched;
}

static void a_stored_replay_is_the_same_game_in_any_artwork(void **state)
{
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        const watched_t rich = watch_replay(*state, GAMES[i].name, "monitor");
        const watched_t jack = watch_replay(*state, GAMES[i].name, "scope-ac");
        const watched_t lean = watch_replay(*state, GAMES[i].name, "laser-20k");
        assert_int_equal(rich.score, GAMES[i].replay_score);
        assert_int_equal(jack.score, GAMES[i].replay_score);
        assert_int_equal(lean.score, GAMES[i].replay_score);
        assert_true(rich.segments > 2 * jack.segments && jack.segments > lean.segments);
        // On a jack, a star could be taken for a shell.
        assert_true(rich.dots > 0 && jack.dots == 0);
    }
}

// `make bench` plans every refresh of several games.
TEST(a_whole_demo_game_holds_30_hz_on_a_laser_and_ends_as_it_always_has)
{
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        const demo_game_t played = demo_game_play(GAMES[i].name, 1, "laser", 1);
        assert_between(played.slowest_hz, 30, 61);
        assert_int_equal(played.dropped_segments, 0);
        assert_int_equal(played.score, GAMES[i].demo_score);
    }
}

static tick_input_t hold(void *input)
{
    return *(const tick_input_t *)input;
}

static uint64_t picture_after(const char *game, tick_input_t input)
{
    test_source_t test;
    test_source_init(&test, "laser", "");
    test.context.input = (input_feed_t){ hold, &input };
    assert_true(game_source_open(&test.source, &(game_desc_t){ .game = game }, &test.context,
                                 &test.problem));
    test_source_draw(&test, 2);
    const uint64_t hash = picture_hash(0, &test.picture.list);
    test_source_free(&test);
    return hash;
}

TEST(a_pads_first_button_burns_and_its_slanted_stick_reverses)
{
    const uint64_t burns = picture_after("lander", (tick_input_t){ .buttons = { BUTTON_THRUST } });
    assert_true(picture_after("lander", (tick_input_t){ .buttons = { BUTTON_FIRE } }) == burns);
    assert_true(picture_after("lander", (tick_input_t){ 0 }) != burns);

    const uint64_t reverses =
        picture_after("tanks", (tick_input_t){ .buttons = { BUTTON_LEFT | BUTTON_HYPERSPACE } });
    tick_input_t slanted = { .buttons = { BUTTON_LEFT }, .stick_x = -23000, .stick_y = -23000 };
    assert_true(picture_after("tanks", slanted) == reverses);
    slanted.stick_y = -8000;
    assert_true(picture_after("tanks", slanted) != reverses);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_stored_replay_is_the_same_game_in_any_artwork),
        SANDBOX_TEST(a_whole_demo_game_holds_30_hz_on_a_laser_and_ends_as_it_always_has),
        SANDBOX_TEST(a_pads_first_button_burns_and_its_slanted_stick_reverses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
