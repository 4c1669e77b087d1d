#include "tests/support/sandbox.h"

#include <sndfile.h>

#include "base/array.h"
#include "engine/sources/music.h"

enum {
    RATE_HZ = 11025,
    WAV = SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16
};

static const source_context_t CONTEXT = { 0 };

// A second long: 1 kHz for its first quarter, then silence.
static void write_beep(const char *path, int format, int channels)
{
    SF_INFO info = { .samplerate = RATE_HZ, .channels = channels, .format = format };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < RATE_HZ; i++) {
        const float value = i < RATE_HZ / 4 ? (float)(0.1 * sin(2 * PI * 1000 * i / RATE_HZ)) : 0;
        sf_writef_float(file, (float[]){ value, value, 9 * value }, 1);
    }
    sf_close(file);
}

static music_t *open_music(const char *name)
{
    problem_t problem;
    music_t *music = music_open(name, &CONTEXT, &problem);
    assert_non_null(music);
    return music;
}

static music_levels_t advance(music_t *music, int ticks)
{
    music_levels_t levels = { 0 };
    problem_t problem;
    while (ticks-- > 0) {
        assert_true(music_advance(music, 1.0 / 120, &levels, &problem));
    }
    return levels;
}

static void any_format_and_channel_count_gives_the_same_levels(void **state)
{
    (void)state;
    static const int FORMATS[] = { WAV, FLAC, SF_FORMAT_OGG | SF_FORMAT_VORBIS };
    for (int round = 0; round < 9; round++) {
        write_beep("beep", FORMATS[round / 3], 1 + round % 3);
        music_t *music = open_music("beep");
        assert_near(music_length_s(music), 1, 0);
        for (int pass = 0; pass < 2; pass++) {
            const music_levels_t levels = advance(music, 20);
            assert_near(levels.level, 0.5, 0.02);
            assert_near(levels.bands[4], 0.9, 0.02);
            assert_true(levels.bands[0] == 0);
            assert_true(advance(music, 100).level == 0);
        }
        music_close(music);
    }
}

// A tick is 91.875 samples, and the levels on a falling edge show a slip of one.
static void steps_of_any_size_do_not_drift(void **state)
{
    (void)state;
    write_beep("beep.wav", WAV, 1);
    music_t *music = open_music("beep.wav");
    const float expected = advance(music, 32).level;
    assert_between(expected, 0.1, 0.45);
    assert_near(advance(music, 5 * 120).level, expected, 1e-5);
    uint64_t seed = 1;
    for (int pass = 0; pass < 5; pass++) {
        music_levels_t levels = { 0 };
        for (double left_s = 1; left_s > 0;) {
            const double step_s = fmin(left_s, exp2f(random_between(&seed, -20, -1)));
            problem_t problem;
            assert_true(music_advance(music, step_s, &levels, &problem));
            left_s -= step_s;
        }
        assert_near(levels.level, expected, 1e-5);
    }
    music_close(music);
}

static void a_rewound_file_repeats_a_fresh_one_exactly(void **state)
{
    (void)state;
    write_beep("beep.flac", FLAC, 2);
    music_t *fresh = open_music("beep.flac");
    music_t *used = open_music("beep.flac");
    advance(used, 13);
    music_rewind(used);
    for (int tick = 0; tick < 150; tick++) {
        const music_levels_t expected = advance(fresh, 1);
        const music_levels_t levels = advance(used, 1);
        assert_memory_equal(&levels, &expected, sizeof levels);
    }
    music_close(fresh);
    music_close(used);
}

static void a_pipe_is_followed_by_silence(void **state)
{
    write_beep("beep.wav", WAV, 1);
    assert_int_equal(sandbox_run(*state, "mkfifo pipe"), 0);
    sandbox_start(*state, "cp.log", "cp beep.wav pipe");
    music_t *music = open_music("pipe");
    assert_near(advance(music, 20).level, 0.5, 0.02);
    assert_true(advance(music, 120).level == 0);
    music_rewind(music);
    assert_true(advance(music, 20).level == 0);
    music_close(music);
}

static void refusals_name_the_file_and_the_cause(void **state)
{
    static const char *const CASES[][2] = {
        { "lost.wav", "cannot read lost.wav: No such file" },
        { "album", "album is a folder; name a sound file" },
        { "words.txt", "cannot read words.txt as audio" },
        { "empty.wav", "empty.wav holds no samples" },
    };
    assert_int_equal(sandbox_run(*state, "mkdir album"), 0);
    write_text("words.txt", "These are the words of the song.\n");
    SF_INFO info = { .samplerate = RATE_HZ, .channels = 1, .format = WAV };
    sf_close(sf_open("empty.wav", SFM_WRITE, &info));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        problem_t problem;
        assert_null(music_open(CASES[i][0], &CONTEXT, &problem));
        assert_contains(problem.text, CASES[i][1]);
    }
    music_close(NULL);
}

static void damage_is_reported_with_its_place(void **state)
{
    write_beep("beep.flac", FLAC, 2);
    assert_int_equal(
        sandbox_run(*state, "dd if=/dev/zero of=beep.flac bs=1 seek=500 count=99 conv=notrunc"), 0);
    music_t *music = open_music("beep.flac");
    music_levels_t levels;
    problem_t problem = { "" };
    for (int tick = 0; tick < 120 && music_advance(music, 1.0 / 120, &levels, &problem);) {
        tick++;
    }
    assert_contains(problem.text, "beep.flac is damaged at 0.");
    music_close(music);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(any_format_and_channel_count_gives_the_same_levels),
        SANDBOX_TEST(steps_of_any_size_do_not_drift),
        SANDBOX_TEST(a_rewound_file_repeats_a_fresh_one_exactly),
        SANDBOX_TEST(a_pipe_is_followed_by_silence),
        SANDBOX_TEST(refusals_name_the_file_and_the_cause),
        SANDBOX_TEST(damage_is_reported_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
