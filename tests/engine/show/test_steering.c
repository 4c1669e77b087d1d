// What OSC's addresses do to a show's picture, in signal time.
#include <stdlib.h>

#include "tests/support/show_player.h"

// The square's four lines come first, then the bar, and then the words.
static const char LAYERS[] = "[show]\nfade = 0\nduration = 100\n"
                             "[item both]\nlayers = square, bar\n"
                             "[layer square]\nfile = square.vec\n"
                             "[layer bar]\nfile = bar.vec\nposition = 0 0.5\ncolour = 0 1 0\n"
                             "[item news]\ntext = I\nheight = 0.2\nscroll = 0.5\n"
                             "[item late]\nfile = bar.vec\nfade = 1\n";

static void tell(show_player_t *show, const char *message)
{
    assert_string_equal(show_player_send(show, message), "");
}

static segment_t line_at(show_player_t *show, double time_s, size_t index)
{
    const display_list_t *list = show_player_draw(show, time_s);
    assert_true(index < list->count);
    return list->segments[index];
}

static void assert_colour(segment_t line, double r, double g, double b)
{
    assert_near(line.pen.colour.r, r, 1e-5);
    assert_near(line.pen.colour.g, g, 1e-5);
    assert_near(line.pen.colour.b, b, 1e-5);
}

static void assert_angle(segment_t line, double degrees)
{
    const point_t way = point_sub(line.to, line.from);
    assert_near(remainder(atan2f(way.y, way.x) * 180 / PI_F - degrees, 360), 0, 0.01);
}

TEST(a_glide_starts_from_wherever_the_value_is)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/brightness 0");
    tell(show, "/brightness 1 2");
    tell(show, "/position 0.4 0 4");
    assert_colour(line_at(show, 1, 0), 0.5, 0, 0);
    tell(show, "/brightness 0.1 4");
    tell(show, "/position/y -1 2");
    const segment_t line = line_at(show, 2, 0);
    assert_colour(line, 0.4, 0, 0);
    assert_near(line.from.x, 0.2, 1e-5);
    assert_near(line.from.y, -0.5, 1e-5);
    assert_colour(line_at(show, 9, 0), 0.1, 0, 0);
    tell(show, "/reset 1 2");
    assert_colour(line_at(show, 10, 0), 0.55, 0, 0);
    show_player_close(show);
}

TEST(a_colour_glides_from_each_lines_own)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/colour 0 0 1 0.3 2");
    assert_colour(line_at(show, 1, 0), 0.5, 0, 0.5);
    tell(show, "/colour");
    tell(show, "/layer/bar/colour 'red' 4");
    assert_colour(line_at(show, 2, 4), 0.25, 0.75, 0);
    tell(show, "/layer/bar/reset");
    tell(show, "/colour 0 0 1 0.3");
    assert_colour(line_at(show, 2.1, 4), 0, 0, 1);
    show_player_close(show);
}

TEST(a_spin_changes_its_speed_with_no_jump)
{
    show_player_t *show = show_player_open(LAYERS, "scope", NULL);
    tell(show, "/spin 30");
    assert_angle(line_at(show, 2, 0), 60);
    tell(show, "/spin -10");
    assert_angle(line_at(show, 3, 0), 50);
    tell(show, "/spin 0 2");
    assert_angle(line_at(show, 50, 0), 40);
    tell(show, "/rotation 720 8");
    assert_angle(line_at(show, 53, 0), 310);
    tell(show, "/reset 1 2");
    assert_angle(line_at(show, 54, 0), -25);
    show_player_close(show);
}

TEST(a_fade_works_on_a_scope_that_cannot_dim)
{
    show_player_t *show = show_player_open(LAYERS, "scope", NULL);
    tell(show, "/fade 0 2");
    assert_int_equal(show_player_draw(show, 1)->count, 3);
    assert_int_equal(show_player_draw(show, 2)->count, 0);
    tell(show, "/fade 1");
    tell(show, "/layer/square/fade 0");
    assert_int_equal(show_player_draw(show, 3)->count, 1);
    show_player_close(show);
}

TEST(a_layers_values_go_on_top_of_the_files_and_leave_the_others_alone)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/layer/BAR/position 0 0.25");
    tell(show, "/layer/bar/reveal 0.5");
    assert_true(point_equal(line_at(show, 1, 4).to, (point_t){ 0.5f, 0.75f }));
    assert_true(point_equal(line_at(show, 1, 0).to, (point_t){ 1, 0 }));
    tell(show, "/reset");
    assert_true(point_equal(line_at(show, 2, 4).to, (point_t){ 1, 0.5f }));
    assert_string_equal(show_player_send(show, "/layer/bat/scale 1"),
                        "no item has a layer \"bat\"");
    assert_string_equal(show_player_send(show, "/layer/bar/text 'a'"), "that layer is not a text");
    show_player_close(show);
}

