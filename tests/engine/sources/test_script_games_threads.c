// Scripts in the cabinet: the menu, the title, scores, demos and replays.
#include <stdio.h>

#include "engine/play/replay.h"
#include "engine/sources/game_source.h"
#include "tests/support/game_play.h"
#include "tests/support/script_run.h"

#define GAMES ".local/share/beamcade/games/"

// Each press of fire earns 10, and hyperspace ends the game.
static const char COUNTER[] =
    "-- title: COUNTER\n"
    "beam.hint('EARN', 'fire')\n"
    "local points, luck = 0, 0\n"
    "function update()\n"
    "  if beam.pressed('fire') then points = points + beam.param('worth', 10) end\n"
    "  if beam.down('left') then luck = require('dice')() end\n"
    "  if beam.down('down') then beam.game_over() end\n"
    "  beam.score(points)\n"
    "end\n"
    "function draw() beam.dot(luck, points) beam.text('HAS ' .. points, 0, 0, .1) end\n";

typedef struct {
    script_run_t run;
    double time_s;
} cabinet_test_t;

static bool try_open(cabinet_test_t *self, game_desc_t desc, bool live)
{
    test_source_t *test = &self->run.test;
    self->time_s = 0;
    script_run_init(&self->run, "scope");
    test->context.live = live;
    return game_source_open(&test->source, &desc, &test->context, &test->problem);
}

static const picture_t *refresh(cabinet_test_t *self)
{
    self->time_s += 1.0 / 60;
    test_source_draw(&self->run.test, self->time_s);
    return &self->run.test.picture;
}

static bool says(cabinet_test_t *self, const char *text)
{
    return picture_says(&refresh(self)->list, text);
}

static tick_input_t take_tap(void *context)
{
    uint8_t *taps = context;
    const tick_input_t input = { .buttons = { taps[0] } };
    taps[0] = taps[1];
    taps[1] = 0;
    return input;
}

// A live source takes its input when it is ready, so each press is let go only once it was taken.
typedef struct {
    cabinet_test_t cabinet;
    uint8_t taps[2];
} player_t;

static void open_live(player_t *player, game_desc_t desc)
{
    test_source_t *test = &player->cabinet.run.test;
    *player = (player_t){ 0 };
    script_run_init(&player->cabinet.run, "scope");
    test->context.live = true;
    test->context.input = (input_feed_t){ take_tap, player->taps };
    assert_true(game_source_open(&test->source, &desc, &test->context, &test->problem));
}

static void press(player_t *player, button_t button, const char *then_says)
{
    player->taps[1] = (uint8_t)button;
    AWAIT(refresh(&player->cabinet) && !player->taps[0] && !player->taps[1]);
    AWAIT(says(&player->cabinet, then_says));
}

static void a_script_has_a_title_a_pause_and_a_score_table(void **state)
{
    write_text("s.lua", COUNTER);
    player_t player;
    open_live(&player, (game_desc_t){ .game = "s.lua" });
    AWAIT(says(&player.cabinet, "COUNTER"));
    assert_true(says(&player.cabinet, "EARN"));
    press(&player, BUTTON_FIRE, "HAS 0");
    press(&player, BUTTON_FIRE, "HAS 10");
    assert_int_equal(refresh(&player.cabinet)->touch.kind, TOUCH_ONE_PLAYER);
    press(&player, BUTTON_PAUSE, "PAUSED");
    press(&player, BUTTON_HYPERSPACE, "PAUSED");
    press(&player, BUTTON_PAUSE, "HAS 10");
    press(&player, BUTTON_HYPERSPACE, "GAME OVER");
    press(&player, BUTTON_START, "YOUR NAME");
    press(&player, BUTTON_START, "AAA");
    press(&player, BUTTON_START, "HAS 0");
    test_source_free(&player.cabinet.run.test);
    assert_contains(sandbox_text(*state, ".local/share/beamcade/scores/lua-s.txt"), "\n10 AAA\n");
}

