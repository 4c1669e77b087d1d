// ring.h: a queue of items of one size, from one thread to one other. Neither thread ever waits,
// locks or allocates, so either may be an audio callback.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    unsigned char *bytes;
    size_t capacity, item_bytes;
    atomic_uint_fast64_t written, read; // items since the start; any thread may look at them
} ring_t;

// Returns false if memory runs out. A zeroed ring may be freed.
bool ring_init(ring_t *ring, size_t capacity, size_t item_bytes);
void ring_free(ring_t *ring);

// For the writer and the reader: how many items it holds.
size_t ring_count(const ring_t *ring);

// Writer: copies in as many of `count` items as fit, and returns how many.
size_t ring_write(ring_t *ring, const void *items, size_t count);

// Writer: the next item, to be filled in place and then published; NULL if the ring is full.
void *ring_claim(ring_t *ring);
void ring_publish(ring_t *ring);

// Reader: copies out up to `count` items, and returns how many.
size_t ring_read(ring_t *ring, void *items, size_t count);

// Reader: the item `index` places behind the oldest, or NULL. It is valid until read or skipped.
const void *ring_peek(const ring_t *ring, size_t index);

// Reader: discards up to `count` items, and returns how many.
size_t ring_skip(ring_t *ring, size_t count);
