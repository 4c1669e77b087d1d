#include "tests/support/field_test.h"

#include <stdlib.h>

#include "tests/support/projector.h"
#include "vector/measure/pattern_placing.h"

enum { SETTLING_FRAMES = 12 };

snapshot_t photograph_pattern(const real_rig_t *real, const rig_t *rig, camera_t camera)
{
    measuring_pattern_t pattern = { 0 };
    problem_t problem;
    if (!measuring_pattern_place(&pattern, rig, &problem)) {
        fail_msg("%s", problem.text);
    }
    point_t low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
    for (size_t i = 0; i < pattern.count; i++) {
        const point_t at = pattern.samples[i].at;
        low = (point_t){ fminf(low.x, at.x), fminf(low.y, at.y) };
        high = (point_t){ fmaxf(high.x, at.x), fmaxf(high.y, at.y) };
    }
    const point_t centre = point_lerp(low, high, 0.5f);
    const rig_t framing = { .size = (high.x - low.x) / (2 * RULE_X),
                            .x = { .gain = 1, .offset = centre.x },
                            .y = { .gain = 1, .offset = centre.y } };
    beam_path_t path = real_rig_run(real, pattern.samples, pattern.count, rig->rate_hz);
    real_path_to_list(&path, &framing);
    const snapshot_t snapshot = camera_shoot(&camera, &path);
    real_path_free(&path);
    measuring_pattern_free(&pattern);
    return snapshot;
}

measurement_t measure_snapshot(snapshot_t snapshot, const rig_t *rig)
{
    measurement_t measurement;
    const photo_t photo = { snapshot.rgb, snapshot.width_px, snapshot.height_px };
    assert_true(measure_photo(&measurement, &photo, rig));
    measurement_free(&measurement);
    free(snapshot.rgb);
    return measurement;
}

float error_on_real_rig(const real_rig_t *real, const rig_t *rig, const display_list_t *list)
{
    planner_t planner;
    guard_t guard = { 0 };
    plan_t plan;
    assert_true(planner_init(&planner, rig));
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        assert_true(planner_plan(&planner, list, &plan));
        if (rig_traits(rig)->hazardous) {
            guard_apply(&guard, rig, true, plan.samples, plan.count);
        }
    }
    beam_path_t path = real_rig_run(real, plan.samples, plan.count, rig->rate_hz);
    real_path_to_list(&path, rig);
    picture_score_t score;
    assert_true(picture_score(list, &path, &score));
    real_path_free(&path);
    planner_free(&planner);
    return score.error;
}

static bool one_in(uint64_t *seed, float odds)
{
    return random_between(seed, 0, odds) < 1;
}

camera_t random_camera(uint64_t *seed)
{
    camera_t camera = { .seed = *seed, .halo = 0.05f };
    camera.scale_px = random_between(seed, 220, 270);
    camera.turn_deg = random_between(seed, 0, 360);
    camera.mirrored = one_in(seed, 2);
    camera.yaw_deg = random_between(seed, -30, 30);
    camera.pitch_deg = random_between(seed, -20, 20);
    camera.barrel = random_between(seed, 0, 0.06f);
    camera.spot_sigma_px = random_between(seed, 0.9f, 1.8f);
    camera.gain = expf(random_between(seed, -1, 1.5f));
    camera.repeats = random_between(seed, 1.1f, 4);
    camera.start_share = random_between(seed, 0, 1);
    camera.noise = random_between(seed, 0.005f, 0.03f);
    camera.tone = random_between(seed, 0, 1);
    camera.wall_colour.r = random_between(seed, 0.4f, 1);
    camera.wall_colour.g = random_between(seed, 0.4f, 1);
    camera.wall_colour.b = random_between(seed, 0.4f, 1);
    camera.room_light = random_between(seed, 0, 0.15f);
    camera.room_slope = random_between(seed, 0, 0.6f);
    if (one_in(seed, 2)) {
        camera.graticule = one_in(seed, 2) ? -0.6f : 0.08f;
    }
    camera.edge_count = (int)random_between(seed, 0, 3);
    return camera;
}
