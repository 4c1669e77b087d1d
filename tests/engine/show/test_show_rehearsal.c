// Rehearsing: seeking, pausing and stepping, and saving the show file while it runs.
#include "tests/support/show_player.h"

static const char THREE_ITEMS[] =
    "[show]\ncrossfade = 1\nduration = 3\n[item a]\nfile = bar.vec\nspin = 10\n"
    "[item b]\nlayers = box, words\n[item c]\nfile = count.vec\nfps = 2\ncrossfade = 0\n"
    "[layer box]\nfile = square.vec\nstart = 0.5\nscale = 0.2 to 0.8 every 2\n"
    "[layer words]\ntext = Hi\nscroll = 1\n";

// Its dot has the script's time, and the ticks that it has had.
static const char CLOCK_SCRIPT[] = "local n = 0 function update() n = n + 1 end "
                                   "function draw() beam.dot(beam.time(), n / 120) end";

static transport_place_t ask(show_player_t *show, transport_request_t request, double time_s)
{
    transport_ask(show->source.transport, request);
    show_player_draw(show, time_s);
    return transport_place(show->source.transport);
}

TEST(a_seek_gives_the_picture_that_playing_would_have)
{
    show_player_t *played = show_player_open(THREE_ITEMS, "laser", NULL);
    show_player_t *sought = show_player_open(THREE_ITEMS, "laser", NULL);
    show_player_draw(played, 0);
    show_player_draw(sought, 0);
    uint64_t seed = 3;
    for (int eighth = 1; eighth < 72; eighth++) {
        const double time_s = eighth / 8.0,
                     here_s = transport_place(sought->source.transport).time_s;
        const double away_s = floorf(random_between(&seed, 0, 9));
        ask(sought, (transport_request_t){ .seconds = away_s - here_s }, 0);
        const transport_place_t place =
            ask(sought, (transport_request_t){ .seconds = time_s - away_s }, 0);
        assert_near(place.time_s, time_s, 0);
        assert_true(display_list_equal(show_player_draw(played, time_s), &sought->picture.list));
    }
    show_player_close(played);
    show_player_close(sought);
}

TEST(a_paused_show_stands_still_steps_and_goes_from_item_to_item)
{
    show_player_t *show = show_player_open(THREE_ITEMS, "laser", NULL);
    show_player_run_to(show, 1);
    assert_true(ask(show, (transport_request_t){ .toggles_pause = true }, 2).paused);
    assert_near(ask(show, (transport_request_t){ 0 }, 50).time_s, 1, 0);
    assert_near(ask(show, (transport_request_t){ .steps = 3 }, 51).time_s, 1.05, 1e-5);
    assert_near(ask(show, (transport_request_t){ .steps = -6 }, 52).time_s, 0.95, 1e-5);
    transport_place_t place = ask(show, (transport_request_t){ .items = 1 }, 53);
    assert_string_equal(place.name, "b");
    assert_near(place.item_time_s, 1, 0);
    place = ask(show, (transport_request_t){ .items = -2, .toggles_pause = true }, 53.25);
    assert_false(place.paused);
    assert_near(place.time_s, 6.25, 0);
    assert_near(ask(show, (transport_request_t){ .seconds = -99 }, 53.25).time_s, 0, 0);
    assert_near(ask(show, (transport_request_t){ .seconds = 904 }, 53.25).time_s, 4, 0);
    show_player_close(show);
}

static void assert_script_at(const show_player_t *show, double time_s)
{
    assert_near(show->picture.list.segments->from.x, time_s, 0.01);
    assert_near(show->picture.list.segments->from.y, time_s, 0.01);
}

TEST(a_script_follows_seeks_either_way)
{
    write_text("s.lua", CLOCK_SCRIPT);
    show_player_t *show = show_player_open("[item]\nfile = s.lua\nfade = 0\n", "monitor", NULL);
    show_player_run_to(show, 0.5);
    ask(show, (transport_request_t){ .seconds = 2 }, 0.6);
    assert_script_at(show, 2.6);
    ask(show, (transport_request_t){ .seconds = -1.5 }, 0.7);
    show_player_run_to(show, 1);
    assert_script_at(show, 1.5);
    show_player_close(show);
}

TEST(a_seek_gives_a_script_its_past_parameters_and_the_same_chances)
{
    write_text("s.lua", "local x, y = 0, math.random() function draw() beam.dot(x, y) end "
                        "function update(dt) x = x + dt * beam.param('speed', 0) end");
    const char *text = "[show]\nfade = 0\nduration = 2\n[item]\nlayers = s\n[item]\nlayers = s\n"
                       "[layer s]\nfile = s.lua\nparam.speed = 0 at 0, 1 at 1\n";
    show_player_t *played = show_player_open(text, "monitor", NULL);
    show_player_t *sought = show_player_open(text, "monitor", NULL);
    show_player_run_to(played, 3);
    ask(sought, (transport_request_t){ .seconds = 3 }, 0);
    const point_t dot = sought->picture.list.segments->from;
    assert_near(dot.x, 0.5, 0.01);
    assert_near(dot.y, played->picture.list.segments->from.y, 0);
    show_player_close(played);
    show_player_close(sought);
}

TEST(an_item_with_no_name_keeps_its_place_and_so_does_a_paused_one_that_is_cut_short)
{
    show_player_t *show = show_player_open("[item]\ntext = A\n[item]\ntext = B\n", "laser", NULL);
    ask(show, (transport_request_t){ .seconds = 16, .toggles_pause = true }, 0);
    show_player_save(show, "[item]\ntext = C\n[item]\ntext = A\n[item]\ntext = B\nduration = 1\n");
    assert_near(ask(show, (transport_request_t){ 0 }, 1).time_s, 26, 0);
    show_player_save(show, "[item]\ntext = B\n[item]\ntext = A\n");
    assert_near(ask(show, (transport_request_t){ .toggles_pause = true }, 2).time_s, 7, 0);
    assert_int_equal(show_player_run_to(show, 5), 2);
    show_player_close(show);
}

