// stream_state.h: what stream.c, which keeps a device running, shares with stream_opening.c.
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "output/audio/link.h"
#include "output/audio/stream.h"

typedef enum { OPENING_UNDER_WAY, OPENING_DONE, OPENING_REFUSED } opening_t;

struct audio_stream {
    audio_stream_desc_t desc;
    char wanted[DEVICE_NAME_SIZE];
    thread_t thread;

    link_user_t link_user;
    server_alarms_t alarms;

    // The device thread's. The owner may read the refusal and the rate once the opening has ended,
    // and the first device once it is known.
    link_t link;
    atomic_bool known; // it has been open, and the next two describe it
    device_memo_t memo;
    audio_device_t first_device;
    unsigned list_requests; // as it opened
    problem_t refusal;

    _Atomic opening_t opening;
    atomic_bool connected, closing;
    // The device thread or the owner is done with the stream, and the other is to free it.
    atomic_bool one_has_left;
    atomic_uint_fast64_t samples;
    mutex_t reporting; // keeps the device thread from the reporter once the owner is closing
};

// Finds the stream's device, for the first time or again, and opens its link.
device_search_t stream_open_device(audio_stream_t *stream, problem_t *problem);

// Opens its link to a device that is already chosen. Needs the host's lock.
device_search_t stream_open_link(audio_stream_t *stream, const audio_device_t *device, int number,
                                 bool has_clock, problem_t *problem);
