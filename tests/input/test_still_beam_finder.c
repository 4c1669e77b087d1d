#include "tests/support/test.h"

#include "input/still_beam_finder.h"

enum { RATE_HZ = 1000 };

typedef struct {
    still_beam_finder_t stillness;
    int samples;
    uint64_t seed;
} piece_t;

static void add(piece_t *piece, int count, point_t centre, float radius)
{
    for (int i = 0; i < count; i++, piece->samples++) {
        const float angle = random_between(&piece->seed, 0, 2 * PI_F);
        const point_t at = { centre.x + radius * cosf(angle), centre.y + radius * sinf(angle) };
        still_beam_finder_add_spot(&piece->stillness, at, (double)piece->samples / RATE_HZ,
                                   1.0 / RATE_HZ);
    }
}

TEST(a_second_in_one_place_is_found_wherever_it_comes)
{
    for (int length = RATE_HZ - 1; length <= RATE_HZ; length++) {
        piece_t piece = { 0 };
        add(&piece, 3 * RATE_HZ, (point_t){ 0, 0 }, 0.8f);
        add(&piece, length, (point_t){ 0.3f, 0.1f }, 0.002f);
        add(&piece, 3 * RATE_HZ, (point_t){ 0, 0 }, 0.8f);
        double from_s;
        assert_int_equal(still_beam_found(&piece.stillness, true, &from_s), length == RATE_HZ);
        assert_true(length < RATE_HZ || from_s == 3);
    }
}

TEST(so_is_a_place_that_has_nine_tenths_of_the_light_in_short_stays)
{
    for (int share = 60; share < 100; share += 4) {
        piece_t piece = { .seed = (uint64_t)share };
        for (int burst = 0; burst < 30; burst++) {
            add(&piece, 100 - share, (point_t){ 0, 0 }, 0.8f);
            add(&piece, share, (point_t){ 0.3f, 0.1f }, 0.002f);
        }
        double from_s;
        assert_int_equal(still_beam_found(&piece.stillness, true, &from_s), share >= 90);
        assert_false(still_beam_found(&piece.stillness, false, &from_s));
    }
}

TEST(a_small_figure_and_a_slow_dot_are_not_still)
{
    piece_t figure = { 0 }, dot = { 0 };
    add(&figure, 3 * RATE_HZ, (point_t){ 0, 0 }, 0.02f);
    for (int i = 0; i < 3 * RATE_HZ; i++) {
        add(&dot, 1, (point_t){ 0.1f * (float)i / RATE_HZ, 0 }, 0);
    }
    double from_s;
    assert_false(still_beam_found(&figure.stillness, true, &from_s));
    assert_false(still_beam_found(&dot.stillness, true, &from_s));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_in_one_place_is_found_wherever_it_comes),
        cmocka_unit_test(so_is_a_place_that_has_nine_tenths_of_the_light_in_short_stays),
        cmocka_unit_test(a_small_figure_and_a_slow_dot_are_not_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
