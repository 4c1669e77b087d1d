// equaliser.h: a filter that undoes a card's phase and its low-pass, and the path that is left.
// Samples that are sent through it move the beam only for a short while to either side of their own
// time, whatever the card's filter. So the planner can treat every card in much the same way.
#pragma once

#include "vector/rig.h"
#include "vector/scope/fir.h"

enum {
    EQUALISER_REACH = 24, // samples that the inverse looks back or ahead, at most
    PATH_REACH = 16,      // and likewise the path
    PATH_PHASES = 4,
};

typedef struct {
    fir_t inverse; // a single tap if the card has nothing to undo
    // From the samples that go into `inverse` to the beam, at even steps from one to the next.
    fir_t path[PATH_PHASES];
    float sharpness; // from 0 for no filter to 1 for one that rings for long
} equaliser_t;

void equaliser_design(equaliser_t *equaliser, const rig_t *rig);
