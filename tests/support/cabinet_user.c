#include "tests/support/cabinet_user.h"

#include <string.h>

void user_begin(cabinet_user_t *user, const char *game, const char *rules)
{
    *user = (cabinet_user_t){ 0 };
    cabinet_start(
        &user->cabinet,
        &(cabinet_setup_t){ .game = { game ? rule_set_find(game, rules) : NULL, .seed = 1 } });
}

void user_wait(cabinet_user_t *user, float duration_s)
{
    for (int tick = 0; tick < ticks_in(duration_s); tick++) {
        cabinet_tick(&user->cabinet, &user->input);
        user->cues |= user->cabinet.cues;
        for (size_t i = 0; i < user->cabinet.new_score_count; i++) {
            user->scores[user->score_count++] = user->cabinet.new_scores[i];
        }
    }
}

void user_press(cabinet_user_t *user, const char *keys)
{
    for (; *keys; keys++) {
        user->input.buttons[0] = (uint8_t)(1u << strcspn("<>^vfspb", (char[]){ *keys, '\0' }));
        user_wait(user, TICK_S);
        user->input.buttons[0] = 0;
        user_wait(user, TICK_S);
    }
}

void user_tap(cabinet_user_t *user, float x, float y)
{
    user->input = (tick_input_t){ .pointer_down = true,
                                  .pointer_x = (int16_t)(x * INPUT_AXIS_MAX),
                                  .pointer_y = (int16_t)(y * INPUT_AXIS_MAX) };
    user_wait(user, TICK_S);
    user->input.pointer_down = false;
    user_wait(user, TICK_S);
}

void user_send(cabinet_user_t *user, unsigned event)
{
    user->input.event = (uint8_t)event;
    user_wait(user, TICK_S);
    user->input.event = EVENT_NONE;
}

bool user_sees(const cabinet_user_t *user, const char *text)
{
    display_list_t list = { 0 };
    cabinet_draw(&user->cabinet, user->art, &list);
    const bool found = picture_says(&list, text);
    display_list_free(&list);
    return found;
}

void user_end_game(cabinet_user_t *user, uint32_t first, uint32_t second)
{
    user_press(user, "<");
    user->cabinet.game.points[0] = first;
    user->cabinet.game.points[1] = second;
    user->cabinet.game.over = true;
    user_wait(user, 1.5f);
}
