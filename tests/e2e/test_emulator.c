// The real window under Xvfb, worked by its keys and watched through the X server's own pixels.
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "tests/support/figures.h"
#include "tests/support/sandbox.h"

enum { SIDE_PX = 300, PATIENCE_S = 60, LASTING_LOOKS = 3 };

static const double LOOK_INTERVAL_S = 0.04; // longer than a refresh

// What is on the screen, as counts of pixels.
typedef struct {
    int lit, green, amber, white, coloured;
    int right_px; // the furthest lit column
} census_t;

typedef bool condition_t(census_t now, census_t before);

static census_t take_census(const canvas_t *canvas)
{
    census_t census = { 0 };
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const int x = i % canvas->width, y = i / canvas->width;
        const colour_t c = canvas_colour_at(canvas, (point_t){ (float)x, (float)y });
        if (colour_brightness(c) > 40) {
            census.lit++;
            census.green += c.g > 1.3f * c.b && c.g > 1.3f * c.r;
            census.amber += c.r > c.g && c.g > 1.5f * c.b;
            census.white += c.r > 150 && c.g > 150 && c.b > 150;
            census.coloured += c.r > 2 * c.g;
            census.right_px = x > census.right_px ? x : census.right_px;
        }
    }
    return census;
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Xvfb keeps its screen in a file of the XWD format, whose pixels come last.
static census_t look(void)
{
    size_t size;
    uint8_t *file = read_bytes("Xvfb_screen0", &size);
    const uint32_t width = big_endian(file + 16), height = big_endian(file + 20);
    canvas_t canvas;
    assert_true(canvas_init(&canvas, (int)width, (int)height));
    memcpy(canvas.pixels, file + size - 4 * (size_t)width * height, 4 * (size_t)width * height);
    const census_t census = take_census(&canvas);
    canvas_free(&canvas);
    free(file);
    return census;
}

// A state has to last, so that no half-drawn or fading picture passes for it.
static void await(condition_t *condition, census_t before, const char *what)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    for (int looks = 0; looks < LASTING_LOOKS; clock_sleep_s(LOOK_INTERVAL_S)) {
        if (condition(look(), before)) {
            looks++;
        } else {
            looks = 0;
        }
        if (clock_now_s() > end_s) {
            fail_msg("the window never showed %s", what);
        }
    }
}

static void press(sandbox_t *box, const char *keys, condition_t *condition, census_t before)
{
    assert_int_equal(sandbox_run(box, "xdotool key %s", keys), 0);
    await(condition, before, keys);
}

static bool is_as_before(census_t now, census_t before)
{
    return abs(now.green - before.green) < before.green / 5 && now.amber == 0 && now.coloured == 0;
}

static bool has_amber(census_t now, census_t before)
{
    return now.amber > before.amber + 100;
}

static bool has_words(census_t now, census_t before)
{
    return now.white > before.white + 100 && now.amber == 0;
}

static bool has_grid(census_t now, census_t before)
{
    return now.lit > before.lit + 3000;
}

static bool has_rainbow(census_t now, census_t before)
{
    return now.coloured > before.coloured + 30;
}

static bool has_lost_its_green(census_t now, census_t before)
{
    return now.green < before.green / 10;
}

static bool has_more_green(census_t now, census_t before)
{
    return now.green > before.green * 3 / 2;
}

static bool is_wider(census_t now, census_t before)
{
    return now.right_px > before.right_px + 50;
}

static pid_t start(sandbox_t *box, unsigned long *window, census_t *first)
{
    char display[32];
    sandbox_start(box, "x.log",
                  "Xvfb -displayfd 3 -screen 0 480x400x24 -nolisten tcp -noreset "
                  "-nocursor -fbdir . 3>display");
    sandbox_await(box, "display", "\n");
    snprintf(display, sizeof display, ":%ld", strtol(box->output, NULL, 10));
    setenv("DISPLAY", display, 1);
    write_text("box.vec", "-.7 -.7 .7 -.7\n.7 -.7 .7 .7\n.7 .7 -.7 .7\n-.7 .7 -.7 -.7\n");

    // Changes are measured from the picture that goes into a file, which depends on no timing.
    const char *const show = "\"$BEAMCADE\" show box.vec --profile scope --refresh 30 --window";
    assert_int_equal(sandbox_run(box, "%s %dx%d --out plain.png", show, SIDE_PX, SIDE_PX), 0);
    canvas_t plain = read_png("plain.png");
    *first = take_census(&plain);
    canvas_free(&plain);
    assert_true(first->green > 500 && first->amber == 0);

    const pid_t process = sandbox_start(box, "log", "%s %dx%d", show, SIDE_PX, SIDE_PX);
    *window = sandbox_focus_window(box);
    await(is_as_before, *first, "the box");
    return process;
}

