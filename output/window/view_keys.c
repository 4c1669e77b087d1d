#include "output/window/view_keys.h"

#define OVERLAY_KEYS "F1\tthis help\nF2\tstatus\n"
#define TUBE_KEYS                                                                                  \
    OVERLAY_KEYS "F3\tphosphor\nF4\tgraticule\nF5\tcorrections off\nF6\tmoves and order\n"         \
                 "F7\tzoom to 4:3\nF8\treset the view\nF11\tfull screen\nF12\tscreenshot\n"        \
                 "[  ]\tfocus\n-  =\tintensity\n"

const char VIEW_KEYS_HELP_KEYS_ONLY[] = OVERLAY_KEYS;
const char VIEW_KEYS_HELP[] = TUBE_KEYS ",  .\tpersistence\n"
                                        "F9\tnext of those three\n"
                                        "PgDn  PgUp\tturn it\n";
const char VIEW_KEYS_HELP_IN_SHOW[] = TUBE_KEYS "F9\tone of those, or persistence\n"
                                                "then PgDn  PgUp\tturn it\n";

// A knob turns in steps of equal ratio, so that it can always come back to exactly 100%.
typedef struct {
    const char *name;
    float steps_per_octave;
    int lowest, highest;
} knob_t;

static const knob_t KNOBS[KNOB_COUNT] = {
    [KNOB_INTENSITY] = { "Intensity", 3, -9, 9 },
    [KNOB_FOCUS] = { "Focus: spot size", 4, -4, 8 },
    [KNOB_PERSISTENCE] = { "Persistence", 2, -6, 10 },
};

static float factor_of(const window_view_t *view, size_t index)
{
    return exp2f((float)view->knob_steps[index] / KNOBS[index].steps_per_octave);
}

look_t view_look(const window_view_t *view)
{
    return (look_t){ .phosphor = view->phosphor,
                     .follows_picture = view->phosphor == NULL,
                     .spot_size = factor_of(view, KNOB_FOCUS),
                     .intensity = factor_of(view, KNOB_INTENSITY),
                     .persistence = factor_of(view, KNOB_PERSISTENCE),
                     .graticule = view->graticule,
                     .zoomed = view->zoomed };
}

static void turn(view_state_t *state, size_t index, int steps, char *feedback)
{
    const knob_t *knob = &KNOBS[index];
    int *step = &state->view.knob_steps[index];
    *step = SDL_clamp(*step + steps, knob->lowest, knob->highest);
    state->knob = index;
    snprintf(feedback, FEEDBACK_SIZE, "%s %.0f%%", knob->name,
             100 * factor_of(&state->view, index));
}

static void take_next_phosphor(window_view_t *view, char *feedback)
{
    const phosphor_t *next = phosphor_next(view->phosphor);
    view->phosphor = next;
    if (next) {
        snprintf(feedback, FEEDBACK_SIZE, "%c%s: %s", SDL_toupper(next->name[0]), next->name + 1,
                 next->description);
    } else {
        snprintf(feedback, FEEDBACK_SIZE, "Auto: the phosphor that suits the game or the rig");
    }
}

static void toggle(bool *value, const char *when_set, const char *when_clear, char *feedback)
{
    *value = !*value;
    snprintf(feedback, FEEDBACK_SIZE, "%s", *value ? when_set : when_clear);
}

bool view_keys_press(view_state_t *state, const window_view_t *initial, SDL_Keycode key,
                     char feedback[FEEDBACK_SIZE])
{
    window_view_t *view = &state->view;
    switch (key) {
    case SDLK_F1:
        toggle(&state->shows_help, "", "", feedback);
        break;
    case SDLK_F2:
        toggle(&state->shows_status, "", "", feedback);
        break;
    case SDLK_F3:
        take_next_phosphor(view, feedback);
        break;
    case SDLK_F4:
        toggle(&view->graticule, "Graticule on", "Graticule off", feedback);
        break;
    case SDLK_F5:
        toggle(&state->uncorrected, "", "Corrections on", feedback);
        break;
    case SDLK_F6:
        toggle(&state->shows_order, "Drawing order: red to violet. Moves: grey", "", feedback);
        break;
    case SDLK_F7:
        toggle(&view->zoomed, "Zoomed to 4:3", "Whole picture", feedback);
        break;
    case SDLK_F8:
        *state = (view_state_t){ .view = *initial };
        snprintf(feedback, FEEDBACK_SIZE, "View reset");
        break;
    case SDLK_LEFTBRACKET:
    case SDLK_RIGHTBRACKET:
        turn(state, KNOB_FOCUS, key == SDLK_RIGHTBRACKET ? 1 : -1, feedback);
        break;
    case SDLK_MINUS:
    case SDLK_EQUALS:
        turn(state, KNOB_INTENSITY, key == SDLK_EQUALS ? 1 : -1, feedback);
        break;
    case SDLK_COMMA:
    case SDLK_PERIOD:
        turn(state, KNOB_PERSISTENCE, key == SDLK_PERIOD ? 1 : -1, feedback);
        break;
    // Many layouts have some of those six only with Shift or AltGr.
    case SDLK_F9:
        turn(state, (state->knob + 1) % KNOB_COUNT, 0, feedback);
        break;
    case SDLK_PAGEDOWN:
    case SDLK_PAGEUP:
        turn(state, state->knob, key == SDLK_PAGEUP ? 1 : -1, feedback);
        break;
    default:
        return false;
    }
    return true;
}
