// The program, through real PortAudio, into virtual sound cards.
#include "tests/support/sound_card.h"

#include <signal.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vector/model/picture_error.h"

enum { RATE_HZ = 48000, FRAME = RATE_HZ / 50, FRAMES_JUDGED = 8, LASER_CHANNELS = 6 };
enum { LEAD_IN = 96 }; // samples in which the beam comes from the centre, where silence leaves it

#define SHOW_TRIANGLE "$BEAMCADE show triangle.vec --rate 48000 --refresh 50 "

static const point_t CORNERS[] = { { -0.7f, -0.5f }, { 0.8f, -0.2f }, { -0.1f, 0.6f } };

static void write_triangle(void)
{
    write_text("triangle.vec", "-0.7 -0.5 0.8 -0.2\n0.8 -0.2 -0.1 0.6\n-0.1 0.6 -0.7 -0.5\n");
}

// Where a refresh's worth of samples next comes without the silence that a sound server puts in
// when it is kept waiting. It is past the end if there is no such place.
static size_t find_unbroken(const recording_t *got, size_t start)
{
    for (size_t i = start; i < start + FRAME && i < got->count; i++) {
        if (got->values[2 * i] == 0 && got->values[2 * i + 1] == 0) {
            start = i + 1 + LEAD_IN;
        }
    }
    return start;
}

static bool holds_enough(const char *path, size_t start)
{
    const recording_t got = recording_load(path, 2);
    size_t end = start;
    for (size_t frame = 0; frame < FRAMES_JUDGED; frame++) {
        end = find_unbroken(&got, end) + FRAME;
    }
    free(got.values);
    return end <= got.count;
}

// Waits for some refreshes of a stereo recording from `start` on. Returns how badly the worst of
// them shows the triangle.
static double triangle_error(const char *path, size_t start)
{
    AWAIT(holds_enough(path, start));
    const rig_t rig = test_rig("scope", "rate=48000;refresh=50");
    display_list_t list = { 0 };
    display_list_add_stroke(&list, CORNERS, COUNT_OF(CORNERS), true,
                            (pen_t){ .colour = colour_grey(1) });
    const recording_t got = recording_load(path, 2);
    rig_model_t model;
    assert_true(rig_model_init(&model, &rig));
    double worst = 0;
    for (size_t frame = 0; frame < FRAMES_JUDGED; frame++) {
        start = find_unbroken(&got, start);
        beam_sample_t samples[LEAD_IN + FRAME];
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            const float *values = got.values + 2 * (start - LEAD_IN + i);
            samples[i] = (beam_sample_t){ { values[0], values[1] }, colour_grey(1) };
        }
        start += FRAME;
        beam_path_t beam;
        picture_score_t score = { 0 };
        assert_true(rig_model_run(&model, samples, LEAD_IN, &beam));
        assert_true(rig_model_run(&model, samples + LEAD_IN, FRAME, &beam));
        assert_true(picture_score(&list, &beam, &score));
        worst = fmax(worst, score.error);
    }
    rig_model_free(&model);
    display_list_free(&list);
    free(got.values);
    return worst;
}

static void assert_shows_triangle(const char *path)
{
    assert_between(triangle_error(path, LEAD_IN), 0, 0.05);
}

static void the_card_gets_the_picture_for_as_long_as_was_asked(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    file_card_make("card.f32");
    assert_int_equal(sandbox_run(box, SHOW_TRIANGLE "--out audio --seconds 0.5"), 0);
    assert_contains(box->output, "\"default\" (ALSA), 2 channels at 48000 Hz");
    assert_shows_triangle("card.f32");
    const recording_t got = recording_load("card.f32", 2);
    assert_true(got.count >= RATE_HZ / 2);
    assert_in_range(recording_longest_rest(&got), 0, FRAME / 20);
    free(got.values);
}

static void devices_are_listed_and_refused_without_the_libraries_noise(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    write_text("alsa.conf",
               "pcm.!default { type null }\npcm.broken { type absent }\n"
               "pcm.pair { type multi; slaves.a { pcm { type null }; channels 2 }\n"
               "bindings.0 { slave a; channel 0 }; bindings.1 { slave a; channel 1 } }\n");
    assert_int_equal(sandbox_run(box, "$BEAMCADE devices"), 0);
    assert_contains(box->output, "pair (ALSA): 2 channels out, 2 in; rates 44100 48000");
    assert_true(!strstr(box->output, "ALSA lib") && !strstr(box->output, "jack"));

    const char *const cases[][2] = { { "--out audio:motu", "matches \"motu\"" },
                                     { "--out audio:a", "ambiguous" },
                                     { "--out audio:pair --profile scope-z", "3 channels" } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(sandbox_run(box, SHOW_TRIANGLE "--seconds 1 %s", cases[i][0]), 1);
        assert_contains(box->output, cases[i][1]);
        assert_true(!strstr(box->output, "Expression") && !strstr(box->output, "opened"));
    }
}

