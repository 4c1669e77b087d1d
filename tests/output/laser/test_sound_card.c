// What a laser on a sound card gets after the process has been stopped.
#include "output/audio/beam_player.h"
#include "tests/support/test.h"

enum { FRAME = 800, CHANNELS = 5, RED = 2 };

static size_t lit_after_pause(double pause_s)
{
    const rig_t rig = test_rig("laser", "rate=48000");
    beam_sample_t line[FRAME];
    for (size_t i = 0; i < FRAME; i++) {
        line[i] = (beam_sample_t){ { (float)i / FRAME, 0 }, colour_grey(0.2f) };
    }
    beam_player_t player;
    float sent[2 * FRAME][CHANNELS];
    assert_true(beam_player_init(&player, &rig, 0.06));
    beam_player_write(&player, line, FRAME);
    beam_player_play(&player, sent[0], 1, false, 1);
    beam_player_play(&player, sent[0], COUNT_OF(sent), false, 1 + pause_s);
    beam_player_free(&player);

    size_t lit = 0;
    for (size_t i = 0; i < COUNT_OF(sent); i++) {
        lit += sent[i][RED] > 0;
    }
    return lit;
}

TEST(light_that_was_held_up_is_dropped)
{
    assert_int_equal(lit_after_pause(0.06), FRAME);
    assert_int_equal(lit_after_pause(0.2), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(light_that_was_held_up_is_dropped) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
