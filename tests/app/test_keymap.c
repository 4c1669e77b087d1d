// Keys that are chosen on the options screen.
#include "tests/support/sandbox.h"

#include "app/ui/keymap.h"
#include "core/dice.h"

static void describe(const keymap_t *keymap, char text[2048])
{
    FILE *out = fmemopen(text, 2048, "w");
    keymap_describe(keymap, true, true, out);
    fclose(out);
}

static void a_key_that_is_taken_is_swapped_and_one_that_is_reserved_is_refused(void **state)
{
    keymap_t keymap;
    problem_t problem;
    ini_edit_t edit = { 0 };
    assert_true(keymap_load(&keymap, NULL, &problem));
    assert_false(keymap_rebind(&keymap, 0, BUTTON_FIRE, SDLK_DELETE, &edit, &problem));
    assert_contains(problem.text, "emergency stop");
    assert_false(keymap_rebind(&keymap, 0, BUTTON_FIRE, SDLK_q, &edit, &problem));
    assert_contains(problem.text, "Q is quit");
    assert_true(keymap_rebind(&keymap, 0, BUTTON_FIRE, SDLK_a, &edit, &problem));
    assert_string_equal(problem.text, "A was left (player 2), which now has Space");
    assert_true(ini_edit_file(&edit, "keys.ini", &problem));
    assert_string_equal(sandbox_text(*state, "keys.ini"),
                        "[player1]\nfire = A\n\n[player2]\nleft = Space\n");
}

// Every sign and every key with no sign, and between them a letter that is often taken.
static void any_key_that_is_accepted_comes_back_from_the_file(void **state)
{
    (void)state;
    write_text("keys.ini", "[player1]\nfire = Left Shift, A\nleft = none\n");
    keymap_t keymap, read;
    problem_t problem;
    assert_true(keymap_load(&keymap, "keys.ini", &problem));
    dice_t dice = { 7 };
    int accepted = 0;
    for (int i = 0; i < 2 * (256 + SDL_SCANCODE_AUDIOFASTFORWARD); i++) {
        SDL_Keycode key = i / 2 < 256 ? i / 2 : SDL_SCANCODE_TO_KEYCODE((i / 2 - 256));
        if (i % 2 == 1) {
            key = (unsigned char)"adwxspqm"[dice_below(&dice, 8)];
        }
        const int player = dice_below(&dice, PLAYER_COUNT);
        const unsigned button = 1u << dice_below(&dice, player == 0 ? BUTTON_COUNT : 5);
        ini_edit_t edit = { 0 };
        if (!keymap_rebind(&keymap, player, button, key, &edit, &problem)) {
            continue;
        }
        accepted++;
        assert_true(ini_edit_file(&edit, "keys.ini", &problem));
        if (!keymap_load(&read, "keys.ini", &problem)) {
            fail_msg("key %d: %s", key, problem.text);
        }
        char expected[2048], got[2048];
        describe(&keymap, expected);
        describe(&read, got);
        assert_string_equal(got, expected);
    }
    assert_in_range(accepted, 600, 1100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_key_that_is_taken_is_swapped_and_one_that_is_reserved_is_refused),
        SANDBOX_TEST(any_key_that_is_accepted_comes_back_from_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
