#include "output/audio/stream.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/thread.h"
#include "output/audio/pacer.h"

static const double POLL_S = 0.01, BRISK_POLL_S = 0.002, RETRY_S = 0.5;
static const double FROZEN_S = 1;        // without a callback, on top of the latency
static const double READY_WAIT_S = 0.25; // for a client to fill its queue
static const double OPEN_WAIT_S = 6;
static const double CLOSE_WAIT_S = 1.8, CLOSE_IDLE_S = 0.6; // in all, and without a callback
static const double MAX_LATENCY_S = 0.5;                    // some drivers report nonsense
static const double SLACK_S = 0.02; // buffering that drivers leave unreported

typedef enum { OPENING_UNDER_WAY, OPENING_DONE, OPENING_REFUSED } opening_t;

struct audio_stream {
    audio_stream_desc_t desc;
    char wanted[DEVICE_NAME_SIZE];
    thread_t thread;

    // The device thread's. The owner may read the refusal and the rate once the opening has ended.
    PaStream *handle;
    bool clockless; // so the pacer runs it, and PortAudio does not call back
    pacer_t pacer;
    bool known; // it has been open, and `memo` describes it
    device_memo_t memo;
    double latency_s;       // as the driver reports it
    size_t device_channels; // the client's, and the silent ones that the device needs as well
    unsigned list_requests; // as it opened
    problem_t refusal;

    _Atomic opening_t opening;
    atomic_bool connected, closing;
    // The device thread or the owner is done with the stream, and the other is to free it.
    atomic_bool one_has_left;
    atomic_uint_fast64_t samples;
    mutex_t reporting; // keeps the device thread from the reporter once the owner is closing
};

double audio_stream_burst_s(double latency_s)
{
    return latency_s + SLACK_S;
}

// Spreads the samples out in place, starting from the last, so that none is overwritten unread.
static void pad_with_silence(float *values, size_t count, size_t used, size_t channels)
{
    if (channels == used) {
        return;
    }
    for (size_t i = count; i-- > 0;) {
        memmove(values + i * channels, values + i * used, used * sizeof *values);
        memset(values + i * channels + used, 0, (channels - used) * sizeof *values);
    }
}

static int exchange(const void *input, void *output, unsigned long count,
                    const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                    void *context)
{
    (void)times;
    audio_stream_t *stream = context;
    const audio_stream_desc_t *desc = &stream->desc;
    // Reading the count first also orders this thread after the device thread, for ThreadSanitizer.
    const bool glitch = stream->samples > 0 && (flags & (paOutputUnderflow | paInputOverflow));
    if (output) {
        desc->client->play(desc->self, output, count, glitch);
        pad_with_silence(output, count, desc->format.channel_count, stream->device_channels);
    } else {
        desc->client->record(desc->self, input, count, glitch);
    }
    stream->samples += count;
    return paContinue;
}

