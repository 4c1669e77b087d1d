// Shows of eight moving layers, through the engine and into a file that is thrown away. Times are
// the thread's CPU time, for planning alone and for a whole step with the composing and the guard.
// Morphs are timed by themselves.
#include <stdio.h>
#include <stdlib.h>

#include "engine/engine.h"
#include "engine/show/show_setup.h"
#include "tests/support/plotter.h"
#include "tests/support/sandbox.h"
#include "tests/support/timing.h"
#include "vector/morph.h"

enum { LAYERS = 8, SECONDS = 30, MOST_STEPS = 100 * SECONDS };
static const double TARGET_MS = 2;

static const char *const RIGS[][2] = {
    { "scope", "profile = scope" },
    { "scope-ac", "profile = scope-ac" },
    { "scope, 192 kHz", "profile = scope\nrate = 192000" },
    { "laser", "profile = laser" },
    { "monitor", "profile = monitor" },
};

typedef struct {
    const char *name, *contents[LAYERS - 1];
} layer_set_t;

static const layer_set_t SETS[] = {
    { "light",
      { "text = HELLO", "file = drawings/gull.vec", "file = drawings/boat.obj",
        "file = scenes/wireframe.vec", "file = drawings/fox.png", "file = drawings/lighthouse.svg",
        "file = scenes/duel.vec" } },
    { "full",
      { "file = drawings/comet.svg", "file = drawings/lighthouse.svg", "file = drawings/fox.png",
        "file = drawings/snail.png", "file = drawings/gull.vec",
        "file = drawings/teapot.obj\nlines = outline", "file = scenes/rocks-busy.vec" } },
};

static void write_layer(FILE *file, int index, const char *contents)
{
    const double x = 0.62 * (index % 3 - 1), y = 0.62 - 0.55 * floor(index / 3.0);
    fprintf(file, "%s\nscale = %s\n", contents, index % 4 == 2 ? "0.22 to 0.37 every 3 s" : "0.3");
    if (index % 4 == 0) {
        fprintf(file, "position = %g %g to %g %g every 4 s\n", x - 0.07, y, x + 0.07, y);
    } else {
        fprintf(file, "position = %g %g\n", x, y);
    }
    if (index % 4 == 1) {
        fprintf(file, "spin = 40\n");
    } else if (index % 4 == 3) {
        fprintf(file, "brightness = 0.2 to 1 every 6 s\nrotation = -10 to 10 every 5 s\n");
    }
}

static void write_show(const layer_set_t *set, const char *rig, bool ranked)
{
    FILE *file = fopen("show.ini", "w");
    assert_non_null(file);
    fprintf(file, "[output]\nout = beam.wav\n%s\n", rig);
    fprintf(file, "[item]\nduration = forever\nfade = 0\nlayers = a, b, c, d, e, f, g, h\n");
    for (int i = 0; i < LAYERS; i++) {
        fprintf(file, "[layer %c]\npriority = %d\n", 'a' + i, ranked ? i : 0);
        if (i < LAYERS - 1) {
            write_layer(file, i, set->contents[i]);
        }
    }
    fprintf(file, "text = Doors open at eight, and the show begins at nine. Tickets are on sale in "
                  "the foyer until then.\nscroll = 0.4\nheight = 0.1\nposition = 0 -0.88\n");
    assert_int_equal(fclose(file), 0);
}

// Returns the mean.
static double print_times(double *times_ms, size_t count)
{
    double sum_ms = 0;
    for (size_t i = 0; i < count; i++) {
        sum_ms += times_ms[i];
    }
    printf(" %6.2f %5.2f", sum_ms / (double)count, percentile(times_ms, count, 99));
    return sum_ms / (double)count;
}

// The engine times its planner by the wall clock, so a second one is given the same pictures.
// Prints the figures, and returns the mean time of that.
static double time_steps(engine_t *engine)
{
    planner_t planner;
    assert_true(planner_init(&planner, &engine->pipelines[0].rig));
    double plans_ms[MOST_STEPS], steps_ms[MOST_STEPS], segments = 0, dropped = 0;
    size_t count = 0;
    for (double start_ms = cpu_ms(); engine_step(engine) == ENGINE_DREW; start_ms = cpu_ms()) {
        assert_true(count < MOST_STEPS);
        const double stepped_ms = cpu_ms();
        plan_t plan;
        assert_true(planner_plan(&planner, &engine->last.picture.list, &plan));
        plans_ms[count] = cpu_ms() - stepped_ms;
        steps_ms[count++] = stepped_ms - start_ms;
        assert_int_equal(plan.dropped_segments, engine->last.plan.dropped_segments);
        segments += (double)engine->last.picture.list.count;
        dropped += (double)plan.dropped_segments;
    }
    planner_free(&planner);
    assert_true(count > 0);
    printf(" %8.0f %6.0f%%", segments / (double)count, 100 * dropped / segments);
    const double mean_ms = print_times(plans_ms, count);
    print_times(steps_ms, count);
    printf("\n");
    return mean_ms;
}

