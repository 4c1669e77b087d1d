// guard.h: the last stage before any laser sink. It lowers the risk; it cannot make a beam safe.
#pragma once

#include "vector/laser/servo.h"
#include "vector/laser/still_beam_guard.h"
#include "vector/rig.h"

// How long the beam stays dark after arming, while mirrors that may be anywhere find their place.
#define GUARD_DARK_START_S 0.002f

typedef enum {
    GUARD_STILL_BEAM,
    GUARD_KEEP_OUT,
    GUARD_OFF_FIELD, // or not finite
    GUARD_SPEED,
    GUARD_ACCELERATION,
    GUARD_HEAT,
    GUARD_REASON_COUNT
} guard_reason_t;

typedef struct {
    // How many lit samples were blanked for each reason, and where it last happened on the device.
    uint64_t blanked[GUARD_REASON_COUNT];
    point_t last_at[GUARD_REASON_COUNT];

    // The rest is the guard's own. Times count samples.
    uint64_t clock; // at the start of the frame
    uint64_t armed_at;
    uint64_t dark_until[GUARD_REASON_COUNT];
    servo_t servo;
    point_t excess_heat_s; // of each mirror: time at max_strain that it has yet to make up for
    bool cooling;
    stay_t command_stay, mirror_stay;
    lit_places_t lit_places;
} guard_t;

// A zeroed guard is ready. It rewrites one frame in place, judging it together with the frames
// before. Unless `armed`, everything comes out dark. The last sample of a frame is always dark.
// Samples may hold any values at all; positions are limited whether or not they are lit.
void guard_apply(guard_t *guard, const rig_t *rig, bool armed, beam_sample_t *samples,
                 size_t count);

// The guard widens the zones' margin by the way that the mirrors go in this time.
float guard_zone_doubt_s(const rig_t *rig);

// Counts as blanked what the planner has left out for a zone, so that users hear of both as one.
// It changes nothing that the guard does.
void guard_count_kept_out(guard_t *guard, size_t samples, point_t at);

// A few words for users, such as "still beam".
const char *guard_reason_name(guard_reason_t reason);
