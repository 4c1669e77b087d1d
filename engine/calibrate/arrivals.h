// arrivals.h: notices the pictures that are copied into the working folder, once they are whole.
#pragma once

#include <stddef.h>

#include "base/file_info.h"

// A copy from a phone may pause, so a file has to be the same for this many looks more.
enum { ARRIVAL_QUIET_LOOKS = 3 };

typedef struct {
    char *name;
    file_info_t seen;
    unsigned quiet_looks;
    bool handled; // as it was last seen
} arrival_t;

typedef struct {
    arrival_t *files; // sorted by name between looks
    size_t count, capacity, sorted_count;
} arrivals_t;

// The pictures that are there already are passed over, unless they are saved again.
void arrivals_init(arrivals_t *arrivals);
void arrivals_free(arrivals_t *arrivals);

// Reads the folder. A picture for which there is no memory is found by a later look.
void arrivals_look(arrivals_t *arrivals);

// The name of a picture that has arrived, once for each save; or NULL. It lasts until the freeing.
const char *arrivals_take(arrivals_t *arrivals);
