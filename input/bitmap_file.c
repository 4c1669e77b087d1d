#include "input/bitmap_file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "input/gif.h"

#ifdef HAVE_JPEG
#include <libexif/exif-data.h>
#include <turbojpeg.h>
#endif

static bool refuse_damaged(const char *path, const char *cause, problem_t *problem)
{
    return FAIL(problem, "%s is damaged (%s); copy it again", path, cause);
}

// An animated PNG says so in a chunk that comes before its picture.
static bool png_is_animated(bytes_t bytes)
{
    enum { SIGNATURE_BYTES = 8, FRAMING_BYTES = 12 };
    const uint8_t *data = (const uint8_t *)bytes.data;
    for (uint64_t at = SIGNATURE_BYTES; at + FRAMING_BYTES <= bytes.size;
         at += FRAMING_BYTES + (uint64_t)png_get_uint_32(&data[at])) {
        if (memcmp(&data[at + 4], "acTL", 4) == 0) {
            return png_get_uint_32(&data[at + 8]) > 1;
        }
    }
    return false;
}

typedef struct {
    bytes_t rest;
    const char *path;
    problem_t *problem;
} png_source_t;

static void take_png_bytes(png_structp png, png_bytep to, size_t count)
{
    png_source_t *source = png_get_io_ptr(png);
    if (count > source->rest.size) {
        png_error(png, "it is cut short");
    }
    memcpy(to, source->rest.data, count);
    source->rest = (bytes_t){ source->rest.data + count, source->rest.size - count };
}

static void give_up_png(png_structp png, png_const_charp cause)
{
    const png_source_t *source = png_get_error_ptr(png);
    refuse_damaged(source->path, cause, source->problem);
    png_longjmp(png, 1);
}

// They are about chunks that the picture does without, such as a colour profile.
static void ignore_png_warning(png_structp png, png_const_charp text)
{
    (void)png;
    (void)text;
}

// libpng's one-call reader garbles an interlaced picture of 16 bits.
static bool decode_png(png_structp png, png_infop info, bitmap_t *bitmap, png_source_t *source)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, source, take_png_bytes);
    png_read_info(png, info);
    if (!bitmap_make(bitmap, png_get_image_width(png, info), png_get_image_height(png, info),
                     source->path, source->problem)) {
        return false;
    }
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t i = 0; i < (size_t)passes * bitmap->height; i++) {
        png_read_row(png, (png_bytep)&bitmap->pixels[i % bitmap->height * bitmap->width], NULL);
    }
    return true;
}

static bool read_png(bitmap_t *bitmap, bytes_t bytes, const char *path, problem_t *problem)
{
    png_source_t source = { bytes, path, problem };
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, give_up_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    const bool is_read = info ? decode_png(png, info, bitmap, &source)
                              : FAIL(problem, "not enough memory to read %s", path);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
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

static bool turn_upright(bitmap_t *bitmap, int orientation, const char *path, problem_t *problem)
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
    const size_t width = bitmap->width, height = bitmap->height;
    bitmap_t upright;
    if (!bitmap_make(&upright, swapped ? height : width, swapped ? width : height, path, problem)) {
        return false;
    }
    for (size_t row = 0; row < height; row++) {
        const size_t y = WAYS[orientation].from_bottom ? height - 1 - row : row;
        for (size_t column = 0; column < width; column++) {
            const size_t x = WAYS[orientation].from_right ? width - 1 - column : column;
            const size_t place = swapped ? x * height + y : y * width + x;
            upright.pixels[place] = bitmap->pixels[row * width + column];
        }
    }
    bitmap_free(bitmap);
    *bitmap = upright;
    return true;
}

// A JPEG stores each ink as the light that it lets through, with black in the place of opacity.
static void inks_to_light(bitmap_t *bitmap)
{
    for (size_t i = 0; i < bitmap->width * bitmap->height; i++) {
        const rgba_t inks = bitmap->pixels[i];
        bitmap->pixels[i] = (rgba_t){ (uint8_t)(inks.r * inks.a / UINT8_MAX),
                                      (uint8_t)(inks.g * inks.a / UINT8_MAX),
                                      (uint8_t)(inks.b * inks.a / UINT8_MAX), UINT8_MAX };
    }
}

