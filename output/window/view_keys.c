#include "output/window/view_keys.h"

#define OVERLAY_KEYS "F1\tthis help\nF2\tstatus\n"

const char VIEW_KEYS_HELP_KEYS_ONLY[] = OVERLAY_KEYS;
const char VIEW_KEYS_HELP[] = OVERLAY_KEYS "F3\tphosphor\n"
                                           "F4\tgraticule\n"
                                           "F5\tcorrections off\n"
                                           "F6\tmoves and order\n"
                                           "F7\tzoom to 4:3\n"
                                           "F8\treset the view\n"
                                           "F11\tfull screen\n"
                                           "F12\tscreenshot\n"
                                           "[  ]\tfocus\n"
                                           "-  =\tintensity\n"
                                           ",  .\tpersistence\n"
                                           "F9\tnext of those three\n"
                                           "PgDn  PgUp\tturn it\n";

// A knob turns in steps of equal ratio, so that it can always come back to exactly 100%.
typedef struct {
    const char *name;
    float steps_per_octave, low, high;
} knob_t;

enum { INTENSITY, FOCUS, PERSISTENCE, KNOB_COUNT };

static const knob_t KNOBS[KNOB_COUNT] = {
    [INTENSITY] = { "Intensity", 3, 0.125f, 8 },
    [FOCUS] = { "Focus: spot size", 4, 0.5f, 4 },
    [PERSISTENCE] = { "Persistence", 2, 0.125f, 32 },
};

static void turn(view_state_t *settings, size_t index, float steps, char *feedback)
{
    look_t *look = &settings->look;
    float *const values[KNOB_COUNT] = { [INTENSITY] = &look->intensity,
                                        [FOCUS] = &look->spot_size,
                                        [PERSISTENCE] = &look->persistence };
    const knob_t *knob = &KNOBS[index];
    const float step = roundf(log2f(*values[index]) * knob->steps_per_octave) + steps;
    *values[index] = clampf(exp2f(step / knob->steps_per_octave), knob->low, knob->high);
    settings->knob = index;
    snprintf(feedback, FEEDBACK_SIZE, "%s %.0f%%", knob->name, 100 * *values[index]);
}

static void toggle(bool *value, const char *when_set, const char *when_clear, char *feedback)
{
    *value = !*value;
    snprintf(feedback, FEEDBACK_SIZE, "%s", *value ? when_set : when_clear);
}

bool view_keys_press(view_state_t *settings, const look_t *initial, SDL_Keycode key,
                     char feedback[FEEDBACK_SIZE])
{
    look_t *look = &settings->look;
    switch (key) {
    case SDLK_F1:
        toggle(&settings->shows_help, "", "", feedback);
        break;
    case SDLK_F2:
        toggle(&settings->shows_status, "", "", feedback);
        break;
    case SDLK_F3:
        look->phosphor = phosphor_next(look->phosphor);
        snprintf(feedback, FEEDBACK_SIZE, "%c%s: %s", SDL_toupper(look->phosphor->name[0]),
                 look->phosphor->name + 1, look->phosphor->description);
        break;
    case SDLK_F4:
        toggle(&look->graticule, "Graticule on", "Graticule off", feedback);
        break;
    case SDLK_F5:
        toggle(&settings->uncorrected, "", "Corrections on", feedback);
        break;
    case SDLK_F6:
        toggle(&settings->shows_order, "Drawing order: red to violet. Moves: grey", "", feedback);
        break;
    case SDLK_F7:
        toggle(&look->zoomed, "Zoomed to 4:3", "Whole picture", feedback);
        break;
    case SDLK_F8:
        *settings = (view_state_t){ .look = *initial };
        snprintf(feedback, FEEDBACK_SIZE, "View reset");
        break;
    case SDLK_LEFTBRACKET:
    case SDLK_RIGHTBRACKET:
        turn(settings, FOCUS, key == SDLK_RIGHTBRACKET ? 1 : -1, feedback);
        break;
    case SDLK_MINUS:
    case SDLK_EQUALS:
        turn(settings, INTENSITY, key == SDLK_EQUALS ? 1 : -1, feedback);
        break;
    case SDLK_COMMA:
    case SDLK_PERIOD:
        turn(settings, PERSISTENCE, key == SDLK_PERIOD ? 1 : -1, feedback);
        break;
    // Many layouts have some of those six only with Shift or AltGr.
    case SDLK_F9:
        turn(settings, (settings->knob + 1) % KNOB_COUNT, 0, feedback);
        break;
    case SDLK_PAGEDOWN:
    case SDLK_PAGEUP:
        turn(settings, settings->knob, key == SDLK_PAGEUP ? 1 : -1, feedback);
        break;
    default:
        return false;
    }
    return true;
}
