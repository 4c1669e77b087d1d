// Composing: layers, values that move, scrolling, and one item giving way to the next.
#include <string.h>

#include "tests/support/art.h"
#include "tests/support/show_player.h"

#define NO_FADES "[show]\nfade = 0\n"

static show_player_t *open_on(const char *profile, const char *text)
{
    show_player_t *show = show_player_open(text, profile, NULL);
    show_player_draw(show, 0);
    return show;
}

// The only line of bar.vec, with these keys.
static segment_t bar_at(const char *keys, double time_s)
{
    char text[512];
    snprintf(text, sizeof text, NO_FADES "[item]\nfile = bar.vec\nduration = 1 h\n%s\n", keys);
    show_player_t *show = open_on("monitor", text);
    const display_list_t *list = show_player_draw(show, time_s);
    assert_int_equal(list->count, 1);
    const segment_t bar = list->segments[0];
    show_player_close(show);
    return bar;
}

static box_t bounds_of(const display_list_t *list)
{
    display_list_t frame = *list;
    return animation_bounds(&(animation_t){ .frames = &frame, .count = 1 });
}

TEST(each_layer_has_its_own_start_duration_and_fades)
{
    show_player_t *show = open_on("laser", NO_FADES "[item]\nlayers = Bar, box\nduration = 8\n"
                                                    "[layer bar]\nfile = bar.vec\nstart = 1 s\n"
                                                    "duration = 4\nfade_out = 2\nfade = 1\n"
                                                    "[layer box]\nfile = square.vec\nstart = 6\n");
    const double times_s[] = { 0.99, 1.25, 2.5, 4, 5 }, greens[] = { 0, 0.25, 1, 0.5, 0 };
    for (size_t i = 0; i < COUNT_OF(times_s); i++) {
        const display_list_t *list = show_player_draw(show, times_s[i]);
        assert_int_equal(list->count, greens[i] > 0);
        assert_near(list->count ? list->segments->pen.colour.g : 0, greens[i], 1e-6);
    }
    assert_int_equal(show_player_draw(show, 6)->count, 4);
    assert_int_equal(show_player_draw(show, 7.99)->count, 4);
    assert_int_equal(show_player_draw(show, 8)->count, 0);
    show_player_close(show);
}

TEST(an_item_moves_its_layers_together_and_their_priorities_become_tiers)
{
    show_player_t *show = open_on(
        "laser", NO_FADES "[item]\nlayers = a b\tc,d\nrotation = 90\nscale = 0.5\n"
                          "[layer a]\nfile = bar.vec\nposition = 0.5 0\n"
                          "[layer b]\nfile = bar.vec\npriority = 7\n"
                          "[layer c]\nfile = bar.vec\npriority = low\n[layer d]\nfile = bar.vec\n");
    const segment_t *bars = show->picture.list.segments;
    assert_near(point_distance(bars[0].to, (point_t){ 0, 0.75f }), 0, 1e-6);
    const int tiers[] = { 1, 0, 2, 1 };
    for (size_t i = 0; i < COUNT_OF(tiers); i++) {
        assert_int_equal(bars[i].pen.tier, tiers[i]);
    }
    show_player_close(show);
}

TEST(an_item_with_no_duration_lasts_until_its_last_layer_ends_and_the_unseen_is_told)
{
    show_player_t *show = open_on("laser", "[item]\nlayers = a\n[item]\nlayers = a\nduration = 5\n"
                                           "[layer a]\nfile = bar.vec\nstart = 20\nduration = 3\n"
                                           "[layer spare]\nfile = absent.vec\n");
    assert_int_equal(show->loaded.show.length_us, 28 * US_PER_S);
    assert_contains(show->log, "show.ini:11: warning: no item has spare among its layers");
    assert_contains(show->log, "show.ini:7: warning: this starts at 20 s, but the item a lasts 5");
    show_player_close(show);
}

