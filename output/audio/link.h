// link.h: one opening of one sound device, whether PortAudio calls back for it, the pacer runs it
// or it is an output of the sound server. Only the device thread uses it.
#pragma once

#include "output/audio/pacer.h"
#include "output/audio/play_clock.h"
#include "output/audio/server.h"

// It outlives its links.
typedef struct {
    const char *purpose;
    device_use_t use;
    // In the real-time callback, with the link's channels. One of the two buffers is NULL.
    void (*exchange)(void *context, const float *input, float *output, size_t count,
                     audio_timing_t timing);
    bool (*ready)(void *context); // as for the pacer
    void *context;
    server_alarms_t *alarms;
    reporter_t reporter;

    // The open link sets these for its callback.
    _Atomic double latency_s, rate_hz;
    atomic_bool wanders; // the driver's figure for the delay does
    atomic_bool is_new;  // there has been no callback yet
    play_clock_t clock;
} link_user_t;

// It may not move while it is open.
typedef struct {
    link_user_t *user;
    int number;
    audio_device_t device; // with where it turned out to lead
    audio_format_t format; // with the channels and the latency that it got

    PaStream *handle;
    pacer_t pacer;
    server_stream_t *server_stream;
    uint32_t server_client;
    server_watch_t *watch;
} link_t;

// Needs the host's lock. It plays nothing but silence before link_start. Unless `has_clock` is
// known, an ALSA plugin is first tried for one.
device_search_t link_open(link_t *link, link_user_t *user, const audio_device_t *device, int number,
                          audio_format_t format, bool has_clock, problem_t *problem);

// Begins to watch the server's output that it leads to, if its use calls for that.
bool link_watch(link_t *link, problem_t *problem);

bool link_start(link_t *link);

// NULL while it runs. Otherwise static words that follow "the device, which".
const char *link_loss(const link_t *link);

// Also ends the watch. This is what hangs when a server has frozen or died, so call it without the
// host's lock.
void link_stop(link_t *link, bool lost);

// Needs the host's lock. A link that is watched or started must have been stopped.
void link_close(link_t *link);
