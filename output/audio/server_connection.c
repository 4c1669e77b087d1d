#include "output/audio/server.h"

#ifdef HAVE_PULSE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/process.h"
#include "output/audio/server_connection.h"

enum { ROUND_US = 50000, NEW_STREAM_LOOKS = 15 };

static const double PATIENCE_S = 2, NEW_STREAM_POLL_S = 0.02;

// What both servers offer while they have no real output.
static const char DUMMY_OUTPUT[] = "auto_null";

bool server_is_supported(void)
{
    return true;
}

bool server_serve(server_connection_t *server)
{
    return pa_mainloop_prepare(server->loop, ROUND_US) >= 0 &&
           pa_mainloop_poll(server->loop) >= 0 && pa_mainloop_dispatch(server->loop) >= 0 &&
           PA_CONTEXT_IS_GOOD(pa_context_get_state(server->context));
}

void server_wake(server_connection_t *server)
{
    pa_mainloop_wakeup(server->loop);
}

bool server_serve_until(server_connection_t *server, bool (*is_done)(void *subject), void *subject)
{
    // Counted by rounds, so that time for which the whole process was stopped is left out.
    for (double waited_s = 0; !is_done(subject);) {
        const double began_s = clock_now_s();
        if (waited_s > PATIENCE_S || !server_serve(server)) {
            return false;
        }
        const double round_s = clock_now_s() - began_s;
        waited_s += round_s < ROUND_US / 1e6 ? round_s : ROUND_US / 1e6;
    }
    return true;
}

static bool is_answered(void *request)
{
    return pa_operation_get_state(request) != PA_OPERATION_RUNNING;
}

bool server_await(server_connection_t *server, pa_operation *request)
{
    if (!request) {
        return false;
    }
    server_serve_until(server, is_answered, request);
    const bool answered = pa_operation_get_state(request) == PA_OPERATION_DONE;
    if (!is_answered(request)) {
        pa_operation_cancel(request); // or a late answer would be written to the caller's stack
    }
    pa_operation_unref(request);
    return answered;
}

static void note_server(pa_context *context, const pa_server_info *info, void *argument)
{
    (void)context;
    server_connection_t *server = argument;
    if (!info) {
        return;
    }
    const bool is_pipewire = info->server_name && strstr(info->server_name, "PipeWire");
    snprintf(server->system, sizeof server->system, "%s", is_pipewire ? "PipeWire" : "PulseAudio");
    snprintf(server->default_name, sizeof server->default_name, "%s",
             info->default_sink_name ? info->default_sink_name : "");
}

bool server_ask_default(server_connection_t *server)
{
    return server_await(server, pa_context_get_server_info(server->context, note_server, server));
}

static bool is_ready(void *context)
{
    return pa_context_get_state(context) == PA_CONTEXT_READY;
}

bool server_connect(server_connection_t *server, const char *name)
{
    *server = (server_connection_t){ .loop = pa_mainloop_new() };
    if (!server->loop) {
        return false;
    }
    server->context = pa_context_new(pa_mainloop_get_api(server->loop), name);
    if (!server->context ||
        pa_context_connect(server->context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) < 0) {
        return false;
    }
    return server_serve_until(server, is_ready, server->context) && server_ask_default(server);
}

void server_disconnect(server_connection_t *server)
{
    if (server->context) {
        pa_context_disconnect(server->context);
        pa_context_unref(server->context);
    }
    if (server->loop) {
        pa_mainloop_free(server->loop);
    }
    *server = (server_connection_t){ 0 };
}

static const char *property(const pa_proplist *properties, const char *key)
{
    const char *value = pa_proplist_gets(properties, key);
    return value ? value : "";
}

static int card_of(const pa_sink_info *info)
{
    static const char *const KEYS[] = { "alsa.card", "api.alsa.pcm.card" };
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const char *digits = property(info->proplist, KEYS[i]);
        if (*digits) {
            return (int)strtol(digits, NULL, 10);
        }
    }
    return NO_DEVICE;
}

static bool is_usable(const pa_sink_info *info)
{
    return info && info->name && strlen(info->name) < DEVICE_NAME_SIZE &&
           strcmp(info->name, DUMMY_OUTPUT) != 0;
}

static server_output_t describe(const server_connection_t *server, const pa_sink_info *info)
{
    const char *master = property(info->proplist, PA_PROP_DEVICE_MASTER_DEVICE);
    server_output_t output = {
        .channel_count = info->sample_spec.channels,
        .card = card_of(info),
        .is_filter = *master || *property(info->proplist, "node.link-group") ||
                     strcmp(property(info->proplist, PA_PROP_DEVICE_CLASS), "filter") == 0,
        .is_default = strcmp(info->name, server->default_name) == 0,
        .is_unplugged = info->active_port && info->active_port->available == PA_PORT_AVAILABLE_NO,
    };
    snprintf(output.name, sizeof output.name, "%s", info->name);
    snprintf(output.description, sizeof output.description, "%s",
             info->description ? info->description : "");
    snprintf(output.master, sizeof output.master, "%s", master);
    return output;
}

