#include "vector/measure/pattern_spec.h"

#include <string.h>

enum { SYMBOL_BITS = 2, CHECK_BITS = 9 };

// Their bits and the check's fill the code. At the lowest pace the pattern takes a quarter second.
static const struct {
    float first, per_octave;
    unsigned bits;
} SCALES[LEVEL_COUNT] = {
    [LEVEL_PACE] = { 680, 8, 5 },      [LEVEL_WIDTH] = { 0.1166f, 10, 5 },
    [LEVEL_STEP] = { 0.0278f, 3, 3 },  [LEVEL_SPEED] = { 0.7f, 8, 4 },
    [LEVEL_ACCEL] = { 1.6f, 5.5f, 4 },
};

static unsigned highest(level_t level)
{
    return (1U << SCALES[level].bits) - 1;
}

float pattern_spec_value(const pattern_spec_t *spec, level_t level)
{
    return SCALES[level].first * exp2f((float)spec->levels[level] / SCALES[level].per_octave);
}

void pattern_spec_set(pattern_spec_t *spec, level_t level, float value)
{
    const float exact = SCALES[level].per_octave * log2f(value / SCALES[level].first);
    spec->levels[level] = (unsigned)clampf(exact, 0, (float)highest(level));
}

bool pattern_spec_lower(pattern_spec_t *spec, level_t level)
{
    if (spec->levels[level] == 0) {
        return false;
    }
    spec->levels[level]--;
    return true;
}

static uint32_t stirred(uint32_t hash, uint32_t value)
{
    hash = (hash ^ value) * 2654435761U;
    return hash ^ hash >> 15;
}

pattern_code_t pattern_spec_encode(const pattern_spec_t *spec, const rig_t *rig)
{
    uint32_t bits = 0;
    for (level_t level = 0; level < LEVEL_COUNT; level++) {
        bits = bits << SCALES[level].bits | spec->levels[level];
    }
    const uint32_t kind = 2 * (uint32_t)rig->kind + rig_blanks(rig);
    const uint32_t hash = stirred(stirred(stirred(1, kind), rig->rate_hz), bits);
    bits = bits << CHECK_BITS | hash >> (32 - CHECK_BITS);
    if (!rig_traits(rig)->has_mirrors) {
        bits = hash;
    }

    pattern_code_t code;
    for (size_t i = 0; i < CODE_SYMBOLS; i++) {
        code.symbols[i] = (bits >> SYMBOL_BITS * i) % CODE_SYMBOL_VALUES;
    }
    return code;
}

bool pattern_spec_decode(pattern_spec_t *spec, const pattern_code_t *code, const rig_t *rig)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < CODE_SYMBOLS; i++) {
        bits |= code->symbols[i] << SYMBOL_BITS * i;
    }
    bits >>= CHECK_BITS;
    pattern_spec_t read;
    for (level_t level = LEVEL_COUNT; level-- > 0;) {
        read.levels[level] = bits & highest(level);
        bits >>= SCALES[level].bits;
    }
    const pattern_code_t expected = pattern_spec_encode(&read, rig);
    if (memcmp(&expected, code, sizeof expected) != 0) {
        return false;
    }
    *spec = read;
    return true;
}
