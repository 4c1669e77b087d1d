// frame_queue.h: hands whole frames from one thread to one other, without locks or allocation.
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "vector/beam.h"

typedef struct {
    beam_sample_t *samples;
    size_t count;
} queued_frame_t;

typedef struct {
    queued_frame_t *slots;
    size_t slot_count, max_frame_samples;
    atomic_uint_fast64_t pushed, popped; // in frames, since the start
} frame_queue_t;

// Returns false if memory runs out. A zeroed queue may be freed.
bool frame_queue_init(frame_queue_t *queue, size_t slot_count, size_t max_frame_samples);
void frame_queue_free(frame_queue_t *queue);

// Writer: copies a frame in. Returns false if the queue is full or the frame too long.
bool frame_queue_push(frame_queue_t *queue, const beam_sample_t *samples, size_t count);

// Reader: the frame `index` places behind the oldest, or NULL. It stays valid until it is popped.
const queued_frame_t *frame_queue_peek(frame_queue_t *queue, size_t index);

// Reader: gives up the oldest frame, which must exist.
void frame_queue_pop(frame_queue_t *queue);
