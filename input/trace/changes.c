#include "input/trace/changes.h"

enum { TILE_PX = 8 };

// In levels of a channel. A tile is compared with what is held, so slow change adds up.
enum { MOST_IN_A_PIXEL = 18, MOST_ON_AVERAGE = 2, CUT_ON_AVERAGE = 20 };

// Noise is strongest at an edge, and moves it least. This share of a tile's contrast is let pass.
enum { CONTRAST_PER_PIXEL_LEVEL = 10, CONTRAST_PER_AVERAGE_LEVEL = 60 };

typedef struct {
    int first, end; // places in the raster: of its first row, and of the row after its last
    int width;
} tile_t;

static int contrast_of(const raster_t *raster, tile_t tile)
{
    int most = 0;
    for (int at = tile.first; at < tile.end; at += raster->width) {
        for (int x = 0; x < tile.width; x++) {
            most = int_max(most, rgba_gap(raster->pixels[tile.first], raster->pixels[at + x]));
        }
    }
    return most;
}

// Adds to the greatest difference in each place along a row, and to their sum.
static inline void compare_row(const rgba_t *first, const rgba_t *second, size_t count,
                               uint8_t *restrict mosts, uint16_t *restrict sums)
{
    const uint8_t *a = (const uint8_t *)first, *b = (const uint8_t *)second;
    for (size_t i = 0; i < count; i++) {
        const uint8_t gap = byte_gap(a[i], b[i]);
        mosts[i] = byte_max(mosts[i], gap);
        sums[i] = (uint16_t)(sums[i] + gap);
    }
}

static change_t take_tile(raster_t *held, const raster_t *frame, int left, int top, int noise)
{
    enum { ROW_BYTES = TILE_PX * sizeof(rgba_t) };
    const int height = int_min(TILE_PX, frame->height - top), first = top * frame->width + left;
    const tile_t tile = { first, first + height * frame->width,
                          int_min(TILE_PX, frame->width - left) };
    const size_t row_bytes = (size_t)tile.width * sizeof(rgba_t);
    uint8_t mosts[ROW_BYTES] = { 0 };
    uint16_t sums[ROW_BYTES] = { 0 };
    for (int at = first; at < tile.end; at += frame->width) {
        // With a constant length, the compiler does a whole row at once.
        if (row_bytes == ROW_BYTES) {
            compare_row(&held->pixels[at], &frame->pixels[at], ROW_BYTES, mosts, sums);
        } else {
            compare_row(&held->pixels[at], &frame->pixels[at], row_bytes, mosts, sums);
        }
    }
    int most = 0, sum = 0;
    for (size_t i = 0; i < ROW_BYTES; i++) {
        most = int_max(most, mosts[i]);
        sum += sums[i];
    }
    const int levels = 3 * tile.width * height;
    const int peak_excess = most - MOST_IN_A_PIXEL - 2 * noise;
    const int mean_excess = sum / levels - MOST_ON_AVERAGE - noise;
    const int excuse =
        int_max(CONTRAST_PER_PIXEL_LEVEL * peak_excess, CONTRAST_PER_AVERAGE_LEVEL * mean_excess);
    if (excuse <= 0 || (excuse <= UINT8_MAX && excuse <= contrast_of(held, tile))) {
        return CHANGE_NONE;
    }
    for (int at = first; at < tile.end; at += frame->width) {
        memcpy(&held->pixels[at], &frame->pixels[at], row_bytes);
    }
    return sum > CUT_ON_AVERAGE * levels ? CHANGE_CUT : CHANGE_SOME;
}

change_t changes_take(raster_t *held, const raster_t *frame, int noise)
{
    size_t tiles[CHANGE_CUT + 1] = { 0 };
    for (int top = 0; top < frame->height; top += TILE_PX) {
        for (int left = 0; left < frame->width; left += TILE_PX) {
            tiles[take_tile(held, frame, left, top, noise)]++;
        }
    }
    if (tiles[CHANGE_CUT] > 2 * (tiles[CHANGE_NONE] + tiles[CHANGE_SOME])) {
        return CHANGE_CUT;
    }
    return tiles[CHANGE_CUT] + tiles[CHANGE_SOME] > 0 ? CHANGE_SOME : CHANGE_NONE;
}
