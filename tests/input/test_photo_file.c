#include <stdlib.h>
#include <string.h>
#ifdef HAVE_JPEG
#include <turbojpeg.h>
#endif

#include "input/photo_file.h"
#include "tests/support/sandbox.h"
#include "tests/support/snapshot.h"

enum { WIDTH = 64, HEIGHT = 48 };

// Red grows to the right, and green downwards.
static snapshot_t ramps(void)
{
    const snapshot_t snapshot = snapshot_make(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        snapshot.rgb[3 * i] = (uint8_t)(i % WIDTH * 3);
        snapshot.rgb[3 * i + 1] = (uint8_t)(i / WIDTH * 4);
        snapshot.rgb[3 * i + 2] = 90;
    }
    return snapshot;
}

static void assert_reads_as(const char *path, const snapshot_t *snapshot, int tolerance)
{
    photo_t photo;
    problem_t problem;
    assert_true(photo_load(&photo, path, &(reporter_t){ 0 }, &problem));
    assert_true(photo.width == WIDTH && photo.height == HEIGHT);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        assert_near(photo.rgb[i], snapshot->rgb[i], tolerance);
    }
    photo_free(&photo);
}

static void assert_refused(const char *path, const char *cause)
{
    photo_t photo;
    problem_t problem;
    assert_false(photo_load(&photo, path, &(reporter_t){ 0 }, &problem));
    assert_contains(problem.text, path);
    assert_contains(problem.text, cause);
    assert_null(photo.rgb);
}

TEST(a_png_is_read_exactly_whatever_its_name)
{
    const snapshot_t snapshot = ramps();
    snapshot_write_png(&snapshot, "IMG 1.JPG");
    assert_reads_as("IMG 1.JPG", &snapshot, 0);
    free(snapshot.rgb);
}

TEST(a_jpeg_comes_out_upright_in_every_orientation)
{
    const snapshot_t snapshot = ramps();
    for (int orientation = 0; orientation <= 8; orientation++) {
        snapshot_write_jpeg(&snapshot, "photo.jpg", 95, orientation);
        assert_reads_as("photo.jpg", &snapshot, 8);
    }
    free(snapshot.rgb);
}

TEST(a_cmyk_jpeg_is_read)
{
#ifdef HAVE_JPEG
    const snapshot_t snapshot = ramps();
    uint8_t inks[WIDTH * HEIGHT][4];
    memset(inks, UINT8_MAX, sizeof inks);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        memcpy(inks[i], &snapshot.rgb[3 * i], 3);
    }
    tjhandle compressor = tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    assert_false(tjCompress2(compressor, (uint8_t *)inks, WIDTH, 0, HEIGHT, TJPF_CMYK, &bytes,
                             &size, TJSAMP_444, 95, 0));
    write_bytes("inks.jpg", bytes, size);
    tjFree(bytes);
    tjDestroy(compressor);
    assert_reads_as("inks.jpg", &snapshot, 8);
    free(snapshot.rgb);
#else
    skip();
#endif
}

TEST(other_files_are_refused_with_the_cause)
{
    const snapshot_t snapshot = ramps();
    snapshot_write_png(&snapshot, "whole.png");
    snapshot_write_jpeg(&snapshot, "whole.jpg", 90, 0);
    free(snapshot.rgb);
    assert_int_equal(sandbox_run(*state, "head -c 80 whole.png >cut.png; head -c 60 whole.jpg "
                                         ">cut.jpg; printf '....ftypheic' >a.heic; : >empty.jpg"),
                     0);
    assert_refused("cut.png", "damaged");
    assert_refused("cut.jpg", "damaged");
    assert_refused("a.heic", "export this one as a JPEG");
    assert_refused("empty.jpg", "empty");
    assert_refused("missing.jpg", "cannot read");
}

TEST(a_vast_size_is_refused_before_it_is_decoded)
{
    const snapshot_t snapshot = ramps();
    snapshot_write_jpeg(&snapshot, "vast.jpg", 90, 0);
    free(snapshot.rgb);
    size_t size, at = 0;
    uint8_t *bytes = read_bytes("vast.jpg", &size);
    while (bytes[at] != 0xff || bytes[at + 1] != 0xc0) {
        at++;
    }
    bytes[at + 5] = bytes[at + 7] = 0xf0; // the high bytes of the height and the width
    write_bytes("vast.jpg", bytes, size);
    free(bytes);
    assert_refused("vast.jpg", "megapixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_png_is_read_exactly_whatever_its_name),
        SANDBOX_TEST(a_jpeg_comes_out_upright_in_every_orientation),
        SANDBOX_TEST(a_cmyk_jpeg_is_read),
        SANDBOX_TEST(other_files_are_refused_with_the_cause),
        SANDBOX_TEST(a_vast_size_is_refused_before_it_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
