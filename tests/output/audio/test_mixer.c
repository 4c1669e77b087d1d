#include "tests/support/test.h"

#include <stdlib.h>

#include "output/audio/mixer.h"

enum { RATE_HZ = 16000, BLOCK = RATE_HZ / 100 };

static int setup(void **state)
{
    *state = calloc(1, sizeof(mixer_t));
    if (!*state || !mixer_init(*state, RATE_HZ)) {
        return -1;
    }
    mixer_set_volume(*state, 1);
    return 0;
}

static int teardown(void **state)
{
    mixer_free(*state);
    free(*state);
    return 0;
}

// Plays so many hundredths of a second, and returns the peak.
static float play(mixer_t *mixer, int blocks)
{
    float stereo[BLOCK * MIXER_CHANNELS], peak = 0;
    while (blocks-- > 0) {
        mixer_play(mixer, stereo, BLOCK);
        for (size_t i = 0; i < COUNT_OF(stereo); i++) {
            peak = fmaxf(peak, fabsf(stereo[i]));
        }
    }
    return peak;
}

static void every_effect_sounds_and_then_stops(void **state)
{
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        mixer_trigger(*state, effect);
        assert_between(play(*state, 150), 0.05, 0.9);
        assert_true(play(*state, 1) == 0);
    }
}

TEST(every_effect_has_a_name_of_its_own)
{
    assert_string_equal(effect_name(EFFECT_ENEMY_SHOT), "enemy_shot");
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        for (effect_t other = 0; other < effect; other++) {
            assert_string_not_equal(effect_name(effect), effect_name(other));
        }
    }
}

static void no_effect_starts_ends_or_loops_with_a_click(void **state)
{
    const mixer_t *mixer = *state;
    for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
        const clip_t *clip = &mixer->clips[effect];
        const float first = clip->samples[0], last = clip->samples[clip->count - 1];
        float steepest = 0;
        for (size_t i = 1; i < clip->count; i++) {
            steepest = fmaxf(steepest, fabsf(clip->samples[i] - clip->samples[i - 1]));
        }
        assert_near(first, clip->held ? last : 0, clip->held ? steepest : 0.002);
        assert_true(clip->held || fabsf(last) < 0.002);
    }
}

static void thrust_goes_on_while_it_is_renewed(void **state)
{
    for (int renewal = 0; renewal < 30; renewal++) {
        mixer_trigger(*state, EFFECT_THRUST);
        play(*state, 8);
        assert_true(play(*state, 2) > 0.02f);
    }
    play(*state, 5);
    assert_true(play(*state, 1) == 0);
}

static void everything_at_once_does_not_clip(void **state)
{
    for (int round = 0; round < VOICES_PER_EFFECT + 1; round++) {
        for (effect_t effect = 0; effect < EFFECT_COUNT; effect++) {
            mixer_trigger(*state, effect);
        }
        assert_between(play(*state, 2), 0.6, 0.99);
    }
    play(*state, 150);
}

static void music_fades_round_a_gap_in_its_queue(void **state)
{
    mixer_t *mixer = *state;
    float last = 0, peak = 0;
    for (int block = 0; block < 8; block++) {
        for (int i = 0; block % 4 < 2 && i < BLOCK - 5; i++) {
            ring_write(&mixer->music, (float[]){ 0.9f, 0.9f }, 1);
        }
        float stereo[BLOCK * MIXER_CHANNELS];
        mixer_play(mixer, stereo, BLOCK);
        for (size_t i = 0; i < COUNT_OF(stereo); i++) {
            assert_near(stereo[i], last, 0.03);
            last = stereo[i];
            peak = fmaxf(peak, last);
        }
    }
    assert_true(peak == 0.9f && last == 0);
}

static void volume_changes_gradually_and_scales_all_that_is_played(void **state)
{
    mixer_t *mixer = *state;
    for (int i = 0; i < 10 * BLOCK; i++) {
        ring_write(&mixer->music, (float[]){ 0.8f, 0.8f }, 1);
    }
    assert_near(play(mixer, 1), 0.8, 1e-6);
    mixer_set_volume(mixer, 0.25f);
    float stereo[3 * BLOCK * MIXER_CHANNELS], last = 0.8f;
    mixer_play(mixer, stereo, COUNT_OF(stereo) / MIXER_CHANNELS);
    for (size_t i = 0; i < COUNT_OF(stereo); i++) {
        assert_between(last - stereo[i], 0, 0.003);
        last = stereo[i];
    }
    assert_near(last, 0.2, 1e-6);
    play(mixer, 10);

    mixer_set_volume(mixer, NAN);
    mixer_trigger(mixer, EFFECT_SHOT);
    note_player_add(&mixer->notes, &(note_t){ WAVE_SQUARE, 440, 440, 0.1f, 1, 0 });
    assert_true(play(mixer, 150) == 0);
    mixer_set_volume(mixer, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_sounds_and_then_stops),
        cmocka_unit_test(every_effect_has_a_name_of_its_own),
        cmocka_unit_test(no_effect_starts_ends_or_loops_with_a_click),
        cmocka_unit_test(thrust_goes_on_while_it_is_renewed),
        cmocka_unit_test(everything_at_once_does_not_clip),
        cmocka_unit_test(music_fades_round_a_gap_in_its_queue),
        cmocka_unit_test(volume_changes_gradually_and_scales_all_that_is_played),
    };
    return cmocka_run_group_tests(tests, setup, teardown);
}
