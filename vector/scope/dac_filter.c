#include "vector/scope/dac_filter.h"

#include "vector/geometry.h"
#include "vector/scope/fourier.h"

// A linear-phase response is cut where its envelope passes through zero, this many samples times
// filter_edge from its centre. What lies beyond is under a thousandth of the peak. A minimum-phase
// one lasts as long in all, and a few samples more.
static const double REACH_TIMES_EDGE = 1.25, TAIL_SAMPLES = 2;

// A minimum-phase response rises over this long before its start, and fades over as long.
enum { FADE_SAMPLES = 2 };

// Twice the longest response, so that its two ends do not meet.
enum { BINS = 2 * CARD_MAX_TAPS * CARD_STEPS };

// Makes an error function most like a raised cosine of the same edge.
static const double STEEPNESS = 1.525;

static const double LEAST_EDGE = 0.01;

static double sinc(double x)
{
    return fabs(x) < 1e-9 ? 1 : sin(PI * x) / (PI * x);
}

// The slope is a raised cosine. This form of its impulse response has no poles.
static void respond_linear(double cutoff, double edge, dac_response_t *response)
{
    const double reach = REACH_TIMES_EDGE / edge;
    response->lag_samples = (size_t)ceil(reach);
    response->sample_count = 2 * response->lag_samples;
    for (size_t i = 0; i < response->sample_count * CARD_STEPS; i++) {
        const double t = (double)i / CARD_STEPS - (double)response->lag_samples;
        const double envelope = sinc(2 * edge * t + 0.5) + sinc(2 * edge * t - 0.5);
        response->steps[i] = fabs(t) < reach ? (float)(sinc(2 * cutoff * t) * envelope) : 0;
    }
}

// As a share of the rate. The upper half of the bins holds the negative frequencies.
static double bin_frequency(size_t bin)
{
    return ((double)bin - (bin > BINS / 2 ? BINS : 0)) * CARD_STEPS / BINS;
}

// A minimum phase follows from the logarithm of the gain, so the foot of the slope matters. Real
// filters fall there as an error function does, and not as a raised cosine.
static double slope_gain(size_t bin, double cutoff, double edge)
{
    return erfc(STEEPNESS * (fabs(bin_frequency(bin)) - cutoff) / edge) / 2;
}

// Gives the logarithm of a gain its minimum phase as an imaginary part, by folding its cepstrum.
static void add_minimum_phase(complex_t log_gain[BINS])
{
    fourier_inverse(log_gain, BINS);
    for (size_t i = 1; i < BINS / 2; i++) {
        log_gain[i].real *= 2;
        log_gain[BINS - i].real = 0;
    }
    fourier_forward(log_gain, BINS);
}

static double fade(double samples_from_end)
{
    return fmin(fmax(samples_from_end / FADE_SAMPLES, 0), 1);
}

static void respond_minimum(double cutoff, double edge, double stop_db, dac_response_t *response)
{
    const double stop_gain = pow(10, -stop_db / 20);
    complex_t bins[BINS];
    for (size_t i = 0; i < BINS; i++) {
        bins[i] = (complex_t){ .real = log(slope_gain(i, cutoff, edge) + stop_gain) };
    }
    add_minimum_phase(bins);

    // The response starts late enough to make its lag a whole number of samples.
    const double delay = -bins[1].imaginary / (2 * PI * bin_frequency(1));
    response->lag_samples = (size_t)ceil(delay + FADE_SAMPLES);
    const double start = (double)response->lag_samples - delay;
    for (size_t i = 0; i < BINS; i++) {
        const double phase_rad = bins[i].imaginary - 2 * PI * bin_frequency(i) * start;
        bins[i] = complex_polar(slope_gain(i, cutoff, edge), phase_rad);
    }
    fourier_inverse(bins, BINS);

    const double end = fmin(start + 2 * REACH_TIMES_EDGE / edge + TAIL_SAMPLES, CARD_MAX_TAPS);
    response->sample_count = (size_t)ceil(end);
    for (size_t i = 0; i < response->sample_count * CARD_STEPS; i++) {
        const double t = (double)i / CARD_STEPS;
        const double kept = fade(t - start + FADE_SAMPLES) * fade(end - t);
        response->steps[i] = (float)(kept * bins[i].real);
    }
}

static void respond_holding(dac_response_t *response)
{
    response->lag_samples = 1;
    response->sample_count = 2;
    for (size_t step = 0; step < CARD_STEPS; step++) {
        response->steps[CARD_STEPS / 2 + step] = 1;
    }
}

void dac_filter_respond(const scope_rig_t *scope, dac_response_t *response)
{
    const double edge = fmax(scope->filter_edge, LEAST_EDGE);
    *response = (dac_response_t){ 0 };
    switch (scope->filter) {
    case FILTER_LINEAR:
        respond_linear(scope->filter_cutoff, edge, response);
        break;
    case FILTER_MINIMUM:
        respond_minimum(scope->filter_cutoff, edge, scope->filter_stop_db, response);
        break;
    case FILTER_NONE:
        respond_holding(response);
        break;
    }
}
