#include "input/photo_file.h"

#include <stdlib.h>

#include "input/bitmap_file.h"

void photo_free(photo_t *photo)
{
    free(photo->rgb);
    *photo = (photo_t){ 0 };
}

// Takes over the bitmap's memory.
static photo_t on_black(bitmap_t bitmap)
{
    uint8_t *rgb = (uint8_t *)bitmap.pixels;
    for (size_t i = 0; i < bitmap.width * bitmap.height; i++) {
        const rgba_t pixel = rgba_times_opacity(bitmap.pixels[i]);
        rgb[3 * i] = pixel.r;
        rgb[3 * i + 1] = pixel.g;
        rgb[3 * i + 2] = pixel.b;
    }
    return (photo_t){ rgb, (int)bitmap.width, (int)bitmap.height };
}

bool photo_load(photo_t *photo, const char *path, const reporter_t *reporter, problem_t *problem)
{
    *photo = (photo_t){ 0 };
    bytes_t bytes;
    if (!whole_file_read(path, BITMAP_MAX_MEGABYTES, &bytes, problem)) {
        return false;
    }
    const bitmap_kind_t kind = bitmap_kind_of(bytes);
    bitmap_t bitmap;
    bitmap_notes_t notes;
    bool loaded = false;
    if (kind == BITMAP_PNG || kind == BITMAP_JPEG) {
        loaded = bitmap_decode(&bitmap, bytes, path, &notes, problem);
    } else {
        problem_set(problem,
                    "%s is neither a JPEG nor a PNG; if the phone saves HEIC or raw pictures, "
                    "export this one as a JPEG",
                    path);
    }
    whole_file_free(&bytes);
    if (!loaded) {
        return false;
    }
    if (notes.damage.text[0]) {
        report(reporter, "warning: %s may be damaged (%s)", path, notes.damage.text);
    }
    *photo = on_black(bitmap);
    return true;
}
