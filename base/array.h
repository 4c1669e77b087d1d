// array.h: the length of a fixed array, and growing one on the heap.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Makes room for `count` items in the array `items`, whose size in items is `capacity`; both are
// lvalues and start at zero. Keeps the contents. False, with nothing changed, if memory runs out.
#define ARRAY_RESERVE(items, capacity, count)                                                      \
    array_reserve(&(items), &(capacity), (count), sizeof *(items))

// `items_address` is the address of the array's pointer.
bool array_reserve(void *items_address, size_t *capacity, size_t count, size_t item_bytes);
