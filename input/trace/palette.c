#include "input/trace/palette.h"

enum { FLAT_GAP = 7, FLAT_REACH_PX = 2, RIDGE_REACH_PX = 3 };

// Distances between tones.
#define SAME_PAINT 13.0f     // closer ones are one paint
#define DISTINCT_PAINT 70.0f // no ringing of a JPEG is this far from the colour that it lies on
#define MIXTURE 22.0f        // this near to a mixture of two paints, a colour may be that mixture
#define RIDGE_CONTRAST 24.0f

typedef struct colour_bin {
    rgba_sum_t flat;          // pixels amid their like
    rgba_sum_t ridge, beside; // pixels in the middle of a thin line, and what it is drawn on
    uint32_t key;
    float rank;
} bin_t;

void histogram_free(histogram_t *histogram)
{
    free(histogram->bin_of_key);
    free(histogram->bins);
    *histogram = (histogram_t){ 0 };
}

bool pixel_is_flat(const raster_t *raster, int x, int y, int reach, int noise)
{
    static const int WAYS[][2] = { { 2, 2 }, { -2, -2 }, { 2, -2 }, { -2, 2 },
                                   { 1, 0 }, { -1, 0 },  { 0, 1 },  { 0, -1 } };
    const rgba_t middle = raster->pixels[y * raster->width + x];
    const bool is_inside =
        x >= reach && y >= reach && x + reach < raster->width && y + reach < raster->height;
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const int across = x + WAYS[i][0] * reach / 2, down = y + WAYS[i][1] * reach / 2;
        const rgba_t other = is_inside ? raster->pixels[down * raster->width + across]
                                       : raster_at(raster, across, down);
        if (!rgba_equal(middle, other) && rgba_gap(middle, other) > FLAT_GAP + 2 * noise) {
            return false;
        }
    }
    return true;
}

int palette_nearest(const palette_t *palette, tone_t tone)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        const float distance = tone_distance(tone, palette->paints[i].tone);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static float distance_to(const palette_t *palette, tone_t tone)
{
    if (palette->count == 0) {
        return INFINITY;
    }
    return tone_distance(tone, palette->paints[palette_nearest(palette, tone)].tone);
}

static void add_paint(palette_t *palette, rgba_t colour)
{
    if (palette->count < PALETTE_MAX_COLOURS) {
        palette->paints[palette->count++] = (paint_t){ .colour = colour, .tone = tone_of(colour) };
    }
}

float palette_contrast(const palette_t *palette)
{
    float most = 0;
    for (int i = 1; i < palette->count; i++) {
        most = fmaxf(most, tone_distance(palette->paints[0].tone, palette->paints[i].tone));
    }
    return most;
}

// Whether a pixel is the strongest across a thin line. If so, `beside` is what lies next to that.
static bool is_ridge(const raster_t *raster, int x, int y, float least_contrast, rgba_t *beside)
{
    static const int WAYS[][2] = { { 1, 0 }, { 0, 1 } };
    const tone_t middle = tone_at(raster, x, y);
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const int dx = WAYS[i][0], dy = WAYS[i][1];
        for (int reach = 1; reach <= RIDGE_REACH_PX; reach += 2) {
            *beside = raster_at(raster, x - reach * dx, y - reach * dy);
            const tone_t before = tone_of(*beside);
            const tone_t after = tone_at(raster, x + reach * dx, y + reach * dy);
            // JPEG keeps less detail of hue than of lightness, which leaves fringes along an edge.
            const float fringe = 0.3f * tone_distance(before, after);
            if (tone_distance_to_mix(middle, before, after) < least_contrast + fringe ||
                tone_share(tone_at(raster, x - dx, y - dy), before, middle) > 1.03f ||
                tone_share(tone_at(raster, x + dx, y + dy), after, middle) > 1.03f) {
                continue;
            }
            if (tone_distance(middle, after) > tone_distance(middle, before)) {
                *beside = raster_at(raster, x + reach * dx, y + reach * dy);
            }
            return true;
        }
    }
    return false;
}

