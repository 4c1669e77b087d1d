#include "input/svg/helper/timeline.h"

#include <math.h>
#include <string.h>

#include "input/svg/helper/smil.h"

// Loops that do not come round together are played for this long, or for a few of the longest.
static const moment_t LONGEST_BEAT = 60 * (moment_t)MOMENTS_A_SECOND;
enum { PASSES_TO_REPEAT = 3 };

// At one moment, they are taken in this order.
typedef enum { EVENT_END, EVENT_STOP, EVENT_BEGIN, EVENT_STEP } event_kind_t;

typedef struct runner runner_t;

typedef struct {
    moment_t time;
    event_kind_t kind;
    runner_t *runner;
    guint64 hash;
} event_t;

typedef struct {
    runner_t *runner;
    const cue_t *cue;
} follower_t;

// A track as it runs.
struct runner {
    const track_t *track;
    guint number, slot;
    GArray *followers; // that take cues from it, or NULL
    bool needed, has_begun, active;
    moment_t began, pass_began, last_event;
    guint step;
    const char *value;
    GList link; // in its slot's stack, while it has an effect
    GSequenceIter *next_step, *end;
};

// The tracks that have an effect on a slot, of which the last to begin wins.
typedef struct {
    GQueue runners;
    const char *value;
} layers_t;

typedef struct {
    timeline_t *timeline;
    runner_t *runners;
    layers_t *stacks;
    GSequence *events;
    moment_t now;
    // The sums of the hashes of the events, of those times their times, and of the values shown.
    guint64 event_sum, timed_sum, value_sum;
    moment_t last_cue, last_first_begin, longest_pass;
    size_t event_count;
} clockwork_t;

guint64 timeline_hash(guint64 a, guint64 b)
{
    guint64 hash = (a + 1) * 0x9e3779b97f4a7c15U + b;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9U;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111ebU;
    return hash ^ hash >> 31;
}

static int by_time(const void *a, const void *b, void *unused)
{
    (void)unused;
    const event_t *first = a, *second = b;
    if (first->time != second->time) {
        return first->time < second->time ? -1 : 1;
    }
    if (first->kind != second->kind) {
        return first->kind < second->kind ? -1 : 1;
    }
    return (first->runner > second->runner) - (first->runner < second->runner);
}

static GSequenceIter *schedule(clockwork_t *work, runner_t *runner, event_kind_t kind,
                               moment_t time)
{
    const guint64 detail = kind == EVENT_STEP ? EVENT_STEP + runner->step : kind;
    const event_t event = { time, kind, runner, timeline_hash(runner->number, detail) };
    work->event_sum += event.hash;
    work->timed_sum += event.hash * (guint64)time;
    work->event_count++;
    return g_sequence_insert_sorted(work->events, g_memdup2(&event, sizeof event), by_time, NULL);
}

static void cancel(clockwork_t *work, GSequenceIter **place)
{
    if (*place) {
        const event_t *event = g_sequence_get(*place);
        work->event_sum -= event->hash;
        work->timed_sum -= event->hash * (guint64)event->time;
        g_sequence_remove(*place);
        *place = NULL;
    }
}

// Brings a runner's slot up to date. `on_top` puts it above the others, and `!has_effect` takes it
// out.
static void show(clockwork_t *work, runner_t *runner, bool has_effect, bool on_top)
{
    if (!runner->track->target) {
        return;
    }
    layers_t *stack = &work->stacks[runner->slot];
    if (runner->link.data && (on_top || !has_effect)) {
        g_queue_unlink(&stack->runners, &runner->link);
        runner->link.data = NULL;
    }
    if (has_effect && !runner->link.data) {
        runner->link.data = runner;
        g_queue_push_tail_link(&stack->runners, &runner->link);
    }
    const runner_t *top = g_queue_peek_tail(&stack->runners);
    const change_t change = { work->now, runner->slot, top ? top->value : NULL };
    if (change.value != stack->value) {
        work->value_sum += timeline_hash(runner->slot, (guintptr)change.value) -
                           timeline_hash(runner->slot, (guintptr)stack->value);
        stack->value = change.value;
        g_array_append_val(work->timeline->changes, change);
    }
}

static const step_t *step_of(const track_t *track, guint index)
{
    return &g_array_index(track->steps, step_t, index);
}

static void take_step(clockwork_t *work, runner_t *runner, bool on_top)
{
    const track_t *track = runner->track;
    if (track->steps->len == 0) {
        return;
    }
    runner->value = step_of(track, runner->step)->value;
    show(work, runner, true, on_top);
    const bool moves = track->steps->len > 1 && step_of(track, 1)->at < 1;
    if (!moves || track->duration == 0 || track->duration == FOREVER) {
        return;
    }
    runner->step++;
    if (runner->step == track->steps->len || step_of(track, runner->step)->at >= 1) {
        runner->step = 0;
        runner->pass_began += track->duration;
    }
    const moment_t within = llround(step_of(track, runner->step)->at * (double)track->duration);
    runner->next_step = schedule(work, runner, EVENT_STEP, runner->pass_began + within);
}