TEST(values_follow_keyframes_and_swings)
{
    const struct {
        const char *keys;
        double time_s, x;
    } cases[] = {
        { "position = -0.5 0 at 0, 0.5 0 at 4 s", 1, -0.25 },
        { "position = -0.5, 0 AT 0 , 0.5, 0 at 0:04,", 1, -0.25 },
        { "position = -0.5 0 at 2, 0.5 0 at 4", 1, -0.5 },
        { "position = -0.5 0 at 0, 0.5 0 at 4", 9, 0.5 },
        { "position = -0.5 0 at 0, 0.5 0 at 4\nstart = 1", 2, -0.25 },
        { "position = 0 0 at 0, 1 0 at 4\nease = smooth", 1, 0.15625 },
        { "position = 0 0 at 0, 1 0 at 4\nease = step", 3.99, 0 },
        { "position = 0 0 at 0, 1 0 at 4\nease = step", 4, 1 },
        { "position = 0 0 at 0, 1 0 at 4 s in\nease = step", 2, 0.25 },
        { "position = 0 0 at 0, 1 0 at 4 out", 2, 0.75 },
        { "position = 0 0 at 0, 1 0 at 2, 0.5 0 at 2, 0 0 at 4", 3, 0.25 },
        { "position = 0 0 at 0, 1 0 at 4, repeat", 401, 0.25 },
        { "position = 0 0 at 0\nposition = 1 0 at 2\nposition = 0 0 at 6", 3, 0.75 },
        { "position = 0 0 to 1 0 every 6 s", 601, 0.25 },
        { "position = 0 0 to 1 0 every 6 s\nease = linear", 4.5, 0.5 },
        { "position = 0 0 to 1 0 every 6 s\nease = step", 3, 1 },
        { "position = 0.125 0 to 1 0 with bass", 3, 0.125 },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_near(bar_at(cases[i].keys, cases[i].time_s).from.x, cases[i].x, 1e-6);
    }
    assert_near(bar_at("scale = 0 at 0, 1 at 4", 1).to.x, 0.25, 1e-6);
    assert_near(bar_at("rotation = 0 at 0, 1800 at 4", 1).to.y, 1, 1e-6);
    assert_near(bar_at("reveal = 0 at 0, 1 at 4", 0.2).to.x, 0.05, 1e-6);
    assert_near(bar_at("brightness = 1 at 0, 0 at 4", 1).pen.colour.b, 0.75, 1e-6);
    const colour_t colour = bar_at("colour = red at 0, #0000ff at 4", 1).pen.colour;
    assert_true(colour_equal(colour, (colour_t){ 0.75f, 0, 0.25f }));
}

TEST(a_value_follows_its_own_band_of_the_music)
{
    keyframe_t ends[] = { { .value = { { 2 } } }, { .value = { { 4 } } } };
    const music_levels_t music = { 0.5f, { 0, 0.25f, 0.75f, 0, 0, 0, 0, 1 } };
    const double values[] = { 3, 2.5, 3.5, 4 };
    for (band_t band = BAND_ALL; band <= BAND_TREBLE; band++) {
        const curve_t curve = { CURVE_MUSIC, ends, COUNT_OF(ends), .band = band };
        assert_near(curve_at(&curve, &(curve_moment_t){ .music = &music }).parts[0], values[band],
                    0);
    }
}

TEST(any_keyframes_are_met_on_time_and_never_overshot)
{
    uint64_t seed = 16;
    for (int round = 0; round < 200; round++) {
        keyframe_t keys[9] = { 0 };
        for (size_t i = 1; i < COUNT_OF(keys); i++) {
            keys[i] = (keyframe_t){ keys[i - 1].at_us + (int64_t)random_between(&seed, 2, 1e7f),
                                    { { random_between(&seed, -9, 9) } },
                                    (ease_t)random_between(&seed, 0, EASE_STEP + 0.99f) };
        }
        const curve_t curve = { CURVE_KEYFRAMES, keys, .count = COUNT_OF(keys) };
        for (const keyframe_t *key = keys + 1; key < keys + COUNT_OF(keys); key++) {
            const double from = key[-1].value.parts[0], to = key->value.parts[0];
            curve_moment_t moment = { .time_us = key->at_us };
            assert_near(curve_at(&curve, &moment).parts[0], to, 0);
            moment.time_us -= (key->at_us - key[-1].at_us) / 2;
            assert_between(curve_at(&curve, &moment).parts[0], fmin(from, to), fmax(from, to));
        }
    }
}

TEST(a_scripts_numbers_move_and_its_texts_stay_texts)
{
    write_text("s.lua", "function draw() beam.dot(beam.param('x', 0), #beam.param('a', '') + "
                        "#beam.param('b', '') + #beam.param('c', '')) end");
    show_player_t *show =
        open_on("monitor", NO_FADES "[item]\nfile = s.lua\nparam.x = 0 at 0, 1 at 4 s\n"
                                    "param.a = Open at 8\nparam.b = 9 to 5\nparam.c = '1 at 2'\n");
    const point_t dot = show_player_draw(show, 1)->segments->from;
    assert_near(dot.x, 0.25, 1e-6);
    assert_near(dot.y,
                strlen("Open at 8"
                       "9 to 5"
                       "1 at 2"),
                0);
    show_player_close(show);
}

