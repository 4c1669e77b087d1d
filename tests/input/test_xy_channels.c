#include "tests/support/test.h"

#include "input/xy_channels.h"

static beam_sample_t sample_of(const rig_t *rig, const xy_layout_t *layout, const float *values)
{
    float signals[XY_SIGNALS];
    beam_sample_t sample;
    xy_layout_read(layout, values, layout->count, 1, signals);
    xy_signals_to_beam(rig, signals, 1, &sample);
    return sample;
}

static xy_layout_t layout_of(const char *setting)
{
    const rig_t rig = test_rig("monitor", setting);
    xy_layout_t layout = { .count = rig.channel_count };
    for (size_t i = 0; i < layout.count; i++) {
        layout.channels[i] = rig.channels[i];
    }
    return layout;
}

TEST(reading_undoes_what_a_rig_with_those_channels_wrote)
{
    const char *const settings[] = { "channels=-x -y -r -g -b -z", "channels=b - y r -x g",
                                     "channels=z x y r g b" };
    const rig_t monitor = test_rig("monitor", "");
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const rig_t writer = test_rig("monitor", settings[i]);
        const xy_layout_t layout = layout_of(settings[i]);
        for (int n = 0; n < 100; n++) {
            beam_sample_t sent;
            sent.at.x = random_between(&seed, -1, 1);
            sent.at.y = random_between(&seed, -1, 1);
            sent.colour = colour_scale((colour_t){ 1, 0.5f, 0 }, random_between(&seed, 0, 1));
            float values[RIG_MAX_CHANNELS];
            rig_encode(&writer, &sent, 1, values);
            const beam_sample_t read = sample_of(&monitor, &layout, values);
            assert_true(point_equal(read.at, sent.at) && colour_equal(read.colour, sent.colour));
        }
    }
}

TEST(z_blanks_colours)
{
    const rig_t rig = test_rig("laser", "");
    const xy_layout_t layout = layout_of("channels=x y r g b z");
    assert_false(colour_is_lit(sample_of(&rig, &layout, (float[]){ 0, 0, 1, 1, 1, 0 }).colour));
    assert_false(colour_is_lit(sample_of(&rig, &layout, (float[]){ 0, 0, 1, 1, 1, NAN }).colour));
}

TEST(the_rigs_orientation_and_trims_apply_but_not_its_size)
{
    const char *const settings[] = { "size=1;flip_x=yes", "size=1;flip_y=yes;swap_xy=yes",
                                     "size=1;swap_xy=yes;x_gain=0.9;y_offset=0.1" };
    const xy_layout_t layout = xy_layout_usual(2);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        rig_t rig = test_rig("scope", settings[i]);
        const point_t expected = rig_to_device(&rig, (point_t){ 0.7f, -0.2f });
        rig.size = 0.5f;
        assert_true(point_equal(sample_of(&rig, &layout, (float[]){ 0.7f, -0.2f }).at, expected));
    }
}

TEST(a_plain_rig_keeps_every_bit)
{
    const rig_t rig = test_rig("scope", "");
    const xy_layout_t layout = xy_layout_usual(2);
    const float values[] = { -0.0f, 1e-40f };
    const beam_sample_t sample = sample_of(&rig, &layout, values);
    assert_memory_equal(&sample.at, values, sizeof values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reading_undoes_what_a_rig_with_those_channels_wrote),
        cmocka_unit_test(z_blanks_colours),
        cmocka_unit_test(the_rigs_orientation_and_trims_apply_but_not_its_size),
        cmocka_unit_test(a_plain_rig_keeps_every_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
