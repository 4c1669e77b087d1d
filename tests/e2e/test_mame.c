// The MAME plugin and its launcher, between a stand-in for MAME and the real program.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/art.h"
#include "tests/support/sandbox.h"

#define FAKE_MAME "\"$ROOT/tests/support/fake_mame.lua\""
#define LAUNCH "env MAME=" FAKE_MAME " \"$ROOT/mame/beamcade-mame\" "
#define LIVE "env SDL_VIDEODRIVER=dummy " LAUNCH "game --profile monitor --window 64x64 "
#define ONE_LINE "{ { 0, 0 }, { 400, 300, 255 } }"

// Returns the frames that beamcade drew of a game's script.
static animation_t record(sandbox_t *box, const char *script, const char *options)
{
    write_text("game.lua", script);
    const int status = sandbox_run(box, LAUNCH "game %s --profile monitor --out a.vec", options);
    if (status != 0) {
        fail_msg("status %d: %s", status, box->output);
    }
    return load_vec("a.vec");
}

static void assert_segment(const segment_t *segment, point_t from, point_t to)
{
    assert_near(point_distance(segment->from, from), 0, 2e-4);
    assert_near(point_distance(segment->to, to), 0, 2e-4);
}

static void assert_colour(const segment_t *segment, colour_t colour)
{
    assert_near(segment->pen.colour.r, colour.r, 1e-3);
    assert_near(segment->pen.colour.g, colour.g, 1e-3);
    assert_near(segment->pen.colour.b, colour.b, 1e-3);
}

static void assert_nothing_is_left(sandbox_t *box)
{
    assert_int_not_equal(sandbox_run(box, "ls -d beamcade-mame.*"), 0);
}

static void lines_and_dots_arrive_with_their_light_on_a_4_to_3_screen(void **state)
{
    animation_t drawn = record(*state,
                               "start { width = 1000, height = 1000 }\n"
                               "frame { { 0, 0 }, { 1000, 1000, 255 }, { 750, 250 },\n"
                               "  { 750, 250, 128 }, { 500, 500, 255, 0xff8000 },\n"
                               "  { 0, 500, 255, 0 }, { 0, 0, 128, 0x0000ff } }\n"
                               "frame {}\n",
                               "");
    assert_int_equal(drawn.count, 2);
    assert_int_equal(drawn.frames[0].count, 4);
    assert_int_equal(drawn.frames[1].count, 0);
    const segment_t *segments = drawn.frames[0].segments;
    assert_segment(&segments[0], (point_t){ -1, 0.75f }, (point_t){ 1, -0.75f });
    assert_colour(&segments[0], colour_grey(1));
    assert_segment(&segments[1], (point_t){ 0.5f, 0.375f }, (point_t){ 0.5f, 0.375f });
    assert_true(point_equal(segments[1].from, segments[1].to));
    assert_colour(&segments[1], colour_grey(0.216f));
    assert_colour(&segments[2], (colour_t){ 1, 0.216f, 0 });
    assert_colour(&segments[3], (colour_t){ 0, 0, 0.216f });
    animation_free(&drawn);
}

static void mames_gamma_lifts_dim_lines(void **state)
{
    animation_t drawn = record(*state, "start {} frame { { 9, 9, 64 } }", "-gamma 2");
    assert_colour(&drawn.frames[0].segments[0], colour_grey(0.215f));
    animation_free(&drawn);
}

static void what_lies_off_the_games_screen_is_cut(void **state)
{
    animation_t drawn = record(*state,
                               "start {}\n"
                               "frame { { 200, 150 }, { 200, -30, 255 }, { 200, -30, 255 },\n"
                               "  { 300, -30, 255 }, { 300, 0, 255 },\n"
                               "  { -400, -300 }, { 32000, 24000, 255 } }\n",
                               "");
    assert_int_equal(drawn.frames[0].count, 2);
    assert_segment(&drawn.frames[0].segments[0], (point_t){ 0, 0 }, (point_t){ 0, 0.75f });
    assert_segment(&drawn.frames[0].segments[1], (point_t){ -1, 0.75f }, (point_t){ 1, -0.75f });
    animation_free(&drawn);
}

// MAME's renderer swaps the axes first, and then flips them.
static point_t as_mame_shows(int flags, float across, float down)
{
    const bool swaps = flags & 4;
    const float x = swaps ? down : across, y = swaps ? across : down;
    return (point_t){ (flags & 1 ? 1 - 2 * x : 2 * x - 1) * (swaps ? 0.75f : 1),
                      (flags & 2 ? 2 * y - 1 : 1 - 2 * y) * (swaps ? 1 : 0.75f) };
}

