#include "output/audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#include "vector/geometry.h"

static const double HOLD_S = 0.12, FADE_S = 0.02;
static const float KNEE = 0.6f; // effects that add up to more are squeezed

// Music comes a refresh at a time and by the beam's clock, so a little is kept in hand.
static const double MUSIC_TARGET_S = 0.04, MUSIC_TOLERANCE_S = 0.015, MUSIC_LIMIT_S = 0.2;
static const double MUSIC_SMOOTHING_S = 1;

bool mixer_init(mixer_t *mixer, uint32_t rate_hz)
{
    mixer->rate_hz = rate_hz;
    mixer->volume = 1;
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
    voice_t *voices = mixer->voices[effect];
    if (mixer->clips[effect].held) {
        voices[0].playing = true;
        voices[0].hold = (size_t)(HOLD_S * mixer->rate_hz);
    } else {
        voices[mixer->next_voice[effect]] = (voice_t){ .playing = true };
        mixer->next_voice[effect] = (mixer->next_voice[effect] + 1) % VOICES_PER_EFFECT;
    }
}

static float next_sample(voice_t *voice, const clip_t *clip, float fade_step)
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
            voice_t *voice = &mixer->voices[effect][i];
            if (voice->playing) {
                sum += next_sample(voice, &mixer->clips[effect], fade_step);
            }
        }
    }
    const float excess = fabsf(sum) - KNEE;
    return excess > 0 ? copysignf(KNEE + excess / (1 + excess / (1 - KNEE)), sum) : sum;
}

// Returns how many samples it gave. To follow the beam's clock it drops or doubles one at most.
static size_t take_music(mixer_t *mixer, float *stereo, size_t count)
{
    const double rate_hz = mixer->rate_hz;
    const double queued_s = (double)ring_count(&mixer->music) / rate_hz;
    if (!mixer->music_playing || queued_s > MUSIC_LIMIT_S) {
        if (queued_s < MUSIC_TARGET_S) {
            return 0;
        }
        if (queued_s > MUSIC_LIMIT_S) {
            ring_skip(&mixer->music, (size_t)((queued_s - MUSIC_TARGET_S) * rate_hz));
        }
        mixer->music_queued_s = MUSIC_TARGET_S;
    }
    const double share = fmin(1, (double)count / rate_hz / MUSIC_SMOOTHING_S);
    mixer->music_queued_s += share * (queued_s - mixer->music_queued_s);
    const double surplus_s = mixer->music_queued_s - MUSIC_TARGET_S;
    if (surplus_s > MUSIC_TOLERANCE_S) {
        ring_skip(&mixer->music, 1);
    }
    const size_t doubled = surplus_s < -MUSIC_TOLERANCE_S && count > 1;
    float *rest = stereo + doubled * MIXER_CHANNELS;
    const size_t got = ring_read(&mixer->music, rest, count - doubled);
    memmove(stereo, rest, MIXER_CHANNELS * sizeof *stereo);
    mixer->music_playing = got + doubled == count;
    return got > 0 ? got + doubled : 0;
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
    const size_t music_count = take_music(mixer, stereo, count);
    for (size_t i = 0; i < count; i++) {
        const float effects = next_mix(mixer);
        for (size_t c = 0; c < MIXER_CHANNELS; c++) {
            float *value = &stereo[i * MIXER_CHANNELS + c];
            const float music = i < music_count && isfinite(*value) ? *value : 0;
            *value = clampf(music + effects, -1, 1);
        }
    }
    apply_volume(mixer, stereo, count);
}
