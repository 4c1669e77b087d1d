// music_bus.h: the sum of all music, by the signal's time. The loudspeaker and the track both read
// it. Places count samples at SOUND_TRACK_RATE_HZ from the signal's start. It has no lock or clock.
#pragma once

#include "output/sound.h"

enum { BUS_CHANNELS = 2, BUS_CAPACITY = 1 << 17, BUS_FADE = SOUND_TRACK_RATE_HZ / 200 };

// A zeroed one is empty.
typedef struct {
    float sum[BUS_CAPACITY][BUS_CHANNELS]; // by place, modulo the capacity
    int64_t end;                           // from here on it is silent
    int64_t mixed;                         // the voices have been added up to here
    int64_t heard;                         // the loudspeaker has read up to here
    double present_s;                      // where the newest picture starts
    int64_t present, previous;             // its place, and that of the picture before
    voice_t *voices;
} music_bus_t;

struct voice {
    sound_t *sound;
    voice_t *next;
    float samples[VOICE_CAPACITY][BUS_CHANNELS]; // by their own place, modulo the capacity
    int64_t first, end;                          // the own places that have been written

    // The last cue, with own places. An own place plus `offset` is a place on the bus.
    int64_t cued_at, offset, from, until;
    float wanted_gain;

    // If it was sounding where the bus was last mixed to, `tail` is how it would have gone on.
    bool is_sounding;
    float tail[BUS_FADE][BUS_CHANNELS];
    float gain, fade;
};

// Mixes the voices as they were cued until then, and makes `time_s` the present.
void bus_move_on(music_bus_t *bus, double time_s);

// Mixes the voices up to `place`, as if their cues held that long.
void bus_mix(music_bus_t *bus, int64_t place);

// Silence, if the place is not on the bus.
static inline const float *bus_sample(const music_bus_t *bus, int64_t place)
{
    static const float SILENCE[BUS_CHANNELS];
    const bool is_held = place >= 0 && place < bus->end && place >= bus->end - BUS_CAPACITY;
    return is_held ? bus->sum[place % BUS_CAPACITY] : SILENCE;
}

// These are as their namesakes in sound.h. A voice starts zeroed.
void bus_write(music_bus_t *bus, music_stream_t *stream, const float *stereo, size_t count);
void bus_add_voice(music_bus_t *bus, voice_t *voice);
void bus_remove_voice(music_bus_t *bus, voice_t *voice);
void bus_write_voice(voice_t *voice, int64_t place, const float *stereo, size_t count);
void bus_cue_voice(music_bus_t *bus, voice_t *voice, const voice_cue_t *cue);
