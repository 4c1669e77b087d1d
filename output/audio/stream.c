#include "output/audio/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "output/audio/stream_state.h"

static const double POLL_S = 0.01, BRISK_POLL_S = 0.002, RETRY_S = 0.5;
static const double FROZEN_S = 1;        // without a callback, on top of the latency
static const double READY_WAIT_S = 0.25; // for a client to fill its queue
static const double OPEN_WAIT_S = 6;
static const double CLOSE_WAIT_S = 1.8, CLOSE_IDLE_S = 0.6; // in all, and without a callback
static const double SLACK_S = 0.02; // buffering that drivers leave unreported

double audio_stream_burst_s(double latency_s)
{
    return latency_s + SLACK_S;
}

// It starts from the last sample, so that none is overwritten unread.
void audio_pad_with_silence(float *values, size_t count, size_t used, size_t channels)
{
    if (channels == used) {
        return;
    }
    for (size_t i = count; i-- > 0;) {
        memmove(values + i * channels, values + i * used, used * sizeof *values);
        memset(values + i * channels + used, 0, (channels - used) * sizeof *values);
    }
}

static void exchange(void *context, const float *input, float *output, size_t count,
                     audio_timing_t timing)
{
    audio_stream_t *stream = context;
    const audio_stream_desc_t *desc = &stream->desc;
    // Reading the count first also orders this thread after the device thread, for ThreadSanitizer.
    timing.glitch &= stream->samples > 0;
    if (output) {
        desc->client->play(desc->self, output, count, timing);
        const size_t channels = stream->link.format.channel_count;
        audio_pad_with_silence(output, count, desc->format.channel_count, channels);
        if (stream->alarms.moved) {
            memset(output, 0, count * channels * sizeof *output);
        }
    } else {
        desc->client->record(desc->self, input, count, timing.glitch);
    }
    stream->samples += count;
}

static void say(void *context, const char *news)
{
    audio_stream_t *stream = context;
    mutex_lock(&stream->reporting);
    if (!stream->closing) {
        report(&stream->desc.reporter, "%s: %s", stream->desc.purpose, news);
    }
    mutex_unlock(&stream->reporting);
}

static bool client_is_ready(void *context)
{
    const audio_stream_t *stream = context;
    const audio_client_t *client = stream->desc.client;
    return stream->closing || !client->ready || client->ready(stream->desc.self, false);
}

static void connect_client(audio_stream_t *stream)
{
    const audio_stream_desc_t *desc = &stream->desc;
    if (desc->client->reset) {
        desc->client->reset(desc->self, stream->link.format.latency_s);
    }
    stream->samples = 0;
    stream->connected = true;
}

static void announce_device(audio_stream_t *stream)
{
    const link_t *link = &stream->link;
    problem_t news;
    problem_set(&news, "%s device %d \"%s\" (%s), %zu channels at %u Hz, latency %.0f ms",
                stream->known ? "reconnected to" : "opened", link->number, link->device.name,
                link->device.system, link->format.channel_count, (unsigned)link->format.rate_hz,
                1e3 * link->format.latency_s);
    if (!link->device.on_server && device_leads_to_server(&link->device)) {
        problem_set(&news, "%s, on the output \"%s\"", news.text, link->device.output.name);
    }
    say(stream, news.text);
    if (link->watch && device_use_is_beam(stream->desc.use)) {
        server_watch_warn(link->watch);
    }
}

static bool needs_more_latency(const audio_stream_t *stream)
{
    const audio_stream_desc_t *desc = &stream->desc;
    if (!desc->client->wanted_latency_s || stream->closing || stream->link.device.clockless ||
        device_sets_own_latency(&stream->memo.device)) {
        return false;
    }
    return desc->client->wanted_latency_s(desc->self) > desc->format.latency_s;
}

// False if the stream is closed before the client has anything to play.
static bool await_client(audio_stream_t *stream)
{
    const audio_client_t *client = stream->desc.client;
    const double urgent_s = clock_now_s() + READY_WAIT_S;
    for (;;) {
        const bool closing = stream->closing;
        if (!client->ready ||
            client->ready(stream->desc.self, closing || clock_now_s() > urgent_s)) {
            return true;
        }
        if (closing) {
            return false;
        }
        clock_sleep_s(BRISK_POLL_S);
    }
}

