#include "input/trace/changes.h"

#include <assert.h>

#include "input/trace/survey.h"

enum { TILE_PX = 8, MOST_TILES = CHANGES_MAX_SIDE_PX / TILE_PX };

// In levels of a channel. A tile is compared with what is held, so slow change adds up.
enum { MOST_IN_A_PIXEL = 18, MOST_ON_AVERAGE = 2, CUT_ON_AVERAGE = 20 };

// Noise is strongest at an edge, and moves it least, so a tile is allowed one more level for each
// so many of its contrast. A few pixels may change much, as they do with a small palette.
enum {
    CONTRAST_PER_PIXEL_LEVEL = 10,
    CONTRAST_PER_LONE_LEVEL = 2,
    CONTRAST_PER_AVERAGE_LEVEL = 60
};

typedef enum { TILE_SAME, TILE_DOUBTFUL, TILE_CHANGED, TILE_REPLACED } tile_state_t;

typedef struct {
    int first, end; // places in the raster: of its first row, and of the row after its last
    int width, height;
} tile_t;

static tile_t tile_at(const raster_t *raster, int column, int row)
{
    const int left = column * TILE_PX, top = row * TILE_PX, first = top * raster->width + left;
    const int height = int_min(TILE_PX, raster->height - top);
    return (tile_t){ first, first + height * raster->width, int_min(TILE_PX, raster->width - left),
                     height };
}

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

typedef struct {
    uint8_t most, mean;
} difference_t;

static difference_t compare_tile(const raster_t *held, const raster_t *frame, tile_t tile)
{
    enum { ROW_BYTES = TILE_PX * sizeof(rgba_t) };
    const size_t row_bytes = (size_t)tile.width * sizeof(rgba_t);
    uint8_t mosts[ROW_BYTES] = { 0 };
    uint16_t sums[ROW_BYTES] = { 0 };
    for (int at = tile.first; at < tile.end; at += frame->width) {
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
    return (difference_t){ (uint8_t)most,
                           byte_of(floorf((float)sum / (float)(3 * tile.width * tile.height))) };
}

static tile_state_t judge_tile(const raster_t *held, tile_t tile, difference_t difference,
                               int noise)
{
    const int peak_excess = difference.most - MOST_IN_A_PIXEL - 3 * noise;
    const int mean_excess = difference.mean - MOST_ON_AVERAGE - noise;
    const int per_level = mean_excess > 0 ? CONTRAST_PER_PIXEL_LEVEL : CONTRAST_PER_LONE_LEVEL;
    const int contrast_needed =
        int_max(per_level * peak_excess, CONTRAST_PER_AVERAGE_LEVEL * mean_excess);
    if (contrast_needed <= 0) {
        return TILE_SAME;
    }
    if (contrast_needed <= UINT8_MAX && contrast_needed <= contrast_of(held, tile)) {
        return TILE_DOUBTFUL;
    }
    return difference.mean > CUT_ON_AVERAGE ? TILE_REPLACED : TILE_CHANGED;
}

// The tiles' states, with a margin of one all round.
typedef struct {
    uint8_t of[MOST_TILES + 2][MOST_TILES + 2];
} states_t;

// A doubtful tile goes with its neighbours, or an edge that moves would get a kink there.
static bool is_taken(const states_t *states, int column, int row)
{
    bool is_near_change = false;
    for (int i = 0; states->of[row + 1][column + 1] != TILE_SAME && i < 9; i++) {
        is_near_change |= states->of[row + i / 3][column + i % 3] >= TILE_CHANGED;
    }
    return is_near_change;
}

change_t changes_take(raster_t *held, const raster_t *frame, int most_noise)
{
    assert(raster_side(frame) <= CHANGES_MAX_SIDE_PX);
    const int columns = (frame->width + TILE_PX - 1) / TILE_PX;
    const int count = columns * ((frame->height + TILE_PX - 1) / TILE_PX);
    difference_t differences[MOST_TILES * MOST_TILES];
    uint32_t means[UINT8_MAX + 1] = { 0 };
    for (int i = 0; i < count; i++) {
        differences[i] = compare_tile(held, frame, tile_at(frame, i % columns, i / columns));
        means[differences[i].mean]++;
    }
    // A dither that stays in its place is no noise from one frame to the next.
    const int noise = int_min(most_noise, survey_percentile(means, (uint32_t)count, 70));
    states_t states = { 0 };
    int counts[TILE_REPLACED + 1] = { 0 };
    for (int i = 0; i < count; i++) {
        const tile_state_t state =
            judge_tile(held, tile_at(frame, i % columns, i / columns), differences[i], noise);
        states.of[i / columns + 1][i % columns + 1] = (uint8_t)state;
        counts[state]++;
    }
    for (int i = 0; i < count; i++) {
        if (!is_taken(&states, i % columns, i / columns)) {
            continue;
        }
        const tile_t tile = tile_at(frame, i % columns, i / columns);
        for (int at = tile.first; at < tile.end; at += frame->width) {
            memcpy(&held->pixels[at], &frame->pixels[at], (size_t)tile.width * sizeof(rgba_t));
        }
    }
    if (3 * counts[TILE_REPLACED] > 2 * count) {
        return CHANGE_CUT;
    }
    return counts[TILE_REPLACED] + counts[TILE_CHANGED] > 0 ? CHANGE_SOME : CHANGE_NONE;
}
