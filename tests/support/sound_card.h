// sound_card.h: virtual sound cards that real PortAudio plays into, and what they were sent.
#pragma once

#include "tests/support/sandbox.h"

// Makes the device `default` an ALSA file with no clock, which loses nothing.
void file_card_make(const char *path);

// Starts a PulseAudio server with two null sinks, which play in real time. The devices `default`
// and `beam` lead to the sink `beam`, and `speakers` to the stereo sink of that name; the input
// `loop` hears `beam`. `channel_count` is 2 or 6.
pid_t pulse_cards_start(sandbox_t *box, size_t channel_count, uint32_t rate_hz);

// Records a sink into a file, from before this returns until the process is stopped.
pid_t pulse_record(sandbox_t *box, const char *sink, size_t channel_count, uint32_t rate_hz,
                   const char *path);

// Raw float32 samples, without the silence at either end.
typedef struct {
    float *values; // for the caller to free
    size_t count, channel_count;
    size_t silent_count; // left out at the end
} recording_t;

recording_t recording_load(const char *path, size_t channel_count);

// Waits until a file that is being written holds `count` samples from its first sound to its last.
void recording_await(const char *path, size_t channel_count, size_t count);

// Waits until it ends in `count` samples of silence.
void recording_await_silence(const char *path, size_t channel_count, size_t count);

// The longest time, in samples, for which the first two channels stay the same.
size_t recording_longest_rest(const recording_t *recording);
