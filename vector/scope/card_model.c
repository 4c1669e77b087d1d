#include "vector/scope/card_model.h"

#include "vector/geometry.h"
#include "vector/simd.h"

static void set_taps(card_filter_t *filter, const dac_response_t *response)
{
    filter->tap_count = response->sample_count + response->sample_count % 2;
    filter->lag_samples = response->lag_samples;
    for (size_t step = 0; step < CARD_STEPS; step++) {
        double sum = 0;
        for (size_t age = 0; age < filter->tap_count; age++) {
            sum += response->steps[age * CARD_STEPS + step];
        }
        // Each step passes DC exactly, or a beam at rest would tremble.
        for (size_t age = 0; age < filter->tap_count; age++) {
            const double tap = response->steps[age * CARD_STEPS + step] / sum;
            filter->taps[filter->tap_count - 1 - age][step] = (float)tap;
        }
    }
}

void card_filter_init(card_filter_t *filter, const scope_rig_t *scope, uint32_t rate_hz)
{
    dac_response_t response;
    dac_filter_respond(scope, &response);
    *filter = (card_filter_t){ 0 };
    set_taps(filter, &response);

    const double radians_per_hz = 2 * PI / ((double)rate_hz * CARD_STEPS);
    filter->charge_share = -expm1(-radians_per_hz * scope->highpass_hz);
    if (scope->lowpass_hz > 0) {
        // Exact for an input that runs straight from one step to the next.
        const double step = radians_per_hz * scope->lowpass_hz;
        filter->lowpass_keep = (float)exp(-step);
        filter->lowpass_slope = (float)(-expm1(-step) / step);
    }
}

void card_channel_init(card_channel_t *channel, float level)
{
    *channel = (card_channel_t){ .lowpass_in = level, .lowpass_out = level };
    for (size_t i = 0; i < COUNT_OF(channel->history); i++) {
        channel->history[i] = level;
    }
}

static void reconstruct(card_channel_t *channel, const card_filter_t *filter, float sample,
                        float values[CARD_STEPS])
{
    const size_t count = filter->tap_count;
    channel->history[channel->oldest] = channel->history[channel->oldest + count] = sample;
    channel->oldest = channel->oldest + 1 < count ? channel->oldest + 1 : 0;

    // Even and odd taps have sums of their own, so that no addition waits for the one before.
    _Static_assert(CARD_STEPS == 8, "a tap's steps are two vectors");
    const float *history = channel->history + channel->oldest;
    float4_t early_even = { 0 }, late_even = { 0 }, early_odd = { 0 }, late_odd = { 0 };
    for (size_t tap = 0; tap < count; tap += 2) {
        const float4_t *taps = (const float4_t *)&filter->taps[tap];
        const float even = history[tap], odd = history[tap + 1];
        early_even += taps[0] * even;
        late_even += taps[1] * even;
        early_odd += taps[2] * odd;
        late_odd += taps[3] * odd;
    }
    float4_store(values, early_even + early_odd);
    float4_store(values + 4, late_even + late_odd);
}

void card_channel_run(card_channel_t *channel, const card_filter_t *filter, bool coupled,
                      float sample, float values[CARD_STEPS])
{
    // Far below any DAC's last bit. It keeps silence from decaying into slow subnormal numbers.
    const float floor_level = 1e-20f;
    reconstruct(channel, filter, sample + floor_level, values);
    if (filter->lowpass_slope > 0) {
        for (size_t step = 0; step < CARD_STEPS; step++) {
            const float in = values[step];
            channel->lowpass_out =
                in + filter->lowpass_keep * (channel->lowpass_out - channel->lowpass_in) -
                filter->lowpass_slope * (in - channel->lowpass_in);
            channel->lowpass_in = in;
            values[step] = channel->lowpass_out;
        }
    }
    if (coupled && filter->charge_share > 0) {
        for (size_t step = 0; step < CARD_STEPS; step++) {
            const double across = values[step] - channel->capacitor;
            channel->capacitor += filter->charge_share * across;
            values[step] = (float)across;
        }
    }
}
