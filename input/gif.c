#include "input/gif.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_GIF

#include <gif_lib.h>

struct gif {
    bytes_t bytes;
    const char *path;
    size_t offset;
    GifFileType *file;
    size_t frame_count;
    bool is_cut_short;
    bitmap_t canvas, saved;
    GraphicsControlBlock control; // of the frame that was found last
    uint8_t row[UINT16_MAX + 1];
};

static int read_bytes(GifFileType *file, GifByteType *to, int wanted)
{
    gif_t *gif = file->UserData;
    const size_t left = gif->bytes.size - gif->offset;
    const size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(to, gif->bytes.data + gif->offset, count);
    gif->offset += count;
    return (int)count;
}

static bool refuse_damaged(const gif_t *gif, int error, problem_t *problem)
{
    const char *cause = GifErrorString(error);
    return FAIL(problem, "%s is damaged at byte %zu (%s); copy it again", gif->path, gif->offset,
                cause ? cause : "it has no picture");
}

static bool start_over(gif_t *gif, problem_t *problem)
{
    int error = 0;
    DGifCloseFile(gif->file, &error);
    gif->offset = 0;
    gif->control = (GraphicsControlBlock){ 0 };
    gif->file = DGifOpen(gif, read_bytes, &error);
    return gif->file || refuse_damaged(gif, error, problem);
}

static bool read_extension(gif_t *gif)
{
    int code;
    GifByteType *block;
    bool is_read = DGifGetExtension(gif->file, &code, &block);
    if (is_read && block && code == GRAPHICS_EXT_FUNC_CODE) {
        is_read = DGifExtensionToGCB(block[0], &block[1], &gif->control);
    }
    while (is_read && block) {
        is_read = DGifGetExtensionNext(gif->file, &block);
    }
    return is_read;
}

// Reads up to the pixels of the next frame. Gives UNDEFINED_RECORD_TYPE for damage.
static GifRecordType find_frame(gif_t *gif)
{
    gif->control = (GraphicsControlBlock){ .TransparentColor = NO_TRANSPARENT_COLOR };
    GifRecordType type;
    while (DGifGetRecordType(gif->file, &type)) {
        if (type == TERMINATE_RECORD_TYPE) {
            return type;
        }
        if (type == IMAGE_DESC_RECORD_TYPE) {
            return DGifGetImageDesc(gif->file) ? type : UNDEFINED_RECORD_TYPE;
        }
        if (!read_extension(gif)) {
            break;
        }
    }
    return UNDEFINED_RECORD_TYPE;
}

