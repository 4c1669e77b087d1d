// Music and the loudspeaker on real PortAudio.
#include "tests/support/sound_card.h"

#include <signal.h>
#include <sndfile.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/thread.h"
#include "engine/sources/music.h"
#include "engine/sources/soundtrack.h"
#include "output/audio/capture.h"
#include "tests/support/art.h"

enum { RATE_HZ = 48000, FILE_RATE_HZ = 8000, TONE_BAND = 4 };

static const double TICK_S = 1.0 / 120;

// A mono 1 kHz at -20 dB, which is 0.9 in its band.
static void write_tone(const char *path, int length_s)
{
    SF_INFO info = { .samplerate = FILE_RATE_HZ,
                     .channels = 1,
                     .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    float second[FILE_RATE_HZ];
    for (int i = 0; i < FILE_RATE_HZ; i++) {
        second[i] = (float)(0.1 * sin(2 * PI * 1000 * i / FILE_RATE_HZ));
    }
    while (length_s-- > 0) {
        sf_writef_float(file, second, FILE_RATE_HZ);
    }
    sf_close(file);
}

static music_t *open_music(const char *name, const source_context_t *context)
{
    problem_t problem;
    music_t *music = music_open(name, context, &problem);
    if (!music) {
        fail_msg("%s", problem.text);
    }
    return music;
}

static sound_t *open_sound(const char *device)
{
    problem_t problem;
    sound_t *sound = sound_new(false);
    assert_non_null(sound);
    assert_true(sound_open_loudspeaker(sound, &(loudspeaker_desc_t){ .device = device }, &problem));
    return sound;
}

static float tone_after(music_t *music, int ticks)
{
    music_levels_t levels = { 0 };
    problem_t problem;
    while (ticks-- > 0) {
        assert_true(music_advance(music, TICK_S, &levels, &problem));
    }
    return levels.bands[TONE_BAND];
}

static bool hears_tone(music_t *music)
{
    return tone_after(music, 2) > 0.8f;
}

static pid_t start_tone(sandbox_t *box)
{
    write_tone("tone.wav", 120);
    return sandbox_start(box, "paplay.log", "paplay -d beam --latency-msec=50 tone.wav");
}

static void a_live_input_falls_silent_while_it_is_away_and_is_never_played(void **state)
{
    const pid_t server = pulse_cards_start(*state, 2, RATE_HZ);
    sound_t *sound = open_sound("speakers");
    const pid_t recorder = pulse_record(*state, "speakers", 2, 44100, "heard.f32");
    const source_context_t context = { .live = true, .sound = sound };
    music_t *music = open_music("audio:loop", &context);
    assert_true(music_length_s(music) == 0);
    start_tone(*state);
    for (int i = 0; i < 20; i++) {
        AWAIT(hears_tone(music));
        clock_sleep_s(2 * TICK_S);
    }
    sandbox_stop(*state, recorder, SIGTERM);
    const recording_t heard = recording_load("heard.f32", 2);
    assert_int_equal(heard.count, 0);
    free(heard.values);
    sound_close(sound);

    sandbox_stop(*state, server, SIGKILL);
    assert_true(tone_after(music, 120) == 0);
    pulse_cards_start(*state, 2, RATE_HZ);
    start_tone(*state);
    AWAIT(hears_tone(music));
    music_close(music);
}

static void a_reader_that_was_away_is_given_nothing_old(void **state)
{
    pulse_cards_start(*state, 2, RATE_HZ);
    capture_t input;
    problem_t problem;
    assert_true(capture_open(&input, "loop", RATE_HZ, &(reporter_t){ 0 }, &problem));
    AWAIT(ring_count(input.ring) > RATE_HZ / 4);
    uint64_t written = input.ring->written;
    capture_catch_up(&input, RATE_HZ / 100, 0.1);
    assert_true(input.ring->read + RATE_HZ / 20 >= written);
    AWAIT(ring_count(input.ring) == input.ring->capacity);
    written = input.ring->written;
    capture_catch_up(&input, RATE_HZ / 100, 0.1);
    assert_true(input.ring->read == written);
    capture_close(&input);
}

static void an_input_paces_a_run_that_is_not_live(void **state)
{
    pulse_cards_start(*state, 2, RATE_HZ);
    start_tone(*state);
    const source_context_t context = { .live = false };
    music_t *music = open_music("audio:loop", &context);
    AWAIT(hears_tone(music));
    // Ticks that did not wait would use up what the input holds, and then hear only silence.
    int heard_count = 0;
    tone_after(music, 130);
    for (int tick = 0; tick < 30; tick++) {
        heard_count += tone_after(music, 1) > 0;
    }
    assert_true(heard_count > 0);
    music_close(music);
}

static void a_mono_input_will_do_and_a_missing_one_is_named(void **state)
{
    (void)state;
    write_text("alsa.conf",
               "pcm.!default { type multi; slaves.a { pcm { type null }; channels 1 }\n"
               "bindings.0 { slave a; channel 0 } }\n");
    const source_context_t context = { .live = true };
    music_t *music = open_music("audio", &context);
    tone_after(music, 30);
    music_close(music);
    problem_t problem;
    assert_null(music_open("audio:harp", &context, &problem));
    assert_contains(problem.text, "cannot listen to audio:harp: ");
}

// The most cycles of 1 kHz that follow each other in the recording.
static int cycles_heard(const char *path, uint32_t rate_hz)
{
    const recording_t heard = recording_load(path, 2);
    int most = 0, cycles = 0;
    size_t last_rise = 0;
    for (size_t i = 1; i < heard.count; i++) {
        assert_true(heard.values[2 * i] == heard.values[2 * i + 1]);
        if (heard.values[2 * i - 2] < 0 && heard.values[2 * i] >= 0) {
            cycles = fabs((double)(i - last_rise) - rate_hz / 1000.0) < 2 ? cycles + 1 : 0;
            most = cycles > most ? cycles : most;
            last_rise = i;
        }
    }
    free(heard.values);
    return most;
}

// As the engine does with a window.
static bool play_until_now(music_t *music, sound_t *sound, double start_s, int *ticks)
{
    const int due = (int)((clock_now_s() - start_s) / TICK_S);
    sound_move_on(sound, due * TICK_S);
    const float level = tone_after(music, due - *ticks);
    *ticks = due;
    sound_follow_beam(sound, start_s);
    return level > 0;
}

static void a_mono_file_is_heard_on_both_sides_at_its_own_pitch(void **state)
{
    pulse_cards_start(*state, 2, RATE_HZ);
    pulse_record(*state, "beam", 2, RATE_HZ, "heard.f32");
    sound_t *sound = open_sound("beam");
    write_tone("tone.wav", 1);
    const source_context_t context = { .live = true, .sound = sound };
    music_t *music = open_music("tone.wav", &context);
    const double start_s = clock_now_s();
    int ticks = 0;
    AWAIT(play_until_now(music, sound, start_s, &ticks) &&
          cycles_heard("heard.f32", RATE_HZ) >= 20);
    music_close(music);
    sound_close(sound);
}

static void make_noise(void *sound)
{
    const float silence[2 * 16] = { 0 };
    music_stream_t stream = { .gain = 1 };
    for (int i = 0; i < 200; i++) {
        sound_play(sound, EFFECT_BLIP);
        sound_play_note(sound, &(note_t){ WAVE_SQUARE, 300, 600, 0.02f, .volume = 0.1f });
        sound_write(sound, &stream, silence, COUNT_OF(silence) / 2);
        if (i % 20 == 0) {
            voice_close(voice_open(sound));
        }
    }
}

static void several_threads_share_the_loudspeaker(void **state)
{
    pulse_cards_start(*state, 2, RATE_HZ);
    pulse_record(*state, "beam", 2, RATE_HZ, "heard.f32");
    sound_t *sound = open_sound("beam");
    thread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        problem_t problem;
        assert_true(thread_start(&threads[i], "noise", make_noise, sound, &problem));
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        thread_join(&threads[i]);
    }
    const note_t note = { WAVE_SINE, 1000, 1000, 10, .volume = 0.5f };
    sound_play_note(NULL, &note);
    sound_play_note(sound, &note);
    AWAIT(cycles_heard("heard.f32", RATE_HZ) >= 20);
    sound_close(sound);
}

