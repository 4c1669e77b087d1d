#include "input/model/numbering.h"

#include <stdlib.h>
#include <string.h>

bool numbering_init(numbering_t *numbering, size_t capacity)
{
    *numbering = (numbering_t){ .slot_bits = 1 };
    while ((size_t)1 << numbering->slot_bits < capacity + capacity / 2 + 1) {
        numbering->slot_bits++;
    }
    numbering->keys = calloc(capacity + 1, sizeof(uint64_t));
    numbering->slots = calloc((size_t)1 << numbering->slot_bits, sizeof(uint32_t));
    return numbering->keys && numbering->slots;
}

void numbering_free(numbering_t *numbering)
{
    free(numbering->keys);
    free(numbering->slots);
    *numbering = (numbering_t){ 0 };
}

void numbering_clear(numbering_t *numbering)
{
    memset(numbering->slots, 0, sizeof(uint32_t) << numbering->slot_bits);
    numbering->count = 0;
}

uint32_t number_of(numbering_t *numbering, uint64_t key)
{
    const size_t mask = ((size_t)1 << numbering->slot_bits) - 1;
    size_t slot = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15U >> (64 - numbering->slot_bits));
    while (numbering->slots[slot] && numbering->keys[numbering->slots[slot] - 1] != key) {
        slot = (slot + 1) & mask;
    }
    if (!numbering->slots[slot]) {
        numbering->keys[numbering->count++] = key;
        numbering->slots[slot] = (uint32_t)numbering->count;
    }
    return numbering->slots[slot] - 1;
}
