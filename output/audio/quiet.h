// quiet.h: stops ALSA and JACK from printing. They have a hundred lines to say about devices that
// were never asked for, and whatever matters also comes back as an error code.
#pragma once

// Sets their message handlers, which hold for the whole process. It leaves stderr alone.
void quieten_audio_libraries(void);