static bool decode_jpeg(tjhandle decoder, bitmap_t *bitmap, bytes_t bytes, const char *path,
                        bitmap_notes_t *notes, problem_t *problem)
{
    const uint8_t *data = (const uint8_t *)bytes.data;
    int width = 0, height = 0, sampling, colours = TJCS_RGB;
    // A header that only draws a warning still gives the size.
    tjDecompressHeader3(decoder, data, bytes.size, &width, &height, &sampling, &colours);
    if (width <= 0 || height <= 0) {
        return refuse_damaged(path, "its header cannot be read", problem);
    }
    const bool has_inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    const int format = has_inks ? TJPF_CMYK : TJPF_RGBA;
    if (!bitmap_make(bitmap, (size_t)width, (size_t)height, path, problem)) {
        return false;
    }
    const int failed = tjDecompress2(decoder, data, bytes.size, (uint8_t *)bitmap->pixels, width, 0,
                                     height, format, TJFLAG_LIMITSCANS);
    if (has_inks) {
        inks_to_light(bitmap);
    }
    if (!failed) {
        return true;
    }
    // Some phones write JPEGs that draw a warning, and are whole all the same.
    if (tjGetErrorCode(decoder) == TJERR_FATAL) {
        return refuse_damaged(path, tjGetErrorStr2(decoder), problem);
    }
    problem_set(&notes->damage, "%s", tjGetErrorStr2(decoder));
    return true;
}

static bool read_jpeg(bitmap_t *bitmap, bytes_t bytes, const char *path, bitmap_notes_t *notes,
                      problem_t *problem)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder) {
        return FAIL(problem, "not enough memory to read %s", path);
    }
    const bool decoded = decode_jpeg(decoder, bitmap, bytes, path, notes, problem);
    tjDestroy(decoder);
    if (!decoded) {
        return false;
    }
    return turn_upright(bitmap, read_orientation(bytes), path, problem);
}

#else

static bool read_jpeg(bitmap_t *bitmap, bytes_t bytes, const char *path, bitmap_notes_t *notes,
                      problem_t *problem)
{
    (void)bitmap;
    (void)bytes;
    (void)notes;
    return FAIL(problem,
                "this beamcade was built without TurboJPEG and libexif, which %s needs; install "
                "them and build again, or convert the picture to PNG",
                path);
}

#endif

static bool read_gif(bitmap_t *bitmap, bytes_t bytes, const char *path, bitmap_notes_t *notes,
                     problem_t *problem)
{
    gif_t *gif = gif_open(bytes, path, problem);
    gif_frame_t frame;
    const bool is_read =
        gif && gif_next(gif, &frame, problem) &&
        bitmap_make(bitmap, frame.bitmap.width, frame.bitmap.height, path, problem);
    if (is_read) {
        memcpy(bitmap->pixels, frame.bitmap.pixels,
               bitmap->width * bitmap->height * sizeof(rgba_t));
        notes->is_animated = gif_frame_count(gif) > 1;
    }
    gif_close(gif);
    return is_read;
}

bitmap_kind_t bitmap_kind_of(bytes_t bytes)
{
    if (bytes_start_with(bytes, "\x89PNG")) {
        return BITMAP_PNG;
    }
    if (bytes_start_with(bytes, "\xff\xd8")) {
        return BITMAP_JPEG;
    }
    return bytes_start_with(bytes, "GIF8") ? BITMAP_GIF : BITMAP_UNKNOWN;
}

bool bitmap_decode(bitmap_t *bitmap, bytes_t bytes, const char *path, bitmap_notes_t *notes,
                   problem_t *problem)
{
    *bitmap = (bitmap_t){ 0 };
    *notes = (bitmap_notes_t){ 0 };
    bool is_read = false;
    switch (bitmap_kind_of(bytes)) {
    case BITMAP_PNG:
        notes->is_animated = png_is_animated(bytes);
        is_read = read_png(bitmap, bytes, path, problem);
        break;
    case BITMAP_JPEG:
        is_read = read_jpeg(bitmap, bytes, path, notes, problem);
        break;
    case BITMAP_GIF:
        is_read = read_gif(bitmap, bytes, path, notes, problem);
        break;
    case BITMAP_UNKNOWN:
        problem_set(problem,
                    "%s is not a PNG, JPEG or GIF picture, whatever its name; export it as one",
                    path);
        break;
    }
    if (!is_read) {
        bitmap_free(bitmap);
    }
    return is_read;
}
