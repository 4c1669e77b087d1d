// How long 5 MB drawings of several kinds take to show, and in how much memory, and how the
// time to load an ILDA file grows with its frames.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "input/drawing.h"
#include "tests/support/test.h"

enum { FILE_BYTES = 5 << 20, TARGET_S = 3, TARGET_MB = 300, TORUS_RING = 150 };

#ifdef __APPLE__
enum { RSS_UNITS_A_MB = 1 << 20 };
#else
enum { RSS_UNITS_A_MB = 1 << 10 };
#endif

#define SVG_START                                                                                  \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1000 1000'><g fill='none' "              \
    "stroke='black'>"
#define SVG_END "</g></svg>"

typedef struct {
    const char *name, *start;
    void (*piece)(FILE *file, int i, uint64_t *seed);
    const char *end;
} kind_t;

static double anywhere(uint64_t *seed)
{
    return random_between(seed, 0, 1000);
}

static void short_line(FILE *file, int i, uint64_t *seed)
{
    fprintf(file, "<path d='M%.1f %.1fl%d 5'/>\n", anywhere(seed), anywhere(seed), i % 9);
}

static void coloured_disc(FILE *file, int i, uint64_t *seed)
{
    fprintf(file, "<circle cx='%.1f' cy='%.1f' r='%d' fill='#%06x' opacity='%s'/>\n",
            anywhere(seed), anywhere(seed), 1 + i % 40, (unsigned)i * 97, i % 2 ? "1" : ".5");
}

static void scribble(FILE *file, int i, uint64_t *seed)
{
    fprintf(file, "%s%.1f %.1f", i % 3 ? " " : "C", anywhere(seed), anywhere(seed));
}

static void torus_quad(FILE *file, int i, uint64_t *seed)
{
    const double across = 2 * PI * i / TORUS_RING, along = across / 450;
    const double radius = 2 + 0.7 * cos(across) + random_between(seed, 0, 0.001f);
    fprintf(file, "v %f %f %f\n", radius * cos(along), radius * sin(along), 0.7 * sin(across));
    if (i > TORUS_RING) {
        fprintf(file, "f %d %d %d %d\n", i + 1, i, i - TORUS_RING, i + 1 - TORUS_RING);
    }
}

static bool write_drawing(const char *path, const kind_t *kind)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    uint64_t seed = 1;
    fputs(kind->start, file);
    for (int i = 0; i % 3 != 0 || ftell(file) < FILE_BYTES; i++) {
        kind->piece(file, i, &seed);
    }
    fputs(kind->end, file);
    return fclose(file) == 0;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static bool measure(const char *folder, const kind_t *kind)
{
    char path[256], out[256];
    snprintf(path, sizeof path, "%s/%s", folder, kind->name);
    snprintf(out, sizeof out, "%s/out.wav", folder);
    const bool written = write_drawing(path, kind);
    const double start_s = clock_now_s();
    const pid_t child = written ? fork() : -1;
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execl(TEST_BINARY, TEST_BINARY, "show", path, "--seconds", "0.05", "--out", out, NULL);
        _exit(EXIT_FAILURE);
    }
    int status = EXIT_FAILURE;
    struct rusage usage = { 0 };
    const bool shown = child > 0 && wait4(child, &status, 0, &usage) == child && status == 0;
    printf(
        "%-13s %4.2f s, %4.2f s of processor (target %d), largest process %3ld MB (target %d)%s\n",
        kind->name, clock_now_s() - start_s,
        seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), TARGET_S,
        usage.ru_maxrss / RSS_UNITS_A_MB, TARGET_MB, shown ? "" : " FAILED");
    unlink(path);
    unlink(out);
    return shown;
}

// Each frame is a circle, in format 5.
static bool write_ilda(const char *path, int frames, int points)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    const uint8_t header[32] = {
        'I', 'L', 'D', 'A', [7] = 5, [24] = (uint8_t)(points >> 8), (uint8_t)points
    };
    for (int frame = 0; frame < frames; frame++) {
        fwrite(header, 1, sizeof header, file);
        for (int i = 0; i < points; i++) {
            const double angle = 2 * PI * (frame + i) / points;
            const uint16_t x = (uint16_t)lround(20000 * cos(angle));
            const uint16_t y = (uint16_t)lround(20000 * sin(angle));
            const uint8_t record[8] = { (uint8_t)(x >> 8), (uint8_t)x, (uint8_t)(y >> 8),
                                        (uint8_t)y,        0,          UINT8_MAX };
            fwrite(record, 1, sizeof record, file);
        }
    }
    return fclose(file) == 0;
}

