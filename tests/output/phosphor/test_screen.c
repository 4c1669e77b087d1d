// The physics, in linear light: the spot's sweep, the meter and the afterglow.
#include "tests/support/test.h"

#include <string.h>

#include "output/phosphor/meter.h"
#include "output/phosphor/spot.h"

enum { SIDE_PX = 128, FULL_PX = SIDE_PX + 2 * SCREEN_MARGIN_PX, MIDDLE = FULL_PX / 2 };

static const float SIGMA_PX = 1.5f, AMPLE_WORK = 1e9f;
static const colour_t WHITE = { 1, 1, 1 }, DARK = { 0, 0, 0 };
static const spot_field_t FIELD = {
    { { SIDE_PX / 2.0f, 0 }, { 0, -SIDE_PX / 2.0f }, { MIDDLE, MIDDLE } },
    { SCREEN_MARGIN_PX, SCREEN_MARGIN_PX },
    { FULL_PX - SCREEN_MARGIN_PX, FULL_PX - SCREEN_MARGIN_PX },
};

typedef struct {
    screen_t screen;
    glow_t glow;
    spot_t spot;
} bench_t;

static void open_bench(bench_t *bench, const char *phosphor)
{
    problem_t problem;
    const decay_t decay = phosphor_decay(phosphor_find(phosphor, &problem), 1, 0);
    assert_true(screen_init(&bench->screen, SIDE_PX, SIDE_PX));
    assert_true(glow_init(&bench->glow, FULL_PX, FULL_PX, SIDE_PX / 2.0f));
    screen_set_decay(&bench->screen, &decay);
    spot_init(&bench->spot, SIGMA_PX);
}

static void close_bench(bench_t *bench)
{
    screen_free(&bench->screen);
    glow_free(&bench->glow);
}

static void sweep_line(bench_t *bench, point_t from, point_t to, float duration_s)
{
    const beam_spot_t spots[] = { { from, DARK }, { to, WHITE } };
    spot_sweep(&bench->spot, &FIELD, &(beam_path_t){ spots, 2, duration_s }, AMPLE_WORK,
               &bench->screen);
}

static float pixel(const bench_t *bench, size_t plane, int x, int y)
{
    return *screen_pixel(&bench->screen, plane, x, y);
}

static double total(const bench_t *bench, size_t plane)
{
    double sum = 0;
    for (int i = 0; i < FULL_PX * FULL_PX; i++) {
        sum += pixel(bench, plane, i % FULL_PX, i / FULL_PX);
    }
    return sum;
}

TEST(total_light_is_the_same_at_any_sample_rate)
{
    const char *const rates[] = { "rate=8000", "rate=44100", "rate=48000", "rate=192000" };
    static beam_sample_t samples[192000 / 50];
    for (size_t r = 0; r < COUNT_OF(rates); r++) {
        const rig_t rig = test_rig("scope", rates[r]);
        const size_t count = rig.rate_hz / 50;
        for (size_t i = 0; i < count; i++) {
            const float turn = 2 * PI_F * (float)i / (float)count;
            samples[i] = (beam_sample_t){ { 0.7f * cosf(3 * turn), 0.7f * sinf(2 * turn) }, WHITE };
        }
        bench_t bench;
        rig_model_t model;
        beam_path_t path;
        open_bench(&bench, "p31");
        assert_true(rig_model_init(&model, &rig));
        assert_true(rig_model_run_frame(&model, samples, count, &path));
        spot_sweep(&bench.spot, &FIELD, &path, AMPLE_WORK, &bench.screen);
        assert_near(total(&bench, 0) * 50, 1, 1e-4);
        rig_model_free(&model);
        close_bench(&bench);
    }
}

TEST(a_line_drawn_twice_as_fast_is_half_as_bright)
{
    bench_t bench;
    open_bench(&bench, "p31");
    sweep_line(&bench, (point_t){ -0.8f, 0.5f }, (point_t){ 0.8f, 0.5f }, 0.002f);
    sweep_line(&bench, (point_t){ -0.8f, -0.5f }, (point_t){ 0.8f, -0.5f }, 0.001f);
    assert_near(pixel(&bench, 0, MIDDLE, MIDDLE + SIDE_PX / 4) /
                    pixel(&bench, 0, MIDDLE, MIDDLE - SIDE_PX / 4),
                0.5, 0.002);
    close_bench(&bench);
}

