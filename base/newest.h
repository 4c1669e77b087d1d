// newest.h: hands the newest of a series of values from one thread to one other, and drops the
// rest. Neither thread ever waits. The values live in the user's own array of NEWEST_SLOTS, and
// this only says whose each slot is. A slot comes back to the writer holding an old value, whose
// memory the writer can use again or free.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

enum { NEWEST_SLOTS = 3 };

typedef struct {
    unsigned writing;  // the slot that the writer may fill
    unsigned reading;  // the slot that the reader took last
    atomic_uint spare; // the third slot, and whether it holds a value that the reader has not had
} newest_t;

#define NEWEST_INITIALIZER                                                                         \
    {                                                                                              \
        .writing = 0, .reading = 1, .spare = 2                                                     \
    }

// Writer: offers the slot `writing`, and moves on to another.
void newest_publish(newest_t *newest);

// Writer: if the reader has not had the last value, withdraws it and makes its slot `writing`
// again, so that the writer can add to it what must not be dropped.
bool newest_take_back(newest_t *newest);

// Reader: if a value has been published since the last call, makes its slot `reading`.
bool newest_take(newest_t *newest);

// Either thread: whether newest_take would find a value.
bool newest_is_waiting(const newest_t *newest);
