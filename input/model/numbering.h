// numbering.h: numbers keys from 0, in the order in which they first come.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A zeroed one may be freed.
typedef struct {
    uint64_t *keys;
    uint32_t *slots; // a key's number + 1, or 0 if free
    size_t count;
    unsigned slot_bits;
} numbering_t;

// For at most `capacity` keys. False if memory runs out; it has to be freed either way.
bool numbering_init(numbering_t *numbering, size_t capacity);
void numbering_free(numbering_t *numbering);
void numbering_clear(numbering_t *numbering);

uint32_t number_of(numbering_t *numbering, uint64_t key);

// Returns whether the key is new.
static inline bool numbering_add(numbering_t *numbering, uint64_t key)
{
    const size_t known = numbering->count;
    return number_of(numbering, key) == known;
}

// For the edge between two vertices, whichever way it runs.
static inline uint64_t edge_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}
