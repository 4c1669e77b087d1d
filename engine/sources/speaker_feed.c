#include "engine/sources/speaker_feed.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { CHANNELS = 2, BLOCK = 512 };

bool speaker_feed_init(speaker_feed_t *feed, sound_t *sound, uint32_t rate_hz)
{
    *feed = (speaker_feed_t){ .sound = sound, .stream.gain = 1 };
    return !sound || resampler_init(&feed->resampler, rate_hz, SOUND_TRACK_RATE_HZ, CHANNELS);
}

void speaker_feed_free(speaker_feed_t *feed)
{
    resampler_free(&feed->resampler);
    free(feed->ahead);
}

static void pass_on(speaker_feed_t *feed)
{
    size_t count;
    do {
        float stereo[BLOCK * CHANNELS];
        count = resampler_read(&feed->resampler, stereo, BLOCK);
        sound_write(feed->sound, &feed->stream, stereo, count);
        feed->stream.ahead_s += (double)count / SOUND_TRACK_RATE_HZ;
    } while (count == BLOCK);
}

static bool play(speaker_feed_t *feed, const xy_audio_t *file, const float *values, size_t count)
{
    for (size_t done = 0; done < count; done += BLOCK) {
        float stereo[BLOCK * CHANNELS];
        const size_t part = count - done < BLOCK ? count - done : BLOCK;
        xy_audio_to_stereo(values + done * file->channel_count, file->channel_count, part, stereo);
        if (!resampler_write(&feed->resampler, stereo, part, CHANNELS)) {
            return false;
        }
        pass_on(feed);
    }
    return true;
}

bool speaker_feed_read(speaker_feed_t *feed, xy_audio_t *file, float *values, size_t *count,
                       bool loop)
{
    const size_t width = file->channel_count;
    sound_t *sound = feed->passes_over ? NULL : feed->sound;
    const double lead_s = sound_has_loudspeaker(sound) ? sound_lead_s(sound) : 0;
    feed->stream.is_broken |= feed->passes_over;
    // A pipe may have nothing more to give yet, so it is heard that much later instead.
    const size_t wanted = *count + (file->seekable ? (size_t)(lead_s * file->rate_hz) : 0);
    feed->stream.ahead_s = file->seekable ? (double)feed->ahead_count / file->rate_hz : lead_s;
    if (!ARRAY_RESERVE(feed->ahead, feed->ahead_capacity, (wanted + 1) * width)) {
        return false;
    }
    if (wanted > feed->ahead_count && !feed->fell_short) {
        float *fresh = feed->ahead + feed->ahead_count * width;
        const size_t got = xy_audio_read(file, fresh, wanted - feed->ahead_count, loop);
        feed->ahead_count += got;
        feed->fell_short = feed->ahead_count < wanted;
        if (sound && !play(feed, file, fresh, got)) {
            return false;
        }
    }
    if (*count > feed->ahead_count) {
        *count = feed->ahead_count;
        feed->fell_short = false;
    }
    feed->ahead_count -= *count;
    memcpy(values, feed->ahead, *count * width * sizeof *values);
    memmove(feed->ahead, feed->ahead + *count * width, feed->ahead_count * width * sizeof *values);
    return true;
}

void speaker_feed_clear(speaker_feed_t *feed, xy_audio_t *file)
{
    if (feed->ahead_count > 0) {
        const int64_t back = (int64_t)feed->ahead_count % file->length;
        xy_audio_seek(file, file->place - back + (back > file->place ? file->length : 0));
        feed->stream.is_broken = true;
    }
    feed->ahead_count = 0;
    feed->fell_short = false;
    resampler_clear(&feed->resampler);
}
