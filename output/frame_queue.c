#include "output/frame_queue.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool frame_queue_init(frame_queue_t *queue, size_t slot_count, size_t max_frame_samples)
{
    assert(slot_count > 0 && max_frame_samples > 0);
    *queue = (frame_queue_t){ .slot_count = slot_count, .max_frame_samples = max_frame_samples };
    queued_frame_t *slots = calloc(slot_count, sizeof *slots);
    beam_sample_t *samples = calloc(slot_count * max_frame_samples, sizeof *samples);
    if (!slots || !samples) {
        free(slots);
        free(samples);
        return false;
    }
    for (size_t i = 0; i < slot_count; i++) {
        slots[i].samples = samples + i * max_frame_samples;
    }
    queue->slots = slots;
    return true;
}

void frame_queue_free(frame_queue_t *queue)
{
    if (queue->slots) {
        free(queue->slots[0].samples);
    }
    free(queue->slots);
    queue->slots = NULL;
}

bool frame_queue_push(frame_queue_t *queue, const beam_sample_t *samples, size_t count)
{
    const uint64_t pushed = queue->pushed;
    if (pushed - queue->popped == queue->slot_count || count > queue->max_frame_samples) {
        return false;
    }
    queued_frame_t *slot = &queue->slots[pushed % queue->slot_count];
    memcpy(slot->samples, samples, count * sizeof *samples);
    slot->count = count;
    queue->pushed = pushed + 1;
    return true;
}

const queued_frame_t *frame_queue_peek(frame_queue_t *queue, size_t index)
{
    const uint64_t wanted = queue->popped + index;
    return wanted < queue->pushed ? &queue->slots[wanted % queue->slot_count] : NULL;
}

void frame_queue_pop(frame_queue_t *queue)
{
    assert(queue->popped < queue->pushed);
    queue->popped++;
}
