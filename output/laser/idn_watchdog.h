// idn_watchdog.h: a helper program that ends an IDN stream dark if this process is killed,
// suspended or stuck. Receivers tell their clients apart by port, so it shares the stream's socket.
//
// IDN's frame mode is no alternative: OpenIDN repeats even a frame that is marked to play once.
#pragma once

#include "output/laser/idn_shared.h"

typedef struct {
    idn_shared_t *shared;
    child_t child;
} idn_watchdog_t;

// Returns once it is keeping watch. No light may be sent before that.
bool idn_watchdog_start(idn_watchdog_t *watchdog, int fd, const idn_stream_t *stream,
                        problem_t *problem);
void idn_watchdog_stop(idn_watchdog_t *watchdog);
bool idn_watchdog_is_alive(idn_watchdog_t *watchdog);

// Call it before each burst, with the stream as it will be afterwards. Unless another call comes by
// `alarm_s`, the watchdog sends a tail if one is needed. Returns false if it has done so since the
// last call: the burst must then be dropped, and idn_watchdog_catch_up called.
bool idn_watchdog_renew(idn_watchdog_t *watchdog, const idn_stream_t *stream, double alarm_s);

// If the watchdog has sent a tail, sets `stream` to follow on from that and returns true.
bool idn_watchdog_catch_up(idn_watchdog_t *watchdog, idn_stream_t *stream);
