// Every event here goes through SDL's own queue, and the pads are SDL's virtual joysticks.
#include "tests/support/sandbox.h"

#include "app/ui/controls.h"

typedef struct {
    void *box;
    rig_t rig;
    window_t *window;
    controls_t controls;
} bench_t;

static int set_up(void **state)
{
    bench_t *bench = calloc(1, sizeof *bench);
    problem_t problem;
    assert_non_null(bench);
    *state = bench;
    sandbox_setup(&bench->box);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    assert_true(controls_init(&bench->controls, NULL, (reporter_t){ 0 }, &problem));
    return 0;
}

static int tear_down(void **state)
{
    bench_t *bench = *state;
    controls_free(&bench->controls);
    window_close(bench->window);
    SDL_Quit();
    const int result = sandbox_teardown(&bench->box);
    free(bench);
    return result;
}

static void open_window(bench_t *bench, touch_kind_t kind)
{
    problem_t problem;
    bench->rig = test_rig("monitor", "");
    bench->window = window_open(
        &(window_desc_t){ .rig = &bench->rig, .view = { .width_px = 400, .height_px = 400 } },
        &problem);
    assert_non_null(bench->window);
    controls_arrange_touch(&bench->controls, (touch_layout_t){ kind, true }, 1);
}

static tick_input_t tick(bench_t *bench)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        controls_handle_event(&bench->controls, &event, bench->window);
    }
    const input_feed_t feed = controls_feed(&bench->controls);
    return input_feed_next(&feed);
}

static void key(Uint32 type, SDL_Keycode code)
{
    SDL_PushEvent(&(SDL_Event){ .key = { .type = type, .keysym.sym = code } });
}

static void finger(Uint32 type, SDL_FingerID id, point_t at)
{
    SDL_PushEvent(
        &(SDL_Event){ .tfinger = { .type = type, .fingerId = id, .x = at.x, .y = at.y } });
}

static point_t button_at(const bench_t *bench, int player, button_t button)
{
    const touch_t *touch = &bench->controls.touch;
    for (size_t i = 0; i < touch->count; i++) {
        if (touch->buttons[i].player == player && touch->buttons[i].button == button) {
            return touch->buttons[i].centre;
        }
    }
    fail();
    return (point_t){ 0, 0 };
}

static SDL_Joystick *plug_in(bench_t *bench)
{
    const int index = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *stick = SDL_JoystickOpen(index);
    assert_non_null(stick);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    for (int i = 0; i < 3; i++) {
        tick(bench);
    }
    return stick;
}

static void each_tap_between_two_ticks_counts(void **state)
{
    for (int i = 0; i < 2; i++) {
        key(SDL_KEYDOWN, SDLK_SPACE);
        key(SDL_KEYUP, SDLK_SPACE);
    }
    const int expected[] = { BUTTON_FIRE, 0, BUTTON_FIRE, 0, 0 };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(tick(*state).buttons[0], expected[i]);
    }
}

static void a_flood_of_taps_does_not_lag_or_stick(void **state)
{
    for (int i = 0; i < 500; i++) {
        key(SDL_KEYDOWN, SDLK_s);
        key(SDL_KEYUP, SDLK_s);
    }
    int pressed = 0;
    for (int i = 0; i < 8; i++) {
        pressed += tick(*state).buttons[1] == BUTTON_FIRE;
    }
    assert_between(pressed, 1, 4);
    assert_int_equal(tick(*state).buttons[1] | tick(*state).buttons[1], 0);
}

static void losing_the_focus_releases_held_keys(void **state)
{
    key(SDL_KEYDOWN, SDLK_LEFT);
    assert_int_equal(tick(*state).buttons[0], BUTTON_LEFT);
    assert_int_equal(tick(*state).buttons[0], BUTTON_LEFT);
    SDL_PushEvent(
        &(SDL_Event){ .window = { .type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST } });
    const tick_input_t input = tick(*state);
    assert_true(input.buttons[0] == 0 && input.event == EVENT_LOOKED_AWAY);
}

