// The planner's speed, scaling, picture error and steadiness. Times are the thread's CPU time.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/game.h"
#include "engine/sources/rig_art.h"
#include "tests/support/asteroids_scene.h"
#include "tests/support/plotter.h"
#include "tests/support/test.h"
#include "tests/support/timing.h"

enum { REFRESH_HZ = 50, GAME_FRAMES = 2500 };

static const char *const FILTERS[] = { "scope-minimum-sharp", "scope-minimum-slow",
                                       "scope-linear-slow", "scope-no-filter" };

static double time_plan_ms(plotter_t *plotter, const display_list_t *list)
{
    const double start_ms = cpu_ms();
    plotter_plan(plotter, list);
    return cpu_ms() - start_ms;
}

static void print_times(const char *name, double *times_ms, size_t count, const char *target)
{
    printf("%-44s %7.2f %7.2f %7s\n", name, percentile(times_ms, count, 50),
           percentile(times_ms, count, 99), target);
}

static void draw_game_frame(game_t *game, const char *name, int frame, const rig_t *rig,
                            display_list_t *list)
{
    if (frame == 0) {
        game_start(game, (game_setup_t){ rule_set_find(name, NULL), .seed = 1, .demo = true });
    }
    for (int tick = frame * TICKS_PER_SECOND / REFRESH_HZ;
         tick < (frame + 1) * TICKS_PER_SECOND / REFRESH_HZ; tick++) {
        game_tick(game, &(tick_input_t){ 0 });
    }
    display_list_clear(list);
    game_draw(game, rig_art(rig), list);
}

// Its things move on, but never meet, and its bursts stay young.
static void draw_crowded_frame(game_t *game, int frame, const rig_t *rig, display_list_t *list)
{
    if (frame == 0) {
        start_crowded(game, 1);
    }
    for (size_t i = 0; i < game->world.thing_count; i++) {
        game->world.things[i].age_ticks = 0;
    }
    for (size_t i = 0; i < game->world.burst_count; i++) {
        game->world.bursts[i].age_ticks = ((uint32_t)frame * 2 + (uint32_t)i * 15) % 60;
    }
    world_move(&game->world);
    world_move(&game->world);
    game_draw(game, rig_art(rig), list);
}

// A demo of Asteroids or of Spacewar; or the most crowded wave; or the busiest scene, turning; or a
// different scene on every refresh; or one for every STILL_FRAMES, so that each is still being
// improved; or a mesh.
typedef enum { DEMO, DUEL, CROWDED, BUSY, COLD, STILL, MESH } workload_t;
enum { STILL_FRAMES = 10 };

static void time_workload(const char *name, workload_t workload, const char *profile,
                          const char *settings, const char *target)
{
    static double times_ms[GAME_FRAMES];
    const bool is_demo = workload == DEMO || workload == DUEL;
    const int frames = is_demo ? GAME_FRAMES : 300;
    plotter_t plotter;
    plotter_open(&plotter, profile, settings);
    display_list_t list = { 0 };
    game_t game;
    for (int frame = 0; frame < frames; frame++) {
        const transform_t turn = transform_make((point_t){ 0 }, 0.8f, 0.01f * (float)frame);
        display_list_clear(&list);
        if (is_demo) {
            const char *title = workload == DEMO ? "asteroids" : "spacewar";
            draw_game_frame(&game, title, frame, &plotter.planner.rig, &list);
        } else if (workload == CROWDED) {
            draw_crowded_frame(&game, frame, &plotter.planner.rig, &list);
        } else if (workload == MESH) {
            add_torus(&list, 40, 0.5f + 0.01f * (float)frame);
        } else if (workload == STILL) {
            add_scene(&list, SCENE_NAMES[frame / STILL_FRAMES % SCENE_COUNT]);
        } else {
            add_scene(&list, workload == BUSY ? "rocks-busy" : SCENE_NAMES[frame % SCENE_COUNT]);
            display_list_transform(&list, 0, &turn, colour_grey(1));
        }
        times_ms[frame] = time_plan_ms(&plotter, &list);
    }
    print_times(name, times_ms, (size_t)frames, target);
    display_list_free(&list);
    plotter_close(&plotter);
}

static void time_filter(const char *profile, int rate_khz)
{
    char name[64], settings[64];
    snprintf(name, sizeof name, "the same, %s, %d kHz", profile, rate_khz);
    snprintf(settings, sizeof settings, "refresh=50;rate=%d000", rate_khz);
    time_workload(name, BUSY, profile, settings, "2");
}

