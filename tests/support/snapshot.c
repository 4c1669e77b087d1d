#include "tests/support/snapshot.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef HAVE_JPEG
#include <turbojpeg.h>
#endif

#include "tests/support/test.h"

snapshot_t snapshot_make(int width_px, int height_px)
{
    uint8_t *rgb = calloc((size_t)width_px * (size_t)height_px, 3);
    assert_non_null(rgb);
    return (snapshot_t){ rgb, width_px, height_px };
}

void snapshot_write_png(const snapshot_t *snapshot, const char *path)
{
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)snapshot->width_px,
                        .height = (png_uint_32)snapshot->height_px,
                        .format = PNG_FORMAT_RGB,
                        .flags = PNG_IMAGE_FLAG_FAST };
    assert_true(png_image_write_to_file(&image, path, 0, snapshot->rgb, 0, NULL));
}

#ifdef HAVE_JPEG

// EXIF names the sides of the scene along which the stored first row and first column lie.
static snapshot_t as_stored(const snapshot_t *upright, int orientation)
{
    const bool transposed = orientation >= 5;
    const bool from_right = orientation % 4 >= 2;
    const bool from_bottom = orientation > 0 && (orientation - 1) % 4 >= 2;
    const int width = upright->width_px, height = upright->height_px;
    const snapshot_t stored =
        snapshot_make(transposed ? height : width, transposed ? width : height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int across = from_right ? width - 1 - x : x;
            const int down = from_bottom ? height - 1 - y : y;
            const int index = transposed ? across * height + down : down * width + across;
            memcpy(&stored.rgb[3 * index], &upright->rgb[3 * (y * width + x)], 3);
        }
    }
    return stored;
}

static void write_exif(FILE *file, int orientation)
{
    // clang-format off
    const uint8_t segment[] = {
        0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0, 0,
        'M', 'M', 0, 42, 0, 0, 0, 8,                             // a big-endian TIFF header
        0, 1,                                                    // one entry,
        0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, (uint8_t)orientation, 0, 0, // which is one short
        0, 0, 0, 0,                                              // and no more folders
    };
    // clang-format on
    assert_int_equal(fwrite(segment, sizeof segment, 1, file), 1);
}

void snapshot_write_jpeg(const snapshot_t *snapshot, const char *path, int quality, int orientation)
{
    enum { START_MARKER_BYTES = 2 };
    const snapshot_t stored = as_stored(snapshot, orientation);
    tjhandle compressor = tjInitCompress();
    assert_non_null(compressor);
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    const int failed = tjCompress2(compressor, stored.rgb, stored.width_px, 0, stored.height_px,
                                   TJPF_RGB, &bytes, &size, TJSAMP_420, quality, 0);
    tjDestroy(compressor);
    free(stored.rgb);
    assert_false(failed);

    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, START_MARKER_BYTES, 1, file), 1);
    if (orientation > 0) {
        write_exif(file, orientation);
    }
    assert_int_equal(fwrite(bytes + START_MARKER_BYTES, size - START_MARKER_BYTES, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    tjFree(bytes);
}

#else

void snapshot_write_jpeg(const snapshot_t *snapshot, const char *path, int quality, int orientation)
{
    (void)snapshot;
    (void)path;
    (void)quality;
    (void)orientation;
    skip();
}

#endif
