// replay_viewer.h: where a replay has got to, and what the person who watches it wants.
#pragma once

#include "core/cabinet/panel.h"
#include "engine/play/replay.h"
#include "engine/sources/source.h"

typedef struct {
    const replay_t *replay;
    replay_cursor_t cursor;
    uint64_t place_ticks, length_ticks; // the place goes on past the end
    bool paused;
    uint64_t paused_ticks; // since it last moved
    bool winding;          // to `goal_ticks`, faster than it plays and in silence
    uint64_t goal_ticks;

    panel_t panel;
    int shown_ticks; // runs down from the last winding
    playhead_t playhead;
} replay_viewer_t;

// Lines for the help overlay.
extern const char REPLAY_VIEWER_HELP[];

void replay_viewer_init(replay_viewer_t *viewer, const replay_t *replay);

// Takes a tick of the viewer's own input. Returns false if they leave.
bool replay_viewer_obey(replay_viewer_t *viewer, const tick_input_t *input);

// Gives the next tick's input. Past the end that is none, and it returns false.
bool replay_viewer_next(replay_viewer_t *viewer, tick_input_t *input);

// A game cannot run backwards, so the way to an earlier place leads through here.
void replay_viewer_restart(replay_viewer_t *viewer);