static void the_keys_change_the_view(void **state)
{
    sandbox_t *box = *state;
    unsigned long window;
    census_t plain;
    const pid_t process = start(box, &window, &plain);
    const struct {
        const char *keys;
        condition_t *shows;
    } steps[] = {
        { "F1", has_amber },
        { "F3 F3 F3", has_lost_its_green },
        { "F4", has_grid },
        { "F5", has_amber },
        { "F6", has_rainbow },
        { "equal equal equal equal equal equal", has_more_green },
        { "bracketright bracketright F9 F9 F9 Prior Prior Prior Prior Prior Prior",
          has_more_green },
    };
    press(box, "F2", has_words, plain);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(box, steps[i].keys, steps[i].shows, plain);
        press(box, "F8", is_as_before, plain);
    }
    assert_int_equal(sandbox_run(box, "xdotool key q"), 0);
    assert_int_equal(sandbox_stop(box, process, 0), 0);
}

static void it_resizes_comes_back_from_hiding_and_takes_screenshots(void **state)
{
    sandbox_t *box = *state;
    unsigned long window;
    census_t plain;
    const pid_t process = start(box, &window, &plain);
    assert_int_equal(sandbox_run(box, "xdotool key F1 F12 F12 F1 windowunmap --sync %lu", window),
                     0);
    await(has_lost_its_green, plain, "itself hidden");
    assert_int_equal(sandbox_run(box, "xdotool windowmap --sync %lu", window), 0);
    await(is_as_before, plain, "itself again");
    const census_t narrow = look(); // the window is not at the left of the screen
    assert_int_equal(sandbox_run(box, "xdotool windowsize %lu 440 340", window), 0);
    await(is_wider, narrow, "a new size");
    sandbox_focus_window(box);
    assert_int_equal(sandbox_run(box, "xdotool key q"), 0);
    assert_int_equal(sandbox_stop(box, process, 0), 0);

    assert_contains(sandbox_text(box, "log"), "saved a screenshot as /");
    assert_int_equal(sandbox_run(box, "set -- beamcade-*.png; mv $1 one.png; echo $#"), 0);
    assert_string_equal(box->output, "2\n");
    canvas_t shot = read_png("one.png");
    assert_true(shot.width == SIDE_PX && is_as_before(take_census(&shot), plain));
    canvas_free(&shot);
}

static void zoom_fills_the_height_of_a_wide_picture(void **state)
{
    write_text("corner.vec", "0 0 0.75 0.75\n");
    const char *const options[] = { "", "--zoom" };
    const double reach_px[] = { 75, 100 };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        assert_int_equal(
            sandbox_run(*state, "\"$BEAMCADE\" show corner.vec --window 400x210 --out a.png %s",
                        options[i]),
            0);
        canvas_t picture = read_png("a.png");
        assert_near(take_census(&picture).right_px, 200 + reach_px[i], 4);
        canvas_free(&picture);
    }
}

static void with_no_display_it_says_so_unless_a_driver_is_asked_for(void **state)
{
    sandbox_t *box = *state;
    const char *show = "\"$BEAMCADE\" show --text A --window 64x64 --seconds 0.1";
    assert_int_equal(sandbox_run(box, "env -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR %s", show), 1);
    assert_ptr_equal(strstr(box->output, "beamcade: cannot open a window"), box->output);
    assert_contains(box->output, "no display");
    assert_int_equal(sandbox_run(box, "SDL_VIDEODRIVER=dummy %s", show), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_keys_change_the_view),
        SANDBOX_TEST(it_resizes_comes_back_from_hiding_and_takes_screenshots),
        SANDBOX_TEST(zoom_fills_the_height_of_a_wide_picture),
        SANDBOX_TEST(with_no_display_it_says_so_unless_a_driver_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
