// photo.h: a photograph in memory.
#pragma once

#include <stdint.h>

// sRGB, three bytes a pixel, row after row from the top left. The middle of the first pixel is at
// (0.5, 0.5).
typedef struct {
    uint8_t *rgb;
    int width, height;
} photo_t;
