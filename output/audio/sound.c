// A run's sound: a mixer for the loudspeaker, and a track for the files.
#include "output/sound.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "output/audio/laser_card.h"
#include "output/audio/stream.h"
#include "output/audio/track.h"

static const double LATENCY_S = 0.04;

struct sound {
    atomic_uint holders; // its owner and a device, which may outlast the owner if its driver hangs
    mutex_t writing;     // makes the callers one writer, and guards the track; never the callback's
    track_t *track;      // may be NULL

    mixer_t mixer;
    atomic_bool mixer_made; // which can be done only once the device has given its rate
    audio_stream_t *stream; // NULL on a beam's spare channels
    char wanted[DEVICE_NAME_SIZE];
    beam_card_t *beams;
    size_t beam_count;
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
    const float volume = sound->mixer.volume;
    if (!mixer_init(&sound->mixer, rate_hz)) {
        return false;
    }
    mixer_set_volume(&sound->mixer, volume);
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

static void play(void *self, float *channels, size_t count, bool glitch)
{
    (void)glitch;
    sound_mix(self, channels, count);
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

bool sound_hold(sound_t *sound, uint32_t rate_hz)
{
    if (!make_mixer(sound, rate_hz)) {
        return false;
    }
    sound->holders++;
    return true;
}

void sound_mix(sound_t *sound, float *stereo, size_t count)
{
    mixer_play(&sound->mixer, stereo, count);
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

uint32_t sound_rate_hz(const sound_t *sound)
{
    return sound->mixer.rate_hz;
}

void sound_write(sound_t *sound, const float *stereo, size_t count)
{
    if (is_heard(sound)) {
        mutex_lock(&sound->writing);
        ring_write(&sound->mixer.music, stereo, count);
        mutex_unlock(&sound->writing);
    }
}

void sound_write_track(sound_t *sound, const float *stereo, size_t count)
{
    mutex_lock(&sound->writing);
    track_write_music(sound->track, stereo, count);
    mutex_unlock(&sound->writing);
}

size_t sound_take_track(sound_t *sound, double time_s, bool is_end, float *stereo)
{
    mutex_lock(&sound->writing);
    const size_t count = track_take(sound->track, time_s, is_end, stereo, SOUND_TRACK_BLOCK);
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
