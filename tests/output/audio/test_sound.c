// A run's sound on its way to files and to spare channels, with no device.
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

#include "output/audio/spare_channels.h"

enum { RATE_HZ = SOUND_TRACK_RATE_HZ, LENGTH = 4 * RATE_HZ };

typedef struct {
    sound_t *sound;
    float (*stereo)[2];
    size_t count;
} take_t;

static take_t begin_take(void)
{
    const take_t take = { sound_new(true), calloc(LENGTH + SOUND_TRACK_BLOCK, sizeof(float[2])),
                          0 };
    assert_true(take.sound && take.stereo);
    return take;
}

static void move_to(take_t *take, size_t place, bool is_end)
{
    size_t count;
    do {
        count = sound_take_track(take->sound, (double)place / RATE_HZ, is_end,
                                 take->stereo[take->count]);
        take->count += count;
    } while (count > 0);
}

static void end_take(take_t *take)
{
    sound_close(take->sound);
    free(take->stereo);
}

static size_t next_refresh(uint64_t *seed, size_t place)
{
    const size_t next = place + (size_t)random_between(seed, RATE_HZ / 240.0f, RATE_HZ / 11.0f);
    return next < LENGTH ? next : LENGTH;
}

static float music_at(size_t place)
{
    return (float)(place % 1000) / 2000;
}

static void write_music(take_t *take, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        sound_write_track(take->sound, (float[]){ music_at(i), -music_at(i) }, 1);
    }
}

TEST(music_is_recorded_exactly_at_any_refreshes_whether_it_comes_early_or_late)
{
    uint64_t seed = 5;
    for (int trial = 0; trial < 4; trial++) {
        const bool is_late = trial % 2;
        take_t take = begin_take();
        write_music(&take, 0, 1);
        for (size_t place = 1; place < LENGTH;) {
            const size_t next = next_refresh(&seed, place);
            move_to(&take, is_late ? next : place, false);
            write_music(&take, place, next);
            place = next;
        }
        move_to(&take, LENGTH, true);
        assert_int_equal(take.count, LENGTH);
        for (size_t i = 0; i < LENGTH; i++) {
            assert_true(take.stereo[i][0] == music_at(i) && take.stereo[i][1] == -music_at(i));
        }
        end_take(&take);
    }
}

TEST(an_effect_is_recorded_at_the_signals_time_and_the_volume_does_not_change_it)
{
    take_t take = begin_take();
    sound_set_volume(take.sound, 0);
    move_to(&take, 3 * RATE_HZ, false);
    sound_play(take.sound, EFFECT_SHOT);
    move_to(&take, LENGTH, true);
    size_t first = 0;
    while (first < LENGTH && take.stereo[first][0] == 0) {
        first++;
    }
    assert_in_range(first, 3 * RATE_HZ, 3 * RATE_HZ + 10);
    end_take(&take);
}

static float peak_on_spare_channel(float volume)
{
    enum { COUNT = 3000, WIDTH = 3 };
    sound_t *sound = sound_new(false);
    sound_set_volume(sound, volume);
    assert_true(sound_hold(sound, RATE_HZ));
    sound_play(sound, EFFECT_SHOT);
    float channels[COUNT][WIDTH];
    for (size_t i = 0; i < COUNT; i++) {
        channels[i][0] = channels[i][1] = 0.75f;
    }
    spare_channels_fill((spare_channels_t){ 2, 2 }, sound, channels[0], COUNT, WIDTH);
    float peak = 0;
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(channels[i][0] == 0.75f && channels[i][1] == 0.75f);
        peak = fmaxf(peak, fabsf(channels[i][2]));
    }
    sound_close(sound);
    sound_release(sound);
    return peak;
}

TEST(the_volume_scales_a_spare_channel_and_never_the_beam)
{
    const float full = peak_on_spare_channel(1);
    assert_true(full > 0.1f);
    assert_near(peak_on_spare_channel(0.5f), full / 2, 1e-6);
    assert_true(peak_on_spare_channel(0) == 0);
}

TEST(spare_channels_are_whole_numbers_that_the_beam_leaves_free)
{
    const rig_t rig = test_rig("scope", "channels=x y - z");
    spare_channels_t spare;
    problem_t problem;
    assert_true(spare_channels_parse(&spare, "channels:6,3", &rig, &problem));
    assert_true(spare.left == 5 && spare.right == 2);
    assert_int_equal(spare_channels_width(spare, &rig), 6);
    const char *const refused[] = { "channels:",      "channels:0",
                                    "channels:33",    "channels:3,",
                                    "channels:3,5,6", "channels:-3",
                                    "channels:3.0",   "channels:3,4",
                                    "channels:1",     "channels:18446744073709551619" };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(spare_channels_parse(&spare, refused[i], &rig, &problem));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_is_recorded_exactly_at_any_refreshes_whether_it_comes_early_or_late),
        cmocka_unit_test(
            an_effect_is_recorded_at_the_signals_time_and_the_volume_does_not_change_it),
        cmocka_unit_test(the_volume_scales_a_spare_channel_and_never_the_beam),
        cmocka_unit_test(spare_channels_are_whole_numbers_that_the_beam_leaves_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
