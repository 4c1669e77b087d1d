// bitmap_file.h: decodes a PNG, JPEG or GIF picture. It goes by the contents, not by the name.
#pragma once

#include "base/whole_file.h"
#include "input/trace/bitmap.h"

enum { BITMAP_MAX_MEGABYTES = 200 };

typedef enum { BITMAP_UNKNOWN, BITMAP_PNG, BITMAP_JPEG, BITMAP_GIF } bitmap_kind_t;

// What the user should hear about a file that could be read.
typedef struct {
    bool is_animated; // only its first picture was read
    problem_t damage; // the library's warning, or empty
} bitmap_notes_t;

bitmap_kind_t bitmap_kind_of(bytes_t bytes);

// A JPEG comes out the way up that its EXIF data says. The caller frees the bitmap with
// bitmap_free; if this fails, it is empty. `path` is for messages.
bool bitmap_decode(bitmap_t *bitmap, bytes_t bytes, const char *path, bitmap_notes_t *notes,
                   problem_t *problem);