TEST(a_layers_new_words_scroll_in_at_its_height_and_outlast_a_reload)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/item 'news'");
    show_player_draw(show, 0);
    const size_t own_count = show_player_draw(show, 2)->count;
    tell(show, "/layer/news/text 'LL'");
    show_player_draw(show, 2.5);
    tell(show, "/layer/news/text 'LL'");
    const segment_t stem = line_at(show, 4.5, 0);
    assert_int_equal(show->picture.list.count, 4);
    assert_near(stem.from.x, 0, 1e-4);
    assert_near(fabsf(stem.from.y - stem.to.y), 0.2, 1e-4);

    tell(show, "/layer/news/colour 'red'");
    show_player_save(show, "[item]\nfile = bar.vec\n[item]\nfile = bar.vec\n[item news]\n"
                           "text = I\nheight = 0.4\nscroll = 0.5\nfade = 0\n");
    tell(show, "/hold");
    show_player_draw(show, 5);
    const segment_t taller = line_at(show, 7, 0);
    assert_near(fabsf(taller.from.y - taller.to.y), 0.4, 1e-4);
    assert_colour(taller, 1, 0, 0);

    tell(show, "/layer/news/text ''");
    assert_int_equal(show_player_draw(show, 7.1)->count, 0);
    tell(show, "/layer/news/text");
    show_player_draw(show, 7.2);
    assert_int_equal(show_player_draw(show, 9)->count, own_count);
    show_player_close(show);
}

TEST(a_ticker_that_has_run_for_long_does_not_race_as_it_shrinks)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/seek 190");
    tell(show, "/pause");
    show_player_draw(show, 0);
    tell(show, "/layer/news/scale 0.5 1");
    float x = line_at(show, 0, 0).from.x;
    for (int step = 1; step <= 50; step++) {
        const float next_x = line_at(show, step / 50.0, 0).from.x;
        assert_near(next_x, x, 0.01);
        x = next_x;
    }
    show_player_close(show);
}

TEST(a_text_takes_the_playlists_place_and_does_not_time_out)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    tell(show, "/text 'L'");
    assert_int_equal(show_player_draw(show, 500)->count, 2);
    tell(show, "/text ''");
    assert_int_equal(show_player_draw(show, 500.1)->count, 5);
    show_player_close(show);
}

TEST(an_overlay_lies_over_the_playlist_until_it_times_out)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    show_player_draw(show, 0);
    tell(show, "/overlay/rgb 0 0 -1 -1 0 0 1");
    assert_colour(line_at(show, 0.5, 5), 0, 0, 1);
    assert_near(transport_place(show->source.transport).time_s, 0.5, 0);
    assert_int_equal(show_player_draw(show, 1)->count, 5);
    tell(show, "/overlay/text 'L'");
    tell(show, "/item 3");
    assert_between(line_at(show, 9, 1).from.y, -0.9, -0.5);
    tell(show, "/blackout");
    assert_int_equal(show_player_draw(show, 10)->count, 0);
    tell(show, "/blackout 0");
    tell(show, "/overlay");
    assert_int_equal(show_player_draw(show, 11)->count, 1);
    show_player_close(show);
}

TEST(the_playlist_is_sought_and_paused)
{
    show_player_t *show = show_player_open(LAYERS, "laser", NULL);
    transport_t *transport = show->source.transport;
    tell(show, "/pause");
    tell(show, "/seek '2:30'");
    assert_int_equal(show_player_run_to(show, 1), 2);
    assert_near(transport_place(transport).time_s, 150, 0);
    tell(show, "/next");
    assert_colour(line_at(show, 2, 0), 1, 1, 1);
    tell(show, "/seek 1e9");
    assert_int_equal(show_player_run_to(show, 3), 3);
    tell(show, "/resume");
    assert_int_equal(show_player_run_to(show, 4), 1);

    // It was chosen before a reload took it away.
    steering_obey(&show->show_source.steering, &(remote_t){ .events.item = 4 });
    assert_int_equal(show_player_run_to(show, 5), 1);
    show_player_close(show);
}

TEST(a_parameter_glides_from_the_files_value_and_a_layers_wins)
{
    write_text("dot.lua", "function draw() beam.line(0, 0, beam.param('x', 0), 1) end\n");
    show_player_t *show = show_player_open(
        "[item a]\nfile = dot.lua\nfade = 0\nduration = 100\nparam.x = 0.2\n", "laser", NULL);
    tell(show, "/param/x 1 4");
    assert_near(line_at(show, 1, 0).to.x, 0.4, 1e-5);
    tell(show, "/layer/a/param/x -1");
    assert_near(line_at(show, 2, 0).to.x, -1, 1e-5);
    tell(show, "/layer/a/param/x");
    assert_near(line_at(show, 3, 0).to.x, 0.8, 1e-5);
    tell(show, "/param/x");
    assert_near(line_at(show, 4, 0).to.x, 0.2, 1e-5);
    show_player_close(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_glide_starts_from_wherever_the_value_is),
        SANDBOX_TEST(a_colour_glides_from_each_lines_own),
        SANDBOX_TEST(a_spin_changes_its_speed_with_no_jump),
        SANDBOX_TEST(a_fade_works_on_a_scope_that_cannot_dim),
        SANDBOX_TEST(a_layers_values_go_on_top_of_the_files_and_leave_the_others_alone),
        SANDBOX_TEST(a_layers_new_words_scroll_in_at_its_height_and_outlast_a_reload),
        SANDBOX_TEST(a_ticker_that_has_run_for_long_does_not_race_as_it_shrinks),
        SANDBOX_TEST(a_text_takes_the_playlists_place_and_does_not_time_out),
        SANDBOX_TEST(an_overlay_lies_over_the_playlist_until_it_times_out),
        SANDBOX_TEST(the_playlist_is_sought_and_paused),
        SANDBOX_TEST(a_parameter_glides_from_the_files_value_and_a_layers_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