// Watches a running stream. Returns how it was lost, or NULL when it is time to stop it.
static const char *watch(audio_stream_t *stream)
{
    const audio_stream_desc_t *desc = &stream->desc;
    // PortAudio drops what the device still holds when it stops, so a tail has to follow.
    const double tail_s = desc->client->finished ? stream->link.format.latency_s + SLACK_S : 0;
    const uint64_t tail = (uint64_t)(tail_s * desc->format.rate_hz);
    uint64_t seen = 0, end = UINT64_MAX;
    // Counted in polls, so that time for which the whole process was stopped is left out.
    double idle_s = 0;
    while (idle_s < FROZEN_S + stream->link.format.latency_s) {
        const bool closing = stream->closing;
        if (closing && end == UINT64_MAX &&
            (!desc->client->finished || desc->client->finished(desc->self))) {
            end = stream->samples + tail;
        }
        if (end == UINT64_MAX && host_list_requests() != stream->list_requests) {
            say(stream, "pausing for a moment, so that a card that was plugged in can be found");
            stream->connected = false;
            end = stream->samples + tail;
        }
        const uint64_t samples = stream->samples;
        if (samples >= end || needs_more_latency(stream)) {
            return NULL;
        }
        const char *loss = link_loss(&stream->link);
        if (loss) {
            return loss;
        }
        const double poll_s = closing ? BRISK_POLL_S : POLL_S;
        idle_s = samples == seen ? idle_s + poll_s : 0;
        seen = samples;
        clock_sleep_s(poll_s);
    }
    return "stopped responding";
}

// From a device that has just been opened until it has stopped. Returns false if it was lost.
static bool play_device(audio_stream_t *stream)
{
    const char *loss = NULL;
    if (await_client(stream)) {
        loss = "would not start";
        if (link_start(&stream->link)) {
            loss = watch(stream);
        }
    }
    stream->connected = false;
    if (loss) {
        problem_t news;
        problem_set(&news, "lost device \"%s\", which %s; trying to reconnect",
                    stream->memo.device.name, loss);
        say(stream, news.text);
    }
    link_stop(&stream->link, loss != NULL);
    return loss == NULL;
}

// PortAudio stays initialised between closing and opening, which keeps the gap short.
static bool reopen_with_more_latency(audio_stream_t *stream)
{
    audio_stream_desc_t *desc = &stream->desc;
    desc->format.latency_s = desc->client->wanted_latency_s(desc->self);
    problem_t news;
    host_lock_again();
    link_close(&stream->link);
    const device_search_t result =
        stream_open_link(stream, &stream->memo.device, stream->memo.number, true, &news);
    host_unlock();
    if (result == DEVICE_FOUND) {
        connect_client(stream);
        problem_set(
            &news,
            "the device ran dry, so its latency is now %.0f ms; set latency_ms to start with that",
            1e3 * stream->link.format.latency_s);
    }
    say(stream, news.text);
    return result == DEVICE_FOUND;
}

// From a device that has just been opened until it is closed again.
static void run_device(audio_stream_t *stream)
{
    connect_client(stream);
    announce_device(stream);
    if (!stream->known) {
        stream->first_device = stream->link.device;
    }
    stream->known = true;
    stream->opening = OPENING_DONE;
    while (play_device(stream) && needs_more_latency(stream)) {
        if (!reopen_with_more_latency(stream)) {
            return;
        }
    }
    host_lock_again();
    link_close(&stream->link);
    host_unlock();
}

static void pause_before_retry(const audio_stream_t *stream)
{
    for (const double end_s = clock_now_s() + RETRY_S; !stream->closing && clock_now_s() < end_s;) {
        clock_sleep_s(POLL_S);
    }
}

static void free_stream(audio_stream_t *stream)
{
    if (stream->desc.client->release) {
        stream->desc.client->release(stream->desc.self);
    }
    free(stream);
}

