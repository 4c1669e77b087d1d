#include "tests/support/test.h"

#include <float.h>
#include <stdlib.h>

#include "base/array.h"
#include "output/audio/mixer.h"
#include "vector/geometry.h"

enum { RATE_HZ = 48000, BLOCK = RATE_HZ / 200 };

typedef struct {
    note_player_t player;
    float heard[RATE_HZ];
    size_t count;
} listener_t;

static int setup(void **state)
{
    listener_t *listener = calloc(1, sizeof *listener);
    *state = listener;
    return listener && note_player_init(&listener->player, RATE_HZ) ? 0 : -1;
}

static int teardown(void **state)
{
    listener_t *listener = *state;
    note_player_free(&listener->player);
    free(listener);
    return 0;
}

#define NOTE_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

static size_t place_of(double time_s)
{
    return (size_t)lround(time_s * RATE_HZ);
}

static void add(listener_t *listener, note_t note)
{
    note_player_add(&listener->player, &note);
}

static void listen_until(listener_t *listener, double time_s)
{
    for (; listener->count < place_of(time_s); listener->count++) {
        if (listener->count % BLOCK == 0) {
            note_player_begin_block(&listener->player);
        }
        listener->heard[listener->count] = note_player_next(&listener->player);
    }
}

static double rms(const float *samples, double from_s, double to_s)
{
    double sum = 0;
    for (size_t i = place_of(from_s); i < place_of(to_s); i++) {
        sum += samples[i] * samples[i];
    }
    return sqrt(sum / (double)(place_of(to_s) - place_of(from_s)));
}

// The amplitude at one frequency, through a Hann window.
static double amplitude(const listener_t *listener, double pitch_hz, double from_s, double to_s)
{
    const size_t count = place_of(to_s - from_s);
    double along = 0, across = 0;
    for (size_t i = 0; i < count; i++) {
        const double window = 1 - cos(2 * PI * (double)i / (double)count);
        const double value = window * listener->heard[place_of(from_s) + i];
        along += value * cos(2 * PI * pitch_hz * (double)i / RATE_HZ);
        across += value * sin(2 * PI * pitch_hz * (double)i / RATE_HZ);
    }
    return 2 * hypot(along, across) / (double)count;
}

static float steepest_step(const listener_t *listener)
{
    float steepest = fabsf(listener->heard[0]);
    for (size_t i = 1; i < listener->count; i++) {
        steepest = fmaxf(steepest, fabsf(listener->heard[i] - listener->heard[i - 1]));
    }
    return steepest;
}

static void a_note_waits_sounds_dies_down_and_ends(void **state)
{
    listener_t *listener = *state;
    add(listener, (note_t){ WAVE_SINE, 100, 100, 0.3025f, 1, .delay_s = 0.1f });
    listen_until(listener, 0.5);
    assert_true(rms(listener->heard, 0, 0.1) == 0);
    assert_between(rms(listener->heard, 0.1, 0.11), 0.3, 0.36);
    assert_between(rms(listener->heard, 0.37, 0.38), 0.06, 0.1);
    assert_true(rms(listener->heard, 0.4025, 0.5) == 0);
    assert_between(steepest_step(listener), 0, 0.01);
    assert_int_equal(listener->player.voice_count, 0);
}

static void a_slide_passes_the_octave_between_at_half_time(void **state)
{
    listener_t *listener = *state;
    add(listener, (note_t){ WAVE_TRIANGLE, 500, 2000, 1, .volume = 1 });
    listen_until(listener, 0.6);
    assert_between(amplitude(listener, 1000, 0.49, 0.51), 0.15, 0.25);
    assert_between(amplitude(listener, 1250, 0.49, 0.51), 0, 0.005);
}

static void a_high_square_has_its_harmonics_and_no_aliases(void **state)
{
    listener_t *listener = *state;
    add(listener, (note_t){ WAVE_SQUARE, 7000, 7000, 10, .volume = 1 });
    listen_until(listener, 0.2);
    assert_near(amplitude(listener, 21000, 0.1, 0.2), amplitude(listener, 7000, 0.1, 0.2) / 3,
                1e-3);
    assert_between(amplitude(listener, RATE_HZ - 5 * 7000, 0.1, 0.2), 0, 1e-5);
    assert_between(amplitude(listener, 7 * 7000 - RATE_HZ, 0.1, 0.2), 0, 1e-5);
}

static void a_harmonic_that_slides_out_of_range_does_not_click(void **state)
{
    listener_t *listener = *state;
    add(listener, (note_t){ WAVE_SQUARE, 7000, 9000, 0.2f, .volume = 1 });
    listen_until(listener, 0.2);
    for (int ms = 20; ms < 180; ms += 2) {
        assert_between(amplitude(listener, 2000, ms / 1e3, (ms + 4) / 1e3), 0, 2e-5);
    }
}

