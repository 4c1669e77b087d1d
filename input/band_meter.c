#include "input/band_meter.h"

#include <assert.h>
#include <complex.h>

#include "vector/geometry.h"

enum { BLOCK = 64 };

static const double EDGES_HZ[MUSIC_BAND_COUNT + 1] = { 30,   90,   180,  350,  700,
                                                       1400, 2800, 5600, 16000 };
// As shares of the rate: where a band must begin at the latest, and where it is cut off.
static const double LAST_START = 0.4, LAST_END = 0.48;

static const double RANGE_DB = 40, BASS_TOP_DB = -8, TOP_STEP_DB = -2;
static const double FALL_S = 0.15;

static const float MAX_VALUE = 2; // a wild sample would hold the levels up for long
static const double NEGLIGIBLE = 1e-20;

// The bilinear transform of width s / ((s - pole) (s - conj(pole))).
static band_section_t make_section(double complex pole, double width)
{
    const double damping = -2 * creal(pole);
    const double square = creal(pole * conj(pole));
    const double scale = 1 / (1 + damping + square);
    return (band_section_t){ .gain = width * scale,
                             .a1 = 2 * (square - 1) * scale,
                             .a2 = (1 - damping + square) * scale };
}

// A Butterworth band-pass, whose edges are shares of the rate. Each pair of the low-pass's poles
// becomes two sections.
static meter_band_t make_band(double from, double to)
{
    const double low = tan(PI * from), high = tan(PI * to);
    const double width = high - low;
    meter_band_t band = { 0 };
    for (int i = 0; i < BAND_METER_SECTIONS; i += 2) {
        const double angle_rad = PI / 2 + PI * (i + 1) / (2 * BAND_METER_SECTIONS);
        const double complex middle = width / 2 * cexp(I * angle_rad);
        const double complex spread = csqrt(middle * middle - low * high);
        band.sections[i] = make_section(middle + spread, width);
        band.sections[i + 1] = make_section(middle - spread, width);
    }
    return band;
}

band_meter_t band_meter_make(uint32_t rate_hz)
{
    assert(rate_hz > 0);
    // Smoothing the power evenly is enough: in decibels, that rises at once and falls in a line.
    band_meter_t meter = { .smoothing = 1 - pow(10, -RANGE_DB / 10 / (FALL_S * rate_hz)) };
    for (size_t i = 0; i < MUSIC_BAND_COUNT && EDGES_HZ[i] < LAST_START * rate_hz; i++) {
        meter.bands[i] =
            make_band(EDGES_HZ[i] / rate_hz, fmin(EDGES_HZ[i + 1] / rate_hz, LAST_END));
        meter.band_count++;
    }
    return meter;
}

static double filter(meter_band_t *band, size_t channel, double value)
{
    for (size_t i = 0; i < BAND_METER_SECTIONS; i++) {
        band_section_t *section = &band->sections[i];
        const double input = section->gain * value;
        value = input + section->state[0][channel];
        section->state[0][channel] = section->state[1][channel] - section->a1 * value;
        section->state[1][channel] = -input - section->a2 * value;
    }
    return value;
}

// The channels are filtered apart, since in their sum opposite phases would cancel.
static void add_sample(band_meter_t *meter, const float *stereo)
{
    const double left = isfinite(stereo[0]) ? clampf(stereo[0], -MAX_VALUE, MAX_VALUE) : 0;
    const double right = isfinite(stereo[1]) ? clampf(stereo[1], -MAX_VALUE, MAX_VALUE) : 0;
    for (size_t i = 0; i < meter->band_count; i++) {
        meter_band_t *band = &meter->bands[i];
        const double left_part = filter(band, 0, left);
        const double right_part = filter(band, 1, right);
        const double power = left_part * left_part + right_part * right_part;
        band->power += meter->smoothing * (power - band->power);
    }
}

// What dies away in silence would otherwise end as denormal numbers, which are slow. The two values
// of a state go together, since clearing one alone would keep the filter ringing.
static void flush_band(meter_band_t *band)
{
    if (band->power < NEGLIGIBLE) {
        band->power = 0;
    }
    for (size_t i = 0; i < BAND_METER_SECTIONS; i++) {
        band_section_t *section = &band->sections[i];
        for (size_t channel = 0; channel < BAND_METER_CHANNELS; channel++) {
            if (fabs(section->state[0][channel]) + fabs(section->state[1][channel]) < NEGLIGIBLE) {
                section->state[0][channel] = 0;
                section->state[1][channel] = 0;
            }
        }
    }
}

void band_meter_add(band_meter_t *meter, const float *stereo, size_t count)
{
    for (size_t done = 0; done < count; done += BLOCK) {
        for (size_t i = done; i < count && i < done + BLOCK; i++) {
            add_sample(meter, stereo + i * BAND_METER_CHANNELS);
        }
        for (size_t i = 0; i < meter->band_count; i++) {
            flush_band(&meter->bands[i]);
        }
    }
}

static float level_of(double power, double top_db)
{
    const double power_db = 10 * log10(fmax(power, NEGLIGIBLE));
    return clampf((float)(1 + (power_db - top_db) / RANGE_DB), 0, 1);
}

music_levels_t band_meter_levels(const band_meter_t *meter)
{
    music_levels_t levels = { 0 };
    double power = 0;
    for (size_t i = 0; i < meter->band_count; i++) {
        levels.bands[i] = level_of(meter->bands[i].power, BASS_TOP_DB + TOP_STEP_DB * (double)i);
        power += meter->bands[i].power;
    }
    levels.level = level_of(power, 0);
    return levels;
}
