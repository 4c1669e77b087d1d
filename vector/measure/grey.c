#include "vector/measure/grey.h"

#include <stdlib.h>

// Cameras bend sRGB's curve as they please, so its rough shape is enough.
#define GAMMA 2.2f

bool grey_init(grey_t *grey, int width, int height)
{
    *grey = (grey_t){ calloc((size_t)width * (size_t)height, sizeof(float)), width, height };
    return grey->values != NULL;
}

void grey_free(grey_t *grey)
{
    free(grey->values);
    *grey = (grey_t){ 0 };
}

bool grey_from_photo(grey_t *grey, const photo_t *photo, pixel_box_t box, int factor)
{
    if (!grey_init(grey, box.width / factor, box.height / factor)) {
        return false;
    }
    float light[UINT8_MAX + 1];
    for (size_t i = 0; i < COUNT_OF(light); i++) {
        light[i] = powf((float)i / UINT8_MAX, GAMMA) / (float)(3 * factor * factor);
    }
    for (int y = 0; y < grey->height * factor; y++) {
        const size_t first = (size_t)(box.top + y) * (size_t)photo->width + (size_t)box.left;
        const uint8_t *byte = &photo->rgb[3 * first];
        float *row = &grey->values[y / factor * grey->width];
        for (int x = 0; x < grey->width; x++) {
            float sum = 0;
            for (int i = 0; i < 3 * factor; i++) {
                sum += light[*byte++];
            }
            row[x] += sum;
        }
    }
    return true;
}

bool grey_halve(grey_t *half, const grey_t *grey)
{
    if (!grey_init(half, grey->width / 2, grey->height / 2)) {
        return false;
    }
    for (int y = 0; y < half->height; y++) {
        for (int x = 0; x < half->width; x++) {
            const float *above = &grey->values[2 * (y * grey->width + x)];
            const float *below = above + grey->width;
            half->values[y * half->width + x] = (above[0] + above[1] + below[0] + below[1]) / 4;
        }
    }
    return true;
}

// Blurs along one axis, whose cells are `stride` apart. The cells at the edges come out wrong.
static void blur_axis(const float *restrict in, float *restrict out, size_t count, size_t stride)
{
    for (size_t i = stride; i + stride < count; i++) {
        out[i] = (in[i - stride] + 2 * in[i] + in[i + stride]) / 4;
    }
}

bool grey_blur(grey_t *grey, int passes)
{
    const size_t count = (size_t)grey->width * (size_t)grey->height;
    float *scratch = calloc(count, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    for (int pass = 0; pass < passes; pass++) {
        blur_axis(grey->values, scratch, count, 1);
        blur_axis(scratch, grey->values, count, (size_t)grey->width);
    }
    free(scratch);
    return true;
}
