// figures.h: simple beam signals for the emulator's tests, and a look at the pixels they make.
#pragma once

#include "output/phosphor/canvas.h"
#include "output/sink.h"

// Fills `samples` with one turn of a circle round the centre, and gives them as a planned frame.
beam_frame_t circle_frame(beam_sample_t *samples, size_t count, float radius, colour_t colour);

// A pixel's sRGB values, from 0 to 255.
colour_t canvas_colour_at(const canvas_t *canvas, point_t place_px);

// The caller frees the canvas.
canvas_t read_png(const char *path);
