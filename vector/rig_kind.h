// rig_kind.h: the table of the kinds of rig. Each has a folder, which defines its row. Code that
// has to tell them apart asks for the trait that is its reason, so it needs no change for a new
// kind.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/report.h"
#include "vector/beam.h"

typedef enum { RIG_SCOPE, RIG_LASER, RIG_MONITOR, RIG_KIND_COUNT } rig_kind_t;

// The values of a profile's `kind`, in the same order.
#define RIG_KIND_NAMES "scope laser monitor"

typedef struct rig rig_t;             // rig.h
typedef struct plan_ops plan_ops_t;   // plan/plan_ops.h
typedef struct model_ops model_ops_t; // model/model_ops.h

// How the emulator shows a kind of rig. Lengths are in display-list units.
typedef struct {
    const char *phosphor; // unless the user names another
    float half_view;      // from the middle of the picture to its nearer edges
    point_t half_face;
    float spot_sigma;
    float halation, glare; // the share of the light that each octave of blur takes, at the most
    float gain;            // the light in the middle of a line at full power
    float whitening;       // the share of excess light that spills into all three primaries
    colour_t ambient;      // the room's light on the screen
} display_style_t;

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

    display_style_t display;

    const plan_ops_t *plan;
    const model_ops_t *model;
    // Checks what no single key's range can; the problem names the keys. May be NULL.
    bool (*check)(const rig_t *rig, problem_t *problem);
    // What a z channel carries for a brightness of 0..1. Safe in an audio callback.
    float (*z_level)(const rig_t *rig, float brightness);
    // See rig_ready_made.
    beam_sample_t (*ready_made)(const rig_t *rig, beam_sample_t given, bool sized);
} rig_traits_t;

extern const rig_traits_t SCOPE_TRAITS, LASER_TRAITS, MONITOR_TRAITS;

const rig_traits_t *rig_kind_traits(rig_kind_t kind);
const char *rig_kind_name(rig_kind_t kind);
