#include "tests/support/sound_card.h"

#include <stdlib.h>
#include <string.h>

#include "engine/calibrate/loopback.h"
#include "engine/calibrate/loopback_analysis.h"

enum { RATE_HZ = 8000, COUNT = 4 * RATE_HZ };

// A card and a cable. A negative gain inverts.
typedef struct {
    double corner_hz, input_corner_hz;
    double gains[LOOPBACK_AXES];
    double latency_s, skew_us, clock_error;
    float noise, hum, clips_at;
    bool crossed, mono, drops_out;
} card_t;

typedef struct {
    double last_in, last_out;
} highpass_t;

static double filter(highpass_t *state, double corner_hz, double value)
{
    const double k = tan(PI * corner_hz / RATE_HZ);
    state->last_out = (value - state->last_in + (1 - k) * state->last_out) / (1 + k);
    state->last_in = value;
    return state->last_out;
}

static float *simulate(const card_t *card)
{
    float *recording = calloc((size_t)COUNT * LOOPBACK_AXES, sizeof *recording);
    assert_non_null(recording);
    const float limit = card->clips_at > 0 ? card->clips_at : 1;
    uint64_t seed = 3;
    for (size_t axis = 0; axis < LOOPBACK_AXES; axis++) {
        highpass_t output = { 0 }, input = { 0 };
        for (size_t i = 0; i < COUNT; i++) {
            const double now_s = (double)i / RATE_HZ * (1 + card->clock_error);
            const double lost_s = card->drops_out && now_s > 3.5 ? 0.013 : 0;
            const double time_s =
                now_s - card->latency_s - lost_s - (double)axis * card->skew_us / 1e6;
            const point_t sent = time_s > 0 ? loopback_signal(time_s) : (point_t){ 0, 0 };
            double value = card->mono ? (sent.x + sent.y) / 2 : axis == 0 ? sent.x : sent.y;
            value = filter(&output, card->corner_hz, card->gains[axis] * value);
            value = filter(&input, card->input_corner_hz, value);
            recording[i * LOOPBACK_AXES + (axis ^ card->crossed)] =
                clampf((float)(value + card->hum * sin(2 * PI * 50 * now_s)), -limit, limit) +
                random_between(&seed, -card->noise, card->noise);
        }
    }
    return recording;
}

static bool measure(const card_t *card, loopback_result_t *result, problem_t *problem)
{
    float *recording = simulate(card);
    const bool measured =
        loopback_analyse(recording, COUNT, RATE_HZ, card->input_corner_hz, result, problem);
    free(recording);
    return measured;
}

static void assert_measures(const card_t *card)
{
    loopback_result_t result;
    problem_t problem;
    if (!measure(card, &result, &problem)) {
        fail_msg("%s", problem.text);
    }
    for (size_t axis = 0; axis < LOOPBACK_AXES; axis++) {
        assert_near(result.axes[axis].highpass_hz, card->corner_hz, 0.1 * card->corner_hz);
        assert_near(result.axes[axis].gain / fabs(card->gains[axis]), 1, 0.02);
        assert_int_equal(result.axes[axis].inverted, card->gains[axis] < 0);
    }
    assert_near(result.skew_us, card->skew_us, 5);
    assert_int_equal(result.crossed, card->crossed);
}

TEST(noisy_cards_of_every_kind_are_measured)
{
    const double corners_hz[] = { 0, 0.5, 1, 2, 3.3, 5, 8, 12, 16, 20 };
    uint64_t seed = 11;
    for (size_t i = 0; i < COUNT_OF(corners_hz); i++) {
        assert_measures(&(card_t){
            .corner_hz = corners_hz[i],
            .gains = { random_between(&seed, 0.4f, 1.3f) * (i % 2 ? 1 : -1.0),
                       random_between(&seed, 0.4f, 1.3f) * (i % 3 ? 1 : -1.0) },
            .latency_s = random_between(&seed, 0, 0.5f),
            .skew_us = random_between(&seed, -300, 300),
            .clock_error = random_between(&seed, -1e-4f, 1e-4f),
            .noise = 0.01f,
            .hum = 0.01f,
            .crossed = i % 4 == 0,
        });
    }
}

TEST(a_known_input_corner_is_taken_out)
{
    assert_measures(&(card_t){ 2, 10, { 1, 1 }, .noise = 0.003f });
    assert_measures(&(card_t){ 12, 3, { 1, -1 }, .noise = 0.003f });
    assert_measures(&(card_t){ 0, 5, { 1, 1 }, .noise = 0.003f });
}

TEST(a_dropout_does_not_spoil_the_result)
{
    assert_measures(&(card_t){ 5, .gains = { 1, 1 }, .noise = 0.003f, .drops_out = true });
}

TEST(a_recording_that_tells_nothing_gets_a_message)
{
    const struct {
        card_t card;
        const char *message;
    } cases[] = {
        { { .gains = { 0, 0 } }, "left channel is silent" },
        { { .gains = { 1, 0 }, .noise = 0.001f }, "right channel is silent" },
        { { .gains = { 0.05, 0.05 }, .noise = 0.1f }, "more noise than signal" },
        { { 5, .gains = { 3.5, 3.5 } }, "clipping" },
        { { 5, .gains = { 100, 100 } }, "clipping" },
        { { 5, .gains = { 1, 1 }, .noise = 0.003f, .clips_at = 0.25f }, "clipping" },
        { { .gains = { 1, 1 }, .mono = true }, "mono" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        loopback_result_t result;
        problem_t problem;
        assert_false(measure(&cases[i].card, &result, &problem));
        assert_contains(problem.text, cases[i].message);
    }
}

TEST(the_test_signal_never_goes_to_a_laser)
{
    rig_t rig = test_rig("laser", "");
    problem_t problem;
    assert_false(loopback_calibrate(&(loopback_desc_t){ 0 }, &rig, &problem));
    assert_contains(problem.text, "scope");
}

static void a_real_loop_through_portaudio_corrects_the_rig(void **state)
{
    sandbox_t *box = *state;
    pulse_cards_start(box, 2, 48000);
    // The right channel comes back at half its level.
    assert_int_equal(sandbox_run(box, "pactl set-source-volume beam.monitor 1.0 0.5"), 0);
    rig_t rig = test_rig("scope", "rate=48000;highpass_hz=7;x_delay_us=40;channels=-x y");
    problem_t problem;
    if (!loopback_calibrate(&(loopback_desc_t){ "beam", .input = "loop" }, &rig, &problem)) {
        fail_msg("%s", problem.text);
    }
    assert_near(rig.scope.highpass_hz, 0, 0);
    assert_near(rig.x.gain, 0.5, 0.01);
    assert_near(rig.y.gain, 1, 0);
    assert_near(rig.x.delay_us, 0, 1);
    assert_false(rig.channels[0].negated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noisy_cards_of_every_kind_are_measured),
        cmocka_unit_test(a_known_input_corner_is_taken_out),
        cmocka_unit_test(a_dropout_does_not_spoil_the_result),
        cmocka_unit_test(a_recording_that_tells_nothing_gets_a_message),
        cmocka_unit_test(the_test_signal_never_goes_to_a_laser),
        SANDBOX_TEST(a_real_loop_through_portaudio_corrects_the_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
