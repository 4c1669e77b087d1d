#include "output/phosphor/tone.h"

#include <string.h>

enum { PRIMARIES = 3, MARGIN_CELLS = SCREEN_MARGIN_PX / GLOW_CELL_PX };

// Below the toe the curve is straight, like sRGB's. Above the knee, light starts to whiten.
static const float TOE = 0.03f, KNEE = 1.0f;

// A row of the glow's cells, stretched to the width of the pixels, in three planes.
typedef struct {
    float *planes[PRIMARIES];
} wide_row_t;

static size_t wide_size(const screen_t *screen)
{
    return (size_t)screen->columns * TILE_PX;
}

size_t tone_scratch_size(const screen_t *screen)
{
    return 2 * PRIMARIES * wide_size(screen);
}

// Close to 1 - exp(-light) with sRGB's gamma, at the cost of one division and one root.
static inline int32_t encode(float light)
{
    const float lifted = light * light * (1 + light);
    return (int32_t)(255 * sqrtf(lifted / (lifted + light + TOE)) + 0.5f);
}

static inline uint32_t pixel_of(float red, float green, float blue, float whitening)
{
    const float excess = red + green + blue - KNEE;
    const float white = (excess + fabsf(excess)) * (whitening / 2);
    return (uint32_t)(encode(red + white) << 16 | encode(green + white) << 8 |
                      encode(blue + white));
}

WIDE_VECTORS static void stretch_row(const tone_t *tone, const float4_t *cells, int width_px,
                                     const wide_row_t *row)
{
    const float4_t from_left = { 3 / 8.0f, 1 / 8.0f, 0, 0 },
                   from_right = { 0, 0, 1 / 8.0f, 3 / 8.0f };
    const float4_t from_middle = 1 - from_left - from_right;
    const float4_t ambient = { tone->ambient.r, tone->ambient.g, tone->ambient.b, 0 };
    const float gain = tone->gain;
    float *restrict red = row->planes[0], *restrict green = row->planes[1];
    float *restrict blue = row->planes[2];
    float4_t left = cells[-1] * gain + ambient, middle = cells[0] * gain + ambient;
    for (int x = 0; x < width_px; x += GLOW_CELL_PX) {
        const float4_t right = *++cells * gain + ambient;
        *(float4_t *)&red[x] =
            from_left * left[0] + from_middle * middle[0] + from_right * right[0];
        *(float4_t *)&green[x] =
            from_left * left[1] + from_middle * middle[1] + from_right * right[1];
        *(float4_t *)&blue[x] =
            from_left * left[2] + from_middle * middle[2] + from_right * right[2];
        left = middle;
        middle = right;
    }
}

// The glow for one row of pixels lies between two rows of cells.
typedef struct {
    wide_row_t upper, lower;
    float lower_share;
} glow_band_t;

static inline float glow_at(const glow_band_t *band, size_t primary, int x)
{
    const float upper = band->upper.planes[primary][x];
    return upper + (band->lower.planes[primary][x] - upper) * band->lower_share;
}

WIDE_VECTORS static void develop_dark(tone_t tone, glow_band_t band, int first, int end,
                                      uint32_t *restrict pixels)
{
    for (int x = first; x < end; x++) {
        pixels[x] = pixel_of(glow_at(&band, 0, x), glow_at(&band, 1, x), glow_at(&band, 2, x),
                             tone.whitening);
    }
}

WIDE_VECTORS static void develop_lit(tone_t tone, glow_band_t band, const float *red,
                                     size_t plane_size, int first, int end,
                                     uint32_t *restrict pixels)
{
    const float *green = red + plane_size, *blue = green + plane_size;
    for (int x = first; x < end; x++) {
        pixels[x] = pixel_of(glow_at(&band, 0, x) + red[x - first] * tone.gain,
                             glow_at(&band, 1, x) + green[x - first] * tone.gain,
                             glow_at(&band, 2, x) + blue[x - first] * tone.gain, tone.whitening);
    }
}

static void develop_row(const tone_t *tone, const screen_t *screen, const glow_band_t *band, int y,
                        canvas_t *canvas)
{
    const int screen_y = y + SCREEN_MARGIN_PX;
    const uint8_t *tiles =
        &screen->tiles[screen_y / TILE_PX * screen->columns + SCREEN_MARGIN_PX / TILE_PX];
    uint32_t *pixels = canvas->pixels + (size_t)y * (size_t)canvas->width;
    for (int first = 0, end = 0; first < canvas->width; first = end) {
        const bool dark = tiles[first / TILE_PX] == TILE_DARK;
        while (end < canvas->width && (tiles[end / TILE_PX] == TILE_DARK) == dark) {
            end += TILE_PX;
        }
        end = end < canvas->width ? end : canvas->width;
        if (dark) {
            develop_dark(*tone, *band, first, end, pixels);
        } else {
            develop_lit(*tone, *band, screen_pixel(screen, 0, first + SCREEN_MARGIN_PX, screen_y),
                        screen->plane_size, first, end, pixels);
        }
    }
}

void tone_develop(const tone_t *tone, const screen_t *screen, const glow_t *glow, float *scratch,
                  canvas_t *canvas)
{
    glow_band_t band;
    for (size_t primary = 0; primary < PRIMARIES; primary++) {
        band.upper.planes[primary] = scratch + primary * wide_size(screen);
        band.lower.planes[primary] = scratch + (PRIMARIES + primary) * wide_size(screen);
    }
    const glow_level_t *level = &glow->levels[0];
    int cell_row = MARGIN_CELLS - 1;
    stretch_row(tone, glow_row(level, cell_row) + MARGIN_CELLS, canvas->width, &band.lower);
    for (int y = 0; y < canvas->height; y++) {
        // A cell's value belongs to its middle, which is half a cell from its top.
        const int past_middle = (y + GLOW_CELL_PX / 2) % GLOW_CELL_PX;
        if (past_middle == 0 || y == 0) {
            band = (glow_band_t){ .upper = band.lower, .lower = band.upper };
            stretch_row(tone, glow_row(level, ++cell_row) + MARGIN_CELLS, canvas->width,
                        &band.lower);
        }
        band.lower_share = ((float)past_middle + 0.5f) / GLOW_CELL_PX;
        develop_row(tone, screen, &band, y, canvas);
    }
}
