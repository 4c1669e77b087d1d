// pane_feed.h: takes one output's frames to its tube in the window, at the window's pace.
#pragma once

#include "output/phosphor/tube.h"
#include "output/window/inbox.h"
#include "output/window/plain_beam.h"

// A picture stays for this share of its refresh's time, so that frames that came in a burst are
// spread out and yet none pile up.
#define PANE_HASTE 0.9

typedef struct {
    inbox_t inbox; // while it wants lists, the tube gets the beam without corrections
    plain_beam_t plain;
} pane_feed_t;

// Returns false if memory runs out. It may be freed either way, and so may a zeroed one.
bool pane_feed_init(pane_feed_t *feed, const rig_t *rig);
void pane_feed_free(pane_feed_t *feed);

// Exposes the frames that make the next picture, which will be seen for `period_s`. Returns how
// long the last one is, or 0 for none.
double pane_feed_expose(pane_feed_t *feed, tube_t *tube, double period_s);
