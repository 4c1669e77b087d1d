#include "output/audio/spare_channels.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CHANNELS = 32, BLOCK = 1024 };

static const char PREFIX[] = "channels:";

bool spare_channels_are_named(const char *text)
{
    return strncmp(text, PREFIX, strlen(PREFIX)) == 0;
}

// Returns what follows the number, or NULL if it is no channel's.
static const char *read_channel(const char *text, size_t *channel)
{
    const size_t length = strspn(text, "0123456789");
    const unsigned long number = length > 0 ? strtoul(text, NULL, 10) : 0;
    if (number < 1 || number > MAX_CHANNELS) {
        return NULL;
    }
    *channel = number - 1;
    return text + length;
}

static bool read_channels(spare_channels_t *spare, const char *text)
{
    const char *rest = read_channel(text, &spare->left);
    if (!rest) {
        return false;
    }
    spare->right = spare->left;
    if (*rest == ',') {
        rest = read_channel(rest + 1, &spare->right);
    }
    return rest && !*rest;
}

bool spare_channels_parse(spare_channels_t *spare, const char *text, const rig_t *rig,
                          problem_t *problem)
{
    if (!read_channels(spare, text + strlen(PREFIX))) {
        return FAIL(problem, "give one channel or two, from 1 to %d, as in channels:3,4",
                    MAX_CHANNELS);
    }
    if (rig_traits(rig)->hazardous) {
        return FAIL(problem, "no other sound may reach a laser's card; name another card");
    }
    const size_t both[] = { spare->left, spare->right };
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (both[i] < rig->channel_count && rig->channels[both[i]].signal != SIGNAL_NONE) {
            return FAIL(problem,
                        "channel %zu carries the beam; choose one that the profile's "
                        "`channels` leaves free",
                        both[i] + 1);
        }
    }
    return true;
}

size_t spare_channels_width(spare_channels_t spare, const rig_t *rig)
{
    const size_t last = spare.left > spare.right ? spare.left : spare.right;
    return last < rig->channel_count ? rig->channel_count : last + 1;
}

void spare_channels_fill(spare_channels_t spare, sound_t *sound, float *channels, size_t count,
                         size_t width, double heard_s, double rate_hz)
{
    for (size_t done = 0; done < count; done += BLOCK) {
        float stereo[BLOCK][2];
        const size_t part = count - done < BLOCK ? count - done : BLOCK;
        sound_mix(sound, stereo[0], part, heard_s + (double)done / rate_hz);
        for (size_t i = 0; i < part; i++) {
            float *sample = channels + (done + i) * width;
            if (spare.left == spare.right) {
                sample[spare.left] = (stereo[i][0] + stereo[i][1]) / 2;
            } else {
                sample[spare.left] = stereo[i][0];
                sample[spare.right] = stereo[i][1];
            }
        }
    }
}