typedef struct {
    const server_connection_t *server;
    server_details_t *details;
    bool found;
} details_query_t;

static void note_details(pa_context *context, const pa_sink_info *info, int end, void *argument)
{
    (void)context, (void)end;
    details_query_t *query = argument;
    if (is_usable(info)) {
        *query->details = (server_details_t){ .output = describe(query->server, info),
                                              .index = info->index,
                                              .spec = info->sample_spec,
                                              .map = info->channel_map,
                                              .volume = info->volume,
                                              .muted = info->mute };
        query->found = true;
    }
}

bool server_ask_output(server_connection_t *server, const char *name, server_details_t *details)
{
    details_query_t query = { .server = server, .details = details };
    server_await(server,
                 pa_context_get_sink_info_by_name(server->context, name, note_details, &query));
    return query.found;
}

typedef struct {
    const server_connection_t *server;
    device_list_t *list;
} list_query_t;

static void add_output(pa_context *context, const pa_sink_info *info, int end, void *argument)
{
    (void)context, (void)end;
    const list_query_t *query = argument;
    if (!is_usable(info) || query->list->count == DEVICE_LIST_CAPACITY) {
        return;
    }
    audio_device_t *device = &query->list->devices[query->list->count++];
    *device = (audio_device_t){ .channels[AUDIO_OUTPUT] = info->sample_spec.channels,
                                .default_rate_hz = info->sample_spec.rate,
                                .on_server = true,
                                .output = describe(query->server, info) };
    memcpy(device->name, device->output.name, sizeof device->name);
    memcpy(device->system, query->server->system, sizeof device->system);
}

// Follows a chain of filters to its end, so that a filter names the output and the card that its
// sound comes out of.
static void follow_filter(server_connection_t *server, server_output_t *output)
{
    enum { MAX_FILTERS = 8 };
    server_details_t next;
    for (int i = 0; i < MAX_FILTERS && output->master[0]; i++) {
        if (!server_ask_output(server, output->master, &next)) {
            break;
        }
        if (!next.output.is_filter) {
            output->card = next.output.card;
            return;
        }
        memcpy(output->master, next.output.master, sizeof output->master);
    }
    output->master[0] = '\0';
}

void server_add_outputs(device_list_t *list)
{
    const int first = list->count;
    server_connection_t server;
    list_query_t query = { &server, list };
    if (server_connect(&server, "beamcade")) {
        server_await(&server, pa_context_get_sink_info_list(server.context, add_output, &query));
    }
    for (int i = first; i < list->count; i++) {
        follow_filter(&server, &list->devices[i].output);
    }
    server_disconnect(&server);
}

// This process's newest stream. The server's numbers only grow.
typedef struct {
    uint32_t next_stream, output_index, client;
} newest_t;

static void note_stream(pa_context *context, const pa_sink_input_info *info, int end,
                        void *argument)
{
    (void)context, (void)end;
    newest_t *newest = argument;
    if (!info || info->index < newest->next_stream) {
        return;
    }
    if (strtol(property(info->proplist, PA_PROP_APPLICATION_PROCESS_ID), NULL, 10) ==
        (long)process_id()) {
        *newest = (newest_t){ info->index + 1, info->sink, info->client };
    }
}

static newest_t ask_newest(server_connection_t *server, server_mark_t since)
{
    newest_t newest = { since.next_stream, PA_INVALID_INDEX, PA_INVALID_INDEX };
    server_await(server,
                 pa_context_get_sink_input_info_list(server->context, note_stream, &newest));
    return newest;
}

server_mark_t server_mark(void)
{
    server_connection_t server;
    server_mark_t mark = { UINT32_MAX }; // which no stream comes after
    if (server_connect(&server, "beamcade")) {
        mark.next_stream = ask_newest(&server, (server_mark_t){ 0 }).next_stream;
    }
    server_disconnect(&server);
    return mark;
}

static bool find_new_stream(server_connection_t *server, server_mark_t mark,
                            server_output_t *output, uint32_t *client)
{
    // PipeWire gives a stream its output a little later.
    newest_t newest = ask_newest(server, mark);
    for (int i = 0; i < NEW_STREAM_LOOKS && newest.output_index == PA_INVALID_INDEX; i++) {
        clock_sleep_s(NEW_STREAM_POLL_S);
        newest = ask_newest(server, mark);
    }
    if (newest.output_index == PA_INVALID_INDEX) {
        return false;
    }
    server_details_t details;
    details_query_t query = { .server = server, .details = &details };
    server_await(server, pa_context_get_sink_info_by_index(server->context, newest.output_index,
                                                           note_details, &query));
    if (!query.found) {
        return false;
    }
    follow_filter(server, &details.output);
    *output = details.output;
    *client = newest.client;
    return true;
}

bool server_find_new_stream(server_mark_t mark, server_output_t *output, uint32_t *client)
{
    if (mark.next_stream == UINT32_MAX) {
        return false;
    }
    server_connection_t server;
    bool found = server_connect(&server, "beamcade");
    if (found) {
        found = find_new_stream(&server, mark, output, client);
    }
    server_disconnect(&server);
    return found;
}
#endif
