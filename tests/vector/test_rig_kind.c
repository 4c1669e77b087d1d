// What every row of the table of kinds has to get right, and the compiler cannot check.
#include "tests/support/test.h"

#include "output/phosphor/phosphors.h"
#include "vector/model/model_ops.h"
#include "vector/plan/plan_ops.h"

TEST(each_kind_is_that_of_the_shipped_profile_with_its_name)
{
    for (rig_kind_t kind = 0; kind < RIG_KIND_COUNT; kind++) {
        const rig_t rig = test_rig(rig_kind_name(kind), "");
        assert_int_equal(rig.kind, kind);
        assert_in_range(rig.rate_hz, rig_traits(&rig)->min_rate_hz, rig_traits(&rig)->max_rate_hz);
    }
}

TEST(each_row_has_all_that_is_not_optional)
{
    for (rig_kind_t kind = 0; kind < RIG_KIND_COUNT; kind++) {
        const rig_traits_t *traits = rig_kind_traits(kind);
        problem_t problem;
        assert_true(traits->default_profile && traits->calibrated_name);
        assert_true(traits->z_level && traits->ready_made);
        assert_true(traits->plan->demand && traits->plan->trace);
        assert_true(traits->model->init && traits->model->run);
        assert_non_null(phosphor_find(traits->display.phosphor, &problem));
    }
}

TEST(a_hazardous_rig_blanks_and_sends_black_as_silence_whatever_its_z_settings)
{
    size_t hazardous = 0;
    for (rig_kind_t kind = 0; kind < RIG_KIND_COUNT; kind++) {
        if (!rig_kind_traits(kind)->hazardous) {
            continue;
        }
        hazardous++;
        rig_t rig = test_rig(rig_kind_name(kind), "");
        assert_true(rig_blanks(&rig));
        rig.scope = (scope_rig_t){ .z_gain = 1, .z_offset = 0.5f, .z_invert = true };
        rig.channels[0] = (channel_t){ .signal = SIGNAL_Z };
        rig.channel_count = 1;
        float level = 1;
        rig_encode(&rig, &(beam_sample_t){ 0 }, 1, &level);
        assert_true(level == 0);
    }
    assert_true(hazardous > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_that_of_the_shipped_profile_with_its_name),
        cmocka_unit_test(each_row_has_all_that_is_not_optional),
        cmocka_unit_test(a_hazardous_rig_blanks_and_sends_black_as_silence_whatever_its_z_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
