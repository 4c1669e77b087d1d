// Release 7ed82e9 made or ran the replays, scores and show in tests/released, and gave the results
// that are expected here. They stand for what its users have stored, so they are never made again.
#include <stdlib.h>
#include <string.h>

#include "engine/play/replay.h"
#include "engine/play/score_file.h"
#include "engine/show/show_outputs.h"
#include "tests/support/art.h"
#include "tests/support/game_play.h"
#include "tests/support/sandbox.h"

typedef struct {
    int ticks;
    cabinet_screen_t screen;
    const char *rules; // of the last game
    uint32_t points[PLAYER_COUNT];
    int scores;    // in all the tables at the end
    uint64_t hash; // of the screens, the games and the attractions on the way
} outcome_t;

static outcome_t play(const replay_t *replay)
{
    outcome_t outcome = { 0 };
    cabinet_t cabinet;
    cabinet_start(&cabinet, &replay->setup);
    for (replay_cursor_t cursor = { 0 }; replay_next(replay, &cursor); outcome.ticks++) {
        cabinet_tick(&cabinet, &cursor.input);
        if (outcome.ticks % 30 == 0 || cabinet.screen_ticks == 0) {
            outcome.hash = play_hash(outcome.hash, &cabinet.game) + cabinet.screen;
            outcome.hash = play_hash(outcome.hash, &cabinet.attraction);
        }
    }
    outcome.hash = play_hash(outcome.hash, &cabinet.game);
    outcome.screen = cabinet.screen;
    outcome.rules = cabinet.game.setup.rule_set->name;
    memcpy(outcome.points, cabinet.game.points, sizeof outcome.points);
    for (int i = 0; i < RULE_SET_COUNT; i++) {
        outcome.scores += cabinet.setup.tables[i].count;
    }
    return outcome;
}

// The menu's steps round the ends of its pages, and the attract mode's goes through every turn.
static const struct {
    const char *name;
    outcome_t outcome;
} REPLAYS[] = {
    { "asteroids-arcade", { 4032, SCREEN_SCORES, "arcade", { 610, 0 }, 11, 0xdff432edaab0cbeeu } },
    { "asteroids-stages", { 3774, SCREEN_PLAY, "stages", { 900, 0 }, 11, 0x6976b5bcd50ad890u } },
    { "asteroids-drift", { 3774, SCREEN_PLAY, "drift", { 360, 490 }, 12, 0xa37aec0cff51964fu } },
    { "asteroids-simple", { 3774, SCREEN_PLAY, "simple", { 800, 0 }, 14, 0x8cd3f19a401294b4u } },
    { "spacewar-classic", { 3774, SCREEN_PLAY, "classic", { 0, 1220 }, 15, 0xb6e5d8ad3beb4a63u } },
    { "spacewar-open", { 3774, SCREEN_PLAY, "open", { 2740, 0 }, 16, 0xb1b4f07b619b0fc9u } },
    { "turret-defence", { 3774, SCREEN_PLAY, "defence", { 625, 0 }, 17, 0xbed35515b2915d24u } },
    { "turret-practice", { 3774, SCREEN_PLAY, "practice", { 0, 0 }, 18, 0x08be45a178bb0f8fu } },
    { "menu", { 4488, SCREEN_PLAY, "drift", { 810, 0 }, 18, 0x4074d997b6e0a5ebu } },
    { "attract", { 47046, SCREEN_PLAY, "defence", { 125, 0 }, 19, 0x8d5ee750d8b6e98du } },
};

static void copy_released(sandbox_t *box, const char *folder, const char *target)
{
    assert_int_equal(sandbox_run(box, "mkdir -p %s && cp \"$ROOT\"/tests/released/%s/* %s", target,
                                 folder, target),
                     0);
}

static void check_replay(const char *path, const outcome_t *expected)
{
    replay_t replay;
    problem_t problem;
    assert_true(replay_load(&replay, path, &problem));
    assert_string_equal(replay.setup.keys.names[1][0], "KP4");
    const score_table_t *duels =
        &replay.setup.tables[rule_set_find("spacewar", "open") - RULE_SETS];
    assert_string_equal(duels->scores[0].initials, "A_Z");

    const outcome_t outcome = play(&replay);
    assert_int_equal(outcome.ticks, expected->ticks);
    assert_string_equal(outcome.rules, expected->rules);
    assert_int_equal(outcome.screen, expected->screen);
    assert_memory_equal(outcome.points, expected->points, sizeof outcome.points);
    assert_int_equal(outcome.scores, expected->scores);
    assert_true(outcome.hash == expected->hash);

    FILE *copy = fopen("copy.replay", "wb");
    assert_non_null(copy);
    replay_write(&replay, copy);
    fclose(copy);
    replay_free(&replay);
}

