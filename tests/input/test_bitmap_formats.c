// PNG, JPEG and GIF files as drawings.
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "input/drawing.h"
#include "input/gif.h"
#include "tests/support/painter.h"
#include "tests/support/sandbox.h"
#include "tests/support/snapshot.h"

#ifdef HAVE_GIF
#include <gif_lib.h>
#endif

enum { SIDE = 160 };

static bool try_load(drawing_t *drawing, const char *path, problem_t *problem)
{
    const drawing_options_t options = { .rig = test_rig("scope", ""), .budget = 2000 };
    return drawing_load(drawing, path, &options, problem);
}

static drawing_t load(const char *path)
{
    drawing_t drawing;
    problem_t problem;
    if (!try_load(&drawing, path, &problem)) {
        fail_msg("%s", problem.text);
    }
    return drawing;
}

static void assert_refused(const char *path, const char *cause)
{
    drawing_t drawing;
    problem_t problem;
    assert_false(try_load(&drawing, path, &problem));
    assert_contains(problem.text, path);
    assert_contains(problem.text, cause);
}

static void assert_finds(const char *path, finding_kind_t kind)
{
    drawing_t drawing = load(path);
    assert_int_equal(drawing.findings.of[kind].count, 1);
    drawing_free(&drawing);
}

static bitmap_t diamond_on(rgba_t background)
{
    bitmap_t bitmap = painter_start(SIDE, SIDE, background);
    paint(&bitmap, figure_star((point_t){ 70, 84 }, 60, 60, 4, 0), RED);
    return bitmap;
}

static void assert_is_diamond(const char *path, colour_t colour)
{
    const figure_t diamond = figure_star((point_t){ 0, 0 }, FITTED_EXTENT, FITTED_EXTENT, 4, 0);
    drawing_t drawing = load(path);
    assert_int_equal(drawing.animation.count, 1);
    const display_list_t *list = drawing.animation.frames;
    assert_int_equal(list->count, 4);
    assert_between(lines_stray(list, &diamond), 0, 0.01);
    assert_near(list->segments[0].pen.colour.r, colour.r, 0.01);
    assert_near(list->segments[0].pen.colour.g, colour.g, 0.01);
    assert_false(findings_have(&drawing.findings, VERDICT_MISSING));
    drawing_free(&drawing);
}

static void write_png(const char *path, bitmap_t bitmap)
{
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)bitmap.width,
                        .height = (png_uint_32)bitmap.height,
                        .format = PNG_FORMAT_RGBA };
    assert_true(png_image_write_to_file(&image, path, 0, bitmap.pixels, 0, NULL));
    bitmap_free(&bitmap);
}

// Puts a chunk into a PNG file, in place of `replaced` bytes.
static void splice_chunk(const char *path, size_t at, size_t replaced, const char *name_and_data,
                         uint8_t data_size)
{
    size_t size;
    uint8_t *bytes = read_bytes(path, &size), chunk[32] = { [3] = data_size };
    memcpy(&chunk[4], name_and_data, 4U + data_size);
    png_save_uint_32(&chunk[8 + data_size], (png_uint_32)crc32(0, &chunk[4], 4U + data_size));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite(bytes, 1, at, file);
    fwrite(chunk, 1, 12U + data_size, file);
    fwrite(bytes + at + replaced, 1, size - at - replaced, file);
    assert_int_equal(fclose(file), 0);
    free(bytes);
}

TEST(a_png_is_traced_and_fitted_whatever_its_ending)
{
    write_png("clear.png", diamond_on(CLEAR));
    write_png("misnamed.JPG", diamond_on(WHITE));
    assert_is_diamond("clear.png", (colour_t){ 1, 0, 0 });
    assert_is_diamond("misnamed.JPG", (colour_t){ 1, 0, 0 });
}

