// canvas.h: a finished picture, and the flat drawing that goes over it.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/report.h"
#include "vector/display_list.h"

// Pixels are 0x00RRGGBB in sRGB, row after row from the top left. The middle of the first is at
// (0.5, 0.5). Colours here are sRGB values from 0 to 1, not linear light.
typedef struct {
    uint32_t *pixels;
    int width, height;
} canvas_t;

// Starts black. Returns false if memory runs out. A zeroed canvas may be freed.
bool canvas_init(canvas_t *canvas, int width, int height);
void canvas_free(canvas_t *canvas);

// The two must be of one size.
void canvas_copy(canvas_t *to, const canvas_t *from);

// Draws a smooth line that only ever lightens, so that joints and crossings do not show.
void canvas_line(canvas_t *canvas, point_t from, point_t to, float width_px, colour_t colour);

// Draws each segment in its own colour.
void canvas_lines(canvas_t *canvas, const display_list_t *list, const transform_t *to_pixels,
                  float width_px);

// Dims a box to an eighth, and adds `tint`.
void canvas_shade(canvas_t *canvas, point_t low, point_t high, colour_t tint);

// `path` is for the message.
bool canvas_write_png(const canvas_t *canvas, FILE *file, const char *path, problem_t *problem);
