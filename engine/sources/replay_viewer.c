#include "engine/sources/replay_viewer.h"

enum { WIND_TICKS = 5 * TICKS_PER_SECOND, SHOWN_TICKS = 2 * TICKS_PER_SECOND };

const char REPLAY_VIEWER_HELP[] = "Space, P\tpause\nLeft, Right\tback or on by 5 s\nEsc\tleave\n";

void replay_viewer_init(replay_viewer_t *viewer, const replay_t *replay)
{
    *viewer = (replay_viewer_t){ .replay = replay, .length_ticks = replay_length_ticks(replay) };
    viewer->playhead.length_s = (unsigned)(viewer->length_ticks / TICKS_PER_SECOND);
}

static uint64_t within(uint64_t ticks, uint64_t most)
{
    return ticks < most ? ticks : most;
}

static void wind(replay_viewer_t *viewer, int way)
{
    const uint64_t from = viewer->winding ? viewer->goal_ticks : viewer->place_ticks;
    // The very last tick may be the one that quits, which would take the picture away.
    const uint64_t furthest = viewer->length_ticks - within(1, viewer->length_ticks);
    if (way < 0) {
        viewer->goal_ticks = from - within(WIND_TICKS, from);
    } else if (from < furthest) {
        viewer->goal_ticks = within(from + WIND_TICKS, furthest);
    } else {
        return;
    }
    viewer->winding = true;
}

bool replay_viewer_obey(replay_viewer_t *viewer, const tick_input_t *input)
{
    panel_t *panel = &viewer->panel;
    panel_read(panel, input);
    if (panel->pressed & (BUTTON_PAUSE | BUTTON_FIRE | BUTTON_START)) {
        viewer->paused = !viewer->paused;
    }
    const int way = panel_way(panel, BUTTON_LEFT, BUTTON_RIGHT);
    if (way != 0) {
        wind(viewer, way);
    }
    viewer->paused_ticks = viewer->paused && !viewer->winding ? viewer->paused_ticks + 1 : 0;
    timer_run(&viewer->shown_ticks);
    if (viewer->winding) {
        viewer->shown_ticks = SHOWN_TICKS;
    }
    const uint64_t place_ticks = within(viewer->place_ticks, viewer->length_ticks);
    viewer->playhead.place_s = (unsigned)(place_ticks / TICKS_PER_SECOND);
    viewer->playhead.paused = viewer->paused;
    viewer->playhead.just_moved = viewer->shown_ticks > 0;
    return !(either(input->buttons) & BUTTON_BACK);
}

bool replay_viewer_next(replay_viewer_t *viewer, tick_input_t *input)
{
    viewer->place_ticks++;
    if (!replay_next(viewer->replay, &viewer->cursor)) {
        *input = (tick_input_t){ 0 };
        return false;
    }
    *input = viewer->cursor.input;
    return true;
}

void replay_viewer_restart(replay_viewer_t *viewer)
{
    viewer->cursor = (replay_cursor_t){ 0 };
    viewer->place_ticks = 0;
}
