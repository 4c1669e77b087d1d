// rig_kind.h: the table of the kinds of rig. Code that has to tell them apart asks for the trait
// that is its reason, so that it needs no change when a kind is added.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { RIG_SCOPE, RIG_LASER, RIG_MONITOR, RIG_KIND_COUNT } rig_kind_t;

typedef struct {
    const char *name;            // in profiles and messages; also that of its shipped profile
    const char *default_profile; // the saved profile that is used when none is named
    const char *calibrated_name; // what a calibration is saved as when no name is given

    // Its light can injure. It passes the guard, has a power cap and keep-out zones (rig_t.laser),
    // must be armed, can always be blanked, and goes dark rather than repeat a stale picture.
    bool hazardous;
    // Mirrors throw its beam on a wall, so it has a keystone, diodes and no phosphor (rig_t.laser).
    bool has_mirrors;
    // Its signal is shaped by a sound card's filters and coupling (rig_t.scope).
    bool has_card_filters;
    bool burns;         // a beam that stands still damages it
    bool monochrome;    // it has no r, g or b channel, and its beam is always on unless it has a z
    bool emulated_only; // no such hardware exists: it has no live device and nothing to calibrate

    // Its rate counts the points that the hardware can follow, so it is not an audio file's to set.
    bool has_point_rate;
    uint32_t min_rate_hz, max_rate_hz, usual_rate_hz;
} rig_traits_t;

const rig_traits_t *rig_kind_traits(rig_kind_t kind);
const char *rig_kind_name(rig_kind_t kind);
