#include "app/ui/controls.h"

#include <string.h>

#include "vector/affine.h"

// More than this many changes are not played back one by one, so that input never lags.
enum { MAX_UNSEEN_CHANGES = 6, POINTER_SWITCH = SWITCH_COUNT - 1 };

bool controls_init(controls_t *controls, const char *keys_path, reporter_t reporter,
                   problem_t *problem)
{
    *controls = (controls_t){ .reporter = reporter, .lock = MUTEX_INITIALIZER };
    return keymap_load(&controls->keymap, keys_path, problem);
}

void controls_free(controls_t *controls)
{
    pads_close(&controls->pads);
}

static uint32_t switches_of(const tick_input_t *input)
{
    return input->buttons[0] | (uint32_t)input->buttons[1] << 8 |
           (uint32_t)input->pointer_down << POINTER_SWITCH;
}

static int16_t to_axis(float coordinate)
{
    return (int16_t)lrintf(clampf(coordinate, -1, 1) * INPUT_AXIS_MAX);
}

static point_t pointer_in_game(const controls_t *controls)
{
    if (affine_scale(&controls->game_placing) == 0) {
        return controls->pointer;
    }
    const transform_t to_game = affine_inverse(&controls->game_placing);
    return transform_point(&to_game, controls->pointer);
}

static void publish(controls_t *controls)
{
    const point_t pointer = pointer_in_game(controls);
    // Beyond the picture's edge the pointer keeps its direction, which is what a turret aims by.
    const float reach = fmaxf(1, fmaxf(fabsf(pointer.x), fabsf(pointer.y)));
    tick_input_t input = { .pointer_down = controls->pointer_down,
                           .pointer_x = to_axis(pointer.x / reach),
                           .pointer_y = to_axis(pointer.y / reach) };
    for (size_t i = 0; i < controls->keymap.count; i++) {
        const binding_t *binding = &controls->keymap.bindings[i];
        if (controls->key_held[i]) {
            input.buttons[binding->player] |= binding->button;
        }
    }
    pads_read(&controls->pads, &input);
    touch_read(&controls->touch, &input);

    mutex_lock(&controls->lock);
    const uint32_t changed = switches_of(&input) ^ switches_of(&controls->newest);
    for (int i = 0; i < SWITCH_COUNT; i++) {
        uint8_t *unseen = &controls->unseen_changes[i];
        if (changed >> i & 1) {
            *unseen = (uint8_t)(*unseen < MAX_UNSEEN_CHANGES ? *unseen + 1 : *unseen - 1);
        }
    }
    controls->newest = input;
    mutex_unlock(&controls->lock);
}

static tick_input_t next_tick(void *context)
{
    controls_t *controls = context;
    mutex_lock(&controls->lock);
    tick_input_t input = controls->newest;
    uint32_t switches = switches_of(&input);
    for (int i = 0; i < SWITCH_COUNT; i++) {
        if (controls->unseen_changes[i] > 0) {
            controls->unseen_changes[i]--;
            switches ^= (controls->unseen_changes[i] & 1U) << i;
        }
    }
    if (controls->unseen_event_count > 0) {
        input.event = controls->unseen_events[0];
        controls->unseen_event_count--;
        memmove(controls->unseen_events, controls->unseen_events + 1, controls->unseen_event_count);
    }
    mutex_unlock(&controls->lock);
    input.buttons[0] = (uint8_t)switches;
    input.buttons[1] = (uint8_t)(switches >> 8);
    input.pointer_down = switches >> POINTER_SWITCH;
    return input;
}

input_feed_t controls_feed(controls_t *controls)
{
    return (input_feed_t){ next_tick, controls };
}

void controls_post_event(controls_t *controls, input_event_t event)
{
    mutex_lock(&controls->lock);
    if (controls->unseen_event_count < MOST_UNSEEN_EVENTS) {
        controls->unseen_events[controls->unseen_event_count++] = (uint8_t)event;
    }
    mutex_unlock(&controls->lock);
}

bool controls_play_with_ctrl_l(const controls_t *controls, unsigned modifiers)
{
    const keymap_t *keymap = &controls->keymap;
    const bool holds_free_left = (modifiers & KMOD_LCTRL) && !keymap_has_key(keymap, SDLK_LCTRL);
    const bool holds_free_right = (modifiers & KMOD_RCTRL) && !keymap_has_key(keymap, SDLK_RCTRL);
    const keyboard_use_t use = controls->keyboard.use;
    const bool takes_l =
        keymap_has_key(keymap, SDLK_l) || use == KEYBOARD_SPELLS || use == KEYBOARD_CHOOSING;
    return takes_l && !holds_free_left && !holds_free_right;
}

void controls_use_keyboard(controls_t *controls, keyboard_t keyboard)
{
    if (keyboard.use != controls->keyboard.use) {
        controls->quit_is_unanswered = false;
    }
    controls->keyboard = keyboard;
}

bool controls_rebind(controls_t *controls, SDL_Keycode key, ini_edit_t *edit, problem_t *problem)
{
    const keyboard_t *keyboard = &controls->keyboard;
    if (!keymap_rebind(&controls->keymap, keyboard->player, keyboard->button, key, edit, problem)) {
        return false;
    }
    memset(controls->key_held, 0, sizeof controls->key_held);
    publish(controls);
    controls_post_event(controls, EVENT_KEY_CHOSEN);
    return true;
}

