// A sound card as a sink: a beam player on an audio stream.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "output/audio/beam_player.h"
#include "output/audio/stream.h"
#include "output/device_lock.h"
#include "output/sink.h"

static const double MAX_CATCH_UP_S = 0.1;

typedef struct {
    beam_player_t player;
    audio_stream_t *stream;
    bool is_laser;
    device_lock_t lock; // a laser's; the device thread takes it
    atomic_uint contests;
    double next_frame_s; // paces the planner while the device is away
} audio_sink_t;

static void play(void *self, float *channels, size_t count, bool glitch)
{
    audio_sink_t *audio = self;
    beam_player_play(&audio->player, channels, count, glitch, clock_now_s());
}

static void reset(void *self, double latency_s)
{
    audio_sink_t *audio = self;
    beam_player_reset(&audio->player);
    buffering_note_opening(&audio->player.buffering, latency_s);
}

static double wanted_latency_s(void *self)
{
    const audio_sink_t *audio = self;
    return audio->player.buffering.latency_s;
}

static bool ready(void *self, bool urgent)
{
    const audio_sink_t *audio = self;
    return beam_player_ready(&audio->player, urgent);
}

static bool finished(void *self)
{
    const audio_sink_t *audio = self;
    return audio->player.ended;
}

static void release(void *self)
{
    audio_sink_t *audio = self;
    beam_player_free(&audio->player);
    device_lock_release(&audio->lock);
    free(audio);
}

// A device's name leads wherever these variables say, so they are part of the lock's.
static void name_lock(char *text, size_t size, const audio_device_t *device)
{
    static const char *const ROUTING[] = {
        "HOME",         "XDG_RUNTIME_DIR", "ALSA_CONFIG_PATH",
        "PULSE_SERVER", "PULSE_SINK",      "JACK_DEFAULT_SERVER",
    };
    snprintf(text, size, "audio:%s", device_canonical_name(device));
    for (size_t i = 0; i < COUNT_OF(ROUTING); i++) {
        const char *value = getenv(ROUTING[i]);
        const size_t used = strlen(text);
        snprintf(text + used, size - used, "\n%s", value ? value : "");
    }
}

// A sound server would add a second beamcade's signal to ours, after the guard.
static bool accept_device(void *self, const device_list_t *list, int number, problem_t *problem)
{
    audio_sink_t *audio = self;
    if (!audio->is_laser || audio->lock.held) {
        return true;
    }
    char name[4096];
    name_lock(name, sizeof name, &list->devices[number]);
    if (device_lock_take(&audio->lock, name, problem)) {
        return true;
    }
    audio->contests += audio->lock.refused;
    return FAIL(problem, "cannot open audio device \"%s\": %s", list->devices[number].name,
                problem->text);
}

static bool write_frame(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    audio_sink_t *audio = self;
    if (audio_stream_connected(audio->stream)) {
        beam_player_write(&audio->player, frame->samples, frame->count);
    } else {
        beam_player_drop(&audio->player); // a frozen device may yet wake, and must get no old light
        audio->next_frame_s = fmax(audio->next_frame_s, clock_now_s() - MAX_CATCH_UP_S) +
                              (double)frame->count / audio->player.rate_hz;
    }
    return true;
}

static bool close_device(void *self, problem_t *problem)
{
    (void)problem;
    audio_sink_t *audio = self;
    beam_player_end(&audio->player);
    audio_stream_close(audio->stream);
    return true;
}

static device_status_t status(void *self)
{
    const audio_sink_t *audio = self;
    const bool connected = audio_stream_connected(audio->stream);
    const double now_s = clock_now_s();
    return (device_status_t){
        .hungry =
            connected ? beam_player_hungry(&audio->player, now_s) : now_s >= audio->next_frame_s,
        .connected = connected,
        .underruns = audio->player.underruns,
    };
}

static laser_status_t laser_status(void *self)
{
    const audio_sink_t *audio = self;
    return (laser_status_t){ .dark = beam_player_is_dark(&audio->player, clock_now_s()),
                             .away = !audio_stream_connected(audio->stream),
                             .contests = audio->contests };
}

static void blank(void *self)
{
    audio_sink_t *audio = self;
    beam_player_drop(&audio->player);
}

static void adjust(void *self, const rig_t *rig)
{
    audio_sink_t *audio = self;
    beam_player_adjust(&audio->player, rig);
}

bool audio_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    static const audio_client_t CLIENT = { .play = play,
                                           .accept = accept_device,
                                           .reset = reset,
                                           .ready = ready,
                                           .wanted_latency_s = wanted_latency_s,
                                           .finished = finished,
                                           .release = release };
    static const sink_ops_t SCOPE_OPS = {
        .write = write_frame, .close = close_device, .status = status, .adjust = adjust
    };
    static const sink_ops_t LASER_OPS = { .write = write_frame,
                                          .close = close_device,
                                          .status = status,
                                          .adjust = adjust,
                                          .laser_status = laser_status,
                                          .blank = blank };
    const rig_t *rig = desc->rig;
    const audio_format_t format = { AUDIO_OUTPUT, rig->channel_count, rig->rate_hz,
                                    rig->latency_ms / 1e3 };
    // A laser's latency never grows, since it is also how long light outlasts a stop.
    const bool is_laser = rig_traits(rig)->hazardous;
    const double max_latency_s = buffering_max_latency_s(format.latency_s, !is_laser);
    audio_sink_t *audio = calloc(1, sizeof *audio);
    if (!audio || !beam_player_init(&audio->player, rig, audio_stream_burst_s(max_latency_s))) {
        free(audio);
        return FAIL(problem, "out of memory for the audio output");
    }
    audio->is_laser = is_laser;
    const audio_stream_desc_t stream_desc = { .device = desc->name,
                                              .purpose = "audio output",
                                              .format = format,
                                              .patient = desc->patient,
                                              .client = &CLIENT,
                                              .self = audio,
                                              .reporter = desc->reporter };
    audio_stream_t *stream = audio_stream_open(&stream_desc, problem);
    if (!stream) {
        return false;
    }
    audio->stream = stream;
    *sink = (sink_t){ audio->is_laser ? &LASER_OPS : &SCOPE_OPS, audio };
    return true;
}
