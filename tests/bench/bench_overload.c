// Pictures that are far too heavy: what is left of them, how steady it is in motion, and how long
// it takes to plan. Times are the thread's CPU time.
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/crowds.h"
#include "tests/support/test.h"
#include "tests/support/timing.h"

enum { SIZE = 2000, SEEDS = 6, FRAMES = 200 };

static const char *const PROFILES[] = { "laser", "scope-z" };

static void print_stills(const char *profile, crowd_kind_t kind)
{
    display_list_t list = { 0 }, drawn = { 0 };
    float kept = 1, covered = 1;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        plotter_t plotter;
        plotter_open(&plotter, profile, "");
        const size_t essential = crowd_draw(&list, kind, seed, SIZE);
        plotter_plan(&plotter, &list);
        route_to_list(plotter_route(&plotter), &drawn);
        kept = fminf(kept, share_near(list.segments, essential, &drawn, 0.007f));
        covered = fminf(covered, share_near(list.segments, list.count, &drawn, 0.13f));
        plotter_close(&plotter);
    }
    printf("%-8s %-15s %5.2f %7.2f", profile, CROWD_NAMES[kind], kept, covered);
    display_list_free(&list);
    display_list_free(&drawn);
}

// Returns the 99th percentile of the time, as a share of the refresh's.
static double print_motion(const char *profile, crowd_kind_t kind, motion_kind_t motion,
                           bool shuffled, double *worst_ms)
{
    double times_ms[FRAMES], refresh_ms = 0;
    plotter_t plotter;
    plotter_open(&plotter, profile, "");
    display_list_t list = { 0 }, moved = { 0 };
    crowd_draw(&list, kind, 0, SIZE);
    size_t *places = shuffled ? calloc(list.count, sizeof *places) : NULL;
    blink_count_t count = { 0 };
    for (int frame = 0; frame < FRAMES; frame++) {
        crowd_move(&moved, &list, motion, frame);
        if (shuffled) {
            list_shuffle(&moved, (uint64_t)frame, places);
        }
        const double start_ms = cpu_ms();
        const size_t samples = plotter_plan(&plotter, &moved)->count;
        times_ms[frame] = cpu_ms() - start_ms;
        refresh_ms = 1000 * (double)samples / plotter.planner.rig.rate_hz;
        blink_count_add(&count, &plotter, &moved, places);
    }
    printf(" %4zu %5.2f%%", count.blinking_refreshes,
           100 * (double)count.blinks / (double)count.drawn);
    const double slow_ms = percentile(times_ms, FRAMES, 99);
    *worst_ms = fmax(*worst_ms, slow_ms);
    blink_count_free(&count);
    free(places);
    display_list_free(&list);
    display_list_free(&moved);
    plotter_close(&plotter);
    return slow_ms / refresh_ms;
}

int main(void)
{
    printf("Of %d refreshes, those in which a line comes or goes, and the share of lines that do\n",
           FRAMES);
    printf("%-24s %5s %7s", "", "kept", "covered");
    for (motion_kind_t motion = 0; motion < MOTION_KINDS; motion++) {
        printf(" %11s", MOTION_NAMES[motion]);
    }
    printf(" %11s %7s\n", "shuffled", "p99 ms");
    double busiest = 0;
    for (size_t i = 0; i < COUNT_OF(PROFILES) * CROWD_KINDS; i++) {
        const char *profile = PROFILES[i / CROWD_KINDS];
        const crowd_kind_t kind = (crowd_kind_t)(i % CROWD_KINDS);
        double worst_ms = 0;
        print_stills(profile, kind);
        for (motion_kind_t motion = 0; motion < MOTION_KINDS; motion++) {
            busiest = fmax(busiest, print_motion(profile, kind, motion, false, &worst_ms));
        }
        busiest = fmax(busiest, print_motion(profile, kind, MOTION_TURN, true, &worst_ms));
        printf(" %7.2f\n", worst_ms);
    }
    printf("Up to %d moving segments take at most %.0f%% of a refresh to plan (target 100%%)\n",
           SIZE, 100 * busiest);
    return busiest < 1 ? 0 : 1;
}
