// Previews and films of shows that have several outputs.
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "output/phosphor/mosaic.h"
#include "tests/support/figures.h"
#include "tests/support/sandbox.h"

enum { WIDTH = 208, HEIGHT = 104, FRAME_BYTES = 6 + WIDTH * HEIGHT * 3 / 2 };

// The slow laser and the scope refresh at different rates.
#define WALL                                                                                       \
    "[show]\nfade = 0\n"                                                                           \
    "[output left]\nout = a.wav\nprofile = scope\nregion = -2 -1 0 1\n"                            \
    "[output right]\nout = b.ild\nprofile = laser-12k\nrefresh = 35\nregion = 0 -1 2 1\n"          \
    "keep_out = 0.2 -1, 1 -1, 1 1, 0.2 1\n"

static pane_list_t random_panes(uint64_t *seed, const rig_t *rig)
{
    pane_list_t panes = { .count = (size_t)random_between(seed, 2, MAX_PANES + 0.9f) };
    const float pitch = random_between(seed, 0, 1) < 0.5f ? 2 : random_between(seed, 0, 20);
    for (size_t i = 0; i < panes.count; i++) {
        const size_t row = i / 3;
        const point_t centre = { pitch * (float)(i % 3), pitch * (float)row };
        const point_t half = { random_between(seed, 0.01f, 1), random_between(seed, 0.01f, 1) };
        panes.items[i] = (pane_t){ rig, box_around(centre, half), "a name" };
    }
    return panes;
}

TEST(every_pane_of_a_preview_is_seen_and_points_at_its_own_region)
{
    const rig_t rig = test_rig("monitor", "");
    mosaic_t *mosaic = malloc(sizeof *mosaic);
    assert_non_null(mosaic);
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        const pane_list_t panes = random_panes(&seed, &rig);
        const view_desc_t view = { (int)random_between(&seed, 64, 160),
                                   (int)random_between(&seed, 64, 160), .zoomed = round % 3 == 0 };
        const box_t whole = { { 0, 0 }, { (float)view.width_px, (float)view.height_px } };
        problem_t problem;
        assert_true(mosaic_init(mosaic, &rig, &panes, &view, &problem));
        assert_int_equal(mosaic_join(mosaic)->width, view.width_px);
        for (size_t i = 0; i < panes.count; i++) {
            const box_t box = pane_place_box(&mosaic->places[i], 0);
            assert_true(box_contains(whole, box));
            for (size_t j = 0; j < i; j++) {
                const box_t shared = box_overlap(box, pane_place_box(&mosaic->places[j], 0));
                assert_true(fminf(box_size(shared).x, box_size(shared).y) < 0.1f);
            }
            const point_t pointed = mosaic_to_scene(mosaic, box_centre(box));
            assert_near(point_distance(pointed, box_centre(panes.items[i].region)), 0, 1e-3);
        }
        mosaic_free(mosaic);
    }
    free(mosaic);
}

TEST(a_picture_takes_the_shape_of_its_panes)
{
    pane_list_t panes = { { { .region = { { -1.6f, -0.9f }, { 1.6f, 0.9f } } } }, 1 };
    view_desc_t view = { .width_px = 900, .height_px = 900 };
    layout_choose_size(&panes, &view);
    assert_true(view.width_px == 900 && view.height_px == 900);
    view.is_film = true;
    layout_choose_size(&panes, &view);
    assert_true(view.width_px == 1920 && view.height_px == 1080);
    panes.items[0].region = (box_t){ { -1, -1 }, { 1, 1 } };
    panes.items[panes.count++] = panes.items[0];
    view.is_film = false;
    layout_choose_size(&panes, &view);
    assert_true(view.width_px == 1600 && view.height_px == 800);
}

// The brightest of each primary in a few pixels down from a point of the canvas.
static colour_t preview_near(const canvas_t *png, point_t at)
{
    const float scale = WIDTH / 4.4f;
    colour_t most = { 0, 0, 0 };
    for (int down = -2; down <= 2; down++) {
        const colour_t pixel =
            canvas_colour_at(png, (point_t){ WIDTH / 2.0f + scale * at.x,
                                             HEIGHT / 2.0f - scale * at.y + (float)down });
        most = (colour_t){ fmaxf(most.r, pixel.r), fmaxf(most.g, pixel.g), fmaxf(most.b, pixel.b) };
    }
    return most;
}