// Processor time, the best of a few tries. Negative if it fails. A short file's frames stay in the
// caches and in memory that the process already has, so it comes out a little quicker for each.
static double ilda_loading_s(const char *path, int frames, int points)
{
    enum { TRIES = 3 };
    drawing_options_t options = { .rig = test_rig("laser", "") };
    options.budget = reduce_budget(&options.rig);
    bool well = write_ilda(path, frames, points);
    double best_s = INFINITY;
    for (int i = 0; well && i < TRIES; i++) {
        drawing_t drawing;
        problem_t problem;
        const clock_t start = clock();
        well = drawing_load(&drawing, path, &options, &problem);
        best_s = fmin(best_s, (double)(clock() - start) / CLOCKS_PER_SEC);
        drawing_free(&drawing);
    }
    unlink(path);
    return well ? best_s : -1;
}

static bool measure_ilda(const char *folder)
{
    const struct {
        int frames, points;
    } sizes[] = { { 60000, 4 }, { 1000, 500 }, { 200, 3000 } };
    char path[256];
    snprintf(path, sizeof path, "%s/frames.ild", folder);
    puts("Loading an ILDA file, and one with ten times the frames, in processor time:");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const double short_s = ilda_loading_s(path, sizes[i].frames, sizes[i].points);
        const double long_s = ilda_loading_s(path, 10 * sizes[i].frames, sizes[i].points);
        if (short_s < 0 || long_s < 0) {
            puts("FAILED");
            return false;
        }
        printf("%5d frames of %4d points  %5.3f s, %5.3f s: %4.1f times as long (10 is linear)\n",
               sizes[i].frames, sizes[i].points, short_s, long_s, long_s / short_s);
    }
    return true;
}

// Each frame is a group of 20 strokes and discs, which the one before it cues.
static bool write_flip_book(const char *path, int frames)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    uint64_t seed = 1;
    fputs(SVG_START, file);
    for (int frame = 0; frame < frames; frame++) {
        fprintf(file,
                "<g display='none'><set id='s%d' attributeName='display' to='inline' dur='40ms' "
                "begin='%ss%d.end'/>",
                frame, frame == 0 ? "0;" : "", (frame + frames - 1) % frames);
        for (int i = 0; i < 10; i++) {
            short_line(file, i, &seed);
            coloured_disc(file, i, &seed);
        }
        fputs("</g>", file);
    }
    fputs(SVG_END, file);
    return fclose(file) == 0;
}

// Of this process and the helpers that have ended.
static double processor_time_s(void)
{
    struct tms used;
    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
}

static bool measure_flip_book(const char *folder)
{
    drawing_options_t options = { .rig = test_rig("laser", "") };
    options.budget = reduce_budget(&options.rig);
    char path[256];
    snprintf(path, sizeof path, "%s/book.svg", folder);
    puts("Loading an SVG flip book, in processor time:");
    bool well = true;
    for (int frames = 200; well && frames <= 2000; frames *= 10) {
        drawing_t drawing = { 0 };
        problem_t problem;
        well = write_flip_book(path, frames);
        const double start_s = processor_time_s();
        well = well && drawing_load(&drawing, path, &options, &problem) &&
               drawing.animation.count == (size_t)frames;
        const double taken_s = processor_time_s() - start_s;
        printf("%5d frames  %5.2f s, %4.1f ms each%s\n", frames, taken_s, 1000 * taken_s / frames,
               well ? "" : "  FAILED");
        drawing_free(&drawing);
    }
    unlink(path);
    return well;
}

int main(void)
{
    const kind_t kinds[] = {
        { "lines.svg", SVG_START, short_line, SVG_END },
        { "discs.svg", SVG_START, coloured_disc, SVG_END },
        { "scribble.svg", SVG_START "<path fill='red' d='M0 0", scribble, "'/>" SVG_END },
        { "torus.obj", "", torus_quad, "" },
    };
    char folder[] = "/tmp/beamcade-bench-XXXXXX";
    bool well = mkdtemp(folder) != NULL;
    puts("Loading and showing 5 MB:");
    for (size_t i = 0; well && i < COUNT_OF(kinds); i++) {
        well = measure(folder, &kinds[i]);
    }
    if (well) {
        well = measure_ilda(folder);
    }
    if (well) {
        well = measure_flip_book(folder);
    }
    rmdir(folder);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
