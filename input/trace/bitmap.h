// bitmap.h: a picture made of pixels. A zeroed one is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

// In sRGB, and not multiplied by the opacity `a`.
typedef struct {
    uint8_t r, g, b, a;
} rgba_t;

typedef struct {
    rgba_t *pixels; // row by row from the top, with no gaps
    size_t width, height;
} bitmap_t;
