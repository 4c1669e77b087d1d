#include "engine/profile/keys.h"

#include <assert.h>

#include "base/letter_case.h"

static bool sets_z_level(const profile_key_t *key)
{
    return key->offset == offsetof(rig_t, scope.z_gain) ||
           key->offset == offsetof(rig_t, scope.z_offset) ||
           key->offset == offsetof(rig_t, scope.z_invert);
}

static bool scope_key_applies(const profile_key_t *key, const rig_t *rig)
{
    const rig_traits_t *traits = rig_traits(rig);
    // A monitor's WAV file may have a Z channel, which is encoded like a scope's. A laser's takes
    // no levels, since silence has to mean dark.
    const bool has_z_levels = !traits->hazardous && rig_has_signal(rig, SIGNAL_Z);
    return traits->has_card_filters || (has_z_levels && sets_z_level(key));
}

static bool laser_key_applies(const profile_key_t *key, const rig_t *rig)
{
    (void)key;
    return rig_traits(rig)->has_mirrors || rig_traits(rig)->hazardous;
}

const key_table_t KEY_TABLES[KEY_TABLE_COUNT] = {
    { .keys = COMMON_KEYS },
    { SCOPE_KEYS, scope_key_applies, RIG_SCOPE, "" },
    { LASER_KEYS, laser_key_applies, RIG_LASER, " and nothing is guarded" },
};

const profile_key_t *profile_key_next(const profile_key_t *key)
{
    bool passed = key == NULL;
    for (size_t t = 0; t < KEY_TABLE_COUNT; t++) {
        for (const profile_key_t *row = KEY_TABLES[t].keys; row->name; row++) {
            if (passed) {
                return row;
            }
            passed = row == key;
        }
    }
    return NULL;
}

const profile_key_t *profile_key_find(const char *name)
{
    const profile_key_t *key = profile_key_next(NULL);
    while (key && !same_word(key->name, name)) {
        key = profile_key_next(key);
    }
    return key;
}

size_t profile_key_index(const profile_key_t *key)
{
    size_t index = 0;
    for (const profile_key_t *row = profile_key_next(NULL); row != key;
         row = profile_key_next(row)) {
        index++;
    }
    assert(index < PROFILE_MAX_KEYS);
    return index;
}

const profile_key_t *profile_key_next_part(const profile_key_t *key, const profile_key_t *part)
{
    if (key->role != KEY_JOINT) {
        return part ? NULL : key;
    }
    if (!part) {
        return key + 1;
    }
    return part->role == KEY_OF_X ? part + 1 : NULL;
}

const profile_key_t *profile_key_joint(const profile_key_t *key)
{
    if (key->role == KEY_OF_X) {
        return key - 1;
    }
    return key->role == KEY_OF_Y ? key - 2 : NULL;
}

static bool is_in_table(const profile_key_t *table, const profile_key_t *key)
{
    while (table->name && table != key) {
        table++;
    }
    return table == key;
}

bool profile_key_is_for_z(const profile_key_t *key)
{
    return sets_z_level(key) || key->offset == offsetof(rig_t, scope.z_delay_us);
}

bool profile_key_applies(const profile_key_t *key, const rig_t *rig)
{
    for (const key_table_t *table = KEY_TABLES; table < KEY_TABLES + KEY_TABLE_COUNT; table++) {
        if (table->applies && is_in_table(table->keys, key)) {
            return table->applies(key, rig);
        }
    }
    return true;
}
