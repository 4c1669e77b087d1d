#include "input/trace/texture.h"

#include "input/trace/survey.h"
#include "input/trace/tone.h"

enum { MOST_SAMPLES = 2500, COMMON_COLOURS = 6, BINS = 4096 };

// Distances between tones.
enum { FLAT = 5, SAME_COLOUR = 9, STRONG_EDGE = 48 };

typedef struct {
    rgba_t colour;
    bool is_common;
    uint8_t near, wide, far; // the most that it differs from its surroundings, at three reaches
} sample_t;

static uint8_t ring_contrast(const raster_t *raster, int x, int y, int reach, uint8_t least)
{
    const rgba_t colour = raster_at(raster, x, y);
    const tone_t middle = tone_of(colour);
    float most = 0;
    for (int dy = -reach; dy <= reach; dy += reach) {
        for (int dx = -reach; dx <= reach; dx += reach) {
            const rgba_t other = raster_at(raster, x + dx, y + dy);
            if (!rgba_equal(colour, other)) {
                const tone_t step = tone_sub(middle, tone_of(other));
                most = tone_dot(step, step) > most ? tone_dot(step, step) : most;
            }
        }
    }
    return (uint8_t)int_max(least, byte_of(sqrtf(most)));
}

static size_t bin_of(rgba_t colour)
{
    return colour_key(colour) * 2654435761U >> 20;
}

// Marks the samples that have the commonest colour of those that are left, and counts them.
static int mark_commonest(sample_t *samples, int count)
{
    uint16_t bins[BINS] = { 0 };
    const sample_t *commonest = samples;
    for (const sample_t *sample = samples; sample < samples + count; sample++) {
        if (!sample->is_common &&
            ++bins[bin_of(sample->colour)] > bins[bin_of(commonest->colour)]) {
            commonest = sample;
        }
    }
    const tone_t tone = tone_of(commonest->colour);
    int marked = 0;
    for (sample_t *sample = samples; sample < samples + count; sample++) {
        if (!sample->is_common && tone_distance(tone_of(sample->colour), tone) <= SAME_COLOUR) {
            sample->is_common = true;
            marked++;
        }
    }
    return marked;
}

// The ripples of compression stay within a block of 8 pixels from their edge.
static int take_samples(const raster_t *raster, int flat, sample_t *samples)
{
    enum { SIDE_PER_REACH = 250, BLOCK_PX = 8 };
    const int step = raster_sample_step(raster, MOST_SAMPLES);
    const int reach = int_max(1, (raster_side(raster) + SIDE_PER_REACH / 2) / SIDE_PER_REACH);
    int count = 0;
    for (int y = step / 2; y < raster->height; y += step) {
        for (int x = y / step % step; x < raster->width && count < MOST_SAMPLES; x += step) {
            sample_t *sample = &samples[count++];
            *sample = (sample_t){ .colour = raster_at(raster, x, y),
                                  .near = ring_contrast(raster, x, y, reach, 0) };
            if (sample->near > flat) {
                sample->wide = ring_contrast(raster, x, y, 2 * reach + 1, sample->near);
                sample->far =
                    ring_contrast(raster, x, y, int_max(BLOCK_PX, 3 * reach), sample->wide);
            }
        }
    }
    return count;
}

float texture_measure(const raster_t *raster, int noise)
{
    const int flat = FLAT + 3 * int_min(noise, 4) / 2;
    sample_t samples[MOST_SAMPLES];
    const int count = take_samples(raster, flat, samples);
    if (count == 0) {
        return 0;
    }
    const float background = (float)mark_commonest(samples, count) / (float)count;
    for (int i = 1; i < COMMON_COLOURS; i++) {
        mark_commonest(samples, count);
    }
    uint32_t contrasts[UINT8_MAX + 1] = { 0 };
    for (int i = 0; i < count; i++) {
        contrasts[samples[i].wide]++;
    }
    const uint32_t uneven = (uint32_t)count - contrasts[0];
    contrasts[0] = 0;
    // A faint picture's edges are faint too.
    const int strong = int_min(STRONG_EDGE, survey_percentile(contrasts, uneven, 97) / 2);
    int shaded = 0, textured = 0, edges = 0;
    for (const sample_t *sample = samples; sample < samples + count; sample++) {
        shaded += sample->near > flat && sample->wide < strong && !sample->is_common;
        textured += sample->near > flat && sample->far < strong;
        edges += sample->wide >= strong;
    }
    // A subject that is cut out on a plain background counts for more than its area. Texture counts
    // for less on a page that is full of writing.
    const float texture_share = (float)textured / (float)(textured + edges + 1);
    return (12 * (float)shaded / (1.15f - background) + 5 * texture_share * (float)textured) /
           (float)count;
}
