#include "output/pull_sink.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"

typedef struct {
    mutex_t lock; // a stop comes from another thread
    size_t next, count;
    beam_sample_t samples[];
} pull_sink_t;

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    pull_sink_t *pull = self;
    mutex_lock(&pull->lock);
    assert(pull->next == pull->count);
    memcpy(pull->samples, frame->samples, frame->count * sizeof *frame->samples);
    pull->next = 0;
    pull->count = frame->count;
    mutex_unlock(&pull->lock);
    return true;
}

size_t pull_sink_read(const sink_t *sink, beam_sample_t *samples, size_t count)
{
    pull_sink_t *pull = sink->self;
    mutex_lock(&pull->lock);
    const size_t left = pull->count - pull->next;
    const size_t taken = count < left ? count : left;
    memcpy(samples, pull->samples + pull->next, taken * sizeof *samples);
    pull->next += taken;
    mutex_unlock(&pull->lock);
    return taken;
}

static device_status_t status(void *self)
{
    pull_sink_t *pull = self;
    mutex_lock(&pull->lock);
    const bool hungry = pull->next == pull->count;
    mutex_unlock(&pull->lock);
    return (device_status_t){ .hungry = hungry, .connected = true };
}

static laser_status_t laser_status(void *self)
{
    pull_sink_t *pull = self;
    bool dark = true;
    mutex_lock(&pull->lock);
    for (size_t i = pull->next; dark && i < pull->count; i++) {
        dark = !colour_is_lit(pull->samples[i].colour);
    }
    mutex_unlock(&pull->lock);
    return (laser_status_t){ .dark = dark };
}

// The positions stay, so that the mirrors reach the next frame as the planner meant them to.
static void blank(void *self)
{
    pull_sink_t *pull = self;
    mutex_lock(&pull->lock);
    for (size_t i = pull->next; i < pull->count; i++) {
        pull->samples[i].colour = (colour_t){ 0 };
    }
    mutex_unlock(&pull->lock);
}

static bool close_sink(void *self, problem_t *problem)
{
    (void)problem;
    free(self);
    return true;
}

static bool open_sink(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const sink_ops_t OPS = { .write = write_frame,
                                    .close = close_sink,
                                    .status = status,
                                    .laser_status = laser_status,
                                    .blank = blank };
    const size_t bytes = rig_max_frame_samples(desc->rig) * sizeof(beam_sample_t);
    pull_sink_t *pull = malloc(sizeof *pull + bytes);
    if (!pull) {
        return FAIL(problem, "out of memory");
    }
    *pull = (pull_sink_t){ .lock = MUTEX_INITIALIZER };
    *sink = (sink_t){ &OPS, pull };
    return true;
}

const sink_kind_t PULL_SINK_KIND = { "pull", .traits = SINK_DEVICE, .open = open_sink };
