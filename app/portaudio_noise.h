// portaudio_noise.h: keeps PortAudio's debugging lines off the program's stderr. They tell of
// devices that were never asked for, and whatever matters also comes back as an error code.
#pragma once

// Replaces `stderr` for the rest of the process, which is why the library does not do it. Loses no
// other message. Call it once, before any thread starts.
void portaudio_noise_filter(void);
