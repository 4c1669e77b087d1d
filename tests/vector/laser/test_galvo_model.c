// The mirrors' model, as a calibration fits it and as the planner and the guard follow it.
#include "engine/profile/profile.h"
#include "engine/profile/values.h"
#include "tests/support/projector.h"

enum { COUNT = 300 };

// Steps of a random size and length, lit by turns, and then a rest in the centre.
static void fill_with_steps(uint64_t seed, float reach, beam_sample_t *samples, size_t count)
{
    beam_sample_t held = { 0 };
    for (size_t i = 0; i < count; i++) {
        if (i >= COUNT / 2) {
            held = (beam_sample_t){ 0 };
        } else if (i > 0 && random_between(&seed, 0, 1) < 0.15f) {
            held.at.x = random_between(&seed, -reach, reach);
            held.at.y = random_between(&seed, -reach, reach);
            held.colour = colour_grey(colour_is_lit(held.colour) ? 0 : 1);
        }
        samples[i] = held;
    }
}

// The path belongs to the model, which the caller frees.
static beam_path_t run(rig_model_t *model, const rig_t *rig, const beam_sample_t *samples,
                       size_t count)
{
    beam_path_t path;
    assert_true(rig_model_init(model, rig));
    assert_true(rig_model_run(model, samples, count, &path));
    return path;
}

TEST(the_guard_and_the_planner_follow_the_same_mirrors_as_the_model)
{
    static const char *const RIGS[] = { "size=1", "size=1;rate=12000", "size=1;rate=96000" };
    for (uint64_t round = 0; round < 4 * COUNT_OF(RIGS); round++) {
        uint64_t seed = round;
        rig_t rig = test_rig("laser", RIGS[round % COUNT_OF(RIGS)]);
        random_projector(&seed, &rig);
        beam_sample_t samples[COUNT];
        // Small steps stay inside the limits, and large ones meet them.
        fill_with_steps(seed, round % 2 ? 0.03f : 1, samples, COUNT);
        rig_model_t model;
        const beam_path_t path = run(&model, &rig, samples, COUNT);
        const servo_model_t servo_model = servo_model_make(&rig);
        servo_t servo = { 0 };
        for (size_t i = 0; i < COUNT; i++) {
            servo_advance(&servo, &servo_model, samples[i].at);
            const point_t modelled = path.spots[(i + 1) * model.steps_per_sample].at;
            assert_near(point_distance(servo_position(&servo), modelled), 0, 2e-5);
        }
        rig_model_free(&model);
    }
}

TEST(each_lag_holds_back_its_own_signal_by_its_length)
{
    const float step = 0.005f;
    beam_sample_t samples[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        samples[i] = (beam_sample_t){ { step * (float)i - 0.75f, step * (float)i - 0.75f },
                                      colour_grey(i > 100 ? 1 : 0) };
    }
    const rig_t prompt = test_rig("laser", "size=1");
    const rig_t late = test_rig("laser", "size=1;y_scanner_input_lag_us=20;diode_lag_us=47");
    rig_model_t models[2];
    const beam_path_t a = run(&models[0], &prompt, samples, COUNT);
    const beam_path_t b = run(&models[1], &late, samples, COUNT);
    float dark_us = 0;
    for (size_t i = 0; i < a.count; i++) {
        dark_us += (a.spots[i].colour.g - b.spots[i].colour.g) * a.step_s * 1e6f;
    }
    const point_t behind = point_sub(a.spots[a.count - 1].at, b.spots[b.count - 1].at);
    assert_near(dark_us, 47, 0.1);
    assert_near(behind.x, 0, 1e-6);
    assert_near(behind.y / step / (float)late.rate_hz * 1e6f, 20, 0.3);
    rig_model_free(&models[0]);
    rig_model_free(&models[1]);
}

