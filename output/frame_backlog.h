// frame_backlog.h: frames on their way from the beam thread to one that may wait for a disk or a
// pipe. It takes memory only for what is waiting.
#pragma once

#include "base/queue.h"
#include "output/sink.h"

typedef struct {
    queue_item_t item;
    beam_frame_t frame;
    display_list_t list;
    beam_sample_t samples[]; // and behind them the sound
} waiting_frame_t;

typedef struct {
    queue_t frames;
    bool copies_lists;
} frame_backlog_t;

// Unless it `copies_lists`, a frame's list comes out empty.
void frame_backlog_init(frame_backlog_t *backlog, size_t max_samples, bool copies_lists);

// Ends it, and drops what is waiting.
void frame_backlog_free(frame_backlog_t *backlog);

// Copies a frame, and never waits for the taker. Returns false if there is no room.
bool frame_backlog_add(frame_backlog_t *backlog, const beam_frame_t *frame);

// Frames that are added after this are dropped.
void frame_backlog_end(frame_backlog_t *backlog);

// Waits for the next frame, which is the caller's to free. NULL after the last.
waiting_frame_t *frame_backlog_take(frame_backlog_t *backlog);
void waiting_frame_free(waiting_frame_t *waiting);
