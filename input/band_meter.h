// band_meter.h: how loud music is, as a whole and from bass to treble, for moving a picture.
//
// The bands meet at 30, 90, 180, 350, 700, 1400, 2800, 5600 and 16000 Hz, and one that the rate
// cannot carry stays at 0. A level runs from 0 to 1 over 40 dB. With a full-scale sine in both
// channels as 0 dB, the whole reaches 1 at 0 dB and the lowest band at -8 dB. Each further band
// does so 2 dB sooner, since music has less treble than bass. A level rises within some 20 ms, and
// falls at a steady speed that takes it from 1 to 0 in 0.15 s.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MUSIC_BAND_COUNT = 8 };

// Each is from 0 to 1, and exactly 0 in silence.
typedef struct {
    float level;                   // of all bands together
    float bands[MUSIC_BAND_COUNT]; // from low to high
} music_levels_t;

enum { BAND_METER_CHANNELS = 2, BAND_METER_SECTIONS = 4 };

// The filter gain (1 - z^-2) / (1 + a1 z^-1 + a2 z^-2).
typedef struct {
    double gain, a1, a2;
    double state[2][BAND_METER_CHANNELS];
} band_section_t;

typedef struct {
    band_section_t sections[BAND_METER_SECTIONS];
    double power; // smoothed; 1 for a full-scale sine in both channels
} meter_band_t;

typedef struct {
    meter_band_t bands[MUSIC_BAND_COUNT];
    size_t band_count; // that the rate can carry
    double smoothing;  // the share of the way to a new power that one sample goes
} band_meter_t;

// A meter that has heard only silence. Any rate above 0 will do.
band_meter_t band_meter_make(uint32_t rate_hz);

// Takes `count` samples of left and right in turn. A value that is not finite counts as 0.
void band_meter_add(band_meter_t *meter, const float *stereo, size_t count);

music_levels_t band_meter_levels(const band_meter_t *meter);
