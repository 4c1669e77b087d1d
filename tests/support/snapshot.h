// snapshot.h: a camera's picture, and the files that it is saved as.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *rgb; // three bytes for each pixel, from the top left; for the caller to free
    int width_px, height_px;
} snapshot_t;

snapshot_t snapshot_make(int width_px, int height_px);

void snapshot_write_png(const snapshot_t *snapshot, const char *path);

// `quality` is 1 to 100. An EXIF `orientation` of 1 to 8 stores the pixels turned or mirrored, so
// that a reader which obeys it gets the snapshot back; 0 writes no EXIF. Skips the test if the
// build has no JPEG library.
void snapshot_write_jpeg(const snapshot_t *snapshot, const char *path, int quality,
                         int orientation);
