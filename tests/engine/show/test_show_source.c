#include <stdlib.h>
#include <unistd.h>

#include "tests/support/show_player.h"

static const char TWO_DRAWINGS[] = "[show]\nduration = 2\nfade = 0\n"
                                   "[item bar]\nfile = bar.vec\n[item]\nfile = square.vec\n";
static const char WITH_A_GAME[] = "[show]\nduration = 2\nidle = 3\n[item]\nfile = bar.vec\n"
                                  "[item]\nfile = square.vec\n[item]\ngame = turret\n";

static double ink_of(const display_list_t *list)
{
    double ink = 0;
    for (size_t i = 0; i < list->count; i++) {
        ink += point_distance(list->segments[i].from, list->segments[i].to);
    }
    return ink;
}

static void assert_point(point_t p, double x, double y)
{
    assert_near(p.x, x, 1e-5);
    assert_near(p.y, y, 1e-5);
}

TEST(the_playlist_loops_and_each_animation_starts_afresh)
{
    show_player_t *show = show_player_open(
        "[show]\nfade=0\n[item]\nfile=square.vec\nduration=1\n[item]\nfile=count.vec\nfps=1\n"
        "duration=4\n",
        "scope", NULL);
    const size_t lines_each_second[] = { 4, 1, 2, 3, 1, 4, 1, 2 };
    for (size_t second = 0; second < COUNT_OF(lines_each_second); second++) {
        assert_int_equal(show_player_draw(show, (double)second)->count, lines_each_second[second]);
    }
    assert_contains(show->log, "item 2: count.vec\nitem 1: square.vec\n");
    show_player_close(show);
}

TEST(an_item_is_scaled_turned_moved_and_painted)
{
    show_player_t *show = show_player_open("[item]\nfile=square.vec\nposition=0.1 0.2\nscale=0.5\n"
                                           "rotation=30\nspin=20\ncolour=blue\nbrightness=0.5\n",
                                           "laser", NULL);
    show_player_draw(show, 0);
    const segment_t *side = show_player_draw(show, 3)->segments;
    assert_point(side->from, 0.1, 0.2);
    assert_point(side->to, 0.1, 0.7);
    assert_true(colour_equal(side->pen.colour, (colour_t){ 0, 0, 0.5f }));
    show_player_close(show);
}

TEST(a_rig_that_can_dim_fades_in_and_out)
{
    show_player_t *show = show_player_open("[item]\nfile=bar.vec\nfade=2\n", "scope-z", NULL);
    assert_int_equal(show_player_draw(show, 0)->count, 0);
    assert_near(show_player_draw(show, 0.5)->segments->pen.colour.g, 0.25, 1e-6);
    assert_near(show_player_draw(show, 5)->segments->pen.colour.g, 1, 0);
    assert_near(show_player_draw(show, 9)->segments->pen.colour.g, 0.5, 1e-6);
    show_player_close(show);
}

TEST(on_a_plain_scope_a_fade_shows_but_never_leaves_a_dot)
{
    const char *const shows[] = { "[item]\nfile=square.vec\nfade=1\n",
                                  "[item]\nfile=square.vec\nfade=1\nfade_style=shrink\n" };
    for (size_t i = 0; i < COUNT_OF(shows); i++) {
        show_player_t *show = show_player_open(shows[i], "scope", NULL);
        assert_int_equal(show_player_draw(show, 0)->count, 0);
        double before = 0;
        for (int ms = 1; ms <= 1000; ms++) {
            const double ink = ink_of(show_player_draw(show, ms / 1000.0));
            assert_between(ink, fmax(0.5, before + 1e-3), fmax(0.81, before + 0.01));
            before = ink;
        }
        assert_near(before, 4, 1e-5);
        show_player_close(show);
    }
}

// Twice, since a change is first noticed and then loaded.
static void look_at_files(show_player_t *show)
{
    file_watch_look(show->loaded.drawings.files);
    file_watch_look(show->loaded.drawings.files);
}

TEST(a_broken_item_is_skipped_until_it_is_mended)
{
    show_player_t *show = show_player_open(TWO_DRAWINGS, "scope", NULL);
    write_text("square.vec", "0 0 1\n");
    look_at_files(show);
    assert_contains(show->log, "show.ini:7: skipped until it is mended: square.vec:1: ");
    assert_int_equal(show_player_run_to(show, 3), 1);

    unlink("bar.vec");
    look_at_files(show);
    assert_int_equal(show_player_draw(show, 3.9)->count, 1);
    assert_int_equal(show_player_draw(show, 4)->count, 0);

    write_text("square.vec", "0 0 1 1\n1 1 0 1\n");
    look_at_files(show);
    assert_contains(show->log, "square.vec is mended");
    assert_int_equal(show_player_draw(show, 5)->count, 2);
    show_player_close(show);
}

static void tap_fire(show_player_t *show, double time_s)
{
    show_player_run_to(show, time_s);
    show->pad.buttons[0] = BUTTON_FIRE;
    show_player_draw(show, time_s + 0.02);
    show->pad.buttons[0] = 0;
}

TEST(a_game_that_nobody_touches_takes_its_turn)
{
    show_player_t *show = show_player_open(WITH_A_GAME, "scope", NULL);
    assert_int_equal(show_player_run_to(show, 5), 3);
    assert_true(show->picture.list.count > 10);
    assert_int_equal(show_player_run_to(show, 6), 1);
    show_player_close(show);
}

