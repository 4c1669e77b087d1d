// mixer.h: adds effects, notes and queued music into a loudspeaker's stereo signal. One thread at
// a time triggers and writes, the callback plays, and neither waits for the other.
#pragma once

#include "base/ring.h"
#include "output/audio/effects.h"
#include "output/audio/limiter.h"
#include "output/audio/note_player.h"

enum { MIXER_CHANNELS = 2, VOICES_PER_EFFECT = 3 };

typedef struct {
    bool playing;
    size_t place;
    size_t hold; // samples for which a held effect goes on
    float level; // of a held effect, which fades in and out
} effect_voice_t;

typedef struct {
    uint32_t rate_hz;
    clip_t clips[EFFECT_COUNT];
    atomic_bool triggered[EFFECT_COUNT];
    _Atomic float volume;
    ring_t music;
    _Atomic double music_start_s; // when the queue's first sample was heard, had there been no gap
    note_player_t notes;

    // The callback's.
    effect_voice_t voices[EFFECT_COUNT][VOICES_PER_EFFECT];
    size_t next_voice[EFFECT_COUNT];
    float gain;    // follows the volume
    bool sounding; // the last block was not all silence, before the gain
    float music_level, last_music[MIXER_CHANNELS], dying_music[MIXER_CHANNELS]; // round a gap
    limiter_t limiter;
} mixer_t;

// The mixer must start zeroed but for its volume, and may be freed whatever the result. False if
// memory runs out.
bool mixer_init(mixer_t *mixer, uint32_t rate_hz);
void mixer_free(mixer_t *mixer);

void mixer_trigger(mixer_t *mixer, effect_t effect);
void mixer_set_volume(mixer_t *mixer, float gain); // any thread
void mixer_play(mixer_t *mixer, float *stereo, size_t count);

// The callback, after playing: the system clock's time at which its next sample will be heard.
void mixer_note_time(mixer_t *mixer, double heard_s);

// The writer: when the next music that it queues will be heard.
double mixer_next_heard_s(const mixer_t *mixer);
