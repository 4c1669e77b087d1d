#include "core/cabinet/panel.h"

enum { DIRECTIONS = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_THRUST | BUTTON_HYPERSPACE };
enum { MOUSE_TRIGGER_TICKS = 12 };

static const float FIRST_REPEAT_S = 0.35f, REPEAT_S = 0.13f, POINTER_SHOWN_S = 5;
static const float MOUSE_ON_TARGET_DEG = 2.5f, MOUSE_FIRING_ARC_DEG = 20;
static const float MOUSE_THRUST_DISTANCE = 0.22f; // in field widths

void panel_read(panel_t *panel, const tick_input_t *input)
{
    const tick_input_t *last = &panel->last;
    const unsigned held = either(input->buttons);
    panel->pressed = 0;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        panel->pressed |= input->buttons[player] & ~(unsigned)last->buttons[player];
    }
    panel->muted &= held;
    panel->stale &= held;

    panel->repeated = panel->pressed;
    if (panel->pressed || !(held & DIRECTIONS)) {
        panel->repeat_ticks = ticks_in(FIRST_REPEAT_S);
    } else if (timer_run(&panel->repeat_ticks)) {
        panel->repeated = held & DIRECTIONS;
        panel->repeat_ticks = ticks_in(REPEAT_S);
    }

    panel->pointer = pointer_of(input);
    panel->tapped = input->pointer_down && !last->pointer_down;
    panel->moved = !point_equal(panel->pointer, pointer_of(last));
    panel->has_mouse |= panel->moved && !input->pointer_down && !last->pointer_down;
    timer_run(&panel->pointer_ticks);
    if (panel->moved || panel->tapped) {
        panel->pointer_ticks = ticks_in(POINTER_SHOWN_S);
    }
    panel->active = panel->pressed || panel->tapped || panel->moved || input->event != EVENT_NONE ||
                    input->stick_x != last->stick_x || input->stick_y != last->stick_y;
    panel->last = *input;
}

void panel_mute_held(panel_t *panel)
{
    panel->stale = either(panel->last.buttons);
    panel->muted = panel->stale & (BUTTON_FIRE | BUTTON_HYPERSPACE);
}

static unsigned fly_by_mouse(const world_t *world, const thing_t *ship, point_t pointer)
{
    const point_t way = point_sub(point_scale(pointer, world->field.width / 2), ship->position);
    const float turn_deg = angle_between(ship->heading_deg, angle_of(way));
    unsigned buttons = 0;
    if (fabsf(turn_deg) > MOUSE_ON_TARGET_DEG) {
        buttons = turn_deg > 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    }
    if (fabsf(turn_deg) < MOUSE_FIRING_ARC_DEG) {
        if (world->tick / MOUSE_TRIGGER_TICKS % 2 == 1) {
            buttons |= BUTTON_FIRE;
        }
        if (point_length(way) > MOUSE_THRUST_DISTANCE * world->field.width) {
            buttons |= BUTTON_THRUST;
        }
    }
    return buttons;
}

tick_input_t panel_game_input(const panel_t *panel, const game_t *game)
{
    tick_input_t input = panel->last;
    input.event = EVENT_NONE;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        input.buttons[player] &= (uint8_t)~panel->muted;
    }
    if (panel->has_mouse && input.pointer_down) {
        const int owner = game->setup.rule_set->type->has_opponent ? 0 : OWNER_ANY;
        const thing_t *ship = world_find(&game->world, THING_SHIP, owner);
        if (ship) {
            input.buttons[0] |= (uint8_t)fly_by_mouse(&game->world, ship, panel->pointer);
        }
    }
    return input;
}
