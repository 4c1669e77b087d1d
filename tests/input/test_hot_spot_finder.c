#include "tests/support/test.h"

#include "input/hot_spot_finder.h"

enum { RATE_HZ = 4000, REFRESH = 100 };

typedef struct {
    hot_spot_finder_t spots;
    uint64_t seed;
} piece_t;

// Of each refresh, `percent` goes to a dot that shakes and moves, and the rest to anywhere.
static void add(piece_t *piece, double seconds, int percent, float shake, float speed_per_s)
{
    for (int i = 0; i < seconds * RATE_HZ; i++) {
        const float reach = i % REFRESH < percent ? shake : 0.6f;
        point_t at = { 0.3f + speed_per_s * (float)i / RATE_HZ, 0 };
        at.x += random_between(&piece->seed, -reach, reach);
        at.y += random_between(&piece->seed, -reach, reach);
        hot_spot_finder_add(&piece->spots, at, 1.0 / RATE_HZ);
        hot_spot_finder_pass(&piece->spots, 1.0 / RATE_HZ);
    }
}

static bool is_found(double seconds, int percent, float shake, float speed_per_s)
{
    piece_t piece = { .seed = (uint64_t)percent };
    add(&piece, 1, 0, 0, 0);
    add(&piece, seconds, percent, shake, speed_per_s);
    add(&piece, 1, 0, 0, 0);
    double from_s;
    const bool found = hot_spot_found(&piece.spots, true, &from_s);
    assert_true(!found || fabs(from_s - 1) < 0.25);
    return found;
}

TEST(a_dot_is_hot_from_three_tenths_of_the_beam)
{
    for (int percent = 3; percent < 100; percent += 8) {
        assert_int_equal(is_found(1.5, percent, 0.002f, 0), percent > 30);
    }
}

TEST(it_may_shake_or_creep)
{
    assert_true(is_found(1.5, 100, 0.008f, 0));
    assert_true(is_found(1.5, 100, 0, 0.02f));
}

TEST(a_pause_a_small_figure_and_a_moving_dot_are_not_hot)
{
    assert_false(is_found(0.8, 100, 0, 0));
    assert_false(is_found(3, 100, 0.03f, 0));
    assert_false(is_found(3, 100, 0, 0.1f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dot_is_hot_from_three_tenths_of_the_beam),
        cmocka_unit_test(it_may_shake_or_creep),
        cmocka_unit_test(a_pause_a_small_figure_and_a_moving_dot_are_not_hot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
