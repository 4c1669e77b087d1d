#include "input/resampler.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/geometry.h"

// The kernel is a sinc under a Blackman window, tabulated at STEPS places for each of its lobes.
enum { LOBES = 16, STEPS = 256, KERNEL_END = LOBES * STEPS, SMOOTH_CHANNELS = 2 };

// Of half the lower rate, so that the filter's slope ends about there.
static const double BANDWIDTH = 0.9;

static double lobes_per_input(const resampler_t *resampler)
{
    return BANDWIDTH * fmin(1, (double)resampler->to_hz / resampler->from_hz);
}

bool resampler_init(resampler_t *resampler, uint32_t from_hz, uint32_t to_hz, size_t channel_count)
{
    *resampler = (resampler_t){ from_hz, to_hz, .channel_count = channel_count };
    if (from_hz == to_hz) {
        return true;
    }
    resampler->reach = (size_t)ceil(LOBES / lobes_per_input(resampler));
    resampler->kernel = calloc(KERNEL_END + 1, sizeof *resampler->kernel);
    for (size_t i = 0; resampler->kernel && i < KERNEL_END; i++) {
        const double x = PI * (double)i / STEPS;
        const double window = 0.42 + 0.5 * cos(x / LOBES) + 0.08 * cos(2 * x / LOBES);
        resampler->kernel[i] = (float)(i == 0 ? 1 : window * sin(x) / x);
    }
    return resampler->kernel != NULL;
}

void resampler_free(resampler_t *resampler)
{
    free(resampler->kernel);
    free(resampler->held);
    *resampler = (resampler_t){ 0 };
}

void resampler_clear(resampler_t *resampler)
{
    resampler->held_count = 0;
    resampler->place = 0;
}

size_t resampler_needs(const resampler_t *resampler, size_t count)
{
    const uint64_t last_place = resampler->place + (uint64_t)(count - 1) * resampler->from_hz;
    const size_t needed = (size_t)(last_place / resampler->to_hz) + resampler->reach + 1;
    return needed > resampler->held_count ? needed - resampler->held_count : 0;
}

bool resampler_write(resampler_t *resampler, const float *values, size_t count, size_t stride)
{
    const size_t width = resampler->channel_count;
    if (!ARRAY_RESERVE(resampler->held, resampler->capacity,
                       (resampler->held_count + count) * width)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(resampler->held + resampler->held_count++ * width, values + i * stride,
               width * sizeof *values);
    }
    return true;
}

// Beyond its ends the signal stays where it was: zeros would draw a line to the centre.
static const float *held_sample(const resampler_t *resampler, int64_t index)
{
    const int64_t last = (int64_t)resampler->held_count - 1;
    const size_t inside = (size_t)(index < 0 ? 0 : index > last ? last : index);
    return resampler->held + inside * resampler->channel_count;
}

static void interpolate(const resampler_t *resampler, double place, float *sample)
{
    const double steps_per_input = STEPS * lobes_per_input(resampler);
    const int64_t before = (int64_t)place, reach = (int64_t)resampler->reach;
    double sums[SMOOTH_CHANNELS] = { 0 }, total = 0;
    for (int64_t i = before - reach + 1; i <= before + reach; i++) {
        const double step = fabs((double)i - place) * steps_per_input;
        const size_t whole = (size_t)step;
        if (whole < KERNEL_END) {
            const float *kernel = resampler->kernel + whole;
            const double weight = kernel[0] + (step - (double)whole) * (kernel[1] - kernel[0]);
            const float *input = held_sample(resampler, i);
            sums[0] += weight * input[0];
            sums[1] += weight * input[1];
            total += weight;
        }
    }
    sample[0] = (float)(sums[0] / total);
    sample[1] = (float)(sums[1] / total);
}

static void forget_the_past(resampler_t *resampler)
{
    const size_t next = (size_t)(resampler->place / resampler->to_hz);
    size_t spent = next > resampler->reach ? next - resampler->reach : 0;
    spent = spent < resampler->held_count ? spent : resampler->held_count;
    if (spent > 0) {
        resampler->held_count -= spent;
        resampler->place -= (uint64_t)spent * resampler->to_hz;
        memmove(resampler->held, resampler->held + spent * resampler->channel_count,
                resampler->held_count * resampler->channel_count * sizeof *resampler->held);
    }
}

size_t resampler_read(resampler_t *resampler, float *values, size_t count, bool last)
{
    const size_t width = resampler->channel_count, ahead = last ? 0 : resampler->reach;
    size_t done = 0;
    for (; done < count && resampler->place / resampler->to_hz + ahead < resampler->held_count;
         done++) {
        const double place = (double)resampler->place / resampler->to_hz;
        float *sample = values + done * width;
        memcpy(sample, held_sample(resampler, llround(place)), width * sizeof *values);
        if (resampler->kernel) {
            interpolate(resampler, place, sample);
        }
        resampler->place += resampler->from_hz;
    }
    forget_the_past(resampler);
    return done;
}
