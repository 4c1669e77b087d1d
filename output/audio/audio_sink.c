// A sound card as a sink: a beam player on an audio stream.
#include <stdlib.h>

#include "base/clock.h"
#include "output/audio/beam_player.h"
#include "output/audio/laser_card.h"
#include "output/audio/stream.h"
#include "output/sink.h"

static const double MAX_CATCH_UP_S = 0.1;

typedef struct {
    beam_player_t player;
    audio_stream_t *stream;
    bool is_laser;
    laser_claim_t claim; // the device thread takes it
    atomic_uint contests;
    double next_frame_s; // paces the planner while the device is away

    sound_t *sound; // NULL unless the card is the loudspeaker too
    spare_channels_t spare;
    size_t width; // the rig's channels, and any more up to the spare ones
} audio_sink_t;

static void play(void *self, float *channels, size_t count, audio_timing_t timing)
{
    audio_sink_t *audio = self;
    beam_player_play(&audio->player, channels, count, timing.glitch, clock_now_s());
    beam_player_note_time(&audio->player, timing.heard_s + (double)count / audio->player.rate_hz);
    if (audio->sound) {
        audio_pad_with_silence(channels, count, audio->player.rig.channel_count, audio->width);
        spare_channels_fill(audio->spare, audio->sound, channels, count, audio->width,
                            timing.heard_s, audio->player.rate_hz);
    }
}

static void reset(void *self, double latency_s)
{
    audio_sink_t *audio = self;
    beam_player_reset(&audio->player);
    buffering_note_opening(&audio->player.buffering, latency_s);
    if (audio->sound) {
        sound_restart(audio->sound);
    }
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
    laser_card_release(&audio->claim);
    sound_release(audio->sound);
    free(audio);
}

static device_search_t accept_for_laser(audio_sink_t *audio, const audio_device_t *device,
                                        bool is_open, problem_t *problem)
{
    // A sound server would add a second beamcade's signal to ours, after the guard.
    if (!laser_card_claim(&audio->claim, device, problem)) {
        audio->contests += audio->claim.refused;
        return DEVICE_UNSUITABLE;
    }
    return is_open ? laser_card_check(device, problem) : DEVICE_FOUND;
}

static device_search_t accept_device(void *self, const audio_device_t *device, bool is_open,
                                     problem_t *problem)
{
    audio_sink_t *audio = self;
    if (audio->is_laser) {
        return accept_for_laser(audio, device, is_open, problem);
    }
    if (!laser_card_keep_off(device, problem)) {
        return DEVICE_UNSUITABLE;
    }
    // A server would mix the channels that its output lacks into X and Y.
    const size_t most = device_leads_to_server(device) ? device->output.channel_count
                                                       : device->channels[AUDIO_OUTPUT];
    if (audio->sound && audio->width > most) {
        problem_set(problem,
                    "audio device \"%s\" has %zu channels, and the beam with its sound needs %zu",
                    device->name, most, audio->width);
        return DEVICE_UNSUITABLE;
    }
    return DEVICE_FOUND;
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
        .next_seen_s = connected ? beam_player_next_seen_s(&audio->player, now_s) : 0,
    };
}

static laser_status_t laser_status(void *self)
{
    audio_sink_t *audio = self;
    // Each look counts while it lasts, so that arming cannot get round it.
    const bool shared = audio_stream_is_shared(audio->stream);
    audio->contests += shared;
    return (laser_status_t){ .dark = beam_player_is_dark(&audio->player, clock_now_s()),
                             .away = shared || !audio_stream_connected(audio->stream),
                             .contests = audio->contests + audio_stream_intrusions(audio->stream) };
}

static const audio_device_t *card(void *self)
{
    const audio_sink_t *audio = self;
    return audio_stream_device(audio->stream);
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
    static const sink_ops_t SCOPE_OPS = { .write = write_frame,
                                          .close = close_device,
                                          .status = status,
                                          .adjust = adjust,
                                          .card = card };
    static const sink_ops_t LASER_OPS = { .write = write_frame,
                                          .close = close_device,
                                          .status = status,
                                          .adjust = adjust,
                                          .card = card,
                                          .laser_status = laser_status,
                                          .blank = blank };
    const rig_t *rig = desc->rig;
    const size_t width = desc->sound ? spare_channels_width(desc->spare, rig) : rig->channel_count;
    const audio_format_t format = { AUDIO_OUTPUT, width, rig->rate_hz, rig->latency_ms / 1e3 };
    // A laser's latency never grows, since it is also how long light outlasts a stop.
    const bool is_laser = rig_traits(rig)->hazardous;
    const double max_latency_s = buffering_max_latency_s(format.latency_s, !is_laser);
    audio_sink_t *audio = calloc(1, sizeof *audio);
    if (!audio || !beam_player_init(&audio->player, rig, audio_stream_burst_s(max_latency_s))) {
        free(audio);
        return FAIL(problem, "out of memory for the audio output");
    }
    if (desc->sound && !sound_hold(desc->sound, rig->rate_hz)) {
        release(audio);
        return FAIL(problem, "out of memory for the sound");
    }
    audio->is_laser = is_laser;
    audio->sound = desc->sound;
    audio->spare = desc->spare;
    audio->width = width;
    const bool is_remembered = !desc->name[0] && rig->device[0];
    const audio_stream_desc_t stream_desc = { .device = is_remembered ? rig->device : desc->name,
                                              .by_whole_name = is_remembered,
                                              .use = is_laser ? USE_LASER : USE_SCOPE,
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
    if (is_remembered) {
        report(&desc->reporter,
               "using the profile's device \"%s\"; --out audio:DEVICE chooses another",
               rig->device);
    }
    const audio_device_t *device = audio_stream_device(stream);
    if (is_laser && device && !laser_card_is_protected(device)) {
        report(&desc->reporter,
               "warning: beamcade cannot tell whether other programs can play into \"%s\", and "
               "their sound would drive the laser",
               device->name);
    }
    *sink = (sink_t){ audio->is_laser ? &LASER_OPS : &SCOPE_OPS, audio };
    return true;
}
