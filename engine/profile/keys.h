// keys.h: the keys of a profile, as tables that reading, checking and saving all go by.
#pragma once

#include <stddef.h>

#include "vector/rig.h"

enum { PROFILE_MAX_KEYS = 128 };

typedef enum {
    KEY_NUMBER,   // float
    KEY_WHOLE,    // uint32_t
    KEY_SWITCH,   // bool
    KEY_CHOICE,   // an enum, whose values count up from 0 through `choices`
    KEY_POINT,    // point_t, as "X Y"
    KEY_CHANNELS, // the channel map
    KEY_DEVICE,   // a sound card's name, which may be empty
    KEY_ZONE,     // adds a keep-out polygon, as "X Y, X Y, X Y"
} key_type_t;

// A joint key sets a number for both axes. The next two rows of its table are the keys for X and Y.
typedef enum { KEY_SINGLE, KEY_JOINT, KEY_OF_X, KEY_OF_Y } key_role_t;

typedef struct {
    const char *name;
    key_type_t type;
    size_t offset;       // in rig_t; a joint key's is that of X
    const char *initial; // the value before any profile speaks; NULL for none
    double low, high;    // of each number
    const char *choices; // separated by spaces
    key_role_t role;
} profile_key_t;

#define RIG_FIELD(member) .offset = offsetof(rig_t, member)

// Each ends with a null name.
extern const profile_key_t COMMON_KEYS[], SCOPE_KEYS[], LASER_KEYS[];

typedef struct {
    const profile_key_t *keys;
    // Whether one of them has any effect on the rig. NULL if they all always do.
    bool (*applies)(const profile_key_t *key, const rig_t *rig);
    // For the warning about keys that have none: the kind whose profile they suggest, and what it
    // means that the rig is of another.
    rig_kind_t meant_for;
    const char *consequence;
} key_table_t;

enum { KEY_TABLE_COUNT = 3 };

// In the order in which a profile is printed.
extern const key_table_t KEY_TABLES[KEY_TABLE_COUNT];

// Steps through the keys of all tables. Start with NULL; returns NULL after the last.
const profile_key_t *profile_key_next(const profile_key_t *key);

// NULL if there is none of that name, in any letter case.
const profile_key_t *profile_key_find(const char *name);

// Its place among the keys of all tables: below PROFILE_MAX_KEYS.
size_t profile_key_index(const profile_key_t *key);

// Steps through the keys for X and Y that a joint key stands for, or through any other key alone.
// Start with NULL; returns NULL after the last.
const profile_key_t *profile_key_next_part(const profile_key_t *key, const profile_key_t *part);

// The joint key that also sets what an axis's key does. NULL for any other key.
const profile_key_t *profile_key_joint(const profile_key_t *key);

// Whether it describes a scope's Z channel.
bool profile_key_is_for_z(const profile_key_t *key);

// Whether the key has any effect on a rig of this kind.
bool profile_key_applies(const profile_key_t *key, const rig_t *rig);
