#include "engine/calibrate/steps.h"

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

// A hint gives an order and a label names a setting, so that no value can be read as a verdict.
// clang-format off
#define ADJUST(name, words, by) { .key = (name), .label = (words), .amount = (by) }
#define CHOOSE(name, words) { .key = (name), .label = (words) }
#define CENTRE(suits, advice)                                                                      \
    { "centre", suits, pattern_frame, "CENTRE IT", advice,                                         \
      .across = ADJUST("x_offset", "X", 0.005f), .upright = ADJUST("y_offset", "Y", 0.005f) }
#define SQUARENESS(suits)                                                                          \
    { "squareness", suits, pattern_frame, "MAKE IT ROUND",                                         \
      "narrow the wider axis until the circle is round",                                           \
      .across = ADJUST("x_gain", "X GAIN", 0.005f), .upright = ADJUST("y_gain", "Y GAIN", 0.005f) }
#define CORNER(name, key, hint)                                                                    \
    { name, has_mirrors, pattern_grid, hint,                                                       \
      "move this corner until the grid is a true rectangle on the wall",                           \
      .across = ADJUST(key, "X", 0.005f), .upright = { key, "Y", 0.005f, true } }
#define SCANNER(axis, letter)                                                                      \
    { #axis "-scanner", has_mirrors, pattern_##axis##_steps, "SQUARE THE STEPS",                   \
      "for the " letter " mirror alone: if the steps are rounded, lower the frequency; if they "   \
      "overshoot, raise it. Then set the damping for the least ringing",                           \
      .across = ADJUST(#axis "_scanner_hz", letter " HZ", 25),                                     \
      .upright = ADJUST(#axis "_scanner_damping", letter " DAMPING", 0.01f),                       \
      .by_mirror = true, .measurable = true }
#define SLEW(axis, letter)                                                                         \
    { #axis "-slew", has_mirrors, pattern_##axis##_sweeps, "TIDY " letter " ENDS",                 \
      "for the " letter " mirror alone: if the lines start with a hook or fall short, lower the "  \
      "top speed and the acceleration",                                                            \
      .across = ADJUST(#axis "_scanner_speed", "SPEED", 50),                                       \
      .upright = ADJUST(#axis "_scanner_accel", "ACCEL", 5e5f),                                    \
      .keeps_order = true, .by_mirror = true, .measurable = true }
#define DIODE(colour)                                                                              \
    { #colour, has_mirrors, pattern_##colour##_steps, "SHOW SIX BARS",                             \
      "raise the threshold until the dimmest bar just shows; lower the gain if this colour "       \
      "outshines the others in the white words",                                                   \
      .across = ADJUST(#colour "_threshold", "THRESHOLD", 0.005f),                                 \
      .upright = ADJUST(#colour "_gain", "GAIN", 0.01f) },                                         \
    { #colour "-gamma", has_mirrors, pattern_##colour##_steps, "EVEN THE STEPS",                   \
      "make each bar look as much dimmer as the one before",                                       \
      .upright = ADJUST(#colour "_gamma", "GAMMA", 0.02f) }

static const guide_step_t STEPS[] = {
    { "swap", any_rig, pattern_orientation, "MAKE THIS LEVEL",
      "if the words run up or down, swap the axes",
      .across = CHOOSE("swap_xy", "SWAP AXES") },
    { "orientation", any_rig, pattern_orientation, "PUT F TOP LEFT",
      "flip until the F is at the top left and the arrow points to the top right",
      .across = CHOOSE("flip_x", "FLIP X"), .upright = CHOOSE("flip_y", "FLIP Y") },

    { "size", has_card_filters, pattern_frame, "FILL THE SCREEN",
      "set the scope's volts/div, then make the square as large as the picture should be",
      .upright = ADJUST("size", "SIZE", 0.01f) },
    { "z-polarity", has_z_input, pattern_grey_steps, "LIGHT THE TOP BAR",
      "if the jumps are bright and the lines dark, invert Z",
      .across = CHOOSE("z_invert", "INVERT Z") },
    { "z-level", has_z_input, pattern_grey_steps, "SHOW SIX BARS",
      "set the offset so that the jumps just vanish, and the gain so that all six bars differ",
      .across = ADJUST("z_offset", "Z OFFSET", 0.01f),
      .upright = ADJUST("z_gain", "Z GAIN", 0.01f) },

    { "size", has_mirrors, pattern_frame, "SET THE SIZE",
      "make the square as large as the picture should be, with all of it on the wall",
      .upright = ADJUST("size", "SIZE", 0.01f) },
    CENTRE(has_mirrors, "centre the square on the wall"),
    SQUARENESS(has_mirrors),
    { "rotation", has_mirrors, pattern_grid, "LEVEL THE GRID",
      "turn the grid until it is level",
      .across = ADJUST("rotation_deg", "TURN", 0.25f) },
    CORNER("top-left", "top_left", "MOVE TOP LEFT"),
    CORNER("top-right", "top_right", "MOVE TOP RIGHT"),
    CORNER("bottom-right", "bottom_right", "MOVE LOW RIGHT"),
    CORNER("bottom-left", "bottom_left", "MOVE LOW LEFT"),
    { "pincushion", has_mirrors, pattern_grid, "UNBEND THE EDGES",
      "straighten the grid's outer lines",
      .across = ADJUST("pincushion_x", "X BEND", 0.002f),
      .upright = ADJUST("pincushion_y", "Y BEND", 0.002f) },
    { "zones", has_mirrors, .kind = STEP_ZONES },

    { "photo", any_rig, .kind = STEP_PHOTO },

    { "sag", has_card_filters, pattern_meeting, "JOIN THE CORNERS",
      "on a headphone jack the shapes lean and do not close; raise the corner frequency until they "
      "do. Choose the mode `sag` if the scope has no room off the screen",
      .across = CHOOSE("ac_mode", "AC MODE"), .upright = ADJUST("highpass_hz", "AC HZ", 0.1f),
      .measurable = true },
    CENTRE(has_card_filters,
           "centre the square; on a headphone jack only the scope's own position knobs can"),
    SQUARENESS(has_card_filters),

    { "delay", any_rig, pattern_diagonals, "THIN THE LINES",
      "if the diagonals open into loops, delay one axis until each is a single line",
      .across = ADJUST("x_delay_us", "X DELAY", 1), .upright = ADJUST("y_delay_us", "Y DELAY", 1),
      .keeps_order = true, .measurable = true },

    { "filter", has_card_filters, pattern_corners, "CALM THE RIPPLES",
      "choose the kind of filter with the least ripple where lines start and end, then do the same "
      "with the width of its slope",
      .across = CHOOSE("filter", "FILTER"), .upright = ADJUST("filter_edge", "SLOPE", 0.01f),
      .measurable = true },
    { "filter-cutoff", has_card_filters, pattern_corners, "CALM THE RIPPLES",
      "lower the cutoff if the corners are rounded, and raise it if they overshoot",
      .across = ADJUST("filter_cutoff", "CUTOFF", 0.005f), .measurable = true },
    { "z-delay", has_z_input, pattern_dashes, "LINE THEM UP",
      "line the two rows of dashes up",
      .across = ADJUST("z_delay_us", "Z DELAY", 2), .keeps_order = true, .measurable = true },

    { "scanners", has_mirrors, pattern_corners, "SHARPEN CORNERS",
      "for both mirrors: if corners are rounded, lower the frequency; if they overshoot, raise it. "
      "Then set the damping for the least ringing",
      .across = ADJUST("scanner_hz", "HZ", 25),
      .upright = ADJUST("scanner_damping", "DAMPING", 0.01f),
      .measurable = true },
    SCANNER(x, "X"),
    SCANNER(y, "Y"),
    { "slew", has_mirrors, pattern_grid, "TIDY ENDS",
      "for both mirrors: if long lines start with a hook or fall short, lower the top speed and "
      "the acceleration",
      .across = ADJUST("scanner_speed", "SPEED", 50),
      .upright = ADJUST("scanner_accel", "ACCEL", 5e5f),
      .measurable = true },
    SLEW(x, "X"),
    SLEW(y, "Y"),
    { "input-lag", has_mirrors, pattern_diagonals, "THIN THE LINES",
      "if the diagonals still open into loops, raise the lag of the mirror that is behind",
      .across = ADJUST("x_scanner_input_lag_us", "X LAG", 1),
      .upright = ADJUST("y_scanner_input_lag_us", "Y LAG", 1),
      .keeps_order = true, .measurable = true },
    { "coil-lag", has_mirrors, pattern_corners, "CALM THE CORNERS",
      "if a mirror still rings after a corner whatever its damping, raise the lag of its coil",
      .across = ADJUST("x_scanner_coil_lag_us", "X COIL", 1),
      .upright = ADJUST("y_scanner_coil_lag_us", "Y COIL", 1), .measurable = true },
    { "diode-lag", has_mirrors, pattern_dashes, "LINE THEM UP",
      "raise the diodes' lag until the two rows of dashes line up; if that parts them further, "
      "leave it at 0 for the next step",
      .across = ADJUST("diode_lag_us", "DIODE LAG", 2), .keeps_order = true, .measurable = true },
    { "colour-delay", has_mirrors, pattern_dashes, "LINE THEM UP",
      "line the two rows of dashes up",
      .across = ADJUST("colour_delay_us", "DELAY", 5), .keeps_order = true, .measurable = true },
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

const guide_step_t *step_after(const guide_step_t *step, const rig_t *rig, bool measured)
{
    const guide_step_t *next = step_beside(step, rig, true);
    while (measured && !step->measurable && next && next->measurable) {
        next = step_beside(next, rig, true);
    }
    return next;
}
