// quiet.h: stops ALSA and JACK from printing. They have a hundred lines to say about devices that
// were never asked for, and whatever matters also comes back as an error code.
#pragma once

typedef struct {
    void (*handlers[3])(void);
} audio_handlers_t;

// Replaces their message handlers, which hold for the whole process, and returns the former ones.
// It leaves stderr alone.
audio_handlers_t quieten_audio_libraries(void);

void restore_audio_handlers(const audio_handlers_t *former);
