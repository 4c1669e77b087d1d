#include "tests/support/test.h"

#include "tests/support/plotter.h"
#include "tests/support/real_rig.h"

enum { FRAMES = 4 };

static float error_on_real_card(const char *card, const char *profile)
{
    display_list_t list = { 0 };
    add_other_game(&list);
    plotter_t plotter;
    plotter_open(&plotter, profile, "");
    for (int frame = 0; frame < FRAMES; frame++) {
        plotter_plan(&plotter, &list);
    }
    const rig_t *rig = &plotter.planner.rig;
    beam_path_t path =
        real_rig_run(real_rig_named(card), plotter.plan.samples, plotter.plan.count, rig->rate_hz);
    real_path_to_list(&path, rig);
    picture_score_t score;
    assert_true(picture_score(&list, &path, &score));
    real_path_free(&path);
    plotter_close(&plotter);
    display_list_free(&list);
    return score.error;
}

// `hardware` is laid over the same profile as the settings are.
static float error_of(const char *profile, const char *settings, const char *hardware)
{
    display_list_t list = { 0 };
    add_other_game(&list);
    plotter_t plotter;
    plotter_open(&plotter, profile, settings);
    plotter_swap_hardware(&plotter, profile, hardware);
    const float error = plotter_score(&plotter, &list).error;
    plotter_close(&plotter);
    display_list_free(&list);
    return error;
}

TEST(each_preset_beats_the_plain_profile_on_a_card_of_its_kind)
{
    const struct {
        const char *card, *preset;
        double most_share;
    } cases[] = { { "minimum-sharp", "scope-minimum-sharp", 0.5 },
                  { "minimum-slow", "scope-minimum-slow", 0.8 },
                  { "linear-slow", "scope-linear-slow", 0.9 },
                  { "no-filter", "scope-no-filter", 0.5 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float plain = error_on_real_card(cases[i].card, "scope");
        const float planned = error_on_real_card(cases[i].card, cases[i].preset);
        assert_between(planned / plain, 0, cases[i].most_share);
    }
}

TEST(a_minimum_phase_that_is_known_costs_little_with_a_low_pass_z_or_a_jack)
{
    static const char CARD[] = "filter=minimum;filter_edge=0.04;lowpass_hz=30000";
    assert_between(error_of("scope", CARD, CARD) / error_of("scope", "", ""), 0, 1.1);
    assert_between(error_of("scope-ac", CARD, CARD) / error_of("scope-ac", "", ""), 0, 1.1);
    assert_between(error_of("scope-z", CARD, CARD), 0, 0.003);
}

TEST(the_gain_holds_when_the_filters_numbers_are_a_little_off)
{
    const char *const others[] = { "filter_cutoff=0.49", "filter_cutoff=0.51;filter_stop_db=105",
                                   "filter_edge=0.05;filter_stop_db=115" };
    const float exact = error_of("scope-minimum-sharp", "", "");
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_between(error_of("scope-minimum-sharp", others[i], "") / exact, 0, 1.2);
    }
}

// The equaliser swings past the end of a jump, where a picture of full size has no room for it.
TEST(polishing_keeps_the_equalised_samples_within_the_cards_range)
{
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ -0.98f, -0.3f }, (point_t){ -0.98f, 0.3f }, WHITE_PEN);
    display_list_add_line(&list, (point_t){ 0.98f, -0.3f }, (point_t){ 0.98f, 0.3f }, WHITE_PEN);
    const char *const sizes[] = { "size=0.7", "size=1" };
    float errors[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        plotter_t plotter;
        plotter_open(&plotter, "scope-minimum-sharp", sizes[i]);
        errors[i] = plotter_score_after(&plotter, &list, 6).error;
        plotter_close(&plotter);
    }
    assert_between(errors[1] / errors[0], 0, 1.3);
    display_list_free(&list);
}

TEST(a_card_with_no_filter_is_delayed_only_by_whole_samples)
{
    display_list_t list = { 0 };
    add_other_game(&list);
    plotter_t even, skewed;
    plotter_open(&even, "scope-no-filter", "");
    plotter_open(&skewed, "scope-no-filter", "x_delay_us=4");
    const size_t count = plotter_plan(&even, &list)->count;
    assert_memory_equal(plotter_plan(&skewed, &list)->samples, even.plan.samples,
                        count * sizeof(beam_sample_t));
    plotter_close(&even);
    plotter_close(&skewed);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_preset_beats_the_plain_profile_on_a_card_of_its_kind),
        cmocka_unit_test(a_minimum_phase_that_is_known_costs_little_with_a_low_pass_z_or_a_jack),
        cmocka_unit_test(the_gain_holds_when_the_filters_numbers_are_a_little_off),
        cmocka_unit_test(polishing_keeps_the_equalised_samples_within_the_cards_range),
        cmocka_unit_test(a_card_with_no_filter_is_delayed_only_by_whole_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
