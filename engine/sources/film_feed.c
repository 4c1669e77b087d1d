#include "engine/sources/film_feed.h"

#include <stdlib.h>
#include <string.h>

#include "base/ring.h"
#include "base/thread.h"
#include "input/inspection.h"

// A computer that is too slow traces fewer frames, but at least one in this many.
enum { MOST_HURRIED = 8, LEAST_AHEAD = 8, MOST_AHEAD = FILM_MAX_FPS };

static const double POLL_S = 0.02, RETRY_S = 1;

struct film_feed {
    const source_context_t *context;
    ring_t ready; // of pointers to parts
    thread_t thread;
    atomic_uint begun; // the last request for which enough has been ready to begin

    // The reader's: the thread's in a live run, and otherwise the caller's.
    film_desc_t desc;
    film_t film;
    inspection_t inspection;
    unsigned serving, hurried;

    mutex_t lock; // held to change this group
    condition_t wake;
    film_facts_t wanted;
    uint64_t wanted_frame;
    unsigned request;
    atomic_bool is_interrupted; // by a new request, or the end
    bool is_closing;
};

void film_part_free(film_part_t *part)
{
    if (part) {
        display_list_free(&part->list);
        free(part);
    }
}

static film_step_t read_film(film_feed_t *feed, bool hurry, problem_t *problem)
{
    const bool is_open = feed->film.desc.path != NULL;
    if (!is_open) {
        feed->inspection = inspection_make(feed->context->rig);
    }
    if (!is_open && !film_open(&feed->film, &feed->desc, problem)) {
        return FILM_FAILED;
    }
    return film_read(&feed->film, hurry && is_open, problem);
}

static film_part_t *copy_frame(const film_t *film)
{
    const size_t sound_bytes = film->sound_count * sizeof(float[FILM_SOUND_CHANNELS]);
    film_part_t *part = malloc(sizeof *part + sound_bytes);
    if (!part) {
        return NULL;
    }
    *part = (film_part_t){ .step = FILM_FRAME,
                           .is_new = film->is_new,
                           .reduction = film->reduction,
                           .sound_count = film->sound_count };
    memcpy(part->stereo, film->stereo, sound_bytes);
    if (film->is_new) {
        display_list_append(&part->list, &film->list);
    }
    if (part->list.overflowed) {
        film_part_free(part);
        return NULL;
    }
    return part;
}

static film_part_t *read_part(film_feed_t *feed, bool hurry)
{
    problem_t problem = { "" };
    const film_step_t step = read_film(feed, hurry, &problem);
    if (step == FILM_FRAME) {
        inspection_add_list(&feed->inspection, &feed->film.list, 1 / feed->desc.facts.fps);
        return copy_frame(&feed->film);
    }
    film_part_t *part = malloc(sizeof *part);
    if (part) {
        *part = (film_part_t){ .step = step, .problem = problem };
        part->findings = inspection_findings(&feed->inspection, true);
        findings_merge(&part->findings, &feed->film.findings);
    }
    film_close(&feed->film);
    feed->desc.first_frame = 0;
    return part;
}

static void serve_request(film_feed_t *feed)
{
    mutex_lock(&feed->lock);
    const bool is_new = feed->serving != feed->request;
    feed->serving = feed->request;
    feed->desc.facts = feed->wanted;
    if (is_new) {
        feed->desc.first_frame = feed->wanted_frame;
    }
    feed->is_interrupted = feed->is_closing;
    mutex_unlock(&feed->lock);
    if (is_new) {
        film_close(&feed->film);
    }
}

// Returns how long to wait before the next.
static double read_ahead(film_feed_t *feed)
{
    const size_t ahead = (size_t)fmax(feed->desc.facts.fps, LEAST_AHEAD);
    const size_t ready = ring_count(&feed->ready);
    if (feed->desc.facts.fps == 0) {
        return RETRY_S;
    }
    if (ready >= ahead) {
        return POLL_S;
    }
    const bool is_behind = feed->begun == feed->serving && ready < ahead / 4;
    feed->hurried = is_behind ? (feed->hurried + 1) % MOST_HURRIED : 0;
    film_part_t *part = read_part(feed, feed->hurried > 0);
    if (!part) {
        return RETRY_S;
    }
    const film_step_t step = part->step;
    part->request = feed->serving;
    ring_write(&feed->ready, &part, 1);
    if (ready >= ahead / 2 || step != FILM_FRAME) {
        feed->begun = feed->serving;
    }
    return step == FILM_FAILED ? RETRY_S : 0;
}