static void the_users_scripts_are_in_the_menu_and_a_broken_one_can_be_left(void **state)
{
    assert_int_equal(sandbox_run(*state, "mkdir -p " GAMES "deep_space " GAMES "art"), 0);
    write_text(GAMES "broken.lua", "\nerror('oops')");
    write_text(GAMES "deep_space/main.lua", COUNTER + sizeof "-- title: COUNTER");
    write_text(GAMES ".hidden.lua", "");
    player_t player;
    open_live(&player, (game_desc_t){ .record_path = "menu.replay" });
    press(&player, BUTTON_THRUST, "OPTIONS");
    press(&player, BUTTON_THRUST, "DEEP SPACE");
    assert_false(says(&player.cabinet, "ASTEROIDS"));
    press(&player, BUTTON_FIRE, "PLAY");
    press(&player, BUTTON_FIRE, "EARN");
    press(&player, BUTTON_FIRE, "HAS 0");
    test_source_free(&player.cabinet.run.test);

    open_live(&player, (game_desc_t){ 0 });
    press(&player, BUTTON_THRUST, "OPTIONS");
    press(&player, BUTTON_THRUST, "DEEP SPACE");
    press(&player, BUTTON_THRUST, "BROKEN");
    press(&player, BUTTON_FIRE, "PLAY");
    press(&player, BUTTON_FIRE, "broken.lua:2");
    press(&player, BUTTON_BACK, "ASTEROIDS");
    assert_false(refresh(&player.cabinet)->ended);
    test_source_free(&player.cabinet.run.test);

    // The replay needs only the script that was played, and a run into files reads no folder.
    assert_int_equal(sandbox_run(*state, "rm " GAMES "broken.lua"), 0);
    cabinet_test_t cabinet;
    assert_true(try_open(&cabinet, (game_desc_t){ .replay_path = "menu.replay" }, false));
    while (!says(&cabinet, "HAS 0")) {
        assert_between(cabinet.time_s, 0, 3600);
    }
    test_source_free(&cabinet.run.test);
    replay_t replay;
    assert_true(replay_load(&replay, "menu.replay", &cabinet.run.test.problem));
    assert_int_equal(replay.setup.lineup.attraction_count,
                     lineup_full().attraction_count + LINEUP_BUILT_IN_SCRIPTS);
    replay_free(&replay);
    assert_true(try_open(&cabinet, (game_desc_t){ 0 }, false));
    cabinet.run.pad.buttons[0] = BUTTON_THRUST;
    assert_true(says(&cabinet, "TANKS"));
    test_source_free(&cabinet.run.test);
}

static void saving_a_game_restarts_it_and_its_recording_and_keeps_a_final_score(void **state)
{
    write_text("s.lua", "if");
    player_t player;
    open_live(&player, (game_desc_t){ .game = "s.lua", .record_path = "r.replay" });
    AWAIT(refresh(&player.cabinet)->error);
    write_text("s.lua", COUNTER);
    AWAIT(says(&player.cabinet, "HAS 0"));
    press(&player, BUTTON_FIRE, "HAS 10");
    press(&player, BUTTON_FIRE, "HAS 20");
    press(&player, BUTTON_HYPERSPACE, "GAME OVER");
    write_text("s.lua", COUNTER);
    AWAIT(says(&player.cabinet, "HAS 0"));
    press(&player, BUTTON_FIRE, "HAS 10");
    test_source_free(&player.cabinet.run.test);
    assert_contains(sandbox_text(*state, ".local/share/beamcade/scores/lua-s.txt"), "\n20 AAA\n");

    cabinet_test_t cabinet;
    assert_true(try_open(&cabinet, (game_desc_t){ .replay_path = "r.replay" }, true));
    AWAIT(says(&cabinet, "HAS 10"));
    write_text("s.lua", "function draw() end");
    AWAIT(refresh(&cabinet)->ended);
    assert_true(news_has(&cabinet.run.test.news, "s.lua has changed"));
    test_source_free(&cabinet.run.test);
}

TEST(a_game_in_a_show_is_tried_again_when_asked)
{
    write_text("s.lua", "function draw() beam.text('RUNS', 0, 0, .1) assert(beam.time() < .2) end");
    script_restart_t restart = { 0 };
    const script_options_t options = { .restart = &restart };
    player_t player;
    open_live(&player, (game_desc_t){ .game = "s.lua", .drop_in = true, .script = &options });
    AWAIT(refresh(&player.cabinet)->error);
    restart.count++;
    AWAIT(says(&player.cabinet, "RUNS"));
    test_source_free(&player.cabinet.run.test);
}

