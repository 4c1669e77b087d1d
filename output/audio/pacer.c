#include "output/audio/pacer.h"

#include <math.h>

#include "base/clock.h"

enum { BLOCK_VALUES = 8192, TRIAL_ROUNDS = 3 };

static const double BLOCK_S = 0.004, POLL_S = 0.001;
static const double MAX_LAG_S = 0.06; // that is made up for afterwards

// A little fast, so that where a pipe's reader has a clock, that sets the pace.
static const double SPEED = 1.02;

static size_t block_samples(const audio_format_t *format)
{
    return (size_t)fmin(ceil(BLOCK_S * format->rate_hz),
                        (double)BLOCK_VALUES / (double)format->channel_count);
}

static bool read_block(const pacer_t *pacer, size_t count)
{
    float values[BLOCK_VALUES];
    if (Pa_ReadStream(pacer->handle, values, count) != paNoError) {
        return false;
    }
    pacer->callback(values, NULL, count, NULL, 0, pacer->context);
    return true;
}

static bool play_block(const pacer_t *pacer, size_t count)
{
    float values[BLOCK_VALUES];
    pacer->callback(NULL, values, count, NULL, 0, pacer->context);
    const PaError error = Pa_WriteStream(pacer->handle, values, count);
    return error == paNoError || error == paOutputUnderflowed;
}

// How many samples the device would take or give without waiting. Negative after an error.
static long available_samples(const pacer_t *pacer)
{
    if (pacer->format.direction == AUDIO_INPUT) {
        return Pa_GetStreamReadAvailable(pacer->handle);
    }
    return Pa_GetStreamWriteAvailable(pacer->handle);
}

// Fills an output's buffer with silence, or empties an input's.
static bool exhaust(const pacer_t *pacer, size_t count)
{
    static const float SILENCE[BLOCK_VALUES];
    const size_t block = block_samples(&pacer->format);
    for (size_t done = 0; done < count; done += block) {
        const size_t part = count - done < block ? count - done : block;
        if (pacer->format.direction == AUDIO_INPUT) {
            if (!read_block(pacer, part)) {
                return false;
            }
        } else if (Pa_WriteStream(pacer->handle, SILENCE, part) != paNoError) {
            return false;
        }
    }
    return true;
}

// A device with a clock needs time to get through its buffer. This thread may be held up for that
// long once, but hardly in every round.
static bool is_inexhaustible(const pacer_t *pacer)
{
    const double half_buffer = pacer->format.latency_s * pacer->format.rate_hz / 2;
    long count = available_samples(pacer);
    for (int round = 0; round < TRIAL_ROUNDS && (double)count > half_buffer; round++) {
        if (!exhaust(pacer, (size_t)count)) {
            return false;
        }
        count = available_samples(pacer);
    }
    return (double)count > half_buffer;
}

bool pacer_is_needed(pacer_t *pacer)
{
    if (Pa_StartStream(pacer->handle) != paNoError) {
        return false;
    }
    const bool needed = is_inexhaustible(pacer);
    Pa_AbortStream(pacer->handle);
    return needed;
}

// After an error it just ends, and the device is then seen to have stopped responding.
static void pace(void *argument)
{
    pacer_t *pacer = argument;
    const size_t count = block_samples(&pacer->format);
    bool (*const move_block)(const pacer_t *, size_t) =
        pacer->format.direction == AUDIO_INPUT ? read_block : play_block;
    double due_s = clock_now_s();
    while (!pacer->stopping) {
        const double lag_s = clock_now_s() - due_s;
        if (lag_s < 0) {
            clock_sleep_s(-lag_s);
        } else if (lag_s < MAX_LAG_S && !pacer->ready(pacer->context)) {
            clock_sleep_s(POLL_S);
        } else if (move_block(pacer, count)) {
            due_s += fmax(0, lag_s - 2 * MAX_LAG_S) + (double)count / pacer->format.rate_hz / SPEED;
        } else {
            return;
        }
    }
}

bool pacer_start(pacer_t *pacer)
{
    problem_t problem;
    pacer->stopping = false;
    return thread_start(&pacer->thread, "audio-pacer", pace, pacer, &problem);
}

void pacer_stop(pacer_t *pacer)
{
    pacer->stopping = true;
    thread_join(&pacer->thread);
}