TEST(a_line_is_gaussian_across_and_has_no_beads_at_any_spacing_of_samples)
{
    const size_t step_counts[] = { 1, 7, 40, 90, 1000 };
    const float length_px = 0.8f * SIDE_PX, duration_s = 0.01f;
    static beam_spot_t spots[1001];
    for (size_t c = 0; c < COUNT_OF(step_counts); c++) {
        const size_t steps = step_counts[c];
        for (size_t i = 0; i <= steps; i++) {
            spots[i] = (beam_spot_t){ { -0.8f + 1.6f * (float)i / (float)steps, 0 }, WHITE };
        }
        bench_t bench;
        open_bench(&bench, "p31");
        const beam_path_t path = { spots, steps + 1, duration_s / (float)steps };
        spot_sweep(&bench.spot, &FIELD, &path, AMPLE_WORK, &bench.screen);
        const float peak = duration_s / length_px / (SIGMA_PX * sqrtf(2 * PI_F));
        for (int x = MIDDLE - 40; x < MIDDLE + 40; x++) {
            for (int y = -4; y < 4; y++) {
                const float sigmas = ((float)y + 0.5f) / SIGMA_PX;
                assert_near(pixel(&bench, 0, x, MIDDLE + y) / peak, expf(-sigmas * sigmas / 2),
                            0.01);
            }
        }
        close_bench(&bench);
    }
}

TEST(light_off_the_face_is_lost_and_the_rest_is_kept)
{
    bench_t bench;
    open_bench(&bench, "p31");
    sweep_line(&bench, (point_t){ -4, -4 }, (point_t){ 4, 4 }, 1);
    sweep_line(&bench, (point_t){ 3, 0 }, (point_t){ 3, 0 }, 1);
    assert_near(total(&bench, 0), 0.25, 1e-4);
    close_bench(&bench);
}

TEST(a_path_that_is_too_long_to_draw_smoothly_keeps_its_light)
{
    beam_spot_t spots[501];
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        const point_t at = { random_between(&seed, -1, 1), random_between(&seed, -1, 1) };
        spots[i] = (beam_spot_t){ at, { 1, 0.5f, 0 } };
    }
    bench_t bench;
    open_bench(&bench, "p22");
    spot_sweep(&bench.spot, &FIELD, &(beam_path_t){ spots, 501, 0.002f }, 1e5f, &bench.screen);
    assert_near(total(&bench, 0), 1, 1e-3);
    assert_near(total(&bench, 1), 0.5, 1e-3);
    assert_near(total(&bench, 2), 0, 0);
    close_bench(&bench);
}

TEST(the_meter_reads_the_lines_and_not_the_dots_or_the_retrace)
{
    bench_t bench;
    open_bench(&bench, "p31");
    assert_near(meter_line_energy(&bench.screen), 0, 0);
    sweep_line(&bench, (point_t){ -0.9f, 0.1f }, (point_t){ 0.9f, 0.1f }, 0.01f);
    const float peak = 0.01f / (0.9f * SIDE_PX) / (SIGMA_PX * sqrtf(2 * PI_F));
    assert_near(meter_line_energy(&bench.screen) / peak, 1, 0.05);
    sweep_line(&bench, (point_t){ 0, 0.7f }, (point_t){ 0, 0.7f }, 0.003f);
    sweep_line(&bench, (point_t){ -0.9f, -0.9f }, (point_t){ 0.9f, -0.4f }, 0.001f);
    assert_near(meter_line_energy(&bench.screen) / peak, 1, 0.05);
    close_bench(&bench);
}

