#include "tests/support/test.h"

#include "core/settings.h"
#include "output/window/view_keys.h"

static void press(view_state_t *state, SDL_Keycode key, int times)
{
    for (int i = 0; i < times; i++) {
        char feedback[FEEDBACK_SIZE];
        assert_true(view_keys_press(state, &(window_view_t){ 0 }, key, feedback));
    }
}

// What the keys reach and the options do not could not be remembered.
TEST(the_keys_and_the_options_reach_the_same_views)
{
    static const struct {
        setting_t setting;
        SDL_Keycode less, more;
    } KNOBS[KNOB_COUNT] = {
        [KNOB_INTENSITY] = { SETTING_INTENSITY, SDLK_MINUS, SDLK_EQUALS },
        [KNOB_FOCUS] = { SETTING_FOCUS, SDLK_LEFTBRACKET, SDLK_RIGHTBRACKET },
        [KNOB_PERSISTENCE] = { SETTING_PERSISTENCE, SDLK_COMMA, SDLK_PERIOD },
    };
    view_state_t view = { 0 };
    for (size_t i = 0; i < KNOB_COUNT; i++) {
        press(&view, KNOBS[i].less, 40);
        assert_int_equal(view.view.knob_steps[i], SETTINGS[KNOBS[i].setting].lowest);
        press(&view, KNOBS[i].more, 40);
        assert_int_equal(view.view.knob_steps[i], SETTINGS[KNOBS[i].setting].highest);
    }
    const setting_info_t *phosphors = &SETTINGS[SETTING_PHOSPHOR];
    for (int step = 1; step <= phosphors->highest; step++) {
        problem_t problem;
        press(&view, SDLK_F3, 1);
        assert_non_null(view.view.phosphor);
        assert_ptr_equal(view.view.phosphor,
                         phosphor_find(phosphors->choices[step].word, &problem));
    }
    press(&view, SDLK_F3, 1);
    assert_true(view_look(&view.view).follows_picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keys_and_the_options_reach_the_same_views),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
