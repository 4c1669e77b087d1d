// plain_beam.h: what a program without our corrections would send to the same rig.
// Its samples go to the preview and nowhere else.
#pragma once

#include "output/sink.h"
#include "vector/laser/guard.h"
#include "vector/plan/planner.h"

typedef struct {
    planner_t planner;
    guard_t guard;
    display_list_t list; // the caller keeps this up to date
} plain_beam_t;

// Both return false if memory runs out. A zeroed one may be freed.
bool plain_beam_init(plain_beam_t *plain, const rig_t *rig);
void plain_beam_free(plain_beam_t *plain);

// Replaces a frame's samples by ones that stay valid until the next call. A laser that is dark
// stays dark.
bool plain_beam_replace(plain_beam_t *plain, beam_frame_t *frame);