static float soundtrack_tone(soundtrack_t *soundtrack, double place_s)
{
    const soundtrack_cue_t cue = { .voice = { place_s, 1, .ends_in_s = INFINITY } };
    music_levels_t levels;
    problem_t problem;
    assert_true(soundtrack_play(soundtrack, &cue, &levels, &problem));
    return levels.bands[TONE_BAND];
}

static void a_live_soundtrack_seeks_outlives_its_file_and_ends_its_own_thread(void **state)
{
    test_source_t test;
    test_source_init(&test, "scope", "");
    test.context.live = true;
    soundtrack_t *soundtrack = soundtrack_open("tone.wav", &test.context, &test.problem);
    AWAIT(soundtrack_tone(soundtrack, 0) == 0 && news_has(&test.news, "cannot read tone.wav"));
    write_tone("tone.wav", 1);
    AWAIT(soundtrack_tone(soundtrack, 0.5) > 0.8f);
    AWAIT(soundtrack_tone(soundtrack, 30) == 0);
    soundtrack_close(soundtrack, false);
    AWAIT(sandbox_run(*state, "grep -qs soundtrack /proc/%d/task/*/comm", getpid()) != 0);
    test_source_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_live_input_falls_silent_while_it_is_away_and_is_never_played),
        SANDBOX_TEST(a_reader_that_was_away_is_given_nothing_old),
        SANDBOX_TEST(an_input_paces_a_run_that_is_not_live),
        SANDBOX_TEST(a_mono_input_will_do_and_a_missing_one_is_named),
        SANDBOX_TEST(a_mono_file_is_heard_on_both_sides_at_its_own_pitch),
        SANDBOX_TEST(several_threads_share_the_loudspeaker),
        SANDBOX_TEST(a_live_soundtrack_seeks_outlives_its_file_and_ends_its_own_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
