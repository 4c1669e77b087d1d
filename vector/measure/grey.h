// grey.h: a picture of how much light there is, whatever its colour.
#pragma once

#include "vector/geometry.h"
#include "vector/measure/photo.h"

// Row after row. The middle of the first cell is at (0.5, 0.5). A zeroed one may be freed.
typedef struct {
    float *values;
    int width, height;
} grey_t;

// A rectangle of a photograph's pixels.
typedef struct {
    int left, top, width, height;
} pixel_box_t;

// Those that return false have run out of memory.
bool grey_init(grey_t *grey, int width, int height);
void grey_free(grey_t *grey);

// The linear light, from 0 to 1, of a box that lies in the photograph. Each cell is the mean of
// `factor` pixels by `factor`, and the box must hold at least one.
bool grey_from_photo(grey_t *grey, const photo_t *photo, pixel_box_t box, int factor);

// Makes a picture of half the width and height.
bool grey_halve(grey_t *half, const grey_t *grey);

// A Gaussian blur of `passes` / 2 cells squared.
bool grey_blur(grey_t *grey, int passes);

// Between the cells, and past the edge as at the edge. The picture must be at least 2 by 2.
static inline float grey_at(grey_t grey, point_t p)
{
    const float x = clampf(p.x - 0.5f, 0, (float)grey.width - 1.01f);
    const float y = clampf(p.y - 0.5f, 0, (float)grey.height - 1.01f);
    const int column = (int)x, row = (int)y;
    const float *above = &grey.values[row * grey.width + column], *below = above + grey.width;
    const float right = x - (float)column;
    const float upper = above[0] + right * (above[1] - above[0]);
    const float lower = below[0] + right * (below[1] - below[0]);
    return upper + (y - (float)row) * (lower - upper);
}