// What a key means on a screen that takes typing, if that is not what it is bound to.
static input_event_t typed_by(SDL_Keycode key, keyboard_use_t use)
{
    const bool is_letter = key >= SDLK_a && key <= SDLK_z;
    const bool is_answer = key == SDLK_y || key == SDLK_n;
    if ((use == KEYBOARD_SPELLS && is_letter) || (use == KEYBOARD_ANSWERS && is_answer)) {
        return (input_event_t)(key - SDLK_a + 'A');
    }
    if (use == KEYBOARD_SPELLS && key == SDLK_BACKSPACE) {
        return EVENT_RUB_OUT;
    }
    if (use == KEYBOARD_SPELLS && (key == SDLK_RETURN || key == SDLK_KP_ENTER)) {
        return EVENT_ENTER;
    }
    return EVENT_NONE;
}

static void press_quit(controls_t *controls)
{
    const keyboard_use_t use = controls->keyboard.use;
    const bool game_decides = use == KEYBOARD_IN_GAME || use == KEYBOARD_ANSWERS;
    if (game_decides && !controls->quit_is_unanswered) {
        controls->quit_is_unanswered = true;
        controls_post_event(controls, EVENT_QUIT);
    } else {
        controls->quit_asked = true;
    }
}

static control_request_t handle_bound_key(controls_t *controls, const SDL_KeyboardEvent *key)
{
    const bool is_down = key->type == SDL_KEYDOWN;
    for (size_t i = 0; i < controls->keymap.count; i++) {
        const binding_t *binding = &controls->keymap.bindings[i];
        // A key that was typed or chosen must not become a press by being held.
        const bool repeats = binding->job == KEY_SOFTER || binding->job == KEY_LOUDER;
        if (binding->key != key->keysym.sym || (key->repeat && !repeats)) {
            continue;
        }
        controls->key_held[i] = is_down;
        if (is_down && binding->job == KEY_QUITS) {
            press_quit(controls);
        } else if (is_down) {
            return (control_request_t){ .job = binding->job };
        }
    }
    return (control_request_t){ 0 };
}

static control_request_t handle_key(controls_t *controls, const SDL_KeyboardEvent *key)
{
    const keyboard_t *keyboard = &controls->keyboard;
    const SDL_Keycode code = key->keysym.sym;
    const input_event_t typed = typed_by(code, keyboard->use);
    if (key->type != SDL_KEYDOWN || key->repeat) {
        return handle_bound_key(controls, key);
    }
    if (keyboard->use == KEYBOARD_CHOOSING && code == SDLK_ESCAPE &&
        keyboard->button != BUTTON_BACK) {
        controls_post_event(controls, EVENT_KEY_CHOSEN);
    } else if (keyboard->use == KEYBOARD_CHOOSING) {
        return (control_request_t){ .chosen_key = code };
    } else if (typed != EVENT_NONE) {
        controls_post_event(controls, typed);
    } else {
        return handle_bound_key(controls, key);
    }
    return (control_request_t){ 0 };
}

static void handle_finger(controls_t *controls, const SDL_TouchFingerEvent *finger,
                          const window_t *window)
{
    controls->touched = true;
    const bool on_button = touch_handle_finger(&controls->touch, finger);
    if (finger->type == SDL_FINGERDOWN && !on_button && !controls->finger_points) {
        controls->finger_points = true;
        controls->pointing_finger = finger->fingerId;
    }
    if (controls->finger_points && controls->pointing_finger == finger->fingerId) {
        const point_t size = window_size(window);
        controls->pointer =
            window_to_scene(window, (point_t){ finger->x * size.x, finger->y * size.y });
        controls->pointer_down = controls->finger_points = finger->type != SDL_FINGERUP;
    }
}

static void handle_pointing(controls_t *controls, const SDL_Event *event, const window_t *window)
{
    switch (event->type) {
    case SDL_MOUSEMOTION:
        controls->pointer =
            window_to_scene(window, (point_t){ (float)event->motion.x, (float)event->motion.y });
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) {
            controls->pointer = window_to_scene(
                window, (point_t){ (float)event->button.x, (float)event->button.y });
            controls->pointer_down = event->type == SDL_MOUSEBUTTONDOWN;
        }
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        handle_finger(controls, &event->tfinger, window);
        break;
    default:
        break;
    }
}

control_request_t controls_handle_event(controls_t *controls, const SDL_Event *event,
                                        const window_t *window)
{
    control_request_t request = { 0 };
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        request = handle_key(controls, &event->key);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        memset(controls->key_held, 0, sizeof controls->key_held);
        touch_release_all(&controls->touch);
        controls->pointer_down = controls->finger_points = false;
        controls_post_event(controls, EVENT_LOOKED_AWAY);
    } else if (event->type == SDL_QUIT) {
        controls->quit_asked = true;
    } else if (window) {
        handle_pointing(controls, event, window);
    }
    pads_handle_event(&controls->pads, event, &controls->reporter);
    publish(controls);
    return request;
}

void controls_arrange_touch(controls_t *controls, touch_layout_t layout, float aspect)
{
    touch_arrange(&controls->touch, layout, aspect);
    publish(controls);
}