static double play_show(void)
{
    show_setup_t *setup = calloc(1, sizeof *setup);
    engine_t *engine = calloc(1, sizeof *engine);
    assert_true(setup && engine);
    const log_t silent = { 0 };
    problem_t problem;
    assert_int_equal(
        show_setup_load(setup, &(show_request_t){ .path = "show.ini" }, &silent, &problem),
        RESULT_OK);
    engine_desc_t desc = { .sink_options = SINK_OPTIONS_USUAL, .seconds = SECONDS };
    show_setup_describe(setup, &desc);
    assert_int_equal(engine_open(engine, &desc, &problem), RESULT_OK);
    const double plan_ms = time_steps(engine);
    assert_true(engine_finish(engine, &problem));
    engine_close(engine);
    show_setup_free(setup);
    free(setup);
    free(engine);
    return plan_ms;
}

static void eight_layers(void **state)
{
    assert_int_equal(sandbox_run(*state, "ln -s /dev/null beam.wav && "
                                         "ln -s $ROOT/examples/drawings $ROOT/tests/scenes ."),
                     0);
    printf("%-33s %8s %7s %6s %5s %6s %5s\n", "Eight layers, in ms a refresh", "segments",
           "dropped", "plan", "p99", "step", "p99");
    double slowest_ms = 0;
    for (const layer_set_t *set = SETS; set < SETS + COUNT_OF(SETS); set++) {
        for (size_t i = 0; i < 2 * COUNT_OF(RIGS); i++) {
            printf("%-6s %-15s %-10s", set->name, RIGS[i / 2][0], i % 2 ? "priorities" : "equal");
            write_show(set, RIGS[i / 2][1], i % 2);
            slowest_ms = fmax(slowest_ms, play_show());
        }
    }
    printf("layers: the highest mean time to plan is %.2f ms (target %g)\n", slowest_ms, TARGET_MS);
    assert_between(slowest_ms, 0, TARGET_MS);
}

// Both pictures turn, and one loses a segment in each refresh. Returns the time of the first.
static double print_morph(const char *name, display_list_t *from, display_list_t *to)
{
    enum { STEPS = 60 };
    morpher_t morpher = { 0 };
    display_list_t out = { 0 };
    const transform_t turn = transform_make((point_t){ 0 }, 1, 0.01f);
    double times_ms[STEPS];
    for (int step = 0; step < STEPS; step++) {
        display_list_transform(from, 0, &turn, colour_grey(1));
        display_list_transform(to, 0, &turn, colour_grey(1));
        to->count--;
        display_list_clear(&out);
        const double start_ms = cpu_ms();
        assert_true(morph_lists(&morpher, from, to, (float)(step + 1) / (STEPS + 1), &out));
        times_ms[step] = cpu_ms() - start_ms;
    }
    printf("%-33s %8zu %6.2f", name, from->count + to->count, times_ms[0]);
    print_times(times_ms + 1, STEPS - 1);
    printf("\n");
    morpher_free(&morpher);
    display_list_free(&out);
    display_list_free(from);
    display_list_free(to);
    return times_ms[0];
}

TEST(morphs)
{
    printf("%-33s %8s %6s %6s %5s\n", "Morphs, in ms a refresh", "segments", "first", "later",
           "p99");
    display_list_t from = { 0 }, to = { 0 };
    add_scene(&from, "curves");
    add_scene(&to, "rocks-busy");
    assert_between(print_morph("curves to rocks-busy", &from, &to), 0, 1);
    for (heap_t heap = 0; heap < HEAP_KINDS; heap++) {
        add_heap(&from, HEAP_DASHES, 20000);
        add_heap(&to, heap, 20000);
        assert_between(print_morph(HEAP_NAMES[heap], &from, &to), 0, 200);
    }
}

int main(void)
{
    const struct CMUnitTest parts[] = { cmocka_unit_test(morphs), SANDBOX_TEST(eight_layers) };
    return cmocka_run_group_tests(parts, NULL, NULL);
}