static bin_t *bin_for(histogram_t *histogram, rgba_t colour)
{
    const uint32_t key = colour_key(colour);
    if (histogram->bin_of_key[key] == 0) {
        if (!ARRAY_RESERVE(histogram->bins, histogram->capacity, histogram->count + 1)) {
            return NULL;
        }
        histogram->bins[histogram->count++] = (bin_t){ .key = key };
        histogram->bin_of_key[key] = (uint32_t)histogram->count;
    }
    return &histogram->bins[histogram->bin_of_key[key] - 1];
}

// `uneven` counts the samples that are not flat.
static bool fill_bins(histogram_t *histogram, const raster_t *raster, quality_t quality, int step,
                      uint32_t *uneven)
{
    const float contrast = RIDGE_CONTRAST + (float)(quality.noise + quality.ringing);
    for (int y = 0; y < raster->height; y += step) {
        // Each row starts further in, so that no upright line falls between the samples.
        for (int x = y / step % step; x < raster->width; x += step) {
            const int row = int_min(y + x / step % step, raster->height - 1);
            const rgba_t colour = raster->pixels[row * raster->width + x];
            const bool is_flat = pixel_is_flat(raster, x, row, FLAT_REACH_PX, quality.noise);
            rgba_t beside = colour;
            *uneven += !is_flat;
            if (!is_flat && !is_ridge(raster, x, row, contrast, &beside)) {
                continue;
            }
            bin_t *bin = bin_for(histogram, colour);
            if (!bin) {
                return false;
            }
            if (is_flat) {
                rgba_sum_add(&bin->flat, colour);
            } else {
                rgba_sum_add(&bin->ridge, colour);
                rgba_sum_add(&bin->beside, beside);
            }
        }
    }
    return true;
}

static int by_falling_rank(const void *first, const void *second)
{
    const bin_t *a = first, *b = second;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    return a->key < b->key ? -1 : 1;
}

// Sorts the bins, and gives how many have a rank above 0.
static size_t sort_bins(histogram_t *histogram)
{
    if (histogram->count > 0) {
        qsort(histogram->bins, histogram->count, sizeof(bin_t), by_falling_rank);
    }
    size_t count = 0;
    while (count < histogram->count && histogram->bins[count].rank > 0) {
        count++;
    }
    return count;
}

// What the search goes by.
typedef struct {
    const palette_t *last;
    float same;   // tones closer than this are one paint
    float uneven; // samples that are not flat
} search_t;

// A colour near one that is known has to be common, since edges leave traces of such colours.
static float samples_needed(const search_t *search, tone_t tone, float distance)
{
    const float nearness = fmaxf(0, 1 - distance / DISTINCT_PAINT);
    const float needed = 2 + 0.03f * search->uneven * nearness * nearness;
    return distance_to(search->last, tone) < search->same ? needed / 3 : needed;
}

static void add_flat_paints(palette_t *palette, histogram_t *histogram, const search_t *search,
                            float same)
{
    for (size_t i = 0; i < histogram->count; i++) {
        histogram->bins[i].rank = (float)histogram->bins[i].flat.count;
    }
    const size_t count = sort_bins(histogram);
    for (size_t i = 0; i < count && palette->count < PALETTE_MAX_COLOURS; i++) {
        const rgba_t colour = rgba_sum_mean(&histogram->bins[i].flat);
        const tone_t tone = tone_of(colour);
        const float distance = distance_to(palette, tone);
        if (distance >= same && histogram->bins[i].rank >= samples_needed(search, tone, distance)) {
            add_paint(palette, colour);
        }
    }
}

// How far a thin line's colour is from anything that the paints could make on what lies beside it.
static float unexplained(const palette_t *palette, const bin_t *bin)
{
    const tone_t tone = tone_of(rgba_sum_mean(&bin->ridge));
    const tone_t beside = tone_of(rgba_sum_mean(&bin->beside));
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        least = fminf(least, tone_distance_to_mix(tone, beside, palette->paints[i].tone));
    }
    return least;
}

