#include "input/resampler.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { CONVERTER = SRC_SINC_MEDIUM_QUALITY, AXES = 2, BLOCK = 256 };

// In samples of the lower rate. The converter's filter reaches 46 to each side.
enum { LOOKAHEAD = 64 };

bool resampler_init(resampler_t *resampler, uint32_t from_hz, uint32_t to_hz, size_t channel_count)
{
    *resampler = (resampler_t){ from_hz, to_hz, .channel_count = channel_count };
    if (from_hz == to_hz) {
        return true;
    }
    const double ratio = (double)to_hz / from_hz;
    const bool one_stage = src_is_valid_ratio(ratio);
    resampler->stage_count = one_stage ? 1 : RESAMPLER_MAX_STAGES;
    resampler->stage_ratio = one_stage ? ratio : sqrt(ratio);
    resampler->lookahead = (size_t)ceil(LOOKAHEAD / fmin(1, ratio));
    for (size_t i = 0; i < resampler->stage_count; i++) {
        int error;
        resampler->stages[i] = src_new(CONVERTER, AXES, &error);
        if (!resampler->stages[i]) {
            return false;
        }
    }
    return true;
}

void resampler_free(resampler_t *resampler)
{
    for (size_t i = 0; i < resampler->stage_count; i++) {
        src_delete(resampler->stages[i]);
    }
    free(resampler->held);
    free(resampler->filtered);
    *resampler = (resampler_t){ 0 };
}

void resampler_clear(resampler_t *resampler)
{
    for (size_t i = 0; i < resampler->stage_count; i++) {
        src_reset(resampler->stages[i]);
    }
    resampler->begun = resampler->ended = false;
    resampler->held_count = resampler->filtered_count = 0;
    resampler->place = 0;
}

size_t resampler_needs(const resampler_t *resampler, size_t count)
{
    const uint64_t last_place = resampler->place + (uint64_t)(count - 1) * resampler->from_hz;
    const size_t needed = (size_t)(last_place / resampler->to_hz) + resampler->lookahead + 1;
    return needed > resampler->held_count ? needed - resampler->held_count : 0;
}

static bool keep_filtered(resampler_t *resampler, const float *pairs, size_t count)
{
    if (!ARRAY_RESERVE(resampler->filtered, resampler->filtered_capacity,
                       resampler->filtered_count + count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const point_t at = { pairs[AXES * i], pairs[AXES * i + 1] };
        resampler->filtered[resampler->filtered_count++] = point_add(at, resampler->first);
    }
    return true;
}

// Passes X and Y through this stage and those after it.
static bool convert(resampler_t *resampler, size_t stage, const float *pairs, size_t count)
{
    if (stage == RESAMPLER_MAX_STAGES || !resampler->stages[stage]) {
        return keep_filtered(resampler, pairs, count);
    }
    float output[BLOCK * AXES];
    SRC_DATA data = { .data_in = pairs,
                      .input_frames = (long)count,
                      .data_out = output,
                      .output_frames = BLOCK,
                      .src_ratio = resampler->stage_ratio };
    do {
        if (src_process(resampler->stages[stage], &data) != 0) {
            return false;
        }
        if (!convert(resampler, stage + 1, output, (size_t)data.output_frames_gen)) {
            return false;
        }
        data.data_in += data.input_frames_used * AXES;
        data.input_frames -= data.input_frames_used;
    } while (data.input_frames > 0 || data.output_frames_gen == BLOCK);
    return true;
}

// Before its start the signal is to stay where it begins, since the filter's zeros would draw a
// line from the centre. So the filter is given the distance from that first point.
static bool filter(resampler_t *resampler, const float *values, size_t count, size_t stride)
{
    if (!resampler->begun) {
        // A wild value would cost all later ones their precision.
        const bool sane = fabsf(values[0]) < 2 && fabsf(values[1]) < 2;
        resampler->first = sane ? (point_t){ values[0], values[1] } : (point_t){ 0, 0 };
        resampler->begun = true;
    }
    for (size_t done = 0; done < count; done += BLOCK) {
        const size_t part = count - done < BLOCK ? count - done : BLOCK;
        float pairs[BLOCK * AXES];
        for (size_t i = 0; i < part; i++) {
            const float *sample = values + (done + i) * stride;
            resampler->last = (point_t){ sample[0], sample[1] };
            pairs[AXES * i] = sample[0] - resampler->first.x;
            pairs[AXES * i + 1] = sample[1] - resampler->first.y;
        }
        if (!convert(resampler, 0, pairs, part)) {
            return false;
        }
    }
    return true;
}

bool resampler_write(resampler_t *resampler, const float *values, size_t count, size_t stride)
{
    const size_t width = resampler->channel_count;
    if (!ARRAY_RESERVE(resampler->held, resampler->held_capacity,
                       (resampler->held_count + count) * width)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(resampler->held + (resampler->held_count + i) * width, values + i * stride,
               width * sizeof *values);
    }
    resampler->held_count += count;
    if (resampler->stage_count == 0 || count == 0) {
        return true;
    }
    return filter(resampler, values, count, stride);
}

// Beyond its end, too, the signal stays where it was.
bool resampler_end(resampler_t *resampler)
{
    if (!resampler->begun || resampler->ended) {
        return true;
    }
    resampler->ended = true;
    const float last[AXES] = { resampler->last.x, resampler->last.y };
    return filter(resampler, last, resampler->lookahead, 0);
}

static void forget_given(resampler_t *resampler, size_t given)
{
    const size_t next = (size_t)(resampler->place / resampler->to_hz);
    const size_t spent = next < resampler->held_count ? next : resampler->held_count;
    resampler->held_count -= spent;
    resampler->place -= (uint64_t)spent * resampler->to_hz;
    memmove(resampler->held, resampler->held + spent * resampler->channel_count,
            resampler->held_count * resampler->channel_count * sizeof *resampler->held);
    if (resampler->stage_count > 0) {
        resampler->filtered_count -= given;
        memmove(resampler->filtered, resampler->filtered + given,
                resampler->filtered_count * sizeof *resampler->filtered);
    }
}

size_t resampler_read(resampler_t *resampler, float *values, size_t count)
{
    const size_t width = resampler->channel_count;
    const bool filters = resampler->stage_count > 0;
    if (filters && count > resampler->filtered_count) {
        count = resampler->filtered_count;
    }
    size_t done = 0;
    for (; done < count && resampler->place / resampler->to_hz < resampler->held_count; done++) {
        const size_t nearest =
            (size_t)((resampler->place + resampler->to_hz / 2) / resampler->to_hz);
        const size_t inside = nearest < resampler->held_count ? nearest : resampler->held_count - 1;
        float *sample = values + done * width;
        memcpy(sample, resampler->held + inside * width, width * sizeof *values);
        if (filters) {
            sample[0] = resampler->filtered[done].x;
            sample[1] = resampler->filtered[done].y;
        }
        resampler->place += resampler->from_hz;
    }
    if (done > 0) {
        forget_given(resampler, done);
    }
    return done;
}
