#include "tests/support/sandbox.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/ui/keymap.h"
#include "engine/play/score_file.h"
#include "engine/sources/game_source.h"
#include "tests/support/art.h"
#include "tests/support/game_play.h"

// These tests run live sources faster than the clock, so the cabinet stays on their thread.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the linker's --wrap gives this name
bool __wrap_background_source_wrap(source_t *source, source_context_t *context, problem_t *problem)
{
    (void)source, (void)context, (void)problem;
    return true;
}

typedef struct {
    dice_t dice;
    tick_input_t input;
    int tick;
} person_t;

// Plays wildly, pauses for a while, plays on, then leaves the game and signs for the score.
static tick_input_t act(void *context)
{
    person_t *person = context;
    const int tick = person->tick++;
    if (tick < 1000 || (tick > 1200 && tick < 1400)) {
        play_randomly(&person->dice, BUTTON_LEFT | BUTTON_FIRE, &person->input);
        return person->input;
    }
    const bool starts = tick == 1000 || tick == 1200 || tick == 1600,
               leaves = tick == 1450 || tick == 1500;
    return (tick_input_t){ .buttons = { (uint8_t)((starts ? BUTTON_START : 0) |
                                                  (leaves ? BUTTON_BACK : 0)) } };
}

typedef struct {
    uint64_t hash; // of the pictures at each tenth of a second
    int frames;
} run_t;

static run_t run(game_desc_t desc, source_context_t context, int refresh_hz, int duration_s)
{
    source_t source;
    problem_t problem;
    const rig_t rig = test_rig("scope", "");
    context.rig = &rig;
    assert_true(game_source_open(&source, &desc, &context, &problem));
    picture_t picture = { 0 };
    run_t result = { 0 };
    for (; result.frames < duration_s * refresh_hz; result.frames++) {
        display_list_clear(&picture.list);
        assert_true(
            source.ops->draw(source.self, (double)result.frames / refresh_hz, &picture, &problem));
        if (picture.ended) {
            break;
        }
        if (result.frames % (refresh_hz / 10) == 0) {
            result.hash = picture_hash(result.hash, &picture.list);
        }
    }
    display_list_free(&picture.list);
    assert_true(source.ops->close(source.self, true, &problem));
    return result;
}

static run_t run_person(game_desc_t desc, bool live)
{
    person_t person = { .dice = { 3 } };
    desc.game = "asteroids";
    return run(desc, (source_context_t){ .live = live, .input = { act, &person } }, 50, 15);
}

static int saved_scores(void)
{
    score_table_t table;
    problem_t problem;
    assert_true(score_file_load(&(game_setup_t){ .rule_set = RULE_SETS }, &table,
                                &(reporter_t){ 0 }, &problem));
    return table.count;
}

static void a_replay_draws_the_same_at_any_refresh_whatever_scores_are_saved_since(void **state)
{
    (void)state;
    run_person((game_desc_t){ .seed = 1 }, true);
    const run_t recorded = run_person((game_desc_t){ .seed = 2, .record_path = "a.replay" }, true);
    run_person((game_desc_t){ .seed = 3 }, true);
    assert_int_equal(saved_scores(), 3);

    const game_desc_t replay = { .seed = 99, .replay_path = "a.replay" };
    const run_t once = run(replay, (source_context_t){ .one_pass = true }, 50, 100);
    assert_true(once.hash == recorded.hash && once.frames == recorded.frames);
    assert_true(run(replay, (source_context_t){ .live = true }, 30, 15).hash == recorded.hash);
    assert_true(run(replay, (source_context_t){ .live = true }, 170, 15).hash == recorded.hash);
    assert_int_equal(run(replay, (source_context_t){ .live = true }, 10, 50).frames, 500);
    assert_int_equal(saved_scores(), 3);
}

static void a_script_learns_its_best_score_and_reports_its_own(void **state)
{
    assert_int_equal(sandbox_run(*state, "mkdir -p .local/share/beamcade/scores"), 0);
    write_text(".local/share/beamcade/scores/lua-s.txt", "beamcade-scores 1\n625 AAA\nend\n");
    write_text("s.lua", "function update() beam.score(70) end\n"
                        "function draw() beam.circle(0, 0, 0.5) print(beam.best_score()) end");
    test_source_t test;
    test_source_init(&test, "monitor", "");
    test.context.live = true;
    const game_desc_t desc = { .game = "s.lua", .demo = true, .drop_in = true };
    assert_true(game_source_open(&test.source, &desc, &test.context, &test.problem));
    test_source_draw(&test, 0.1);
    assert_true(test.picture.has_score && test.picture.score == 70);
    test_source_free(&test);
    assert_string_equal(test.news.text, "625\n");
}

