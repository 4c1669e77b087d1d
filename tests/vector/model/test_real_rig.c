// The imperfect rigs and the camera that other tests rely on.
#include <stdlib.h>
#include <string.h>

#include "tests/support/camera.h"
#include "tests/support/plotter.h"
#include "tests/support/real_rig.h"
#include "tests/support/test.h"

enum { STEP_SAMPLES = 400 };

// Half a repeat on the left, and half on the right.
static beam_path_t step_response(const char *name, uint32_t rate_hz)
{
    beam_sample_t samples[STEP_SAMPLES];
    for (size_t i = 0; i < STEP_SAMPLES; i++) {
        samples[i] = (beam_sample_t){ { i < STEP_SAMPLES / 2 ? 0 : 0.05f, 0 }, colour_grey(1) };
    }
    return real_rig_run(real_rig_named(name), samples, STEP_SAMPLES, rate_hz);
}

// The least and the greatest x within 20 samples of the rising step, as shares of it.
static point_t step_extremes(const char *name, uint32_t rate_hz)
{
    beam_path_t path = step_response(name, rate_hz);
    const size_t middle = path.count / 2, reach = 20 * REAL_STEPS_PER_SAMPLE;
    point_t extremes = { 0, 0 };
    for (size_t i = middle - reach; i < middle + reach; i++) {
        extremes.x = fminf(extremes.x, path.spots[i].at.x / 0.05f);
        extremes.y = fmaxf(extremes.y, path.spots[i].at.x / 0.05f);
    }
    real_path_free(&path);
    return extremes;
}

TEST(only_a_linear_phase_card_rings_before_a_step)
{
    assert_between(step_extremes("linear-sharp", 48000).x, -0.2, -0.05);
    assert_between(step_extremes("minimum-sharp", 48000).x, -0.002, 0);
    assert_between(step_extremes("minimum-sharp", 48000).y, 1.15, 1.35);
    assert_near(step_extremes("no-filter", 48000).y, 1, 0.001);
}

TEST(an_underdamped_projector_overshoots_more)
{
    assert_between(step_extremes("good", 30000).y, 1, 1.1);
    assert_between(step_extremes("underdamped", 30000).y, 1.1, 1.3);
}

TEST(an_ac_coupled_card_centres_the_signal)
{
    beam_path_t path = step_response("ac-coupled", 48000);
    assert_near(path.spots[path.count / 4].at.x, -0.025, 0.001);
    real_path_free(&path);
}

static beam_path_t draw_on(const real_rig_t *real, const display_list_t *list)
{
    plotter_t plotter;
    plotter_open(&plotter, real->profile, "");
    for (int i = 0; i < 8; i++) {
        plotter_plan(&plotter, list);
    }
    const rig_t *rig = &plotter.planner.rig;
    beam_path_t path = real_rig_run(real, plotter.plan.samples, plotter.plan.count, rig->rate_hz);
    real_path_to_list(&path, rig);
    plotter_close(&plotter);
    return path;
}

TEST(every_rig_draws_a_plain_shape_recognisably)
{
    display_list_t list = { 0 };
    add_polygon(&list, (point_t){ 0, 0 }, 0.7f, 5, WHITE_PEN);
    for (const real_rig_t *real = REAL_RIGS; real->name; real++) {
        beam_path_t path = draw_on(real, &list);
        picture_score_t score;
        assert_true(picture_score(&list, &path, &score));
        assert_between(score.error, 0, 0.5);
        real_path_free(&path);
    }
    display_list_free(&list);
}

static int green_at(const snapshot_t *snapshot, const camera_t *camera, point_t at)
{
    const point_t at_px = camera_project_px(camera, at);
    return snapshot->rgb[3 * (lroundf(at_px.y) * snapshot->width_px + lroundf(at_px.x)) + 1];
}

TEST(the_camera_sees_what_the_beam_drew_while_the_shutter_was_open)
{
    const colour_t white = colour_grey(1);
    const beam_spot_t spots[] = { { { -1, 1 }, white }, { { 1, 1 }, white }, { { 1, -1 }, white } };
    const beam_path_t path = { spots, COUNT_OF(spots), 1e-3f };
    const camera_t camera = { .width_px = 400,
                              .height_px = 300,
                              .spot_sigma_px = 2,
                              .turn_deg = 200,
                              .mirrored = true,
                              .yaw_deg = 20,
                              .repeats = 0.5f,
                              .noise = 0.01f };
    const snapshot_t first = camera_shoot(&camera, &path), second = camera_shoot(&camera, &path);
    assert_in_range(green_at(&first, &camera, (point_t){ 0, 1 }), 180, 220);
    assert_in_range(green_at(&first, &camera, (point_t){ 1, 0 }), 0, 30);
    assert_memory_equal(first.rgb, second.rgb, 3 * 400 * 300);
    free(first.rgb);
    free(second.rgb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_linear_phase_card_rings_before_a_step),
        cmocka_unit_test(an_underdamped_projector_overshoots_more),
        cmocka_unit_test(an_ac_coupled_card_centres_the_signal),
        cmocka_unit_test(every_rig_draws_a_plain_shape_recognisably),
        cmocka_unit_test(the_camera_sees_what_the_beam_drew_while_the_shutter_was_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