static void check_mountings(sandbox_t *box, const int *flags, size_t count)
{
    char script[1024] = "";
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(script);
        snprintf(script + length, sizeof script - length,
                 "start { flags = %d, name = '%s' } frame { { 0, 0 }, { 100, 30, 255 } }\n",
                 flags[i], flags[i] == 7 ? "tacscan" : "game");
    }
    animation_t drawn = record(box, script, "");
    assert_int_equal(drawn.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_segment(drawn.frames[i].segments, as_mame_shows(flags[i], 0, 0),
                       as_mame_shows(flags[i], 0.25f, 0.1f));
    }
    animation_free(&drawn);
}

static void a_turned_or_mirrored_tube_is_shown_as_mame_shows_it(void **state)
{
    const int all[] = { 0, 1, 2, 3, 4, 5, 6, 7 }, of_real_games[] = { 0, 2, 3, 6, 7 };
    check_mountings(*state, all, COUNT_OF(all));
    setenv("FAKE_MAME_AGE", "no-screen", 1);
    check_mountings(*state, of_real_games, COUNT_OF(of_real_games));
    unsetenv("FAKE_MAME_AGE");
}

static void resets_double_nothing_and_a_raster_game_clears_the_picture(void **state)
{
    sandbox_t *box = *state;
    animation_t drawn = record(box,
                               "start {} soft_reset() soft_reset() frame " ONE_LINE "\n"
                               "start { name = '___empty', raster = true }\n"
                               "start { name = 'pong', raster = true }\n"
                               "start {} frame " ONE_LINE,
                               "");
    const size_t counts[] = { 1, 0, 0, 1 };
    assert_int_equal(drawn.count, COUNT_OF(counts));
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(drawn.frames[i].count, counts[i]);
    }
    assert_contains(box->output, "on the screen: beamcade: pong is not a vector game");
    assert_null(strstr(box->output, "___empty"));
    animation_free(&drawn);
}

static void an_old_mame_is_told_so(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} frame " ONE_LINE);
    const char *const ages[] = { "no-notifiers", "no-vectors" };
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        assert_int_equal(sandbox_run(box, "FAKE_MAME_AGE=%s " LAUNCH "game --out a.vec", ages[i]),
                         1);
        assert_contains(box->output, "on the screen: beamcade: MAME 0.999 is too old");
    }
}

static void without_the_launcher_the_plugin_says_what_it_needs(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} frame " ONE_LINE);
    assert_int_equal(
        sandbox_run(box, FAKE_MAME " game -plugin beamcade -pluginspath \"$ROOT/mame\""), 0);
    assert_contains(box->output, "start MAME with beamcade-mame");
}

static void arguments_are_text_and_mames_own_paths_are_kept(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} frame " ONE_LINE);
    assert_int_equal(sandbox_run(box, "mkdir 'my roms'; touch 'my roms/game.zip'; " LAUNCH
                                      "'my roms/game.zip' -cart '$(touch run); *' -plugin hiscore "
                                      "--out '$HOME *.vec' -- -volume -6"),
                     0);
    assert_int_equal(sandbox_run(box, "test -s '$HOME *.vec' -a ! -e run"), 0);
    char expected[2048];
    snprintf(expected, sizeof expected,
             "-window\ngame\n-cart\n$(touch run); *\n-plugin\nhiscore\n-volume\n-6\n"
             "-rompath\n%s/my roms;/own roms\n-plugins\n-plugin\nhiscore,beamcade\n"
             "-pluginspath\n/own plugins;%s/mame\n",
             box->folder, box->root);
    assert_string_equal(sandbox_text(box, "arguments"), expected);
    assert_nothing_is_left(box);
}

static void mames_sound_is_kept_off_the_beams_device(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "");
    write_text("reader", "#!/bin/sh\nexec cat\n");
    sandbox_run(box, "chmod +x reader; BEAMCADE=./reader " LAUNCH "game --out audio");
    assert_contains(box->output, "MAME's sound is off");
    assert_contains(sandbox_text(box, "arguments"), "-sound\nnone\n");
    sandbox_run(box, "BEAMCADE=./reader " LAUNCH "game --out audio:USB");
    assert_null(strstr(sandbox_text(box, "arguments"), "\n-sound\n"));
}

static void the_launcher_says_what_is_missing(void **state)
{
    sandbox_t *box = *state;
    assert_int_equal(sandbox_run(box, LAUNCH), 2);
    assert_contains(box->output, "Usage: beamcade-mame");
    assert_int_equal(sandbox_run(box, LAUNCH "absent.zip"), 1);
    assert_contains(box->output, "there is no file absent.zip");
    assert_int_equal(sandbox_run(box, "MAME=absent \"$ROOT/mame/beamcade-mame\" game"), 1);
    assert_contains(box->output, "cannot find absent");
}

