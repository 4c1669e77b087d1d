// Solids of 100,000 triangles on the turntable: the processor time of a refresh, with its planning,
// and how true and steady the outline is.
#include <stdlib.h>

#include "tests/support/art.h"
#include "tests/support/models.h"
#include "tests/support/ray_check.h"
#include "tests/support/timing.h"
#include "vector/plan/planner.h"

enum { MOST_REFRESHES = 2000, RAY_VIEWS = 3, RAYS = 1000, SHIMMER_REFRESHES = 120 };

typedef struct {
    const char *name;
    patch_t patches[2];
    size_t count;
} solid_case_t;

// Whether one core keeps up right round the turn, with the whole mesh and nothing dropped.
static bool time_turn(const char *text, const char *profile)
{
    const drawing_options_t options = model_options(profile, "");
    const double began_ms = cpu_ms();
    model_t model = model_of(text, &options, NULL);
    const double load_ms = cpu_ms() - began_ms;
    model_scratch_t scratch = { 0 };
    planner_t planner;
    assert_true(planner_init(&planner, &options.rig));
    double times_ms[MOST_REFRESHES], time_s = 0, used_ms = 0;
    size_t count = 0, dropped = 0;
    while (time_s < model.turn_s && count < MOST_REFRESHES) {
        const double start_ms = cpu_ms();
        plan_t plan;
        model_render(&model, (model_pose_t){ .turns = (float)model_turns_at(&model, time_s) },
                     &scratch);
        assert_true(planner_plan(&planner, &scratch.list, &plan));
        times_ms[count] = cpu_ms() - start_ms;
        used_ms += times_ms[count++];
        dropped += plan.dropped_segments;
        time_s += (double)plan.count / options.rig.rate_hz;
    }
    const double median_ms = percentile(times_ms, count, 50),
                 slow_ms = percentile(times_ms, count, 99);
    const bool is_whole = !reduction_is_lossy(&model.solid_reduction);
    const bool is_met = is_whole && used_ms < 1000 * time_s;
    printf("  %-8s loads in %.2f s; %.0f Hz; a refresh takes %.1f ms (99th percentile %.1f), "
           "%.0f%% of "
           "a core; %zu segments dropped%s\n",
           profile, load_ms / 1000, (double)count / time_s, median_ms, slow_ms,
           used_ms / time_s / 10, dropped, is_met ? "" : " FAILED");
    planner_free(&planner);
    model_scratch_free(&scratch);
    model_free(&model);
    return is_met;
}

static void judge_outline(const char *text)
{
    const drawing_options_t options = model_options("monitor", "lines=outline");
    model_t model = model_of(text, &options, NULL);
    ray_score_t score = { 0 };
    for (int view = 0; view < RAY_VIEWS; view++) {
        ray_check(text, &model, (model_pose_t){ .turns = 0.13f * (float)view }, RAYS, &score);
    }
    printf("  %zu strokes; %.1f%% of the silhouette is drawn; %.3f%% of the light shimmers\n",
           count_strokes(&model.start), 100 * score.found / score.due,
           100 * measure_shimmer(&model, SHIMMER_REFRESHES));
    model_free(&model);
}

int main(void)
{
    const solid_case_t cases[] = {
        { "Linked rings",
          { { surface_torus, 250, 100, 0 }, { surface_linked_ring, 250, 100, 0 } },
          2 },
        { "A knot", { { surface_knot, 1000, 50, 0 } }, 1 },
        { "A knot of uneven triangles", { { surface_knot, 625, 80, 0.3f } }, 1 },
    };
    const char *const profiles[] = { "laser", "scope-ac", "scope-z", "monitor" };
    bool is_met = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = patches_as_obj(cases[i].patches, cases[i].count);
        puts(cases[i].name);
        judge_outline(text);
        for (size_t k = 0; k < COUNT_OF(profiles); k++) {
            is_met &= time_turn(text, profiles[k]);
        }
        free(text);
    }
    return is_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