static void hints_name_the_players_keys_and_a_replay_keeps_them(void **state)
{
    (void)state;
    live_settings_t mine, yours;
    live_settings_init(&mine, &(user_settings_t){ .keys.names[0][1] = "KPMEMSTORE!" });
    live_settings_init(&yours, &(user_settings_t){ .keys.names[0][1] = "L" });
    const game_desc_t game = { .game = "spacewar", .players = 2, .record_path = "a.replay" };
    const run_t shipped = run(game, (source_context_t){ 0 }, 10, 1);
    const run_t recorded = run(game, (source_context_t){ .settings = &mine }, 10, 1);
    assert_true(recorded.hash != shipped.hash);
    const game_desc_t replay = { .replay_path = "a.replay" };
    assert_true(run(replay, (source_context_t){ .settings = &yours }, 10, 1).hash == recorded.hash);
}

static void the_default_keymap_draws_the_hints_of_a_run_with_no_keys(void **state)
{
    (void)state;
    keymap_t keymap;
    problem_t problem;
    assert_true(keymap_load(&keymap, NULL, &problem));
    const game_desc_t game = { .game = "spacewar", .players = 2 };
    live_settings_t mine;
    live_settings_init(&mine, &(user_settings_t){ .keys = keymap.names });
    assert_true(run(game, (source_context_t){ .settings = &mine }, 10, 9).hash ==
                run(game, (source_context_t){ 0 }, 10, 9).hash);
}

static void a_run_into_files_neither_reads_nor_saves_scores(void **state)
{
    (void)state;
    const run_t first = run_person((game_desc_t){ .seed = 1 }, false);
    assert_int_equal(saved_scores(), 0);
    run_person((game_desc_t){ .seed = 2 }, true);
    assert_true(run_person((game_desc_t){ .seed = 1 }, false).hash == first.hash);
    assert_true(run_person((game_desc_t){ .seed = 1 }, true).hash != first.hash);
}

static void a_demo_saves_no_score(void **state)
{
    (void)state;
    const run_t demo = run_person((game_desc_t){ .seed = 1, .demo = true }, true);
    assert_in_range(demo.frames, 600, 700); // it was left with Back
    assert_int_equal(saved_scores(), 0);
}

static void a_failed_run_leaves_the_old_recording(void **state)
{
    write_text("a.replay", "old");
    source_t source;
    problem_t problem;
    const source_context_t context = { 0 };
    assert_true(
        game_source_open(&source, &(game_desc_t){ .record_path = "a.replay" }, &context, &problem));
    assert_true(source.ops->close(source.self, false, &problem));
    assert_string_equal(sandbox_text(*state, "a.replay"), "old");
    assert_false(
        game_source_open(&source, &(game_desc_t){ .record_path = "no/a" }, &context, &problem));
    assert_contains(problem.text, "cannot write no/a");
}

static void remember(void *said, const char *text)
{
    problem_set(said, "%s", text);
}

// Closes a game that is still on, with points worth keeping. Returns what closing returned.
static bool quit_in_play(const char *record_path, bool keep, problem_t *said, problem_t *problem)
{
    person_t person = { .dice = { 3 } };
    const rig_t rig = test_rig("scope", "");
    const source_context_t context = {
        .rig = &rig, .live = true, .input = { act, &person }, .reporter = { remember, said }
    };
    const game_desc_t desc = { .game = "asteroids", .seed = 1, .record_path = record_path };
    source_t source;
    assert_true(game_source_open(&source, &desc, &context, problem));
    picture_t picture = { 0 };
    assert_true(source.ops->draw(source.self, 8, &picture, problem));
    display_list_free(&picture.list);
    return source.ops->close(source.self, keep, problem);
}

static void a_game_that_is_on_keeps_its_score_whatever_becomes_of_the_replay(void **state)
{
    (void)state;
    problem_t said = { "" }, problem;
    assert_false(quit_in_play("/dev/full", true, &said, &problem));
    assert_contains(problem.text, "cannot write /dev/full");
    assert_int_equal(saved_scores(), 1);
    assert_true(quit_in_play("a.replay", false, &said, &problem));
    assert_int_equal(saved_scores(), 2);
    assert_string_equal(said.text, "");
}

