// How long the tracer takes on films and on large stills, and how near its lines are to the truth.
#include <stdio.h>
#include <sys/resource.h>

#include "tests/support/painter.h"
#include "tests/support/test.h"
#include "tests/support/timing.h"

enum { WIDTH = TRACE_FILM_SIDE_PX, HEIGHT = WIDTH * 9 / 16, FRAMES = 120 };

typedef struct {
    const char *name;
    float pen_px, noise; // with no pen, the figure is filled
    bool is_photo;
    double target_ms;
} film_t;

// A wheel of limbs turns as it crosses a still landscape.
static bitmap_t paint_frame(const film_t *film, int frame, uint64_t *seed)
{
    const point_t hub = { 200 + 2 * (float)frame, 190 };
    const rgba_t ink = film->is_photo ? RGB(150, 60, 50) : BLACK;
    const float width_px = film->pen_px > 0 ? film->pen_px : 26;
    bitmap_t bitmap = painter_start(WIDTH, HEIGHT, film->is_photo ? RGB(120, 170, 190) : WHITE);
    const figure_t hills = { { { -9, 60 }, { 150, 20 }, { 420, 50 }, { 650, 10 } },
                             4,
                             width_px / 2 };
    paint(&bitmap, hills, ink);
    paint(&bitmap, figure_disc((point_t){ 70, 290 }, 45), ink);
    const figure_t knees = figure_star(hub, 80, 60, 8, 0.04f * (float)frame);
    const figure_t feet = figure_star(hub, 150, 130, 8, 0.04f * (float)frame + 0.3f);
    for (size_t i = 0; i < knees.count; i++) {
        paint(&bitmap, (figure_t){ { hub, knees.points[i], feet.points[i] }, 3, width_px / 2 },
              ink);
    }
    if (film->is_photo) {
        paint_scenery(&bitmap);
    }
    paint_noise(&bitmap, film->noise, seed);
    return bitmap;
}

static long peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static bool time_film(const film_t *film)
{
    uint64_t seed = 1;
    tracer_t *tracer = tracer_open((trace_options_t){ .is_film = true });
    display_list_t list = { 0 };
    double times_ms[FRAMES];
    long early_memory = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        bitmap_t bitmap = paint_frame(film, frame, &seed);
        display_list_clear(&list);
        const double start_ms = cpu_ms();
        assert_true(tracer_trace(tracer, &bitmap, &list));
        times_ms[frame] = cpu_ms() - start_ms;
        bitmap_free(&bitmap);
        early_memory = frame == FRAMES / 4 ? peak_memory() : early_memory;
    }
    const double growth = (double)peak_memory() / (double)early_memory - 1;
    const double median_ms = percentile(times_ms, FRAMES, 50);
    printf("%-18s %5.1f ms a frame (target %.0f), %5.1f at the 99th percentile; %zu segments; "
           "memory grew %.0f%%\n",
           film->name, median_ms, film->target_ms, percentile(times_ms, FRAMES, 99), list.count,
           100 * growth);
    display_list_free(&list);
    tracer_close(tracer);
    return median_ms <= film->target_ms && growth < 0.1;
}

static void time_still(const char *name, size_t width, bool is_photo)
{
    const float side = (float)width;
    bitmap_t bitmap = painter_start(width, width * 2 / 3, RGB(120, 170, 190));
    paint(&bitmap, figure_star((point_t){ side / 2, side / 3 }, side / 4, side / 9, 10, 0.1f), RED);
    paint(&bitmap, figure_line((point_t){ 20, 20 }, (point_t){ side - 20, side / 9 }, 5), BLACK);
    if (is_photo) {
        paint_scenery(&bitmap);
    }
    const double megapixels = (double)(bitmap.width * bitmap.height) / 1e6, start_ms = cpu_ms();
    display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    printf("%-10s of %2.0f megapixels: %4.0f ms, %zu segments\n", name, megapixels,
           cpu_ms() - start_ms, list.count);
    display_list_free(&list);
}

static void measure_accuracy(const char *name, size_t corners, bool is_aliased)
{
    enum { TRIES = 20 };
    uint64_t seed = 1;
    size_t most_segments = 0;
    float most_px = 0;
    for (int i = 0; i < TRIES; i++) {
        const point_t centre = { random_between(&seed, 255, 257), random_between(&seed, 255, 257) };
        const figure_t figure =
            corners > 0 ? figure_star(centre, 200, 200, corners, random_between(&seed, 0, 6))
                        : figure_disc(centre, 200);
        bitmap_t bitmap = painter_start(512, 512, WHITE);
        (is_aliased ? paint_aliased : paint)(&bitmap, figure, BLACK);
        display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
        most_segments = list.count > most_segments ? list.count : most_segments;
        most_px = fmaxf(most_px, lines_stray(&list, &figure));
        display_list_free(&list);
    }
    printf("%-14s at most %2zu segments, within %.2f px\n", name, most_segments, most_px);
}

int main(void)
{
    static const film_t FILMS[] = { { "silhouette", 0, 0, false, 6 },
                                    { "noisy silhouette", 0, 4, false, 6 },
                                    { "pen drawing", 3, 4, false, 20 },
                                    { "photographic", 0, 4, true, 20 } };
    bool is_met = true;
    for (size_t i = 0; i < COUNT_OF(FILMS); i++) {
        is_met &= time_film(&FILMS[i]);
    }
    measure_accuracy("square", 4, false);
    measure_accuracy("aliased square", 4, true);
    measure_accuracy("disc", 0, false);
    measure_accuracy("aliased disc", 0, true);
    time_still("drawing", 1200, false);
    time_still("drawing", 3600, false);
    time_still("photograph", 8700, true);
    return !is_met;
}
