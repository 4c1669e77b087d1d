// frame_queue.h: a ring whose items are whole frames.
#pragma once

#include "base/ring.h"
#include "vector/beam.h"

typedef struct {
    size_t count;
    beam_sample_t samples[];
} queued_frame_t;

typedef struct {
    ring_t ring;
    size_t max_frame_samples;
} frame_queue_t;

// Returns false if memory runs out. A zeroed queue may be freed.
bool frame_queue_init(frame_queue_t *queue, size_t slot_count, size_t max_frame_samples);
void frame_queue_free(frame_queue_t *queue);

// For the writer and the reader.
bool frame_queue_is_full(const frame_queue_t *queue);

// Writer: copies a frame in. Returns false if the queue is full or the frame too long.
bool frame_queue_push(frame_queue_t *queue, const beam_sample_t *samples, size_t count);

// Reader: the frame `index` places behind the oldest, or NULL. It stays valid until it is popped.
const queued_frame_t *frame_queue_peek(const frame_queue_t *queue, size_t index);

// Reader: gives up the oldest frame, which must exist.
void frame_queue_pop(frame_queue_t *queue);
