// line_art.h: writes GPLA as the Blender add-on does.
#pragma once

#include "tests/support/art.h"

// Every frame has one object with one stroke. The lens has the focal length -1, and the object is
// moved 1 away from it, so a vertex with z = 0 is on the screen at its own x and y.
typedef struct {
    const double (*vertices)[3];
    size_t vertex_count;
    size_t frame_count; // in each frame after the first, the object is 0.125 further right
    uint64_t fps;
} line_art_t;

// Each has a NUL behind it. Free them with whole_file_free.
bytes_t line_art_binary(line_art_t art);
bytes_t line_art_json(line_art_t art);
bytes_t line_art_message(line_art_t art); // a line of base64