static void keep_open(void *context)
{
    audio_stream_t *stream = context;
    device_search_t last = DEVICE_FOUND;
    while (!stream->closing) {
        problem_t problem;
        const bool first = stream->opening == OPENING_UNDER_WAY;
        const device_search_t result = stream_open_device(stream, &problem);
        if (result == DEVICE_FOUND) {
            run_device(stream);
        } else if (first && (!stream->desc.patient || result == DEVICE_UNSUITABLE)) {
            stream->refusal = problem;
            stream->opening = OPENING_REFUSED;
            break;
        } else if (first || (result != DEVICE_MISSING && result != last)) {
            problem_set(&problem, "%s. Waiting for the device", problem.text);
            say(stream, problem.text);
            stream->opening = OPENING_DONE;
        }
        last = result;
        pause_before_retry(stream);
    }
    if (atomic_exchange(&stream->one_has_left, true)) {
        free_stream(stream);
    }
}

audio_stream_t *audio_stream_open(const audio_stream_desc_t *desc, problem_t *problem)
{
    audio_stream_t *stream = calloc(1, sizeof *stream);
    if (!stream) {
        if (desc->client->release) {
            desc->client->release(desc->self);
        }
        problem_set(problem, "out of memory for the %s", desc->purpose);
        return NULL;
    }
    stream->desc = *desc;
    snprintf(stream->wanted, sizeof stream->wanted, "%s", desc->device ? desc->device : "");
    stream->link_user = (link_user_t){ .purpose = desc->purpose,
                                       .use = desc->use,
                                       .exchange = exchange,
                                       .ready = client_is_ready,
                                       .context = stream,
                                       .alarms = &stream->alarms,
                                       .reporter = { say, stream } };
    stream->reporting = (mutex_t)MUTEX_INITIALIZER;
    if (!thread_start(&stream->thread, "audio-device", keep_open, stream, problem)) {
        free_stream(stream);
        problem_set(problem, "cannot start a thread for the %s", desc->purpose);
        return NULL;
    }
    const double end_s = clock_now_s() + OPEN_WAIT_S;
    while (stream->opening == OPENING_UNDER_WAY && clock_now_s() < end_s) {
        clock_sleep_s(BRISK_POLL_S);
    }
    const opening_t opening = stream->opening;
    if (opening == OPENING_DONE || (opening == OPENING_UNDER_WAY && desc->patient)) {
        return stream;
    }
    if (opening == OPENING_REFUSED) {
        *problem = stream->refusal;
    } else {
        problem_set(problem, "cannot open the %s: no answer in %.0f s; restart the sound server",
                    desc->purpose, OPEN_WAIT_S);
    }
    audio_stream_close(stream);
    return NULL;
}

void audio_stream_close(audio_stream_t *stream)
{
    if (!stream) {
        return;
    }
    mutex_lock(&stream->reporting);
    stream->closing = true;
    mutex_unlock(&stream->reporting);

    const double start_s = clock_now_s();
    double now_s = start_s, moved_s = start_s;
    uint64_t seen = stream->samples;
    while (!stream->one_has_left && now_s < start_s + CLOSE_WAIT_S &&
           now_s < moved_s + CLOSE_IDLE_S) {
        clock_sleep_s(BRISK_POLL_S);
        now_s = clock_now_s();
        const uint64_t samples = stream->samples;
        moved_s = samples == seen ? moved_s : now_s;
        seen = samples;
    }
    thread_t thread = stream->thread;
    if (atomic_exchange(&stream->one_has_left, true)) {
        thread_join(&thread);
        free_stream(stream);
    } else {
        thread_detach(&thread);
    }
}

bool audio_stream_connected(const audio_stream_t *stream)
{
    return stream->connected;
}

uint32_t audio_stream_rate_hz(const audio_stream_t *stream)
{
    return stream->desc.format.rate_hz;
}

const audio_device_t *audio_stream_device(const audio_stream_t *stream)
{
    return stream->known ? &stream->first_device : NULL;
}

bool audio_stream_is_shared(const audio_stream_t *stream)
{
    return stream->alarms.shared;
}

unsigned audio_stream_intrusions(const audio_stream_t *stream)
{
    return stream->alarms.intrusions;
}