static void half_volume_in_the_mixer_is_about_as_loud_as_a_shot(void **state)
{
    listener_t *listener = *state;
    mixer_t mixer = { .volume = 1 };
    assert_true(mixer_init(&mixer, 8000));
    mixer_trigger(&mixer, EFFECT_SHOT);
    mixer_play(&mixer, listener->heard, 2000);
    const double shot = rms(listener->heard, 0, 0.02);
    for (wave_t wave = WAVE_SINE; wave <= WAVE_NOISE; wave++) {
        note_player_add(&mixer.notes, &(note_t){ wave, 440, 440, 0.2f, .volume = 0.5f });
        mixer_play(&mixer, listener->heard, 2000);
        assert_between(rms(listener->heard, 0, 0.02) / shot, 0.6, 1.6);
    }
    mixer_free(&mixer);
}

static void the_oldest_note_gives_way_without_a_click(void **state)
{
    listener_t *listener = *state;
    add(listener, (note_t){ WAVE_SINE, 50, 50, 10, .volume = 1 });
    for (int i = 1; i < MAX_NOTES; i++) {
        add(listener, (note_t){ WAVE_SINE, 1000, 1000, 1, 1, .delay_s = 5 });
    }
    add(listener, (note_t){ WAVE_SINE, 1000, 1000, 1, .volume = 0 });
    listen_until(listener, 0.105);
    assert_true(listener->heard[listener->count - 1] > 0.45f);
    add(listener, (note_t){ WAVE_SINE, 100, 100, 1, 1, .delay_s = 0.1f });
    listen_until(listener, 0.3);
    assert_true(rms(listener->heard, 0.121, 0.2) == 0);
    assert_true(amplitude(listener, 100, 0.21, 0.3) > 0.4);
    assert_between(steepest_step(listener), 0, 0.01);
}

static void the_newest_of_a_flood_is_heard(void **state)
{
    listener_t *listener = *state;
    for (int block = 1; block <= 7; block++) {
        for (int i = 0; i < 100; i++) {
            add(listener, (note_t){ WAVE_SINE, 200, 200, 10, .volume = 0.01f });
        }
        listen_until(listener, block * 0.005);
    }
    for (int i = 0; i < 500; i++) {
        add(listener, (note_t){ WAVE_SINE, 200, 200, 10, 1, .delay_s = 5 });
    }
    add(listener, (note_t){ WAVE_SINE, 1000, 1000, 10, .volume = 1 });
    listen_until(listener, 0.2);
    assert_true(amplitude(listener, 1000, 0.1, 0.2) > 0.45);
    assert_between(amplitude(listener, 200, 0.1, 0.2), 0, 1e-4);
}

static float any_value(uint64_t *seed, float usual)
{
    static const float WILD[] = { NAN, INFINITY, -INFINITY, FLT_MAX, FLT_TRUE_MIN,
                                  0,   -1,       1e-5f,     1e-3f };
    const size_t choice = (size_t)random_between(seed, 0, 27);
    return choice < COUNT_OF(WILD) ? WILD[choice] : random_between(seed, 0, usual);
}

TEST(any_notes_at_any_rate_stay_bounded_and_end)
{
    static const uint32_t RATES_HZ[] = { 100, 2000, 44100 };
    uint64_t seed = 1;
    for (size_t r = 0; r < COUNT_OF(RATES_HZ); r++) {
        note_player_t player;
        assert_true(note_player_init(&player, RATES_HZ[r]));
        for (int block = 0; block < 400; block++) {
            note_t note = { .wave = (wave_t)(int)random_between(&seed, -2, 6) };
            note.from_hz = any_value(&seed, 25000);
            note.to_hz = any_value(&seed, 500);
            note.length_s = any_value(&seed, 0.1f);
            note.volume = any_value(&seed, 2);
            note.delay_s = any_value(&seed, 0.05f);
            note_player_add(&player, &note);
            note_player_begin_block(&player);
            for (int i = 0; i < 100; i++) {
                assert_between(note_player_next(&player), -MAX_NOTES, MAX_NOTES);
            }
        }
        for (size_t i = 0; i < player.voice_count; i++) {
            assert_between(player.voices[i].wait, 0, 10 * RATES_HZ[r]);
            assert_between(player.voices[i].left, 0, 10 * RATES_HZ[r]);
        }
        note_player_free(&player);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NOTE_TEST(a_note_waits_sounds_dies_down_and_ends),
        NOTE_TEST(a_slide_passes_the_octave_between_at_half_time),
        NOTE_TEST(a_high_square_has_its_harmonics_and_no_aliases),
        NOTE_TEST(a_harmonic_that_slides_out_of_range_does_not_click),
        NOTE_TEST(half_volume_in_the_mixer_is_about_as_loud_as_a_shot),
        NOTE_TEST(the_oldest_note_gives_way_without_a_click),
        NOTE_TEST(the_newest_of_a_flood_is_heard),
        cmocka_unit_test(any_notes_at_any_rate_stay_bounded_and_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
