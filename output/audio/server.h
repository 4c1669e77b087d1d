// server.h: the PulseAudio server, or PipeWire's stand-in for it, reached through libpulse. No
// server is ever started. Each call gives up on one that has not answered for 2 s. A build without
// libpulse behaves as if there were no server.
#pragma once

#include <stdatomic.h>

#include "output/audio/audio_format.h"

bool server_is_supported(void);

// Appends the server's outputs, if there is a server.
void server_add_outputs(device_list_t *list);

// An ALSA plugin does not tell where it leads, but its stream shows on the server. Take a mark,
// open the plugin, and then ask for the stream that this process has gained since.
typedef struct {
    uint32_t next_stream;
} server_mark_t;

server_mark_t server_mark(void);

// `client` is the server's number for the stream's owner. False if no stream has come.
bool server_find_new_stream(server_mark_t mark, server_output_t *output, uint32_t *client);

// A stream to one output, from which the server is told never to move it.
typedef struct server_stream server_stream_t;

typedef struct {
    const audio_device_t *device;
    const char *purpose; // for the server's list of streams
    bool keeps_channels; // the first channel goes to the output's first, and so on
    // In a thread of the stream's own, with the rules of a real-time callback. The first sample
    // will be heard after `delay_s`, which is 0 if that is not known.
    void (*play)(void *context, float *channels, size_t count, bool glitch, double delay_s);
    void *context;
} server_stream_desc_t;

// Opens it without starting it. `format` then has the channels and the latency that it got.
device_search_t server_stream_open(server_stream_t **stream, const server_stream_desc_t *desc,
                                   audio_format_t *format, uint32_t *client, problem_t *problem);
bool server_stream_start(server_stream_t *stream);
bool server_stream_is_active(const server_stream_t *stream);
void server_stream_stop(server_stream_t *stream); // it cannot be started again
void server_stream_close(server_stream_t *stream);

// Watches an open stream's output, and notes if the server moves the stream elsewhere. A laser's
// output is muted for as long as other sound could reach it.
typedef struct server_watch server_watch_t;

// What a watch has found. Any thread may read it.
typedef struct {
    atomic_bool moved, lost; // the stream, and the server
    atomic_bool shared;      // other sound could reach the laser now
    atomic_uint intrusions;  // how often that has come about
} server_alarms_t;

typedef struct {
    server_output_t output;
    uint32_t client;
    device_use_t use;
    audio_format_t format;
    server_alarms_t *alarms;
    reporter_t reporter;
} server_watch_desc_t;

// Fails for a laser if the output is shared already.
server_watch_t *server_watch_start(const server_watch_desc_t *desc, problem_t *problem);

// From now on a stream that is moved is also ended, so that what it has buffered is not played.
// PortAudio deadlocks if that happens while it starts the stream.
void server_watch_note_start(server_watch_t *watch);

// Warns of whatever the server did to a beam's signal when the watch began.
void server_watch_warn(const server_watch_t *watch);

// Accepts NULL.
void server_watch_stop(server_watch_t *watch);
