// Scripts as the items of a show.
#include "tests/support/show_player.h"

#include <string.h>

#include "tests/support/game_play.h"

static point_t first_point(show_player_t *show, double time_s)
{
    show_player_run_to(show, time_s);
    assert_true(show->picture.list.count > 0);
    return show->picture.list.segments[0].from;
}

TEST(a_script_starts_again_with_each_turn_and_has_its_items_parameters)
{
    write_text("s.lua", "function draw() beam.dot(beam.time(), beam.param('Height', 0)) end");
    show_player_t *show = show_player_open("[show]\nfade = 0\nduration = 2\n"
                                           "[item]\nfile = s.lua\nparam.Height = 0.5\nscale = 2\n"
                                           "[item]\nfile = s.lua\n",
                                           "monitor", NULL);
    const point_t expected[] = { { 2, 1 }, { 1, 0 }, { 2, 1 } };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_near(point_distance(first_point(show, 1 + 2 * (double)i), expected[i]), 0, 1e-5);
    }
    show_player_close(show);
}

static void tap_fire(show_player_t *show, double time_s)
{
    show_player_run_to(show, time_s);
    show->pad.buttons[0] = BUTTON_FIRE;
    show_player_run_to(show, time_s + 0.1);
    show->pad.buttons[0] = 0;
}

TEST(a_visitor_plays_a_script_that_is_a_game)
{
    write_text("still.lua", "function draw() beam.dot(0, 0) end");
    write_text("game.lua", "local x = 0 function update() if beam.pressed('fire') then x = x + 1 "
                           "end end function draw() beam.dot(x, 0) end");
    show_player_t *show = show_player_open("[show]\nfade = 0\nduration = 2\nidle = 5\n"
                                           "[item]\nfile = still.lua\n[item]\ngame = game.lua\n",
                                           "monitor", NULL);
    tap_fire(show, 0.5);
    assert_int_equal(show_player_run_to(show, 1), 2);
    tap_fire(show, 1.5);
    tap_fire(show, 2);
    assert_int_equal(show_player_run_to(show, 6), 2);
    assert_between(first_point(show, 6.1).x, 1, 2);
    assert_contains(show->log, "a visitor is playing");
    assert_int_equal(show_player_run_to(show, 7.8), 1);
    show_player_close(show);
}

TEST(a_drawing_that_reads_buttons_keeps_its_visitor)
{
    write_text("toy.lua", "function draw() beam.dot(beam.down('fire') and 1 or 0, 0) end");
    show_player_t *show = show_player_open("[show]\nfade = 0\nduration = 2\nidle = 5\n"
                                           "[item]\nfile = toy.lua\n[item]\ngame = turret\n",
                                           "monitor", NULL);
    tap_fire(show, 1);
    assert_true(show->picture.list.segments[0].from.x == 1);
    assert_int_equal(show_player_run_to(show, 5.5), 1);
    assert_int_equal(show_player_run_to(show, 7), 2);
    show_player_close(show);
}

TEST(a_drawing_that_reads_the_pointer_keeps_its_visitor)
{
    write_text("toy.lua", "function draw() beam.dot(beam.pointer()) end");
    show_player_t *show = show_player_open("[show]\nfade = 0\nduration = 2\nidle = 5\n"
                                           "[item]\nfile = toy.lua\n[item]\nfile = bar.vec\n",
                                           "monitor", NULL);
    show->pad.pointer_x = 9000;
    assert_int_equal(show_player_run_to(show, 3), 2);
    assert_int_equal(show_player_run_to(show, 5), 1);
    show->pad.pointer_x = 0;
    assert_int_equal(show_player_run_to(show, 9.5), 1);
    assert_int_equal(show_player_run_to(show, 11), 2);
    show_player_close(show);
}

TEST(wrong_keys_for_scripts_and_streams_name_their_lines)
{
    static const struct {
        const char *keys, *cause;
    } CASES[] = {
        { "file = a.vec\nparam.x = 1", "only for an item with a script" },
        { "game = turret\nmusic = a.wav", "only for an item with a script" },
        { "text = a\nclock = yes", "only for an item with a script" },
        { "param.x = 1\nparam.X = 2\nfile = a.lua", "set twice" },
        { "file = a.lua\nparam.a/b = 1", "is not a name" },
        { "file = a.lua\nfps = 10", "has no fps" },
        { "game = a.lua\nrules = easy", "a script has no rule sets" },
        { "scale = 1\nlisten = 99999", "listen: " },
        { "listen = 9000\nfile = a.vec", "one file, text, game or stream" },
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[100];
        snprintf(text, sizeof text, "[item]\n%s\n", CASES[i].keys);
        show_t show;
        line_errors_t errors = { 0 };
        show_parse(&show, "show.ini", (bytes_t){ text, strlen(text) }, &errors);
        assert_int_equal(errors.count, 1);
        assert_int_equal(errors.first[0].line, 3);
        assert_contains(errors.first[0].cause.text, CASES[i].cause);
        show_free(&show);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_script_starts_again_with_each_turn_and_has_its_items_parameters),
        SANDBOX_TEST(a_visitor_plays_a_script_that_is_a_game),
        SANDBOX_TEST(a_drawing_that_reads_buttons_keeps_its_visitor),
        SANDBOX_TEST(a_drawing_that_reads_the_pointer_keeps_its_visitor),
        cmocka_unit_test(wrong_keys_for_scripts_and_streams_name_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