static void the_picture_returns_when_a_killed_server_does(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    const pid_t server = pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "beam", 2, RATE_HZ, "before.f32");
    const pid_t program = sandbox_start(box, "log", SHOW_TRIANGLE "--out audio:beam");
    assert_shows_triangle("before.f32");

    sandbox_stop(box, server, SIGKILL);
    sandbox_await(box, "log", "lost device \"beam\"");
    pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "beam", 2, RATE_HZ, "after.f32");
    sandbox_await(box, "log", "reconnected");
    assert_shows_triangle("after.f32");
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
}

static void a_frozen_server_is_reported_and_holds_up_neither_return_nor_quitting(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    const pid_t server = pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "beam", 2, RATE_HZ, "card.f32");
    const pid_t program = sandbox_start(box, "log", SHOW_TRIANGLE "--out audio");
    recording_await("card.f32", 2, FRAME);
    sandbox_suspend(server);
    sandbox_await(box, "log", "stopped responding");
    kill(server, SIGCONT);
    sandbox_await(box, "log", "reconnected");

    // The server stays frozen, so a program that waited for it would never end.
    sandbox_suspend(server);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    kill(server, SIGCONT);
}

static void a_jack_server_refuses_a_wrong_rate_and_its_death_does_not_stop_quitting(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    const pid_t server = sandbox_start(
        box, "jack.log", "jackd -r -S -n $JACK_DEFAULT_SERVER -d dummy -r 48000 -p 512 -C 0 -P 2");
    assert_int_equal(
        sandbox_run(box, "until $BEAMCADE devices | grep -q system; do sleep 0.05; done"), 0);
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE show triangle.vec --out audio:system --rate 96000"), 1);
    assert_contains(box->output, "no rate of 96000 Hz; give --rate one of 48000 Hz");

    const pid_t program = sandbox_start(box, "log", SHOW_TRIANGLE "--out audio:system");
    // So soon that the stream has not started, which is when PortAudio would abort on closing it.
    sandbox_await(box, "log", "opened");
    sandbox_stop(box, server, SIGTERM);
    sandbox_await(box, "log", "lost device \"system\"");
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    sandbox_run(box, "rm -f /dev/shm/jack_sem.*_${JACK_DEFAULT_SERVER}_*");
}

static bool is_lit(const recording_t *recording, size_t index)
{
    const float *values = recording->values + index * LASER_CHANNELS;
    return values[2] != 0 || values[3] != 0 || values[4] != 0 || values[5] != 0;
}

static void a_laser_on_six_channels_ends_dark_on_every_signal(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    pulse_cards_start(box, LASER_CHANNELS, RATE_HZ);
    const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGSTOP, SIGKILL };
    for (size_t s = 0; s < COUNT_OF(signals); s++) {
        remove("card.f32");
        const pid_t recorder = pulse_record(box, "beam", LASER_CHANNELS, RATE_HZ, "card.f32");
        const pid_t program = sandbox_start(
            box, "log",
            SHOW_TRIANGLE "--out audio --profile laser --arm --set 'channels=x y r g b z'");
        recording_await("card.f32", LASER_CHANNELS, 5 * FRAME);
        const bool orderly = signals[s] != SIGSTOP && signals[s] != SIGKILL;
        if (orderly) {
            assert_int_equal(sandbox_stop(box, program, signals[s]), 0);
        } else {
            kill(program, signals[s]);
        }
        recording_await_silence("card.f32", LASER_CHANNELS, RATE_HZ / 5);
        sandbox_stop(box, recorder, SIGTERM);
        if (!orderly) {
            sandbox_stop(box, program, SIGKILL);
        }
        const recording_t got = recording_load("card.f32", LASER_CHANNELS);
        size_t lit = 0;
        for (size_t i = 0; i < got.count; i++) {
            lit += is_lit(&got, i);
        }
        assert_true(lit > FRAME);
        assert_false(is_lit(&got, 0));
        assert_false(orderly && is_lit(&got, got.count - 1));
        free(got.values);
    }
}

static void effects_go_to_their_own_card_or_nowhere(void **state)
{
    sandbox_t *box = *state;
    pulse_cards_start(box, LASER_CHANNELS, RATE_HZ);
    pulse_record(box, "speakers", 2, 44100, "speakers.f32");
    const pid_t recorder = pulse_record(box, "beam", LASER_CHANNELS, RATE_HZ, "beam.f32");
    // The picture keeps off the first two channels, where stereo sound would land.
    const char *const demo = "$BEAMCADE play asteroids --demo --seed 1 --out audio:beam "
                             "--set 'channels=- - x y - -'";
    assert_int_equal(sandbox_run(box, "%s --seconds 2 --sound default", demo), 0);
    assert_contains(box->output, "sound is off");
    const pid_t program = sandbox_start(box, "log", "%s --sound speakers", demo);
    recording_await("speakers.f32", 2, 10000);
    assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
    sandbox_stop(box, recorder, SIGTERM);

    const recording_t got = recording_load("beam.f32", LASER_CHANNELS);
    assert_true(got.count > RATE_HZ);
    assert_int_equal(recording_longest_rest(&got), got.count - 1);
    free(got.values);
}

