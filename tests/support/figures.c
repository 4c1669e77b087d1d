#include "tests/support/figures.h"

#include <png.h>

#include "tests/support/test.h"

beam_frame_t circle_frame(beam_sample_t *samples, size_t count, float radius, colour_t colour)
{
    static const display_list_t some_list = { 0 };
    for (size_t i = 0; i < count; i++) {
        const float angle = 2 * PI_F * (float)i / (float)count;
        samples[i] = (beam_sample_t){ { radius * cosf(angle), radius * sinf(angle) }, colour };
    }
    return (beam_frame_t){ .samples = samples, .count = count, .list = &some_list };
}

colour_t canvas_colour_at(const canvas_t *canvas, point_t place_px)
{
    const uint32_t pixel = canvas->pixels[(int)place_px.y * canvas->width + (int)place_px.x];
    return (colour_t){ (float)(pixel >> 16 & 255), (float)(pixel >> 8 & 255),
                       (float)(pixel & 255) };
}

canvas_t read_png(const char *path)
{
    png_image image = { .version = PNG_IMAGE_VERSION };
    canvas_t canvas;
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(canvas_init(&canvas, (int)image.width, (int)image.height));
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, canvas.pixels, 0, NULL));
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        const uint8_t *bytes = (const uint8_t *)&canvas.pixels[i];
        canvas.pixels[i] = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    }
    return canvas;
}
