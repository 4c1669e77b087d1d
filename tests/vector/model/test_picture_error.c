#include "tests/support/test.h"

#include "vector/model/picture_error.h"

static const colour_t DARK = { 0, 0, 0 }, WHITE = { 1, 1, 1 }, HALF = { 0, 0, 0.5f };

// Two level lines of equal length, the lower one in `lower`.
static picture_score_t score_against_two_lines(colour_t lower, const beam_spot_t *spots,
                                               size_t count)
{
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ -1, 0.5f }, (point_t){ 1, 0.5f },
                          (pen_t){ .colour = WHITE });
    display_list_add_line(&list, (point_t){ 1, 0 }, (point_t){ -1, 0 }, (pen_t){ .colour = lower });
    display_list_add_line(&list, (point_t){ NAN, 0 }, (point_t){ 0, 0 },
                          (pen_t){ .colour = WHITE });
    picture_score_t score;
    assert_true(picture_score(&list, &(beam_path_t){ spots, count, 1e-3f }, &score));
    display_list_free(&list);
    return score;
}

static picture_score_t score_both_drawn(colour_t lower_meant, colour_t jump, colour_t lower)
{
    const beam_spot_t spots[] = {
        { { -1, 0.5f }, DARK }, { { 1, 0.5f }, WHITE }, { { 1, 0 }, jump }, { { -1, 0 }, lower }
    };
    return score_against_two_lines(lower_meant, spots, COUNT_OF(spots));
}

TEST(a_perfect_picture_scores_nothing)
{
    const picture_score_t score = score_both_drawn(WHITE, DARK, WHITE);
    assert_near(score.error, 0, 1e-4);
    assert_near(score.stray, 0, 1e-3);
    assert_near(score.light, 2 / 3.0, 1e-5);
}

TEST(missing_ink_costs_its_share)
{
    assert_near(score_both_drawn(WHITE, DARK, DARK).error, 0.5, 1e-3);
    assert_near(score_against_two_lines(WHITE, NULL, 0).error, 1, 0);
}

TEST(a_lit_jump_is_stray_light)
{
    const picture_score_t score = score_both_drawn(WHITE, WHITE, WHITE);
    assert_between(score.stray, 0.3, 1 / 3.0);
    assert_between(score.error, 0.3, 1 / 3.0);
}

TEST(each_segment_is_due_its_own_brightness)
{
    assert_near(score_both_drawn(HALF, DARK, HALF).error, 0, 1e-4);
    const double shared = sqrt(2 / 3.0 * 0.5) + sqrt(1 / 3.0 * 0.5);
    assert_near(score_both_drawn(HALF, DARK, WHITE).error, 1 - shared * shared, 1e-3);
}

TEST(light_off_the_screen_is_not_counted)
{
    const beam_spot_t spots[] = { { { -1, 0.5f }, DARK },
                                  { { 1, 0.5f }, WHITE },
                                  { { 1.5f, 0 }, DARK },
                                  { { 1.5f, 0 }, WHITE } };
    const picture_score_t score = score_against_two_lines(DARK, spots, COUNT_OF(spots));
    assert_near(score.error, 0, 1e-4);
    assert_near(score.light, 1 / 3.0, 1e-5);
}

TEST(a_shift_costs_what_two_gaussians_say)
{
    const float shift = 0.008f, sigma = 0.005f;
    const beam_spot_t spots[] = { { { -1, 0.5f + shift }, DARK }, { { 1, 0.5f + shift }, WHITE } };
    assert_near(score_against_two_lines(DARK, spots, 2).error,
                1 - expf(-shift * shift / (4 * sigma * sigma)), 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_perfect_picture_scores_nothing),
        cmocka_unit_test(missing_ink_costs_its_share),
        cmocka_unit_test(a_lit_jump_is_stray_light),
        cmocka_unit_test(each_segment_is_due_its_own_brightness),
        cmocka_unit_test(light_off_the_screen_is_not_counted),
        cmocka_unit_test(a_shift_costs_what_two_gaussians_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
