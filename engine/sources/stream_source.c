#include "engine/sources/stream_source.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/list_feed.h"
#include "engine/sources/stream_reader.h"
#include "input/inspection.h"

static const char NO_FRAME[] =
    "standard input ended without a good frame; send lines of \"x0 y0 x1 y1\"";

typedef struct {
    const source_context_t *context;
    double fps;
    bool reduces;
    char frame_name[64];
    list_feed_t feed;
    thread_t thread;
    atomic_bool closing;

    // The beam's.
    double next_frame; // its number at `fps`
    double return_s;   // how long a run into files waits for a sender to come back
    double left_s;     // when the last one left
    bool ended;

    // The reading thread's.
    stream_reader_t reader;
    reduction_t reduction; // of the frame last read
    inspection_t inspection;
    findings_t told;
    bool has_frame;
} stream_source_t;

static void log_findings(stream_source_t *self, bool whole)
{
    findings_t findings = inspection_findings(&self->inspection, whole && self->has_frame);
    const findings_t left_out = stream_reader_findings(&self->reader);
    findings_merge(&findings, &left_out);
    findings_log(&self->told, &findings, self->reader.name, self->context);
}

// Waits for no more than about a tenth of a second. It inspects a frame that comes, and sends it.
static stream_event_t read_on(stream_source_t *self, problem_t *problem)
{
    const stream_event_t event = stream_reader_next(&self->reader, clock_now_s(), problem);
    if (event == STREAM_ENDED || event == STREAM_SENDER_LEFT) {
        log_findings(self, true);
    }
    if (event != STREAM_FRAME) {
        return event;
    }
    display_list_t *frame = stream_reader_frame(&self->reader);
    const double fps = self->fps > 0 ? self->fps : self->context->rig->refresh_max_hz;
    inspection_add_list(&self->inspection, frame, 1 / fps);
    self->has_frame = true;
    log_findings(self, false);
    if (self->reduces && !list_feed_reduce(&self->feed, frame, &self->reduction, problem)) {
        return STREAM_FAILED;
    }
    list_feed_send(&self->feed, frame);
    return STREAM_FRAME;
}

// A port has no end of its own. For files it ends once the senders of its frames stay away.
static bool is_deserted(const stream_source_t *self)
{
    const stream_reader_t *reader = &self->reader;
    return reader->listens && self->has_frame && !reader->at_end &&
           !stream_listener_has_sender(&reader->listener) &&
           clock_now_s() - self->left_s > self->return_s;
}

// Returns with a frame, at the end of the stream, or on a quit.
static bool wait_for_frame(stream_source_t *self, problem_t *problem)
{
    while (!self->ended && !source_is_quitting(self->context)) {
        const stream_event_t event = read_on(self, problem);
        if (event == STREAM_FRAME || event == STREAM_FAILED) {
            return event == STREAM_FRAME;
        }
        if (event == STREAM_SENDER_LEFT) {
            self->left_s = clock_now_s();
        } else {
            self->ended = event == STREAM_ENDED || is_deserted(self);
        }
    }
    return true;
}

static bool draw_every_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    const bool is_due =
        self->fps == 0 || frames_gone_by(time_s, self->fps, self->context->rig) >= self->next_frame;
    if (is_due && !wait_for_frame(self, problem)) {
        return false;
    }
    if (source_is_quitting(self->context)) {
        picture->ended = true;
        return true;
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
    picture->ended = self->ended && self->context->one_pass;
    return list_feed_draw(&self->feed, picture, problem);
}

static void keep_reading(void *argument)
{
    stream_source_t *self = argument;
    problem_t problem;
    stream_event_t event = STREAM_WAITING;
    while (event != STREAM_ENDED && event != STREAM_FAILED && !self->closing) {
        event = read_on(self, &problem);
        // Its long timeout is only for a link that is still open.
        if (event == STREAM_SENDER_LEFT && self->reader.format == STREAM_OF_BLENDER) {
            list_feed_cut_off(&self->feed);
        }
    }
    if (event == STREAM_ENDED && !self->has_frame) {
        report(&self->context->reporter, "%s", NO_FRAME);
    }
    if (event == STREAM_FAILED) {
        list_feed_cut_off(&self->feed);
        report(&self->context->reporter, "%s; no more frames are read", problem.text);
    }
}

static bool draw_newest_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    // An earlier frame is due too, since the time may have started again.
    const double frame = frames_gone_by(time_s, self->fps, self->context->rig);
    const bool is_due = self->fps == 0 || frame + 1 != self->next_frame;
    picture->repeat = true;
    if (is_due && list_feed_take(&self->feed)) {
        picture->repeat = false;
        self->next_frame = frame + 1;
    }
    return list_feed_draw(&self->feed, picture, problem);
}

static void destroy(stream_source_t *self)
{
    self->closing = true;
    thread_join(&self->thread);
    stream_reader_close(&self->reader);
    list_feed_free(&self->feed);
    free(self);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep, (void)problem;
    destroy(source);
    return true;
}

static void set_up(stream_source_t *self, const stream_source_desc_t *desc,
                   const source_context_t *context)
{
    const bool is_blender = self->reader.format == STREAM_OF_BLENDER;
    const double usual_timeout_s = is_blender ? BLENDER_USUAL_TIMEOUT_S : LIST_FEED_USUAL_TIMEOUT_S;
    self->context = context;
    self->fps = desc->fps;
    self->reduces = context->live || desc->for_live;
    self->return_s = desc->timeout_s > 0 ? desc->timeout_s : LIST_FEED_USUAL_TIMEOUT_S;
    self->inspection = inspection_make(context->rig);
    snprintf(self->frame_name, sizeof self->frame_name, "a frame of %s", self->reader.name);
    const list_feed_desc_t feed = {
        .context = context,
        .frame_name = self->frame_name,
        .timeout_s = desc->timeout_s > 0 ? desc->timeout_s : usual_timeout_s,
        .timeout_name = desc->timeout_name ? desc->timeout_name : "--timeout",
    };
    list_feed_init(&self->feed, feed);
}

bool stream_source_open(source_t *source, const stream_source_desc_t *desc,
                        const source_context_t *context, problem_t *problem)
{
    static const source_ops_t LIVE = { .draw = draw_newest_frame, .close = close_source };
    static const source_ops_t INTO_FILES = { .draw = draw_every_frame, .close = close_source };
    stream_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    if (!stream_reader_open(&self->reader, desc->port, desc->fd, context->reporter, problem)) {
        free(self);
        return false;
    }
    set_up(self, desc, context);
    if (context->live &&
        !thread_start(&self->thread, "stream-reader", keep_reading, self, problem)) {
        destroy(self);
        return false;
    }
    *source = (source_t){ .ops = context->live ? &LIVE : &INTO_FILES, .self = self };
    return true;
}
