#include "tests/support/test.h"

#include "output/phosphor/phosphors.h"

static decay_t law_of(const char *name)
{
    problem_t problem;
    const phosphor_t *phosphor = phosphor_find(name, &problem);
    assert_non_null(phosphor);
    return phosphor_law(phosphor);
}

static double light_after(const decay_t *law, size_t gun, double time_s)
{
    double light = 0;
    for (const decay_term_t *term = law->terms; term < law->terms + law->term_count; term++) {
        if (term->gun == gun) {
            light += term->share / term->time_constant_s * exp(-time_s / term->time_constant_s);
        }
    }
    return light;
}

static double ms_to_fall_to(const decay_t *law, size_t gun, double share)
{
    double time_s = 1e-6;
    while (light_after(law, gun, time_s) > share * light_after(law, gun, 0)) {
        time_s *= 1.01;
    }
    return 1000 * time_s;
}

TEST(decay_matches_the_published_table)
{
    const struct {
        const char *name;
        double ms[3]; // to 10%, 1% and 0.1%
    } table[] = { { "p1", { 27, 60, 95 } },
                  { "P4", { 0.32, 3.3, 20 } },
                  { "p7", { 0.305, 5.7, 66 } },
                  { "p11", { 0.274, 2.6, 17 } },
                  { "p31", { 0.34, 4.5, 32 } } };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const decay_t law = law_of(table[i].name);
        for (int decade = 0; decade < 3; decade++) {
            assert_near(ms_to_fall_to(&law, 0, pow(0.1, decade + 1)) / table[i].ms[decade], 1, 0.2);
        }
    }
}

TEST(the_colour_tubes_red_is_slow_to_start_and_its_green_and_blue_have_tails)
{
    const decay_t law = law_of("p22");
    assert_near(ms_to_fall_to(&law, 0, 0.1), 1, 0.05);
    assert_between(light_after(&law, 0, 0.02), 0, 1e-9);
    for (size_t gun = 1; gun < 3; gun++) {
        assert_between(ms_to_fall_to(&law, gun, 0.1), 0, 0.1);
        assert_near(log10(light_after(&law, gun, 0.002) / light_after(&law, gun, 0.02)), 1.1, 0.1);
    }
}

TEST(persistence_moves_light_in_time_and_makes_none)
{
    for (const phosphor_t *phosphor = phosphor_next(NULL); phosphor;
         phosphor = phosphor_next(phosphor)) {
        const decay_t decay = phosphor_decay(phosphor, 4, 0.03f);
        float total = 0;
        for (size_t i = 0; i < decay.term_count; i++) {
            total += decay.terms[i].share;
        }
        assert_near(total, decay.gun_count, 1e-5);
    }
}

TEST(an_unknown_name_gets_the_list)
{
    problem_t problem;
    assert_null(phosphor_find("p99", &problem));
    assert_contains(problem.text, "\"p99\"; choose one of p31, p1, p4, p7, p11, p22, wall");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decay_matches_the_published_table),
        cmocka_unit_test(the_colour_tubes_red_is_slow_to_start_and_its_green_and_blue_have_tails),
        cmocka_unit_test(persistence_moves_light_in_time_and_makes_none),
        cmocka_unit_test(an_unknown_name_gets_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
