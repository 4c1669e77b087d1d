// values.h: one profile key's value, from text into a rig and back.
#pragma once

#include <stdio.h>

#include "base/report.h"
#include "engine/profile/keys.h"

bool profile_value_parse(rig_t *rig, const profile_key_t *key, const char *text,
                         problem_t *problem);

typedef struct {
    char text[KEEP_OUT_MAX_CORNERS * sizeof "-1.23456789e-10 -1.23456789e-10, "];
} value_text_t;

// The value as a profile has it. Empty for the zones, which take a line each.
value_text_t profile_value_text(const rig_t *rig, const profile_key_t *key);

// Prints "key = value" lines that read back to the same rig.
void profile_value_print(FILE *out, const rig_t *rig, const profile_key_t *key);

// Of a key of the type KEY_NUMBER. A joint key gives the number for X, and sets both.
float profile_number(const rig_t *rig, const profile_key_t *key);
void profile_set_number(rig_t *rig, const profile_key_t *key, float number);

// Whether the key is the one to name when speaking of both rigs, which may be the same: a joint key
// if each rig's axes are alike, and otherwise the axes' own. True for every other key.
bool profile_key_describes(const profile_key_t *key, const rig_t *rig, const rig_t *other);

// Whether the key, which must have an initial value, still has it.
bool profile_value_is_initial(const rig_t *rig, const profile_key_t *key);

// Steps through the keys that apply to `rig`, describe both rigs and have another value in `other`.
// Start with NULL; returns NULL after the last.
const profile_key_t *profile_next_difference(const rig_t *rig, const rig_t *other,
                                             const profile_key_t *key);
