#include <stdlib.h>
#include <string.h>

#include "tests/support/camera.h"
#include "tests/support/guided.h"
#include "tests/support/real_rig.h"
#include "tests/support/sandbox.h"

// Sends one repeat of what the guide is drawing through real hardware, and saves a picture of it.
static void photograph(guided_t *guided, const real_rig_t *real, const char *path)
{
    const size_t count = guided_draw(guided)->cycle_samples;
    assert_true(count > 0);
    beam_sample_t *samples = calloc(count, sizeof *samples);
    assert_non_null(samples);
    for (size_t used = 0; used < count; used += guided->picture.sample_count) {
        const picture_t *picture = guided_draw(guided);
        memcpy(samples + used, picture->samples, picture->sample_count * sizeof *samples);
    }
    beam_path_t beam = real_rig_run(real, samples, count, guided->rig.rate_hz);
    const camera_t camera = { .scale_px = 440, .turn_deg = 3, .noise = 0.01f };
    const snapshot_t snapshot = camera_shoot(&camera, &beam);
    snapshot_write_png(&snapshot, path);
    free(snapshot.rgb);
    real_path_free(&beam);
    free(samples);
}

static void await_words(guided_t *guided, const char *words)
{
    AWAIT(guided_draw(guided) && strstr(guided->said, words));
}

static void open_and_measure(guided_t *guided, const char *real_name)
{
    const real_rig_t *real = real_rig_named(real_name);
    guided_open(guided, test_rig(real->profile, ""), "photo");
    photograph(guided, real, "wall.png");
    await_words(guided, "before and after");
    assert_null(guided->picture.samples);
}

TEST(a_kept_measurement_is_saved_and_passes_over_the_steps_by_eye)
{
    guided_t guided;
    open_and_measure(&guided, "slow");
    const float measured_hz = guided_rig(&guided)->laser.scanner_y.natural_hz;
    assert_between(measured_hz, 1400, 2200);
    const rig_t *emulated = guided.picture.learnt_rig;
    assert_true(emulated && emulated->laser.scanner_y.natural_hz == measured_hz);
    assert_null(guided_draw(&guided)->learnt_rig);
    guided_press(&guided, "l");
    assert_near(guided_rig(&guided)->laser.scanner_y.natural_hz, 2500, 0);
    guided_press(&guided, "rn");
    assert_contains(guided.said, "\nred: ");
    guided_press(&guided, "bb");
    assert_contains(guided.said, "diode-lag: ");
    guided_press(&guided, "n");
    assert_contains(guided.said, "colour-delay: ");
    while (!guided.picture.ended) {
        guided_press(&guided, "n");
    }
    guided_close(&guided);
    assert_near(test_rig("mine", "").laser.scanner_y.natural_hz, measured_hz, 0);
}

TEST(keeping_what_was_before_leads_to_the_steps_by_eye)
{
    guided_t guided;
    open_and_measure(&guided, "minimum-slow");
    assert_int_equal(guided_rig(&guided)->scope.filter, FILTER_MINIMUM);
    guided_press(&guided, "ln");
    assert_contains(guided.said, "sag: ");
    assert_int_equal(guided_rig(&guided)->scope.filter, FILTER_LINEAR);
    guided_close(&guided);
}

TEST(backspace_drops_a_measurement_and_returns_to_the_pattern)
{
    guided_t guided;
    open_and_measure(&guided, "ac-coupled");
    assert_between(guided_rig(&guided)->scope.highpass_hz, 2.5, 4.5);
    guided_press(&guided, "b");
    assert_non_null(guided.picture.samples);
    assert_near(guided_rig(&guided)->scope.highpass_hz, 5, 0);
    guided_close(&guided);
}

TEST(a_refused_photograph_leaves_the_pattern_up_and_enter_goes_on)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", ""), "photo");
    assert_contains(guided.said, "never point a camera into it");
    write_text("IMG_1.HEIC", "not a JPEG");
    await_words(&guided, "export this one as a JPEG");
    assert_non_null(guided.picture.samples);
    guided_press(&guided, "n");
    assert_contains(guided.said, "delay: ");
    guided_close(&guided);
}

TEST(the_photograph_is_announced_and_a_picture_without_room_says_so)
{
    guided_t guided;
    guided_open(&guided, test_rig("laser", "keep_out=-1 -1, 1 -1, 1 0.85, -1 0.85"), "zones");
    assert_contains(guided.said, "have a phone");
    guided_press(&guided, "n");
    assert_contains(guided.said, "no room");
    assert_null(guided.picture.samples);
    guided_press(&guided, "n");
    assert_contains(guided.said, "delay: ");
    guided_close(&guided);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_kept_measurement_is_saved_and_passes_over_the_steps_by_eye),
        SANDBOX_TEST(keeping_what_was_before_leads_to_the_steps_by_eye),
        SANDBOX_TEST(backspace_drops_a_measurement_and_returns_to_the_pattern),
        SANDBOX_TEST(a_refused_photograph_leaves_the_pattern_up_and_enter_goes_on),
        SANDBOX_TEST(the_photograph_is_announced_and_a_picture_without_room_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
