// values.h: one profile key's value, from text into a rig and back.
#pragma once

#include <stdio.h>

#include "app/profile/keys.h"
#include "vector/report.h"

// Steps through the keys of all tables. Start with NULL; returns NULL after the last.
const profile_key_t *profile_key_next(const profile_key_t *key);

// NULL if there is none of that name, in any letter case.
const profile_key_t *profile_key_find(const char *name);

// Its place among the keys of all tables: below PROFILE_MAX_KEYS.
size_t profile_key_index(const profile_key_t *key);

// Whether the key has any effect on a rig of this kind.
bool profile_key_applies(const profile_key_t *key, const rig_t *rig);

bool profile_value_parse(rig_t *rig, const profile_key_t *key, const char *text,
                         problem_t *problem);

// Prints "key = value" lines that read back to the same rig.
void profile_value_print(FILE *out, const rig_t *rig, const profile_key_t *key);

const char *rig_kind_name(rig_kind_t kind);
