// spare_channels.h: the loudspeaker on channels of a scope's card that the beam leaves free.
#pragma once

#include "output/sound.h"
#include "vector/rig.h"

// Channels count from 0 here, and from 1 for users. With both the same, the sound is mono.
typedef struct {
    size_t left, right;
} spare_channels_t;

// Whether a value of --sound asks for them: channels:LEFT,RIGHT or channels:MONO.
bool spare_channels_are_named(const char *text);

// Fails if the beam uses one of them, or is a laser's.
bool spare_channels_parse(spare_channels_t *spare, const char *text, const rig_t *rig,
                          problem_t *problem);

// How many channels the card needs for these and the rig's.
size_t spare_channels_width(spare_channels_t spare, const rig_t *rig);

// In the real-time callback: puts the next sound into samples that are `width` channels wide.
// `heard_s` is as for sound_mix.
void spare_channels_fill(spare_channels_t spare, sound_t *sound, float *channels, size_t count,
                         size_t width, double heard_s, double rate_hz);
