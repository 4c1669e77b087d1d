#include "output/frame_backlog.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 64 << 20 };

void frame_backlog_init(frame_backlog_t *backlog, size_t max_samples, bool copies_lists)
{
    queue_init(&backlog->frames, (queue_size_t){ .units = max_samples, .bytes = MAX_BYTES });
    backlog->copies_lists = copies_lists;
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
    const size_t sound_bytes = frame->sound_count * sizeof(float[2]);
    waiting_frame_t *waiting = malloc(sizeof *waiting + sample_bytes + sound_bytes);
    if (!waiting) {
        return NULL;
    }
    *waiting = (waiting_frame_t){ .frame = *frame };
    if (sample_bytes > 0) {
        waiting->frame.samples = memcpy(waiting->samples, frame->samples, sample_bytes);
    }
    if (sound_bytes > 0) {
        waiting->frame.sound = memcpy(waiting->samples + frame->count, frame->sound, sound_bytes);
    }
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
    const size_t list_bytes = waiting->list.capacity * sizeof(segment_t);
    waiting->item.size =
        (queue_size_t){ .units = frame->count, .bytes = sample_bytes + sound_bytes + list_bytes };
    return waiting;
}

bool frame_backlog_add(frame_backlog_t *backlog, const beam_frame_t *frame)
{
    if (queue_is_full(&backlog->frames)) {
        return false;
    }
    waiting_frame_t *waiting = copy_frame(frame, backlog->copies_lists);
    if (!waiting) {
        return false;
    }
    const queue_outcome_t outcome = queue_add(&backlog->frames, &waiting->item);
    if (outcome != QUEUE_ADDED) {
        waiting_frame_free(waiting);
    }
    return outcome != QUEUE_FULL;
}

void frame_backlog_end(frame_backlog_t *backlog)
{
    queue_end(&backlog->frames);
}

waiting_frame_t *frame_backlog_take(frame_backlog_t *backlog)
{
    return queue_take(&backlog->frames);
}
