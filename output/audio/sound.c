// A run's sound: a mixer for the loudspeaker, a track for the files, and the music for both.
#include "output/sound.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "output/audio/follower.h"
#include "output/audio/laser_card.h"
#include "output/audio/stream.h"
#include "output/audio/track.h"

static const double LATENCY_S = 0.04;
static const double TRACK_LEAD_S = 0.21; // the longest refresh, and a fade
static const double LEAD_MARGIN_S = 0.08, MAX_LEAD_S = 0.9;

struct sound {
    atomic_uint holders; // its owner and a device, which may outlast the owner if its driver hangs
    mutex_t writing; // makes the callers one writer, and guards this group; never the callback's
    track_t *track;  // may be NULL
    music_bus_t music;
    follower_t follower;

    mixer_t mixer;
    atomic_bool mixer_made; // which can be done only once the device has given its rate
    audio_stream_t *stream; // NULL on a beam's spare channels
    atomic_bool is_timed;   // the mixer has been told the time since the device was last opened
    char wanted[DEVICE_NAME_SIZE];
    beam_card_t *beams;
    size_t beam_count;

    atomic_bool is_deferred; // the loudspeaker; the next two are set before it
    bool beam_is_on_card;
    reporter_t reporter;
};

void sound_release(sound_t *sound)
{
    if (!sound || --sound->holders > 0) {
        return;
    }
    if (sound->track) {
        track_free(sound->track);
    }
    mixer_free(&sound->mixer);
    free(sound->track);
    free(sound->beams);
    free(sound);
}

sound_t *sound_new(bool has_track)
{
    sound_t *sound = calloc(1, sizeof *sound);
    if (!sound) {
        return NULL;
    }
    sound->holders = 1;
    sound->writing = (mutex_t)MUTEX_INITIALIZER;
    mixer_set_volume(&sound->mixer, 1);
    if (!has_track) {
        return sound;
    }
    sound->track = calloc(1, sizeof *sound->track);
    if (!sound->track || !track_init(sound->track)) {
        sound_release(sound);
        return NULL;
    }
    return sound;
}

static bool make_mixer(sound_t *sound, uint32_t rate_hz)
{
    if (!mixer_init(&sound->mixer, rate_hz)) {
        return false;
    }
    follower_init(&sound->follower);
    sound->mixer_made = true;
    return true;
}

static beam_cards_t beams_of(const sound_t *sound)
{
    return (beam_cards_t){ sound->beams, sound->beam_count };
}

static device_search_t choose_device(void *self, const device_list_t *list, int *number,
                                     problem_t *problem)
{
    const sound_t *sound = self;
    return speaker_choose(list, sound->wanted, beams_of(sound), number, problem);
}

static device_search_t accept_device(void *self, const audio_device_t *device, bool is_open,
                                     problem_t *problem)
{
    if (!speaker_check(device, is_open, beams_of(self), problem) ||
        !laser_card_keep_off(device, problem)) {
        return DEVICE_UNSUITABLE;
    }
    return DEVICE_FOUND;
}

static bool ready(void *self, bool urgent)
{
    (void)urgent;
    const sound_t *sound = self;
    return sound->mixer_made;
}

static void reset(void *self, double latency_s)
{
    (void)latency_s;
    sound_restart(self);
}

static void play(void *self, float *channels, size_t count, audio_timing_t timing)
{
    sound_mix(self, channels, count, timing.heard_s);
}

static void release(void *self)
{
    sound_release(self);
}

static bool keep_beams(sound_t *sound, beam_cards_t beams)
{
    sound->beams = calloc(beams.count + 1, sizeof *sound->beams);
    for (size_t i = 0; sound->beams && i < beams.count; i++) {
        sound->beams[sound->beam_count++] = beams.items[i];
    }
    return sound->beams != NULL;
}

static void announce_choice(const audio_device_t *device, const reporter_t *reporter)
{
    const char *description = device->output.description;
    report(reporter,
           "the sound goes to \"%s\"%s%s%s, apart from the beam; --sound DEVICE chooses another "
           "output, and --sound off none",
           device->name, *description ? " (" : "", description, *description ? ")" : "");
}

bool sound_open_loudspeaker(sound_t *sound, const loudspeaker_desc_t *desc, problem_t *problem)
{
    static const audio_client_t CLIENT = { .play = play,
                                           .choose = choose_device,
                                           .accept = accept_device,
                                           .reset = reset,
                                           .ready = ready,
                                           .release = release };
    if (!keep_beams(sound, desc->beams)) {
        return FAIL(problem, "out of memory");
    }
    snprintf(sound->wanted, sizeof sound->wanted, "%s", desc->device ? desc->device : "");
    const audio_stream_desc_t stream_desc = {
        .purpose = "sound",
        .format = { AUDIO_OUTPUT, MIXER_CHANNELS, .latency_s = LATENCY_S },
        .use = desc->beams.count > 0 ? USE_SOUND_BESIDE_BEAM : USE_SOUND,
        .client = &CLIENT,
        .self = sound,
        .reporter = desc->reporter,
    };
    sound->holders++;
    sound->stream = audio_stream_open(&stream_desc, problem);
    if (!sound->stream) {
        return false;
    }
    if (!make_mixer(sound, audio_stream_rate_hz(sound->stream))) {
        return FAIL(problem, "out of memory");
    }
    if (!sound->wanted[0] && desc->beams.count > 0) {
        announce_choice(audio_stream_device(sound->stream), &desc->reporter);
    }
    return true;
}

void sound_defer_loudspeaker(sound_t *sound, bool beam_is_on_card, reporter_t reporter)
{
    sound->beam_is_on_card = beam_is_on_card;
    sound->reporter = reporter;
    sound->is_deferred = true;
}

