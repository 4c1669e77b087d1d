#include "output/phosphor/tone.h"

#include <string.h>

// A tile's glow comes from its own cells and one more all round.
enum { SPAN = TILE_CELLS + 2, MARGIN_TILES = SCREEN_MARGIN_PX / TILE_PX };

// Below the toe the curve is straight, like sRGB's. Above the knee, light starts to whiten.
static const float TOE = 0.03f, KNEE = 1.0f;
// Over this many of the 255 levels, the curve is straight to within a fraction of one.
static const float STRAIGHT_LEVELS = 6;

// The rows of those cells, stretched to the width of the tile's pixels.
typedef struct {
    float rows[PRIMARIES][SPAN][TILE_PX];
} stretched_t;

// Close to 1 - exp(-light) with sRGB's gamma, at the cost of one division and one root.
static inline float encode(float light)
{
    const float lifted = light * light * (1 + light);
    return 255 * sqrtf(lifted / (lifted + light + TOE)) + 0.5f;
}

static inline uint32_t pack(float red, float green, float blue)
{
    return (uint32_t)((int32_t)red << 16 | (int32_t)green << 8 | (int32_t)blue);
}

// Stretches cells * gain + offset.
static inline void stretch(const float4_t *cells, int stride, float4_t gain, float4_t offset,
                           stretched_t *restrict out)
{
    const float4_t from_left = { 3 / 8.0f, 1 / 8.0f, 0, 0 };
    const float4_t from_right = { 0, 0, 1 / 8.0f, 3 / 8.0f };
    const float4_t from_middle = 1 - from_left - from_right;
    for (int row = 0; row < SPAN; row++, cells += stride) {
        float4_t left = cells[0] * gain + offset, middle = cells[1] * gain + offset;
        for (int cell = 0; cell < TILE_CELLS; cell++) {
            const float4_t right = cells[cell + 2] * gain + offset;
            for (int primary = 0; primary < PRIMARIES; primary++) {
                *(float4_t *)&out->rows[primary][row][cell * GLOW_CELL_PX] =
                    from_left * left[primary] + from_middle * middle[primary] +
                    from_right * right[primary];
            }
            left = middle;
            middle = right;
        }
    }
}

// A cell's value belongs to its middle, which is half a cell from its top.
static inline float glow_at(const stretched_t *glow, int primary, int x, int y)
{
    const int row = (y + GLOW_CELL_PX / 2) / GLOW_CELL_PX;
    const float share = ((float)((y + GLOW_CELL_PX / 2) % GLOW_CELL_PX) + 0.5f) / GLOW_CELL_PX;
    const float upper = glow->rows[primary][row][x];
    return upper + (glow->rows[primary][row + 1][x] - upper) * share;
}

WIDE_VECTORS static void develop_lit(const tone_curve_t *tone, const float4_t *cells, int stride,
                                     const float *red, size_t plane_size, uint32_t *restrict pixels)
{
    const float gain = tone->gain, whitening = tone->whitening;
    const float4_t ambient = { tone->ambient.r, tone->ambient.g, tone->ambient.b, 0 };
    stretched_t glow;
    stretch(cells, stride, (float4_t){ 0 } + gain, ambient, &glow);
    for (int y = 0; y < TILE_PX; y++, red += TILE_PX, pixels += TILE_PX) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_PX; x++) {
            const float r = glow_at(&glow, 0, x, y) + gain * red[x];
            const float g = glow_at(&glow, 1, x, y) + gain * (red + plane_size)[x];
            const float b = glow_at(&glow, 2, x, y) + gain * (red + 2 * plane_size)[x];
            const float excess = r + g + b - KNEE;
            const float white = (excess + fabsf(excess)) * (whitening / 2);
            pixels[x] = pack(encode(r + white), encode(g + white), encode(b + white));
        }
    }
}

// Most tiles hold only a faint glow, over which the curve is as good as straight. Returns false if
// this one does not.
WIDE_VECTORS static bool develop_faint(const tone_curve_t *tone, const float4_t *cells, int stride,
                                       uint32_t *restrict pixels)
{
    float4_t least = cells[0], most = cells[0];
    for (int row = 0; row < SPAN; row++) {
        for (int cell = 0; cell < SPAN; cell++) {
            least = float4_min(least, cells[row * stride + cell]);
            most = float4_max(most, cells[row * stride + cell]);
        }
    }
    const float4_t ambient = { tone->ambient.r, tone->ambient.g, tone->ambient.b, 0 };
    const float4_t dimmest = least * tone->gain + ambient, brightest = most * tone->gain + ambient;
    float4_t low = { 0 }, high = { 0 };
    for (int i = 0; i < 4; i++) {
        low[i] = encode(dimmest[i]);
        high[i] = encode(brightest[i]);
    }
    const float4_t rise = high - low;
    if (colour_brightness((colour_t){ rise[0], rise[1], rise[2] }) > STRAIGHT_LEVELS ||
        brightest[0] + brightest[1] + brightest[2] > KNEE) {
        return false;
    }
    const uint32_t flat = pack(low[0], low[1], low[2]);
    if (flat == pack(high[0], high[1], high[2])) {
        for (int i = 0; i < TILE_AREA; i++) {
            pixels[i] = flat;
        }
        return true;
    }
    const float4_t slope = rise / (most - least + 1e-7f);
    stretched_t levels;
    stretch(cells, stride, slope, low - least * slope, &levels);
    for (int y = 0; y < TILE_PX; y++, pixels += TILE_PX) {
#pragma GCC unroll 1
        for (int x = 0; x < TILE_PX; x++) {
            pixels[x] = pack(glow_at(&levels, 0, x, y), glow_at(&levels, 1, x, y),
                             glow_at(&levels, 2, x, y));
        }
    }
    return true;
}

static void place_tile(const uint32_t *pixels, int left, int top, canvas_t *canvas)
{
    const int width = canvas->width - left, height = canvas->height - top;
    uint32_t *row = canvas->pixels + (size_t)top * (size_t)canvas->width + left;
    for (int y = 0; y < TILE_PX && y < height; y++, pixels += TILE_PX, row += canvas->width) {
        if (width >= TILE_PX) {
            memcpy(row, pixels, TILE_PX * sizeof *row); // a fixed size needs no call
        } else {
            memcpy(row, pixels, (size_t)width * sizeof *row);
        }
    }
}

void tone_develop(const tone_curve_t *tone, const screen_t *screen, const glow_t *glow,
                  canvas_t *canvas)
{
    static const float no_light[TILE_AREA] = { 0 };
    const glow_level_t *level = &glow->levels[0];
    for (int top = 0; top < canvas->height; top += TILE_PX) {
        for (int left = 0; left < canvas->width; left += TILE_PX) {
            const int column = left / TILE_PX + MARGIN_TILES, row = top / TILE_PX + MARGIN_TILES;
            const size_t tile = screen_tile_number(screen, column, row);
            const float4_t *cells = glow_row(level, row * TILE_CELLS - 1) + column * TILE_CELLS - 1;
            uint32_t pixels[TILE_AREA];
            if (screen->tiles[tile] != TILE_DARK) {
                develop_lit(tone, cells, level->stride, screen_tile(screen, 0, tile),
                            screen->plane_size, pixels);
            } else if (!develop_faint(tone, cells, level->stride, pixels)) {
                develop_lit(tone, cells, level->stride, no_light, 0, pixels);
            }
            place_tile(pixels, left, top, canvas);
        }
    }
}
