#include "engine/calibrate/steps.h"

#include <string.h>

#include "engine/profile/values.h"

// An AC-coupled card needs the rest of its range to hold the picture still.
static const float MAX_AC_SIZE = 0.5f;

static bool any_rig(const rig_t *rig)
{
    (void)rig;
    return true;
}

static bool has_card_filters(const rig_t *rig)
{
    return rig_traits(rig)->has_card_filters;
}

static bool has_z_input(const rig_t *rig)
{
    return rig_traits(rig)->monochrome && rig_blanks(rig);
}

static bool has_mirrors(const rig_t *rig)
{
    return rig_traits(rig)->has_mirrors;
}

// clang-format off
#define ADJUST(name, by) { .key = (name), .amount = (by) }
#define CORNER(name, key_name)                                                                     \
    { name, has_mirrors, pattern_grid, "SQUARE IT",                                                \
      "move this corner until the grid is a true rectangle on the wall",                           \
      .across = ADJUST(key_name, 0.005f), .upright = { key_name, 0.005f, true } }
#define DIODE(colour)                                                                              \
    { #colour, has_mirrors, pattern_##colour##_steps, "SIX BARS",                                  \
      "raise the threshold until the dimmest bar just shows; lower the gain if this colour "       \
      "outshines the others in the white words",                                                   \
      .across = ADJUST(#colour "_threshold", 0.005f), .upright = ADJUST(#colour "_gain", 0.01f) }, \
    { #colour "-gamma", has_mirrors, pattern_##colour##_steps, "EVEN STEPS",                       \
      "make each bar look as much dimmer as the one before",                                       \
      .upright = ADJUST(#colour "_gamma", 0.02f) }

static const guide_step_t STEPS[] = {
    { "swap", any_rig, pattern_orientation, "WORDS LEVEL",
      "if the words run up or down the screen, swap the axes",
      .across = ADJUST("swap_xy", 0) },
    { "orientation", any_rig, pattern_orientation, "F TOP LEFT",
      "flip until the F is at the top left and the arrow points to the top right",
      .across = ADJUST("flip_x", 0), .upright = ADJUST("flip_y", 0) },
    { "sag", has_card_filters, pattern_meeting, "CORNERS MEET",
      "on a headphone jack the shapes lean and do not close; raise the corner frequency until they "
      "do. Choose the mode `sag` if the scope has no room off the screen",
      .across = ADJUST("ac_mode", 0), .upright = ADJUST("highpass_hz", 0.1f) },
    { "size", any_rig, pattern_frame, "FILL THE SCREEN",
      "make the square as large as the picture should be; on a scope, set volts/div first",
      .upright = ADJUST("size", 0.01f) },
    { "centre", any_rig, pattern_frame, "IN THE MIDDLE",
      "centre the square; on a headphone jack only the scope's own position knobs can",
      .across = ADJUST("x_offset", 0.005f), .upright = ADJUST("y_offset", 0.005f) },
    { "squareness", any_rig, pattern_frame, "ROUND CIRCLE",
      "narrow the wider axis until the circle is round",
      .across = ADJUST("x_gain", 0.005f), .upright = ADJUST("y_gain", 0.005f) },
    { "delay", any_rig, pattern_diagonals, "THIN LINES",
      "if the diagonals open into loops, delay one axis until each is a single line",
      .across = ADJUST("x_delay_us", 1), .upright = ADJUST("y_delay_us", 1), .keeps_order = true },
    { "z-polarity", has_z_input, pattern_grey_steps, "TOP BAR BRIGHT",
      "if the jumps are bright and the lines dark, invert Z",
      .across = ADJUST("z_invert", 0) },
    { "z-level", has_z_input, pattern_grey_steps, "SIX BARS",
      "set the offset so that the jumps just vanish, and the gain so that all six bars differ",
      .across = ADJUST("z_offset", 0.01f), .upright = ADJUST("z_gain", 0.01f) },
    { "z-delay", has_z_input, pattern_dashes, "LINE THEM UP",
      "line the two rows of dashes up",
      .across = ADJUST("z_delay_us", 2), .keeps_order = true },
    { "rotation", has_mirrors, pattern_grid, "LEVEL",
      "turn the grid until it is level",
      .across = ADJUST("rotation_deg", 0.25f) },
    CORNER("top-left", "top_left"),
    CORNER("top-right", "top_right"),
    CORNER("bottom-right", "bottom_right"),
    CORNER("bottom-left", "bottom_left"),
    { "pincushion", has_mirrors, pattern_grid, "STRAIGHT EDGES",
      "straighten the grid's outer lines",
      .across = ADJUST("pincushion_x", 0.002f), .upright = ADJUST("pincushion_y", 0.002f) },
    { "scanners", has_mirrors, pattern_corners, "SHARP CORNERS",
      "if corners are rounded, lower the frequency; if they overshoot, raise it. Then set the damping "
      "for the least ringing",
      .across = ADJUST("scanner_hz", 25), .upright = ADJUST("scanner_damping", 0.01f) },
    { "slew", has_mirrors, pattern_grid, "CLEAN ENDS",
      "if long lines start with a hook or fall short, lower the top speed and the acceleration",
      .across = ADJUST("scanner_speed", 50), .upright = ADJUST("scanner_accel", 5e5f) },
    { "colour-delay", has_mirrors, pattern_dashes, "LINE THEM UP",
      "line the two rows of dashes up",
      .across = ADJUST("colour_delay_us", 5), .keeps_order = true },
    DIODE(red),
    DIODE(green),
    DIODE(blue),
};
// clang-format on

const guide_step_t *step_beside(const guide_step_t *step, const rig_t *rig, bool forwards)
{
    const ptrdiff_t count = COUNT_OF(STEPS), way = forwards ? 1 : -1;
    ptrdiff_t first = forwards ? 0 : count - 1;
    if (step) {
        first = step - STEPS + way;
    }
    for (ptrdiff_t i = first; i >= 0 && i < count; i += way) {
        if (STEPS[i].suits(rig)) {
            return &STEPS[i];
        }
    }
    return NULL;
}

static size_t offset_of(const adjustment_t *adjustment, const profile_key_t *key)
{
    return key->offset + (adjustment->second ? offsetof(point_t, y) : 0);
}

void adjustment_apply(const adjustment_t *adjustment, rig_t *rig, bool up)
{
    const profile_key_t *key = profile_key_find(adjustment->key);
    void *field = (char *)rig + offset_of(adjustment, key);
    const bool passed_dc = rig->scope.highpass_hz == 0;
    if (key->type == KEY_SWITCH) {
        *(bool *)field = !*(bool *)field;
    } else if (key->type == KEY_CHOICE) {
        *(int *)field = !*(int *)field; // every choice under an adjustment has two values
    } else {
        for (const profile_key_t *part = profile_key_next_part(key, NULL); part;
             part = profile_key_next_part(key, part)) {
            float *number = (float *)((char *)rig + offset_of(adjustment, part));
            // Rounded, so that many presses leave a tidy number in the profile.
            const double moved =
                round((*number + (double)(up ? adjustment->amount : -adjustment->amount)) * 1e3) /
                1e3;
            *number = clampf((float)moved + 0, (float)key->low, (float)key->high);
        }
    }
    if (passed_dc && rig->scope.highpass_hz > 0) {
        rig->size = fminf(rig->size, MAX_AC_SIZE);
    }
}

void adjustment_describe(const adjustment_t *adjustment, const rig_t *rig, char *text, size_t size)
{
    const profile_key_t *key = profile_key_find(adjustment->key);
    const void *field = (const char *)rig + offset_of(adjustment, key);
    if (key->type == KEY_SWITCH) {
        snprintf(text, size, "%s", *(const bool *)field ? "YES" : "NO");
    } else if (key->type == KEY_CHOICE) {
        const char *choice = *(const int *)field ? strchr(key->choices, ' ') + 1 : key->choices;
        snprintf(text, size, "%.*s", (int)strcspn(choice, " "), choice);
    } else {
        snprintf(text, size, "%g", *(const float *)field);
    }
}
