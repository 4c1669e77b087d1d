#include "output/audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "vector/geometry.h"

static const double HOLD_S = 0.12, FADE_S = 0.02;
static const float KNEE = 0.6f; // effects that add up to more are squeezed

static const double GAP_FADE_S = 0.003;

bool mixer_init(mixer_t *mixer, uint32_t rate_hz)
{
    mixer->rate_hz = rate_hz;
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        if (!effect_render(effect, rate_hz, &mixer->clips[effect])) {
            return false;
        }
    }
    if (!note_player_init(&mixer->notes, rate_hz)) {
        return false;
    }
    return ring_init(&mixer->music, rate_hz / 2, sizeof(float[MIXER_CHANNELS]));
}

void mixer_free(mixer_t *mixer)
{
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        free(mixer->clips[effect].samples);
    }
    note_player_free(&mixer->notes);
    ring_free(&mixer->music);
}

void mixer_trigger(mixer_t *mixer, effect_t effect)
{
    mixer->triggered[effect] = true;
}

void mixer_set_volume(mixer_t *mixer, float gain)
{
    mixer->volume = fminf(fmaxf(gain, 0), 1);
}

static void start_voice(mixer_t *mixer, effect_t effect)
{
    effect_voice_t *voices = mixer->voices[effect];
    if (mixer->clips[effect].held) {
        voices[0].playing = true;
        voices[0].hold = (size_t)(HOLD_S * mixer->rate_hz);
    } else {
        voices[mixer->next_voice[effect]] = (effect_voice_t){ .playing = true };
        mixer->next_voice[effect] = (mixer->next_voice[effect] + 1) % VOICES_PER_EFFECT;
    }
}

static float next_sample(effect_voice_t *voice, const clip_t *clip, float fade_step)
{
    const float sample = clip->samples[voice->place];
    voice->place = (voice->place + 1) % clip->count;
    if (!clip->held) {
        voice->playing = voice->place > 0;
        return sample;
    }
    voice->level = clampf(voice->level + (voice->hold > 0 ? fade_step : -fade_step), 0, 1);
    if (voice->hold > 0) {
        voice->hold--;
    }
    voice->playing = voice->level > 0;
    return sample * voice->level;
}

static float next_mix(mixer_t *mixer)
{
    const float fade_step = (float)(1 / (FADE_S * mixer->rate_hz));
    float sum = note_player_next(&mixer->notes);
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        for (size_t i = 0; i < VOICES_PER_EFFECT; i++) {
            effect_voice_t *voice = &mixer->voices[effect][i];
            if (voice->playing) {
                sum += next_sample(voice, &mixer->clips[effect], fade_step);
            }
        }
    }
    const float excess = fabsf(sum) - KNEE;
    return excess > 0 ? copysignf(KNEE + excess / (1 + excess / (1 - KNEE)), sum) : sum;
}

// Where the queue runs dry the last value dies away, and what comes next fades in over it.
static void take_music(mixer_t *mixer, float *stereo, size_t count)
{
    const size_t got = ring_read(&mixer->music, stereo, count);
    const float step = (float)(1 / (GAP_FADE_S * mixer->rate_hz));
    for (size_t i = 0; i < count; i++, stereo += MIXER_CHANNELS) {
        if (i >= got) {
            memcpy(mixer->dying_music, mixer->last_music, sizeof mixer->dying_music);
        }
        mixer->music_level = i < got ? fminf(1, mixer->music_level + step) : 0;
        for (size_t c = 0; c < MIXER_CHANNELS; c++) {
            float *dying = &mixer->dying_music[c];
            *dying -= clampf(*dying, -step, step);
            stereo[c] = *dying + (i < got ? stereo[c] * mixer->music_level : 0);
            mixer->last_music[c] = stereo[c];
        }
    }
}

// After silence the gain may jump, so that a run that starts muted lets nothing through.
static void apply_volume(mixer_t *mixer, float *stereo, size_t count)
{
    const float volume = mixer->volume;
    const float step = (float)(1 / (FADE_S * mixer->rate_hz));
    if (!mixer->sounding) {
        mixer->gain = volume;
    }
    mixer->sounding = false;
    for (size_t i = 0; i < count; i++) {
        mixer->gain = clampf(volume, mixer->gain - step, mixer->gain + step);
        for (size_t c = 0; c < MIXER_CHANNELS; c++, stereo++) {
            mixer->sounding |= *stereo != 0;
            *stereo *= mixer->gain;
        }
    }
}

void mixer_play(mixer_t *mixer, float *stereo, size_t count)
{
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        if (atomic_exchange(&mixer->triggered[effect], false)) {
            start_voice(mixer, effect);
        }
    }
    note_player_begin_block(&mixer->notes);
    take_music(mixer, stereo, count);
    for (size_t i = 0; i < count; i++) {
        const float effects = next_mix(mixer);
        float *sample = stereo + i * MIXER_CHANNELS;
        sample[0] += effects;
        sample[1] += effects;
        limiter_apply(&mixer->limiter, sample, mixer->rate_hz);
    }
    apply_volume(mixer, stereo, count);
}

void mixer_note_time(mixer_t *mixer, double heard_s)
{
    mixer->music_start_s = heard_s - (double)mixer->music.read / mixer->rate_hz;
}

double mixer_next_heard_s(const mixer_t *mixer)
{
    return mixer->music_start_s + (double)mixer->music.written / mixer->rate_hz;
}
