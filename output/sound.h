// sound.h: synthesised effects, on a device of their own.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"

typedef enum {
    EFFECT_SHOT,
    EFFECT_ENEMY_SHOT,
    EFFECT_EXPLOSION_SMALL,
    EFFECT_EXPLOSION_MEDIUM,
    EFFECT_EXPLOSION_LARGE,
    EFFECT_BEAT_LOW,
    EFFECT_BEAT_HIGH,
    EFFECT_HYPERSPACE,
    EFFECT_EXTRA_LIFE,
    EFFECT_BLIP,
    // These go on for as long as they are played again every 100 ms or sooner.
    EFFECT_THRUST,
    EFFECT_SAUCER_LARGE,
    EFFECT_SAUCER_SMALL,
    EFFECT_COUNT
} effect_t;

// A loudspeaker. It plays effects, or the sound of X-Y audio that is being shown.
typedef struct sound sound_t;

typedef struct {
    const char *device;              // a number or part of a name; NULL for the default
    const char *const *beam_devices; // the argument of each `--out audio`, "" for the default
    size_t beam_device_count;
    reporter_t reporter;
} sound_desc_t;

// Returns NULL if the device does not open, or could be one of the beam's devices; the problem
// then says how to choose another with --sound.
sound_t *sound_open(const sound_desc_t *desc, problem_t *problem);

// Never blocks. Call from one thread only. Both accept NULL.
void sound_play(sound_t *sound, effect_t effect);
void sound_close(sound_t *sound);

// Queues music, as left and right in turn at the loudspeaker's own rate. Write it at about the
// pace at which it plays; a gap is silence. Never blocks, and belongs to the thread of sound_play.
uint32_t sound_rate_hz(const sound_t *sound);
void sound_write(sound_t *sound, const float *stereo, size_t count);