static void keep_ready(void *argument)
{
    film_feed_t *feed = argument;
    for (bool goes_on = true; goes_on;) {
        serve_request(feed);
        const double wait_s = read_ahead(feed);
        mutex_lock(&feed->lock);
        if (wait_s > 0 && !feed->is_interrupted) {
            condition_wait_at_most(&feed->wake, &feed->lock, wait_s);
        }
        goes_on = !feed->is_closing;
        mutex_unlock(&feed->lock);
    }
}

static bool start_thread(film_feed_t *feed, problem_t *problem)
{
    feed->desc.gives_way = true;
    feed->desc.quit = &feed->is_interrupted;
    return thread_start(&feed->thread, "film", keep_ready, feed, problem);
}

film_feed_t *film_feed_open(const film_desc_t *desc, const source_context_t *context,
                            problem_t *problem)
{
    film_feed_t *feed = malloc(sizeof *feed);
    if (!feed) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *feed = (film_feed_t){
        .context = context, .desc = *desc, .lock = MUTEX_INITIALIZER, .wake = CONDITION_INITIALIZER
    };
    feed->desc.quit = context->quit;
    if (!ring_init(&feed->ready, MOST_AHEAD, sizeof(film_part_t *))) {
        problem_set(problem, "out of memory");
        free(feed);
        return NULL;
    }
    if (context->live && !start_thread(feed, problem)) {
        film_feed_close(feed);
        return NULL;
    }
    return feed;
}

film_part_t *film_feed_take(film_feed_t *feed)
{
    film_part_t *part = NULL;
    ring_read(&feed->ready, &part, 1);
    return part;
}

static void drop_ready(film_feed_t *feed)
{
    for (film_part_t *part = film_feed_take(feed); part; part = film_feed_take(feed)) {
        film_part_free(part);
    }
}

void film_feed_close(film_feed_t *feed)
{
    if (!feed) {
        return;
    }
    mutex_lock(&feed->lock);
    feed->is_closing = true;
    feed->is_interrupted = true;
    condition_signal(&feed->wake);
    mutex_unlock(&feed->lock);
    thread_join(&feed->thread);
    film_close(&feed->film);
    drop_ready(feed);
    ring_free(&feed->ready);
    free(feed);
}

void film_feed_restart(film_feed_t *feed, film_facts_t facts, uint64_t frame)
{
    drop_ready(feed);
    mutex_lock(&feed->lock);
    feed->wanted = facts;
    feed->wanted_frame = frame;
    feed->request++;
    feed->is_interrupted = true;
    condition_signal(&feed->wake);
    mutex_unlock(&feed->lock);
    if (!feed->context->live) {
        serve_request(feed);
    }
}

static const film_part_t *ready_part(const film_feed_t *feed, size_t index)
{
    film_part_t *const *part = ring_peek(&feed->ready, index);
    return part ? *part : NULL;
}

const film_part_t *film_feed_peek(film_feed_t *feed, size_t index)
{
    if (!feed->context->live) {
        while (index < MOST_AHEAD && ring_count(&feed->ready) <= index) {
            film_part_t *part = read_part(feed, false);
            if (!part) {
                return NULL;
            }
            ring_write(&feed->ready, &part, 1);
        }
        return ready_part(feed, index);
    }
    const film_part_t *oldest = ready_part(feed, 0);
    for (; oldest && oldest->request != feed->request; oldest = ready_part(feed, 0)) {
        film_part_free(film_feed_take(feed));
    }
    return oldest && feed->begun == feed->request ? ready_part(feed, index) : NULL;
}
