#include "output/audio/sample_ring.h"

#include <stdlib.h>
#include <string.h>

bool sample_ring_init(sample_ring_t *ring, size_t capacity, size_t channel_count)
{
    *ring = (sample_ring_t){ .capacity = capacity, .channel_count = channel_count };
    ring->values = calloc(capacity * channel_count, sizeof *ring->values);
    return ring->values != NULL;
}

void sample_ring_free(sample_ring_t *ring)
{
    free(ring->values);
    ring->values = NULL;
}

size_t sample_ring_count(const sample_ring_t *ring)
{
    return (size_t)(ring->written - ring->read);
}

static float *slot(const sample_ring_t *ring, uint64_t place)
{
    return ring->values + place % ring->capacity * ring->channel_count;
}

size_t sample_ring_write(sample_ring_t *ring, const float *values, size_t count)
{
    const uint64_t start = ring->written;
    const size_t room = ring->capacity - sample_ring_count(ring), width = ring->channel_count;
    count = count < room ? count : room;
    for (size_t i = 0; i < count; i++) {
        memcpy(slot(ring, start + i), values + i * width, width * sizeof *values);
    }
    ring->written = start + count;
    return count;
}

size_t sample_ring_read(sample_ring_t *ring, float *values, size_t count)
{
    const uint64_t start = ring->read;
    const size_t held = sample_ring_count(ring), width = ring->channel_count;
    count = count < held ? count : held;
    for (size_t i = 0; values && i < count; i++) {
        memcpy(values + i * width, slot(ring, start + i), width * sizeof *values);
    }
    ring->read = start + count;
    return count;
}
