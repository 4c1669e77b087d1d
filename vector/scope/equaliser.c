#include "vector/scope/equaliser.h"

#include "vector/scope/card_model.h"
#include "vector/scope/fourier.h"

enum { BINS = 2 * CARD_MAX_TAPS, RESPONSE_STEPS = (CARD_MAX_TAPS + 32) * CARD_STEPS };

// Undoing a slower low-pass than this would take more headroom than any card has.
static const float MOST_LAG_SAMPLES = 3;

// A filter whose filter_edge is this or less has a sharpness of 1.
static const float SHARP_EDGE = 0.05f;

// Another instant of a sample is taken for its own only if it is this much stronger.
static const double CLEARLY_STRONGER = 1.001;

// Smaller taps at the ends of a filter are dropped.
static const float LEAST_TAP = 0.0005f;

// What the card makes of one sample, without its AC coupling.
typedef struct {
    float steps[RESPONSE_STEPS];
    double lag_samples; // the time constant of its low-pass
} response_t;

static void respond(response_t *response, const rig_t *rig)
{
    scope_rig_t scope = rig->scope;
    const float hz_per_radian = (float)rig->rate_hz / (2 * PI_F);
    response->lag_samples = 0;
    if (scope.lowpass_hz > 0) {
        scope.lowpass_hz = fmaxf(scope.lowpass_hz, hz_per_radian / MOST_LAG_SAMPLES);
        response->lag_samples = hz_per_radian / scope.lowpass_hz;
    }
    card_filter_t filter;
    card_channel_t channel;
    card_filter_init(&filter, &scope, rig->rate_hz);
    card_channel_init(&channel, 0);
    for (size_t step = 0; step < RESPONSE_STEPS; step += CARD_STEPS) {
        card_channel_run(&channel, &filter, false, step == 0 ? 1 : 0, &response->steps[step]);
    }
}

static double response_at(const response_t *response, ptrdiff_t step)
{
    return step >= 0 && step < RESPONSE_STEPS ? response->steps[step] : 0;
}

// Of the steps that are a whole number of samples from this one.
static double energy_at(const response_t *response, ptrdiff_t step)
{
    double energy = 0;
    for (step = (step + CARD_STEPS) % CARD_STEPS; step < RESPONSE_STEPS; step += CARD_STEPS) {
        energy += response_at(response, step) * response_at(response, step);
    }
    return energy;
}

// The step that counts as the sample's own time. Near half the rate a tone meets its image, and at
// some instants the two cancel, which no filter can undo. Where they add, the energy is greatest.
static ptrdiff_t find_origin(const response_t *response)
{
    ptrdiff_t peak = 0;
    for (ptrdiff_t step = 0; step < RESPONSE_STEPS; step++) {
        peak = response->steps[step] > response->steps[peak] ? step : peak;
    }
    ptrdiff_t best = peak;
    for (ptrdiff_t step = peak - CARD_STEPS / 2; step < peak + CARD_STEPS / 2; step++) {
        best = energy_at(response, step) > energy_at(response, best) ? step : best;
    }
    return energy_at(response, best) > CLEARLY_STRONGER * energy_at(response, peak) ? best : peak;
}

// 1 over the inner half of the reach, and from there down to 0.
static double taper(double samples, double reach)
{
    const double outer = fmin(fmax(2 * fabs(samples) / reach - 1, 0), 1);
    return (1 + cos(PI * outer)) / 2;
}

// It lifts only what the low-pass took. To lift the slope of the DAC's filter would make it ring.
static complex_t inverse_gain(complex_t gain, double radians, double lag_samples)
{
    const double size = fmin(1 / hypot(gain.real, gain.imaginary), hypot(1, radians * lag_samples));
    return complex_polar(size, -atan2(gain.imaginary, gain.real));
}

static fir_t design_inverse(const response_t *response, ptrdiff_t origin)
{
    complex_t bins[BINS] = { 0 };
    for (ptrdiff_t step = origin % CARD_STEPS; step < RESPONSE_STEPS; step += CARD_STEPS) {
        bins[((step - origin) / CARD_STEPS + BINS) % BINS].real = response_at(response, step);
    }
    fourier_forward(bins, BINS);
    for (size_t i = 0; i < BINS; i++) {
        const double radians = 2 * PI * (double)(i < BINS / 2 ? i : BINS - i) / BINS;
        bins[i] = inverse_gain(bins[i], radians, response->lag_samples);
    }
    fourier_inverse(bins, BINS);
    const ptrdiff_t reach = EQUALISER_REACH;
    fir_t inverse = { .first = -reach, .count = 2 * reach + 1 };
    for (ptrdiff_t j = 0; j < inverse.count; j++) {
        const ptrdiff_t age = reach - j;
        inverse.taps[j] =
            (float)(taper((double)age, (double)reach) * bins[(age + BINS) % BINS].real);
    }
    fir_trim(&inverse, LEAST_TAP);
    return inverse;
}

// `step` is where the response to a sample stands at this phase of that same sample.
static fir_t design_path(const response_t *response, const fir_t *inverse, ptrdiff_t step,
                         double phase_samples)
{
    const ptrdiff_t reach = PATH_REACH;
    fir_t path = { .first = 1 - reach, .count = 2 * reach };
    for (ptrdiff_t j = 0; j < path.count; j++) {
        const ptrdiff_t age = -(path.first + j);
        double sum = 0;
        for (ptrdiff_t k = 0; k < inverse->count; k++) {
            const ptrdiff_t later = age + inverse->first + k;
            sum += inverse->taps[k] * response_at(response, step + later * CARD_STEPS);
        }
        path.taps[j] = (float)(sum * taper((double)age + phase_samples, (double)reach));
    }
    fir_trim(&path, LEAST_TAP);
    return path;
}

void equaliser_design(equaliser_t *equaliser, const rig_t *rig)
{
    response_t response;
    respond(&response, rig);
    const ptrdiff_t origin = find_origin(&response);
    const bool holds = rig->scope.filter == FILTER_NONE;
    equaliser->sharpness = holds ? 0 : fminf(SHARP_EDGE / rig->scope.filter_edge, 1);
    equaliser->inverse = design_inverse(&response, origin);
    for (ptrdiff_t phase = 0; phase < PATH_PHASES; phase++) {
        const ptrdiff_t step = origin + phase * CARD_STEPS / PATH_PHASES;
        equaliser->path[phase] =
            design_path(&response, &equaliser->inverse, step, (double)phase / PATH_PHASES);
    }
}