static void the_keys_file_replaces_and_takes_over_keys(void **state)
{
    bench_t *bench = *state;
    problem_t problem;
    write_text("keys.ini",
               "[Player1]\r\nFire = left shift , a\r\n[general]\npause = None\nquit = Z\n");
    assert_true(controls_init(&bench->controls, "keys.ini", (reporter_t){ 0 }, &problem));
    key(SDL_KEYDOWN, SDLK_SPACE);
    assert_int_equal(tick(bench).buttons[0], 0);
    key(SDL_KEYDOWN, SDLK_LSHIFT);
    key(SDL_KEYDOWN, SDLK_a);
    key(SDL_KEYUP, SDLK_LSHIFT);
    const tick_input_t input = tick(bench);
    assert_true(input.buttons[0] == BUTTON_FIRE && input.buttons[1] == 0);
    assert_string_equal(bench->controls.keymap.names.names[0][4], "LSHIFT");
    assert_string_equal(bench->controls.keymap.names.names[1][0], "NONE");
    assert_string_equal(bench->controls.keymap.names.names[0][6], "NONE");
    char help[1024];
    FILE *out = fmemopen(help, sizeof help, "w");
    keymap_describe(&bench->controls.keymap, true, true, out);
    keymap_describe(&bench->controls.keymap, false, false, out);
    fclose(out);
    assert_contains(help, "\nLeft Shift, A\tfire\nD\t");
    assert_contains(help, "\tback\nZ\tquit\n9\tsofter\n0\tlouder\nM\tmute\nZ\tquit\n");

    const char *const quoted[] = { "[player1]\nfire = \"Left\u00a0Shift\", \";\" ; both\n",
                                   "[player1]\nfire\u00a0= “Left Shift”,\u00a0'Semicolon'\n",
                                   "[player1]\nfire = 'Left Shift, Semicolon'\n" };
    for (size_t i = 0; i < COUNT_OF(quoted); i++) {
        keymap_t keymap;
        write_text("keys.ini", quoted[i]);
        assert_true(keymap_load(&keymap, "keys.ini", &problem));
        assert_int_equal(keymap.bindings[keymap.count - 2].key, SDLK_LSHIFT);
        assert_int_equal(keymap.bindings[keymap.count - 1].key, SDLK_SEMICOLON);
    }

    const char *const errors[][2] = {
        { "[player1]\nfire = Spacebar\n", "keys.ini:2: there is no key \"Spacebar\"" },
        { "[player1]\nfire = Delete\n", "emergency stop" },
        { "[player1]\nfire = K\nleft = K\n", "keys.ini:3: K is already fire" },
        { "[player1 fire = K]\n", "keys.ini:1: fire is a key, and sets nothing inside [ ]" },
        { "[player1]\nfire = ;\n", "keys.ini:2: fire names no key" },
        { "[player1]\nfire = Semicolon\nleft = Esc, semicolon\n", "is already fire" },
        { "[player3]\nfire = K\n", "has no action" },
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        write_text("keys.ini", errors[i][0]);
        assert_false(controls_init(&bench->controls, "keys.ini", (reporter_t){ 0 }, &problem));
        assert_contains(problem.text, errors[i][1]);
    }
}

static void pads_work_with_no_window_and_let_go_when_unplugged(void **state)
{
    SDL_Joystick *first = plug_in(*state), *second = plug_in(*state);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    tick_input_t input = tick(*state);
    assert_int_equal(input.buttons[0], BUTTON_FIRE);
    assert_int_equal(input.buttons[1], BUTTON_LEFT);
    assert_near(input.stick_x, -30000, 2);

    SDL_JoystickClose(first);
    SDL_JoystickDetachVirtual(0);
    input = tick(*state);
    assert_true(input.buttons[0] == 0 && input.buttons[1] == BUTTON_LEFT);

    first = plug_in(*state);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_START, 1);
    assert_int_equal(tick(*state).buttons[0], BUTTON_START);
    SDL_JoystickClose(first);
    SDL_JoystickClose(second);
}

static void a_touch_button_belongs_to_the_finger_that_began_on_it(void **state)
{
    open_window(*state, TOUCH_ONE_PLAYER);
    const point_t fire = button_at(*state, 0, BUTTON_FIRE),
                  left = button_at(*state, 0, BUTTON_LEFT);
    finger(SDL_FINGERDOWN, 1, fire);
    assert_int_equal(tick(*state).buttons[0], BUTTON_FIRE);
    finger(SDL_FINGERDOWN, 2, fire);
    finger(SDL_FINGERUP, 2, fire);
    assert_int_equal(tick(*state).buttons[0], BUTTON_FIRE);
    finger(SDL_FINGERMOTION, 1, left);
    assert_int_equal(tick(*state).buttons[0], 0);
    finger(SDL_FINGERDOWN, 3, fire);
    assert_int_equal(tick(*state).buttons[0], 0);
    finger(SDL_FINGERMOTION, 1, fire);
    finger(SDL_FINGERDOWN, 4, left);
    assert_int_equal(tick(*state).buttons[0], BUTTON_FIRE | BUTTON_LEFT);
    finger(SDL_FINGERUP, 1, fire);
    assert_int_equal(tick(*state).buttons[0], BUTTON_LEFT);
}

static void two_players_have_a_column_each(void **state)
{
    open_window(*state, TOUCH_TWO_PLAYERS);
    const point_t first = button_at(*state, 0, BUTTON_THRUST),
                  second = button_at(*state, 1, BUTTON_HYPERSPACE);
    assert_true(fabsf(first.x - second.x) > 0.7f);
    finger(SDL_FINGERDOWN, 1, first);
    finger(SDL_FINGERDOWN, 2, second);
    const tick_input_t input = tick(*state);
    assert_true(input.buttons[0] == BUTTON_THRUST && input.buttons[1] == BUTTON_HYPERSPACE);
    assert_false(input.pointer_down);
}

