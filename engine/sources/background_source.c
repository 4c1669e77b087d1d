#include "engine/sources/background_source.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/thread.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/list_feed.h"

static const double PATIENCE_S = 0.003;

// A source that has fallen behind makes up this much at a time, and forgets what is beyond the
// longest step. Otherwise a slow one would be asked for ever more.
static const double CATCH_UP_S = 1.0 / 30, LONGEST_STEP_S = 0.25;
enum { MOST_INPUTS = TICKS_PER_SECOND / 4 + 2 };

// A picture from before such a break, as from an item's last turn in a show, is not drawn.
static const double BREAK_S = 0.5;

typedef enum { JOB_NONE, JOB_GIVEN, JOB_DONE } job_state_t;

typedef struct {
    picture_t picture;
    problem_t error; // which the picture points to
    bool drew;
    problem_t problem; // if it did not
    double took_s;
} outcome_t;

typedef struct {
    source_t inner;
    input_feed_t players;
    bool feeds_laser;
    thread_t thread;
    atomic_bool closing;

    mutex_t lock; // guards `state`, which says whose the job is
    condition_t changed;
    job_state_t state;
    struct {
        double time_s;
        tick_input_t inputs[MOST_INPUTS];
        size_t input_count, inputs_taken;
        outcome_t *outcome;
    } job;

    // The beam's.
    outcome_t outcomes[2], *shown;
    double beam_time_s, forgotten_s;
    double called_at_s, answered_at_s; // by the system clock
} background_t;

static tick_input_t next_input(void *context)
{
    background_t *self = context;
    if (self->job.inputs_taken == self->job.input_count) {
        return (tick_input_t){ 0 };
    }
    return self->job.inputs[self->job.inputs_taken++];
}

static void do_job(background_t *self)
{
    outcome_t *outcome = self->job.outcome;
    picture_t *picture = &outcome->picture;
    const double began_s = clock_now_s();
    picture_clear(picture);
    outcome->drew =
        self->inner.ops->draw(self->inner.self, self->job.time_s, picture, &outcome->problem);
    if (picture->error) {
        outcome->error = *picture->error;
        picture->error = &outcome->error;
    }
    outcome->took_s = clock_now_s() - began_s;
}

static void work(void *argument)
{
    background_t *self = argument;
    mutex_lock(&self->lock);
    while (!self->closing) {
        if (self->state != JOB_GIVEN) {
            condition_wait(&self->changed, &self->lock);
            continue;
        }
        mutex_unlock(&self->lock);
        do_job(self);
        mutex_lock(&self->lock);
        self->state = JOB_DONE;
        condition_signal(&self->changed);
    }
    mutex_unlock(&self->lock);
}

static void give_job(background_t *self, double time_s)
{
    const double reached_s = self->job.time_s;
    const double owed_s = time_s - self->forgotten_s - reached_s;
    const double step_s = fmin(fmax(time_s - self->beam_time_s, CATCH_UP_S), LONGEST_STEP_S);
    self->forgotten_s += fmax(owed_s - LONGEST_STEP_S, 0);
    self->job.time_s = fmax(reached_s, fmin(time_s - self->forgotten_s, reached_s + step_s));
    self->job.input_count = (size_t)(ticks_gone_by(self->job.time_s) - ticks_gone_by(reached_s));
    self->job.inputs_taken = 0;
    for (size_t i = 0; i < self->job.input_count; i++) {
        self->job.inputs[i] = input_feed_next(&self->players);
    }
    self->job.outcome = &self->outcomes[self->shown == &self->outcomes[0]];
    self->state = JOB_GIVEN;
    condition_signal(&self->changed);
}

static void take_outcome(background_t *self)
{
    if (self->state == JOB_DONE) {
        self->shown = self->job.outcome;
        self->answered_at_s = clock_now_s();
        self->state = JOB_NONE;
    }
}

static void await_outcome(background_t *self)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    while (self->state == JOB_GIVEN && clock_now_s() < end_s) {
        condition_wait_at_most(&self->changed, &self->lock, fmax(end_s - clock_now_s(), 0));
    }
    take_outcome(self);
}

static void move_on(background_t *self, double time_s)
{
    mutex_lock(&self->lock);
    take_outcome(self);
    if (clock_now_s() > self->called_at_s + BREAK_S) {
        display_list_clear(&self->shown->picture.list);
    }
    if (self->state == JOB_NONE && self->shown->drew) {
        give_job(self, time_s);
        if (self->shown->took_s < PATIENCE_S) {
            await_outcome(self);
        }
    }
    mutex_unlock(&self->lock);
    self->beam_time_s = time_s;
    self->called_at_s = clock_now_s();
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    background_t *self = source;
    move_on(self, time_s);
    const outcome_t *shown = self->shown;
    if (!shown->drew) {
        *problem = shown->problem;
        return false;
    }
    const display_list_t own_list = picture->list;
    *picture = shown->picture;
    picture->list = own_list;
    if (!self->feeds_laser || clock_now_s() < self->answered_at_s + LIST_FEED_USUAL_TIMEOUT_S) {
        display_list_append(&picture->list, &shown->picture.list);
    }
    if (picture->list.overflowed) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    background_t *self = source;
    mutex_lock(&self->lock);
    self->closing = true;
    condition_signal(&self->changed);
    mutex_unlock(&self->lock);
    thread_join(&self->thread);
    const bool closed = self->inner.ops->close(self->inner.self, keep, problem);
    for (size_t i = 0; i < COUNT_OF(self->outcomes); i++) {
        display_list_free(&self->outcomes[i].picture.list);
    }
    free(self);
    return closed;
}

bool background_source_wrap(source_t *source, source_context_t *context, problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    if (!context->live) {
        return true;
    }
    background_t *self = malloc(sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    *self = (background_t){ .inner = *source,
                            .players = context->input,
                            .feeds_laser = rig_traits(context->rig)->hazardous,
                            .lock = MUTEX_INITIALIZER,
                            .changed = CONDITION_INITIALIZER,
                            .outcomes[0] = { .picture.is_awaited = true, .drew = true },
                            .shown = &self->outcomes[0] };
    if (!thread_start(&self->thread, "script", work, self, problem)) {
        free(self);
        return false;
    }
    context->input = (input_feed_t){ next_input, self };
    context->quit = &self->closing;
    source->ops = &OPS;
    source->self = self;
    return true;
}
