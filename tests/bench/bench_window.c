// The emulator's speed: the renderer alone in processor time, then the real window under Xvfb.
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "engine/stats.h"
#include "output/phosphor/tube.h"
#include "tests/support/art.h"
#include "tests/support/sandbox.h"
#include "vector/plan/planner.h"

enum { FRAMES = 180, WINDOW_SECONDS = 5, HIDDEN_SECONDS = 4 };

typedef struct {
    int width, height;
    double target_ms;
} size_target_t;

static const size_target_t SIZES[] = { { 1024, 1024, 8 }, { 1920, 1080, 12 } };

static double thread_time_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void open_tube(tube_t *tube, const rig_t *rig, const size_target_t *size)
{
    problem_t problem;
    const view_desc_t view = { .width_px = size->width, .height_px = size->height };
    assert_true(tube_init(tube, rig, &view, &problem));
    tube->hurried = true;
}

static void time_picture(tube_t *tube, const beam_frame_t *frame, timings_t *timings)
{
    const double began_ms = thread_time_ms();
    assert_true(tube_expose(tube, frame));
    tube_draw(tube);
    timings_add(timings, thread_time_ms() - began_ms);
}

// The whole scene turns, so that every line leaves a trail: more than a game does.
static double busy_game_ms(const char *profile, const size_target_t *size)
{
    const rig_t rig = test_rig(profile, "");
    animation_t scene = load_vec("tests/scenes/rocks-busy.vec");
    planner_t planner;
    tube_t tube;
    timings_t timings = { 0 };
    assert_true(planner_init(&planner, &rig));
    open_tube(&tube, &rig, size);
    const transform_t turn = transform_make((point_t){ 0, 0 }, 1, 0.005f);
    for (int i = 0; i < FRAMES; i++) {
        plan_t plan;
        display_list_transform(scene.frames, 0, &turn, colour_grey(1));
        assert_true(planner_plan(&planner, scene.frames, &plan));
        const beam_frame_t frame = { .samples = plan.samples,
                                     .count = plan.count,
                                     .list = scene.frames };
        time_picture(&tube, &frame, &timings);
    }
    tube_free(&tube);
    planner_free(&planner);
    animation_free(&scene);
    return timings_quantile_ms(&timings, 0.5);
}

static double noise_ms(const char *profile, const size_target_t *size)
{
    enum { COUNT = 192000 / 60 };
    static beam_sample_t samples[COUNT];
    const rig_t rig = test_rig(profile, "rate=192000");
    tube_t tube;
    timings_t timings = { 0 };
    uint64_t seed = 1;
    open_tube(&tube, &rig, size);
    for (int i = 0; i < FRAMES / 6; i++) {
        for (size_t s = 0; s < COUNT; s++) {
            const point_t at = { random_between(&seed, -1, 1), random_between(&seed, -1, 1) };
            samples[s] = (beam_sample_t){ at, colour_grey(1) };
        }
        time_picture(&tube, &(beam_frame_t){ .samples = samples, .count = COUNT }, &timings);
    }
    tube_free(&tube);
    return timings_quantile_ms(&timings, 0.5);
}

TEST(renderer)
{
    const char *const profiles[] = { "monitor", "scope", "laser" };
    for (const size_target_t *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++) {
        for (size_t i = 0; i < COUNT_OF(profiles); i++) {
            printf("render %dx%d, busy game, %-8s %6.2f ms (target %.0f)\n", size->width,
                   size->height, profiles[i], busy_game_ms(profiles[i], size), size->target_ms);
        }
        printf("render %dx%d, noise at 192 kHz     %6.2f ms on the monitor, %.2f on a scope\n",
               size->width, size->height, noise_ms("monitor", size), noise_ms("scope", size));
    }
}

static double stat_of(sandbox_t *box, const char *key)
{
    const char *found = strstr(sandbox_text(box, "stats.json"), key);
    assert_non_null(found);
    return strtod(strchr(found, ':') + 1, NULL);
}

static struct rusage children_usage(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage;
}

static double children_time_s(void)
{
    const struct rusage usage = children_usage();
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void real_window(void **state)
{
    sandbox_t *box = *state;
    const char *game = "\"$BEAMCADE\" play asteroids --demo --seed 1 --sound off";
    sandbox_start_display(box);
    for (const size_target_t *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++) {
        const double before_s = children_time_s();
        assert_int_equal(sandbox_run(box, "%s --window %dx%d --seconds %d --stats stats.json", game,
                                     size->width, size->height, WINDOW_SECONDS),
                         0);
        const double busy = (children_time_s() - before_s) / WINDOW_SECONDS;
        printf("window %dx%d: %.2f ms a frame (target %.0f), %.1f frames/s (60), %.0f%% of a core, "
               "%.0f MB at most (100)\n",
               size->width, size->height, stat_of(box, "render_ms_p50"), size->target_ms,
               stat_of(box, "window_frames") / WINDOW_SECONDS, 100 * busy,
               (double)children_usage().ru_maxrss / 1024);
    }

    const pid_t process = sandbox_start(box, "game.log", "%s --seconds %d", game, HIDDEN_SECONDS);
    const unsigned long window = sandbox_focus_window(box);
    assert_int_equal(sandbox_run(box, "xdotool windowunmap %lu", window), 0);
    const double before_s = children_time_s();
    assert_int_equal(sandbox_stop(box, process, 0), 0);
    printf("window hidden: %.1f%% of a core, with start-up, the game and its planning\n",
           100 * (children_time_s() - before_s) / HIDDEN_SECONDS);
}

int main(void)
{
    // The window comes first: a child's peak memory starts from that of its parent.
    const struct CMUnitTest parts[] = { SANDBOX_TEST(real_window), cmocka_unit_test(renderer) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
