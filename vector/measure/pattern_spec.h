// pattern_spec.h: the few numbers that fit the measuring pattern to a rig, and the code in which
// the pattern carries them. A photograph therefore says what was drawn, whatever has been done to
// the profile since.
#pragma once

#include "vector/rig.h"

// A level stands for its scale's `first` times 2^(level / per_octave).
typedef enum {
    LEVEL_PACE,  // Hz: the natural frequency of the scanners that the pattern is timed for
    LEVEL_WIDTH, // device units from its middle to its edge
    LEVEL_STEP,  // the height of its steps, as a share of that
    LEVEL_SPEED, // of its flicks, in device units a period of that frequency,
    LEVEL_ACCEL, // and a period squared
    LEVEL_COUNT
} level_t;

// A scope's pattern is timed in samples, and has a zeroed one.
typedef struct {
    unsigned levels[LEVEL_COUNT];
} pattern_spec_t;

enum { CODE_SYMBOLS = 15, CODE_SYMBOL_VALUES = 4 };

typedef struct {
    unsigned symbols[CODE_SYMBOLS];
} pattern_code_t;

float pattern_spec_value(const pattern_spec_t *spec, level_t level);

// Sets the highest level that is not above `value`, or else the lowest.
void pattern_spec_set(pattern_spec_t *spec, level_t level, float value);

// Returns false if the level is the lowest already.
bool pattern_spec_lower(pattern_spec_t *spec, level_t level);

// The code also has a check, which covers the rig's kind, its rate and whether it blanks. A
// scope's is all check.
pattern_code_t pattern_spec_encode(const pattern_spec_t *spec, const rig_t *rig);

// For a laser. Returns false, and leaves `spec` alone, if the check is not this rig's.
bool pattern_spec_decode(pattern_spec_t *spec, const pattern_code_t *code, const rig_t *rig);
