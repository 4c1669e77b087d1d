#include "output/audio/server.h"

#ifdef HAVE_PULSE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "output/audio/server_connection.h"

// The server asks for more each time that it has played this share of the buffer.
enum { REQUESTS_PER_BUFFER = 4 };

struct server_stream {
    server_stream_desc_t desc;
    server_connection_t server;
    pa_stream *stream;
    thread_t thread;
    bool ran_dry; // since the last samples were made
    atomic_bool active, stopping;
};

static bool has_settled(void *stream)
{
    return pa_stream_get_state(stream) != PA_STREAM_CREATING;
}

static bool connect_stream(server_stream_t *self, const server_details_t *details,
                           audio_format_t *format)
{
    pa_stream_flags_t flags = PA_STREAM_START_CORKED | PA_STREAM_DONT_MOVE |
                              PA_STREAM_EARLY_REQUESTS | PA_STREAM_AUTO_TIMING_UPDATE;
    pa_channel_map map;
    if (self->desc.keeps_channels) {
        map = details->map;
        flags |= PA_STREAM_NO_REMIX_CHANNELS;
    } else {
        pa_channel_map_init_extend(&map, (unsigned)format->channel_count, PA_CHANNEL_MAP_ALSA);
    }
    const pa_sample_spec spec = { PA_SAMPLE_FLOAT32NE, format->rate_hz, map.channels };
    self->stream = pa_stream_new(self->server.context, self->desc.purpose, &spec, &map);
    if (!self->stream) {
        return false;
    }
    const pa_usec_t latency_us = (pa_usec_t)(format->latency_s * 1e6);
    const pa_buffer_attr wanted = {
        .maxlength = UINT32_MAX,
        .tlength = (uint32_t)pa_usec_to_bytes(latency_us, &spec),
        .prebuf = UINT32_MAX,
        .minreq = (uint32_t)pa_usec_to_bytes(latency_us / REQUESTS_PER_BUFFER, &spec),
        .fragsize = UINT32_MAX,
    };
    // No volume is given, since a server with flat volumes would turn the card up to match it.
    const char *name = details->output.name;
    if (pa_stream_connect_playback(self->stream, name, &wanted, flags, NULL, NULL) < 0 ||
        !server_serve_until(&self->server, has_settled, self->stream) ||
        pa_stream_get_state(self->stream) != PA_STREAM_READY) {
        return false;
    }
    format->channel_count = map.channels;
    format->latency_s =
        (double)pa_bytes_to_usec(pa_stream_get_buffer_attr(self->stream)->tlength, &spec) / 1e6;
    return true;
}

static device_search_t open_stream(server_stream_t *self, audio_format_t *format,
                                   problem_t *problem)
{
    const audio_device_t *device = self->desc.device;
    // A server remembers a volume for each client's name, and the beam is not to get the sound's.
    char client[64];
    snprintf(client, sizeof client, "beamcade %s", self->desc.purpose);
    server_details_t details;
    if (!server_connect(&self->server, client) ||
        !server_ask_output(&self->server, device->name, &details)) {
        problem_set(problem, "cannot open audio device \"%s\": the sound server no longer has it",
                    device->name);
        return DEVICE_MISSING;
    }
    if (self->desc.keeps_channels && format->channel_count > details.map.channels) {
        return audio_format_refuse_channels(format, device, problem);
    }
    if (!pa_sample_rate_valid(format->rate_hz)) {
        problem_set(problem, "audio device \"%s\" has no rate of %u Hz; give --rate %u",
                    device->name, (unsigned)format->rate_hz, (unsigned)details.spec.rate);
        return DEVICE_UNSUITABLE;
    }
    if (!connect_stream(self, &details, format)) {
        const int cause = pa_context_errno(self->server.context);
        problem_set(problem, "cannot open audio device \"%s\": %s; check the sound server",
                    device->name, pa_strerror(cause ? cause : PA_ERR_TIMEOUT));
        return DEVICE_MISSING;
    }
    if (pa_stream_get_device_index(self->stream) != details.index) {
        problem_set(problem, "cannot open audio device \"%s\": the sound server chose another",
                    device->name);
        return DEVICE_MISSING;
    }
    return DEVICE_FOUND;
}

device_search_t server_stream_open(server_stream_t **stream, const server_stream_desc_t *desc,
                                   audio_format_t *format, uint32_t *client, problem_t *problem)
{
    server_stream_t *self = calloc(1, sizeof *self);
    if (!self) {
        problem_set(problem, "out of memory for the %s", desc->purpose);
        return DEVICE_MISSING;
    }
    self->desc = *desc;
    const device_search_t result = open_stream(self, format, problem);
    if (result != DEVICE_FOUND) {
        server_stream_close(self);
        return result;
    }
    *stream = self;
    *client = pa_context_get_index(self->server.context);
    return DEVICE_FOUND;
}

static void note_underflow(pa_stream *stream, void *argument)
{
    (void)stream;
    server_stream_t *self = argument;
    self->ran_dry = true;
}

// Until the next sample that is written will be heard, from the server's last word on it.
static double delay_s(const server_stream_t *self)
{
    const pa_timing_info *timing = pa_stream_get_timing_info(self->stream);
    pa_usec_t latency_us;
    if (!timing || !timing->playing || pa_stream_get_latency(self->stream, &latency_us, NULL) < 0) {
        return 0;
    }
    const pa_usec_t since_us = pa_timeval_age(&timing->timestamp);
    return ((double)latency_us + (double)timing->transport_usec - (double)since_us) / 1e6;
}

// Gives the server all that it has asked for.
static bool fill(server_stream_t *self)
{
    const size_t sample_bytes = pa_frame_size(pa_stream_get_sample_spec(self->stream));
    size_t wanted = pa_stream_writable_size(self->stream);
    if (wanted == (size_t)-1) {
        return false;
    }
    while (wanted >= sample_bytes) {
        void *buffer;
        size_t size = wanted - wanted % sample_bytes;
        if (pa_stream_begin_write(self->stream, &buffer, &size) < 0) {
            return false;
        }
        const size_t count = size / sample_bytes;
        self->desc.play(self->desc.context, buffer, count, self->ran_dry, delay_s(self));
        self->ran_dry = false;
        if (pa_stream_write(self->stream, buffer, count * sample_bytes, NULL, 0, PA_SEEK_RELATIVE) <
            0) {
            return false;
        }
        wanted -= count * sample_bytes;
    }
    return true;
}

static void feed(void *argument)
{
    server_stream_t *self = argument;
    pa_stream_set_underflow_callback(self->stream, note_underflow, self);
    // It starts to play once its buffer has been filled.
    pa_operation *uncorking = pa_stream_cork(self->stream, 0, NULL, NULL);
    if (uncorking) {
        pa_operation_unref(uncorking);
    }
    while (!self->stopping) {
        if (!fill(self) || !server_serve(&self->server)) {
            break;
        }
    }
    self->active = false;
}

bool server_stream_start(server_stream_t *stream)
{
    problem_t problem;
    stream->active = true;
    return thread_start(&stream->thread, "audio-server", feed, stream, &problem);
}

bool server_stream_is_active(const server_stream_t *stream)
{
    return stream->active;
}

void server_stream_stop(server_stream_t *stream)
{
    stream->stopping = true;
    server_wake(&stream->server);
    thread_join(&stream->thread);
}

void server_stream_close(server_stream_t *stream)
{
    if (stream->stream) {
        pa_stream_disconnect(stream->stream);
        pa_stream_unref(stream->stream);
    }
    server_disconnect(&stream->server);
    free(stream);
}
#endif
