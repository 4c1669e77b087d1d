// How much of a core a 720p film takes to decode, trace and plan, and whether its memory grows.
#include <stdio.h>
#include <sys/resource.h>

#include "engine/sources/drawing_source.h"
#include "tests/support/art.h"
#include "tests/support/sandbox.h"
#include "tests/support/timing.h"
#include "vector/plan/planner.h"

enum { PIECE_S = 5, PIECES = 24 };

// Black shapes that turn, swell and pass each other on white. They are made small and then scaled
// up and sharpened, which is quicker.
static const char SILHOUETTES[] =
    "color=s=320x180:r=30,format=gray,geq='255*clip(min(min("
    "hypot(X-160-100*sin(T),Y-90)-40-15*sin(5*atan2(Y-90,X-160-100*sin(T))+2*T),"
    "abs(hypot(X-80,Y-60-30*cos(2*T))-30)-6),"
    "160+12*sin(X/15+3*T)-Y),0,1)',scale=1280:720,lut='clip(4*val-384,0,255)'";

static double programs_cpu_s(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void play(const char *profile)
{
    test_source_t test;
    test_source_init(&test, profile, "");
    test.context.one_pass = true;
    planner_t planner;
    assert_true(planner_init(&planner, &test.rig));
    const double programs_before_s = programs_cpu_s(), before_ms = cpu_ms();
    assert_true(drawing_source_open(&test.source, &(drawing_desc_t){ .path = "long.mp4" },
                                    &test.context, &test.problem));
    double time_s = 0, early_mb = 0;
    for (test_source_draw(&test, 0); !test.picture.ended; test_source_draw(&test, time_s)) {
        plan_t plan;
        assert_true(planner_plan(&planner, &test.picture.list, &plan));
        time_s += (double)plan.count / test.rig.rate_hz;
        early_mb = time_s < PIECE_S ? peak_memory_mb() : early_mb;
    }
    planner_free(&planner);
    test_source_free(&test);
    assert_near(time_s, PIECE_S * PIECES, 0.5);
    printf("%-8s %.0f%% of a core to trace and plan, and %.0f%% for ffmpeg; %.1f MB after %d s and "
           "%.1f MB after %.0f s\n",
           profile, (cpu_ms() - before_ms) / 10 / time_s,
           100 * (programs_cpu_s() - programs_before_s) / time_s, early_mb, PIECE_S,
           peak_memory_mb(), time_s);
}

static void a_720p_silhouette_film_at_30_frames_a_second(void **state)
{
    const int status = sandbox_run(*state,
                                   "ffmpeg -v error -f lavfi -i \"%s\" -t %d -pix_fmt yuv420p "
                                   "-preset veryfast piece.mp4 && ffmpeg -v error -stream_loop %d "
                                   "-i piece.mp4 -c copy long.mp4",
                                   SILHOUETTES, PIECE_S, PIECES - 1);
    assert_int_equal(status, 0);
    play("laser");
    play("scope");
}

int main(void)
{
    const struct CMUnitTest tests[] = { SANDBOX_TEST(
        a_720p_silhouette_film_at_30_frames_a_second) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
