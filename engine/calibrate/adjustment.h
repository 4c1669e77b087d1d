// adjustment.h: a profile key under one pair of arrows.
#pragma once

#include "vector/rig.h"

// An AC-coupled card needs the rest of its range to hold the picture still.
#define MAX_AC_SIZE 0.5f

typedef struct {
    const char *key;   // NULL if the pair does nothing
    const char *label; // names the setting on the beam
    float amount;      // of a number, for each press
    bool second;       // the y of a point
} adjustment_t;

// Moves its key one press up or down, within the key's range. A choice goes round.
void adjustment_apply(const adjustment_t *adjustment, rig_t *rig, bool up);

// Its label and value, as "FLIP X: OFF". Axes that differ give both values, as "HZ: 2500/2300".
void adjustment_describe(const adjustment_t *adjustment, const rig_t *rig, char *text, size_t size);
