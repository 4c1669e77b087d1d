#include "input/trace/pixel_art.h"

#include "input/trace/palette.h"

enum { TINY_SIDE_PX = 32, TINY_COLOURS = 16, LEAST_BLOCKS = 6 };

static bool differs_from_last(const rgba_t *line, int line_stride, int stride, int length)
{
    for (int i = 0; i < length; i++) {
        if (!rgba_equal(line[i * stride], line[i * stride - line_stride])) {
            return true;
        }
    }
    return false;
}

// Whether the rows, or the columns, come in bands that are two or more thick and much alike.
static bool has_bands(const rgba_t *pixels, int line_stride, int lines, int stride, int length)
{
    int first = 0, last = 0, changes = 0, thinnest = lines;
    for (int line = 1; line < lines && thinnest > 1; line++) {
        if (differs_from_last(&pixels[line * line_stride], line_stride, stride, length)) {
            if (changes++ == 0) {
                first = line;
            } else {
                thinnest = int_min(thinnest, line - last);
            }
            last = line;
        }
    }
    return thinnest > 1 && changes >= LEAST_BLOCKS && 2 * changes * thinnest > last - first;
}

bool is_pixel_art(const raster_t *raster)
{
    const int width = raster->width, height = raster->height;
    palette_t palette;
    if (raster_side(raster) <= TINY_SIDE_PX) {
        return palette_take_all(&palette, raster, TINY_COLOURS);
    }
    return has_bands(raster->pixels, width, height, 1, width) &&
           has_bands(raster->pixels, 1, width, width, height) &&
           palette_take_all(&palette, raster, PALETTE_MAX_COLOURS - 1);
}
