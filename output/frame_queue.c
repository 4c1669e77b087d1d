#include "output/frame_queue.h"

#include <assert.h>
#include <stdalign.h>
#include <string.h>

bool frame_queue_init(frame_queue_t *queue, size_t slot_count, size_t max_frame_samples)
{
    const size_t bytes = sizeof(queued_frame_t) + max_frame_samples * sizeof(beam_sample_t);
    const size_t alignment = alignof(queued_frame_t);
    queue->max_frame_samples = max_frame_samples;
    return ring_init(&queue->ring, slot_count, (bytes + alignment - 1) / alignment * alignment);
}

void frame_queue_free(frame_queue_t *queue)
{
    ring_free(&queue->ring);
}

bool frame_queue_is_full(const frame_queue_t *queue)
{
    return ring_count(&queue->ring) == queue->ring.capacity;
}

bool frame_queue_push(frame_queue_t *queue, const beam_sample_t *samples, size_t count)
{
    queued_frame_t *frame = ring_claim(&queue->ring);
    if (!frame || count > queue->max_frame_samples) {
        return false;
    }
    frame->count = count;
    memcpy(frame->samples, samples, count * sizeof *samples);
    ring_publish(&queue->ring);
    return true;
}

const queued_frame_t *frame_queue_peek(const frame_queue_t *queue, size_t index)
{
    return ring_peek(&queue->ring, index);
}

void frame_queue_pop(frame_queue_t *queue)
{
    assert(ring_count(&queue->ring) > 0);
    ring_skip(&queue->ring, 1);
}