static bool skip_pixels(gif_t *gif)
{
    int code_size;
    GifByteType *block;
    bool is_read = DGifGetCode(gif->file, &code_size, &block);
    while (is_read && block) {
        is_read = DGifGetCodeNext(gif->file, &block);
    }
    return is_read;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

// Counts the frames, and makes the canvas. As in a browser, that grows to hold the first frame.
static bool survey(gif_t *gif, problem_t *problem)
{
    const GifImageDesc *image = &gif->file->Image;
    size_t width = (size_t)gif->file->SWidth, height = (size_t)gif->file->SHeight;
    double pixels = 0;
    GifRecordType type = find_frame(gif);
    for (; type == IMAGE_DESC_RECORD_TYPE && skip_pixels(gif); type = find_frame(gif)) {
        if (gif->frame_count++ == 0) {
            width = larger(width, (size_t)image->Left + (size_t)image->Width);
            height = larger(height, (size_t)image->Top + (size_t)image->Height);
        }
        pixels += (double)larger(width * height, (size_t)image->Width * (size_t)image->Height);
        if (gif->frame_count > GIF_MAX_FRAMES || pixels > GIF_MAX_MEGAPIXELS * 1e6) {
            return FAIL(problem,
                        "%s is too large: a GIF may have %d frames, with %d megapixels in all; "
                        "scale it down, or convert it to a video",
                        gif->path, GIF_MAX_FRAMES, GIF_MAX_MEGAPIXELS);
        }
    }
    gif->is_cut_short = type != TERMINATE_RECORD_TYPE;
    if (gif->frame_count == 0 || width * height == 0) {
        return refuse_damaged(gif, gif->file->Error, problem);
    }
    return bitmap_make(&gif->canvas, width, height, gif->path, problem);
}

gif_t *gif_open(bytes_t bytes, const char *path, problem_t *problem)
{
    gif_t *gif = calloc(1, sizeof *gif);
    if (!gif) {
        problem_set(problem, "not enough memory to read %s", path);
        return NULL;
    }
    gif->bytes = bytes;
    gif->path = path;
    if (!start_over(gif, problem) || !survey(gif, problem) || !start_over(gif, problem)) {
        gif_close(gif);
        return NULL;
    }
    return gif;
}

void gif_close(gif_t *gif)
{
    if (gif) {
        int error;
        DGifCloseFile(gif->file, &error);
        bitmap_free(&gif->canvas);
        bitmap_free(&gif->saved);
        free(gif);
    }
}

size_t gif_frame_count(const gif_t *gif)
{
    return gif->frame_count;
}

bool gif_is_cut_short(const gif_t *gif)
{
    return gif->is_cut_short;
}

// The part of a row of the frame that is on the canvas.
static size_t row_on_canvas(const gif_t *gif, int row, rgba_t **pixels)
{
    const GifImageDesc *image = &gif->file->Image;
    const size_t left = (size_t)image->Left, y = (size_t)image->Top + (size_t)row;
    if (y >= gif->canvas.height || left >= gif->canvas.width) {
        return 0;
    }
    *pixels = &gif->canvas.pixels[y * gif->canvas.width + left];
    const size_t room = gif->canvas.width - left;
    return (size_t)image->Width < room ? (size_t)image->Width : room;
}

// Browsers take "the background" to be clear, whatever colour the file names.
static void dispose(gif_t *gif)
{
    if (gif->control.DisposalMode == DISPOSE_PREVIOUS) {
        const bitmap_t shown = gif->canvas;
        gif->canvas = gif->saved;
        gif->saved = shown;
    }
    for (int row = 0;
         gif->control.DisposalMode == DISPOSE_BACKGROUND && row < gif->file->Image.Height; row++) {
        rgba_t *pixels = gif->canvas.pixels;
        const size_t count = row_on_canvas(gif, row, &pixels);
        memset(pixels, 0, count * sizeof *pixels);
    }
}

static bool paint_row(gif_t *gif, int row, const ColorMapObject *map)
{
    if (!DGifGetLine(gif->file, gif->row, gif->file->Image.Width)) {
        return false;
    }
    rgba_t *pixels = gif->canvas.pixels;
    const size_t count = row_on_canvas(gif, row, &pixels);
    for (size_t x = 0; x < count; x++) {
        const int index = gif->row[x];
        if (index != gif->control.TransparentColor && index < map->ColorCount) {
            const GifColorType colour = map->Colors[index];
            pixels[x] = (rgba_t){ colour.Red, colour.Green, colour.Blue, UINT8_MAX };
        }
    }
    return true;
}

static bool paint(gif_t *gif, problem_t *problem)
{
    static const struct {
        int first, step;
    } PASSES[] = { { 0, 1 }, { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 } };
    const GifImageDesc *image = &gif->file->Image;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : gif->file->SColorMap;
    if (!map) {
        return refuse_damaged(gif, D_GIF_ERR_NO_COLOR_MAP, problem);
    }
    if (image->Width == 0 || image->Height == 0) {
        return skip_pixels(gif) || refuse_damaged(gif, gif->file->Error, problem);
    }
    for (int pass = image->Interlace ? 1 : 0; pass <= (image->Interlace ? 4 : 0); pass++) {
        for (int row = PASSES[pass].first; row < image->Height; row += PASSES[pass].step) {
            if (!paint_row(gif, row, map)) {
                return refuse_damaged(gif, gif->file->Error, problem);
            }
        }
    }
    return true;
}

bool gif_next(gif_t *gif, gif_frame_t *frame, problem_t *problem)
{
    dispose(gif);
    if (find_frame(gif) != IMAGE_DESC_RECORD_TYPE) {
        return refuse_damaged(gif, gif->file->Error, problem);
    }
    const bitmap_t *canvas = &gif->canvas;
    if (gif->control.DisposalMode == DISPOSE_PREVIOUS) {
        if (!gif->saved.pixels &&
            !bitmap_make(&gif->saved, canvas->width, canvas->height, gif->path, problem)) {
            return false;
        }
        memcpy(gif->saved.pixels, canvas->pixels, canvas->width * canvas->height * sizeof(rgba_t));
    }
    // Browsers slow down a frame of 10 ms or less, and so files count on that.
    const int hundredths = gif->control.DelayTime > 1 ? gif->control.DelayTime : 10;
    *frame = (gif_frame_t){ *canvas, hundredths / 100.0 };
    return paint(gif, problem);
}

#else

gif_t *gif_open(bytes_t bytes, const char *path, problem_t *problem)
{
    (void)bytes;
    problem_set(problem,
                "this beamcade was built without giflib, which %s needs; install it and build "
                "again, or convert the picture to PNG or to a video",
                path);
    return NULL;
}

void gif_close(gif_t *gif)
{
    (void)gif;
}

size_t gif_frame_count(const gif_t *gif)
{
    (void)gif;
    return 0;
}

bool gif_is_cut_short(const gif_t *gif)
{
    (void)gif;
    return false;
}

bool gif_next(gif_t *gif, gif_frame_t *frame, problem_t *problem)
{
    (void)gif;
    (void)frame;
    return FAIL(problem, "this beamcade was built without giflib");
}

#endif
