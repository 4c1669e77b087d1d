// A show's soundtracks, as the track for files gets them.
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/show_player.h"

enum { RATE_HZ = SOUND_TRACK_RATE_HZ, MOST_SAMPLES = 2 * RATE_HZ };

#define SHOW "[show]\nfade = 0\n"
#define ITEM "[item]\nfile = bar.vec\nduration = "

typedef struct {
    show_player_t *player;
    sound_t *sound;
    uint64_t seed;
    double time_s;
    size_t count;
    float heard[MOST_SAMPLES][2];
} take_t;

typedef float shape_t(double time_s);

// It swings fully, and no two places near each other are alike.
static float rough(double time_s)
{
    return (float)(lround(time_s * RATE_HZ) * 7919 % 2001 - 1000) / 1000;
}

static float half_rough(double time_s)
{
    return rough(time_s) / 2;
}

static float tone(double time_s)
{
    return (float)sin(2 * PI * 100 * time_s) / 2;
}

static float steady(double time_s)
{
    (void)time_s;
    return 0.5f;
}

// The signal is on the last of its channels.
static void write_sound(const char *path, shape_t *signal, double length_s, int rate_hz,
                        int channels)
{
    SF_INFO info = { .samplerate = rate_hz,
                     .channels = channels,
                     .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    const long count = lround(length_s * rate_hz);
    float *values = calloc((size_t)(count * channels), sizeof *values);
    assert_true(file && values);
    for (long i = 0; i < count; i++) {
        values[(i + 1) * channels - 1] = signal((double)i / rate_hz);
    }
    sf_writef_float(file, values, count);
    sf_close(file);
    free(values);
}

static take_t *begin_take(const char *show)
{
    take_t *take = calloc(1, sizeof *take);
    assert_non_null(take);
    take->player = show_player_open(show, "scope-z", NULL);
    take->sound = sound_new(true);
    take->player->show_source.context.sound = take->sound;
    return take;
}

static void record(take_t *take, bool is_end)
{
    sound_move_on(take->sound, take->time_s);
    for (size_t count = 1; count > 0; take->count += count) {
        assert_true(take->count + SOUND_TRACK_BLOCK <= MOST_SAMPLES);
        count = sound_take_track(take->sound, is_end, take->heard[take->count]);
    }
}

// In uneven steps, some of which are 0.
static void play_to(take_t *take, double end_s)
{
    while (take->time_s < end_s) {
        record(take, false);
        show_player_draw(take->player, take->time_s);
        const double step_s = fmaxf(0, random_between(&take->seed, -0.005f, 0.025f));
        take->time_s = fmin(take->time_s + step_s, end_s);
    }
}

static void finish(take_t *take, double end_s)
{
    play_to(take, end_s);
    record(take, true);
    show_player_close(take->player);
    sound_close(take->sound);
}

static take_t *take_of(const char *show, double length_s)
{
    take_t *take = begin_take(show);
    finish(take, length_s);
    return take;
}

static const float *heard_at(const take_t *take, double time_s)
{
    return take->heard[sound_place_of(time_s)];
}

// The right channel is the signal from its time `place_s` on.
static void assert_plays(const take_t *take, double from_s, double to_s, shape_t *signal,
                         double place_s, double tolerance)
{
    for (int64_t i = 0; i < sound_place_of(to_s - from_s); i++) {
        const float heard = take->heard[sound_place_of(from_s) + i][1];
        const float meant = signal(place_s + (double)i / RATE_HZ);
        if (fabsf(heard - meant) > tolerance) {
            fail_msg("%g at %.5f s, and not %g", heard, from_s + (double)i / RATE_HZ, meant);
        }
    }
}

static float steepest_step(const take_t *take)
{
    float steepest = 0;
    for (size_t i = 1; i < take->count; i++) {
        steepest = fmaxf(steepest, fabsf(take->heard[i][1] - take->heard[i - 1][1]));
    }
    return steepest;
}

static void a_lone_soundtrack_is_exact_through_items_repeats_and_the_loop(void **state)
{
    (void)state;
    write_sound("a.wav", rough, 0.2, RATE_HZ, 2);
    take_t *take = take_of(SHOW "soundtrack = a.wav\n" ITEM "0.13\n" ITEM "0.27\n", 0.6);
    for (int i = 0; i < 3; i++) {
        assert_plays(take, 0.2 * i, 0.2 * (i + 1), rough, 0, 0);
    }
    free(take);
    take = take_of(SHOW "soundtrack = a.wav\nsoundtrack_repeat = no\n" ITEM "0.3\n", 0.4);
    assert_true(heard_at(take, 0.2)[1] == 0 && heard_at(take, 0.29)[1] == 0);
    assert_plays(take, 0.3, 0.4, rough, 0, 0);
    free(take);
}

static void a_mono_file_at_another_rate_loops_without_a_seam_or_a_click(void **state)
{
    (void)state;
    write_sound("a.wav", tone, 0.2, 11025, 1);
    take_t *take = take_of(SHOW ITEM "0.2\nsoundtrack = a.wav\n", 0.45);
    assert_plays(take, 0.02, 0.45, tone, 0.02, 1e-4);
    assert_true(heard_at(take, 0.102)[0] == heard_at(take, 0.102)[1]);
    free(take);
    take = take_of(SHOW "soundtrack = a.wav\n" ITEM "0.1025\n", 0.2);
    assert_between(steepest_step(take), 0.006, 0.01);
    free(take);
}

static void an_items_own_takes_the_shows_place_to_the_sample(void **state)
{
    (void)state;
    write_sound("a.wav", tone, 0.5, RATE_HZ, 2);
    write_sound("own.wav", half_rough, 0.1, RATE_HZ, 2);
    take_t *take = take_of(SHOW "soundtrack = a.wav\n" ITEM "0.11\n" ITEM
                                "0.1\nsoundtrack = own.wav\n" ITEM "1\n",
                           0.3);
    assert_plays(take, 0, 0.11, tone, 0, 1e-6);
    assert_plays(take, 0.115, 0.21, half_rough, 0.005, 0);
    assert_plays(take, 0.215, 0.3, tone, 0.215, 1e-6);
    free(take);
}

static void soundtracks_crossfade_with_their_items_and_obey_the_volume(void **state)
{
    (void)state;
    write_sound("both.wav", steady, 0.1, RATE_HZ, 1);
    write_sound("right.wav", steady, 0.1, RATE_HZ, 2);
    take_t *take = take_of(SHOW "crossfade = 0.4\n" ITEM "0.4\nsoundtrack = both.wav\n" ITEM
                                "1\nsoundtrack = right.wav\nvolume = 0.5\n",
                           0.9);
    assert_true(heard_at(take, 0.39)[0] == 0.5f);
    assert_near(heard_at(take, 0.6)[0], 0.25, 0.03);
    assert_near(heard_at(take, 0.6)[1], 0.375, 0.03);
    assert_true(heard_at(take, 0.89)[0] == 0 && heard_at(take, 0.89)[1] == 0.25f);
    assert_between(steepest_step(take), 0, 0.02);
    free(take);
}

static void it_follows_a_pause_a_seek_and_a_reload_without_a_click(void **state)
{
    (void)state;
    write_sound("a.wav", tone, 4, 8000, 2);
    take_t *take = begin_take(SHOW "soundtrack = a.wav\n" ITEM "3\n");
    assert_contains(take->player->log, "show.ini:3: note: a.wav lasts 4.0 s, but the playlist");
    transport_t *transport = take->player->source.transport;
    play_to(take, 0.1025);
    transport_ask(transport, (transport_request_t){ .toggles_pause = true });
    play_to(take, 0.2);
    transport_ask(transport, (transport_request_t){ .toggles_pause = true, .seconds = 2.0025 });
    play_to(take, 0.3);
    show_player_save(take->player, SHOW "soundtrack = a.wav\n" ITEM "3.5\n");
    play_to(take, 0.6);
    assert_near(transport_place(transport).length_s, 3.5, 0);
    const double ahead_s =
        transport_place(transport).time_s - seconds_of(take->player->show_source.now_us);
    finish(take, 0.7);
    assert_true(heard_at(take, 0.152)[1] == 0);
    assert_plays(take, 0.21, 0.7, tone, 0.21 + ahead_s, 0.004);
    assert_between(steepest_step(take), 0.006, 0.01);
    free(take);
}

static void values_and_scripts_follow_the_levels_with_no_sound_at_all(void **state)
{
    (void)state;
    write_sound("a.wav", tone, 0.1, 8000, 1);
    write_text("a.lua", "function draw() beam.line(0, 0, beam.level(), 1) end");
    show_player_t *player = show_player_open(
        SHOW
        "soundtrack = a.wav\nsoundtrack_repeat = no\n[item]\nlayers = bar, lua\n"
        "[layer bar]\nfile = bar.vec\nscale = 0.5 to 1 with music\n[layer lua]\nfile = a.lua\n",
        "scope-z", NULL);
    show_player_draw(player, 0);
    const segment_t *loud = show_player_draw(player, 0.08)->segments;
    assert_near(loud[1].to.x, 0.85, 0.02); // 6 dB down, of 40
    assert_near(loud[0].to.x - loud[0].from.x, 0.5 + 0.85 / 2, 0.03);
    const segment_t *quiet = show_player_draw(player, 0.33)->segments;
    assert_near(quiet[1].to.x, 0, 1e-6);
    show_player_close(player);
}

static void bad_files_are_told_with_their_lines_and_fail_a_run_into_files(void **state)
{
    write_text("bad.wav", "no sound");
    assert_int_equal(sandbox_run(*state, "mkfifo pipe.wav"), 0);
    write_text("a.ini", SHOW "soundtrack = bad.wav\n" ITEM "1\nsoundtrack = pipe.wav\n");
    problem_t problem;
    loaded_show_t *loaded = calloc(1, sizeof *loaded);
    assert_true(loaded && loaded_show_read(loaded, "a.ini", &problem));
    show_sound_load(&loaded->sound, &loaded->show, &loaded->errors);
    const line_error_t *errors = loaded->errors.first;
    assert_true(errors[0].line == 3 && errors[1].line == 7);
    assert_contains(errors[0].cause.text, "cannot read bad.wav as audio");
    assert_contains(errors[1].cause.text, "pipe.wav is a pipe");
    show_free(&loaded->show);
    free(loaded);

    write_sound("a.wav", tone, 0.1, 8000, 1);
    show_player_t *player = show_player_open(SHOW "soundtrack = a.wav\n" ITEM "1\n", "scope", NULL);
    assert_int_equal(remove("a.wav"), 0);
    assert_false(player->source.ops->draw(player->source.self, 0, &player->picture, &problem));
    assert_contains(problem.text, "cannot read a.wav");
    show_player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_lone_soundtrack_is_exact_through_items_repeats_and_the_loop),
        SANDBOX_TEST(a_mono_file_at_another_rate_loops_without_a_seam_or_a_click),
        SANDBOX_TEST(an_items_own_takes_the_shows_place_to_the_sample),
        SANDBOX_TEST(soundtracks_crossfade_with_their_items_and_obey_the_volume),
        SANDBOX_TEST(it_follows_a_pause_a_seek_and_a_reload_without_a_click),
        SANDBOX_TEST(values_and_scripts_follow_the_levels_with_no_sound_at_all),
        SANDBOX_TEST(bad_files_are_told_with_their_lines_and_fail_a_run_into_files),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
