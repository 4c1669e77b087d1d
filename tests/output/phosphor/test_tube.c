#include "tests/support/test.h"

#include "output/phosphor/tube.h"
#include "tests/support/figures.h"

enum { COUNT = 800 };

static const colour_t WHITE = { 1, 1, 1 };

static void open_tube(tube_t *tube, const char *profile, const char *settings, int width,
                      int height)
{
    problem_t problem;
    const rig_t rig = test_rig(profile, settings);
    const view_desc_t view = { .width_px = width, .height_px = height };
    assert_true(tube_init(tube, &rig, &view, &problem));
}

static void expose_circle(tube_t *tube, size_t count, float radius, colour_t colour)
{
    beam_sample_t samples[2 * COUNT];
    const beam_frame_t frame = circle_frame(samples, count, radius, colour);
    assert_true(tube_expose(tube, &frame));
}

static colour_t colour_at(const tube_t *tube, float x, float y)
{
    return canvas_colour_at(&tube->canvas, transform_point(&tube->to_pixels, (point_t){ x, y }));
}

// The mean green all round a circle.
static float ring_green(const tube_t *tube, float radius)
{
    float sum = 0;
    for (int i = 0; i < 200; i++) {
        sum += colour_at(tube, radius * cosf((float)i), radius * sinf((float)i)).g;
    }
    return sum / 200;
}

static float green_of_circle(float radius, float power)
{
    tube_t tube;
    open_tube(&tube, "monitor", "rate=48000", 256, 256);
    expose_circle(&tube, COUNT, radius, colour_grey(power));
    tube_draw(&tube);
    const float green = ring_green(&tube, radius);
    tube_free(&tube);
    return green;
}

TEST(a_circle_is_round_and_whole_at_any_size)
{
    const int sizes[][2] = { { 200, 200 }, { 517, 131 }, { 97, 333 } };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        tube_t tube;
        open_tube(&tube, "monitor", "rate=48000", sizes[i][0], sizes[i][1]);
        expose_circle(&tube, COUNT, 1, WHITE);
        tube_draw(&tube);
        const point_t middle = { (float)sizes[i][0] / 2, (float)sizes[i][1] / 2 };
        const float radius_px = fminf(middle.x, middle.y) / 1.05f;
        for (int step = 1; step < 62; step++) {
            const point_t way = { cosf((float)step / 10), sinf((float)step / 10) };
            const point_t on = point_add(middle, point_scale(way, radius_px));
            assert_between(canvas_colour_at(&tube.canvas, on).g, 100, 255);
        }
        assert_between(canvas_colour_at(&tube.canvas, middle).g, 0, 8);
        tube_free(&tube);
    }
}

TEST(a_steady_picture_does_not_beat_however_refreshes_fall_into_pictures)
{
    tube_t tube;
    uint64_t seed = 2;
    open_tube(&tube, "scope", "size=1", 128, 128);
    expose_circle(&tube, COUNT, 0.7f, WHITE);
    tube_draw(&tube);
    const float first = ring_green(&tube, 0.7f);
    for (int picture = 0; picture < 20; picture++) {
        for (int left = (int)random_between(&seed, 0, 4); left > 0; left--) {
            const float refresh_hz = random_between(&seed, 30, 240);
            expose_circle(&tube, (size_t)(48000 / refresh_hz), 0.7f, WHITE);
        }
        tube_draw(&tube);
        assert_near(ring_green(&tube, 0.7f), first, 1);
    }
    tube_free(&tube);
}

