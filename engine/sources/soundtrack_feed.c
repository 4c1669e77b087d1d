#include "engine/sources/soundtrack_feed.h"

#include <stdlib.h>
#include <string.h>

#include "base/ring.h"
#include "base/thread.h"

enum { BLOCKS_AHEAD = 2 * SOUND_TRACK_RATE_HZ / SOUNDTRACK_BLOCK };

static const double POLL_S = 0.05;

typedef struct {
    unsigned number; // from 1
    soundtrack_loop_t loop;
    int64_t place;
} request_t;

typedef struct {
    unsigned request;
    soundtrack_block_t block;
} ready_block_t;

struct soundtrack_feed {
    bool live;
    ring_t ready;
    thread_t thread;
    atomic_bool released; // by the owner or by the thread; the second of them frees

    // The reader's: the thread's in a live run, and otherwise the caller's.
    soundtrack_file_t file;
    unsigned serving;

    mutex_t lock; // held to change this group
    condition_t wake;
    request_t request;
    unsigned failed; // the request that did
    problem_t problem;
    bool is_closing;

    char path[];
};

static void destroy(soundtrack_feed_t *feed)
{
    soundtrack_file_close(&feed->file);
    ring_free(&feed->ready);
    free(feed);
}

static bool read_block(soundtrack_feed_t *feed, const request_t *request, soundtrack_block_t *block,
                       problem_t *problem)
{
    soundtrack_file_t *file = &feed->file;
    if (!file->path && !soundtrack_file_open(file, feed->path, problem)) {
        return false;
    }
    const bool is_new = feed->serving != request->number;
    feed->serving = request->number;
    if (is_new && !soundtrack_file_seek(file, request->loop, request->place, problem)) {
        return false;
    }
    return soundtrack_file_read(file, block, problem);
}

// It holds the lock before and after, but not while it reads.
static void read_ahead(soundtrack_feed_t *feed, ready_block_t *slot)
{
    const request_t request = feed->request;
    mutex_unlock(&feed->lock);
    problem_t problem;
    const bool was_read = read_block(feed, &request, &slot->block, &problem);
    if (was_read) {
        slot->request = request.number;
        ring_publish(&feed->ready);
    } else {
        soundtrack_file_close(&feed->file);
        feed->file.path = NULL;
    }
    mutex_lock(&feed->lock);
    if (!was_read) {
        feed->failed = request.number;
        feed->problem = problem;
    }
}

static void keep_ready(void *argument)
{
    soundtrack_feed_t *feed = argument;
    mutex_lock(&feed->lock);
    while (!feed->is_closing) {
        ready_block_t *slot = ring_claim(&feed->ready);
        if (slot && feed->failed != feed->request.number) {
            read_ahead(feed, slot);
        } else {
            condition_wait_at_most(&feed->wake, &feed->lock, POLL_S);
        }
    }
    mutex_unlock(&feed->lock);
    if (atomic_exchange(&feed->released, true)) {
        destroy(feed);
    }
}

soundtrack_feed_t *soundtrack_feed_open(const char *path, bool live, problem_t *problem)
{
    const size_t path_bytes = strlen(path) + 1;
    soundtrack_feed_t *feed = calloc(1, sizeof *feed + path_bytes);
    if (!feed || (live && !ring_init(&feed->ready, BLOCKS_AHEAD, sizeof(ready_block_t)))) {
        free(feed);
        problem_set(problem, "out of memory for %s", path);
        return NULL;
    }
    memcpy(feed->path, path, path_bytes);
    feed->live = live;
    feed->lock = (mutex_t)MUTEX_INITIALIZER;
    feed->wake = (condition_t)CONDITION_INITIALIZER;
    if (live && !thread_start(&feed->thread, "soundtrack", keep_ready, feed, problem)) {
        destroy(feed);
        return NULL;
    }
    return feed;
}

void soundtrack_feed_close(soundtrack_feed_t *feed, bool waits)
{
    if (!feed) {
        return;
    }
    thread_t thread = feed->thread; // a copy, since the thread may free the feed
    mutex_lock(&feed->lock);
    feed->is_closing = true;
    condition_signal(&feed->wake);
    mutex_unlock(&feed->lock);
    if (!feed->live || waits || atomic_exchange(&feed->released, true)) {
        thread_join(&thread);
        destroy(feed);
    } else {
        thread_detach(&thread);
    }
}

void soundtrack_feed_restart(soundtrack_feed_t *feed, soundtrack_loop_t loop, int64_t place)
{
    ring_skip(&feed->ready, SIZE_MAX);
    mutex_lock(&feed->lock);
    feed->request = (request_t){ feed->request.number + 1, loop, place };
    condition_signal(&feed->wake);
    mutex_unlock(&feed->lock);
}

static bool take_ready(soundtrack_feed_t *feed, soundtrack_block_t *block)
{
    ready_block_t ready;
    while (ring_read(&feed->ready, &ready, 1) > 0) {
        if (ready.request == feed->request.number) {
            *block = ready.block;
            return true;
        }
    }
    return false;
}

block_outcome_t soundtrack_feed_take(soundtrack_feed_t *feed, soundtrack_block_t *block,
                                     problem_t *problem)
{
    if (!feed->live) {
        return read_block(feed, &feed->request, block, problem) ? BLOCK_TAKEN : BLOCK_FAILED;
    }
    if (take_ready(feed, block)) {
        return BLOCK_TAKEN;
    }
    mutex_lock(&feed->lock);
    const bool has_failed = feed->failed == feed->request.number;
    if (has_failed) {
        *problem = feed->problem;
    }
    mutex_unlock(&feed->lock);
    return has_failed ? BLOCK_FAILED : BLOCK_IS_LATE;
}
