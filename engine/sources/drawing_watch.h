// drawing_watch.h: loads a drawing again when its file is saved, on a thread of its own. The
// thread sleeps unless the drawing is being shown, so a playlist's other items cost nothing.
#pragma once

#include "input/drawing.h"

typedef struct drawing_watch drawing_watch_t;

// Loads the drawing and starts to watch its file. NULL on failure.
drawing_watch_t *drawing_watch_start(drawing_t *drawing, const char *path,
                                     const drawing_options_t *options, reporter_t reporter,
                                     problem_t *problem);

// Call it on every refresh. If a new version has loaded, it replaces `drawing` and returns true.
// Never waits, frees or touches the disk.
bool drawing_watch_update(drawing_watch_t *watch, drawing_t *drawing);

// Does not wait for a load that is under way. Nothing is reported afterwards. NULL is harmless.
void drawing_watch_stop(drawing_watch_t *watch);
