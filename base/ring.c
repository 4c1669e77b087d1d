#include "base/ring.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool ring_init(ring_t *ring, size_t capacity, size_t item_bytes)
{
    assert(capacity > 0 && item_bytes > 0);
    *ring = (ring_t){ .capacity = capacity, .item_bytes = item_bytes };
    ring->bytes = calloc(capacity, item_bytes);
    return ring->bytes != NULL;
}

void ring_free(ring_t *ring)
{
    free(ring->bytes);
    ring->bytes = NULL;
}

size_t ring_count(const ring_t *ring)
{
    return (size_t)(ring->written - ring->read);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static unsigned char *item_at(const ring_t *ring, uint64_t place)
{
    return ring->bytes + place % ring->capacity * ring->item_bytes;
}

// The bytes of `count` items from `place` on that lie before the ring wraps round.
static size_t bytes_before_wrap(const ring_t *ring, uint64_t place, size_t count)
{
    return smaller(count, ring->capacity - (size_t)(place % ring->capacity)) * ring->item_bytes;
}

size_t ring_write(ring_t *ring, const void *items, size_t count)
{
    count = smaller(count, ring->capacity - ring_count(ring));
    if (count == 0) {
        return 0;
    }
    const size_t head = bytes_before_wrap(ring, ring->written, count);
    memcpy(item_at(ring, ring->written), items, head);
    memcpy(ring->bytes, (const unsigned char *)items + head, count * ring->item_bytes - head);
    ring->written += count;
    return count;
}

void *ring_claim(ring_t *ring)
{
    if (ring_count(ring) == ring->capacity) {
        return NULL;
    }
    return item_at(ring, ring->written);
}

void ring_publish(ring_t *ring)
{
    assert(ring_count(ring) < ring->capacity);
    ring->written++;
}

size_t ring_read(ring_t *ring, void *items, size_t count)
{
    count = smaller(count, ring_count(ring));
    if (count == 0) {
        return 0;
    }
    const size_t head = bytes_before_wrap(ring, ring->read, count);
    memcpy(items, item_at(ring, ring->read), head);
    memcpy((unsigned char *)items + head, ring->bytes, count * ring->item_bytes - head);
    ring->read += count;
    return count;
}

const void *ring_peek(const ring_t *ring, size_t index)
{
    if (index >= ring_count(ring)) {
        return NULL;
    }
    return item_at(ring, ring->read + index);
}

size_t ring_skip(ring_t *ring, size_t count)
{
    count = smaller(count, ring_count(ring));
    ring->read += count;
    return count;
}
