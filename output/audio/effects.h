// effects.h: the recipes of the sound effects, and the synthesiser that follows them.
#pragma once

#include <stdint.h>

#include "output/sound.h"

// A mono recording. One that is `held` joins its own start, and is played as a loop.
typedef struct {
    float *samples; // for the caller to free
    size_t count;
    bool held;
} clip_t;

// Returns false if memory runs out.
bool effect_render(effect_t effect, uint32_t rate_hz, clip_t *clip);
