// Plays in the real window under Xvfb, and looks at the screen.
#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE_PX = 400, BRIGHT = 110, FIRST_ROCK_S = 19 };

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Whether the window has a bright pixel within a box that is given in shares of its side.
static bool is_lit(sandbox_t *box, unsigned long window, point_t low, point_t high)
{
    enum { HEADER_BYTES_AT = 0, ROW_BYTES_AT = 48, COLOUR_COUNT_AT = 76, COLOUR_BYTES = 12 };
    size_t size;
    assert_int_equal(sandbox_run(box, "xwd -silent -id %lu -out screen.xwd", window), 0);
    uint8_t *dump = read_bytes("screen.xwd", &size);
    const uint8_t *pixels = dump + big_endian(dump + HEADER_BYTES_AT) +
                            big_endian(dump + COLOUR_COUNT_AT) * COLOUR_BYTES;
    const size_t row_bytes = big_endian(dump + ROW_BYTES_AT), pixel_bytes = row_bytes / SIDE_PX;
    bool lit = false;
    for (size_t y = (size_t)(low.y * SIDE_PX); y < (size_t)(high.y * SIDE_PX); y++) {
        for (size_t x = (size_t)(low.x * SIDE_PX); x < (size_t)(high.x * SIDE_PX); x++) {
            lit |= pixels[y * row_bytes + x * pixel_bytes + 1] > BRIGHT;
        }
    }
    free(dump);
    return lit;
}

static void the_ship_fires_when_a_key_is_pressed(void **state)
{
    const point_t ship[] = { { 0.46f, 0.46f }, { 0.54f, 0.54f } };
    const point_t ahead[] = { { 0.49f, 0.32f }, { 0.51f, 0.43f } };
    sandbox_t *box = *state;
    sandbox_start_display(box);
    // In these rules the rocks start far away and creep.
    const pid_t game = sandbox_start(box, "log",
                                     "$BEAMCADE play asteroids --rules stages --seed 1 --sound off "
                                     "--refresh 50 --window %dx%d --stats stats.json",
                                     SIDE_PX, SIDE_PX);
    const unsigned long window = sandbox_focus_window(box);
    AWAIT(is_lit(box, window, ship[0], ship[1]));
    assert_false(is_lit(box, window, ahead[0], ahead[1]));

    assert_int_equal(sandbox_run(box, "xdotool keydown space"), 0);
    AWAIT(is_lit(box, window, ahead[0], ahead[1]));
    assert_int_equal(sandbox_run(box, "xdotool keyup space"), 0);
    assert_int_equal(sandbox_stop(box, game, SIGTERM), 0);
    assert_contains(sandbox_text(box, "stats.json"), "\"render_ms_p50\"");

    // By the game's own time, no rock can have drifted there yet.
    const char *const frames = "\"frames\":";
    assert_contains(box->output, frames);
    assert_in_range(strtol(strstr(box->output, frames) + strlen(frames), NULL, 10), 1,
                    50 * FIRST_ROCK_S);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_ship_fires_when_a_key_is_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
