// A run's sound on its way to files and to spare channels, with no device.
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

#include "output/audio/play_clock.h"
#include "output/audio/spare_channels.h"
#include "tests/support/two_clocks.h"

enum { RATE_HZ = SOUND_TRACK_RATE_HZ, LENGTH = RATE_HZ };

typedef struct {
    sound_t *sound;
    float (*stereo)[2];
    size_t count;
    music_stream_t stream;
} take_t;

static take_t begin_take(void)
{
    const take_t take = { sound_new(true), calloc(LENGTH + SOUND_TRACK_BLOCK, sizeof(float[2])),
                          .stream.gain = 1 };
    assert_true(take.sound && take.stereo);
    return take;
}

static void move_to(take_t *take, size_t place, bool is_end)
{
    sound_move_on(take->sound, (double)place / RATE_HZ);
    size_t count;
    do {
        count = sound_take_track(take->sound, is_end, take->stereo[take->count]);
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
    float stereo[RATE_HZ / 10][2];
    for (size_t i = from; i < to; i++) {
        stereo[i - from][0] = music_at(i);
        stereo[i - from][1] = -music_at(i);
    }
    sound_write(take->sound, &take->stream, stereo[0], to - from);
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
    move_to(&take, RATE_HZ / 2, false);
    sound_play(take.sound, EFFECT_SHOT);
    move_to(&take, LENGTH, true);
    size_t first = 0;
    while (first < LENGTH && take.stereo[first][0] == 0) {
        first++;
    }
    assert_in_range(first, RATE_HZ / 2, RATE_HZ / 2 + 10);
    end_take(&take);
}

static voice_t *open_sine(sound_t *sound, double pitch_hz)
{
    voice_t *voice = voice_open(sound);
    assert_non_null(voice);
    for (int i = 0; i < RATE_HZ / 2; i++) {
        const float value = (float)sin(2 * PI * pitch_hz * i / RATE_HZ);
        voice_write(voice, i, (float[]){ value, value }, 1);
    }
    return voice;
}

TEST(voices_that_add_up_to_too_much_are_turned_down_and_not_clipped)
{
    take_t take = begin_take();
    voice_t *voices[] = { open_sine(take.sound, 100), open_sine(take.sound, 100) };
    for (size_t i = 0; i < COUNT_OF(voices); i++) {
        voice_cue(voices[i], &(voice_cue_t){ .gain = 0.8f, .ends_in_s = INFINITY });
    }
    move_to(&take, RATE_HZ / 5 + RATE_HZ / 400, false);
    voice_close(voices[0]);
    move_to(&take, RATE_HZ / 2, true);
    for (size_t i = RATE_HZ / 50; i < RATE_HZ / 5; i++) {
        assert_near(take.stereo[i][0], sin(2 * PI * 100 * (double)i / RATE_HZ), 0.02);
    }
    // One was closed at its peak, and the other was not cued again.
    for (size_t i = RATE_HZ / 5; i < RATE_HZ / 4; i++) {
        assert_near(take.stereo[i][0], take.stereo[i - 1][0], 0.02);
    }
    assert_true(take.stereo[RATE_HZ / 4 + 100][0] == 0);
    voice_close(voices[1]);
    end_take(&take);
}

TEST(a_loudspeaker_keeps_time_for_hours_at_a_steady_pitch_and_with_no_jump)
{
    for (int ppm = -500; ppm <= 500; ppm += 1000) {
        const sync_figures_t figures = two_clocks_run(&(two_clocks_t){ 3600, ppm, .rate_hz = 100 });
        assert_between(figures.worst_error_ms, 0, 8);
        assert_between(figures.worst_cents, 0, 1);
        assert_int_equal(figures.jumps, 0);
    }
}

TEST(a_loudspeaker_finds_its_place_again_after_gaps_without_a_click)
{
    const sync_figures_t figures = two_clocks_run(
        &(two_clocks_t){ 3, 300, .rate_hz = 44100, .trouble_s = 1, .plays_signal = true });
    assert_between(figures.worst_error_ms, 0, 8);
    assert_between(figures.steepest_step, 0, 0.02);
    assert_int_equal(figures.jumps, 2);
}

TEST(the_play_clock_sees_through_late_calls_and_a_wandering_delay_and_follows_a_gap)
{
    play_clock_t clock = { 0 };
    uint64_t seed = 1;
    for (int call = 0; call < 2000; call++) {
        const double due_s = 100 + call * 0.01 + (call >= 1000 ? 0.05 : 0);
        const double now_s = due_s + fmaxf(0, random_between(&seed, -0.01f, 0.01f));
        const double delay_s = due_s + 0.2 - now_s + 0.03 * sin(call / 30.0);
        const double heard_s = play_clock_heard_s(&clock, now_s, 0.01, delay_s);
        if (call % 1000 > 500) {
            assert_near(heard_s, due_s + 0.2, 0.005);
        }
    }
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
    spare_channels_fill((spare_channels_t){ 2, 2 }, sound, channels[0], COUNT, WIDTH, 0, RATE_HZ);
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
        cmocka_unit_test(voices_that_add_up_to_too_much_are_turned_down_and_not_clipped),
        cmocka_unit_test(a_loudspeaker_keeps_time_for_hours_at_a_steady_pitch_and_with_no_jump),
        cmocka_unit_test(a_loudspeaker_finds_its_place_again_after_gaps_without_a_click),
        cmocka_unit_test(
            the_play_clock_sees_through_late_calls_and_a_wandering_delay_and_follows_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