static void a_finger_elsewhere_is_the_pointer(void **state)
{
    open_window(*state, TOUCH_POINTER);
    finger(SDL_FINGERDOWN, 1, (point_t){ 0.75f, 0.25f });
    finger(SDL_FINGERDOWN, 2, (point_t){ 0.1f, 0.9f });
    finger(SDL_FINGERUP, 1, (point_t){ 0.75f, 0.25f });
    const tick_input_t input = tick(*state);
    assert_true(input.pointer_down);
    assert_between(input.pointer_x, 0.5 * INPUT_AXIS_MAX - 1, 0.6 * INPUT_AXIS_MAX);
    assert_near(input.pointer_y, input.pointer_x, 2);
    assert_false(tick(*state).pointer_down);
}

static void the_pointer_follows_a_game_to_its_place_in_a_show(void **state)
{
    bench_t *bench = *state;
    open_window(bench, TOUCH_POINTER);
    bench->controls.game_placing = transform_make((point_t){ 0.25f, 0 }, 0.5f, PI_F / 2);
    finger(SDL_FINGERDOWN, 1, (point_t){ 0.5f, 0.5f });
    const tick_input_t input = tick(bench);
    assert_near(input.pointer_x, 0, 2);
    assert_near(input.pointer_y, 0.5 * INPUT_AXIS_MAX, 2);
}

static void tap_key(SDL_Keycode code)
{
    key(SDL_KEYDOWN, code);
    key(SDL_KEYUP, code);
}

static void letters_that_are_typed_do_not_do_what_they_are_bound_to(void **state)
{
    bench_t *bench = *state;
    controls_use_keyboard(&bench->controls, (keyboard_t){ .use = KEYBOARD_SPELLS });
    const SDL_Keycode keys[] = { SDLK_q, SDLK_s, SDLK_s, SDLK_BACKSPACE, SDLK_RETURN };
    const int events[] = { 'Q', 'S', 'S', EVENT_RUB_OUT, EVENT_ENTER, EVENT_NONE };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap_key(keys[i]);
    }
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const tick_input_t input = tick(bench);
        assert_int_equal(input.event, events[i]);
        assert_int_equal(input.buttons[0] | input.buttons[1], 0);
    }
    assert_false(bench->controls.quit_asked);
}

static void in_a_game_the_quit_key_asks_and_a_second_press_quits_even_unanswered(void **state)
{
    bench_t *bench = *state;
    controls_use_keyboard(&bench->controls, (keyboard_t){ .use = KEYBOARD_IN_GAME });
    tap_key(SDLK_q);
    assert_int_equal(tick(bench).event, EVENT_QUIT);
    assert_false(bench->controls.quit_asked);
    tap_key(SDLK_q);
    tick(bench);
    assert_true(bench->controls.quit_asked);
}

static void only_a_ctrl_key_and_an_l_that_both_play_are_no_order_to_arm(void **state)
{
    controls_t *controls = &((bench_t *)*state)->controls;
    problem_t problem;
    write_text("keys.ini", "[player1]\nfire = Left Ctrl\n");
    assert_true(controls_init(controls, "keys.ini", (reporter_t){ 0 }, &problem));
    assert_false(controls_play_with_ctrl_l(controls, KMOD_LCTRL));
    controls_use_keyboard(controls, (keyboard_t){ .use = KEYBOARD_SPELLS });
    assert_true(controls_play_with_ctrl_l(controls, KMOD_LCTRL));

    write_text("keys.ini", "[player1]\nfire = Left Ctrl\n[general]\nmute = L\n");
    assert_true(controls_init(controls, "keys.ini", (reporter_t){ 0 }, &problem));
    assert_true(controls_play_with_ctrl_l(controls, KMOD_LCTRL));
    assert_false(controls_play_with_ctrl_l(controls, KMOD_RCTRL));
}

#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(each_tap_between_two_ticks_counts),
        BENCH_TEST(a_flood_of_taps_does_not_lag_or_stick),
        BENCH_TEST(losing_the_focus_releases_held_keys),
        BENCH_TEST(the_keys_file_replaces_and_takes_over_keys),
        BENCH_TEST(pads_work_with_no_window_and_let_go_when_unplugged),
        BENCH_TEST(a_touch_button_belongs_to_the_finger_that_began_on_it),
        BENCH_TEST(two_players_have_a_column_each),
        BENCH_TEST(a_finger_elsewhere_is_the_pointer),
        BENCH_TEST(letters_that_are_typed_do_not_do_what_they_are_bound_to),
        BENCH_TEST(in_a_game_the_quit_key_asks_and_a_second_press_quits_even_unanswered),
        BENCH_TEST(only_a_ctrl_key_and_an_l_that_both_play_are_no_order_to_arm),
        BENCH_TEST(the_pointer_follows_a_game_to_its_place_in_a_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
