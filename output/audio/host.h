// host.h: PortAudio's process-wide state, which is not thread-safe, behind one lock.
// Any of these calls can hang while a sound server is frozen; stream.h keeps that from its callers.
#pragma once

#include <portaudio.h>
#include <stdint.h>

#include "output/audio/audio_format.h"

// Takes the lock and gives the devices, which are valid until host_unlock. PortAudio can look for
// devices only while no stream is open, so its part of the list may be old, while the sound
// server's is fresh. On failure: NULL, and no lock.
const device_list_t *host_lock(problem_t *problem);
void host_lock_again(void); // for one who has a stream open, and so needs no new list
void host_unlock(void);

// Needs the lock; for a stream whose device is missing. If a card has come that is not in the list,
// this adds to the requests for a new one, at which every stream is to close for a moment.
void host_look_for_new_cards(void);
unsigned host_list_requests(void); // takes no lock

// Need the lock. They count a stream that PortAudio does not know of as open. Its search for
// devices opens each for a moment, which must not happen on a laser's output.
void host_add_stream(void);
void host_remove_stream(void);

// Needs the lock, and one of PortAudio's devices. Opens a stream without starting it. An output may
// get more channels than it asked for, as `format` then says. With no callback, the stream is for
// blocking calls.
device_search_t host_open(int number, audio_format_t *format, PaStreamCallback *callback,
                          void *context, PaStream **stream, problem_t *problem);

// Needs the lock. The stream must have been stopped.
void host_close(int number, PaStream *stream);

// What a name or a number stands for now. `wanted` is as for device_list_choose.
bool host_find(const char *wanted, audio_direction_t direction, audio_device_t *device,
               problem_t *problem);

// The rate that a device prefers. `wanted` is as for device_list_choose.
bool host_default_rate(const char *wanted, audio_direction_t direction, uint32_t *rate_hz,
                       problem_t *problem);