TEST(a_signal_in_slices_does_not_beat_whatever_its_own_refresh)
{
    const double tones_hz[] = { 27.5, 50, 77, 130 };
    for (size_t t = 0; t < COUNT_OF(tones_hz); t++) {
        tube_t tube;
        open_tube(&tube, "scope", "size=1", 64, 64);
        float settled = 0;
        for (size_t slice = 0; slice < 30; slice++) {
            beam_sample_t samples[COUNT];
            for (size_t i = 0; i < COUNT; i++) {
                const double angle = 2 * PI * tones_hz[t] * (double)(slice * COUNT + i) / 48000;
                samples[i].at = (point_t){ 0.7f * (float)cos(angle), 0.7f * (float)sin(angle) };
                samples[i].colour = WHITE;
            }
            assert_true(tube_expose(&tube, &(beam_frame_t){ .samples = samples, .count = COUNT }));
            tube_draw(&tube);
            const float now = colour_at(&tube, 0, 0.7f).g;
            if (slice > 15) {
                assert_between(now, 100, 255);
                assert_near(now, settled, 3);
            }
            settled = now;
        }
        tube_free(&tube);
    }
}

TEST(exposure_evens_out_the_amount_of_line_but_not_a_fade)
{
    const float large = green_of_circle(0.95f, 1);
    assert_near(green_of_circle(0.2f, 1), large, 10);
    assert_between(green_of_circle(0.95f, 0.1f) / large, 0.2, 0.55);
}

TEST(a_line_keeps_its_brightness_at_once_when_more_appear)
{
    tube_t tube;
    beam_sample_t samples[COUNT];
    open_tube(&tube, "monitor", "rate=48000", 256, 256);
    expose_circle(&tube, COUNT, 0.3f, WHITE);
    tube_draw(&tube);
    const float alone = ring_green(&tube, 0.3f);
    beam_frame_t frame = circle_frame(samples, COUNT / 4, 0.3f, WHITE);
    frame.count += circle_frame(samples + COUNT / 4, 3 * COUNT / 4, 0.9f, WHITE).count;
    samples[COUNT / 4].colour = colour_grey(0);
    assert_true(tube_expose(&tube, &frame));
    tube_draw(&tube);
    assert_near(ring_green(&tube, 0.3f), alone, 4);
    tube_free(&tube);
}

TEST(a_dot_glares_and_its_core_is_white)
{
    tube_t tube;
    beam_sample_t samples[COUNT];
    open_tube(&tube, "monitor", "rate=48000", 700, 700);
    const colour_t green = { 0, 1, 0 };
    const beam_frame_t frame = circle_frame(samples, COUNT, 0.8f, green);
    const size_t dot_samples = 5; // what DOT_INK_LENGTH of this circle takes
    for (size_t i = 0; i <= dot_samples + 1; i++) {
        samples[i].at = i <= dot_samples ? (point_t){ 0, 0 } : samples[i].at;
        samples[i].colour = i > 0 && i <= dot_samples ? green : colour_grey(0);
    }
    assert_true(tube_expose(&tube, &frame));
    tube_draw(&tube);
    assert_true(colour_at(&tube, 0, 0).r > 180 && colour_at(&tube, -0.8f, 0).r < 130);
    assert_true(colour_at(&tube, 0.012f, 0).g > 1.3f * colour_at(&tube, -0.812f, 0).g);
    assert_between(colour_at(&tube, -0.812f, 0).g, 20, 120); // halation
    tube_free(&tube);
}

TEST(the_knobs_do_what_they_say)
{
    tube_t tube;
    open_tube(&tube, "monitor", "rate=48000", 300, 300);
    const look_t usual = tube.look;
    look_t looks[] = { usual, usual, usual, usual, usual };
    looks[1].intensity = 0.25f;
    looks[2].spot_size = 4;
    looks[3].persistence = 8;
    looks[4].graticule = true;
    float on[5], beside[5], after[5], middle[5];
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        assert_true(tube_set_look(&tube, &looks[i]) && tube_resize(&tube, 300, 300));
        expose_circle(&tube, COUNT, 0.6f, WHITE);
        tube_draw(&tube);
        on[i] = ring_green(&tube, 0.6f);
        beside[i] = ring_green(&tube, 0.615f);
        middle[i] = colour_at(&tube, 0, 0).g;
        expose_circle(&tube, 2 * COUNT, 0.6f, colour_grey(0));
        tube_draw(&tube);
        after[i] = ring_green(&tube, 0.6f);
    }
    assert_true(on[1] < 0.7f * on[0]);
    assert_true(on[2] < on[0] && beside[2] > beside[0]);
    assert_true(after[3] > 2 * after[0]);
    assert_true(middle[4] > middle[0] + 30);
    tube_free(&tube);
}

