#include "engine/sources/speaker_feed.h"

enum { CHANNELS = 2, BLOCK = 512 };

speaker_feed_t speaker_feed_make(sound_t *sound, uint32_t rate_hz)
{
    return (speaker_feed_t){ .sound = sound, .rate_hz = rate_hz };
}

void speaker_feed_free(speaker_feed_t *feed)
{
    resampler_free(&feed->to_loudspeaker);
    resampler_free(&feed->to_track);
}

static bool begin(speaker_feed_t *feed)
{
    const sound_t *sound = feed->sound;
    feed->begun = true;
    if (sound_has_loudspeaker(sound) &&
        !resampler_init(&feed->to_loudspeaker, feed->rate_hz, sound_rate_hz(sound), CHANNELS)) {
        return false;
    }
    if (sound_has_track(sound)) {
        return resampler_init(&feed->to_track, feed->rate_hz, SOUND_TRACK_RATE_HZ, CHANNELS);
    }
    return true;
}

static void pass_on(resampler_t *resampler, sound_t *sound,
                    void (*write)(sound_t *, const float *, size_t))
{
    float stereo[BLOCK * CHANNELS];
    size_t count;
    do {
        count = resampler_read(resampler, stereo, BLOCK);
        write(sound, stereo, count);
    } while (count == BLOCK);
}

bool speaker_feed_write(speaker_feed_t *feed, const float *values, size_t count, size_t stride)
{
    if (!feed->begun && !begin(feed)) {
        feed->sound = NULL;
        return false;
    }
    if (sound_has_loudspeaker(feed->sound)) {
        if (!resampler_write(&feed->to_loudspeaker, values, count, stride)) {
            return false;
        }
        pass_on(&feed->to_loudspeaker, feed->sound, sound_write);
    }
    if (sound_has_track(feed->sound)) {
        if (!resampler_write(&feed->to_track, values, count, stride)) {
            return false;
        }
        pass_on(&feed->to_track, feed->sound, sound_write_track);
    }
    return true;
}

void speaker_feed_clear(speaker_feed_t *feed)
{
    resampler_clear(&feed->to_loudspeaker);
    resampler_clear(&feed->to_track);
}
