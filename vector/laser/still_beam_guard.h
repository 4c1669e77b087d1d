// still_beam_guard.h: the guard's two tests for light that stays in one place. They judge each
// sample as it is sent, by the rig's limits. Both see only the lit samples, so dark moves between
// them change nothing, and both go on counting light that they have had blanked, so what has gone
// dark stays dark. Zeroed ones have seen no light.
#pragma once

#include "vector/rig.h"

enum { LIT_PLACE_COUNT = 16 };

// A stretch of time in which all the light falls within still_size of one place.
typedef struct {
    bool begun;
    point_t anchor;
    uint64_t first_lit, last_lit; // on the caller's sample clock
} stay_t;

// Takes a lit sample. Returns true if it lies elsewhere, and so begins a new stay.
bool stay_note(stay_t *stay, const rig_t *rig, point_t at, uint64_t clock);

// The places that have lately had the most light, whatever else was drawn in between.
typedef struct {
    struct {
        point_t at;
        float excess_s; // lit time, less the share of all time that one place may have
    } places[LIT_PLACE_COUNT];
    uint64_t last_lit;
} lit_places_t;

// Takes a lit sample. Returns true if its place has had more than still_ms of excess light.
bool lit_places_note(lit_places_t *lit, const rig_t *rig, point_t at, uint64_t clock);

// In device units / s. Ordinary figures that are drawn at least this fast trip neither test.
float still_beam_safe_speed(const laser_rig_t *laser);
