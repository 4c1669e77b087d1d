#include "engine/calibrate/photo_overlay.h"

#include "base/staged_file.h"
#include "output/phosphor/canvas.h"

enum { LONGEST_SIDE_PX = 2400 };

// The photograph is dimmed, so that the path shows even on a line that is burnt out.
static const float PHOTO_LEVEL = 0.6f, LINE_WIDTH_PX = 1.2f;
static const colour_t LINE_COLOUR = { 1, 0.1f, 0.1f };

static uint32_t mean_pixel(const photo_t *photo, int left, int top, int factor)
{
    uint32_t pixel = 0;
    for (size_t channel = 0; channel < 3; channel++) {
        float sum = 0;
        for (int y = top; y < top + factor; y++) {
            for (int x = left; x < left + factor; x++) {
                sum +=
                    (float)photo->rgb[3 * ((size_t)y * (size_t)photo->width + (size_t)x) + channel];
            }
        }
        pixel = pixel << 8 | (uint32_t)(PHOTO_LEVEL * sum / (float)(factor * factor));
    }
    return pixel;
}

// The canvas holds the lines alone, whose red says how much of each pixel they cover.
static void put_photo_under(canvas_t *canvas, const photo_t *photo, int factor)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint32_t *pixel = &canvas->pixels[y * canvas->width + x];
            const uint32_t under = mean_pixel(photo, factor * x, factor * y, factor);
            const uint32_t bare = UINT8_MAX - (*pixel >> 16);
            for (int shift = 0; shift <= 16; shift += 8) {
                *pixel += (under >> shift & UINT8_MAX) * bare / UINT8_MAX << shift;
            }
        }
    }
}

static bool write_canvas(const canvas_t *canvas, const char *path, problem_t *problem)
{
    staged_file_t file;
    if (!staged_file_open(&file, path, problem)) {
        return false;
    }
    if (!canvas_write_png(canvas, file.stream, path, problem)) {
        staged_file_discard(&file);
        return false;
    }
    return staged_file_commit(&file, problem);
}

bool photo_overlay_write(const photo_t *photo, const display_list_t *lines, const char *path,
                         problem_t *problem)
{
    const int longer = photo->width > photo->height ? photo->width : photo->height;
    const int factor = 1 + (longer - 1) / LONGEST_SIDE_PX;
    canvas_t canvas;
    if (!canvas_init(&canvas, photo->width / factor, photo->height / factor)) {
        return FAIL(problem, "not enough memory to write %s", path);
    }
    for (const segment_t *line = lines->segments; line < lines->segments + lines->count; line++) {
        canvas_line(&canvas, point_scale(line->from, 1 / (float)factor),
                    point_scale(line->to, 1 / (float)factor), LINE_WIDTH_PX, LINE_COLOUR);
    }
    put_photo_under(&canvas, photo, factor);
    const bool written = write_canvas(&canvas, path, problem);
    canvas_free(&canvas);
    return written;
}