static void say(audio_stream_t *stream, const char *news)
{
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

// Needs the host's lock.
static device_search_t open_handle(audio_stream_t *stream, int number, problem_t *problem)
{
    audio_format_t format = stream->desc.format;
    PaStreamCallback *callback = stream->clockless ? NULL : exchange;
    const device_search_t result =
        host_open(number, &format, callback, stream, &stream->handle, problem);
    stream->device_channels = format.channel_count;
    stream->pacer =
        (pacer_t){ stream->handle, format, exchange, client_is_ready, .context = stream };
    return result;
}

// A device that may have no clock is first opened as if it had none, and tried.
static device_search_t open_chosen(audio_stream_t *stream, const device_list_t *list, int number,
                                   problem_t *problem)
{
    stream->clockless = device_is_alsa_plugin(&list->devices[number]);
    const device_search_t result = open_handle(stream, number, problem);
    if (result != DEVICE_FOUND || !stream->clockless) {
        return result;
    }
    stream->clockless = pacer_is_needed(&stream->pacer);
    if (stream->clockless) {
        return DEVICE_FOUND;
    }
    host_close(number, stream->handle);
    return open_handle(stream, number, problem);
}

static device_search_t open_listed(audio_stream_t *stream, const device_list_t *list,
                                   problem_t *problem)
{
    audio_stream_desc_t *desc = &stream->desc;
    int number = NO_DEVICE;
    device_search_t result;
    if (stream->known) {
        number = device_list_find_again(list, &stream->memo);
        result = number == NO_DEVICE ? DEVICE_MISSING : DEVICE_FOUND;
    } else {
        result = device_list_choose(list, stream->wanted, desc->format.direction, &number, problem);
    }
    if (result != DEVICE_FOUND) {
        return result;
    }
    if (desc->client->accept && !desc->client->accept(desc->self, list, number, problem)) {
        return DEVICE_UNSUITABLE;
    }
    if (desc->format.rate_hz == 0) {
        desc->format.rate_hz = (uint32_t)lround(list->devices[number].default_rate_hz);
    }
    result = open_chosen(stream, list, number, problem);
    if (result == DEVICE_FOUND) {
        stream->memo = device_list_remember(list, number);
    }
    return result;
}

static device_search_t open_device(audio_stream_t *stream, problem_t *problem)
{
    const device_list_t *list = host_lock(problem);
    if (!list) {
        return DEVICE_MISSING;
    }
    const device_search_t result = open_listed(stream, list, problem);
    if (result == DEVICE_MISSING && (stream->known || stream->desc.patient)) {
        host_look_for_new_cards();
    }
    stream->list_requests = host_list_requests();
    host_unlock();
    return result;
}

static void connect_client(audio_stream_t *stream)
{
    const audio_stream_desc_t *desc = &stream->desc;
    const PaStreamInfo *info = Pa_GetStreamInfo(stream->handle);
    stream->latency_s = fmin(fmax(info->outputLatency, info->inputLatency), MAX_LATENCY_S);
    if (desc->client->reset) {
        desc->client->reset(desc->self, stream->latency_s);
    }
    stream->samples = 0;
    stream->connected = true;
}

static void announce_device(audio_stream_t *stream)
{
    problem_t news;
    problem_set(&news, "%s device %d \"%s\" (%s), %zu channels at %.0f Hz, latency %.0f ms",
                stream->known ? "reconnected to" : "opened", stream->memo.number,
                stream->memo.device.name, stream->memo.device.system, stream->device_channels,
                Pa_GetStreamInfo(stream->handle)->sampleRate, 1e3 * stream->latency_s);
    say(stream, news.text);
}

static bool needs_more_latency(const audio_stream_t *stream)
{
    const audio_stream_desc_t *desc = &stream->desc;
    if (!desc->client->wanted_latency_s || stream->closing || stream->clockless ||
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
    const double tail_s = desc->client->finished ? stream->latency_s + SLACK_S : 0;
    const uint64_t tail = (uint64_t)(tail_s * desc->format.rate_hz);
    uint64_t seen = 0, end = UINT64_MAX;
    // Counted in polls, so that time for which the whole process was stopped is left out.
    double idle_s = 0;
    while (idle_s < FROZEN_S + stream->latency_s) {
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
        if (Pa_IsStreamActive(stream->handle) != 1) {
            return "disappeared";
        }
        const double poll_s = closing ? BRISK_POLL_S : POLL_S;
        idle_s = samples == seen ? idle_s + poll_s : 0;
        seen = samples;
        clock_sleep_s(poll_s);
    }
    return "stopped responding";
}

static bool start_device(audio_stream_t *stream)
{
    if (Pa_StartStream(stream->handle) != paNoError) {
        return false;
    }
    if (stream->clockless) {
        return pacer_start(&stream->pacer);
    }
    return true;
}

// From a device that has just been opened until it has stopped. Returns false if it was lost.
static bool play_device(audio_stream_t *stream)
{
    const char *loss = NULL;
    if (await_client(stream)) {
        loss = "would not start";
        if (start_device(stream)) {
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
    // Stopping is what hangs when a server has frozen or died, so it is done without the lock.
    pacer_stop(&stream->pacer);
    if (loss) {
        Pa_AbortStream(stream->handle);
    } else {
        Pa_StopStream(stream->handle);
    }
    return loss == NULL;
}

// PortAudio stays initialised between closing and opening, which keeps the gap short.
static bool reopen_with_more_latency(audio_stream_t *stream)
{
    audio_stream_desc_t *desc = &stream->desc;
    desc->format.latency_s = desc->client->wanted_latency_s(desc->self);
    problem_t news;
    host_lock_again();
    host_close(stream->memo.number, stream->handle);
    const device_search_t result = open_handle(stream, stream->memo.number, &news);
    host_unlock();
    if (result == DEVICE_FOUND) {
        connect_client(stream);
        problem_set(
            &news,
            "the device ran dry, so its latency is now %.0f ms; set latency_ms to start with that",
            1e3 * stream->latency_s);
    }
    say(stream, news.text);
    return result == DEVICE_FOUND;
}

// From a device that has just been opened until it is closed again.
static void run_device(audio_stream_t *stream)
{
    connect_client(stream);
    announce_device(stream);
    stream->known = true;
    stream->opening = OPENING_DONE;
    while (play_device(stream) && needs_more_latency(stream)) {
        if (!reopen_with_more_latency(stream)) {
            return;
        }
    }
    host_lock_again();
    host_close(stream->memo.number, stream->handle);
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
        const device_search_t result = open_device(stream, &problem);
        if (result == DEVICE_FOUND) {
            run_device(stream);
        } else if (first && !(stream->desc.patient && result == DEVICE_MISSING)) {
            stream->refusal = problem;
            stream->opening = OPENING_REFUSED;
            break;
        } else if (first || (result == DEVICE_UNSUITABLE && last != DEVICE_UNSUITABLE)) {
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
