#include "tests/support/test.h"

#include <float.h>
#include <stdlib.h>

#include "base/array.h"
#include "input/band_meter.h"
#include "vector/geometry.h"

enum { RATE_HZ = 48000 };

static const double MIDDLES_HZ[MUSIC_BAND_COUNT] = { 60, 125, 250, 500, 1000, 2000, 4000, 9000 };

// The channels are in opposite phase, which a meter of their sum would miss.
static music_levels_t hear(band_meter_t *meter, uint32_t rate_hz, double pitch_hz, double level_db,
                           double length_s)
{
    const double peak = pow(10, level_db / 20);
    for (int i = 0; i < length_s * rate_hz; i++) {
        const float value = (float)(peak * sin(2 * PI * pitch_hz * i / rate_hz));
        band_meter_add(meter, (float[]){ value, -value }, 1);
    }
    return band_meter_levels(meter);
}

static music_levels_t levels_of_tone(uint32_t rate_hz, double pitch_hz, double level_db)
{
    band_meter_t meter = band_meter_make(rate_hz);
    return hear(&meter, rate_hz, pitch_hz, level_db, 0.2);
}

static void assert_silent(music_levels_t levels)
{
    assert_memory_equal(&levels, &(music_levels_t){ 0 }, sizeof levels);
}

TEST(a_tone_fills_its_band_and_leaves_the_distant_ones_empty)
{
    for (int band = 0; band < MUSIC_BAND_COUNT; band++) {
        const music_levels_t levels = levels_of_tone(RATE_HZ, MIDDLES_HZ[band], -8 - 2 * band);
        assert_between(levels.bands[band], 0.98, 1);
        for (int other = 0; other < MUSIC_BAND_COUNT; other++) {
            if (other != band) {
                assert_between(levels.bands[other], 0, abs(other - band) == 1 ? 0.65 : 0.02);
            }
        }
    }
}

TEST(the_scale_is_forty_decibels_at_every_pitch_and_rate)
{
    static const uint32_t RATES_HZ[] = { 8000, 44100, 192000 };
    for (size_t i = 0; i < COUNT_OF(RATES_HZ); i++) {
        assert_near(levels_of_tone(RATES_HZ[i], 1000, -26).bands[4], 0.75, 0.01);
        assert_near(levels_of_tone(RATES_HZ[i], 700, -10).level, 0.75, 0.02);
        assert_near(levels_of_tone(RATES_HZ[i], 60, -30).level, 0.25, 0.02);
    }
    assert_true(levels_of_tone(RATE_HZ, 1000, -41).level == 0);
}

TEST(levels_rise_at_once_and_fall_in_a_seventh_of_a_second)
{
    band_meter_t meter = band_meter_make(RATE_HZ);
    assert_silent(band_meter_levels(&meter));
    assert_true(hear(&meter, RATE_HZ, 1000, 0, 1.0 / 120).level > 0.85f);
    hear(&meter, RATE_HZ, 1000, 0, 0.1);
    assert_near(hear(&meter, RATE_HZ, 0, 0, 0.075).level, 0.5, 0.03);
    assert_true(hear(&meter, RATE_HZ, 0, 0, 0.08).level == 0);
    assert_true(hear(&meter, RATE_HZ, 60, -8, 0.025).bands[0] > 0.7f);
}

TEST(bands_beyond_a_low_rate_stay_empty)
{
    const music_levels_t levels = levels_of_tone(1000, 400, -6);
    assert_true(levels.bands[3] > 0.9f && levels.bands[4] == 0 && levels.bands[7] == 0);
}

TEST(a_steady_offset_is_silence)
{
    band_meter_t meter = band_meter_make(8000);
    for (int i = 0; i < 8000; i++) {
        band_meter_add(&meter, (float[]){ 0.5f, 0.5f }, 1);
    }
    assert_silent(band_meter_levels(&meter));
}

TEST(any_samples_at_any_rate_give_levels_in_range_and_leave_nothing_behind)
{
    static const float WILD[] = { NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN };
    uint64_t seed = 1;
    for (int round = 0; round < 30; round++) {
        const uint32_t rate_hz = (uint32_t)exp2f(random_between(&seed, 0, 14));
        band_meter_t meter = band_meter_make(rate_hz);
        for (int block = 0; block < 20; block++) {
            float stereo[2 * 100];
            for (size_t i = 0; i < COUNT_OF(stereo); i++) {
                const size_t choice = (size_t)random_between(&seed, 0, 30);
                stereo[i] = choice < COUNT_OF(WILD) ? WILD[choice] : random_between(&seed, -1, 1);
            }
            band_meter_add(&meter, stereo, (size_t)random_between(&seed, 0, 100));
            const music_levels_t levels = band_meter_levels(&meter);
            assert_between(levels.level, 0, 1);
            for (size_t i = 0; i < MUSIC_BAND_COUNT; i++) {
                assert_true(isfinite(meter.bands[i].power));
                assert_between(levels.bands[i], 0, 1);
            }
        }
        assert_silent(hear(&meter, rate_hz, 0, 0, 2));
        // Exactly nothing, so no denormal numbers.
        const meter_band_t *band = &meter.bands[2];
        assert_true(rate_hz < 1000 || (band->power == 0 && band->sections[0].state[0][0] == 0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tone_fills_its_band_and_leaves_the_distant_ones_empty),
        cmocka_unit_test(the_scale_is_forty_decibels_at_every_pitch_and_rate),
        cmocka_unit_test(levels_rise_at_once_and_fall_in_a_seventh_of_a_second),
        cmocka_unit_test(bands_beyond_a_low_rate_stay_empty),
        cmocka_unit_test(a_steady_offset_is_silence),
        cmocka_unit_test(any_samples_at_any_rate_give_levels_in_range_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
