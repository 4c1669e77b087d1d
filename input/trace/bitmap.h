// bitmap.h: a picture made of pixels. A zeroed one is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"

enum { BITMAP_MAX_MEGAPIXELS = 120 };

// In sRGB, and not multiplied by the opacity `a`.
typedef struct {
    uint8_t r, g, b, a;
} rgba_t;

typedef struct {
    rgba_t *pixels; // row by row from the top, with no gaps
    size_t width, height;
} bitmap_t;

static inline rgba_t rgba_times_opacity(rgba_t c)
{
    if (c.a == UINT8_MAX) {
        return c;
    }
    return (rgba_t){ (uint8_t)((c.r * c.a + 127) / 255), (uint8_t)((c.g * c.a + 127) / 255),
                     (uint8_t)((c.b * c.a + 127) / 255), c.a };
}

// Makes a clear one for the file `path`. Fails past the limit, or if memory runs out.
bool bitmap_make(bitmap_t *bitmap, size_t width, size_t height, const char *path,
                 problem_t *problem);

void bitmap_free(bitmap_t *bitmap);
