// panel.h: reads each tick's input as what a person means by it outside a game.
#pragma once

#include "core/game.h"

// A zeroed one has seen no input.
typedef struct {
    unsigned pressed;  // buttons that went down on this tick
    unsigned repeated; // the same, and a held direction again and again
    bool tapped;       // the pointer went down
    bool moved;        // the pointer moved
    bool active;       // anything changed
    point_t pointer;   // in display-list coordinates
    int pointer_ticks; // runs down from the last use of the pointer

    tick_input_t last;
    int repeat_ticks;
    bool has_mouse; // the pointer has hovered, which a finger cannot
    unsigned muted; // held since before the game began or went on
    unsigned stale; // held since before the screen changed
} panel_t;

void panel_read(panel_t *panel, const tick_input_t *input);

// Keeps the press that left a menu from firing the first shot.
void panel_mute_held(panel_t *panel);

// The input for a game. A mouse that is held down flies a ship: towards it, firing, and with thrust
// if it is far away.
tick_input_t panel_game_input(const panel_t *panel, const game_t *game);

// Fire or Start.
static inline bool panel_accepts(const panel_t *panel)
{
    return panel->pressed & (BUTTON_FIRE | BUTTON_START);
}

// Through a list: 1 for down or right, -1 for up or left.
static inline int panel_step(const panel_t *panel)
{
    return !!(panel->repeated & (BUTTON_HYPERSPACE | BUTTON_RIGHT)) -
           !!(panel->repeated & (BUTTON_THRUST | BUTTON_LEFT));
}

// 1 for one of the buttons `more`, and -1 for one of `less`. They repeat, unless they were already
// held when the screen came up.
static inline int panel_way(const panel_t *panel, unsigned less, unsigned more)
{
    const unsigned fresh = panel->repeated & ~panel->stale;
    return !!(fresh & more) - !!(fresh & less);
}

// Whether the pointer went down within `reach` of a place, along both axes.
static inline bool panel_taps(const panel_t *panel, point_t place, float reach)
{
    return panel->tapped && fabsf(panel->pointer.x - place.x) < reach &&
           fabsf(panel->pointer.y - place.y) < reach;
}
