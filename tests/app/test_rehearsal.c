// The keys that rehearse a show, and its time display.
#include "app/ui/rehearsal.h"
#include "tests/support/sandbox.h"

typedef struct {
    transport_t transport;
    keymap_t keymap;
    rehearsal_t rehearsal;
    transport_request_t asked; // by the last event
    char time[REHEARSAL_TIME_SIZE];
} desk_t;

static void begin(desk_t *desk, bool playable, const char *keys)
{
    problem_t problem;
    *desk = (desk_t){ .transport = TRANSPORT_INITIALIZER,
                      .rehearsal = { &desk->transport, &desk->keymap, .now_s = 1000 } };
    desk->transport.place = (transport_place_t){ .item = 2, .item_count = 4, .playable = playable };
    write_text("keys.ini", keys);
    assert_true(keymap_load(&desk->keymap, "keys.ini", &problem));
}

// As the show does at its next refresh. Returns whether it is paused.
static bool refresh(desk_t *desk)
{
    bool *paused = &desk->transport.place.paused;
    desk->asked = transport_take_request(&desk->transport);
    *paused = desk->asked.steps != 0 || *paused != desk->asked.toggles_pause;
    return *paused;
}

static bool send_event(desk_t *desk, SDL_Event event)
{
    const bool taken = rehearsal_handle_event(&desk->rehearsal, &event);
    refresh(desk);
    return taken;
}

static bool press(desk_t *desk, SDL_Keycode key, Uint16 modifiers)
{
    const SDL_Keysym keysym = { .sym = key, .mod = modifiers };
    return send_event(desk, (SDL_Event){ .key = { .type = SDL_KEYDOWN, .keysym = keysym } });
}

static bool is_paused_after(desk_t *desk, double wait_s)
{
    desk->rehearsal.now_s += wait_s;
    rehearsal_follow(&desk->rehearsal);
    return refresh(desk);
}

static const char *shown_time(desk_t *desk)
{
    return rehearsal_time(&desk->rehearsal, desk->time);
}

TEST(game_keys_rehearse_only_while_nothing_can_be_played)
{
    const struct {
        SDL_Keycode key;
        Uint16 modifiers;
        bool always;
        transport_request_t asks;
    } cases[] = {
        { SDLK_SPACE, .asks.toggles_pause = true },
        { SDLK_p, .asks.toggles_pause = true },
        { SDLK_LEFT, .asks.seconds = -5 },
        { SDLK_DOWN, .asks.items = 1 },
        { SDLK_F10, .always = true, .asks.toggles_pause = true },
        { SDLK_COMMA, KMOD_NUM, .always = true, .asks.steps = -1 },
        { SDLK_PERIOD, KMOD_RSHIFT, .always = true, .asks.seconds = 5 },
        { SDLK_PAGEUP, .always = true, .asks.items = -1 },
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const bool playable = i % 2, works = cases[i / 2].always || !playable;
        const transport_request_t asks = works ? cases[i / 2].asks : (transport_request_t){ 0 };
        desk_t desk;
        begin(&desk, playable, "");
        assert_int_equal(press(&desk, cases[i / 2].key, cases[i / 2].modifiers), works);
        assert_true(desk.asked.toggles_pause == asks.toggles_pause &&
                    desk.asked.items == asks.items && desk.asked.steps == asks.steps &&
                    desk.asked.seconds == asks.seconds);
    }
}

TEST(a_key_that_the_user_has_given_to_quit_still_quits)
{
    desk_t desk;
    begin(&desk, false, "[general]\nquit = Space\n");
    assert_false(press(&desk, SDLK_SPACE, 0));
}

TEST(a_visitors_key_or_button_ends_a_pause)
{
    desk_t desk;
    begin(&desk, true, "[player1]\nfire = Z\n");
    press(&desk, SDLK_F10, 0);
    assert_false(press(&desk, SDLK_SPACE, 0));
    assert_true(refresh(&desk));
    assert_true(press(&desk, SDLK_z, 0));
    assert_false(refresh(&desk));
    assert_false(press(&desk, SDLK_z, 0));
    press(&desk, SDLK_PERIOD, 0);
    assert_true(send_event(&desk, (SDL_Event){ .type = SDL_CONTROLLERBUTTONDOWN }));
    assert_false(refresh(&desk));
}

TEST(a_pause_in_public_ends_by_itself_unless_it_was_meant)
{
    desk_t desk;
    begin(&desk, false, "");
    press(&desk, SDLK_SPACE, 0);
    assert_true(is_paused_after(&desk, 3600));
    desk.rehearsal.fullscreen = true;
    press(&desk, SDLK_RIGHT, 0);
    assert_true(is_paused_after(&desk, REHEARSAL_LONGEST_PAUSE_S - 1));
    assert_false(is_paused_after(&desk, 2));
    assert_false(is_paused_after(&desk, 1));
    press(&desk, SDLK_F10, 0);
    press(&desk, SDLK_PERIOD, 0);
    assert_true(is_paused_after(&desk, 3600));
}

TEST(the_time_is_shown_in_rehearsal_and_not_in_public)
{
    desk_t desk;
    begin(&desk, false, "");
    desk.transport.place = (transport_place_t){ 2, 4, "gull", 59.999, 3723.5, .item_time_s = 2.34 };
    assert_string_equal(shown_time(&desk), "1:00.00 / 1:02:03.50     item 2/4  gull  0:02.34");
    desk.rehearsal.fullscreen = true;
    assert_null(shown_time(&desk));
    press(&desk, SDLK_SPACE, 0);
    assert_true(is_paused_after(&desk, 10));
    assert_contains(shown_time(&desk), "PAUSED");
    press(&desk, SDLK_SPACE, 0);
    assert_false(is_paused_after(&desk, 10));
    assert_null(shown_time(&desk));
    desk.rehearsal.fullscreen = false;
    press(&desk, SDLK_t, 0);
    assert_null(shown_time(&desk));
    press(&desk, SDLK_F10, KMOD_LSHIFT);
    assert_non_null(shown_time(&desk));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(game_keys_rehearse_only_while_nothing_can_be_played),
        SANDBOX_TEST(a_key_that_the_user_has_given_to_quit_still_quits),
        SANDBOX_TEST(a_visitors_key_or_button_ends_a_pause),
        SANDBOX_TEST(a_pause_in_public_ends_by_itself_unless_it_was_meant),
        SANDBOX_TEST(the_time_is_shown_in_rehearsal_and_not_in_public),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