static void cue_followers(clockwork_t *work, const runner_t *runner, bool from_end)
{
    for (guint i = 0; runner->followers && i < runner->followers->len; i++) {
        const follower_t *follower = &g_array_index(runner->followers, follower_t, i);
        if (follower->cue->from_end == from_end) {
            schedule(work, follower->runner, follower->cue->stops ? EVENT_STOP : EVENT_BEGIN,
                     work->now + follower->cue->offset);
        }
    }
}

static void finish(clockwork_t *work, runner_t *runner)
{
    const track_t *track = runner->track;
    if (!runner->active) {
        return;
    }
    runner->active = false;
    cancel(work, &runner->next_step);
    cancel(work, &runner->end);
    const bool is_whole =
        track->duration == 0 || (work->now - runner->began) % track->duration == 0;
    if (is_whole && track->steps->len > 0) {
        runner->value = step_of(track, track->steps->len - 1)->value;
    }
    show(work, runner, track->freezes, false);
    cue_followers(work, runner, true);
}

static void begin(clockwork_t *work, runner_t *runner)
{
    const track_t *track = runner->track;
    if (runner->has_begun && runner->began == work->now) {
        return;
    }
    finish(work, runner);
    if (!runner->has_begun) {
        work->last_first_begin = work->now;
        const moment_t pass = track->active < FOREVER ? track->active : track->duration;
        work->longest_pass = MAX(work->longest_pass, pass < FOREVER ? pass : 0);
    }
    runner->has_begun = true;
    runner->active = true;
    runner->began = work->now;
    runner->pass_began = work->now;
    runner->step = 0;
    take_step(work, runner, true);
    if (track->active < FOREVER) {
        runner->end = schedule(work, runner, EVENT_END, work->now + track->active);
    }
    cue_followers(work, runner, false);
}

// FOREVER if nothing is to come.
static moment_t next_moment(const clockwork_t *work)
{
    GSequenceIter *first = g_sequence_get_begin_iter(work->events);
    return g_sequence_iter_is_end(first) ? FOREVER : ((const event_t *)g_sequence_get(first))->time;
}

static bool is_overworked(const clockwork_t *work)
{
    return work->event_count > TIMELINE_MOST_EVENTS;
}

static void run_next_moment(clockwork_t *work)
{
    work->now = next_moment(work);
    while (next_moment(work) == work->now && !is_overworked(work)) {
        GSequenceIter *first = g_sequence_get_begin_iter(work->events);
        const event_t event = *(const event_t *)g_sequence_get(first);
        runner_t *runner = event.runner;
        runner->next_step = runner->next_step == first ? NULL : runner->next_step;
        runner->end = runner->end == first ? NULL : runner->end;
        runner->last_event = work->now;
        cancel(work, &first);
        if (event.kind == EVENT_BEGIN) {
            begin(work, runner);
        } else if (event.kind == EVENT_STEP) {
            take_step(work, runner, false);
        } else {
            finish(work, runner);
        }
    }
}

// Runs until all is as it once was, and returns the time since then; or 0 if it comes to an end.
static moment_t find_period(clockwork_t *work)
{
    GHashTable *seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    moment_t period = 0;
    while (period == 0 && next_moment(work) < FOREVER && !is_overworked(work)) {
        run_next_moment(work);
        // The hash of the state, whose events count from now, and when it was.
        const guint64 ahead = work->timed_sum - work->event_sum * (guint64)work->now;
        const gint64 state[] = { (gint64)(ahead + work->event_sum + work->value_sum), work->now };
        const gint64 *earlier = g_hash_table_lookup(seen, state);
        const moment_t settled = MAX(work->last_first_begin, 0);
        const moment_t beat = MAX(LONGEST_BEAT, PASSES_TO_REPEAT * (settled + work->longest_pass));
        if (earlier) {
            period = work->now - earlier[1];
        } else if (work->now > settled + beat && work->now > work->last_cue &&
                   next_moment(work) < FOREVER) {
            period = work->now - settled;
        } else {
            g_hash_table_add(seen, g_memdup2(state, sizeof state));
        }
    }
    g_hash_table_destroy(seen);
    return period;
}

// What ends by showing something shows it for as long as what came before.
static moment_t end_of_one_pass(const GArray *list, moment_t last)
{
    const change_t *changes = (const change_t *)list->data;
    bool shows_more = false;
    guint i = list->len;
    for (; i > 0 && changes[i - 1].time == last; i--) {
        shows_more |= changes[i - 1].value != NULL;
    }
    const moment_t before = i > 0 ? MAX(changes[i - 1].time, 0) : 0;
    return MAX(shows_more ? 2 * last - before : last, 0);
}