static void the_replay_is_saved_and_the_score_told_if_that_cannot_be_saved(void **state)
{
    (void)state;
    write_text(".local", "a file where the folder should be");
    problem_t said = { "" }, problem;
    assert_true(quit_in_play("a.replay", true, &said, &problem));
    assert_contains(said.text, "AAA's score of ");
    assert_contains(said.text, " is not saved: ");
    const source_context_t once = { .one_pass = true };
    assert_int_equal(run((game_desc_t){ .replay_path = "a.replay" }, once, 10, 100).frames, 81);
}

static void *quit_with_a_replay(void *saved)
{
    problem_t said, problem;
    *(bool *)saved = quit_in_play("a.replay", true, &said, &problem);
    return NULL;
}

static void the_replay_does_not_wait_for_scores_that_are_locked(void **state)
{
    assert_int_equal(sandbox_run(*state, "mkdir -p .local/share/beamcade/scores"), 0);
    const int lock = open(".local/share/beamcade/scores", O_RDONLY | O_CLOEXEC);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    bool saved = false;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, quit_with_a_replay, &saved), 0);
    sandbox_await(*state, "a.replay", "BEAMPLAY");
    close(lock);
    pthread_join(thread, NULL);
    assert_true(saved);
    assert_int_equal(saved_scores(), 1);
}

TEST(a_wrong_choice_lists_the_right_ones)
{
    static const struct {
        game_desc_t desc;
        const char *message;
    } CASES[] = {
        { { .game = "pong" },
          "\"pong\"; choose one of asteroids, spacewar, turret, lander, tanks" },
        { { .game = "turret", .rules = "open" }, "\"open\"; choose one of defence, practice" },
        { { .rules = "open" }, "needs a game" },
        { { .game = "turret", .players = 2 }, "is for one player" },
        { { .game = "asteroids", .level = 1 }, "no computer opponent" },
        { { .game = "spacewar", .level = 4 }, "choose 1, 2 or 3" },
    };
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(game_desc_check(&CASES[i].desc, &problem));
        assert_contains(problem.text, CASES[i].message);
    }
    assert_true(game_desc_check(&(game_desc_t){ .game = "Asteroids", .rules = "DRIFT" }, &problem));
}

static tick_input_t held_input(void *input)
{
    return *(const tick_input_t *)input;
}

static uint64_t hash_of_frame(const source_t *source, int frame)
{
    picture_t picture = { 0 };
    problem_t problem;
    assert_true(source->ops->draw(source->self, frame / 60.0, &picture, &problem));
    const uint64_t hash = picture_hash(0, &picture.list);
    display_list_free(&picture.list);
    return hash;
}

static void a_key_shows_in_the_very_next_frame(void **state)
{
    (void)state;
    tick_input_t idle = { 0 }, pressing = { 0 };
    const rig_t rig = test_rig("scope", "");
    const source_context_t contexts[] = { { .rig = &rig, .input = { held_input, &idle } },
                                          { .rig = &rig, .input = { held_input, &pressing } } };
    source_t games[2];
    problem_t problem;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        assert_true(game_source_open(&games[i], &(game_desc_t){ .game = "asteroids" }, &contexts[i],
                                     &problem));
    }
    assert_true(hash_of_frame(&games[0], 30) == hash_of_frame(&games[1], 30));
    pressing.buttons[0] = BUTTON_PAUSE;
    assert_true(hash_of_frame(&games[0], 31) != hash_of_frame(&games[1], 31));
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        assert_true(games[i].ops->close(games[i].self, false, &problem));
    }
}

typedef struct {
    test_source_t test;
    tick_input_t input;
    int frame;
} watcher_t;

static uint64_t watch(watcher_t *watcher, unsigned buttons)
{
    watcher->input.buttons[0] = (uint8_t)buttons;
    watcher->frame++;
    test_source_draw(&watcher->test, watcher->frame / 60.0);
    return picture_hash(0, &watcher->test.picture.list);
}

// Winding goes on for as long as the machine needs.
static uint64_t wind(watcher_t *watcher, button_t button, unsigned goal_s, uint64_t goal_hash)
{
    watch(watcher, button);
    AWAIT(watch(watcher, 0) == goal_hash && watcher->test.source.playhead->place_s == goal_s);
    return watch(watcher, 0);
}