TEST(a_press_calls_up_the_game_and_holds_it_until_it_is_left)
{
    show_player_t *show = show_player_open(WITH_A_GAME, "scope", NULL);
    tap_fire(show, 1);
    assert_int_equal(show_player_run_to(show, 1.2), 3);
    assert_contains(show->log, "a visitor is playing");
    for (int second = 2; second <= 8; second++) {
        tap_fire(show, second);
    }
    assert_int_equal(show_player_run_to(show, 10.9), 3);
    assert_int_equal(show_player_run_to(show, 12), 1);
    assert_contains(show->log, "the visitor has left");
    show_player_close(show);
}

TEST(a_stuck_button_does_not_keep_the_playlist_waiting)
{
    show_player_t *show = show_player_open(WITH_A_GAME, "scope", NULL);
    show->pad.buttons[1] = BUTTON_LEFT;
    assert_int_equal(show_player_run_to(show, 1), 3);
    assert_int_equal(show_player_run_to(show, 6.5), 2);
    show_player_close(show);
}

static void send_frame(show_player_t *show, double time_s)
{
    show_player_send(show, "/frame 0 0 1 0 0 0 1 1 0 0 1 2 0 0 1 3 0 0 1 4 0 0 1 5 0 0 1 6");
    show_player_draw(show, time_s);
}

TEST(outside_the_hours_nothing_lights_it)
{
    show_player_t *show = show_player_open("[hours]\ndaily = 18:00-18:01\n[item]\nfile = bar.vec\n"
                                           "[item]\ngame = turret\nduration = 1\n",
                                           "scope", "2027-01-31T17:59:55");
    tap_fire(show, 1);
    assert_int_equal(show->picture.list.count, 0);
    show_player_send(show, "/item 2");
    send_frame(show, 4.9);
    assert_int_equal(show->picture.list.count, 0);
    assert_int_equal(show_player_run_to(show, 6), 1);
    assert_int_equal(show->picture.list.count, 1);
    send_frame(show, 64.99);
    assert_int_equal(show->picture.list.count, 7);
    assert_int_equal(show_player_draw(show, 65)->count, 0);
    show_player_close(show);
}

TEST(a_sent_frame_times_out_on_a_laser_and_stays_on_a_scope)
{
    show_player_t *laser = show_player_open(TWO_DRAWINGS, "laser", NULL);
    send_frame(laser, 0);
    assert_int_equal(show_player_draw(laser, 0.99)->count, 7);
    assert_int_equal(show_player_draw(laser, 1)->count, 1);
    show_player_close(laser);

    show_player_t *scope = show_player_open(TWO_DRAWINGS, "scope", NULL);
    send_frame(scope, 0);
    assert_int_equal(show_player_draw(scope, 1000)->count, 7);
    show_player_send(scope, "/resume");
    assert_int_equal(show_player_draw(scope, 1000.02)->count, 1);
    show_player_close(scope);
}

TEST(the_remote_chooses_holds_moves_and_blanks)
{
    show_player_t *show = show_player_open(TWO_DRAWINGS, "scope", NULL);
    show_player_send(show, "/item 2");
    show_player_send(show, "/hold");
    assert_int_equal(show_player_run_to(show, 4.5), 2);
    show_player_send(show, "/previous");
    show_player_send(show, "/position 0.25 0");
    show_player_send(show, "/rotation -90");
    assert_point(show_player_draw(show, 5)->segments->to, 0.25, -1);
    show_player_send(show, "/scale 0.01");
    assert_int_equal(show_player_draw(show, 6)->count, 0);
    show_player_send(show, "/reset");
    show_player_send(show, "/hold 0");
    show_player_send(show, "/blackout");
    assert_int_equal(show_player_run_to(show, 8), 2);
    assert_int_equal(show->picture.list.count, 0);
    show_player_close(show);
}

TEST(choosing_the_item_that_is_on_does_not_restart_its_fade)
{
    show_player_t *show = show_player_open(WITH_A_GAME, "laser", NULL);
    for (int tenth = 0; tenth < 50; tenth++) {
        show_player_send(show, "/item 2");
        show_player_draw(show, tenth / 10.0);
    }
    assert_int_equal(show->picture.list.count, 4);
    assert_near(show->picture.list.segments->pen.colour.r, 1, 0);
    show_player_close(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_playlist_loops_and_each_animation_starts_afresh),
        SANDBOX_TEST(an_item_is_scaled_turned_moved_and_painted),
        SANDBOX_TEST(a_rig_that_can_dim_fades_in_and_out),
        SANDBOX_TEST(on_a_plain_scope_a_fade_shows_but_never_leaves_a_dot),
        SANDBOX_TEST(a_broken_item_is_skipped_until_it_is_mended),
        SANDBOX_TEST(a_game_that_nobody_touches_takes_its_turn),
        SANDBOX_TEST(a_press_calls_up_the_game_and_holds_it_until_it_is_left),
        SANDBOX_TEST(a_stuck_button_does_not_keep_the_playlist_waiting),
        SANDBOX_TEST(outside_the_hours_nothing_lights_it),
        SANDBOX_TEST(a_sent_frame_times_out_on_a_laser_and_stays_on_a_scope),
        SANDBOX_TEST(the_remote_chooses_holds_moves_and_blanks),
        SANDBOX_TEST(choosing_the_item_that_is_on_does_not_restart_its_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
