// target.h: the profile that a calibration will be saved as, and what saving will replace.
// Zones and limits belong to the room, so they outlive a calibration that starts from scratch.
#pragma once

#include "engine/profile/origin.h"

typedef struct {
    const char *name; // as for profile_save; it must outlive the target
    char path[PATH_MAX];
    bool replaces; // there is a profile at `path` already
    rig_t old;
    rig_t limits; // holds the limits to save, which may be looser than those to calibrate with

    enum { NO_OLD_DEFAULT, OLD_DEFAULT_READ, OLD_DEFAULT_UNREADABLE } old_default_state;
    rig_t old_default; // a laser's only
} target_t;

// Reads the profile that `name` would replace, if there is one. Gives `rig` that profile's zones,
// and the stricter of each limit that was not given directly, and says so. Fails if that profile
// cannot be read, or is a laser's and the rig is not.
bool target_open(target_t *target, const char *name, rig_t *rig, const profile_origin_t *origin,
                 const reporter_t *reporter, problem_t *problem);

// Gives `rig` the old profile's geometry, wiring and power, except what the user gave, and says so.
// It is for saving with no picture to judge by and no chance to decline.
bool target_carry_setup(const target_t *target, rig_t *rig, const profile_origin_t *origin,
                        const reporter_t *reporter, problem_t *problem);

// Says how saving `rig` would change the old profile. Like the next, it touches no file.
void target_report_changes(const target_t *target, const rig_t *rig, const reporter_t *reporter);

// Warns of the zones and limits that later runs would lose if `rig` became the default.
void target_warn_of_default(const target_t *target, const rig_t *rig, const reporter_t *reporter);

bool target_save(const target_t *target, const rig_t *rig, bool as_default,
                 const reporter_t *reporter, problem_t *problem);
