// guard.h: the last stage before any laser sink. It lowers the risk; it cannot make a beam safe.
#pragma once

#include "vector/rig.h"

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
} guard_t;

// A zeroed guard is ready. It rewrites one frame in place, judging it together with the frames
// before. Unless `armed`, everything comes out dark. The last sample of a frame is always dark.
void guard_apply(guard_t *guard, const rig_t *rig, bool armed, beam_sample_t *samples,
                 size_t count);

// A few words for users, such as "still beam".
const char *guard_reason_name(guard_reason_t reason);
