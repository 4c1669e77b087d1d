// stream_listener.h: the bytes that come to a TCP port, from one sender at a time. A second caller
// is turned away, unless the sender has long been quiet. Comings and goings are reported.
#pragma once

#include "base/rate_limit.h"
#include "engine/sources/stream_port.h"

// A sender that has been quiet for this long gives way to a caller.
enum { SENDER_GIVES_WAY_S = 10 };

typedef struct {
    int socket; // NO_SOCKET if there is nobody
    ip_address_t address;
    double heard_s; // when it called, or last sent
    bool has_sent;
} stream_peer_t;

typedef struct {
    int socket;
    ip_address_t address; // with the port that it got
    reporter_t reporter;
    rate_limit_t telling;
    stream_peer_t sender, caller;
} stream_listener_t;

// Reports where it listens. If it fails, there is nothing to close.
bool stream_listener_open(stream_listener_t *listener, const stream_port_t *port,
                          reporter_t reporter, problem_t *problem);

enum { LISTENER_NOTHING_YET = -1 };

// Waits for at most `wait_ms`. Returns the number of bytes, or the value above, or 0 when a sender
// has gone. Bytes after that are another sender's. `now_s` is any steady clock.
long stream_listener_read(stream_listener_t *listener, void *bytes, size_t capacity, int wait_ms,
                          double now_s);

static inline bool stream_listener_has_sender(const stream_listener_t *listener)
{
    return listener->sender.socket != NO_SOCKET;
}

// For a sender that has said goodbye. Harmless if there is none.
void stream_listener_hang_up(stream_listener_t *listener, double now_s);

void stream_listener_close(stream_listener_t *listener);
