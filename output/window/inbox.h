// inbox.h: carries frames from the beam thread to the window's. The beam thread never waits for
// it: what the window is too slow to take is dropped.
#pragma once

#include "base/newest.h"
#include "output/frame_queue.h"
#include "output/sink.h"

enum { INBOX_SLOTS = 32 };

typedef struct {
    uint32_t rate_hz;
    frame_queue_t frames;
    bool has_list[INBOX_SLOTS]; // whether each slot's frame was planned from a list
    const char *phosphors[INBOX_SLOTS];

    // Set by the reader. Nothing is copied that it does not want.
    atomic_bool wants_frames, wants_list;

    display_list_t lists[NEWEST_SLOTS];
    newest_t newest_list;
} inbox_t;

// It starts by wanting frames. Returns false if memory runs out; it may be freed either way.
bool inbox_init(inbox_t *inbox, const rig_t *rig);
void inbox_free(inbox_t *inbox);

sink_t inbox_sink(inbox_t *inbox);

// The rest are for the reader.

// Gives the oldest frame, which stays valid until it is popped. Its list is NULL or empty.
bool inbox_peek(inbox_t *inbox, beam_frame_t *frame);
void inbox_pop(inbox_t *inbox);

// How much signal is waiting.
double inbox_backlog_s(inbox_t *inbox);

// Swaps the newest display list into `list`, if one has come since the last call.
void inbox_take_list(inbox_t *inbox, display_list_t *list);