static void a_scripts_note_is_heard_at_its_pitch(void **state)
{
    enum { SPEAKERS_HZ = 44100, PITCH_HZ = 441, COUNT = 10000 };
    static const char *const COMMANDS[] = { "show s.lua", "play s.lua --demo" };
    sandbox_t *box = *state;
    pulse_cards_start(box, 2, RATE_HZ);
    write_text("s.lua", "function draw() beam.circle(0, 0, 1) end function update()\n"
                        "if beam.time() % 1 == 0.25 then beam.sound('sine', 441, 0.9) end end");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *heard = i == 0 ? "drawing.f32" : "game.f32";
        const pid_t recorder = pulse_record(box, "speakers", 2, SPEAKERS_HZ, heard);
        const pid_t program = sandbox_start(
            box, "log", "$BEAMCADE %s --out audio:beam --sound speakers", COMMANDS[i]);
        recording_await(heard, 2, COUNT);
        assert_int_equal(sandbox_stop(box, program, SIGTERM), 0);
        sandbox_stop(box, recorder, SIGTERM);

        // The sound server may put silence in, so the periods are counted one by one.
        const recording_t got = recording_load(heard, 2);
        size_t periods = 0, last_rise = 0;
        for (size_t k = 1; k < got.count; k++) {
            if (got.values[2 * k - 2] < 0 && got.values[2 * k] >= 0) {
                periods += labs((long)(k - last_rise) - SPEAKERS_HZ / PITCH_HZ) <= 1;
                last_rise = k;
            }
        }
        assert_true(periods >= 3);
        free(got.values);
    }
}

static void xy_audio_reaches_the_card_bit_for_bit(void **state)
{
    sandbox_t *box = *state;
    enum { COUNT = 3000 };
    float values[2 * COUNT];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = random_between(&seed, -1, 1);
    }
    SF_INFO info = { .samplerate = 44100,
                     .channels = 2,
                     .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    SNDFILE *file = sf_open("music.wav", SFM_WRITE, &info);
    sf_writef_float(file, values, COUNT);
    sf_close(file);
    file_card_make("card.f32");
    assert_int_equal(sandbox_run(box, "$BEAMCADE show music.wav --out audio --seconds 0.07"), 0);
    assert_contains(box->output, "44100 Hz");
    const recording_t got = recording_load("card.f32", 2);
    assert_true(got.count >= COUNT);
    assert_memory_equal(got.values, values, sizeof values);
    free(got.values);
}

static void xy_audio_is_heard_on_the_loudspeaker_while_it_is_shown(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    assert_int_equal(sandbox_run(box, SHOW_TRIANGLE "--seconds 0.2 --out music.wav"), 0);
    pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "speakers", 2, RATE_HZ, "speakers.f32");
    sandbox_start(box, "log", "$BEAMCADE show music.wav --out audio:beam --sound speakers");
    // The sound fades in, and may jump while the two devices find their pace.
    double error = INFINITY;
    for (size_t stretch = 1; stretch < 50 && error > 0.05; stretch++) {
        error = triangle_error("speakers.f32", stretch * FRAMES_JUDGED * FRAME);
    }
    assert_between(error, 0, 0.05);
}

static void a_live_input_is_shown_as_it_comes(void **state)
{
    sandbox_t *box = *state;
    write_triangle();
    pulse_cards_start(box, 2, RATE_HZ);
    pulse_record(box, "beam", 2, RATE_HZ, "card.f32");
    sandbox_start(box, "log", SHOW_TRIANGLE "--out audio:beam");
    recording_await("card.f32", 2, FRAME);
    assert_int_equal(
        sandbox_run(box,
                    "$BEAMCADE show audio:loop --rate 48000 --seconds 1 --out heard.wav && "
                    "tail -c %zu heard.wav >heard.f32",
                    sizeof(float) * 2 * RATE_HZ),
        0);
    assert_shows_triangle("heard.f32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_card_gets_the_picture_for_as_long_as_was_asked),
        SANDBOX_TEST(devices_are_listed_and_refused_without_the_libraries_noise),
        SANDBOX_TEST(the_picture_returns_when_a_killed_server_does),
        SANDBOX_TEST(a_frozen_server_is_reported_and_holds_up_neither_return_nor_quitting),
        SANDBOX_TEST(a_jack_server_refuses_a_wrong_rate_and_its_death_does_not_stop_quitting),
        SANDBOX_TEST(a_laser_on_six_channels_ends_dark_on_every_signal),
        SANDBOX_TEST(effects_go_to_their_own_card_or_nowhere),
        SANDBOX_TEST(a_scripts_note_is_heard_at_its_pitch),
        SANDBOX_TEST(xy_audio_reaches_the_card_bit_for_bit),
        SANDBOX_TEST(xy_audio_is_heard_on_the_loudspeaker_while_it_is_shown),
        SANDBOX_TEST(a_live_input_is_shown_as_it_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