static bool demo_says(const char *pilot, const char *text)
{
    char code[1024];
    snprintf(code, sizeof code, "%s%s", COUNTER, pilot);
    write_text("s.lua", code);
    cabinet_test_t cabinet;
    assert_true(try_open(&cabinet, (game_desc_t){ .game = "s.lua", .demo = true }, false));
    cabinet.run.pad.buttons[0] = BUTTON_FIRE;
    const bool said = says(&cabinet, text);
    test_source_free(&cabinet.run.test);
    return said;
}

TEST(a_demo_starts_at_once_and_gets_only_its_pilots_input)
{
    assert_true(demo_says("", "HAS 0"));
    assert_true(demo_says("function pilot() return { fire = true, x = 1 } end", "HAS 10"));
}

// Gives a hash of the pictures at each tenth of a second.
static uint64_t play(game_desc_t desc, int refresh_hz)
{
    cabinet_test_t cabinet;
    if (!try_open(&cabinet, desc, false)) {
        fail_msg("%s", cabinet.run.test.problem.text);
    }
    dice_t dice = { 1 };
    uint64_t hash = 0;
    for (int i = 0; i < 3 * refresh_hz; i++) {
        if (!desc.replay_path) {
            cabinet.run.pad.buttons[0] = dice_roll(&dice) & (BUTTON_LEFT | BUTTON_FIRE);
        }
        test_source_draw(&cabinet.run.test, (double)i / refresh_hz);
        if (i % (refresh_hz / 10) == 0) {
            hash = picture_hash(hash, &cabinet.run.test.picture.list);
        }
    }
    test_source_free(&cabinet.run.test);
    return hash;
}

static void assert_refused(game_desc_t desc, const char *cause)
{
    cabinet_test_t cabinet;
    assert_false(try_open(&cabinet, desc, false));
    assert_contains(cabinet.run.test.problem.text, cause);
}

static void a_replay_plays_the_same_game_and_notices_a_changed_script(void **state)
{
    assert_int_equal(sandbox_run(*state, "mkdir old new"), 0);
    write_text("old/s.lua", COUNTER);
    write_text("old/dice.lua", "return math.random\n");
    script_options_t options = { 0 };
    problem_t problem;
    assert_true(params_assign(&options.params, "worth=3", &problem));
    const game_desc_t record = {
        .game = "old/s.lua", .seed = 5, .script = &options, .record_path = "new/r.replay"
    };
    const uint64_t played = play(record, 60);
    game_desc_t replay = { .replay_path = "new/r.replay" };
    assert_int_equal(play(replay, 40), played);

    write_text("old/dice.lua", "return math.random\r\n");
    assert_int_equal(play(replay, 20), played);
    assert_int_equal(sandbox_run(*state, "cp -r old copy && echo ';' >>old/dice.lua"), 0);
    assert_refused(replay, "old/dice.lua has changed");
    assert_int_equal(sandbox_run(*state, "echo ';' >>old/s.lua"), 0);
    assert_refused(replay, "old/s.lua has changed");
    assert_int_equal(sandbox_run(*state, "rm -r old"), 0);
    assert_refused(replay, "old/s.lua, which is missing");

    replay.game = "copy/s.lua";
    assert_int_equal(play(replay, 20), played);
    replay.game = "asteroids";
    assert_refused(replay, "is a replay of the script");
    replay.game = NULL;
    assert_int_equal(sandbox_run(*state, "mv copy/* new"), 0);
    assert_int_equal(play(replay, 20), played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_script_has_a_title_a_pause_and_a_score_table),
        SANDBOX_TEST(the_users_scripts_are_in_the_menu_and_a_broken_one_can_be_left),
        SANDBOX_TEST(saving_a_game_restarts_it_and_its_recording_and_keeps_a_final_score),
        SANDBOX_TEST(a_game_in_a_show_is_tried_again_when_asked),
        SANDBOX_TEST(a_demo_starts_at_once_and_gets_only_its_pilots_input),
        SANDBOX_TEST(a_replay_plays_the_same_game_and_notices_a_changed_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
