#include "tests/support/test.h"

#include "input/resampler.h"

enum { WIDTH = 3, INPUT_COUNT = 3000, MOST_OUTPUT = 5 * INPUT_COUNT };

typedef struct {
    float values[MOST_OUTPUT][WIDTH];
    size_t count;
} output_t;

// A circle at `tone_hz`, lit for every other hundred samples, fed in pieces of random length.
static void convert(uint32_t from_hz, uint32_t to_hz, double tone_hz, output_t *output)
{
    resampler_t resampler;
    assert_true(resampler_init(&resampler, from_hz, to_hz, WIDTH));
    uint64_t seed = from_hz;
    output->count = 0;
    for (size_t fed = 0, got = 1; got > 0; output->count += got) {
        const size_t wanted = (size_t)random_between(&seed, 1, 300);
        size_t needed = resampler_needs(&resampler, wanted);
        for (; needed > 0 && fed < INPUT_COUNT; needed--, fed++) {
            const double angle = 2 * PI * tone_hz * (double)fed / from_hz;
            const float sample[] = { (float)cos(angle), (float)sin(angle), (float)(fed / 100 % 2) };
            assert_true(resampler_write(&resampler, sample, 1, WIDTH));
        }
        if (needed > 0) {
            assert_true(resampler_end(&resampler));
        }
        got = resampler_read(&resampler, output->values[output->count], wanted);
        assert_true(needed > 0 || got == wanted);
    }
    resampler_free(&resampler);
}

TEST(a_circle_keeps_its_shape_its_timing_and_its_blanking_at_any_rate)
{
    const uint32_t rates[][2] = {
        { 44100, 48000 }, { 48000, 44100 }, { 192000, 30000 }, { 44100, 192000 }, { 48000, 48000 }
    };
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        const double ratio = (double)rates[r][1] / rates[r][0];
        output_t output;
        convert(rates[r][0], rates[r][1], 5000, &output);
        assert_int_equal(output.count, (size_t)ceil(INPUT_COUNT * ratio));
        for (size_t i = output.count / 10; i < output.count * 9 / 10; i++) {
            const double angle = 2 * PI * 5000 * (double)i / rates[r][1];
            assert_near(output.values[i][0], cos(angle), ratio == 1 ? 1e-7 : 5e-4);
            assert_near(output.values[i][1], sin(angle), ratio == 1 ? 1e-7 : 5e-4);
            assert_true(output.values[i][2] == 0 || output.values[i][2] == 1);
            assert_true(output.values[i][2] ==
                        (float)(lround((double)i * rates[r][0] / rates[r][1]) / 100 % 2));
        }
    }
}

TEST(what_the_new_rate_cannot_carry_does_not_fold_back)
{
    output_t output;
    convert(192000, 48000, 30000, &output);
    for (size_t i = output.count / 10; i < output.count * 9 / 10; i++) {
        assert_near(output.values[i][0], 0, 1e-3);
    }
}

TEST(a_still_beam_stays_still_to_the_very_ends)
{
    output_t output;
    convert(44100, 48000, 0, &output);
    for (size_t i = 0; i < output.count; i++) {
        assert_near(output.values[i][0], 1, 1e-6);
    }
}

// Both a ramp in X and the brightness say where in the input a sample comes from.
static void assert_ramp_keeps_time(resampler_t *resampler, size_t input_count, float from_x)
{
    for (size_t i = 0; i < input_count; i++) {
        const float x = from_x + (float)i / (float)input_count;
        assert_true(resampler_write(resampler, (float[]){ x, 0.5f, x }, 1, WIDTH));
    }
    assert_true(resampler_end(resampler));
    const double ratio = (double)resampler->to_hz / resampler->from_hz;
    const double step = 1 / (fmin(ratio, 1) * (double)input_count);
    output_t output;
    const size_t count = resampler_read(resampler, output.values[0], MOST_OUTPUT);
    for (size_t i = 0; i < count; i++) {
        assert_near(output.values[i][0], output.values[i][2], step);
        assert_near(output.values[i][1], 0.5, 1e-6);
    }
    assert_int_equal(count, (size_t)ceil((double)input_count * ratio));
}

TEST(the_furthest_rates_keep_position_and_brightness_together)
{
    resampler_t resampler;
    assert_true(resampler_init(&resampler, 768000, 1000, WIDTH));
    assert_ramp_keeps_time(&resampler, 15361, 0);
    resampler_free(&resampler);
    assert_true(resampler_init(&resampler, 1000, 768000, WIDTH));
    assert_ramp_keeps_time(&resampler, 16, 0);
    resampler_free(&resampler);
}

TEST(after_a_jump_nothing_of_the_old_place_is_left)
{
    resampler_t resampler;
    assert_true(resampler_init(&resampler, 44100, 48000, WIDTH));
    assert_ramp_keeps_time(&resampler, 1000, 0);
    resampler_clear(&resampler);
    assert_ramp_keeps_time(&resampler, 1000, -1);
    resampler_free(&resampler);
}

TEST(a_sample_that_is_no_number_spoils_only_its_neighbours)
{
    resampler_t resampler;
    assert_true(resampler_init(&resampler, 44100, 48000, WIDTH));
    assert_true(resampler_write(&resampler, (float[]){ NAN, INFINITY, 1 }, 1, WIDTH));
    assert_true(resampler_write(&resampler, (float[]){ 0.5f, 0.5f, 1 }, 300, 0));
    float output[100][WIDTH];
    assert_int_equal(resampler_read(&resampler, output[0], 100), 100);
    assert_near(output[99][0], 0.5, 1e-5);
    assert_near(output[99][1], 0.5, 1e-5);
    resampler_free(&resampler);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_keeps_its_shape_its_timing_and_its_blanking_at_any_rate),
        cmocka_unit_test(what_the_new_rate_cannot_carry_does_not_fold_back),
        cmocka_unit_test(a_still_beam_stays_still_to_the_very_ends),
        cmocka_unit_test(the_furthest_rates_keep_position_and_brightness_together),
        cmocka_unit_test(after_a_jump_nothing_of_the_old_place_is_left),
        cmocka_unit_test(a_sample_that_is_no_number_spoils_only_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
