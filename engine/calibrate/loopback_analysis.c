#include "engine/calibrate/loopback_analysis.h"

#include <assert.h>
#include <complex.h>

// The low tones trace the high-pass. A tone and its octave give the polarity, and the octave gives
// the skew. Each axis has one tone to itself, as a name tag. None is a harmonic of the mains.
enum { LOW_TONES = 7, ROOT = LOW_TONES, OCTAVE, X_TAG, Y_TAG, TONE_COUNT };

static const struct {
    double hz, level;
} TONES[TONE_COUNT] = {
    { 1, 0.12 },  { 2, 0.07 },   { 4, 0.05 },   { 7, 0.05 },   { 13, 0.05 },  { 29, 0.04 },
    { 67, 0.04 }, { 215, 0.06 }, { 430, 0.06 }, { 281, 0.03 }, { 337, 0.03 },
};

enum { WINDOWS_PER_SECOND = 4, MAX_WINDOWS = 12 };

static const double SILENT_GAIN = 0.003;
static const double FULL_SCALE = 0.999, MAX_SHARE_AT_FULL_SCALE = 1e-4;
static const double CREST = 0.8, MIN_CREST_GAIN = 0.96; // peaks must come back nearly whole
static const double MAX_NOISE_SHARE = 0.5, MAX_CROSSTALK = 0.3;
static const double MIN_CORNER_HZ = 0.05, DC_BELOW_HZ = 0.25, CORNER_STEP = 1.005;
static const int CORNER_STEPS = 1700; // up to 240 Hz

// One second of one channel.
typedef struct {
    const float *values; // LOOPBACK_AXES apart
    double complex tones[TONE_COUNT];
    double mean;
    double noise_share; // of the power, which is in no tone
} spectrum_t;

point_t loopback_signal(double time_s)
{
    double parts[TONE_COUNT], both = 0;
    for (size_t k = 0; k < TONE_COUNT; k++) {
        parts[k] = TONES[k].level * sin(2 * PI * TONES[k].hz * time_s);
        both += k < X_TAG ? parts[k] : 0;
    }
    return (point_t){ (float)(both + parts[X_TAG]), (float)(both + parts[Y_TAG]) };
}

static double complex turn_per_sample(size_t tone, uint32_t rate_hz)
{
    return cexp(2 * PI * I * TONES[tone].hz / rate_hz);
}

static spectrum_t take_spectrum(const float *values, uint32_t rate_hz)
{
    spectrum_t spectrum = { .values = values };
    double power = 0, in_tones = 0;
    for (size_t i = 0; i < rate_hz; i++) {
        const double value = values[i * LOOPBACK_AXES];
        spectrum.mean += value / rate_hz;
        power += value * value / rate_hz;
    }
    power -= spectrum.mean * spectrum.mean;
    for (size_t k = 0; k < TONE_COUNT; k++) {
        const double complex turn = conj(turn_per_sample(k, rate_hz));
        double complex phasor = 2.0 / rate_hz, sum = 0;
        for (size_t i = 0; i < rate_hz; i++, phasor *= turn) {
            sum += values[i * LOOPBACK_AXES] * phasor;
        }
        spectrum.tones[k] = sum;
        in_tones += creal(sum * conj(sum)) / 2;
    }
    spectrum.noise_share = power > 0 ? fmax(0, 1 - in_tones / power) : 1;
    return spectrum;
}

// The latest second, which has had longest to settle, unless a dropout makes it noisier than
// others.
static void choose_second(const float *recording, size_t count, uint32_t rate_hz,
                          spectrum_t chosen[LOOPBACK_AXES])
{
    const size_t stride = rate_hz / WINDOWS_PER_SECOND;
    double least = INFINITY;
    for (size_t w = 0; w < MAX_WINDOWS && rate_hz + w * stride <= count; w++) {
        const float *start = recording + (count - rate_hz - w * stride) * LOOPBACK_AXES;
        const spectrum_t left = take_spectrum(start, rate_hz);
        const spectrum_t right = take_spectrum(start + 1, rate_hz);
        const double noise = left.noise_share + right.noise_share;
        if (w == 0 || noise < 0.9 * least) {
            least = noise;
            chosen[0] = left;
            chosen[1] = right;
        }
    }
}

static double tone_gain(const spectrum_t *spectrum, size_t tone)
{
    return cabs(spectrum->tones[tone]) / TONES[tone].level;
}

