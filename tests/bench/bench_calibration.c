// What a photograph does for rigs that are not their profiles, how often one is refused, and how
// long a large one takes. The rigs and the photographs are simulated.
#include <stdio.h>
#include <stdlib.h>

#include "engine/calibrate/photo_calibration.h"
#include "tests/support/field_test.h"
#include "tests/support/plotter.h"
#include "tests/support/sandbox.h"

enum { CAMERAS = 8 };

static const char *settings_for(const real_rig_t *real)
{
    return real->is_projector ? "size=1;max_power=1;refresh=40" : "refresh=50";
}

static float mean_error(const real_rig_t *real, const rig_t *rig)
{
    float sum = 0;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        display_list_t list = { 0 };
        add_scene(&list, SCENE_NAMES[i]);
        sum += error_on_real_rig(real, rig, &list);
        display_list_free(&list);
    }
    return sum / SCENE_COUNT;
}

// On hardware that is just what the rig says.
static float exact_error(const rig_t *rig)
{
    float sum = 0;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        plotter_t plotter = { 0 };
        assert_true(planner_init(&plotter.planner, rig) && rig_model_init(&plotter.model, rig));
        display_list_t list = { 0 };
        add_scene(&list, SCENE_NAMES[i]);
        plotter_show(&plotter, &list, 9);
        sum += plotter_score(&plotter, &list).error;
        display_list_free(&list);
        plotter_close(&plotter);
    }
    return sum / SCENE_COUNT;
}

static void print_rig(const real_rig_t *real, uint64_t *seed)
{
    const rig_t rig = test_rig(real->profile, settings_for(real));
    float exact = 0, sum = 0, worst = 0;
    int accepted = 0;
    for (int i = 0; i < CAMERAS; i++) {
        const measurement_t found =
            measure_snapshot(photograph_pattern(real, &rig, random_camera(seed)), &rig);
        if (found.inspection.verdict != PHOTO_GOOD) {
            continue;
        }
        rig_t measured = rig;
        response_apply(&found.response, &measured);
        const float error = mean_error(real, &measured);
        exact += exact_error(&measured);
        sum += error;
        worst = fmaxf(worst, error);
        accepted++;
    }
    printf("%-14s %-10s %12.4f %12.4f %12.4f %12.4f %6d of %d\n", real->name, real->profile,
           exact / (float)accepted, mean_error(real, &rig), sum / (float)accepted, worst, accepted,
           CAMERAS);
}

static void print_time(const char *name)
{
    const real_rig_t *real = real_rig_named(name);
    rig_t rig = test_rig(real->profile, "");
    const camera_t camera = { 4000, 3000, .turn_deg = 8, .noise = 0.02f, .room_light = 0.05f };
    const snapshot_t snapshot = photograph_pattern(real, &rig, camera);
    snapshot_write_jpeg(&snapshot, "photo.jpg", 92, 6);
    snapshot_write_png(&snapshot, "photo.png");
    free(snapshot.rgb);
    const photo_request_t requests[] = { { .path = "photo.jpg" },
                                         { .path = "photo.png" },
                                         { .path = "photo.jpg", .overlay_path = "fit.png" } };
    printf("%-25s", name);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        problem_t problem;
        const double began_s = clock_now_s();
        assert_true(photo_calibrate(&requests[i], &rig, &problem));
        printf(" %12.2f", clock_now_s() - began_s);
    }
    putchar('\n');
}

int main(void)
{
    printf("%-25s %12s %12s %12s %12s %11s\n", "Mean picture error", "exact model", "uncalibrated",
           "calibrated", "worst photo", "accepted");
    uint64_t seed = 1;
    for (const real_rig_t *real = REAL_RIGS; real->name; real++) {
        print_rig(real, &seed);
    }
    void *box;
    assert_int_equal(sandbox_setup(&box), 0);
    printf("\n%-25s %12s %12s %12s   (target 10)\n", "12 megapixels, s", "JPEG", "PNG", "overlay");
    print_time("slow");
    print_time("minimum-sharp");
    return sandbox_teardown(&box);
}
