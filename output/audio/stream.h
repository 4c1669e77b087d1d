// stream.h: one direction of one sound device, kept open. Its own thread, the device thread, opens
// and closes the device, so that a driver that hangs holds up nobody else. It reports a device that
// disappears or freezes, and reopens the same one by name.
#pragma once

#include "output/audio/host.h"

// What makes or takes the samples. Everything is optional but one of `play` and `record`.
typedef struct {
    // In the real-time callback, so they may not wait, lock, allocate or do I/O.
    void (*play)(void *self, float *channels, size_t count, audio_timing_t timing);
    void (*record)(void *self, const float *channels, size_t count, bool glitch);

    // In the device thread, until it has been open once: picks the device, in place of its name.
    device_search_t (*choose)(void *self, const device_list_t *list, int *number,
                              problem_t *problem);
    // In the device thread: whether this device will do. It is asked before each opening, and again
    // when it `is_open` and silent, and it is known where it leads.
    device_search_t (*accept)(void *self, const audio_device_t *device, bool is_open,
                              problem_t *problem);
    // In the device thread, after each opening and before any callback. `latency_s` is the driver's
    // figure.
    void (*reset)(void *self, double latency_s);
    // In the device thread: whether the callbacks may begin. If `urgent`, anything to play is
    // enough. The pacer of a device without a clock also asks before each call of `play`.
    bool (*ready)(void *self, bool urgent);
    // In the device thread: when this rises, the device is at once opened again with it.
    double (*wanted_latency_s)(void *self);
    // In the device thread, while closing: whether all that matters has been handed to the device.
    bool (*finished)(void *self);

    // Frees `self`. If a driver hangs, this comes after audio_stream_close has returned.
    void (*release)(void *self);
} audio_client_t;

typedef struct {
    const char *device;    // as for device_list_choose; NULL for the default
    bool by_whole_name;    // as for device_list_choose_whole instead
    const char *purpose;   // static, for messages: "audio output"
    audio_format_t format; // a rate of 0 takes the device's own
    device_use_t use;
    bool patient; // wait for a device that is missing at the start
    const audio_client_t *client;
    void *self;
    reporter_t reporter;
} audio_stream_desc_t;

typedef struct audio_stream audio_stream_t;

// The stream owns `self` from this call on, even if it fails and returns NULL.
audio_stream_t *audio_stream_open(const audio_stream_desc_t *desc, problem_t *problem);

// Lets the client finish and the device play that out. Returns within 2 s. Accepts NULL.
void audio_stream_close(audio_stream_t *stream);

bool audio_stream_connected(const audio_stream_t *stream);
uint32_t audio_stream_rate_hz(const audio_stream_t *stream);

// The device as it was first opened; NULL until then.
const audio_device_t *audio_stream_device(const audio_stream_t *stream);

// Of a laser: whether other sound could reach its output now, and how often that has come about.
bool audio_stream_is_shared(const audio_stream_t *stream);
unsigned audio_stream_intrusions(const audio_stream_t *stream);

// Spreads `count` samples of `used` channels out in place, and fills the new channels with silence.
void audio_pad_with_silence(float *values, size_t count, size_t used, size_t channels);

// The most signal that a stream with this latency takes at once, as it does when it starts.
double audio_stream_burst_s(double latency_s);