// A thin line seldom covers a whole pixel, so its paint is among the strongest of its colours.
static void add_thin_paints(palette_t *palette, histogram_t *histogram, const search_t *search)
{
    enum { MOST_TRIES = 200 };
    const float least_distance = 2.5f * search->same + (float)palette->quality.ringing;
    for (size_t i = 0; i < histogram->count; i++) {
        bin_t *bin = &histogram->bins[i];
        bin->rank = 0;
        if (bin->ridge.count > 0 && unexplained(palette, bin) > least_distance) {
            bin->rank = tone_distance(tone_of(rgba_sum_mean(&bin->ridge)),
                                      tone_of(rgba_sum_mean(&bin->beside)));
        }
    }
    const size_t count = sort_bins(histogram);
    int tries = 0;
    for (size_t i = 0; i < count && tries < MOST_TRIES; i++) {
        const float distance = unexplained(palette, &histogram->bins[i]);
        if (distance <= least_distance) {
            continue;
        }
        tries++;
        const tone_t tone = tone_of(rgba_sum_mean(&histogram->bins[i].ridge));
        rgba_sum_t like = { 0 };
        for (size_t k = 0; k < count; k++) {
            const rgba_sum_t *other = &histogram->bins[k].ridge;
            if (tone_distance(tone, tone_of(rgba_sum_mean(other))) < least_distance) {
                like = (rgba_sum_t){ like.r + other->r, like.g + other->g, like.b + other->b,
                                     like.a + other->a, like.count + other->count };
            }
        }
        const float needed = samples_needed(search, tone, distance) + 0.001f * search->uneven;
        if (like.count > 0 && (float)like.count >= needed) {
            add_paint(palette, rgba_sum_mean(&like));
        }
    }
}

// Paints that were there before come first, in their old order. Those that have barely changed stay
// exactly as they were.
static void follow(palette_t *palette, const palette_t *last)
{
    enum { UNCHANGED = 4 };
    int placed = 0;
    for (int i = 0; i < last->count; i++) {
        const paint_t *old = &last->paints[i];
        const int match = palette_nearest(palette, old->tone);
        const paint_t paint = palette->paints[match];
        if (match < placed || palette_nearest(last, paint.tone) != i) {
            continue;
        }
        memmove(&palette->paints[placed + 1], &palette->paints[placed],
                (size_t)(match - placed) * sizeof paint);
        palette->paints[placed++] = tone_distance(paint.tone, old->tone) < UNCHANGED ? *old : paint;
    }
}

static void mark_mixtures(palette_t *palette)
{
    for (int i = 0; i < palette->count; i++) {
        paint_t *paint = &palette->paints[i];
        paint->is_between = false;
        for (int a = 0; a < palette->count; a++) {
            for (int b = 0; a != i && b < a; b++) {
                const tone_t from = palette->paints[a].tone, to = palette->paints[b].tone;
                const float share = tone_share(paint->tone, from, to);
                paint->is_between |= b != i && share > 0.02f && share < 0.98f &&
                                     tone_distance_to_mix(paint->tone, from, to) < MIXTURE;
            }
        }
    }
}

bool palette_find(palette_t *palette, const raster_t *raster, quality_t quality, size_t samples,
                  const palette_t *last, histogram_t *histogram)
{
    enum { MOST_FLAT_PAINTS = PALETTE_MAX_COLOURS - 5 };
    if (!histogram->bin_of_key) {
        histogram->bin_of_key = calloc(COLOUR_KEY_COUNT, sizeof(uint32_t));
    }
    for (size_t i = 0; histogram->bin_of_key && i < histogram->count; i++) {
        histogram->bin_of_key[histogram->bins[i].key] = 0;
    }
    histogram->count = 0;
    uint32_t uneven = 0;
    if (!histogram->bin_of_key ||
        !fill_bins(histogram, raster, quality, raster_sample_step(raster, samples), &uneven)) {
        return false;
    }
    const search_t search = { last, SAME_PAINT + 1.5f * (float)quality.noise, (float)uneven };
    float same = search.same;
    do {
        *palette = (palette_t){ .quality = quality };
        add_flat_paints(palette, histogram, &search, same);
        same *= 1.4f;
    } while (palette->count > MOST_FLAT_PAINTS);
    if (palette->count == 0) {
        add_paint(palette, raster->pixels[0]);
    }
    add_thin_paints(palette, histogram, &search);
    follow(palette, last);
    mark_mixtures(palette);
    return true;
}

bool palette_take_all(palette_t *palette, const raster_t *raster, int most)
{
    *palette = (palette_t){ 0 };
    for (size_t i = 0; i < raster_area(raster) && palette->count <= most; i++) {
        if (distance_to(palette, tone_of(raster->pixels[i])) > 0) {
            add_paint(palette, raster->pixels[i]);
        }
    }
    return palette->count <= most;
}
