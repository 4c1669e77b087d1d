// sound.h: synthesised effects, notes and music, for a loudspeaker and for files.
#pragma once

#include <math.h>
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

// Call it at most once; the sound may be in use by then. Fails if the device does not open, or
// could be one of the beams'; the problem then says how to choose another with --sound.
bool sound_open_loudspeaker(sound_t *sound, const loudspeaker_desc_t *desc, problem_t *problem);

// For a source that has no sound yet. The second call opens the default loudspeaker, or reports why
// not. It may take seconds, does nothing unless it is the first after the other, and accepts NULL.
// Even trying an output could disturb a beam that is playing on a card, so then it is not tried.
void sound_defer_loudspeaker(sound_t *sound, bool beam_is_on_card, reporter_t reporter);
void sound_open_deferred(sound_t *sound);

// For a beam's card that is the loudspeaker instead. The sound lasts until the card releases it,
// even if it is closed before that. Holding fails if memory runs out, and releasing accepts NULL.
bool sound_hold(sound_t *sound, uint32_t rate_hz);
void sound_release(sound_t *sound);

// Before the first callback after each opening of the card: drops the music that was queued.
void sound_restart(sound_t *sound);

// In the card's callback. By the system clock, the first sample will be heard at `heard_s`.
void sound_mix(sound_t *sound, float *stereo, size_t count, double heard_s);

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

// All music is left and right in turn, at the track's rate. Any number of streams and voices are
// mixed. The sum is turned down where it would clip, and is otherwise unchanged.
enum { SOUND_TRACK_RATE_HZ = 48000, SOUND_TRACK_BLOCK = 2048 };

static inline int64_t sound_place_of(double time_s)
{
    return llround(time_s * SOUND_TRACK_RATE_HZ);
}

// How far past the present music has to be written, to last until the next refresh. A loudspeaker
// is mostly slower than the beam, and gets its music that much earlier. Below 1 s; 0 for NULL.
double sound_lead_s(sound_t *sound);

// How far past the present a gain that is cued now will have been reached. 0 for NULL.
double sound_gain_delay_s(sound_t *sound);

// Music that goes on at the pace of the picture, with no time of its own. Start with a zeroed one.
typedef struct {
    float gain;
    double ahead_s; // how far past the present the next sample belongs
    bool is_broken; // it has jumped, so the next write does not follow on. That clears this

    // The sound's own.
    int64_t end, old_end; // it is silent until what it wrote before a break has ended
    float level, last[2];
} music_stream_t;

// It follows on from the last write, unless that ended far from where this belongs.
void sound_write(sound_t *sound, music_stream_t *stream, const float *stereo, size_t count);

// Music that is tied to the picture. Its samples are written ahead, and it is cued at each refresh
// in which it is to be heard. It fades wherever it starts, stops or jumps.
typedef struct voice voice_t;

enum { VOICE_CAPACITY = 1 << 16 }; // the newest samples that it keeps

typedef struct {
    double place_s; // within its samples, at the present. Negative if they start later
    float gain;
    double starts_in_s, ends_in_s; // it is silent before and after; the end may be INFINITY
} voice_cue_t;

// NULL if memory runs out. It is to be closed before the sound, and closing accepts NULL.
voice_t *voice_open(sound_t *sound);
void voice_close(voice_t *voice);

// Unless `place` is where the last write ended, what was written before is forgotten.
void voice_write(voice_t *voice, int64_t place, const float *stereo, size_t count);
void voice_cue(voice_t *voice, const voice_cue_t *cue);

// The rest are the engine's, and the first two accept NULL.

// Before the source draws: makes the signal's time `time_s` the present. Effects and notes start
// there in the track.
void sound_move_on(sound_t *sound, double time_s);

// After it has drawn: feeds the loudspeaker. The signal leaves the beam's device `seen_after_s`
// after the system clock reads the signal's time.
void sound_follow_beam(sound_t *sound, double seen_after_s);

// Gives up to SOUND_TRACK_BLOCK samples of the track and returns how many; call it until there are
// none. They lag a little, to leave time for late music, until `is_end` lets the last ones out.
size_t sound_take_track(sound_t *sound, bool is_end, float *stereo);
