#include "input/trace/changes.h"

enum { TILE_PX = 8 };

// In levels of a channel. A tile is compared with what is held, so slow change adds up.
enum { MOST_IN_A_PIXEL = 20, MOST_ON_AVERAGE = 3, CUT_ON_AVERAGE = 20 };

typedef struct {
    int most, sum;
} difference_t;

static inline void compare_row(difference_t *difference, const rgba_t *first, const rgba_t *second,
                               int width)
{
    const uint8_t *a = (const uint8_t *)first, *b = (const uint8_t *)second;
    uint8_t most = 0;
    int sum = 0;
    for (size_t i = 0; i < (size_t)width * sizeof(rgba_t); i++) {
        const uint8_t gap = (uint8_t)((a[i] > b[i] ? a[i] : b[i]) - (a[i] > b[i] ? b[i] : a[i]));
        most = gap > most ? gap : most;
        sum += gap;
    }
    difference->most = int_max(difference->most, most);
    difference->sum += sum;
}

static change_t take_tile(raster_t *held, const raster_t *frame, int left, int top, int noise)
{
    const int width = int_min(TILE_PX, frame->width - left);
    const int height = int_min(TILE_PX, frame->height - top);
    const int first = top * frame->width + left, end = first + height * frame->width;
    difference_t difference = { 0 };
    for (int at = first; at < end; at += frame->width) {
        compare_row(&difference, &held->pixels[at], &frame->pixels[at], width);
    }
    const int levels = 3 * width * height;
    if (difference.most <= MOST_IN_A_PIXEL + 2 * noise &&
        difference.sum <= (MOST_ON_AVERAGE + noise) * levels) {
        return CHANGE_NONE;
    }
    for (int at = first; at < end; at += frame->width) {
        memcpy(&held->pixels[at], &frame->pixels[at], (size_t)width * sizeof(rgba_t));
    }
    return difference.sum > CUT_ON_AVERAGE * levels ? CHANGE_CUT : CHANGE_SOME;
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
