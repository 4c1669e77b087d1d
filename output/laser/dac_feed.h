// dac_feed.h: joins frames into one unbroken stream of samples, and cuts that into the pieces that
// go to a DAC. Wherever frames do not follow on from each other it moves the mirrors gently and in
// the dark. No I/O, clock or thread.
#pragma once

#include "vector/rig.h"

enum { DAC_MAX_PIECE = 4000 }; // samples

// What pieces a device takes.
typedef struct {
    size_t least, most;            // 2 <= least < most <= DAC_MAX_PIECE
    bool end_dark;                 // even if that takes the light from one sample
    bool (*refuses)(size_t count); // optional; never true of two neighbouring counts
} dac_piece_rule_t;

typedef struct {
    beam_sample_t *samples; // waiting to be taken
    size_t count, capacity;
    rig_t rig;
    point_t at, step; // the last waiting sample, and how far it lies from the one before
    point_t taken_at; // the last sample taken
    bool flowing;     // the stream ends in a frame, and the next one follows on from it
} dac_feed_t;

// Starts at rest in the centre. Returns false if memory runs out. A zeroed feed may be freed.
bool dac_feed_init(dac_feed_t *feed, const rig_t *rig);
void dac_feed_free(dac_feed_t *feed);

// Appends a frame of one sample or more, after a dark move to its start unless the feed is flowing.
// If there is no room, which there is while under 0.1 s waits, the frame is skipped.
void dac_feed_add(dac_feed_t *feed, const beam_sample_t *samples, size_t count);

// The next frame will not follow on from the last.
void dac_feed_break(dac_feed_t *feed);

// Breaks the flow, brings the mirrors to rest and adds darkness until `count` samples wait.
void dac_feed_pad(dac_feed_t *feed, size_t count);

// Drops all that waits, because the device has stopped: in the centre, or where it was last sent.
void dac_feed_restart(dac_feed_t *feed, bool centred);

// Takes a piece of about `wanted` samples, ending on a dark one if it can. Returns its length, or 0
// if too little waits.
size_t dac_feed_take(dac_feed_t *feed, const dac_piece_rule_t *rule, size_t wanted,
                     beam_sample_t *piece);