// How far the whole path moves when a figure is raised.
static double change_for(const rig_t *rig, const profile_key_t *key, float raised_by, float reach)
{
    beam_sample_t samples[COUNT];
    fill_with_steps(1, reach, samples, COUNT);
    rig_t raised = *rig;
    profile_set_number(&raised, key, profile_number(rig, key) + raised_by);
    rig_model_t models[2];
    const beam_path_t a = run(&models[0], rig, samples, COUNT);
    const beam_path_t b = run(&models[1], &raised, samples, COUNT);
    assert_int_equal(a.count, b.count);
    double change = 0;
    for (size_t i = 0; i < a.count; i++) {
        change += point_distance(a.spots[i].at, b.spots[i].at);
        change += fabsf(a.spots[i].colour.g - b.spots[i].colour.g);
    }
    rig_model_free(&models[0]);
    rig_model_free(&models[1]);
    return change;
}

TEST(the_path_changes_in_step_with_each_figure_even_from_no_lag)
{
    static const struct {
        const char *key;
        float step,
            reach; // of the test signal, which meets the limits only when they are the figure
    } FIGURES[] = { { "x_scanner_hz", 5, 0.03f },
                    { "y_scanner_damping", 0.002f, 0.03f },
                    { "x_scanner_speed", 5, 1 },
                    { "y_scanner_accel", 5e4f, 1 },
                    { "x_scanner_input_lag_us", 0.2f, 0.03f },
                    { "y_scanner_coil_lag_us", 0.2f, 0.03f },
                    { "diode_lag_us", 0.2f, 0.03f } };
    const rig_t rig = test_rig("laser", "");
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        const profile_key_t *key = profile_key_find(FIGURES[i].key);
        const double once = change_for(&rig, key, FIGURES[i].step, FIGURES[i].reach);
        assert_near(change_for(&rig, key, 2 * FIGURES[i].step, FIGURES[i].reach) / once, 2, 0.1);
    }
}

// Takes each figure of the scanners to one end of its range, by the bits of `corner`.
static rig_t extreme_rig(unsigned corner, const char *settings)
{
    static const char *const KEYS[] = { "scanner_hz",           "scanner_damping",
                                        "scanner_speed",        "scanner_accel",
                                        "scanner_input_lag_us", "scanner_coil_lag_us" };
    rig_t rig = test_rig("laser", settings);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const profile_key_t *key = profile_key_find(KEYS[i]);
        profile_set_number(&rig, key, (float)(corner >> i & 1 ? key->high : key->low));
    }
    const scanner_t *scanner = &rig.laser.scanner_x;
    profile_set_number(&rig, profile_key_find("scanner_coil_lag_us"),
                       fminf(scanner->coil_lag_us, scanner_most_coil_lag_us(scanner)));
    problem_t problem;
    assert_true(profile_check(&rig, &problem));
    return rig;
}

TEST(the_most_extreme_scanners_stay_near_the_field_and_can_be_planned_for)
{
    enum { LONG_COUNT = 3000 };
    beam_sample_t *samples = test_calloc(LONG_COUNT, sizeof *samples);
    display_list_t list = { 0 };
    add_polygon(&list, (point_t){ 0, 0 }, 0.5f, 5, WHITE_PEN);
    for (unsigned corner = 0; corner < 64; corner++) {
        const rig_t rig = extreme_rig(corner, corner % 3 ? "size=1" : "size=1;rate=192000");
        fill_with_steps(corner, 1, samples, LONG_COUNT);
        rig_model_t model;
        const beam_path_t path = run(&model, &rig, samples, LONG_COUNT);
        for (size_t i = 0; i < path.count; i++) {
            assert_between(point_length(path.spots[i].at), 0, 5);
        }
        rig_model_free(&model);

        projector_t projector;
        plan_t plan;
        projector_open_rig(&projector, &rig);
        assert_true(planner_plan(&projector.planner, &list, &plan));
        for (size_t i = 0; i < plan.count; i++) {
            assert_between(point_length(plan.samples[i].at), 0, 1.5);
            assert_between(plan.samples[i].colour.g, 0, rig.laser.max_power);
        }
        projector_close(&projector);
    }
    display_list_free(&list);
    test_free(samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guard_and_the_planner_follow_the_same_mirrors_as_the_model),
        cmocka_unit_test(each_lag_holds_back_its_own_signal_by_its_length),
        cmocka_unit_test(the_path_changes_in_step_with_each_figure_even_from_no_lag),
        cmocka_unit_test(the_most_extreme_scanners_stay_near_the_field_and_can_be_planned_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
