#include "engine/sources/drawing_source.h"

#include <stdlib.h>

#include "engine/sources/drawing_watch.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"

static const double TURN_S = 8;

// A reduced model gets an edge for about this many of a refresh's samples.
enum { SAMPLES_AN_EDGE = 2, MODEL_MIN_EDGES = 600 };

typedef struct {
    const source_context_t *context;
    double fps; // as asked for, or 0
    bool every_frame;
    drawing_t drawing;
    drawing_watch_t *watch;
    double shown; // the number of the last frame, counting on through loops; -1 before the first

    beam_sample_t *raw_samples; // NULL unless playing raw
    size_t raw_next;            // the point at which a long raw frame goes on
} drawing_source_t;

// Whether it keeps the timing with which the file was recorded.
static bool is_recording(const drawing_source_t *self)
{
    return self->drawing.animation.ends_s && self->fps == 0;
}

static double frame_due(const drawing_source_t *self, double time_s)
{
    const rig_t *rig = self->context->rig;
    if (!is_recording(self)) {
        return frames_gone_by(time_s, self->fps > 0 ? self->fps : ANIMATION_USUAL_FPS, rig);
    }
    // Raw frames start on the very sample, and may be as short as one.
    const double slack_samples = self->raw_samples ? 0.5 : FRAME_SLACK_SAMPLES;
    return animation_frames_ended(&self->drawing.animation, time_s + slack_samples / rig->rate_hz);
}

// Moves on to the frame that is due, and returns its place in a loop of `count`.
static double advance(drawing_source_t *self, double time_s, double count, picture_t *picture)
{
    double frame = frame_due(self, time_s);
    if (self->context->one_pass) {
        if (count == 1) {
            frame = self->shown + 1;
        } else if (self->every_frame || !is_recording(self)) {
            frame = fmin(frame, self->shown + 1);
        }
        picture->ended = frame >= count;
    }
    picture->repeat = self->shown >= 0 && !picture->ended && (frame == self->shown || count == 1);
    self->shown = frame;
    return fmod(frame, count);
}

static void draw_model(drawing_source_t *self, double time_s, picture_t *picture)
{
    double turns = fmod(time_s / TURN_S, 1);
    if (self->fps > 0) {
        const double steps = ceil(TURN_S * self->fps);
        turns = advance(self, time_s, steps, picture) / steps;
    } else {
        picture->ended =
            self->context->one_pass && frames_gone_by(time_s, 1 / TURN_S, self->context->rig) >= 1;
    }
    wireframe_draw(&self->drawing.wireframe, (float)turns, &picture->list);
    picture->reduction = drawing_reduction(&self->drawing, 0);
}

static beam_sample_t raw_sample(const rig_t *rig, const segment_t *move)
{
    return rig_ready_made(rig, (beam_sample_t){ move->to, move->pen.colour }, true);
}

// A tiny frame goes round for up to this many samples, rather than have the beam thread run for
// each time.
static size_t raw_repeat_samples(const drawing_source_t *self, size_t frame)
{
    const rig_t *rig = self->context->rig;
    double samples = self->context->one_pass ? 0 : (float)rig->rate_hz / rig->refresh_max_hz;
    if (is_recording(self)) {
        samples =
            fmin(samples, rig->rate_hz * animation_frame_s(&self->drawing.animation, frame, 0));
    }
    return (size_t)samples;
}

// A frame is always played to its end, over several calls if it is longer than a refresh may be.
static void draw_raw(drawing_source_t *self, double time_s, picture_t *picture)
{
    const rig_t *rig = self->context->rig;
    const animation_t *animation = &self->drawing.animation;
    if (self->raw_next == 0) {
        advance(self, time_s, (double)animation->count, picture);
    } else {
        picture->repeat = true;
    }
    const size_t frame = (size_t)fmod(self->shown, (double)animation->count);
    const display_list_t *moves = &animation->frames[frame];
    const size_t room = rig_max_frame_samples(rig);
    const size_t shortest = raw_repeat_samples(self, frame);
    size_t count = 0;
    do {
        self->raw_samples[count++] = raw_sample(rig, &moves->segments[self->raw_next]);
        self->raw_next = (self->raw_next + 1) % moves->count;
    } while (count < room && (self->raw_next > 0 || count + moves->count <= shortest));
    picture->samples = self->raw_samples;
    picture->sample_count = count;
    picture->cycle_samples = moves->count;
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    drawing_source_t *self = source;
    const animation_t *animation = &self->drawing.animation;
    const bool reloaded =
        self->watch && self->raw_next == 0 && drawing_watch_update(self->watch, &self->drawing);
    if (animation->count == 0) {
        draw_model(self, time_s, picture);
    } else if (self->raw_samples) {
        draw_raw(self, time_s, picture);
    } else {
        const size_t frame = (size_t)advance(self, time_s, (double)animation->count, picture);
        display_list_append(&picture->list, &animation->frames[frame]);
        picture->reduction = drawing_reduction(&self->drawing, frame);
    }
    picture->repeat &= !reloaded;
    return !picture->list.overflowed || FAIL(problem, "out of memory");
}

static void destroy(drawing_source_t *self)
{
    drawing_watch_stop(self->watch);
    drawing_free(&self->drawing);
    free(self->raw_samples);
    free(self);
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep;
    (void)problem;
    destroy(source);
    return true;
}

static bool load(drawing_source_t *self, const drawing_desc_t *desc, problem_t *problem)
{
    const source_context_t *context = self->context;
    const size_t edges = rig_max_frame_samples(context->rig) / SAMPLES_AN_EDGE;
    const size_t budget = reduce_budget(context->rig);
    const drawing_options_t options = {
        .rig = *context->rig,
        .fps = desc->fps,
        .budget = budget,
        .model_target = (size_t)clampf((float)edges, MODEL_MIN_EDGES, (float)budget),
        .whole_vec = !context->live && !desc->for_live,
        .raw = desc->raw,
    };
    if (desc->raw) {
        self->raw_samples = calloc(rig_max_frame_samples(context->rig), sizeof(beam_sample_t));
        if (!self->raw_samples) {
            return FAIL(problem, "out of memory");
        }
    }
    if (!desc->path) {
        return drawing_from_text(&self->drawing, desc->text, &options, &context->reporter, problem);
    }
    if (!context->live) {
        return drawing_load(&self->drawing, desc->path, &options, problem);
    }
    self->watch =
        drawing_watch_start(&self->drawing, desc->path, &options, context->reporter, problem);
    return self->watch != NULL;
}

bool drawing_source_open(source_t *source, const drawing_desc_t *desc,
                         const source_context_t *context, problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    drawing_source_t *self = malloc(sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    *self = (drawing_source_t){
        .context = context, .fps = desc->fps, .every_frame = desc->every_frame, .shown = -1
    };
    if (!load(self, desc, problem)) {
        destroy(self);
        return false;
    }
    if (self->drawing.remark.text[0]) {
        report(&context->reporter, "%s", self->drawing.remark.text);
    }
    findings_t told = { 0 };
    findings_log(&told, &self->drawing.findings, desc->path ? desc->path : "the text", context);
    *source = (source_t){ .ops = &OPS, .self = self };
    if (is_recording(self)) {
        source->length_s = self->drawing.animation.ends_s[self->drawing.animation.count - 1];
    }
    return true;
}

void drawing_source_set_fps(const source_t *source, double fps)
{
    drawing_source_t *self = source->self;
    self->fps = fps;
}