void sound_open_deferred(sound_t *sound)
{
    if (!sound || !atomic_exchange(&sound->is_deferred, false)) {
        return;
    }
    const loudspeaker_desc_t desc = { .reporter = sound->reporter };
    problem_t problem;
    if (sound->beam_is_on_card) {
        report(&desc.reporter, "the show started without sound, and with a beam on a sound card "
                               "its loudspeaker needs a restart");
    } else if (!sound_open_loudspeaker(sound, &desc, &problem)) {
        report(&desc.reporter, "sound is off: %s", problem.text);
    }
}

bool sound_hold(sound_t *sound, uint32_t rate_hz)
{
    if (!make_mixer(sound, rate_hz)) {
        return false;
    }
    sound->holders++;
    return true;
}

void sound_restart(sound_t *sound)
{
    mutex_lock(&sound->writing);
    sound->is_timed = false;
    if (sound->mixer_made) {
        ring_skip(&sound->mixer.music, SIZE_MAX);
    }
    mutex_unlock(&sound->writing);
}

void sound_mix(sound_t *sound, float *stereo, size_t count, double heard_s)
{
    mixer_play(&sound->mixer, stereo, count);
    mixer_note_time(&sound->mixer, heard_s + (double)count / sound->mixer.rate_hz);
    sound->is_timed = true;
}

bool sound_has_loudspeaker(const sound_t *sound)
{
    return sound && sound->mixer_made;
}

bool sound_has_track(const sound_t *sound)
{
    return sound && sound->track;
}

static bool is_heard(const sound_t *sound)
{
    return sound->mixer_made && (!sound->stream || audio_stream_connected(sound->stream));
}

void sound_play(sound_t *sound, effect_t effect)
{
    if (!sound) {
        return;
    }
    if (is_heard(sound)) {
        mixer_trigger(&sound->mixer, effect);
    }
    if (sound->track) {
        mixer_trigger(&sound->track->mixer, effect);
    }
}

void sound_set_volume(sound_t *sound, float gain)
{
    if (sound) {
        mixer_set_volume(&sound->mixer, gain);
    }
}

void sound_play_note(sound_t *sound, const note_t *note)
{
    if (!sound) {
        return;
    }
    mutex_lock(&sound->writing);
    if (is_heard(sound)) {
        note_player_add(&sound->mixer.notes, note);
    }
    if (sound->track) {
        note_player_add(&sound->track->mixer.notes, note);
    }
    mutex_unlock(&sound->writing);
}

double sound_lead_s(sound_t *sound)
{
    if (!sound) {
        return 0;
    }
    mutex_lock(&sound->writing);
    const music_bus_t *music = &sound->music;
    double lead_s = TRACK_LEAD_S;
    if (music->heard > music->present) {
        const double ahead_s = (double)(music->heard - music->present) / SOUND_TRACK_RATE_HZ;
        lead_s = fmin(ahead_s + 2 * sound->follower.step_s + LEAD_MARGIN_S, MAX_LEAD_S);
    }
    mutex_unlock(&sound->writing);
    return lead_s;
}

double sound_gain_delay_s(sound_t *sound)
{
    if (!sound) {
        return 0;
    }
    mutex_lock(&sound->writing);
    const int64_t delay = sound->music.mixed - sound->music.previous;
    mutex_unlock(&sound->writing);
    return (double)delay / SOUND_TRACK_RATE_HZ;
}

void sound_write(sound_t *sound, music_stream_t *stream, const float *stereo, size_t count)
{
    mutex_lock(&sound->writing);
    bus_write(&sound->music, stream, stereo, count);
    mutex_unlock(&sound->writing);
}

voice_t *voice_open(sound_t *sound)
{
    voice_t *voice = calloc(1, sizeof *voice);
    if (voice) {
        voice->sound = sound;
        mutex_lock(&sound->writing);
        bus_add_voice(&sound->music, voice);
        mutex_unlock(&sound->writing);
    }
    return voice;
}

void voice_close(voice_t *voice)
{
    if (voice) {
        mutex_lock(&voice->sound->writing);
        bus_remove_voice(&voice->sound->music, voice);
        mutex_unlock(&voice->sound->writing);
        free(voice);
    }
}

void voice_write(voice_t *voice, int64_t place, const float *stereo, size_t count)
{
    mutex_lock(&voice->sound->writing);
    bus_write_voice(voice, place, stereo, count);
    mutex_unlock(&voice->sound->writing);
}

void voice_cue(voice_t *voice, const voice_cue_t *cue)
{
    mutex_lock(&voice->sound->writing);
    bus_cue_voice(&voice->sound->music, voice, cue);
    mutex_unlock(&voice->sound->writing);
}

void sound_move_on(sound_t *sound, double time_s)
{
    if (sound) {
        mutex_lock(&sound->writing);
        bus_move_on(&sound->music, time_s);
        mutex_unlock(&sound->writing);
    }
}

void sound_follow_beam(sound_t *sound, double seen_after_s)
{
    if (!sound || !is_heard(sound)) {
        return;
    }
    mutex_lock(&sound->writing);
    if (sound->is_timed) {
        follower_feed(&sound->follower, &sound->music, &sound->mixer, seen_after_s);
    }
    mutex_unlock(&sound->writing);
}

size_t sound_take_track(sound_t *sound, bool is_end, float *stereo)
{
    mutex_lock(&sound->writing);
    const size_t count = track_take(sound->track, &sound->music, is_end, stereo);
    mutex_unlock(&sound->writing);
    return count;
}

void sound_close(sound_t *sound)
{
    if (sound) {
        audio_stream_close(sound->stream);
        sound_release(sound);
    }
}