static void bench_speed(void)
{
    printf("%-44s %7s %7s %7s\n", "planning, ms a frame", "median", "p99", "target");
    time_workload("Asteroids demo, 48 kHz", DEMO, "scope", "refresh=50", "2");
    time_workload("Asteroids demo, 192 kHz", DEMO, "scope", "refresh=50;rate=192000", "2");
    time_workload("Asteroids demo, laser", DEMO, "laser", "", "2");
    time_workload("rich Asteroids demo, Z, 192 kHz", DEMO, "scope-z", "rate=192000", "2");
    time_workload("rich Spacewar demo, monitor", DUEL, "monitor", "", "2");
    time_workload("rich Spacewar demo, Z, 96 kHz", DUEL, "scope-z", "rate=96000", "2");
    time_workload("rich Spacewar demo, Z, 192 kHz", DUEL, "scope-z", "rate=192000", "2");
    time_workload("the most crowded wave, monitor", CROWDED, "monitor", "", "2");
    time_workload("the most crowded wave, Z, 96 kHz", CROWDED, "scope-z", "rate=96000", "2");
    time_workload("the most crowded wave, Z, 192 kHz", CROWDED, "scope-z", "rate=192000", "2");
    time_workload("the most crowded wave, 48 kHz", CROWDED, "scope", "", "2");
    time_workload("the most crowded wave, laser-20k", CROWDED, "laser-20k", "", "2");
    time_workload("rocks-busy turning, 48 kHz", BUSY, "scope", "refresh=50", "2");
    time_workload("rocks-busy turning, 192 kHz", BUSY, "scope", "refresh=50;rate=192000", "2");
    time_workload("rocks-busy turning, 96 kHz", BUSY, "scope", "refresh=50;rate=96000", "2");
    time_workload("rocks-busy turning, jack", BUSY, "scope-ac", "refresh=50", "2");
    for (size_t i = 0; i < COUNT_OF(FILTERS); i++) {
        time_filter(FILTERS[i], 48);
        time_filter(FILTERS[i], 192);
    }
    time_workload("still scenes improving, 48 kHz", STILL, "scope", "refresh=50", "2");
    time_workload("still scenes improving, 192 kHz", STILL, "scope", "refresh=50;rate=192000", "2");
    time_workload("still scenes improving, jack", STILL, "scope-ac", "refresh=50", "2");
    time_workload("a new scene on every refresh, 48 kHz", COLD, "scope", "refresh=50", "2");
    time_workload("a turning mesh of 3200 edges, 48 kHz", MESH, "scope", "", "");
    time_workload("a turning mesh of 3200 edges, laser", MESH, "laser", "", "");
}

// Of the first frame, which reuses nothing, or of the third of a list in which all moves.
static double time_heap_ms(heap_t heap, size_t count, bool moving)
{
    const transform_t nudge = transform_make((point_t){ 0 }, 0.999f, 0.002f);
    display_list_t list = { 0 };
    plotter_t plotter;
    add_heap(&list, heap, count);
    plotter_open(&plotter, "scope", "");
    for (int frame = 0; moving && frame < 2; frame++) {
        plotter_plan(&plotter, &list);
        display_list_transform(&list, 0, &nudge, colour_grey(1));
    }
    const double ms = time_plan_ms(&plotter, &list);
    plotter_close(&plotter);
    display_list_free(&list);
    return ms;
}

