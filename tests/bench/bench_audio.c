// Underruns in a minute of play, and the time from a key to the card, on a PulseAudio null sink.
#include "tests/support/sound_card.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"

enum { RATE_HZ = 48000, FRAME = RATE_HZ / 60, PLAY_S = 60, PRESSES = 25 };
enum { SAMPLE_BYTES = 2 * sizeof(float), STILL_FRAMES = 6 };

static const double KEY_TARGET_MS = 45, PATIENCE_S = 60;
static const float SAME = 0.02f;

static double number_after(const char *text, const char *label)
{
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

static void a_minute_of_play(void **state)
{
    sandbox_t *box = *state;
    pulse_cards_start(box, 2, RATE_HZ);
    const pid_t recorder = pulse_record(box, "beam", 2, RATE_HZ, "card.f32");
    const pid_t program = sandbox_start(
        box, "log", "$BEAMCADE play asteroids --demo --out audio --seconds %d --stats stats.json",
        PLAY_S);
    clock_sleep_s(PLAY_S);
    assert_int_equal(sandbox_stop(box, program, 0), 0);
    sandbox_stop(box, recorder, SIGTERM);

    // The server's own underruns are not always flagged, but they always put zeros in.
    const recording_t got = recording_load("card.f32", 2);
    size_t gaps = 0;
    for (size_t i = 0, zeros = 0; i < 2 * got.count; i++) {
        zeros = got.values[i] == 0 ? zeros + 1 : 0;
        gaps += zeros == 16;
    }
    free(got.values);
    printf("audio: %d s of asteroids on a null sink: %.0f underruns, %zu gaps (target 0)\n", PLAY_S,
           number_after(sandbox_text(box, "stats.json"), "\"underruns\":"), gaps);
}

// The card's signal as it comes, with the refresh before it to compare with.
typedef struct {
    FILE *pipe;
    point_t last_frame[FRAME];
    size_t count;
} listener_t;

static bool next_sample_repeats(listener_t *listener)
{
    point_t sample, *before = &listener->last_frame[listener->count++ % FRAME];
    assert_int_equal(fread(&sample, SAMPLE_BYTES, 1, listener->pipe), 1);
    const bool repeats = point_distance(sample, *before) < SAME;
    *before = sample;
    return repeats;
}

static void listen_until_still(listener_t *listener, size_t count)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    for (size_t still = 0; still < count;) {
        assert_true(clock_now_s() < end_s);
        still = next_sample_repeats(listener) ? still + 1 : 0;
    }
}

static void press_pause(FILE *keyboard)
{
    fputs("key p\n", keyboard);
    fflush(keyboard);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A paused game repeats itself, so the first sample that differs is the answer to the key.
static void from_key_to_sample(void **state)
{
    sandbox_t *box = *state;
    sandbox_start_display(box);
    pulse_cards_start(box, 2, RATE_HZ);
    assert_int_equal(mkfifo("card", 0600) | mkfifo("keys", 0600), 0);
    sandbox_start(box, "log", "$BEAMCADE play asteroids --seed 1 --out audio --refresh 60");
    sandbox_focus_window(box);
    sandbox_start(box, "xdotool.log", "xdotool - <keys");
    sandbox_start(box, "parec.log",
                  "parec -d beam.monitor --raw --format=float32le --rate=%d --channels=2 "
                  "--latency-msec=5 >card",
                  RATE_HZ);
    FILE *keyboard = fopen("keys", "w");
    listener_t listener = { .pipe = fopen("card", "rb") };
    assert_true(keyboard && listener.pipe);

    double delays_ms[PRESSES];
    uint64_t seed = 1;
    for (size_t press = 0; press < PRESSES; press++) {
        for (size_t i = 0; i < STILL_FRAMES * FRAME; i++) {
            next_sample_repeats(&listener);
        }
        press_pause(keyboard);
        listen_until_still(&listener, (size_t)(FRAME * random_between(&seed, 20, 23)));
        const double pressed_s = clock_now_s();
        press_pause(keyboard);
        while (next_sample_repeats(&listener)) {
        }
        delays_ms[press] = 1e3 * (clock_now_s() - pressed_s);
    }
    fclose(keyboard);
    fclose(listener.pipe);
    qsort(delays_ms, PRESSES, sizeof *delays_ms, ascending);
    const double device_ms = number_after(sandbox_text(box, "log"), "latency");
    printf("audio: key press to changed sample at 60 Hz: median %.0f ms, worst of %d %.0f ms "
           "(target %.0f; the device reports %.0f)\n",
           delays_ms[PRESSES / 2], PRESSES, delays_ms[PRESSES - 1], KEY_TARGET_MS, device_ms);
}

int main(void)
{
    const struct CMUnitTest benches[] = { SANDBOX_TEST(from_key_to_sample),
                                          SANDBOX_TEST(a_minute_of_play) };
    return cmocka_run_group_tests(benches, NULL, NULL);
}
