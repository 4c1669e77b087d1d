// origin.h: where a rig's settings came from. A zeroed one records nothing.
#pragma once

#include <limits.h>

#include "base/report.h"
#include "engine/profile/keys.h"

enum { PROFILE_MAX_FILES = 8 }; // a profile and its bases

// In the order in which they speak.
typedef enum {
    GIVEN_BY_NOBODY, // the key has its initial value, or a shipped profile's
    GIVEN_IN_FILE,   // by one of the user's profiles
    GIVEN_DIRECTLY,  // by --set, or in a show's [output]
} given_t;

typedef struct {
    // The files that were read: the profile or the default's file first, then each base. Shipped
    // profiles are no files.
    char files[PROFILE_MAX_FILES][PATH_MAX];
    size_t file_count;
    given_t given[PROFILE_MAX_KEYS]; // by profile_key_index
    // If no profile was named and the calibrated default was read: the shipped profile whose place
    // it took. Otherwise NULL.
    const char *default_for;
} profile_origin_t;

// Who had the last word on the key of that name, which must exist. An axis's key is also given by
// its joint key.
given_t origin_of_key(const profile_origin_t *origin, const char *name);

// Warns of all the keys that were given and have no effect on this kind of rig, and of Z keys
// that were changed on a scope without Z.
void origin_warn_of_unused_keys(const profile_origin_t *origin, const rig_t *rig,
                                const reporter_t *reporter);