// The best of a few tries, each in a new process. In one process malloc would hand small lists the
// pages of earlier tries, and only the large ones would pay for new pages.
static double heap_ms(heap_t heap, size_t count, bool moving)
{
    double *ms = mmap(NULL, sizeof *ms, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(ms != MAP_FAILED);
    *ms = INFINITY;
    for (int round = 0; round < 5; round++) {
        const pid_t child = fork();
        if (child == 0) {
            *ms = fmin(*ms, time_heap_ms(heap, count, moving));
            _exit(0);
        }
        int status = 0;
        assert_true(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    const double best_ms = *ms;
    munmap(ms, sizeof *ms);
    return best_ms;
}

static void bench_scaling(bool moving)
{
    printf("\n%-20s %7s %7s %7s %7s   worst ratio (target 15)\n",
           moving ? "moving, ms" : "first frame, ms", "100", "1000", "10000", "100000");
    for (heap_t heap = 0; heap < HEAP_KINDS; heap++) {
        printf("%-20s", HEAP_NAMES[heap]);
        double before_ms = INFINITY, worst = 0;
        for (size_t count = 100; count <= 100000; count *= 10) {
            const double ms = heap_ms(heap, count, moving);
            worst = fmax(worst, ms / before_ms);
            before_ms = ms;
            printf(" %7.2f", ms);
        }
        printf("   %.1f\n", worst);
    }
}

// Of a picture that has stood for this many frames. `hardware` may be NULL, for the settings.
static void print_errors_after(int frames, const char *name, const char *profile,
                               const char *settings, const char *hardware)
{
    printf("%-32s", name);
    float sum = 0;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        plotter_t plotter;
        plotter_open(&plotter, profile, settings);
        plotter_swap_hardware(&plotter, profile, hardware ? hardware : settings);
        display_list_t list = { 0 };
        add_scene(&list, SCENE_NAMES[i]);
        const float error = plotter_score_after(&plotter, &list, frames).error;
        printf(" %11.4f", error);
        sum += error;
        display_list_free(&list);
        plotter_close(&plotter);
    }
    printf(" %7.4f\n", sum / SCENE_COUNT);
}

static void print_errors(const char *name, const char *profile, const char *settings,
                         const char *hardware)
{
    print_errors_after(REFRESH_HZ, name, profile, settings, hardware);
}

static void bench_picture(void)
{
    printf("\n%-32s", "picture error at 50 Hz, 1 s on");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        printf(" %11s", SCENE_NAMES[i]);
    }
    printf(" %7s\n", "mean");
    print_errors("48 kHz, plain trace", "scope", "refresh=50;corrections=no", NULL);
    print_errors_after(2, "48 kHz, second refresh", "scope", "refresh=50", NULL);
    print_errors_after(10, "48 kHz, tenth refresh", "scope", "refresh=50", NULL);
    print_errors("48 kHz", "scope", "refresh=50", NULL);
    print_errors("  card has a wider slope", "scope", "refresh=50", "filter_edge=0.12");
    print_errors("  card has a 20 kHz low-pass", "scope", "refresh=50", "lowpass_hz=20000");
    print_errors("  and the profile says so", "scope", "refresh=50;lowpass_hz=20000", NULL);
    print_errors("  card has a minimum phase", "scope", "refresh=50",
                 "filter=minimum;filter_edge=0.03");
    print_errors("  card has no filter", "scope", "refresh=50", "filter=none;lowpass_hz=80000");
    for (size_t i = 0; i < COUNT_OF(FILTERS); i++) {
        print_errors(FILTERS[i], FILTERS[i], "refresh=50", NULL);
    }
    print_errors("192 kHz", "scope", "refresh=50;rate=192000", NULL);
    print_errors("jack, 5 Hz", "scope-ac", "refresh=50", NULL);
    print_errors("jack, 12 Hz, size 0.4", "scope-ac", "refresh=50;highpass_hz=12;size=0.4", NULL);
    print_errors("jack, 20 Hz, size 0.4", "scope-ac", "refresh=50;highpass_hz=20;size=0.4", NULL);
    print_errors("Z input", "scope-z", "refresh=50", NULL);
}

static void print_steadiness(const char *name)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope-ac", "refresh=50");
    display_list_t list = { 0 };
    route_t before = { 0 };
    game_t game;
    size_t jumps = 0, new_jumps = 0;
    float furthest = 0;
    for (int frame = 0; frame < GAME_FRAMES; frame++) {
        draw_game_frame(&game, name, frame, &plotter.planner.rig, &list);
        plotter_show(&plotter, &list, 1);
        const route_t *route = plotter_route(&plotter);
        jumps += route_jump_count(route);
        new_jumps += route_new_jumps(&before, route);
        route_copy(&before, route);
        // The modelled capacitor takes a few frames to forget how it was switched on.
        furthest = frame < 10 ? 0 : fmaxf(furthest, plotter_displacement(&plotter));
    }
    printf("%-32s %20.1f%% %25.3f%%\n", name, 100 * (1 - (double)new_jumps / (double)jumps),
           100 * furthest / 2);
    free(before.points);
    display_list_free(&list);
    plotter_close(&plotter);
}

int main(void)
{
    bench_speed();
    bench_scaling(false);
    bench_scaling(true);
    bench_picture();
    printf("\n%-32s %21s %26s\n", "50 s of a demo on the jack", "jumps that stay put",
           "worst shift (target 1%)");
    print_steadiness("asteroids");
    print_steadiness("spacewar");
    print_steadiness("turret");
    return 0;
}