static void a_replay_can_be_paused_and_wound_both_ways(void **state)
{
    (void)state;
    run_person((game_desc_t){ .seed = 2, .record_path = "a.replay" }, false);
    uint64_t hashes[12];
    watcher_t watchers[2] = { 0 }, *plain = &watchers[0], *winding = &watchers[1];
    for (size_t i = 0; i < COUNT_OF(watchers); i++) {
        test_source_t *test = &watchers[i].test;
        test_source_init(test, "scope", "");
        test->context.live = true;
        test->context.input = (input_feed_t){ held_input, &watchers[i].input };
        assert_true(game_source_open(&test->source, &(game_desc_t){ .replay_path = "a.replay" },
                                     &test->context, &test->problem));
    }
    for (int frame = 1; frame <= 11 * 60; frame++) {
        hashes[(frame + 59) / 60] = watch(plain, 0);
    }
    while (winding->frame < 60) {
        watch(winding, 0);
    }
    assert_true(watch(winding, BUTTON_FIRE) == hashes[1] && watch(winding, 0) == hashes[1]);
    assert_true(winding->test.source.playhead->paused);
    assert_true(wind(winding, BUTTON_RIGHT, 6, hashes[6]) == hashes[6]);
    assert_true(wind(winding, BUTTON_RIGHT, 11, hashes[11]) == hashes[11]);
    assert_true(wind(winding, BUTTON_LEFT, 6, hashes[6]) == hashes[6]);
    winding->frame += 12 * 60;
    const uint64_t drifted = watch(winding, 0);
    assert_true(drifted != hashes[6] && watch(winding, 0) != drifted);
    assert_true(watch(winding, BUTTON_PAUSE) != hashes[6]);
    assert_false(winding->test.source.playhead->paused);
    watch(winding, BUTTON_BACK);
    assert_true(winding->test.picture.ended);
    test_source_free(&plain->test);
    test_source_free(&winding->test);
}

static void changed_rules_have_their_own_score_file_and_go_into_the_replay(void **state)
{
    user_settings_t user = { .initials = "ZED" };
    assert_true(settings_set_value(&user.settings, SETTING_LIVES, 5));
    live_settings_t mine;
    live_settings_init(&mine, &user);
    run_t recorded;
    for (int round = 0; round < 2; round++) {
        person_t person = { .dice = { 3 } };
        const game_desc_t desc = { .game = "asteroids", .seed = 2, .record_path = "a.replay" };
        const source_context_t context = { .live = true,
                                           .input = { act, &person },
                                           .settings = &mine };
        recorded = run(desc, context, 50, 15);
    }
    assert_int_equal(saved_scores(), 0);
    assert_int_equal(
        sandbox_run(*state, "grep -c ZED .local/share/beamcade/scores/asteroids-arcade-lives5.txt"),
        0);
    assert_string_equal(((sandbox_t *)*state)->output, "2\n");

    live_settings_t yours;
    live_settings_init(&yours, &(user_settings_t){ .settings.steps[SETTING_LIVES] = -2 });
    const source_context_t watching = { .live = true, .settings = &yours };
    assert_true(run((game_desc_t){ .replay_path = "a.replay" }, watching, 50, 15).hash ==
                recorded.hash);
    assert_int_equal(live_settings_get(&yours).settings.steps[SETTING_LIVES], -2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_replay_draws_the_same_at_any_refresh_whatever_scores_are_saved_since),
        SANDBOX_TEST(a_script_learns_its_best_score_and_reports_its_own),
        SANDBOX_TEST(hints_name_the_players_keys_and_a_replay_keeps_them),
        SANDBOX_TEST(the_default_keymap_draws_the_hints_of_a_run_with_no_keys),
        SANDBOX_TEST(a_run_into_files_neither_reads_nor_saves_scores),
        SANDBOX_TEST(a_demo_saves_no_score),
        SANDBOX_TEST(a_failed_run_leaves_the_old_recording),
        SANDBOX_TEST(a_game_that_is_on_keeps_its_score_whatever_becomes_of_the_replay),
        SANDBOX_TEST(the_replay_is_saved_and_the_score_told_if_that_cannot_be_saved),
        SANDBOX_TEST(the_replay_does_not_wait_for_scores_that_are_locked),
        cmocka_unit_test(a_wrong_choice_lists_the_right_ones),
        SANDBOX_TEST(a_key_shows_in_the_very_next_frame),
        SANDBOX_TEST(a_replay_can_be_paused_and_wound_both_ways),
        SANDBOX_TEST(changed_rules_have_their_own_score_file_and_go_into_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
