// The laser's picture, on scanners as profiled and on others, and the time that planning and
// guarding take together. Times are the process's CPU time.
#include <stdio.h>
#include <time.h>

#include "core/game.h"
#include "engine/sources/rig_art.h"
#include "engine/stats.h"
#include "tests/support/projector.h"

#define FULL "size=1;max_power=1;refresh=40"

enum { GAME_SECONDS = 120, RANDOM_SCENES = 4 };

static float strain_of_frame(const projector_t *projector)
{
    const servo_model_t model = servo_model_make(&projector->rig);
    servo_t servo = projector->guard.servo;
    point_t heat = { 0, 0 };
    for (size_t i = 0; i < projector->plan.count; i++) {
        heat = point_add(heat, servo_advance(&servo, &model, projector->plan.samples[i].at));
    }
    return sqrtf(fmaxf(heat.x, heat.y) / (float)projector->plan.count);
}

static void print_picture(const char *name, const display_list_t *list)
{
    projector_t projector;
    projector_open(&projector, "laser", FULL);
    const picture_score_t score = projector_score(&projector, list, 1);
    const float slower = projector_score(&projector, list, 0.85f).error;
    const float faster = projector_score(&projector, list, 1.15f).error;
    printf("%-28s %7.4f %7.4f %7.4f %7.2f %7.2f %7zu\n", name, score.error, slower, faster,
           score.light, strain_of_frame(&projector), (size_t)guard_total(&projector.guard));
    projector_close(&projector);
}

static void print_pictures(void)
{
    display_list_t list = { 0 };
    printf("%-28s %7s %7s %7s %7s %7s %7s\n", "Laser, 30 kpps at 40 Hz", "error", "-15%", "+15%",
           "light", "strain", "blanked");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        display_list_clear(&list);
        add_scene(&list, SCENE_NAMES[i]);
        print_picture(SCENE_NAMES[i], &list);
    }
    uint64_t seed = 2024;
    for (size_t i = 1; i <= RANDOM_SCENES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%zu random figures", 8 * i);
        random_scene(&seed, 8 * i, &list);
        print_picture(name, &list);
    }
    printf("Targets: mean light 0.68 or more, strain 0.30 or less, nothing blanked\n\n");
    display_list_free(&list);
}

// The sample scenes on an imperfect projector: planned for the `laser` profile, for the projector's
// own figures, and for figures that a calibration got a little wrong.
static void print_projector(const char *name, const char *settings)
{
    const rig_t real = test_rig("laser", settings);
    rig_t planned[] = { test_rig("laser", FULL), real, real };
    planned[2].laser.scanner_x.natural_hz *= 1.02f;
    planned[2].laser.scanner_y.damping *= 1.02f;
    planned[2].laser.diode_lag_us += 3;
    display_list_t list = { 0 };
    printf("%-28s", name);
    for (size_t i = 0; i < COUNT_OF(planned); i++) {
        float error = 0, light = 0;
        for (size_t scene = 0; scene < SCENE_COUNT; scene++) {
            projector_t projector;
            projector_open_rig(&projector, &planned[i]);
            display_list_clear(&list);
            add_scene(&list, SCENE_NAMES[scene]);
            const picture_score_t score = projector_score_on(&projector, &list, &real);
            error += score.error / SCENE_COUNT;
            light += score.light / SCENE_COUNT;
            projector_close(&projector);
        }
        printf(" %10.4f %5.2f", error, light);
    }
    printf("\n");
    display_list_free(&list);
}

static void print_projectors(void)
{
    printf("%-28s %16s %16s %16s\n", "Mean error and light", "uncalibrated", "calibrated",
           "a little off");
    print_projector("brisk projector", FULL ";" BRISK_PROJECTOR);
    print_projector("slow projector", FULL ";" SLOW_PROJECTOR);
    printf("Targets when calibrated: light 0.6 or more\n\n");
}

static void print_game(const char *label, const rig_t *rig, const char *name, const char *rules)
{
    projector_t projector;
    display_list_t list = { 0 };
    game_t game;
    stats_t stats = { 0 };
    projector_open_rig(&projector, rig);
    game_start(&game,
               (game_setup_t){ .rule_set = rule_set_find(name, rules), .seed = 1, .demo = true });
    const uint32_t rate_hz = projector.rig.rate_hz;
    for (uint64_t at = 0, ticks = 0; at < GAME_SECONDS * rate_hz; at += projector.plan.count) {
        for (; ticks * rate_hz < at * TICKS_PER_SECOND; ticks++) {
            game_tick(&game, &(tick_input_t){ 0 });
        }
        display_list_clear(&list);
        game_draw(&game, rig_art(rig), &list);
        const clock_t began = clock();
        projector_draw(&projector, &list);
        const double plan_ms = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
        stats_add_frame(&stats, &projector.plan, rate_hz, plan_ms);
    }
    printf("%-9s %-9s %-8s %7.2f %7.2f %7.1f %7zu %7zu\n", label, name, rules,
           timings_quantile_ms(&stats.plan, 0.5), timings_quantile_ms(&stats.plan, 0.99),
           stats.refresh_hz_min, (size_t)stats.dropped_segments,
           (size_t)guard_total(&projector.guard));
    display_list_free(&list);
    projector_close(&projector);
}

int main(void)
{
    print_pictures();
    print_projectors();
    printf("%-28s %7s %7s %7s %7s %7s\n", "Demo games on a laser", "p50 ms", "p99 ms", "min Hz",
           "dropped", "blanked");
    static const char *const SCANNERS[] = { "laser", "laser-20k", "laser-12k" };
    for (size_t scanner = 0; scanner < COUNT_OF(SCANNERS); scanner++) {
        const rig_t rig = test_rig(SCANNERS[scanner], "");
        for (size_t i = 0; i < RULE_SET_COUNT; i++) {
            print_game(SCANNERS[scanner], &rig, RULE_SETS[i].type->name, RULE_SETS[i].name);
        }
    }
    static const char *const PRESETS[] = { "laser-40k", "laserboy" };
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        const rig_t preset = test_rig(PRESETS[i], "");
        print_game(PRESETS[i], &preset, "asteroids", "arcade");
    }
    static const struct {
        const char *label, *settings;
    } VARIANTS[] = { { "brisk", BRISK_PROJECTOR },
                     { "slow", SLOW_PROJECTOR },
                     { "low zone", "keep_out=-1 -1, 1 -1, 1 -0.3, -1 -0.3" },
                     { "pillar", "keep_out=0.2 -1, 0.3 -1, 0.3 1, 0.2 1" } };
    for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
        const rig_t variant = test_rig("laser", VARIANTS[i].settings);
        print_game(VARIANTS[i].label, &variant, "asteroids", "drift");
    }
    printf("Targets for laser and laser-20k: p99 2 ms or less, 30 Hz or more, nothing blanked but "
           "for a zone\n");
    return 0;
}
