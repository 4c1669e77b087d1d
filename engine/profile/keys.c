#include "engine/profile/keys.h"

#include <assert.h>

#include "base/letter_case.h"

const profile_key_t *profile_key_next(const profile_key_t *key)
{
    static const profile_key_t *const TABLES[] = { COMMON_KEYS, SCOPE_KEYS, LASER_KEYS };
    bool passed = key == NULL;
    for (size_t t = 0; t < COUNT_OF(TABLES); t++) {
        for (const profile_key_t *row = TABLES[t]; row->name; row++) {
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

static bool is_in_table(const profile_key_t *table, const profile_key_t *key)
{
    while (table->name && table != key) {
        table++;
    }
    return table == key;
}

static bool sets_z_level(const profile_key_t *key)
{
    return key->offset == offsetof(rig_t, scope.z_gain) ||
           key->offset == offsetof(rig_t, scope.z_offset) ||
           key->offset == offsetof(rig_t, scope.z_invert);
}

bool profile_key_is_for_z(const profile_key_t *key)
{
    return sets_z_level(key) || key->offset == offsetof(rig_t, scope.z_delay_us);
}

bool profile_key_applies(const profile_key_t *key, const rig_t *rig)
{
    if (is_in_table(LASER_KEYS, key)) {
        return rig->kind == RIG_LASER;
    }
    if (!is_in_table(SCOPE_KEYS, key) || rig->kind == RIG_SCOPE) {
        return true;
    }
    // A monitor's WAV file may have a Z channel, which is encoded like a scope's.
    return rig->kind == RIG_MONITOR && sets_z_level(key) && rig_has_signal(rig, SIGNAL_Z);
}