TEST(a_laser_shows_its_keep_out_zones)
{
    tube_t tube;
    open_tube(&tube, "laser", "size=1;keep_out=0.2 0.2 0.8 0.2 0.8 0.8 0.2 0.8", 220, 220);
    expose_circle(&tube, COUNT, 0.1f, colour_grey(0));
    tube_draw(&tube);
    assert_between(colour_at(&tube, 0.5f, 0.2f).r, 80, 255);
    assert_between(colour_at(&tube, 0.5f, -0.2f).r, 0, 15);
    tube_free(&tube);
}

TEST(wild_signals_at_odd_sizes_give_the_same_pixels_every_time)
{
    const char *const profiles[] = { "monitor", "scope-ac", "scope-z", "laser" };
    for (uint64_t trial = 0; trial < 12; trial++) {
        tube_t tubes[2];
        for (tube_t *tube = tubes; tube < tubes + 2; tube++) {
            uint64_t seed = trial;
            const int width = trial == 0 ? 1 : (int)random_between(&seed, 1, 150);
            open_tube(tube, profiles[trial % 4], trial % 3 ? "" : "size=0.05", width,
                      (int)random_between(&seed, 1, 90));
            for (int frame = 0; frame < 3; frame++) {
                beam_sample_t samples[100];
                for (size_t i = 0; i < COUNT_OF(samples); i++) {
                    const float x = i == 50 ? NAN : random_between(&seed, -1.2f, 1.2f);
                    samples[i] = (beam_sample_t){ { x, random_between(&seed, -1, 1) },
                                                  { x, random_between(&seed, 0, 1e-30f), 0 } };
                }
                look_t look = tube->look;
                look.phosphor = phosphor_next(look.phosphor);
                look.follows_picture = look.phosphor == NULL;
                look.spot_size = random_between(&seed, 0.5f, 200);
                assert_true(tube_set_look(tube, &look));
                const size_t count = (size_t)random_between(&seed, 1, 100);
                assert_true(
                    tube_expose(tube, &(beam_frame_t){ .samples = samples, .count = count }));
                tube_draw(tube);
            }
        }
        assert_memory_equal(tubes[0].canvas.pixels, tubes[1].canvas.pixels,
                            4 * (size_t)(tubes[0].canvas.width * tubes[0].canvas.height));
        tube_free(&tubes[0]);
        tube_free(&tubes[1]);
    }
}

TEST(a_picture_of_no_size_or_a_huge_one_is_refused)
{
    tube_t tube;
    problem_t problem;
    const rig_t rig = test_rig("monitor", "");
    assert_false(tube_init(&tube, &rig, &(view_desc_t){ .height_px = 10 }, &problem));
    assert_false(
        tube_init(&tube, &rig, &(view_desc_t){ .width_px = 10, .height_px = 20000 }, &problem));
    assert_contains(problem.text, "10x20000; each side may be 1 to 16384");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_is_round_and_whole_at_any_size),
        cmocka_unit_test(a_steady_picture_does_not_beat_however_refreshes_fall_into_pictures),
        cmocka_unit_test(a_signal_in_slices_does_not_beat_whatever_its_own_refresh),
        cmocka_unit_test(exposure_evens_out_the_amount_of_line_but_not_a_fade),
        cmocka_unit_test(a_line_keeps_its_brightness_at_once_when_more_appear),
        cmocka_unit_test(a_dot_glares_and_its_core_is_white),
        cmocka_unit_test(the_knobs_do_what_they_say),
        cmocka_unit_test(a_laser_shows_its_keep_out_zones),
        cmocka_unit_test(wild_signals_at_odd_sizes_give_the_same_pixels_every_time),
        cmocka_unit_test(a_picture_of_no_size_or_a_huge_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
