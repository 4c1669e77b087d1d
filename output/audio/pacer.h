// pacer.h: stands in for the clock of a device that has none. ALSA's null and file devices take or
// give gigabytes a second, so PortAudio would call back without pause, and a callback may not wait.
// Such a device is opened for blocking calls instead, which a thread makes in real time.
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "output/audio/host.h"

typedef struct {
    PaStream *handle;      // opened without a callback
    audio_format_t format; // as it was opened
    PaStreamCallback *callback;
    // Whether the callback has something to play. If not, the pacer gives it a little longer.
    bool (*ready)(void *context);
    void *context;

    thread_t thread;
    atomic_bool stopping;
} pacer_t;

// Tries the device for a moment, and leaves it stopped. An output gets silence, and what an input
// gives goes to the callback.
bool pacer_is_needed(pacer_t *pacer);

// The stream must have been started.
bool pacer_start(pacer_t *pacer);

// Waits for the call that is under way. Harmless if the pacer is not running.
void pacer_stop(pacer_t *pacer);
