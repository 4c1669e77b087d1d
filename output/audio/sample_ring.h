// sample_ring.h: hands interleaved samples from one thread to one other, without locks.
// Counts are of samples, each of which has a value for every channel.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float *values;
    size_t capacity, channel_count;
    atomic_uint_fast64_t written, read;
} sample_ring_t;

// Returns false if memory runs out. A zeroed ring may be freed.
bool sample_ring_init(sample_ring_t *ring, size_t capacity, size_t channel_count);
void sample_ring_free(sample_ring_t *ring);

size_t sample_ring_count(const sample_ring_t *ring);

// Each moves as many samples as it can, up to `count`, and returns how many. Reading into NULL
// discards them.
size_t sample_ring_write(sample_ring_t *ring, const float *values, size_t count);
size_t sample_ring_read(sample_ring_t *ring, float *values, size_t count);
