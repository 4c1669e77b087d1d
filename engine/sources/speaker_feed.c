#include "engine/sources/speaker_feed.h"

enum { CHANNELS = 2, BLOCK = 512 };

bool speaker_feed_init(speaker_feed_t *feed, sound_t *sound, uint32_t rate_hz)
{
    *feed = (speaker_feed_t){ .sound = sound };
    if (!sound) {
        return true;
    }
    return resampler_init(&feed->resampler, rate_hz, sound_rate_hz(sound), CHANNELS);
}

void speaker_feed_free(speaker_feed_t *feed)
{
    resampler_free(&feed->resampler);
}

bool speaker_feed_write(speaker_feed_t *feed, const float *values, size_t count, size_t stride)
{
    if (!feed->sound) {
        return true;
    }
    if (!resampler_write(&feed->resampler, values, count, stride)) {
        return false;
    }
    float stereo[BLOCK * CHANNELS];
    do {
        count = resampler_read(&feed->resampler, stereo, BLOCK);
        sound_write(feed->sound, stereo, count);
    } while (count == BLOCK);
    return true;
}

void speaker_feed_clear(speaker_feed_t *feed)
{
    resampler_clear(&feed->resampler);
}
