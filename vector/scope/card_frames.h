// card_frames.h: makes one frame after another for a sound card. A new picture is traced and
// polished a little. One that holds still keeps its frame, which is polished further.
#pragma once

#include "vector/scope/card_trace.h"
#include "vector/scope/polish.h"

// A zeroed one may be freed.
typedef struct {
    equaliser_t equaliser;
    card_tracer_t tracer;
    polisher_t polisher;
    bool may_polish; // the picture is one that gains from it
    bool polishing;  // the polisher has the frame

    // The frame that was traced last.
    unsigned traced_alike; // how many times this picture has been
    plane_t traced;
    size_t traced_count;
    point_t traced_for_mean; // that its centring asked for
    array_pool_t pool;
} card_frames_t;

// Returns false if memory runs out.
bool card_frames_init(card_frames_t *frames, const rig_t *rig);
void card_frames_free(card_frames_t *frames);

// Takes the rig's settings. A new picture must follow.
void card_frames_adjust(card_frames_t *frames, const rig_t *rig);

// Says that the route has changed. Polishing needs all of its lines to be on the screen.
void card_frames_new_picture(card_frames_t *frames, bool on_screen);

// Fills `count` samples, in display-list coordinates, from a route that is not empty. They are
// meant for the equaliser. They join the frame before, and also themselves unless the picture is
// new. Returns false if memory runs out.
bool card_frames_next(card_frames_t *frames, const rig_t *rig, const route_t *route,
                      centring_t centring, beam_sample_t *samples, size_t count);