TEST(an_interlaced_grey_png_of_16_bits_is_traced)
{
    bitmap_t bitmap = diamond_on(WHITE);
    png_byte levels[SIDE][SIDE][2], *rows[SIDE];
    for (size_t y = 0; y < SIDE; y++) {
        rows[y] = levels[y][0];
        for (size_t x = 0; x < SIDE; x++) {
            levels[y][x][0] = levels[y][x][1] = bitmap.pixels[y * SIDE + x].g;
        }
    }
    bitmap_free(&bitmap);
    FILE *file = fopen("grey.png", "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, 16, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    assert_is_diamond("grey.png", (colour_t){ 1, 1, 1 });
}

TEST(a_poor_jpeg_has_no_specks_and_a_short_one_is_reported)
{
    bitmap_t bitmap = diamond_on(WHITE);
    const snapshot_t snapshot = snapshot_make(SIDE, SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        memcpy(&snapshot.rgb[3 * i], &bitmap.pixels[i], 3);
    }
    bitmap_free(&bitmap);
    snapshot_write_jpeg(&snapshot, "poor.jpg", 40, 0);
    free(snapshot.rgb);
    assert_is_diamond("poor.jpg", (colour_t){ 1, 0, 0 });
    assert_int_equal(sandbox_run(*state, "head -c -300 poor.jpg >short.jpg"), 0);
    assert_finds("short.jpg", FINDING_DAMAGED_PICTURE);
}

TEST(an_animated_png_is_reported)
{
    write_png("moving.png", diamond_on(WHITE));
    splice_chunk("moving.png", 33, 0, "acTL\0\0\0\3\0\0\0\0", 8);
    assert_finds("moving.png", FINDING_PNG_ANIMATION);
}

TEST(blank_vast_and_foreign_files_are_refused)
{
    write_png("blank.png", painter_start(40, 40, WHITE));
    assert_refused("blank.png", "it is blank");
    write_png("vast.png", diamond_on(WHITE));
    splice_chunk("vast.png", 8, 25, "IHDR\0\1\0\0\0\1\0\0\10\6\0\0\0", 13);
    assert_refused("vast.png", "the limit is 120 megapixels");
    write_text("page.png", "<html>");
    assert_refused("page.png", "not a PNG, JPEG or GIF");
}

#ifdef HAVE_GIF

// A frame is a box of one colour, with a clear pixel in its top left corner if it has a hole.
typedef struct {
    int left, top, side, colour, disposal, hundredths;
    bool has_hole, is_interlaced;
} patch_t;

enum { GIF_WHITE, GIF_RED, GIF_BLUE, GIF_CLEAR };

static void write_gif(const char *path, int side, const patch_t *patches, size_t count,
                      size_t repeats)
{
    int error;
    GifFileType *file = EGifOpenFileName(path, false, &error);
    assert_non_null(file);
    GifColorType colours[] = { { 255, 255, 255 }, { 200, 0, 0 }, { 0, 0, 160 }, { 0, 255, 0 } };
    EGifSetGifVersion(file, true);
    assert_true(
        EGifPutScreenDesc(file, side, side, 2, 0, &(ColorMapObject){ 4, 2, false, colours }));
    for (size_t i = 0; i < count * repeats; i++) {
        const patch_t *patch = &patches[i % count];
        GifByteType control[4], row[SIDE];
        EGifGCBToExtension(
            &(GraphicsControlBlock){ patch->disposal, false, patch->hundredths, GIF_CLEAR },
            control);
        assert_true(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control));
        assert_true(EGifPutImageDesc(file, patch->left, patch->top, patch->side, patch->side,
                                     patch->is_interlaced, NULL));
        for (int y = 0; y < patch->side; y++) {
            memset(row, patch->colour, sizeof row);
            row[0] = patch->has_hole && y == patch->is_interlaced ? GIF_CLEAR : row[0];
            assert_true(EGifPutLine(file, row, patch->side));
        }
    }
    assert_true(EGifCloseFile(file, &error));
}

