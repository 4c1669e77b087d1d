// soundtrack_feed.h: a soundtrack's blocks in order. In a live run a thread of its own opens the
// file and keeps two seconds of it ready, and no call waits for that unless it says so.
#pragma once

#include "engine/sources/soundtrack_file.h"

typedef struct soundtrack_feed soundtrack_feed_t;

// It reads nothing yet, and copies the path. NULL on failure.
soundtrack_feed_t *soundtrack_feed_open(const char *path, bool live, problem_t *problem);

// Unless it `waits`, the thread ends and closes the file by itself. Accepts NULL.
void soundtrack_feed_close(soundtrack_feed_t *feed, bool waits);

// Drops what it has ready, and goes on as soundtrack_file_seek says.
void soundtrack_feed_restart(soundtrack_feed_t *feed, soundtrack_loop_t loop, int64_t place);

typedef enum { BLOCK_TAKEN, BLOCK_IS_LATE, BLOCK_FAILED } block_outcome_t;

// Only a live run's blocks can be late. After a failure it has to be restarted.
block_outcome_t soundtrack_feed_take(soundtrack_feed_t *feed, soundtrack_block_t *block,
                                     problem_t *problem);