TEST(a_saved_show_goes_on_at_the_same_place_in_the_same_item)
{
    show_player_t *show = show_player_open(THREE_ITEMS, "laser", NULL);
    show_player_run_to(show, 4.5);
    show_player_save(show, "[item new]\nfile = square.vec\n[item a]\ntext = A\n"
                           "[item b]\nfile = bar.vec\nposition = 0 0 at 0, 1 0 at 4\n");
    assert_near(show_player_draw(show, 5)->segments->from.x, 0.5, 1e-6);
    assert_near(transport_place(show->source.transport).time_s, 22, 0);
    assert_contains(show->log, "item 2: b\nreloaded show.ini\n");

    show_player_save(show, "[item]\nfile = square.vec\nfade = 0\n");
    assert_int_equal(show_player_draw(show, 5.1)->count, 4);
    show_player_close(show);
}

TEST(a_mistake_leaves_the_old_show_running_until_it_is_mended)
{
    show_player_t *show = show_player_open("[item]\nfile = bar.vec\n", "laser", NULL);
    show_player_run_to(show, 1);
    write_text("bad.lua", "function draw( end");
    const char *const mistakes[][2] = {
        { "[item]\nfile = square.vec\nscale = big\n", "show.ini:3: scale: " },
        { "[show]", "show.ini: there is nothing to show" },
        { "[output]\nout = a.ild\nmax_power = 9\n[item]\ntext = a\n", "show.ini:3: " },
        { "[item]\nfile = bad.lua\n", "show.ini:2: bad.lua:1: " },
        { "[item]\n\nfile = late.vec\n", "show.ini:3: cannot read late.vec" },
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        show->log[0] = '\0';
        show_player_save(show, mistakes[i][0]);
        assert_contains(show->log, mistakes[i][1]);
        assert_contains(show->log, "the old show plays on");
        assert_int_equal(show_player_draw(show, 2 + (double)i)->count, 1);
    }
    write_text("late.vec", "0 0 1 1\n1 1 0 1\n");
    show_reload_look(&show->show_source.reload);
    assert_int_equal(show_player_draw(show, 7)->count, 2);
    show_player_close(show);
}

TEST(a_reload_keeps_the_outputs_and_says_so_but_takes_new_hours)
{
    show_player_t *show = show_player_open("[item]\nfile = bar.vec\n", "laser", "2027-01-31T12:00");
    show_player_run_to(show, 1);
    show_player_save(show, "[output]\nout = a.ild\nmax_power = 1\n[show]\nosc = 9000\n"
                           "[hours]\ndaily = 18:00-19:00\n[item]\nfile = bar.vec\n");
    assert_contains(show->log, "outputs and safety limits need a restart");
    assert_contains(show->log, "osc has changed, which needs a restart");
    assert_int_equal(show_player_draw(show, 2)->count, 0);
    assert_contains(show->log, "closed: dark");

    show_player_save(show, "[item]\nfile = bar.vec\n");
    assert_contains(show->log, "the old hours still apply");
    assert_int_equal(show_player_run_to(show, 4), 0);
    show_player_close(show);
}

TEST(games_and_scripts_play_on_through_a_reload_unless_they_have_changed)
{
    write_text("s.lua", CLOCK_SCRIPT);
    const char *text = "[item]\nlayers = s, g\nfade = 0\n[layer g]\ngame = asteroids\n"
                       "[layer s]\nfile = s.lua\n";
    show_player_t *show = show_player_open(text, "monitor", NULL);
    show_player_t *untouched = show_player_open(text, "monitor", NULL);
    show_player_run_to(show, 1);
    const layer_player_t *script = show->show_source.loaded->players[1];
    show_player_save(show, "[layer s]\nfile = s.lua\n[layer g]\ngame = asteroids\n"
                           "[item]\nlayers = s, g\nfade = 0\nduration = 20\n");
    show_player_run_to(show, 2);
    show_player_run_to(untouched, 2);
    assert_ptr_equal(show->show_source.loaded->players[0], script);
    assert_int_equal(show->picture.list.count, untouched->picture.list.count);
    for (size_t i = 0; i < show->picture.list.count; i++) {
        assert_true(
            point_equal(show->picture.list.segments[i].to, untouched->picture.list.segments[i].to));
    }

    show_player_save(show, "[item]\nlayers = s\n[layer s]\nfile = s.lua\nparam.x = 1\n");
    show_player_run_to(show, 2.5);
    assert_script_at(show, 2.5);
    show_player_close(show);
    show_player_close(untouched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_seek_gives_the_picture_that_playing_would_have),
        SANDBOX_TEST(a_paused_show_stands_still_steps_and_goes_from_item_to_item),
        SANDBOX_TEST(a_script_follows_seeks_either_way),
        SANDBOX_TEST(a_saved_show_goes_on_at_the_same_place_in_the_same_item),
        SANDBOX_TEST(a_mistake_leaves_the_old_show_running_until_it_is_mended),
        SANDBOX_TEST(a_reload_keeps_the_outputs_and_says_so_but_takes_new_hours),
        SANDBOX_TEST(games_and_scripts_play_on_through_a_reload_unless_they_have_changed),
        SANDBOX_TEST(a_seek_gives_a_script_its_past_parameters_and_the_same_chances),
        SANDBOX_TEST(
            an_item_with_no_name_keeps_its_place_and_so_does_a_paused_one_that_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
