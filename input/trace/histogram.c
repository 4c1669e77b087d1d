#include "input/trace/histogram.h"

enum { FLAT_REACH_PX = 2, THIN_REACH_PX = 3, BROAD_REACH_PX = 15, PLATEAU_GAP = 3 };

void histogram_free(histogram_t *histogram)
{
    free(histogram->bin_of_key);
    free(histogram->bins);
    *histogram = (histogram_t){ 0 };
}

bool pixel_is_flat(const raster_t *raster, int x, int y, int reach, int most_gap)
{
    const int width = raster->width, half = reach / 2;
    const rgba_t *middle = &raster->pixels[y * width + x];
    const int left = -int_min(reach, x), right = int_min(reach, width - 1 - x);
    const int up = -int_min(reach, y), down = int_min(reach, raster->height - 1 - y);
    const rgba_t others[] = { middle[up * width + left],    middle[up * width + right],
                              middle[down * width + left],  middle[down * width + right],
                              middle[int_max(left, -half)], middle[int_max(up, -half) * width],
                              middle[int_min(right, half)], middle[int_min(down, half) * width] };
    const rgba_t owns[] = {
        *middle, *middle, *middle, *middle, *middle, *middle, *middle, *middle
    };
    // As bytes, so that the compiler compares them all at once.
    const uint8_t *a = (const uint8_t *)others, *b = (const uint8_t *)owns;
    uint8_t most = 0;
    for (size_t i = 0; i < sizeof others; i++) {
        most = byte_max(most, byte_gap(a[i], b[i]));
    }
    return most <= most_gap;
}

// Whether a pixel is the strongest across a thin line. If so, `beside` is what lies next to that.
static bool is_ridge(const raster_t *raster, int x, int y, float least_contrast, rgba_t *beside)
{
    static const int WAYS[][2] = { { 1, 0 }, { 0, 1 } };
    const tone_t middle = tone_at(raster, x, y);
    // Noise may leave nothing flat in a broad line, though its middle is calmer than any fringe.
    const bool is_calm = pixel_is_flat(raster, x, y, 1, (int)least_contrast / 2);
    const int most_px = is_calm ? BROAD_REACH_PX : THIN_REACH_PX;
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        const int dx = WAYS[i][0], dy = WAYS[i][1];
        for (int reach = 1; reach <= most_px; reach = 2 * reach + 1) {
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

// A margin may be too narrow to have a flat pixel, and yet be the background.
static bool is_even_margin(const raster_t *raster, int x, int y)
{
    const bool is_upright = x == 0 || x == raster->width - 1;
    bool is_even = is_upright || y == 0 || y == raster->height - 1;
    for (int i = -THIN_REACH_PX; is_even && i <= THIN_REACH_PX; i++) {
        const rgba_t other = is_upright ? raster_at(raster, x, y + i) : raster_at(raster, x + i, y);
        is_even = rgba_gap(raster_at(raster, x, y), other) <= PLATEAU_GAP;
    }
    return is_even;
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

static bool tally_pixel(histogram_t *histogram, const raster_t *raster, histogram_options_t options,
                        int x, int y)
{
    const rgba_t colour = raster->pixels[y * raster->width + x];
    bool is_flat = pixel_is_flat(raster, x, y, FLAT_REACH_PX, options.flat_gap) ||
                   is_even_margin(raster, x, y);
    rgba_t beside = colour;
    if (!is_flat) {
        histogram->uneven++;
        if (!is_ridge(raster, x, y, options.ridge_contrast, &beside)) {
            return true;
        }
        // A line that is three pixels wide shows its true colour.
        is_flat = pixel_is_flat(raster, x, y, 1, PLATEAU_GAP);
    }
    bin_t *bin = bin_for(histogram, colour);
    if (bin && is_flat) {
        rgba_sum_add(&bin->flat, colour);
    } else if (bin) {
        histogram->ridges++;
        rgba_sum_add(&bin->ridge, colour);
        rgba_sum_add(&bin->beside, beside);
    }
    return bin != NULL;
}

bool histogram_fill(histogram_t *histogram, const raster_t *raster, histogram_options_t options)
{
    if (!histogram->bin_of_key) {
        histogram->bin_of_key = calloc(COLOUR_KEY_COUNT, sizeof(uint32_t));
    }
    if (!histogram->bin_of_key) {
        return false;
    }
    for (size_t i = 0; i < histogram->count; i++) {
        histogram->bin_of_key[histogram->bins[i].key] = 0;
    }
    histogram->count = histogram->ridges = histogram->uneven = 0;
    const int step = raster_sample_step(raster, options.samples);
    for (int y = 0; y < raster->height; y += step) {
        // The samples lie askew, so that no level or upright line falls between them.
        for (int x = y / step % step, drop = 0; x < raster->width; x += step) {
            if (!tally_pixel(histogram, raster, options, x,
                             int_min(y + drop, raster->height - 1))) {
                return false;
            }
            drop = drop + 1 < step ? drop + 1 : 0;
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

size_t histogram_sort_flats(histogram_t *histogram)
{
    for (size_t i = 0; i < histogram->count; i++) {
        histogram->bins[i].rank = (float)histogram->bins[i].flat.count;
    }
    return sort_bins(histogram);
}

size_t histogram_sort_ridges(histogram_t *histogram)
{
    for (size_t i = 0; i < histogram->count; i++) {
        bin_t *bin = &histogram->bins[i];
        bin->rank =
            bin->ridge.count > 0 ? tone_distance(bin_line_tone(bin), bin_beside_tone(bin)) : 0;
    }
    return sort_bins(histogram);
}