static void a_preview_shows_each_output_through_its_own_rig_with_its_zones(void **state)
{
    write_text("bar.vec", "-1.9 0 1.9 0\n");
    write_text("show.ini", WALL "[item]\nfile = bar.vec\ncolour = blue\nduration = 0.1\n");
    assert_int_equal(sandbox_run(*state, "$BEAMCADE run show.ini --out a.png --window 208x104 && "
                                         "test ! -e a.wav && test ! -e b.ild"),
                     0);
    canvas_t png = read_png("a.png");
    const colour_t scope = preview_near(&png, (point_t){ -0.1f, 0 });
    const colour_t laser = preview_near(&png, (point_t){ 0.2f, 0 });
    const colour_t zone = preview_near(&png, (point_t){ 1.6f, 0 });
    assert_true(scope.g > 80 && scope.g > scope.b);
    assert_true(laser.b > 80 && laser.b > laser.g);
    assert_true(zone.r > 30 && zone.b < 30);
    canvas_free(&png);
}

// The row of a frame that is brightest in a column, to a fraction. -1 if the column is dark.
static double line_row(const uint8_t *luma, int column)
{
    double sum = 0, moment = 0;
    for (int y = 0; y < HEIGHT; y++) {
        const double light = fmax(luma[y * WIDTH + column] - 60, 0);
        sum += light;
        moment += light * y;
    }
    return sum > 0 ? moment / sum : -1;
}

static void a_film_is_clean_whole_and_smooth_across_a_seam(void **state)
{
    enum { DARK_FRAMES = 3, FRAMES = 15 };
    write_text("bar.vec", "-1.9 0 1.9 0\n");
    write_text("show.ini", WALL "[item]\ntext = unseen\nbrightness = 0\nduration = 0.05\n"
                                "[item]\nfile = bar.vec\nduration = 0.2\nease = linear\n"
                                "position = 0 0.6 at 0, 0 -0.6 at 0.2\n");
    assert_int_equal(sandbox_run(*state, "$BEAMCADE run show.ini --out a.y4m --window 208x104"), 0);
    size_t size;
    char *film = read_bytes("a.y4m", &size);
    const char *first = strchr(film, '\n') + 1;
    assert_int_equal(film + size - first, FRAMES * FRAME_BYTES);
    for (int frame = 0; frame < FRAMES; frame++) {
        const uint8_t *luma = (const uint8_t *)first + frame * FRAME_BYTES + strlen("FRAME\n");
        for (int i = 0; frame < DARK_FRAMES && i < WIDTH * HEIGHT; i++) {
            assert_int_equal(luma[i], 16);
        }
        const double row = frame < DARK_FRAMES ? -1 : 21.5 + 5 * (frame - DARK_FRAMES);
        assert_near(line_row(luma, 80), row, 1);
        assert_near(line_row(luma, 130), row, 1);
    }
    free(film);
}

static void outputs_share_the_window_whose_keys_move_the_show(void **state)
{
    sandbox_t *box = *state;
    write_text("show.ini", "[show]\nduration = 1 h\n"
                           "[output]\nout = window\nprofile = scope\n"
                           "[output]\nout = window\nprofile = laser\n"
                           "[item a]\ntext = I\n[item b]\ntext = L\n[item c]\ngame = turret\n");
    sandbox_start_display(box);
    const pid_t show =
        sandbox_start(box, "log", "$BEAMCADE run show.ini --window 128x64 --sound off");
    sandbox_focus_window(box);
    sandbox_await(box, "log", "item 1: a");
    assert_int_equal(sandbox_run(box, "xdotool key Next"), 0);
    sandbox_await(box, "log", "item 2: b");
    assert_int_equal(sandbox_run(box, "xdotool key space"), 0);
    sandbox_await(box, "log", "item 3: c");
    assert_int_equal(sandbox_stop(box, show, SIGTERM), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pane_of_a_preview_is_seen_and_points_at_its_own_region),
        cmocka_unit_test(a_picture_takes_the_shape_of_its_panes),
        SANDBOX_TEST(a_preview_shows_each_output_through_its_own_rig_with_its_zones),
        SANDBOX_TEST(a_film_is_clean_whole_and_smooth_across_a_seam),
        SANDBOX_TEST(outputs_share_the_window_whose_keys_move_the_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
