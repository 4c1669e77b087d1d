// guided.h: the calibration guide, with scripted keys for a person and a note of what it says.
#pragma once

#include "engine/calibrate/guide.h"

// It may not move while it is open.
typedef struct {
    rig_t rig; // as it was at the start
    target_t target;
    source_context_t context;
    source_t source;
    picture_t picture; // the last one
    uint64_t ticks;
    uint8_t held;
    char said[16384]; // since the last guided_press
} guided_t;

// It would save as the default profile "mine". `first_step` may be NULL.
void guided_open(guided_t *guided, rig_t rig, const char *first_step);
void guided_close(guided_t *guided);

// A letter a press: arrows l r u d, n for Enter, b for Backspace, s for Space. A capital holds its
// arrow for three seconds, which takes a cursor to the edge. It draws after each.
void guided_press(guided_t *guided, const char *presses);

// Draws the next picture, with no key held.
const picture_t *guided_draw(guided_t *guided);

// What the last picture was drawn for.
const rig_t *guided_rig(const guided_t *guided);
