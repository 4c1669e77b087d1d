// Frames like an emulated game's, from their text to the samples: the time that they take, and how
// steady their still part is. Times are the thread's CPU time.
#include <stdio.h>
#include <stdlib.h>

#include "input/inspection.h"
#include "input/reduce.h"
#include "input/vec.h"
#include "tests/support/arcade.h"
#include "tests/support/test.h"
#include "tests/support/timing.h"

enum { SECONDS = 20, FRAMES = SECONDS * ARCADE_FPS, SETTLING_FRAMES = ARCADE_FPS };

static const struct {
    const char *name, *profile, *settings;
} RIGS[] = {
    { "monitor", "monitor", "" },
    { "scope, 48 kHz", "scope", "" },
    { "scope, 192 kHz", "scope", "rate=192000" },
    { "scope-z, 48 kHz", "scope-z", "" },
    { "laser", "laser", "" },
};

// As the MAME plugin writes it. The caller frees the text.
static bytes_t text_of(const display_list_t *list)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    assert_non_null(file);
    for (const segment_t *s = list->segments; s < list->segments + list->count; s++) {
        const colour_t colour = s->pen.colour;
        const float numbers[] = { s->from.x, s->from.y, s->to.x, s->to.y,
                                  colour.r,  colour.g,  colour.b };
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            fprintf(file, "%lde-4%c", lroundf(1e4f * numbers[i]),
                    i + 1 < COUNT_OF(numbers) ? ' ' : '\n');
        }
    }
    fputs("frame\n", file);
    fclose(file);
    return (bytes_t){ text, size };
}

// Does what a stream's reading thread does, and returns the time that it took.
static double read_ms(vec_reader_t *reader, inspection_t *inspection, const display_list_t *sent)
{
    const bytes_t text = text_of(sent);
    bytes_t unread = text;
    reduction_t reduction;
    problem_t problem;
    const double start_ms = cpu_ms();
    assert_true(vec_reader_next(reader, &unread, false, "frames", &problem) == VEC_FRAME);
    inspection_add_list(inspection, &reader->frame, 1.0 / ARCADE_FPS);
    assert_true(
        reduce_list(&reader->frame, reduce_moving_budget(inspection->rig), &reduction, &problem));
    const double ms = cpu_ms() - start_ms;
    free((void *)text.data);
    return ms;
}

// Every frame is read, and each refresh plans the newest.
static void play(size_t rig, arcade_t kind, size_t size)
{
    static double reads_ms[FRAMES], plans_ms[FRAMES];
    plotter_t plotter;
    plotter_open(&plotter, RIGS[rig].profile, RIGS[rig].settings);
    inspection_t inspection = inspection_make(&plotter.planner.rig);
    vec_reader_t reader = { 0 };
    display_list_t list = { 0 };
    steadiness_t steadiness = { 0 };
    size_t plans = 0, segments = 0, dropped = 0;
    double signal_s = 0, busy_ms = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        arcade_draw(&list, kind, size, frame);
        reads_ms[frame] = read_ms(&reader, &inspection, &list);
        busy_ms += reads_ms[frame];
        if (signal_s * ARCADE_FPS >= frame + 1) {
            continue;
        }
        const double start_ms = cpu_ms();
        const plan_t *plan = plotter_plan(&plotter, &reader.frame);
        plans_ms[plans] = cpu_ms() - start_ms;
        busy_ms += plans_ms[plans];
        plans++;
        signal_s += (double)plan->count / plotter.planner.rig.rate_hz;
        segments += list.count;
        dropped += plan->dropped_segments;
        if (frame >= SETTLING_FRAMES) {
            steadiness_add(&steadiness, &plotter, &reader.frame);
        }
    }
    printf("%-17s %-7s %5zu %5.2f %5.2f %5.2f %4.0f%% %5.1f %7zu %6.0f%% %9zu %7zu %7.1f%%\n",
           RIGS[rig].name, ARCADE_NAMES[kind], segments / plans, percentile(reads_ms, FRAMES, 50),
           percentile(plans_ms, plans, 50), percentile(plans_ms, plans, 99), busy_ms / SECONDS / 10,
           (double)plans / signal_s, steadiness.rate_changes,
           100 * (double)dropped / (double)segments, steadiness.blinking_refreshes,
           steadiness.blinks,
           100 - 100 * (double)steadiness.new_jumps / fmax((double)steadiness.jumps, 1));
    steadiness_free(&steadiness);
    display_list_free(&list);
    vec_reader_free(&reader);
    plotter_close(&plotter);
}

int main(void)
{
    const size_t sizes[] = { 300, 800, 2000 };
    printf("%-31s %17s %5s %13s %7s %17s %8s\n", "20 s of a game", "ms a frame", "of a", "refresh",
           "", "still lines blink", "jumps");
    printf("%-25s %5s %5s %5s %5s %5s %5s %7s %7s %9s %7s %8s\n", "", "lines", "read", "plan",
           "p99", "core", "Hz", "changes", "dropped", "refreshes", "lines", "stay put");
    for (size_t rig = 0; rig < COUNT_OF(RIGS); rig++) {
        for (size_t i = 0; i < COUNT_OF(sizes) * ARCADE_KINDS; i++) {
            play(rig, (arcade_t)(i % ARCADE_KINDS), sizes[i / ARCADE_KINDS]);
        }
    }
    return 0;
}
