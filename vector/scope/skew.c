#include "vector/scope/skew.h"

#include <stdlib.h>
#include <string.h>

enum { REACH = 12, Z_CHANNEL = 2 };

// Between the earliest and the latest delay that a profile allows.
static const double WIDEST_SKEW_S = 1e-3;

bool skew_init(skew_t *skew, const rig_t *rig)
{
    const size_t capacity = rig_max_frame_samples(rig);
    *skew = (skew_t){ .kept = (size_t)(WIDEST_SKEW_S * rig->rate_hz) + FIR_MAX_TAPS };
    for (size_t c = 0; c < SKEW_CHANNELS; c++) {
        skew->lines[c] = calloc(skew->kept + capacity, sizeof *skew->lines[c]);
        if (!skew->lines[c]) {
            return false;
        }
    }
    skew->filtered = calloc(capacity, sizeof *skew->filtered);
    return skew->filtered != NULL;
}

void skew_free(skew_t *skew)
{
    for (size_t c = 0; c < SKEW_CHANNELS; c++) {
        free(skew->lines[c]);
    }
    free(skew->filtered);
    *skew = (skew_t){ 0 };
}

// A sinc under a Blackman window.
static double kernel(double t)
{
    const double angle = PI * t / REACH;
    const double window = 0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle);
    return window * (t == 0 ? 1 : sin(PI * t) / (PI * t));
}

// For a whole number of samples it has a single tap.
static fir_t make_delay(double samples)
{
    static const float LEAST_TAP = 1e-6f;
    fir_t delay = { .first = -(ptrdiff_t)samples - REACH, .count = 2 * REACH };
    for (ptrdiff_t j = 0; j < delay.count; j++) {
        delay.taps[j] = (float)kernel((double)(delay.first + j) + samples);
    }
    fir_trim(&delay, LEAST_TAP);
    return delay;
}

void skew_adjust(skew_t *skew, const rig_t *rig, const fir_t *inverse)
{
    const bool blanks = rig_blanks(rig);
    const float us[SKEW_CHANNELS] = { rig->x.delay_us, rig->y.delay_us,
                                      blanks ? rig->scope.z_delay_us : rig->x.delay_us };
    const float earliest_us = fminf(us[0], fminf(us[1], us[2]));
    ptrdiff_t ahead = 0;
    for (size_t c = 0; c < SKEW_CHANNELS; c++) {
        const double delay_s = fmin((us[c] - earliest_us) * 1e-6, WIDEST_SKEW_S);
        const double samples = delay_s * rig->rate_hz;
        // A card with no filter would show each ripple of a fractional delay as a dot.
        fir_t filter = make_delay(rig->scope.filter == FILTER_NONE ? round(samples) : samples);
        if (rig->corrections) {
            filter = fir_chained(&filter, inverse);
        }
        const ptrdiff_t newest = filter.first + filter.count - 1;
        ahead = newest > ahead ? newest : ahead;
        skew->filters[c] = filter;
    }
    for (size_t c = 0; c < SKEW_CHANNELS; c++) {
        skew->filters[c].first -= ahead;
    }
    if (!blanks) {
        skew->filters[Z_CHANNEL] = make_delay(0);
    }
}

static float *channel_of(beam_sample_t *sample, size_t channel)
{
    if (channel == Z_CHANNEL) {
        return &sample->colour.r;
    }
    return channel == 0 ? &sample->at.x : &sample->at.y;
}

static void filter_channel(skew_t *skew, size_t channel, beam_sample_t *samples, size_t count)
{
    float *line = skew->lines[channel], *fresh = line + skew->kept;
    for (size_t n = 0; n < count; n++) {
        fresh[n] = *channel_of(&samples[n], channel);
    }
    for (size_t n = 0; n < skew->kept && !skew->started; n++) {
        line[n] = fresh[0];
    }
    fir_apply(&skew->filters[channel], fresh, skew->filtered, 0, (ptrdiff_t)count);
    for (size_t n = 0; n < count; n++) {
        *channel_of(&samples[n], channel) = skew->filtered[n];
    }
    memmove(line, line + count, skew->kept * sizeof *line);
}

void skew_apply(skew_t *skew, beam_sample_t *samples, size_t count)
{
    for (size_t c = 0; c < SKEW_CHANNELS; c++) {
        filter_channel(skew, c, samples, count);
    }
    skew->started = true;
    for (size_t n = 0; n < count; n++) {
        samples[n].colour = colour_grey(clampf(samples[n].colour.r, 0, 1));
    }
}
