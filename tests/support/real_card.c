// real_card.c: a sound card's interpolation filter and its analogue stage.
#include <complex.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/real_parts.h"
#include "tests/support/test.h"

enum { MAX_SPAN = 128, MAX_TAPS = MAX_SPAN * REAL_STEPS_PER_SAMPLE + 1, SPECTRUM_SIZE = 1 << 14 };

// A zero of the stop band has no logarithm.
static const double LEAST_GAIN = 1e-5;

typedef struct {
    double taps[MAX_TAPS];
    size_t count;
} fir_t;

// Nuttall's window, for `share` from 0 to 1.
static double window(double share)
{
    const double turn = 2 * PI * share;
    return 0.355768 - 0.487396 * cos(turn) + 0.144232 * cos(2 * turn) - 0.012604 * cos(3 * turn);
}

static void design_linear(const real_card_t *card, fir_t *fir)
{
    assert_in_range(card->span_samples, 2, MAX_SPAN);
    fir->count = (size_t)card->span_samples * REAL_STEPS_PER_SAMPLE + 1;
    for (size_t i = 0; i < fir->count; i++) {
        const double share = (double)i / (double)(fir->count - 1);
        const double angle_rad = 2 * PI * card->cutoff_share * (share - 0.5) * card->span_samples;
        const double sinc = angle_rad == 0 ? 1 : sin(angle_rad) / angle_rad;
        fir->taps[i] = window(share) * sinc;
    }
}

// The fast Fourier transform, unscaled; `way` is -1 forwards and 1 back.
static void transform(double complex *values, int way)
{
    for (size_t i = 1, reversed = 0; i < SPECTRUM_SIZE; i++) {
        size_t bit = SPECTRUM_SIZE / 2;
        for (; reversed & bit; bit /= 2) {
            reversed ^= bit;
        }
        reversed |= bit;
        if (i < reversed) {
            const double complex kept = values[i];
            values[i] = values[reversed];
            values[reversed] = kept;
        }
    }
    for (size_t half = 1; half < SPECTRUM_SIZE; half *= 2) {
        for (size_t k = 0; k < half; k++) {
            const double complex twiddle = cexp(way * PI * (double)k / (double)half * I);
            for (size_t i = k; i < SPECTRUM_SIZE; i += 2 * half) {
                const double complex turned = twiddle * values[i + half];
                values[i + half] = values[i] - turned;
                values[i] += turned;
            }
        }
    }
}

// Keeps the gain at each frequency, by folding the cepstrum onto positive times.
static void make_minimum_phase(fir_t *fir)
{
    double complex *values = calloc(SPECTRUM_SIZE, sizeof *values);
    assert_non_null(values);
    for (size_t i = 0; i < fir->count; i++) {
        values[i] = fir->taps[i] / REAL_STEPS_PER_SAMPLE;
    }
    transform(values, -1);
    for (size_t i = 0; i < SPECTRUM_SIZE; i++) {
        values[i] = log(cabs(values[i]) + LEAST_GAIN) / SPECTRUM_SIZE;
    }
    transform(values, 1);
    for (size_t i = 1; i < SPECTRUM_SIZE / 2; i++) {
        values[i] *= 2;
        values[SPECTRUM_SIZE - i] = 0;
    }
    transform(values, -1);
    for (size_t i = 0; i < SPECTRUM_SIZE; i++) {
        values[i] = cexp(values[i]);
    }
    transform(values, 1);
    for (size_t i = 0; i < fir->count; i++) {
        fir->taps[i] = creal(values[i]);
    }
    free(values);
}

// The filter's peak is put in the middle of the time for which the sample would be held.
static void interpolate(const fir_t *fir, loop_t *loop)
{
    double sum = 0;
    size_t peak = 0;
    for (size_t i = 0; i < fir->count; i++) {
        sum += fir->taps[i];
        peak = fir->taps[i] > fir->taps[peak] ? i : peak;
    }
    const loop_t out = loop_make(loop->count, loop->step_s);
    for (size_t start = 0; start < loop->count; start += REAL_STEPS_PER_SAMPLE) {
        const double height = loop->values[start] * REAL_STEPS_PER_SAMPLE / sum;
        size_t at = start;
        for (size_t i = 0; i < fir->count; i++) {
            out.values[at] += height * fir->taps[i];
            at = at + 1 < out.count ? at + 1 : 0;
        }
    }
    free(loop->values);
    *loop = out;
    loop_delay(loop, (REAL_STEPS_PER_SAMPLE / 2.0 - (double)peak) * loop->step_s);
}

static void block_dc(loop_t *loop, double corner_hz)
{
    loop_t charge = loop_make(loop->count, loop->step_s);
    memcpy(charge.values, loop->values, loop->count * sizeof *loop->values);
    loop_smooth(&charge, 1 / (2 * PI * corner_hz));
    for (size_t i = 0; i < loop->count; i++) {
        loop->values[i] -= charge.values[i];
    }
    free(charge.values);
}

void real_card_run(const real_card_t *card, bool ac_coupled, loop_t *loop)
{
    if (card->span_samples > 0) {
        fir_t fir = { 0 };
        design_linear(card, &fir);
        if (card->minimum_phase) {
            make_minimum_phase(&fir);
        }
        interpolate(&fir, loop);
    }
    if (card->lowpass_hz > 0) {
        loop_smooth(loop, 1 / (2 * PI * card->lowpass_hz));
    }
    if (ac_coupled && card->highpass_hz > 0) {
        block_dc(loop, card->highpass_hz);
    }
}
