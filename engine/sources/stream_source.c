#include "engine/sources/stream_source.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/list_feed.h"
#include "input/inspection.h"
#include "input/vec_stream.h"

static const char NO_FRAME[] =
    "standard input ended without a good frame; send lines of \"x0 y0 x1 y1\"";

typedef struct {
    const source_context_t *context;
    stream_source_desc_t desc;
    list_feed_t feed;
    double next_frame; // its number at desc.fps
    thread_t reader;
    atomic_bool closing;

    // The reading thread's.
    vec_stream_t stream;
    reduction_t reduction; // of the frame last read
    inspection_t inspection;
    findings_t told;
    bool has_frame;
} stream_source_t;

static bool frame_is_due(const stream_source_t *self, double time_s)
{
    return self->desc.fps == 0 ||
           frames_gone_by(time_s, self->desc.fps, self->context->rig) >= self->next_frame;
}

static void log_findings(stream_source_t *self, bool whole)
{
    findings_t findings = inspection_findings(&self->inspection, whole && self->has_frame);
    findings.of[FINDING_STREAM_FRAME].count = self->stream.bad_frames;
    findings_log(&self->told, &findings, "standard input", self->context);
}

// Waits for no more than about a tenth of a second. It inspects a frame that comes, and sends it.
static stream_event_t read_on(stream_source_t *self, problem_t *problem)
{
    const stream_event_t event = vec_stream_next(&self->stream, clock_now_s(), problem);
    if (event == STREAM_ENDED) {
        log_findings(self, true);
    }
    if (event != STREAM_FRAME) {
        return event;
    }
    display_list_t *frame = &self->stream.reader.frame;
    const double fps = self->desc.fps > 0 ? self->desc.fps : self->context->rig->refresh_max_hz;
    inspection_add_list(&self->inspection, frame, 1 / fps);
    self->has_frame = true;
    log_findings(self, false);
    const bool reduces = self->context->live || self->desc.for_live;
    if (reduces && !list_feed_reduce(&self->feed, frame, &self->reduction, problem)) {
        return STREAM_FAILED;
    }
    list_feed_send(&self->feed, frame);
    return STREAM_FRAME;
}

static bool draw_every_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    stream_event_t event = STREAM_WAITING;
    while (event == STREAM_WAITING && frame_is_due(self, time_s)) {
        event = read_on(self, problem);
    }
    if (event == STREAM_FAILED) {
        return false;
    }
    if (!self->has_frame) {
        return FAIL(problem, "%s", NO_FRAME);
    }
    const bool is_new = list_feed_take(&self->feed);
    if (is_new) {
        self->next_frame++;
    }
    picture->repeat = !is_new;
    picture->reduction = self->reduction;
    picture->ended = event == STREAM_ENDED && self->context->one_pass;
    return list_feed_draw(&self->feed, picture, problem);
}

static void keep_reading(void *argument)
{
    stream_source_t *self = argument;
    problem_t problem;
    stream_event_t event = STREAM_WAITING;
    while (event != STREAM_ENDED && event != STREAM_FAILED && !self->closing) {
        event = read_on(self, &problem);
    }
    if (event == STREAM_ENDED && !self->has_frame) {
        report(&self->context->reporter, "%s", NO_FRAME);
    }
    if (event == STREAM_FAILED) {
        report(&self->context->reporter, "%s; no more frames are read", problem.text);
    }
}

static bool draw_newest_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    picture->repeat = true;
    if (frame_is_due(self, time_s) && list_feed_take(&self->feed)) {
        picture->repeat = false;
        self->next_frame = frames_gone_by(time_s, self->desc.fps, self->context->rig) + 1;
    }
    return list_feed_draw(&self->feed, picture, problem);
}

static void destroy(stream_source_t *self)
{
    self->closing = true;
    thread_join(&self->reader);
    vec_stream_close(&self->stream);
    list_feed_free(&self->feed);
    free(self);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep, (void)problem;
    destroy(source);
    return true;
}

bool stream_source_open(source_t *source, const stream_source_desc_t *desc,
                        const source_context_t *context, problem_t *problem)
{
    static const source_ops_t LIVE = { .draw = draw_newest_frame, .close = close_source };
    static const source_ops_t INTO_FILES = { .draw = draw_every_frame, .close = close_source };
    if (desc->port) {
        return FAIL(problem, "this build cannot listen for a stream");
    }
    stream_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    self->context = context;
    self->desc = *desc;
    self->inspection = inspection_make(context->rig);
    self->stream.fd = desc->fd;
    self->stream.reporter = context->reporter;
    list_feed_init(&self->feed,
                   (list_feed_desc_t){ .context = context,
                                       .frame_name = "a frame of standard input",
                                       .timeout_s = desc->timeout_s > 0 ? desc->timeout_s
                                                                        : LIST_FEED_USUAL_TIMEOUT_S,
                                       .timeout_name = "--timeout" });
    if (context->live &&
        !thread_start(&self->reader, "stream-reader", keep_reading, self, problem)) {
        destroy(self);
        return false;
    }
    *source = (source_t){ .ops = context->live ? &LIVE : &INTO_FILES, .self = self };
    return true;
}
