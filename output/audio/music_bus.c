#include "output/audio/music_bus.h"

#include <stdlib.h>
#include <string.h>

#include "vector/geometry.h"

// A script hands over its music once the time for it has gone by, and X-Y audio does so a refresh
// early. So a stream may be this far from where it belongs, which allows for the longest refresh.
enum { MAX_LATENESS = SOUND_TRACK_RATE_HZ / 10, MAX_EARLINESS = SOUND_TRACK_RATE_HZ * 2 / 5 };

// Cues that differ by no more than this are put down to rounding.
enum { SAME_PLACE = 8 };

static const float MAX_VALUE = 16; // a wild sample would hold the limiter down for long

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static float tamed(float value)
{
    return isfinite(value) ? clampf(value, -MAX_VALUE, MAX_VALUE) : 0;
}

static void add(music_bus_t *bus, int64_t place, const float *stereo, float gain)
{
    bus->end = later(bus->end, place - BUS_CAPACITY);
    for (; bus->end <= place; bus->end++) {
        memset(bus->sum[bus->end % BUS_CAPACITY], 0, sizeof *bus->sum);
    }
    for (size_t c = 0; c < BUS_CHANNELS; c++) {
        bus->sum[place % BUS_CAPACITY][c] += gain * stereo[c];
    }
}

static float fading_out(int64_t i)
{
    return 1 - (float)(i + 1) / BUS_FADE;
}

// A stream never says when it stops. So its last value is faded out after every write, and that is
// taken back, with a `sign` of -1, if it goes on.
static void add_stream_tail(music_bus_t *bus, const music_stream_t *stream, float sign)
{
    for (int64_t i = 0; i < BUS_FADE; i++) {
        add(bus, stream->end + i, stream->last, sign * fading_out(i));
    }
}

static bool follows_on(const music_bus_t *bus, const music_stream_t *stream, int64_t ahead)
{
    if (stream->is_broken) {
        return false;
    }
    if (stream->end < bus->heard && stream->end < bus->present + ahead) {
        return false;
    }
    return stream->end + MAX_LATENESS >= bus->previous + ahead &&
           stream->end <= bus->present + ahead + MAX_EARLINESS;
}

void bus_write(music_bus_t *bus, music_stream_t *stream, const float *stereo, size_t count)
{
    const int64_t ahead = sound_place_of(stream->ahead_s);
    if (stream->end == 0) {
        stream->level = stream->gain;
    }
    if (follows_on(bus, stream, ahead)) {
        add_stream_tail(bus, stream, -1);
    } else {
        stream->level = stream->end > 0 ? 0 : stream->gain;
        stream->old_end = stream->end;
        stream->end = bus->present + ahead;
        stream->is_broken = false;
    }
    const float step = 1.0f / BUS_FADE;
    for (size_t i = 0; i < count; i++) {
        const float gain = stream->end < stream->old_end ? 0 : stream->gain;
        stream->level = clampf(gain, stream->level - step, stream->level + step);
        for (size_t c = 0; c < BUS_CHANNELS; c++) {
            stream->last[c] = stream->level * tamed(stereo[i * BUS_CHANNELS + c]);
        }
        add(bus, stream->end++, stream->last, 1);
    }
    add_stream_tail(bus, stream, 1);
}

static void stop_voice(music_bus_t *bus, voice_t *voice, int64_t place)
{
    for (int64_t i = 0; voice->is_sounding && i < BUS_FADE; i++) {
        add(bus, place + i, voice->tail[i], voice->gain * voice->fade * fading_out(i));
    }
    voice->is_sounding = false;
}

static const float *own_sample(const voice_t *voice, int64_t own_place)
{
    return voice->samples[earlier(own_place, voice->end - 1) % VOICE_CAPACITY];
}

