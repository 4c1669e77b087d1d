// server_connection.h: one connection to the sound server. It has no thread of its own, so answers
// come only during these calls, and one thread at a time may make them.
#pragma once

#include <pulse/pulseaudio.h>

#include "output/audio/server.h"

// It may not move while it is open.
typedef struct {
    pa_mainloop *loop;
    pa_context *context;
    char system[48];                     // "PulseAudio" or "PipeWire"
    char default_name[DEVICE_NAME_SIZE]; // of the default output, as last asked
} server_connection_t;

// `name` is what the server calls the client. Disconnect whatever the result.
bool server_connect(server_connection_t *server, const char *name);
void server_disconnect(server_connection_t *server);

// Waits a moment for news, and handles it. False once the connection has ended.
bool server_serve(server_connection_t *server);

// Ends that wait early. Any thread may call it.
void server_wake(server_connection_t *server);

// Serves until `is_done`. False if the server has gone or does not answer.
bool server_serve_until(server_connection_t *server, bool (*is_done)(void *subject), void *subject);

// Takes over a request, which may be NULL, and waits for its answer in the same way.
bool server_await(server_connection_t *server, pa_operation *request);

// Brings `system` and `default_name` up to date.
bool server_ask_default(server_connection_t *server);

// What the server says of one output.
typedef struct {
    server_output_t output;
    uint32_t index;
    pa_sample_spec spec;
    pa_channel_map map;
    pa_cvolume volume;
    bool muted;
} server_details_t;

// False if there is no such output.
bool server_ask_output(server_connection_t *server, const char *name, server_details_t *details);
