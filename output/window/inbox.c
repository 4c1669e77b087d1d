#include "output/window/inbox.h"

bool inbox_init(inbox_t *inbox, const rig_t *rig)
{
    *inbox = (inbox_t){ .rate_hz = rig->rate_hz,
                        .wants_frames = true,
                        .newest_list = NEWEST_INITIALIZER };
    return frame_queue_init(&inbox->frames, INBOX_SLOTS, rig_max_frame_samples(rig));
}

void inbox_free(inbox_t *inbox)
{
    frame_queue_free(&inbox->frames);
    for (size_t i = 0; i < NEWEST_SLOTS; i++) {
        display_list_free(&inbox->lists[i]);
    }
}

static bool inbox_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    inbox_t *inbox = self;
    const uint64_t pushed = inbox->frames.ring.written;
    if (!inbox->wants_frames || frame->cut_short ||
        pushed - inbox->frames.ring.read == INBOX_SLOTS) {
        return true;
    }
    if (frame->list && inbox->wants_list) {
        display_list_t *list = &inbox->lists[inbox->newest_list.writing];
        display_list_clear(list);
        display_list_append(list, frame->list);
        newest_publish(&inbox->newest_list);
    }
    inbox->has_list[pushed % INBOX_SLOTS] = frame->list != NULL;
    inbox->phosphors[pushed % INBOX_SLOTS] = frame->phosphor;
    frame_queue_push(&inbox->frames, frame->samples, frame->count);
    return true;
}

static bool inbox_close(void *self, problem_t *problem)
{
    (void)self;
    (void)problem;
    return true;
}

sink_t inbox_sink(inbox_t *inbox)
{
    static const sink_ops_t ops = { .write = inbox_write, .close = inbox_close };
    return (sink_t){ &ops, inbox };
}

bool inbox_peek(inbox_t *inbox, beam_frame_t *frame)
{
    static const display_list_t some_list = { 0 };
    const queued_frame_t *oldest = frame_queue_peek(&inbox->frames, 0);
    if (oldest) {
        const size_t slot = inbox->frames.ring.read % INBOX_SLOTS;
        *frame = (beam_frame_t){ .samples = oldest->samples,
                                 .count = oldest->count,
                                 .list = inbox->has_list[slot] ? &some_list : NULL,
                                 .phosphor = inbox->phosphors[slot] };
    }
    return oldest != NULL;
}

void inbox_pop(inbox_t *inbox)
{
    frame_queue_pop(&inbox->frames);
}

double inbox_backlog_s(inbox_t *inbox)
{
    size_t samples = 0;
    for (size_t i = 0; frame_queue_peek(&inbox->frames, i); i++) {
        samples += frame_queue_peek(&inbox->frames, i)->count;
    }
    return (double)samples / inbox->rate_hz;
}

void inbox_take_list(inbox_t *inbox, display_list_t *list)
{
    if (newest_take(&inbox->newest_list)) {
        display_list_t *slot = &inbox->lists[inbox->newest_list.reading];
        const display_list_t old = *list;
        *list = *slot;
        *slot = old;
    }
}