// Clipping before the converter stops short of full scale, but still flattens the chord's peaks.
static bool is_clipped(const spectrum_t *spectrum, uint32_t rate_hz)
{
    double complex phasors[TONE_COUNT], turns[TONE_COUNT];
    double peak = 0, expected = 0, found = 0, at_full_scale = 0;
    for (size_t k = 0; k < TONE_COUNT; k++) {
        phasors[k] = spectrum->tones[k];
        turns[k] = turn_per_sample(k, rate_hz);
    }
    // The first time round finds the peak, and the second compares the crests.
    for (size_t i = 0; i < 2 * (size_t)rate_hz; i++) {
        double chord = 0;
        for (size_t k = 0; k < TONE_COUNT; k++) {
            chord += creal(phasors[k]);
            phasors[k] *= turns[k];
        }
        const double value = spectrum->values[i % rate_hz * LOOPBACK_AXES];
        if (i < rate_hz) {
            peak = fmax(peak, fabs(chord));
            at_full_scale += fabs(value) >= FULL_SCALE;
        } else if (fabs(chord) > CREST * peak) {
            expected += chord * chord;
            found += chord * (value - spectrum->mean);
        }
    }
    return at_full_scale > MAX_SHARE_AT_FULL_SCALE * rate_hz || found < MIN_CREST_GAIN * expected;
}

static bool check_channel(const spectrum_t *spectrum, const char *side, uint32_t rate_hz,
                          problem_t *problem)
{
    if (!(tone_gain(spectrum, ROOT) > SILENT_GAIN)) {
        return FAIL(problem,
                    "the input's %s channel is silent; join the output to a stereo line input "
                    "with a cable, and turn both up",
                    side);
    }
    if (spectrum->noise_share > MAX_NOISE_SHARE) {
        return FAIL(problem,
                    "the input's %s channel has more noise than signal; check the cable, turn "
                    "the output up, and switch off any sound processing",
                    side);
    }
    if (is_clipped(spectrum, rate_hz)) {
        return FAIL(problem, "the input's %s channel is clipping; turn the input's gain down",
                    side);
    }
    return true;
}

static double complex highpass(double corner_hz, double hz)
{
    return I * hz / (I * hz + corner_hz);
}

// Fits the gain for one corner by least squares, and returns the squared error.
static double fit_gain(const spectrum_t *spectrum, double input_hz, loopback_axis_t *axis)
{
    double shape_shape = 0, shape_found = 0, found_found = 0;
    for (size_t k = 0; k <= ROOT; k++) {
        const double hz = TONES[k].hz, found = cabs(spectrum->tones[k]);
        const double shape =
            TONES[k].level * cabs(highpass(axis->highpass_hz, hz) * highpass(input_hz, hz));
        shape_shape += shape * shape;
        shape_found += shape * found;
        found_found += found * found;
    }
    axis->gain = shape_found / shape_shape;
    return found_found - axis->gain * shape_found;
}

static loopback_axis_t fit_axis(const spectrum_t *spectrum, double input_hz)
{
    loopback_axis_t best = { 0 };
    double least = fit_gain(spectrum, input_hz, &best);
    for (int step = 0; step < CORNER_STEPS; step++) {
        loopback_axis_t axis = { .highpass_hz = MIN_CORNER_HZ * pow(CORNER_STEP, step) };
        const double error = fit_gain(spectrum, input_hz, &axis);
        if (error < least) {
            least = error;
            best = axis;
        }
    }
    best.highpass_hz = best.highpass_hz < DC_BELOW_HZ ? 0 : best.highpass_hz;
    // A delay turns the octave twice as far as the root, and so cancels here; an inversion does
    // not.
    const double complex root = spectrum->tones[ROOT];
    best.inverted = cimag(spectrum->tones[OCTAVE] * conj(root * root)) < 0;
    return best;
}

// The octave as the delay alone would have left it.
static double complex delayed_octave(const spectrum_t *spectrum, const loopback_axis_t *axis)
{
    return (axis->inverted ? -1 : 1) * spectrum->tones[OCTAVE] /
           highpass(axis->highpass_hz, TONES[OCTAVE].hz);
}

bool loopback_analyse(const float *recording, size_t count, uint32_t rate_hz,
                      double input_highpass_hz, loopback_result_t *result, problem_t *problem)
{
    assert(rate_hz >= LOOPBACK_MIN_RATE_HZ && count >= rate_hz);
    spectrum_t sides[LOOPBACK_AXES] = { 0 };
    choose_second(recording, count, rate_hz, sides);
    if (!check_channel(&sides[0], "left", rate_hz, problem) ||
        !check_channel(&sides[1], "right", rate_hz, problem)) {
        return false;
    }
    const bool crossed = tone_gain(&sides[0], Y_TAG) > tone_gain(&sides[0], X_TAG);
    const spectrum_t *x = &sides[crossed], *y = &sides[!crossed];
    if (tone_gain(x, Y_TAG) > MAX_CROSSTALK * tone_gain(x, X_TAG) ||
        tone_gain(y, X_TAG) > MAX_CROSSTALK * tone_gain(y, Y_TAG)) {
        return FAIL(problem, "X and Y come back mixed or as one; use a stereo cable and a stereo "
                             "line input, and turn off any mono setting");
    }
    *result = (loopback_result_t){
        .axes = { fit_axis(x, input_highpass_hz), fit_axis(y, input_highpass_hz) },
        .crossed = crossed,
    };
    const double lag_rad =
        carg(delayed_octave(x, &result->axes[0]) / delayed_octave(y, &result->axes[1]));
    result->skew_us = 1e6 * lag_rad / (2 * PI * TONES[OCTAVE].hz);
    return true;
}