TEST(text_scrolls_at_its_height_and_speed_and_stays_on_the_canvas)
{
    show_player_t *show =
        open_on("laser", NO_FADES "[output]\nout = a.ild\nregion = -3 -1 3 1\n"
                                  "[item]\ntext = HH\nheight = 0.25\nscroll = 0.5\n"
                                  "position = 0 -0.5\nduration = forever\n");
    const box_t early = bounds_of(show_player_draw(show, 2));
    assert_near(early.low.x, 2, 1e-5);
    assert_near(early.low.y, -0.625, 1e-5);
    assert_near(early.high.y, -0.375, 1e-5);
    const double width = early.high.x - early.low.x, lap_s = (6 + width) / 0.5;
    const box_t leaving = bounds_of(show_player_draw(show, 12.1));
    assert_near(leaving.low.x, -3, 0);
    assert_near(leaving.high.x, width - 3.05, 1e-5);
    assert_near(bounds_of(show_player_draw(show, 100 * lap_s + 2)).low.x, 2, 1e-3);
    show_player_close(show);
}

TEST(a_long_ticker_loses_no_letter_and_may_run_either_way)
{
    char text[6000] = NO_FADES "[item]\nduration = forever\nscroll = -2\ntext = ";
    memset(text + strlen(text), 'H', 5000);
    show_player_t *show = open_on("laser", text);
    assert_near(bounds_of(show_player_draw(show, 0.5)).high.x, 0, 1e-4);
    const double pitch = font_width("HH", 0.2f) - font_width("H", 0.2f);
    const double ink = list_length(show_player_draw(show, 2));
    assert_near(list_length(show_player_draw(show, 2 + 4000 * pitch / 2)), ink, 0.01);
    assert_string_equal(show->log, "item 1: text\n");
    show_player_close(show);
}

TEST(an_old_ticker_does_not_race_as_its_size_swings)
{
    show_player_t *show = open_on("laser", NO_FADES "[item]\nduration = forever\nscroll = 0.1\n"
                                                    "text = I\nscale = 0.5 to 1 every 1\n");
    float x = bounds_of(show_player_draw(show, 2010)).low.x;
    for (int step = 1; step <= 50; step++) {
        const float next_x = bounds_of(show_player_draw(show, 2010 + step / 50.0)).low.x;
        assert_near(next_x, x - 0.002, 0.003);
        x = next_x;
    }
    show_player_close(show);
}

TEST(a_layer_and_its_item_together_cannot_shrink_to_a_spot)
{
    show_player_t *show =
        open_on("scope", NO_FADES "[item]\nlayers = a, b\nscale = 0.1\n[layer a]\n"
                                  "file = bar.vec\n[layer b]\nfile = square.vec\n"
                                  "scale = 0.1\n");
    assert_int_equal(show->picture.list.count, 1);
    assert_contains(show->log, "its scale comes to 0.01, and nothing is drawn below 0.05");
    show_player_close(show);
}

static const char BAR_THEN_SQUARE[] = "[item]\nfile = bar.vec\nposition = 0 0 at 0, 0 1 at 10\n"
                                      "[item]\nfile = square.vec\n";

static show_player_t *open_pair(const char *profile, const char *transition)
{
    char text[256];
    snprintf(text, sizeof text, "[show]\nduration = 4\n%s\n%s", transition, BAR_THEN_SQUARE);
    return open_on(profile, text);
}

TEST(in_a_crossfade_the_item_before_plays_on_and_nothing_dips_to_black)
{
    show_player_t *show = open_pair("laser", "crossfade = 2 s");
    assert_near(show_player_draw(show, 0.25)->segments->pen.colour.g, 0.5, 1e-6);
    assert_near(show_player_draw(show, 3.99)->segments->pen.colour.g, 1, 0);
    const display_list_t *both = show_player_draw(show, 4.5);
    assert_int_equal(both->count, 5);
    assert_near(both->segments[0].from.y, 0.45, 1e-6);
    assert_near(both->segments[0].pen.colour.r, 0.75, 1e-6);
    assert_near(both->segments[1].pen.colour.r, 0.25, 1e-6);
    assert_int_equal(show_player_draw(show, 6)->count, 4);
    assert_int_equal(show_player_draw(show, 9)->count, 5);
    show_player_close(show);
}

TEST(a_scope_that_cannot_dim_crossfades_by_drawing_and_morphs_at_full_brightness)
{
    show_player_t *show = open_pair("scope", "crossfade = 2 s");
    assert_near(list_length(show_player_draw(show, 5)), 0.75 + 2.25, 1e-5);
    show_player_close(show);

    show = open_pair("scope", "morph = 2 s");
    double last_ink = 1;
    for (int step = 0; step <= 100; step++) {
        const display_list_t *list = show_player_draw(show, 4 + step / 50.0);
        assert_near(list_length(list), last_ink, 0.2);
        assert_between(colour_brightness(list->segments->pen.colour), 0.99, 1);
        last_ink = list_length(list);
    }
    assert_near(last_ink, 4, 1e-5);
    show_player_close(show);
}

