// quiet.h: stops the audio libraries from printing. They have a hundred lines to say about devices
// that were never asked for, and whatever matters also comes back as an error code.
#pragma once

// Lasts for the rest of the process, and loses no other message. Call it once.
void quieten_audio_libraries(void);
