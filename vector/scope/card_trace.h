// card_trace.h: traces a route for a sound card. It times the route, and then fits the samples so
// that the card's band-limited output stays on the lines and rings only along them.
#pragma once

#include "vector/scope/card_fit.h"
#include "vector/scope/timeline.h"

typedef struct card_moment card_moment_t;

// A zeroed one may be freed.
typedef struct {
    timeline_t timeline;
    card_fit_t fit;
    card_moment_t *moments; // FIT_PHASES for each sample
    point_t at;             // where the last frame ended
    bool started;
} card_tracer_t;

// Returns false if memory runs out.
bool card_tracer_init(card_tracer_t *tracer, const rig_t *rig);
void card_tracer_free(card_tracer_t *tracer);

// Leaves a frame of `count` samples in the fit, in display-list coordinates, from a route that is
// not empty. They join the frame that was played last, and also themselves unless the picture is
// new. Returns false if memory runs out.
bool card_trace(card_tracer_t *tracer, const rig_t *rig, const route_t *route, centring_t centring,
                size_t count);

// Gives out the samples that the fit holds by now, with the light that was traced for them.
void card_tracer_play(card_tracer_t *tracer, beam_sample_t *samples, size_t count);
