#include "output/frame_backlog.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 64 << 20 };

void frame_backlog_init(frame_backlog_t *backlog, size_t max_samples, bool copies_lists)
{
    *backlog = (frame_backlog_t){ .lock = MUTEX_INITIALIZER,
                                  .changed = CONDITION_INITIALIZER,
                                  .max_samples = max_samples,
                                  .copies_lists = copies_lists };
}

void waiting_frame_free(waiting_frame_t *waiting)
{
    display_list_free(&waiting->list);
    free(waiting);
}

void frame_backlog_free(frame_backlog_t *backlog)
{
    frame_backlog_end(backlog);
    for (waiting_frame_t *w = frame_backlog_take(backlog); w; w = frame_backlog_take(backlog)) {
        waiting_frame_free(w);
    }
}

static waiting_frame_t *copy_frame(const beam_frame_t *frame, bool copies_list)
{
    const size_t sample_bytes = frame->count * sizeof *frame->samples;
    waiting_frame_t *waiting = malloc(sizeof *waiting + sample_bytes);
    if (!waiting) {
        return NULL;
    }
    *waiting = (waiting_frame_t){ .frame = *frame };
    memcpy(waiting->samples, frame->samples, sample_bytes);
    waiting->frame.samples = waiting->samples;
    if (frame->list) {
        waiting->frame.list = &waiting->list;
    }
    if (frame->list && copies_list) {
        display_list_append(&waiting->list, frame->list);
    }
    if (waiting->list.overflowed) {
        waiting_frame_free(waiting);
        return NULL;
    }
    waiting->bytes = sample_bytes + waiting->list.capacity * sizeof(segment_t);
    return waiting;
}

bool frame_backlog_add(frame_backlog_t *backlog, const beam_frame_t *frame)
{
    mutex_lock(&backlog->lock);
    const bool has_room = backlog->samples < backlog->max_samples && backlog->bytes < MAX_BYTES;
    mutex_unlock(&backlog->lock);
    waiting_frame_t *waiting = has_room ? copy_frame(frame, backlog->copies_lists) : NULL;
    if (!waiting) {
        return false;
    }
    mutex_lock(&backlog->lock);
    if (backlog->ended) {
        mutex_unlock(&backlog->lock);
        waiting_frame_free(waiting);
        return true;
    }
    if (backlog->first) {
        backlog->last->next = waiting;
    } else {
        backlog->first = waiting;
    }
    backlog->last = waiting;
    backlog->samples += frame->count;
    backlog->bytes += waiting->bytes;
    condition_signal(&backlog->changed);
    mutex_unlock(&backlog->lock);
    return true;
}

void frame_backlog_end(frame_backlog_t *backlog)
{
    mutex_lock(&backlog->lock);
    backlog->ended = true;
    condition_signal(&backlog->changed);
    mutex_unlock(&backlog->lock);
}

waiting_frame_t *frame_backlog_take(frame_backlog_t *backlog)
{
    mutex_lock(&backlog->lock);
    while (!backlog->first && !backlog->ended) {
        condition_wait(&backlog->changed, &backlog->lock);
    }
    waiting_frame_t *waiting = backlog->first;
    if (waiting) {
        backlog->first = waiting->next;
        backlog->samples -= waiting->frame.count;
        backlog->bytes -= waiting->bytes;
    }
    mutex_unlock(&backlog->lock);
    return waiting;
}
