// sound.h: synthesised effects, notes and music, for a loudspeaker and for files.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"
#include "output/audio/speaker_choice.h"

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

// The sound of a run. It goes to a loudspeaker, to a track for files, to both or nowhere. Between
// opening and closing, any threads but real-time ones may use it at once. They never wait for the
// device, and only briefly for each other.
typedef struct sound sound_t;

// It has no loudspeaker yet. NULL if memory runs out.
sound_t *sound_new(bool has_track);

typedef struct {
    const char *device; // a number or part of a name; NULL for the default or another free one
    beam_cards_t beams;
    reporter_t reporter;
} loudspeaker_desc_t;

// Call it at most once, before any sound is played. Fails if the device does not open, or could be
// one of the beams'; the problem then says how to choose another with --sound.
bool sound_open_loudspeaker(sound_t *sound, const loudspeaker_desc_t *desc, problem_t *problem);

// For a beam's card that is the loudspeaker instead. The sound lasts until the card releases it,
// even if it is closed before that. Holding fails if memory runs out, and releasing accepts NULL.
bool sound_hold(sound_t *sound, uint32_t rate_hz);
void sound_mix(sound_t *sound, float *stereo, size_t count); // in the card's callback
void sound_release(sound_t *sound);

// Both accept NULL.
bool sound_has_loudspeaker(const sound_t *sound);
bool sound_has_track(const sound_t *sound);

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

enum { SOUND_TRACK_RATE_HZ = 48000, SOUND_TRACK_BLOCK = 2048 };

// The same music, at the track's rate.
void sound_write_track(sound_t *sound, const float *stereo, size_t count);

// Moves the track on to the signal's time `time_s`, at which the next effects and notes will start.
// Gives up to SOUND_TRACK_BLOCK samples of it and returns how many; call it until there are none.
// They lag a little, to leave time for late music, until `is_end` lets the last ones out.
size_t sound_take_track(sound_t *sound, double time_s, bool is_end, float *stereo);
