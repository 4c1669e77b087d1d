#include "output/audio/link.h"

#include <math.h>

#include "base/clock.h"

static const double MAX_LATENCY_S = 0.5; // some drivers report nonsense

// Where the driver does not tell how long these very samples will take, its usual latency serves.
static audio_timing_t timing_of(link_user_t *user, size_t count, bool glitch, double delay_s)
{
    if (delay_s <= 0 || delay_s > MAX_LATENCY_S) {
        delay_s = user->latency_s;
    }
    if (!user->wanders) {
        return (audio_timing_t){ glitch, clock_now_s() + delay_s };
    }
    if (atomic_exchange(&user->is_new, false)) {
        user->clock = (play_clock_t){ 0 };
    }
    const double length_s = (double)count / user->rate_hz;
    return (audio_timing_t){ glitch,
                             play_clock_heard_s(&user->clock, clock_now_s(), length_s, delay_s) };
}

static int serve_portaudio(const void *input, void *output, unsigned long count,
                           const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                           void *context)
{
    link_user_t *user = context;
    const bool glitch = flags & (paOutputUnderflow | paInputOverflow);
    const double delay_s = times ? times->outputBufferDacTime - times->currentTime : 0;
    user->exchange(user->context, input, output, count, timing_of(user, count, glitch, delay_s));
    return paContinue;
}

static void serve_server(void *context, float *channels, size_t count, bool glitch, double delay_s)
{
    link_user_t *user = context;
    user->exchange(user->context, NULL, channels, count, timing_of(user, count, glitch, delay_s));
}

static bool user_is_ready(void *context)
{
    const link_user_t *user = context;
    return user->ready(user->context);
}

static device_search_t open_on_server(link_t *link, problem_t *problem)
{
    const server_stream_desc_t desc = { .device = &link->device,
                                        .purpose = link->user->purpose,
                                        .keeps_channels = device_use_is_beam(link->user->use),
                                        .play = serve_server,
                                        .context = link->user };
    const device_search_t result = server_stream_open(&link->server_stream, &desc, &link->format,
                                                      &link->server_client, problem);
    if (result == DEVICE_FOUND) {
        host_add_stream();
    }
    return result;
}

static device_search_t open_handle(link_t *link, audio_format_t format, problem_t *problem)
{
    PaStreamCallback *callback = link->device.clockless ? NULL : serve_portaudio;
    const device_search_t result =
        host_open(link->number, &format, callback, link->user, &link->handle, problem);
    if (result != DEVICE_FOUND) {
        return result;
    }
    link->pacer =
        (pacer_t){ link->handle, format, serve_portaudio, user_is_ready, .context = link->user };
    const PaStreamInfo *info = Pa_GetStreamInfo(link->handle);
    link->format = format;
    link->format.latency_s = fmax(info->outputLatency, info->inputLatency);
    return DEVICE_FOUND;
}

static device_search_t open_plugin(link_t *link, audio_format_t format, bool has_clock,
                                   problem_t *problem)
{
    if (!has_clock) {
        link->device.clockless = true;
        const device_search_t tried = open_handle(link, format, problem);
        if (tried != DEVICE_FOUND || pacer_is_needed(&link->pacer)) {
            return tried;
        }
        host_close(link->number, link->handle);
        link->device.clockless = false;
    }
    if (format.direction == AUDIO_INPUT) {
        return open_handle(link, format, problem);
    }
    const server_mark_t mark = server_mark();
    const device_search_t result = open_handle(link, format, problem);
    if (result == DEVICE_FOUND) {
        server_find_new_stream(mark, &link->device.output, &link->server_client);
    }
    return result;
}

device_search_t link_open(link_t *link, link_user_t *user, const audio_device_t *device, int number,
                          audio_format_t format, bool has_clock, problem_t *problem)
{
    user->alarms->moved = false;
    user->alarms->lost = false;
    *link = (link_t){ .user = user, .number = number, .device = *device, .format = format };
    device_search_t result;
    if (device->on_server) {
        result = open_on_server(link, problem);
    } else if (device_is_alsa_plugin(device)) {
        result = open_plugin(link, format, has_clock, problem);
    } else {
        result = open_handle(link, format, problem);
    }
    link->format.latency_s = fmin(link->format.latency_s, MAX_LATENCY_S);
    user->latency_s = link->format.latency_s;
    user->rate_hz = link->format.rate_hz;
    user->is_new = true;
    user->wanders = !device->on_server && device_is_alsa_plugin(device);
    return result;
}

bool link_watch(link_t *link, problem_t *problem)
{
    const link_user_t *user = link->user;
    if (user->use == USE_SOUND || !device_leads_to_server(&link->device)) {
        return true;
    }
    const server_watch_desc_t desc = { .output = link->device.output,
                                       .client = link->server_client,
                                       .use = user->use,
                                       .format = link->format,
                                       .alarms = user->alarms,
                                       .reporter = user->reporter };
    link->watch = server_watch_start(&desc, problem);
    return link->watch != NULL;
}

static bool start_stream(link_t *link)
{
    if (link->server_stream) {
        return server_stream_start(link->server_stream);
    }
    if (Pa_StartStream(link->handle) != paNoError) {
        return false;
    }
    if (link->device.clockless) {
        return pacer_start(&link->pacer);
    }
    return true;
}

bool link_start(link_t *link)
{
    const bool started = start_stream(link);
    if (started && link->watch) {
        server_watch_note_start(link->watch);
    }
    return started;
}

static bool is_active(const link_t *link)
{
    if (link->server_stream) {
        return server_stream_is_active(link->server_stream);
    }
    return Pa_IsStreamActive(link->handle) == 1;
}

const char *link_loss(const link_t *link)
{
    const server_alarms_t *alarms = link->user->alarms;
    if (alarms->moved) {
        return "the sound server moved to another output";
    }
    if (!is_active(link) || alarms->lost) {
        return "disappeared";
    }
    return NULL;
}

void link_stop(link_t *link, bool lost)
{
    if (link->server_stream) {
        server_stream_stop(link->server_stream);
    } else {
        pacer_stop(&link->pacer);
        if (lost) {
            Pa_AbortStream(link->handle);
        } else {
            Pa_StopStream(link->handle);
        }
    }
    server_watch_stop(link->watch);
    link->watch = NULL;
}

void link_close(link_t *link)
{
    if (link->server_stream) {
        server_stream_close(link->server_stream);
        host_remove_stream();
    } else {
        host_close(link->number, link->handle);
    }
}