// A loop starts where the document's own clock would have it, once all its tracks have begun.
static void choose_span(clockwork_t *work)
{
    timeline_t *timeline = work->timeline;
    const moment_t period = find_period(work);
    if (period == 0) {
        timeline->end = end_of_one_pass(timeline->changes, work->now);
        return;
    }
    timeline->start = (MAX(work->now - period, 0) + period - 1) / period * period;
    timeline->end = timeline->start + period;
    while (next_moment(work) < timeline->end && !is_overworked(work)) {
        run_next_moment(work);
    }
}

static guint hash_slot(const void *data)
{
    const track_t *track = ((const runner_t *)data)->track;
    return g_direct_hash(track->target) + g_str_hash(track->attribute);
}

static gboolean share_a_slot(const void *a, const void *b)
{
    const track_t *first = ((const runner_t *)a)->track, *second = ((const runner_t *)b)->track;
    return first->target == second->target && strcmp(first->attribute, second->attribute) == 0;
}

static void give_slot(clockwork_t *work, GHashTable *holders, runner_t *runner)
{
    const runner_t *holder = g_hash_table_lookup(holders, runner);
    runner->slot = holder ? holder->slot : work->timeline->slots->len;
    if (!holder) {
        const slot_t slot = { runner->track->target, runner->track->attribute };
        g_array_append_val(work->timeline->slots, slot);
        g_hash_table_add(holders, runner);
    }
}

// Schedules a runner's cues or leaves them with their sources, which it adds to those `needed`.
static void take_cues(clockwork_t *work, GHashTable *by_owner, runner_t *runner, GPtrArray *needed)
{
    for (guint i = 0; i < runner->track->cues->len; i++) {
        const cue_t *cue = &g_array_index(runner->track->cues, cue_t, i);
        runner_t *source = g_hash_table_lookup(by_owner, cue->source);
        if (!source) {
            schedule(work, runner, cue->stops ? EVENT_STOP : EVENT_BEGIN, cue->offset);
            work->last_cue = MAX(work->last_cue, cue->offset);
            continue;
        }
        if (!source->followers) {
            source->followers = g_array_new(FALSE, FALSE, sizeof(follower_t));
        }
        g_array_append_vals(source->followers, &(follower_t){ runner, cue }, 1);
        if (!source->needed) {
            source->needed = true;
            g_ptr_array_add(needed, source);
        }
    }
}

static void wind_up(clockwork_t *work, const GPtrArray *tracks)
{
    GHashTable *by_owner = g_hash_table_new(NULL, NULL);
    GHashTable *holders = g_hash_table_new(hash_slot, share_a_slot);
    GPtrArray *needed = g_ptr_array_new();
    for (guint i = 0; i < tracks->len; i++) {
        const track_t *track = tracks->pdata[i];
        runner_t *runner = &work->runners[i];
        *runner = (runner_t){ .track = track, .number = i, .needed = track->target != NULL };
        g_hash_table_insert(by_owner, track->owner, runner);
        if (runner->needed) {
            give_slot(work, holders, runner);
            g_ptr_array_add(needed, runner);
        }
        if (track->waits) {
            runner->value = step_of(track, 0)->value;
            show(work, runner, true, true);
        }
    }
    for (guint i = 0; i < needed->len; i++) {
        take_cues(work, by_owner, needed->pdata[i], needed);
    }
    g_ptr_array_unref(needed);
    g_hash_table_destroy(holders);
    g_hash_table_destroy(by_owner);
}

// An opening that is over before the loop starts is not played.
static void mark_played(const clockwork_t *work, const runner_t *runner)
{
    const track_t *track = runner->track;
    const bool is_over =
        runner->last_event > 0 && runner->last_event + runner->active <= work->timeline->start;
    const bool only_cues = runner->needed && !track->attribute;
    const bool played = runner->has_begun && (only_cues || (track->target && !is_over));
    track->owner->played = played && (smil_is_animation(track->owner) || track->owner->played);
}

bool timeline_run(timeline_t *timeline, const GPtrArray *tracks, problem_t *problem)
{
    *timeline = (timeline_t){ .slots = g_array_new(FALSE, FALSE, sizeof(slot_t)),
                              .changes = g_array_new(FALSE, FALSE, sizeof(change_t)) };
    clockwork_t work = { .timeline = timeline,
                         .runners = g_new(runner_t, tracks->len + 1),
                         .stacks = g_new0(layers_t, tracks->len + 1),
                         .events = g_sequence_new(g_free),
                         .now = -FOREVER };
    wind_up(&work, tracks);
    work.now = 0;
    choose_span(&work);
    for (guint i = 0; i < tracks->len; i++) {
        mark_played(&work, &work.runners[i]);
        g_clear_pointer(&work.runners[i].followers, g_array_unref);
    }
    g_sequence_free(work.events);
    g_free(work.stacks);
    g_free(work.runners);
    if (is_overworked(&work)) {
        return FAIL(problem, "its animation passes the limit of %d changes; shorten it",
                    TIMELINE_MOST_EVENTS);
    }
    return true;
}

void timeline_free(timeline_t *timeline)
{
    g_clear_pointer(&timeline->slots, g_array_unref);
    g_clear_pointer(&timeline->changes, g_array_unref);
}
