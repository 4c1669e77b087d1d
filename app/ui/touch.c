#include "app/ui/touch.h"

enum { OUTLINE_CORNERS = 24, ICON_CORNERS = 4, COLUMN_BUTTONS = 5 };

// Shares of the window's shorter side.
static const float PITCH = 0.17f, RADIUS = 0.075f;

static const struct {
    uint8_t button;
    point_t corners[ICON_CORNERS];
} ICONS[] = {
    { BUTTON_LEFT, { { -0.5f, 0 }, { 0.35f, 0.45f }, { 0.1f, 0 }, { 0.35f, -0.45f } } },
    { BUTTON_RIGHT, { { 0.5f, 0 }, { -0.35f, 0.45f }, { -0.1f, 0 }, { -0.35f, -0.45f } } },
    { BUTTON_THRUST, { { 0, 0.5f }, { 0.45f, -0.35f }, { 0, -0.1f }, { -0.45f, -0.35f } } },
    { BUTTON_FIRE, { { 0, 0.3f }, { 0.3f, 0 }, { 0, -0.3f }, { -0.3f, 0 } } },
    { BUTTON_HYPERSPACE, { { -0.4f, 0.4f }, { 0.4f, 0.4f }, { -0.4f, -0.4f }, { 0.4f, -0.4f } } },
    { BUTTON_START, { { -0.25f, 0.3f }, { 0.25f, 0.3f }, { 0.25f, -0.3f }, { -0.25f, -0.3f } } },
};

// `scale` turns shares of the shorter side into places.
static void place(touch_t *touch, uint8_t player, uint8_t button, point_t centre, point_t scale)
{
    if (button != BUTTON_HYPERSPACE || touch->layout.hyperspace) {
        touch_button_t *placed = &touch->buttons[touch->count++];
        placed->centre = centre;
        placed->half_size = point_scale(scale, RADIUS);
        placed->player = player;
        placed->button = button;
    }
}

void touch_arrange(touch_t *touch, touch_layout_t layout, float aspect)
{
    static const uint8_t COLUMN[COLUMN_BUTTONS] = { BUTTON_FIRE, BUTTON_THRUST, BUTTON_RIGHT,
                                                    BUTTON_LEFT, BUTTON_HYPERSPACE };
    if (layout.kind != touch->layout.kind || layout.hyperspace != touch->layout.hyperspace) {
        touch_release_all(touch);
    }
    touch->layout = layout;
    touch->count = 0;
    const point_t scale = { fminf(1, 1 / aspect), fminf(1, aspect) };
    const point_t step = point_scale(scale, PITCH), edge = point_scale(step, 0.6f);
    if (layout.kind == TOUCH_ONE_PLAYER) {
        place(touch, 0, BUTTON_LEFT, (point_t){ edge.x, 1 - edge.y }, scale);
        place(touch, 0, BUTTON_RIGHT, (point_t){ edge.x + step.x, 1 - edge.y }, scale);
        place(touch, 0, BUTTON_THRUST, (point_t){ 1 - edge.x - step.x, 1 - edge.y }, scale);
        place(touch, 0, BUTTON_FIRE, (point_t){ 1 - edge.x, 1 - edge.y }, scale);
        place(touch, 0, BUTTON_HYPERSPACE, (point_t){ 1 - edge.x, 1 - edge.y - step.y }, scale);
    }
    for (int i = 0; layout.kind == TOUCH_TWO_PLAYERS && i < COLUMN_BUTTONS; i++) {
        const float y = 1 - edge.y - (float)i * step.y;
        place(touch, 0, COLUMN[i], (point_t){ 1 - edge.x, y }, scale);
        place(touch, 1, COLUMN[i], (point_t){ edge.x, y }, scale);
    }
    if (layout.kind != TOUCH_POINTER) {
        place(touch, 0, BUTTON_START, (point_t){ 0.5f, edge.y / 2 }, point_scale(scale, 0.5f));
    }
}

bool touch_handle_finger(touch_t *touch, const SDL_TouchFingerEvent *finger)
{
    bool taken = false;
    for (touch_button_t *button = touch->buttons; button < touch->buttons + touch->count;
         button++) {
        const bool inside = fabsf(finger->x - button->centre.x) <= button->half_size.x &&
                            fabsf(finger->y - button->centre.y) <= button->half_size.y;
        const bool begins_here = finger->type == SDL_FINGERDOWN && inside;
        if (begins_here && !button->owned) {
            button->owned = true;
            button->device = finger->touchId;
            button->finger = finger->fingerId;
        }
        const bool is_owner = button->owned && button->device == finger->touchId &&
                              button->finger == finger->fingerId;
        if (is_owner) {
            button->owned = finger->type != SDL_FINGERUP;
            button->pressed = button->owned && inside;
        }
        taken |= is_owner || begins_here;
    }
    return taken;
}

void touch_release_all(touch_t *touch)
{
    for (size_t i = 0; i < MAX_TOUCH_BUTTONS; i++) {
        touch->buttons[i].owned = touch->buttons[i].pressed = false;
    }
}

void touch_read(const touch_t *touch, tick_input_t *input)
{
    for (size_t i = 0; i < touch->count; i++) {
        if (touch->buttons[i].pressed) {
            input->buttons[touch->buttons[i].player] |= touch->buttons[i].button;
        }
    }
}

void touch_draw(const touch_t *touch, display_list_t *list)
{
    point_t outline[OUTLINE_CORNERS];
    for (int i = 0; i < OUTLINE_CORNERS; i++) {
        const float angle_rad = 2 * PI_F * (float)i / OUTLINE_CORNERS;
        outline[i] = (point_t){ cosf(angle_rad), sinf(angle_rad) };
    }
    for (const touch_button_t *b = touch->buttons; b < touch->buttons + touch->count; b++) {
        const size_t first = list->count;
        const pen_t pen = { .colour = colour_grey(1) };
        display_list_add_stroke(list, outline, OUTLINE_CORNERS, true, pen);
        for (size_t i = 0; i < COUNT_OF(ICONS); i++) {
            if (ICONS[i].button == b->button) {
                display_list_add_stroke(list, ICONS[i].corners, ICON_CORNERS, true, pen);
            }
        }
        const transform_t to_window = { { 2 * b->half_size.x, 0 },
                                        { 0, 2 * b->half_size.y },
                                        { 2 * b->centre.x - 1, 1 - 2 * b->centre.y } };
        display_list_transform(list, first, &to_window, colour_grey(b->pressed ? 1 : 0.25f));
    }
}
