// Raw ILDA points and X-Y audio on a laser, judged by the program's output.
#include <sndfile.h>

#include "tests/support/sandbox.h"

enum { RATE_HZ = 30000, COUNT = RATE_HZ / 10, CHANNELS = 5 };

typedef struct {
    point_t low, high;
    colour_t brightest;
    size_t on_edge;
} light_t;

static light_t light_of(sandbox_t *box, const char *source, const char *options)
{
    assert_int_equal(sandbox_run(box,
                                 "$BEAMCADE show %s --profile laser --out o.wav --seconds 0.1 %s",
                                 source, options),
                     0);
    float values[COUNT][CHANNELS];
    SF_INFO info = { 0 };
    SNDFILE *file = sf_open("o.wav", SFM_READ, &info);
    assert_int_equal(info.channels, CHANNELS);
    assert_int_equal(sf_readf_float(file, values[0], COUNT), COUNT);
    sf_close(file);

    light_t light = { .low = { INFINITY, INFINITY }, .high = { -INFINITY, -INFINITY } };
    for (size_t i = 0; i < COUNT; i++) {
        const float *v = values[i];
        const colour_t most = light.brightest;
        if (colour_is_lit((colour_t){ v[2], v[3], v[4] })) {
            light.low = (point_t){ fminf(light.low.x, v[0]), fminf(light.low.y, v[1]) };
            light.high = (point_t){ fmaxf(light.high.x, v[0]), fmaxf(light.high.y, v[1]) };
            light.brightest =
                (colour_t){ fmaxf(most.r, v[2]), fmaxf(most.g, v[3]), fmaxf(most.b, v[4]) };
            light.on_edge += fabsf(v[0]) == 1;
        }
    }
    return light;
}

static void write_circle(const char *path, float radius)
{
    SF_INFO info = { .samplerate = RATE_HZ,
                     .channels = 2,
                     .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    for (int i = 0; i < COUNT; i++) {
        const float angle = 2 * PI_F * (float)i / 500;
        sf_writef_float(file, (float[]){ radius * cosf(angle), radius * sinf(angle) }, 1);
    }
    sf_close(file);
}

static void both_keep_to_the_wall_and_the_diodes(void **state)
{
    sandbox_t *box = *state;
    write_circle("a.wav", 0.9f);
    assert_int_equal(
        sandbox_run(box, "$BEAMCADE show a.wav --out a.ild --size 1 --set max_power=1"), 0);
    const char *const sources[] = { "a.wav", "a.ild --raw" };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        light_t light = light_of(box, sources[i],
                                 "--size 0.5 --set 'top_left=0 1' --set 'bottom_left=0 -1' "
                                 "--set red_gain=0 --set green_gain=0.5");
        assert_near(light.low.x, 0.025, 0.001);
        assert_near(light.high.x, 0.475, 0.001);
        assert_near(light.high.y, 0.45, 0.001);
        assert_true(colour_equal(light.brightest, (colour_t){ 0, 0.1f, 0.2f }));

        light = light_of(box, sources[i], "--set x_offset=0.4");
        assert_between(light.high.x, 0.98, 1);
        assert_int_equal(light.on_edge, 0);
    }
}

static void audio_beyond_full_scale_is_dark_at_any_size(void **state)
{
    write_circle("a.wav", 1.2f);
    const light_t light = light_of(*state, "a.wav", "--size 0.5");
    assert_between(light.high.x, 0.48, 0.5);
    assert_between(light.low.y, -0.5, -0.48);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(both_keep_to_the_wall_and_the_diodes),
        SANDBOX_TEST(audio_beyond_full_scale_is_dark_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
