// gif.h: plays the frames of a GIF one by one, as a browser would show them.
#pragma once

#include "base/whole_file.h"
#include "input/trace/bitmap.h"

// The second is for all the frames together.
enum { GIF_MAX_FRAMES = 3000, GIF_MAX_MEGAPIXELS = 600 };

typedef struct gif gif_t;

typedef struct {
    bitmap_t bitmap; // the whole picture. It belongs to the GIF, and lasts until the next frame
    double duration_s;
} gif_frame_t;

// Checks the limits without decoding anything. NULL if it fails. The arguments must outlast it.
gif_t *gif_open(bytes_t bytes, const char *path, problem_t *problem);

// Accepts NULL.
void gif_close(gif_t *gif);

// There is at least one. A frame that the file's end cuts off is not counted.
size_t gif_frame_count(const gif_t *gif);
bool gif_is_cut_short(const gif_t *gif);

// May be called once for each frame.
bool gif_next(gif_t *gif, gif_frame_t *frame, problem_t *problem);