static void each_replay_plays_the_same_game_and_so_does_its_copy_in_the_newest_format(void **state)
{
    copy_released(*state, "replays", ".");
    for (size_t i = 0; i < COUNT_OF(REPLAYS); i++) {
        char path[64];
        snprintf(path, sizeof path, "%s.replay", REPLAYS[i].name);
        check_replay(path, &REPLAYS[i].outcome);
        check_replay("copy.replay", &REPLAYS[i].outcome);
    }
}

static void the_score_tables_open_whole(void **state)
{
    static const struct {
        const char *game, *rules;
        int count;
        score_t first, last;
    } TABLES[] = { { "asteroids", "arcade", 10, { 28370, "J_Q" }, { 370, "BMY" } },
                   { "spacewar", "open", 2, { 4000000000u, "A_Z" }, { 2740, "AAA" } },
                   { "turret", "defence", 2, { 625, "AAA" }, { 125, "AAA" } } };
    copy_released(*state, "scores", ".local/share/beamcade/scores");
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        score_table_t table;
        problem_t problem;
        assert_true(score_file_load(
            &(game_setup_t){ .rule_set = rule_set_find(TABLES[i].game, TABLES[i].rules) }, &table,
            &(reporter_t){ 0 }, &problem));
        assert_int_equal(table.count, TABLES[i].count);
        assert_memory_equal(&table.scores[0], &TABLES[i].first, sizeof(score_t));
        assert_memory_equal(&table.scores[table.count - 1], &TABLES[i].last, sizeof(score_t));
    }
}

static void the_show_keeps_every_setting(void **state)
{
    struct {
        show_t show;
        show_outputs_t outputs;
        line_errors_t errors;
    } *reading = calloc(1, sizeof *reading);
    assert_non_null(reading);
    copy_released(*state, "show", ".");
    const char *text = sandbox_text(*state, "show.ini");
    show_t *show = &reading->show;
    show_parse(show, "show.ini", (bytes_t){ text, strlen(text) }, &reading->errors);
    show_outputs_build(&reading->outputs, show, NULL, &reading->errors);
    assert_string_equal(reading->errors.first[0].cause.text, "");

    assert_int_equal(show->idle_us, 90 * US_PER_S);
    assert_int_equal(show->frame_timeout_us, 2 * US_PER_S);
    assert_int_equal(show->osc.address.port, 9000);
    assert_int_equal(show->hours.daily.openings[0].closes, 18 * 60);
    assert_int_equal(show->hours.days[6].openings[1].closes, 26 * 60);
    assert_true(show->hours.days[1].given && show->hours.days[1].opening_count == 0);

    const output_t *left = &reading->outputs.items[0];
    assert_string_equal(left->label, "left");
    assert_int_equal(left->rig.rate_hz, 20000);
    assert_near(left->rig.laser.max_power, 0.125, 0);
    assert_int_equal(left->rig.laser.keep_out_count, 2);

    assert_int_equal(show->item_count, 4);
    assert_string_equal(show->layers[2].content.text, "Room #1\na ; b");
    assert_int_equal(show->items[2].timing.fade_style, FADE_DRAW);
    const game_desc_t *game = &show->layers[3].content.game;
    assert_string_equal(game->rules, "open");
    assert_true(game->players == 1 && game->level == 3);
    show_free(show);
    free(reading);
}

// Returns how many segments each has.
static size_t check_same_frames(const char *path, const char *expected_path)
{
    animation_t got = load_vec(path), expected = load_vec(expected_path);
    assert_int_equal(got.count, expected.count);
    for (size_t frame = 0; frame < got.count; frame++) {
        assert_int_equal(got.frames[frame].count, expected.frames[frame].count);
        for (size_t i = 0; i < got.frames[frame].count; i++) {
            const segment_t *a = &got.frames[frame].segments[i];
            const segment_t *b = &expected.frames[frame].segments[i];
            assert_near(point_distance(a->from, b->from) + point_distance(a->to, b->to), 0, 1e-5);
            assert_true(colour_equal(a->pen.colour, b->pen.colour));
        }
    }
    const size_t count = got.segment_count;
    animation_free(&got);
    animation_free(&expected);
    return count;
}

static void the_show_and_its_vec_file_draw_the_same(void **state)
{
    copy_released(*state, "show", ".");
    assert_int_equal(sandbox_run(*state, "$BEAMCADE run show.ini --seconds 0.6"), 0);
    assert_int_equal(check_same_frames("left.vec", "drawn-left.vec"), 21);
    assert_int_equal(check_same_frames("right.vec", "drawn-right.vec"), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_replay_plays_the_same_game_and_so_does_its_copy_in_the_newest_format),
        SANDBOX_TEST(the_score_tables_open_whole),
        SANDBOX_TEST(the_show_keeps_every_setting),
        SANDBOX_TEST(the_show_and_its_vec_file_draw_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
