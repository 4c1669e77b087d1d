#include "input/photo_file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/whole_file.h"

#ifdef HAVE_JPEG
#include <libexif/exif-data.h>
#include <turbojpeg.h>
#endif

void photo_free(photo_t *photo)
{
    free(photo->rgb);
    *photo = (photo_t){ 0 };
}

static bool make_room(photo_t *photo, size_t width, size_t height, size_t channels,
                      const char *path, problem_t *problem)
{
    if (width * height > (size_t)PHOTO_MAX_MEGAPIXELS * 1000 * 1000) {
        return FAIL(problem,
                    "%s has %zu x %zu pixels, and the limit is %d megapixels; scale it down", path,
                    width, height, PHOTO_MAX_MEGAPIXELS);
    }
    *photo = (photo_t){ calloc(width * height, channels), (int)width, (int)height };
    if (!photo->rgb) {
        return FAIL(problem, "not enough memory to read %s; scale it down", path);
    }
    return true;
}

static bool refuse_damaged(const char *path, const char *cause, problem_t *problem)
{
    return FAIL(problem, "%s is damaged (%s); copy it again", path, cause);
}

static bool read_png(photo_t *photo, bytes_t bytes, const char *path, problem_t *problem)
{
    png_image image = { .version = PNG_IMAGE_VERSION };
    if (!png_image_begin_read_from_memory(&image, bytes.data, bytes.size)) {
        return refuse_damaged(path, image.message, problem);
    }
    if (!make_room(photo, image.width, image.height, 3, path, problem)) {
        png_image_free(&image);
        return false;
    }
    image.format = PNG_FORMAT_RGB;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    if (!png_image_finish_read(&image, NULL, photo->rgb, 0, NULL)) {
        return refuse_damaged(path, image.message, problem);
    }
    return true;
}

#ifdef HAVE_JPEG

// EXIF's number from 1 to 8, where 1 is upright.
static int read_orientation(bytes_t bytes)
{
    ExifData *exif = exif_data_new_from_data((const uint8_t *)bytes.data, (unsigned)bytes.size);
    if (!exif) {
        return 1;
    }
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = 1;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort)) {
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
    }
    exif_data_unref(exif);
    return orientation;
}

static bool turn_upright(photo_t *photo, int orientation, const char *path, problem_t *problem)
{
    // How the stored picture is read: by columns, from its right, from its bottom.
    static const struct {
        bool swapped, from_right, from_bottom;
    } WAYS[] = { [2] = { 0, 1, 0 }, { 0, 1, 1 }, { 0, 0, 1 }, { 1, 0, 0 },
                 { 1, 0, 1 },       { 1, 1, 1 }, { 1, 1, 0 } };
    if (orientation < 2 || orientation > 8) {
        return true;
    }
    const bool swapped = WAYS[orientation].swapped;
    const size_t width = (size_t)photo->width, height = (size_t)photo->height;
    photo_t upright;
    if (!make_room(&upright, swapped ? height : width, swapped ? width : height, 3, path,
                   problem)) {
        return false;
    }
    for (size_t row = 0; row < height; row++) {
        const size_t y = WAYS[orientation].from_bottom ? height - 1 - row : row;
        for (size_t column = 0; column < width; column++) {
            const size_t x = WAYS[orientation].from_right ? width - 1 - column : column;
            const size_t place = swapped ? x * height + y : y * width + x;
            memcpy(&upright.rgb[3 * place], &photo->rgb[3 * (row * width + column)], 3);
        }
    }
    photo_free(photo);
    *photo = upright;
    return true;
}

// From four bytes a pixel to three. A JPEG stores each ink as the light that it lets through.
static void inks_to_light(photo_t *photo)
{
    for (size_t i = 0; i < (size_t)photo->width * (size_t)photo->height; i++) {
        const unsigned past_black = photo->rgb[4 * i + 3];
        for (size_t channel = 0; channel < 3; channel++) {
            photo->rgb[3 * i + channel] =
                (uint8_t)(photo->rgb[4 * i + channel] * past_black / UINT8_MAX);
        }
    }
}

static bool decode_jpeg(tjhandle decoder, photo_t *photo, bytes_t bytes, const char *path,
                        const reporter_t *reporter, problem_t *problem)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    int width = 0, height = 0, sampling, colours = TJCS_RGB;
    // A header that only draws a warning still gives the size.
    tjDecompressHeader3(decoder, data, bytes.size, &width, &height, &sampling, &colours);
    if (width <= 0 || height <= 0) {
        return refuse_damaged(path, "its header cannot be read", problem);
    }
    const bool has_inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    const int format = has_inks ? TJPF_CMYK : TJPF_RGB;
    if (!make_room(photo, (size_t)width, (size_t)height, (size_t)tjPixelSize[format], path,
                   problem)) {
        return false;
    }
    const int failed = tjDecompress2(decoder, data, bytes.size, photo->rgb, width, 0, height,
                                     format, TJFLAG_LIMITSCANS);
    if (has_inks) {
        inks_to_light(photo);
    }
    if (!failed) {
        return true;
    }
    // Some phones write JPEGs that draw a warning, and are whole all the same.
    if (tjGetErrorCode(decoder) == TJERR_FATAL) {
        return refuse_damaged(path, tjGetErrorStr2(decoder), problem);
    }
    report(reporter, "warning: %s may be damaged (%s)", path, tjGetErrorStr2(decoder));
    return true;
}

static bool read_jpeg(photo_t *photo, bytes_t bytes, const char *path, const reporter_t *reporter,
                      problem_t *problem)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder) {
        return FAIL(problem, "not enough memory to read %s", path);
    }
    const bool decoded = decode_jpeg(decoder, photo, bytes, path, reporter, problem);
    tjDestroy(decoder);
    if (!decoded) {
        return false;
    }
    return turn_upright(photo, read_orientation(bytes), path, problem);
}

#else

static bool read_jpeg(photo_t *photo, bytes_t bytes, const char *path, const reporter_t *reporter,
                      problem_t *problem)
{
    (void)photo;
    (void)bytes;
    (void)reporter;
    return FAIL(problem,
                "this beamcade was built without TurboJPEG and libexif, which %s needs; install "
                "them and build again, or convert the picture to PNG",
                path);
}

#endif

bool photo_load(photo_t *photo, const char *path, const reporter_t *reporter, problem_t *problem)
{
    *photo = (photo_t){ 0 };
    bytes_t bytes;
    if (!whole_file_read(path, PHOTO_MAX_MEGABYTES, &bytes, problem)) {
        return false;
    }
    bool loaded = false;
    if (bytes_start_with(bytes, "\x89PNG")) {
        loaded = read_png(photo, bytes, path, problem);
    } else if (bytes_start_with(bytes, "\xff\xd8")) {
        loaded = read_jpeg(photo, bytes, path, reporter, problem);
    } else {
        problem_set(problem,
                    "%s is neither a JPEG nor a PNG; if the phone saves HEIC or raw pictures, "
                    "export this one as a JPEG",
                    path);
    }
    whole_file_free(&bytes);
    if (!loaded) {
        photo_free(photo);
    }
    return loaded;
}
