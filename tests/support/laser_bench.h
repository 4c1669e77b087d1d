// laser_bench.h: a laser sink wired to a stand-in, with the test as its beam thread. The picture is
// a circle that takes one frame, with a short dark gap and a tag in its green.
#pragma once

#include "output/sink.h"
#include "tests/support/standin.h"

enum { BENCH_MAX_FRAME = 6001, BENCH_GAP = 10 };

typedef struct {
    sink_open_t *open;
    standin_t *(*create)(standin_knobs_t knobs);
} dac_kind_t;

typedef struct {
    const dac_kind_t *kind;
    standin_t *device, *others[2]; // freed at the end
    rig_t rig;
    sink_t sink;
    problem_t problem;

    size_t frame_samples;
    point_t centre;
    uint8_t tag;
    unsigned frames_written;

    pthread_mutex_t news_lock;
    char news[4096];
} bench_t;

// cmocka fixtures. The first state is a dac_kind_t; the test gets a bench_t with no device yet.
int bench_setup(void **state);
int bench_teardown(void **state);
#define BENCH_TEST(test, kind)                                                                     \
    {                                                                                              \
#test " (" #kind ")", test, bench_setup, bench_teardown, (void *)&(kind)                   \
    }

// Describes the sink called `name`.
sink_desc_t bench_desc(bench_t *bench, const char *name);

// Opens the sink called `name`. If it fails, `problem` says why.
bool bench_open(bench_t *bench, const char *name);

// Creates the device and opens its sink.
void bench_connect(bench_t *bench, standin_knobs_t knobs);
void bench_close(bench_t *bench);

device_status_t bench_status(bench_t *bench);
laser_status_t bench_laser_status(bench_t *bench);
beam_sample_t bench_sample(const bench_t *bench, size_t index);
void bench_write(bench_t *bench);

// Writes a frame if the sink is hungry.
void bench_feed(bench_t *bench);
#define BENCH_PLAY_UNTIL(bench, condition)                                                         \
    STANDIN_UNTIL((bench)->device, condition, bench_feed(bench))

// Changes the tag, and plays until the device has shown it for two frames.
void bench_show(bench_t *bench, uint8_t tag);

// Offers so many frames at the pace that the sink sets.
void bench_play_frames(bench_t *bench, unsigned count);

bool bench_reported(bench_t *bench, const char *text);

// Checks that the mirrors were never asked for more than half their top speed.
void bench_assert_gentle(bench_t *bench);
