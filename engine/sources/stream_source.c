// stream_source.c: .vec frames from a pipe. Live, a thread reads as fast as the writer writes and
// the beam takes the newest frame. Into files, the beam thread reads each frame as it needs it.
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "engine/sources/drawing_source.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"
#include "input/inspection.h"
#include "input/vec_stream.h"

static const char NO_FRAME[] =
    "standard input ended without a good frame; send lines of \"x0 y0 x1 y1\"";

typedef struct {
    display_list_t list;
    double came_s; // by the system clock
} arrival_t;

typedef struct {
    const source_context_t *context;
    stream_desc_t desc;
    vec_stream_t stream;

    reduction_t reduction;    // of the frame last read; these five are the reading thread's
    size_t heaviest_reported; // in segments
    inspection_t inspection;
    findings_t told;
    bool has_frame;

    arrival_t showing;
    double next_frame; // its number at desc.fps; 0 until one has come
    bool timed_out;

    pthread_t reader;
    atomic_bool stop;
    mutex_t lock; // guards the next two
    arrival_t newest;
    bool newest_is_unseen;
} stream_source_t;

static void swap_lists(display_list_t *a, display_list_t *b)
{
    const display_list_t was_a = *a;
    *a = *b;
    *b = was_a;
}

static bool frame_is_due(const stream_source_t *self, double time_s)
{
    return self->desc.fps == 0 ||
           frames_gone_by(time_s, self->desc.fps, self->context->rig) >= self->next_frame;
}

static bool show(const stream_source_t *self, picture_t *picture, problem_t *problem)
{
    display_list_append(&picture->list, &self->showing.list);
    return !picture->list.overflowed || FAIL(problem, "out of memory");
}

// Says by how much it reduces the first heavy frame, and any that is far heavier.
static bool reduce_frame(stream_source_t *self, problem_t *problem)
{
    reduction_t *reduction = &self->reduction;
    if (!reduce_list(&self->stream.reader.frame, reduce_budget(self->context->rig), reduction,
                     problem)) {
        return false;
    }
    if (reduction_is_lossy(reduction) && reduction->before > 2 * self->heaviest_reported) {
        self->heaviest_reported = reduction->before;
        problem_t message;
        reduction_describe(reduction, "a frame of standard input", &message);
        report(&self->context->reporter, "%s", message.text);
    }
    return true;
}

static void log_findings(stream_source_t *self, bool whole)
{
    findings_t findings = inspection_findings(&self->inspection, whole && self->has_frame);
    findings.of[FINDING_STREAM_FRAME].count = self->stream.bad_frames;
    findings_log(&self->told, &findings, "standard input", self->context);
}

// Waits for no more than about a tenth of a second, and inspects what comes.
static stream_event_t read_on(stream_source_t *self, problem_t *problem)
{
    const stream_event_t event = vec_stream_next(&self->stream, clock_now_s(), problem);
    if (event == STREAM_FRAME) {
        const double fps = self->desc.fps > 0 ? self->desc.fps : self->context->rig->refresh_max_hz;
        inspection_add_list(&self->inspection, &self->stream.reader.frame, 1 / fps);
        self->has_frame = true;
    }
    if (event == STREAM_FRAME || event == STREAM_ENDED) {
        log_findings(self, event == STREAM_ENDED);
    }
    return event;
}

static bool draw_every_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    picture->repeat = true;
    picture->reduction = self->reduction;
    if (!frame_is_due(self, time_s)) {
        return show(self, picture, problem);
    }
    stream_event_t event;
    do {
        event = read_on(self, problem);
    } while (event == STREAM_WAITING);

    if (event == STREAM_FRAME) {
        if (self->desc.for_live && !reduce_frame(self, problem)) {
            return false;
        }
        picture->reduction = self->reduction;
        swap_lists(&self->showing.list, &self->stream.reader.frame);
        self->next_frame++;
        picture->repeat = false;
    } else if (event == STREAM_FAILED) {
        return false;
    } else if (self->next_frame == 0) {
        return FAIL(problem, "%s", NO_FRAME);
    }
    picture->ended = event == STREAM_ENDED && self->context->one_pass;
    return show(self, picture, problem);
}

static bool publish(stream_source_t *self, problem_t *problem)
{
    if (!reduce_frame(self, problem)) {
        return false;
    }
    mutex_lock(&self->lock);
    swap_lists(&self->newest.list, &self->stream.reader.frame);
    self->newest.came_s = clock_now_s();
    self->newest_is_unseen = true;
    mutex_unlock(&self->lock);
    return true;
}

static void *keep_reading(void *argument)
{
    stream_source_t *self = argument;
    problem_t problem;
    for (stream_event_t event = STREAM_WAITING; event != STREAM_ENDED && !self->stop;) {
        event = read_on(self, &problem);
        if (event == STREAM_ENDED && !self->has_frame) {
            report(&self->context->reporter, "%s", NO_FRAME);
        }
        if (event == STREAM_FAILED || (event == STREAM_FRAME && !publish(self, &problem))) {
            report(&self->context->reporter, "%s; no more frames are read", problem.text);
            break;
        }
    }
    return NULL;
}

static bool draw_newest_frame(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    stream_source_t *self = source;
    picture->repeat = true;
    if (mutex_try(&self->lock)) {
        self->showing.came_s = self->newest.came_s;
        if (self->newest_is_unseen && frame_is_due(self, time_s)) {
            swap_lists(&self->showing.list, &self->newest.list);
            self->newest_is_unseen = picture->repeat = false;
            self->next_frame = frames_gone_by(time_s, self->desc.fps, self->context->rig) + 1;
        }
        mutex_unlock(&self->lock);
    }
    const bool timed_out = self->context->rig->kind == RIG_LASER && self->next_frame > 0 &&
                           clock_now_s() - self->showing.came_s > self->desc.timeout_s;
    if (timed_out && !self->timed_out) {
        report(
            &self->context->reporter,
            "no frame has come for %g s, so the laser is dark until one does; --timeout sets this",
            self->desc.timeout_s);
    }
    self->timed_out = timed_out;
    return timed_out || show(self, picture, problem);
}

static void destroy(stream_source_t *self)
{
    vec_stream_close(&self->stream);
    display_list_free(&self->showing.list);
    display_list_free(&self->newest.list);
    free(self);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep;
    (void)problem;
    stream_source_t *self = source;
    if (self->context->live) {
        self->stop = true;
        pthread_join(self->reader, NULL);
    }
    destroy(self);
    return true;
}

bool stream_source_open(source_t *source, const stream_desc_t *desc,
                        const source_context_t *context, problem_t *problem)
{
    static const source_ops_t LIVE = { .draw = draw_newest_frame, .close = close_source };
    static const source_ops_t INTO_FILES = { .draw = draw_every_frame, .close = close_source };
    stream_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    self->context = context;
    self->desc = *desc;
    self->inspection = inspection_make(context->rig);
    self->stream.fd = desc->fd;
    self->stream.reporter = context->reporter;
    self->lock = (mutex_t)MUTEX_INITIALIZER;
    if (context->live && pthread_create(&self->reader, NULL, keep_reading, self) != 0) {
        destroy(self);
        return FAIL(problem, "cannot start a thread");
    }
    *source = (source_t){ .ops = context->live ? &LIVE : &INTO_FILES, .self = self };
    return true;
}