// The gain takes the whole stretch to arrive, so that a fade has no steps.
static void play_voice(music_bus_t *bus, voice_t *voice, int64_t from, int64_t to)
{
    const float span = (float)later(to - from, BUS_FADE);
    const float step = fabsf(voice->wanted_gain - voice->gain) / span;
    for (int64_t place = from; place < to; place++) {
        voice->gain = clampf(voice->wanted_gain, voice->gain - step, voice->gain + step);
        voice->fade = fminf(1, voice->fade + 1.0f / BUS_FADE);
        add(bus, place, own_sample(voice, place - voice->offset), voice->gain * voice->fade);
    }
    if (to - from >= BUS_FADE) {
        voice->gain = voice->wanted_gain;
    }
    for (int64_t i = 0; i < BUS_FADE; i++) {
        memcpy(voice->tail[i], own_sample(voice, to + i - voice->offset), sizeof *voice->tail);
    }
}

static void mix_voice(music_bus_t *bus, voice_t *voice, int64_t end)
{
    const int64_t from = later(bus->mixed, later(voice->from, voice->first) + voice->offset);
    const int64_t to = earlier(end, earlier(voice->until, voice->end) + voice->offset);
    const bool plays = voice->cued_at == bus->present && from < to;
    if (!plays || from > bus->mixed) {
        stop_voice(bus, voice, bus->mixed);
    }
    if (!plays) {
        return;
    }
    if (!voice->is_sounding) {
        // Music that starts at its own start, or the run's, keeps its attack.
        voice->fade = from == voice->offset || from == 0 ? 1 : 0;
        voice->gain = voice->wanted_gain;
        voice->is_sounding = true;
    }
    play_voice(bus, voice, from, to);
    if (to < end) {
        stop_voice(bus, voice, to);
    }
}

void bus_mix(music_bus_t *bus, int64_t place)
{
    if (place <= bus->mixed) {
        return;
    }
    for (voice_t *voice = bus->voices; voice; voice = voice->next) {
        mix_voice(bus, voice, place);
    }
    bus->mixed = place;
}

void bus_move_on(music_bus_t *bus, double time_s)
{
    const int64_t place = sound_place_of(time_s);
    if (place > bus->present) {
        bus_mix(bus, place);
        bus->previous = bus->present;
        bus->present = place;
        bus->present_s = time_s;
    }
}

void bus_add_voice(music_bus_t *bus, voice_t *voice)
{
    voice->cued_at = -1;
    voice->next = bus->voices;
    bus->voices = voice;
}

void bus_remove_voice(music_bus_t *bus, voice_t *voice)
{
    stop_voice(bus, voice, bus->mixed);
    voice_t **link = &bus->voices;
    while (*link != voice) {
        link = &(*link)->next;
    }
    *link = voice->next;
}

void bus_write_voice(voice_t *voice, int64_t place, const float *stereo, size_t count)
{
    if (place != voice->end) {
        voice->first = place;
        voice->end = place;
    }
    for (size_t i = 0; i < count; i++, voice->end++) {
        for (size_t c = 0; c < BUS_CHANNELS; c++) {
            voice->samples[voice->end % VOICE_CAPACITY][c] = tamed(stereo[i * BUS_CHANNELS + c]);
        }
    }
    voice->first = later(voice->first, voice->end - VOICE_CAPACITY);
}

void bus_cue_voice(music_bus_t *bus, voice_t *voice, const voice_cue_t *cue)
{
    const int64_t offset = sound_place_of(bus->present_s - cue->place_s);
    if (llabs(offset - voice->offset) > SAME_PLACE || !voice->is_sounding) {
        stop_voice(bus, voice, bus->mixed);
        voice->offset = offset;
    }
    // No cue reaches further, and this keeps an endless one within an integer.
    const double most_s = (double)BUS_CAPACITY / SOUND_TRACK_RATE_HZ;
    const int64_t from = sound_place_of(cue->place_s + fmin(cue->starts_in_s, most_s));
    voice->from = cue->starts_in_s > 0 ? from : 0;
    voice->until = sound_place_of(cue->place_s + fmin(cue->ends_in_s, most_s));
    voice->wanted_gain = cue->gain;
    voice->cued_at = bus->present;
}
