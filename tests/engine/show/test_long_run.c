// A day and a year of a show, with the source driven alone in coarse steps.
#include "tests/support/show_player.h"
#include "tests/support/timing.h"

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S, YEAR_S = 365 * DAY_S };

TEST(a_day_needs_no_more_memory_than_its_first_hours)
{
    show_player_t *show =
        show_player_open("[hours]\ndaily = 06:00-02:00\n[show]\nduration = 100\nfade = 0\n"
                         "[item]\nfile = square.vec\nspin = 7\n"
                         "[item]\nfile = count.vec\n[item]\ntext = All day long\n"
                         "[item]\ngame = asteroids\nduration = 3\n",
                         "scope", "2027-02-01T00:00");
    double early = 0;
    int lit_s = 0;
    for (int second = 0; second < DAY_S; second++) {
        lit_s += show_player_draw(show, second + 0.25)->count > 0;
        early = second == 2 * HOUR_S ? peak_memory_mb() : early;
    }
    assert_int_equal(lit_s, 20 * HOUR_S);
    assert_between(peak_memory_mb(), early, 1.01 * early);
    show_player_close(show);
}

static void assert_same_picture(const display_list_t *a, const display_list_t *b)
{
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        assert_near(point_distance(a->segments[i].to, b->segments[i].to), 0, 1e-5);
        assert_near(a->segments[i].pen.colour.r, b->segments[i].pen.colour.r, 1e-5);
    }
}

// A year must be a whole number of the show's cycles.
static void assert_same_after_a_year(const char *text, double from_s)
{
    show_player_t *young = show_player_open(text, "laser", NULL);
    show_player_t *old = show_player_open(text, "laser", NULL);
    show_player_draw(young, 0);
    show_player_draw(old, 0);
    for (int frame = 0; frame < 600; frame++) {
        const double time_s = from_s + frame / 59.0;
        assert_same_picture(show_player_draw(young, time_s),
                            show_player_draw(old, YEAR_S + time_s));
    }
    show_player_close(young);
    show_player_close(old);
}

TEST(after_a_year_turns_and_fades_have_not_drifted)
{
    assert_same_after_a_year("[item]\nfile = square.vec\nduration = 3.3\nspin = 100\n"
                             "[item]\nfile = count.vec\nduration = 6.7\nfade = 2\n",
                             0);
}

TEST(after_a_year_one_endless_item_spins_and_animates_as_smoothly)
{
    assert_same_after_a_year("[item]\nfile = count.vec\nduration = forever\nspin = 3.6\n", 1);
}

TEST(a_game_plays_the_same_when_the_clock_starts_at_a_year)
{
    const char text[] = "[item]\ngame = asteroids\n";
    show_player_t *young = show_player_open(text, "laser", NULL);
    show_player_t *old = show_player_open(text, "laser", NULL);
    for (int frame = 0; frame < 200; frame++) {
        assert_same_picture(show_player_draw(young, frame / 50.0),
                            show_player_draw(old, YEAR_S + frame / 50.0));
    }
    assert_true(old->picture.list.count > 0);
    show_player_close(young);
    show_player_close(old);
}

int main(void)
{
    // The day comes first, so that no other test has raised the peak.
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_day_needs_no_more_memory_than_its_first_hours),
        SANDBOX_TEST(after_a_year_turns_and_fades_have_not_drifted),
        SANDBOX_TEST(after_a_year_one_endless_item_spins_and_animates_as_smoothly),
        SANDBOX_TEST(a_game_plays_the_same_when_the_clock_starts_at_a_year),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
