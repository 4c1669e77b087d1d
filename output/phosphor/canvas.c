#include "output/phosphor/canvas.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/staged_file.h"

bool canvas_init(canvas_t *canvas, int width, int height)
{
    *canvas = (canvas_t){ calloc((size_t)width * (size_t)height, sizeof(uint32_t)), width, height };
    return canvas->pixels != NULL;
}

void canvas_free(canvas_t *canvas)
{
    free(canvas->pixels);
    *canvas = (canvas_t){ 0 };
}

void canvas_copy(canvas_t *to, const canvas_t *from)
{
    memcpy(to->pixels, from->pixels, (size_t)to->width * (size_t)to->height * sizeof *to->pixels);
}

static uint32_t pack(colour_t colour)
{
    return (uint32_t)(clampf(colour.r, 0, 1) * 255) << 16 |
           (uint32_t)(clampf(colour.g, 0, 1) * 255) << 8 | (uint32_t)(clampf(colour.b, 0, 1) * 255);
}

static uint32_t lighter(uint32_t a, uint32_t b)
{
    uint32_t result = 0;
    for (uint32_t mask = 0xff; mask <= 0xff0000; mask <<= 8) {
        result |= (a & mask) > (b & mask) ? a & mask : b & mask;
    }
    return result;
}

static int pixel_within(float position, int limit)
{
    return (int)clampf(position, 0, (float)limit);
}

void canvas_line(canvas_t *canvas, point_t from, point_t to, float width_px, colour_t colour)
{
    const float reach = width_px / 2 + 0.5f;
    const point_t high = { (float)canvas->width + reach, (float)canvas->height + reach };
    if (!clip_to_box(&from, &to, (point_t){ -reach, -reach }, high)) {
        return;
    }
    const point_t along = point_sub(to, from);
    const float per_length2 = 1 / fmaxf(point_dot(along, along), 1e-6f);
    const float per_rise = 1 / (fabsf(along.y) > 1e-3f ? along.y : 1e-3f);
    const int last_row = pixel_within(fmaxf(from.y, to.y) + reach + 1, canvas->height);
    for (int y = pixel_within(fminf(from.y, to.y) - reach, canvas->height); y < last_row; y++) {
        // Only the part of the line that passes within reach of this row matters to it.
        const float rise = (float)y + 0.5f - from.y;
        const float a = from.x + along.x * clampf((rise - reach) * per_rise, 0, 1);
        const float b = from.x + along.x * clampf((rise + reach) * per_rise, 0, 1);
        const int end = pixel_within((a > b ? a : b) + reach + 0.5f, canvas->width);
        uint32_t *row = canvas->pixels + (size_t)y * (size_t)canvas->width;
        for (int x = pixel_within((a < b ? a : b) - reach + 0.5f, canvas->width); x < end; x++) {
            const point_t p = { (float)x + 0.5f - from.x, rise };
            const float share = clampf(point_dot(p, along) * per_length2, 0, 1);
            const float cover = reach - point_distance(p, point_scale(along, share));
            if (cover > 0) {
                // The root stands in for sRGB's curve, so that slanting lines keep their weight.
                row[x] = lighter(row[x], pack(colour_scale(colour, sqrtf(clampf(cover, 0, 1)))));
            }
        }
    }
}

void canvas_lines(canvas_t *canvas, const display_list_t *list, const transform_t *to_pixels,
                  float width_px)
{
    for (size_t i = 0; i < list->count; i++) {
        const segment_t *segment = &list->segments[i];
        canvas_line(canvas, transform_point(to_pixels, segment->from),
                    transform_point(to_pixels, segment->to), width_px, segment->pen.colour);
    }
}

void canvas_shade(canvas_t *canvas, point_t low, point_t high, colour_t tint)
{
    const uint32_t added = pack(colour_scale(tint, 7.0f / 8));
    const int left = pixel_within(low.x, canvas->width), end = pixel_within(high.x, canvas->width);
    const int bottom = pixel_within(high.y, canvas->height);
    for (int y = pixel_within(low.y, canvas->height); y < bottom; y++) {
        uint32_t *row = canvas->pixels + (size_t)y * (size_t)canvas->width;
        for (int x = left; x < end; x++) {
            row[x] = (row[x] >> 3 & 0x1f1f1f) + added;
        }
    }
}

bool canvas_write_png(const canvas_t *canvas, FILE *file, const char *path, problem_t *problem)
{
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    uint8_t *bytes = malloc(3 * count);
    if (!bytes) {
        return FAIL(problem, "not enough memory to write %s; choose a smaller size", path);
    }
    for (size_t i = 0; i < count; i++) {
        bytes[3 * i] = (uint8_t)(canvas->pixels[i] >> 16);
        bytes[3 * i + 1] = (uint8_t)(canvas->pixels[i] >> 8);
        bytes[3 * i + 2] = (uint8_t)canvas->pixels[i];
    }
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)canvas->width,
                        .height = (png_uint_32)canvas->height,
                        .format = PNG_FORMAT_RGB };
    errno = 0;
    const bool written = png_image_write_to_stdio(&image, file, 0, bytes, 0, NULL);
    if (!written) {
        write_failed(problem, path);
    }
    free(bytes);
    return written;
}
