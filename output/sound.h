// sound.h: synthesised effects and notes, on a device of their own.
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

// Static, in lower case and without the prefix: "enemy_shot".
const char *effect_name(effect_t effect);

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_NOISE } wave_t;

// A tone that starts sharply, dies down and ends without a click. A value beyond its range counts
// as the nearer end of it, and NaN as the lower end. An unknown wave is silent.
typedef struct {
    wave_t wave;
    float from_hz, to_hz; // 20 to 20000: the pitch, or the corner of noise. It slides between them
    float length_s;       // 0 to 10
    float volume;         // 0 to 1; 0.5 is about as loud as the effects
    float delay_s;        // 0 to 10, before it starts
} note_t;

// A loudspeaker. It plays effects, notes and music. Between opening and closing, any threads but
// real-time ones may use it at once. They never wait for the device, and only briefly for each
// other.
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

// Both accept NULL.
void sound_play(sound_t *sound, effect_t effect);
void sound_close(sound_t *sound);

// Scales effects, notes and music on a loudspeaker by 0 to 1, without a click. It starts at 1, and
// NaN counts as 0. The beam's channels and files are never scaled. Accepts NULL.
void sound_set_volume(sound_t *sound, float gain);

// Up to 32 notes sound or wait at a time, and the oldest gives way to one more. Accepts NULL.
void sound_play_note(sound_t *sound, const note_t *note);

// Queues music, as left and right in turn at the loudspeaker's own rate. Write it at about the
// pace at which it plays; a gap is silence. There is one queue, so two writers are not mixed.
uint32_t sound_rate_hz(const sound_t *sound);
void sound_write(sound_t *sound, const float *stereo, size_t count);
