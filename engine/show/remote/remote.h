// remote.h: all that a remote control can ask of a show. Nothing here reaches a rig, the guard, the
// interlock, the opening hours or a file.
#pragma once

#include <stdint.h>

#include "core/input.h"
#include "engine/show/appearance.h"
#include "input/script/params.h"

// What stays as it was set.
typedef struct {
    appearance_t appearance; // on top of each item's own
    bool blackout, hold;
    uint8_t held[PLAYER_COUNT];
    params_t params; // in place of the scripts' own
} remote_settings_t;

// What happens once.
typedef struct {
    size_t item; // from 1; 0 if none was chosen
    int steps;   // through the playlist, after that
    uint8_t pressed[PLAYER_COUNT];
    bool resumed, new_frame; // at most one of the two
    bool new_params;
} remote_events_t;

typedef struct {
    remote_settings_t settings;
    remote_events_t events;
    display_list_t frame;
} remote_t;

#define REMOTE_AT_REST ((remote_t){ .settings.appearance = APPEARANCE_PLAIN })

// Brings `to` up to date with `from`, whose events are later than its own and are moved to it. A
// new frame is swapped with the old one, so nothing is copied or freed.
void remote_pass_on(remote_t *to, remote_t *from);
