// screenshot.h: saves pictures under names that no file has. The packing is done on a thread of its
// own, since the window's thread must stay free for the key that blanks a laser.
#pragma once

#include "base/thread.h"
#include "output/phosphor/canvas.h"

// A zeroed one is idle.
typedef struct {
    char name[64];
    FILE *file;
    canvas_t copy;
    reporter_t reporter;
    thread_t thread;
} screenshot_t;

// Creates beamcade-DATE-TIME.png in the working folder and starts to fill it. The reporter hears
// its whole path when it is done, or why it failed. Returns false if it has failed already.
bool screenshot_start(screenshot_t *shot, const canvas_t *canvas, reporter_t reporter);

// Waits for the one that was started last.
void screenshot_finish(screenshot_t *shot);