TEST(a_gif_is_composed_as_a_browser_does_it)
{
    const patch_t patches[] = {
        { 0, 0, 16, GIF_WHITE, DISPOSE_DO_NOT, 5, false, false },
        { 2, 2, 4, GIF_RED, DISPOSE_PREVIOUS, 0, true, false },
        { 8, 8, 4, GIF_BLUE, DISPOSE_BACKGROUND, 1, false, false },
        // It goes off the canvas. Its second row in the file is its ninth in the picture.
        { 12, 0, 20, GIF_RED, DISPOSE_DO_NOT, 2, true, true },
    };
    static const struct {
        size_t x, y;
    } PLACES[] = { { 2, 2 }, { 3, 2 }, { 9, 9 }, { 12, 1 }, { 12, 8 } };
    const rgba_t expected[][COUNT_OF(PLACES)] = { { WHITE, WHITE, WHITE, WHITE, WHITE },
                                                  { WHITE, RED, WHITE, WHITE, WHITE },
                                                  { WHITE, WHITE, BLUE, WHITE, WHITE },
                                                  { WHITE, WHITE, CLEAR, RED, WHITE } };
    const double durations_s[] = { 0.05, 0.1, 0.1, 0.02 };
    write_gif("a.gif", 16, patches, COUNT_OF(patches), 1);
    size_t size;
    char *bytes = read_bytes("a.gif", &size);
    problem_t problem;
    gif_t *gif = gif_open((bytes_t){ bytes, size }, "a.gif", &problem);
    assert_non_null(gif);
    assert_int_equal(gif_frame_count(gif), COUNT_OF(patches));
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        gif_frame_t frame;
        assert_true(gif_next(gif, &frame, &problem));
        assert_near(frame.duration_s, durations_s[i], 1e-9);
        for (size_t k = 0; k < COUNT_OF(PLACES); k++) {
            assert_memory_equal(&frame.bitmap.pixels[16 * PLACES[k].y + PLACES[k].x],
                                &expected[i][k], sizeof(rgba_t));
        }
    }
    gif_close(gif);
    free(bytes);
}

TEST(a_gif_keeps_its_times_and_is_fitted_as_a_whole)
{
    const patch_t patches[] = { { 10, 40, 20, GIF_RED, DISPOSE_BACKGROUND, 4, false, false },
                                { 40, 40, 20, GIF_CLEAR, DISPOSE_BACKGROUND, 0, false, false },
                                { 70, 40, 20, GIF_RED, DISPOSE_BACKGROUND, 50, false, false } };
    write_gif("hop.gif", 100, patches, COUNT_OF(patches), 1);
    drawing_t drawing = load("hop.gif");
    const animation_t *animation = &drawing.animation;
    assert_int_equal(animation->count, 3);
    assert_near(animation->ends_s[0], 0.04, 1e-9);
    assert_near(animation->ends_s[2], 0.64, 1e-9);
    const float half = FITTED_EXTENT / 4;
    const figure_t last = figure_box((point_t){ 2 * half, -half }, (point_t){ 4 * half, half });
    assert_int_equal(animation->frames[1].count, 0);
    assert_between(lines_stray(&animation->frames[2], &last), 0, 1e-3);
    drawing_free(&drawing);
    assert_int_equal(
        sandbox_run(*state, "head -c -9 hop.gif >short.gif; head -c 40 hop.gif >stub.gif"), 0);
    assert_finds("short.gif", FINDING_DAMAGED_PICTURE);
    assert_refused("stub.gif", "damaged at byte");
}

TEST(a_gif_past_the_limits_is_refused_before_it_is_decoded)
{
    const patch_t pixel = { .side = 1 };
    write_gif("long.gif", 1, &pixel, 1, GIF_MAX_FRAMES + 1);
    assert_refused("long.gif", "3000 frames");
    write_gif("wide.gif", 10000, &pixel, 1, 7);
    assert_refused("wide.gif", "600 megapixels");
}

#else

TEST(a_gif_asks_for_its_library)
{
    write_text("a.gif", "GIF89a");
    assert_refused("a.gif", "built without giflib");
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_png_is_traced_and_fitted_whatever_its_ending),
        SANDBOX_TEST(an_interlaced_grey_png_of_16_bits_is_traced),
        SANDBOX_TEST(a_poor_jpeg_has_no_specks_and_a_short_one_is_reported),
        SANDBOX_TEST(an_animated_png_is_reported),
        SANDBOX_TEST(blank_vast_and_foreign_files_are_refused),
#ifdef HAVE_GIF
        SANDBOX_TEST(a_gif_is_composed_as_a_browser_does_it),
        SANDBOX_TEST(a_gif_keeps_its_times_and_is_fitted_as_a_whole),
        SANDBOX_TEST(a_gif_past_the_limits_is_refused_before_it_is_decoded),
#else
        SANDBOX_TEST(a_gif_asks_for_its_library),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
