#include "tests/support/test.h"

#include <string.h>

#include "tests/support/plotter.h"
#include "vector/plan/stages.h"
#include "vector/scope/retouch.h"
#include "vector/scope/scope.h"

enum { COUNT = 400 };

static const polisher_t *polisher_of(const plotter_t *plotter)
{
    const scope_planner_t *scope = plotter->planner.stages->state;
    return &scope->frames.polisher;
}

static void add_small_picture(display_list_t *list)
{
    add_polygon(list, (point_t){ -0.4f, 0.3f }, 0.2f, 5, WHITE_PEN);
    add_polygon(list, (point_t){ 0.5f, -0.2f }, 0.1f, 3, WHITE_PEN);
    add_scatter(list, 5, 6, 0.2f, WHITE_PEN);
}

// The refresh of 110 Hz has frames of two lengths.
TEST(a_still_picture_goes_on_improving_and_never_gets_worse)
{
    const char *const settings[] = { "refresh=120", "refresh=110", "refresh=120;filter=minimum" };
    display_list_t list = { 0 };
    add_small_picture(&list);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        plotter_t plotter;
        plotter_open(&plotter, "scope", settings[i]);
        const float first = plotter_score_after(&plotter, &list, 2).error;
        float last = first;
        for (int look = 0; look < 4; look++) {
            const float error = plotter_score_after(&plotter, &list, 3).error;
            assert_between(error / last, 0, 1.02);
            last = error;
        }
        assert_between(last / first, 0, 0.88);
        plotter_close(&plotter);
    }
    display_list_free(&list);
}

TEST(a_frame_that_is_being_polished_can_be_played_again)
{
    display_list_t list = { 0 };
    add_small_picture(&list);
    plotter_t plotter;
    plotter_open(&plotter, "scope", "refresh=120");
    const float streamed = plotter_score_after(&plotter, &list, 4).error;
    assert_true(rig_model_run(&plotter.model, plotter.plan.samples, COUNT, &plotter.path));
    picture_score_t repeated;
    assert_true(picture_score(&list, &plotter.path, &repeated));
    assert_near(repeated.error / streamed, 1, 0.05);
    plotter_close(&plotter);
    display_list_free(&list);
}

TEST(a_still_picture_settles_on_one_frame_whatever_the_caller_does_to_it)
{
    display_list_t list = { 0 };
    add_small_picture(&list);
    plotter_t plotter;
    plotter_open(&plotter, "scope", "refresh=120");
    for (int frame = 0; !polisher_of(&plotter)->finished; frame++) {
        assert_between(frame, 0, 40);
        plotter_plan(&plotter, &list);
    }
    const size_t steps = polisher_of(&plotter)->steps;
    beam_sample_t settled[COUNT];
    memcpy(settled, plotter.plan.samples, sizeof settled);
    memset(plotter.plan.samples, 0, sizeof settled);
    assert_memory_equal(plotter_plan(&plotter, &list)->samples, settled, sizeof settled);
    assert_int_equal(polisher_of(&plotter)->steps, steps);
    plotter_close(&plotter);
    display_list_free(&list);
}

// A thin loop, which passes over a line and leaves the screen.
static void set_path(const plane_t path[PATH_PHASES], float nudge)
{
    for (size_t point = 0; point < PATH_PHASES * (COUNT + 1); point++) {
        const float angle_rad = 2 * PI_F * (float)point / (PATH_PHASES * COUNT);
        const point_t at = { 1.3f * sinf(angle_rad),
                             0.02f * cosf(angle_rad) + nudge * sinf(angle_rad / 2) };
        plane_set(path[point % PATH_PHASES], (ptrdiff_t)(point / PATH_PHASES), at);
    }
}

TEST(the_overlaps_gradient_is_that_of_its_error)
{
    static const float NUDGE = 0.0005f;
    overlap_t overlap;
    array_pool_t pool;
    plane_t path[PATH_PHASES], slopes[PATH_PHASES];
    assert_true(overlap_init(&overlap) && array_pool_init(&pool, 4 * PATH_PHASES, COUNT, 1));
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        path[phase] = array_pool_plane(&pool);
        slopes[phase] = array_pool_plane(&pool);
    }
    overlap_clear(&overlap);
    overlap_add_line(&overlap, (point_t){ -0.9f, -0.012f }, (point_t){ 0.9f, -0.012f }, COUNT);
    overlap_finish(&overlap);
    double errors[3];
    const float nudges[] = { -NUDGE, NUDGE, 0 };
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        set_path(path, nudges[i]);
        assert_true(overlap_measure(&overlap, path, COUNT, slopes, &errors[i]));
    }
    double slope = 0;
    for (size_t point = 0; point < PATH_PHASES * COUNT; point++) {
        const double share = sin(PI * (double)point / (PATH_PHASES * COUNT));
        slope += share * slopes[point % PATH_PHASES].y[point / PATH_PHASES];
    }
    assert_near((errors[1] - errors[0]) / (2 * NUDGE) / slope, 1, 0.02);
    overlap_free(&overlap);
    array_pool_free(&pool);
}

TEST(retouching_changes_a_frames_length_or_its_sum_and_only_within_a_span)
{
    enum { LENGTH = 40 };
    const span_t span = { 10, 30 };
    array_pool_t pool;
    assert_true(array_pool_init(&pool, 4, LENGTH + 1, 0));
    const plane_t in = array_pool_plane(&pool), out = array_pool_plane(&pool);
    for (ptrdiff_t n = 0; n < LENGTH; n++) {
        plane_set(in, n, (point_t){ (float)n, 0 });
    }
    for (ptrdiff_t added = -1; added <= 1; added += 2) {
        retouch_length(out, LENGTH + added, in, LENGTH, span);
        for (ptrdiff_t n = 1; n < LENGTH + added; n++) {
            const bool within = n > span.first && n <= span.end + added;
            assert_near(out.x[n] - out.x[n - 1], within ? 20.0 / (double)(20 + added) : 1, 1e-4);
        }
    }
    retouch_sum(in, span, (point_t){ 0, 2 });
    assert_near(plane_mean(in, LENGTH).y * LENGTH, 2, 1e-5);
    assert_true(in.y[span.first - 1] == 0 && in.y[span.end] == 0);
    array_pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_picture_goes_on_improving_and_never_gets_worse),
        cmocka_unit_test(a_frame_that_is_being_polished_can_be_played_again),
        cmocka_unit_test(a_still_picture_settles_on_one_frame_whatever_the_caller_does_to_it),
        cmocka_unit_test(the_overlaps_gradient_is_that_of_its_error),
        cmocka_unit_test(retouching_changes_a_frames_length_or_its_sum_and_only_within_a_span),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
