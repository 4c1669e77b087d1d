// The loudspeaker: a mixer on an audio stream that is never the beam's.
#include "output/sound.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/thread.h"
#include "output/audio/mixer.h"
#include "output/audio/stream.h"

static const double LATENCY_S = 0.04;

struct sound {
    mixer_t mixer;
    atomic_bool mixer_made; // which can be done only once the device has given its rate
    mutex_t writing; // makes the callers one writer for the mixer's rings; never the callback's
    audio_stream_t *stream;
    size_t beam_device_count;
    char beam_devices[][DEVICE_NAME_SIZE];
};

// Asked again at every reconnection, since the devices may have changed places.
static bool accept_device(void *self, const device_list_t *list, int number, problem_t *problem)
{
    const sound_t *sound = self;
    const audio_device_t *speaker = &list->devices[number];
    for (size_t i = 0; i < sound->beam_device_count; i++) {
        int beam;
        if (device_list_choose(list, sound->beam_devices[i], AUDIO_OUTPUT, &beam, problem) !=
                DEVICE_FOUND ||
            devices_could_be_one(speaker, &list->devices[beam])) {
            return FAIL(problem,
                        "\"%s\" could be the device that drives the beam; name two different "
                        "cards from `beamcade devices`, with --out audio:DEVICE and --sound DEVICE",
                        speaker->name);
        }
    }
    return true;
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
    sound_t *sound = self;
    mixer_play(&sound->mixer, channels, count);
}

static void release(void *self)
{
    sound_t *sound = self;
    mixer_free(&sound->mixer);
    free(sound);
}

sound_t *sound_open(const sound_desc_t *desc, problem_t *problem)
{
    static const audio_client_t CLIENT = {
        .play = play, .accept = accept_device, .ready = ready, .release = release
    };
    sound_t *sound = calloc(1, sizeof *sound + desc->beam_device_count * DEVICE_NAME_SIZE);
    if (!sound) {
        problem_set(problem, "out of memory for the sound");
        return NULL;
    }
    sound->writing = (mutex_t)MUTEX_INITIALIZER;
    sound->beam_device_count = desc->beam_device_count;
    for (size_t i = 0; i < desc->beam_device_count; i++) {
        snprintf(sound->beam_devices[i], DEVICE_NAME_SIZE, "%s", desc->beam_devices[i]);
    }
    const audio_stream_desc_t stream_desc = {
        .device = desc->device,
        .purpose = "sound",
        .format = { AUDIO_OUTPUT, MIXER_CHANNELS, .latency_s = LATENCY_S },
        .client = &CLIENT,
        .self = sound,
        .reporter = desc->reporter,
    };
    audio_stream_t *stream = audio_stream_open(&stream_desc, problem);
    if (!stream) {
        problem_set(problem, "sound is off: %s", problem->text);
        return NULL;
    }
    sound->stream = stream;
    if (!mixer_init(&sound->mixer, audio_stream_rate_hz(stream))) {
        audio_stream_close(stream);
        problem_set(problem, "out of memory for the sound");
        return NULL;
    }
    sound->mixer_made = true;
    return sound;
}

void sound_play(sound_t *sound, effect_t effect)
{
    if (sound && audio_stream_connected(sound->stream)) {
        mixer_trigger(&sound->mixer, effect);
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
    if (sound && audio_stream_connected(sound->stream)) {
        mutex_lock(&sound->writing);
        note_player_add(&sound->mixer.notes, note);
        mutex_unlock(&sound->writing);
    }
}

uint32_t sound_rate_hz(const sound_t *sound)
{
    return sound->mixer.rate_hz;
}

void sound_write(sound_t *sound, const float *stereo, size_t count)
{
    if (audio_stream_connected(sound->stream)) {
        mutex_lock(&sound->writing);
        ring_write(&sound->mixer.music, stereo, count);
        mutex_unlock(&sound->writing);
    }
}

void sound_close(sound_t *sound)
{
    if (sound) {
        audio_stream_close(sound->stream);
    }
}
