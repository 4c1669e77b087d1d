#include "app/ui/pads.h"

#include <stdlib.h>

#include "vector/geometry.h"

// A stick must go further down than any other way, since hyperspace by accident can be fatal.
enum { DEAD_ZONE = 9000, PUSHED = 14000, PUSHED_DOWN = 28000 };

static const uint8_t MEANINGS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BUTTON_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BUTTON_RIGHT,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BUTTON_THRUST,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BUTTON_HYPERSPACE,
    [SDL_CONTROLLER_BUTTON_A] = BUTTON_FIRE,
    [SDL_CONTROLLER_BUTTON_B] = BUTTON_THRUST,
    [SDL_CONTROLLER_BUTTON_X] = BUTTON_HYPERSPACE,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = BUTTON_FIRE,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = BUTTON_THRUST,
    [SDL_CONTROLLER_BUTTON_START] = BUTTON_START,
    [SDL_CONTROLLER_BUTTON_BACK] = BUTTON_BACK,
};

static pad_t *find_pad(pads_t *pads, SDL_JoystickID id)
{
    for (pad_t *pad = pads->places; pad < pads->places + MAX_PADS; pad++) {
        if (pad->controller && pad->id == id) {
            return pad;
        }
    }
    return NULL;
}

static void add_pad(pads_t *pads, int device_index, const reporter_t *reporter)
{
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
    int place = 0;
    while (place < MAX_PADS && pads->places[place].controller) {
        place++;
    }
    if (place == MAX_PADS || find_pad(pads, id)) {
        return;
    }
    SDL_GameController *controller = SDL_GameControllerOpen(device_index);
    if (controller) {
        const char *name = SDL_GameControllerName(controller);
        pads->places[place] = (pad_t){ .controller = controller, .id = id };
        report(reporter, "pad for player %d: %s", place % PLAYER_COUNT + 1,
               name ? name : "unnamed");
    }
}

static void remove_pad(pad_t *pad)
{
    if (pad && pad->controller) {
        SDL_GameControllerClose(pad->controller);
        *pad = (pad_t){ 0 };
    }
}

void pads_handle_event(pads_t *pads, const SDL_Event *event, const reporter_t *reporter)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        add_pad(pads, event->cdevice.which, reporter);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        remove_pad(find_pad(pads, event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        pad_t *pad = find_pad(pads, event->caxis.which);
        if (pad && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
            pad->axes[event->caxis.axis] = (int16_t)SDL_max(event->caxis.value, -INPUT_AXIS_MAX);
        }
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        pad_t *pad = find_pad(pads, event->cbutton.which);
        if (pad && event->cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
            const uint32_t bit = 1U << event->cbutton.button;
            pad->buttons = event->cbutton.state ? pad->buttons | bit : pad->buttons & ~bit;
        }
    }
}

static uint8_t buttons_of(const pad_t *pad)
{
    const int x = pad->axes[SDL_CONTROLLER_AXIS_LEFTX], y = -pad->axes[SDL_CONTROLLER_AXIS_LEFTY];
    unsigned held = 0;
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        held |= pad->buttons >> i & 1 ? MEANINGS[i] : 0;
    }
    held |= x < -PUSHED ? BUTTON_LEFT : 0;
    held |= x > PUSHED ? BUTTON_RIGHT : 0;
    held |= y > PUSHED ? BUTTON_THRUST : 0;
    held |= y < -PUSHED_DOWN && abs(x) < PUSHED ? BUTTON_HYPERSPACE : 0;
    held |= pad->axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > PUSHED ? BUTTON_FIRE : 0;
    held |= pad->axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT] > PUSHED ? BUTTON_THRUST : 0;
    return (uint8_t)held;
}

// `axes` is x, then y downwards.
static void read_stick(const int16_t axes[2], tick_input_t *input)
{
    if (point_length((point_t){ axes[0], axes[1] }) > DEAD_ZONE) {
        input->stick_x = axes[0];
        input->stick_y = (int16_t)-axes[1];
    }
}

void pads_read(const pads_t *pads, tick_input_t *input)
{
    for (int place = MAX_PADS; place-- > 0;) {
        const pad_t *pad = &pads->places[place];
        input->buttons[place % PLAYER_COUNT] |= buttons_of(pad);
        read_stick(&pad->axes[SDL_CONTROLLER_AXIS_LEFTX], input);
        read_stick(&pad->axes[SDL_CONTROLLER_AXIS_RIGHTX], input);
    }
}

void pads_close(pads_t *pads)
{
    for (int place = 0; place < MAX_PADS; place++) {
        remove_pad(&pads->places[place]);
    }
}