// One exposure of a dot. Returns its light in each primary.
static colour_t show_dot(bench_t *bench, bool lit, float duration_s)
{
    if (lit) {
        sweep_line(bench, (point_t){ 0, 0 }, (point_t){ 0, 0 }, duration_s);
    }
    screen_emit(&bench->screen, 100 / duration_s, duration_s, &bench->glow);
    const colour_t light = { pixel(bench, 0, MIDDLE, MIDDLE), pixel(bench, 1, MIDDLE, MIDDLE),
                             pixel(bench, 2, MIDDLE, MIDDLE) };
    screen_clear(&bench->screen);
    return light;
}

// The share of a steady dot's green that is left a tenth of a second after it goes out.
static float afterglow(const char *phosphor, int frame_count)
{
    bench_t bench;
    open_bench(&bench, phosphor);
    const float steady = show_dot(&bench, true, 0.02f).g;
    float left = 0;
    for (int i = 0; i < frame_count; i++) {
        left = show_dot(&bench, false, 0.1f / (float)frame_count).g;
    }
    close_bench(&bench);
    return left / steady;
}

TEST(afterglow_is_the_same_at_any_frame_rate)
{
    const char *const names[] = { "p31", "p1", "p4", "p7", "p11", "p22" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const float at_30_hz = afterglow(names[i], 3);
        assert_between(at_30_hz, 1e-4, 0.8);
        assert_near(afterglow(names[i], 6) / at_30_hz, 1, 1e-3);
        assert_near(afterglow(names[i], 24) / at_30_hz, 1, 1e-3);
    }
    assert_near(afterglow("p1", 6) / exp(-100 / 13.0), 1, 1e-3);
    assert_near(afterglow("wall", 6), 0, 0);
}

TEST(the_light_of_one_pulse_follows_the_power_law_from_frame_to_frame)
{
    const double t0 = 46e-6, power = 1.04, frame_s = 0.01;
    bench_t bench;
    open_bench(&bench, "p31");
    show_dot(&bench, false, (float)frame_s);
    const double first = show_dot(&bench, true, (float)frame_s).g;
    for (int frame = 1; frame <= 5; frame++) {
        const double due = (pow(1 + frame * frame_s / t0, 1 - power) -
                            pow(1 + (frame + 1) * frame_s / t0, 1 - power)) /
                           (1 - pow(1 + frame_s / t0, 1 - power));
        assert_near(show_dot(&bench, false, (float)frame_s).g / first / due, 1, 0.2);
    }
    close_bench(&bench);
}

TEST(p7_flashes_blue_and_glows_yellow)
{
    bench_t bench;
    open_bench(&bench, "p7");
    show_dot(&bench, false, 0.02f);
    const colour_t flash = show_dot(&bench, true, 0.02f), trail = show_dot(&bench, false, 0.02f);
    assert_true(flash.b > 2 * flash.g && flash.b > 2 * flash.r);
    assert_true(trail.r > 10 * trail.b && trail.g > trail.r);
    close_bench(&bench);
}

TEST(a_faded_screen_has_nothing_left_to_visit)
{
    bench_t bench;
    open_bench(&bench, "p22");
    show_dot(&bench, true, 0.02f);
    assert_non_null(memchr(bench.screen.tiles, TILE_GLOWING, bench.screen.tile_count));
    show_dot(&bench, false, 2);
    assert_null(memchr(bench.screen.tiles, TILE_GLOWING, bench.screen.tile_count));
    close_bench(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(total_light_is_the_same_at_any_sample_rate),
        cmocka_unit_test(a_line_drawn_twice_as_fast_is_half_as_bright),
        cmocka_unit_test(a_line_is_gaussian_across_and_has_no_beads_at_any_spacing_of_samples),
        cmocka_unit_test(light_off_the_face_is_lost_and_the_rest_is_kept),
        cmocka_unit_test(a_path_that_is_too_long_to_draw_smoothly_keeps_its_light),
        cmocka_unit_test(the_meter_reads_the_lines_and_not_the_dots_or_the_retrace),
        cmocka_unit_test(afterglow_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_light_of_one_pulse_follows_the_power_law_from_frame_to_frame),
        cmocka_unit_test(p7_flashes_blue_and_glows_yellow),
        cmocka_unit_test(a_faded_screen_has_nothing_left_to_visit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
