// queue.h: a bounded queue to a thread that may be slow. Adding never waits for that thread, and
// taking waits for an item. It takes a mutex, so it is not for an audio callback.
#pragma once

#include <stddef.h>

#include "base/thread.h"

// `units` are whatever the user counts, such as lines or samples.
typedef struct {
    size_t units, bytes;
} queue_size_t;

// The first member of a struct that is queued. The user sets `size`.
typedef struct queue_item {
    struct queue_item *next;
    queue_size_t size;
} queue_item_t;

typedef struct {
    mutex_t lock;
    condition_t changed;
    queue_item_t *first, *last;
    queue_size_t size, limit;
    bool ended;
} queue_t;

// The queue is full once either part of the limit is reached, so its last item may overshoot.
void queue_init(queue_t *queue, queue_size_t limit);

// Lets the caller spare itself the making of an item that would be turned away.
bool queue_is_full(queue_t *queue);

bool queue_is_empty(queue_t *queue);

typedef enum { QUEUE_ADDED, QUEUE_FULL, QUEUE_ENDED } queue_outcome_t;

// An item that is not added stays the caller's.
queue_outcome_t queue_add(queue_t *queue, queue_item_t *item);

// Nothing more can be added. What is queued can still be taken.
void queue_end(queue_t *queue);

// Waits for the oldest item, which becomes the caller's. NULL once the queue is ended and empty.
void *queue_take(queue_t *queue);
