// real_parts.h: what real_rig.c builds its hardware from. Each changes a looping signal in place.
#pragma once

#include "tests/support/real_rig.h"

// One repeat of a signal that has been repeating for ever.
typedef struct {
    double *values; // for the caller to free
    size_t count;
    double step_s;
} loop_t;

loop_t loop_make(size_t count, double step_s);

// `index` may be any number of repeats early or late.
double loop_at(const loop_t *loop, ptrdiff_t index);

void loop_delay(loop_t *loop, double delay_s);

// A first-order low-pass. A time constant of 0 changes nothing.
void loop_smooth(loop_t *loop, double time_constant_s);

// Both take held samples, with REAL_STEPS_PER_SAMPLE values for each.
void real_mirror_run(const real_mirror_t *mirror, loop_t *loop);
void real_card_run(const real_card_t *card, bool ac_coupled, loop_t *loop);
