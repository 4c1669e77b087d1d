#include "vector/scope/skew.h"

#include <stdlib.h>
#include <string.h>

enum { REACH = 12, TAPS = 2 * REACH, CHANNELS = 3 };

// Between the earliest and the latest delay that a profile allows.
static const double WIDEST_SKEW_S = 1e-3;

// Undoing a slower low-pass than this would take more headroom than any card has.
static const double MOST_LAG_SAMPLES = 3;

typedef struct {
    float taps[TAPS]; // oldest sample first
    size_t whole;     // samples of delay
} delay_t;

bool skew_init(skew_t *skew, const rig_t *rig)
{
    *skew = (skew_t){ .kept = (size_t)(WIDEST_SKEW_S * rig->rate_hz) + TAPS + 1 };
    skew->line = calloc(skew->kept + rig_max_frame_samples(rig), sizeof *skew->line);
    return skew->line != NULL;
}

void skew_free(skew_t *skew)
{
    free(skew->line);
    *skew = (skew_t){ 0 };
}

// A sinc under a Blackman window.
static double kernel(double t)
{
    const double angle = PI * t / REACH;
    const double window = 0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle);
    if (fabs(t) >= REACH) {
        return 0;
    }
    return window * (t == 0 ? 1 : sin(PI * t) / (PI * t));
}

// The inverse of a first-order low-pass adds the signal's slope, times the time constant.
static delay_t make_delay(double samples, double lag_samples)
{
    static const double NUDGE = 1e-3;
    delay_t delay = { .whole = (size_t)samples };
    double taps[TAPS], sum = 0;
    for (size_t j = 0; j < TAPS; j++) {
        const double t = REACH - (double)j - (samples - (double)delay.whole);
        taps[j] = kernel(t) + lag_samples * (kernel(t + NUDGE) - kernel(t - NUDGE)) / (2 * NUDGE);
        sum += taps[j];
    }
    for (size_t j = 0; j < TAPS; j++) {
        delay.taps[j] = (float)(taps[j] / sum);
    }
    return delay;
}

static void filter(const skew_t *skew, const delay_t delays[CHANNELS], bool blanks,
                   beam_sample_t *samples, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        const beam_sample_t *oldest = &skew->line[skew->kept + n - (TAPS - 1)];
        const beam_sample_t *x = oldest - delays[0].whole, *y = oldest - delays[1].whole;
        const beam_sample_t *z = oldest - delays[2].whole;
        point_t at = { 0 };
        float brightness = 0;
        for (size_t j = 0; j < TAPS; j++) {
            at.x += delays[0].taps[j] * x[j].at.x;
            at.y += delays[1].taps[j] * y[j].at.y;
            brightness += delays[2].taps[j] * z[j].colour.r;
        }
        samples[n] = (beam_sample_t){ at, colour_grey(blanks ? clampf(brightness, 0, 1) : 1) };
    }
}

void skew_apply(skew_t *skew, const rig_t *rig, beam_sample_t *samples, size_t count)
{
    for (size_t n = 0; n < skew->kept && !skew->started; n++) {
        skew->line[n] = samples[0];
    }
    skew->started = true;
    memcpy(skew->line + skew->kept, samples, count * sizeof *samples);

    const bool blanks = rig_blanks(rig), lags = rig->corrections && rig->scope.lowpass_hz > 0;
    const float us[CHANNELS] = { rig->x.delay_us, rig->y.delay_us,
                                 blanks ? rig->scope.z_delay_us : rig->x.delay_us };
    if (lags || us[0] != us[1] || us[0] != us[2]) {
        const float earliest = fminf(us[0], fminf(us[1], us[2]));
        const double lag = lags ? rig->rate_hz / (2 * PI * rig->scope.lowpass_hz) : 0;
        delay_t delays[CHANNELS];
        for (size_t c = 0; c < CHANNELS; c++) {
            const double delay_s = fmin((us[c] - earliest) * 1e-6, WIDEST_SKEW_S);
            delays[c] = make_delay(delay_s * rig->rate_hz, fmin(lag, MOST_LAG_SAMPLES));
        }
        filter(skew, delays, blanks, samples, count);
    }
    memmove(skew->line, skew->line + count, skew->kept * sizeof *samples);
}