static void when_either_program_ends_so_does_the_other(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} repeat_frame " ONE_LINE);
    assert_int_equal(sandbox_run(box, LIVE "--seconds 0.05"), 0);
    assert_int_equal(sandbox_run(box, LAUNCH "game --seconds 0.05 --out a.vec"), 0);
    assert_int_equal(sandbox_run(box, LIVE "--no-such-option"), 2);

    write_text("game.lua", "start {} frame " ONE_LINE " os.exit(3)");
    assert_int_equal(sandbox_run(box, LIVE), 3);
    assert_nothing_is_left(box);
}

static void a_mame_that_ignores_sigterm_is_ended_by_the_plugin(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} repeat_frame " ONE_LINE " print 'scores saved'");
    write_text("mame", "#!/bin/sh\ntrap '' TERM\nexec " FAKE_MAME " \"$@\"\n");
    assert_int_equal(sandbox_run(box,
                                 "chmod +x mame; MAME=./mame \"$ROOT/mame/beamcade-mame\" game "
                                 "--seconds 0.05 --out a.vec"),
                     0);
    assert_contains(box->output, "scores saved");
}

static void a_live_game_is_drawn_until_a_signal_ends_both(void **state)
{
    sandbox_t *box = *state;
    // A lone dot draws a warning, which shows that the frames are being read.
    write_text("game.lua", "start {} repeat_frame { { 200, 150 }, { 200, 150, 255 } }");
    const pid_t launcher =
        sandbox_start(box, "log", LIVE "--profile scope --out window --out a.vec");
    sandbox_await(box, "log", "standard input");
    sandbox_stop(box, launcher, SIGTERM);
    AWAIT(kill(-launcher, 0) != 0);
    assert_contains(sandbox_text(box, "a.vec"), "0 0 0 0");
    assert_nothing_is_left(box);
}

static void a_reader_that_has_stalled_does_not_hold_up_the_game(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "local points = {}\n"
                           "for i = 1, 2000 do points[i] = { i % 400, i % 300, 255 } end\n"
                           "start {} for _ = 1, 20 do frame(points) end");
    write_text("stalled", "#!/bin/sh\nexec sleep 100\n");
    sandbox_run(box, "chmod +x stalled; BEAMCADE=./stalled " LAUNCH "game");
    assert_contains(box->output, "16 frames came faster than they were read, and were skipped");
    assert_nothing_is_left(box);
}

static void a_reader_that_has_gone_does_not_kill_the_game(void **state)
{
    sandbox_t *box = *state;
    write_text("game.lua", "start {} repeat_frame " ONE_LINE);
    write_text("deaf", "#!/bin/sh\nread -r line\nexec sleep 100 <&-\n");
    sandbox_run(box, "chmod +x deaf");
    const pid_t launcher =
        sandbox_start(box, "log", "env BEAMCADE=./deaf " LAUNCH "game --out a.vec");
    sandbox_await(box, "log", "beamcade: no more frames are sent: Broken pipe");
    sandbox_stop(box, launcher, SIGTERM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(lines_and_dots_arrive_with_their_light_on_a_4_to_3_screen),
        SANDBOX_TEST(mames_gamma_lifts_dim_lines),
        SANDBOX_TEST(what_lies_off_the_games_screen_is_cut),
        SANDBOX_TEST(a_turned_or_mirrored_tube_is_shown_as_mame_shows_it),
        SANDBOX_TEST(resets_double_nothing_and_a_raster_game_clears_the_picture),
        SANDBOX_TEST(an_old_mame_is_told_so),
        SANDBOX_TEST(without_the_launcher_the_plugin_says_what_it_needs),
        SANDBOX_TEST(arguments_are_text_and_mames_own_paths_are_kept),
        SANDBOX_TEST(mames_sound_is_kept_off_the_beams_device),
        SANDBOX_TEST(the_launcher_says_what_is_missing),
        SANDBOX_TEST(when_either_program_ends_so_does_the_other),
        SANDBOX_TEST(a_mame_that_ignores_sigterm_is_ended_by_the_plugin),
        SANDBOX_TEST(a_live_game_is_drawn_until_a_signal_ends_both),
        SANDBOX_TEST(a_reader_that_has_stalled_does_not_hold_up_the_game),
        SANDBOX_TEST(a_reader_that_has_gone_does_not_kill_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
