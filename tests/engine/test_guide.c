#include "tests/support/sandbox.h"

#include "engine/calibrate/guide.h"
#include "engine/calibrate/steps.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"

// A letter a press: arrows l r u d, n for next, b for back. Each is followed by a release.
typedef struct {
    const char *presses;
    bool down;
} script_t;

static tick_input_t next_press(void *context)
{
    static const uint8_t BUTTONS[128] = {
        ['l'] = BUTTON_LEFT,       ['r'] = BUTTON_RIGHT, ['u'] = BUTTON_THRUST,
        ['d'] = BUTTON_HYPERSPACE, ['n'] = BUTTON_START, ['b'] = BUTTON_BACK
    };
    script_t *script = context;
    script->down = !script->down && *script->presses;
    return (tick_input_t){ .buttons = { script->down ? BUTTONS[(unsigned char)*script->presses++]
                                                     : 0 } };
}

// Returns the rig that the last picture was drawn for.
static rig_t calibrate(const char *profile, const char *first_step, const char *presses)
{
    rig_t rig = test_rig(profile, "");
    target_t target;
    problem_t problem;
    assert_true(
        target_open(&target, "mine", &rig, &(profile_origin_t){ 0 }, &(reporter_t){ 0 }, &problem));
    script_t script = { .presses = presses };
    const source_context_t context = { .rig = &rig,
                                       .live = true,
                                       .input = { next_press, &script } };
    const guide_desc_t desc = { .target = &target, .as_default = true, .first_step = first_step };
    source_t source;
    picture_t picture = { 0 };
    assert_true(guide_open(&source, &desc, &context, &problem));
    assert_true(source.ops->draw(source.self, 10, &picture, &problem));
    const rig_t drawn = *picture.new_rig;
    display_list_free(&picture.list);
    assert_true(source.ops->close(source.self, true, &problem));
    return drawn;
}

TEST(the_keys_lead_to_a_saved_default_profile)
{
    calibrate("scope", NULL, "rnunuuuuunddnlnblnnrrrnn");
    const rig_t rig = test_rig(profile_default_name(RIG_SCOPE), "");
    assert_true(rig.swap_xy && rig.flip_y && !rig.flip_x);
    assert_near(rig.scope.highpass_hz, 0.5, 1e-6);
    assert_near(rig.size, 0.48, 1e-6);
    assert_near(rig.x.offset, -0.01, 1e-6);
    assert_near(rig.x.delay_us, 3, 1e-6);
    assert_true(rig.reorder);
}

TEST(quitting_early_saves_nothing)
{
    rig_t rig = calibrate("laser", "top-left", "rrd");
    problem_t problem;
    assert_near(rig.laser.keystone[0].x, -0.99, 1e-6);
    assert_near(rig.laser.keystone[0].y, 0.995, 1e-6);
    assert_false(profile_load(&rig, "mine", &problem));
}

TEST(every_knob_is_a_key_and_stays_in_its_range)
{
    const char *const profiles[] = { "scope-z", "laser" };
    for (size_t p = 0; p < COUNT_OF(profiles); p++) {
        rig_t rig = test_rig(profiles[p], "");
        for (const guide_step_t *step = step_beside(NULL, &rig, true); step;
             step = step_beside(step, &rig, true)) {
            const adjustment_t *adjustment = step->across.key ? &step->across : &step->upright;
            assert_true(!step->upright.key || profile_key_find(step->upright.key));
            const profile_key_t *key = profile_key_find(adjustment->key);
            assert_non_null(key);
            for (int i = 0; i < 2000; i++) {
                adjustment_apply(adjustment, &rig, true);
            }
            if (key->type == KEY_NUMBER) {
                assert_near(*(float *)((char *)&rig + key->offset), key->high, 1e-4);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_keys_lead_to_a_saved_default_profile),
        SANDBOX_TEST(quitting_early_saves_nothing),
        cmocka_unit_test(every_knob_is_a_key_and_stays_in_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