TEST(a_script_that_crossfades_into_itself_leaves_its_last_picture)
{
    write_text("s.lua", "function draw() beam.dot(beam.time(), 0) end");
    show_player_t *show = open_on("monitor", "[item]\nfile = s.lua\nduration = 2\ncrossfade = 1\n");
    show_player_run_to(show, 2.5);
    assert_int_equal(show->picture.list.count, 2);
    assert_near(show->picture.list.segments[0].from.x, 1.9, 1e-5);
    assert_near(show->picture.list.segments[1].from.x, 0.5, 0.01);
    show_player_close(show);
}

TEST(a_script_in_one_item_after_another_plays_on_as_it_starts_again)
{
    write_text("s.lua", "function draw() beam.dot(beam.time(), beam.param('y', 0)) end");
    show_player_t *show =
        open_on("monitor", "[show]\nduration = 2\ncrossfade = 1\n[layer s]\nfile = s.lua\n"
                           "param.y = 0 at 0, 1 at 10\n[item]\nlayers = s\n[item]\nlayers = s\n"
                           "[item]\nlayers = s\n[item]\nlayers = s\n[item]\nlayers = s\n");
    assert_int_equal(show->loaded.show.layer_count, 3);
    for (int turn = 1; turn <= 5; turn++) {
        show_player_run_to(show, 2 * turn + 0.5);
        assert_near(show->picture.list.segments[0].from.x, 2.5, 0.01);
        assert_near(show->picture.list.segments[1].from.x, 0.5, 0.01);
        assert_near(show->picture.list.segments[1].from.y, 0.05, 1e-6);
    }
    show_player_close(show);
}

TEST(a_broken_layer_is_left_out_while_the_others_play)
{
    show_player_t *show =
        open_on("laser", NO_FADES "[item]\nlayers = a, b\n[layer a]\n"
                                  "file = bar.vec\n[layer b]\nfile = square.vec\n");
    write_text("square.vec", "0 0 1\n");
    file_watch_look(show->loaded.drawings.files);
    file_watch_look(show->loaded.drawings.files);
    assert_int_equal(show_player_draw(show, 25)->count, 1);
    show_player_close(show);
}

TEST(a_visitor_plays_the_game_among_an_items_layers)
{
    write_text("s.lua", "function draw() beam.dot(beam.down('fire') and 1 or 0, 0) end");
    show_player_t *show =
        open_on("monitor", NO_FADES "[item]\nlayers = toy, game\nduration = 2\n"
                                    "[item]\nfile = bar.vec\n[layer toy]\n"
                                    "file = s.lua\n[layer game]\ngame = turret\n");
    show_player_run_to(show, 1);
    show->pad.buttons[0] = BUTTON_FIRE;
    assert_int_equal(show_player_run_to(show, 5), 1);
    assert_near(show->picture.list.segments->from.x, 1, 0);
    assert_contains(show->log, "a visitor is playing");
    show_player_close(show);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_layer_has_its_own_start_duration_and_fades),
        SANDBOX_TEST(an_item_moves_its_layers_together_and_their_priorities_become_tiers),
        SANDBOX_TEST(
            an_item_with_no_duration_lasts_until_its_last_layer_ends_and_the_unseen_is_told),
        SANDBOX_TEST(values_follow_keyframes_and_swings),
        SANDBOX_TEST(a_value_follows_its_own_band_of_the_music),
        SANDBOX_TEST(any_keyframes_are_met_on_time_and_never_overshot),
        SANDBOX_TEST(a_scripts_numbers_move_and_its_texts_stay_texts),
        SANDBOX_TEST(text_scrolls_at_its_height_and_speed_and_stays_on_the_canvas),
        SANDBOX_TEST(a_long_ticker_loses_no_letter_and_may_run_either_way),
        SANDBOX_TEST(in_a_crossfade_the_item_before_plays_on_and_nothing_dips_to_black),
        SANDBOX_TEST(a_scope_that_cannot_dim_crossfades_by_drawing_and_morphs_at_full_brightness),
        SANDBOX_TEST(a_script_that_crossfades_into_itself_leaves_its_last_picture),
        SANDBOX_TEST(a_broken_layer_is_left_out_while_the_others_play),
        SANDBOX_TEST(a_visitor_plays_the_game_among_an_items_layers),
        SANDBOX_TEST(a_script_in_one_item_after_another_plays_on_as_it_starts_again),
        SANDBOX_TEST(an_old_ticker_does_not_race_as_its_size_swings),
        SANDBOX_TEST(a_layer_and_its_item_together_cannot_shrink_to_a_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
