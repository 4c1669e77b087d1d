#include "engine/sources/stream_listener.h"

#include <errno.h>
#include <string.h>

#include "base/array.h"

enum { ADD_ON_FIRST_PORT = 51600, ADD_ON_LAST_PORT = 51699 };

// A caller may be the sender come back, while the end of its last connection is still on its way
// or unread. So it waits a little, and longer while there is more to read.
static const double CALLER_LEAST_WAIT_S = 0.25, CALLER_MOST_WAIT_S = 5;

// Some senders connect anew for every frame.
static const rate_limit_t TELLING = { .burst = 20, .per_s = 0.2 };

static const stream_peer_t NOBODY = { .socket = NO_SOCKET };

static void announce(const stream_listener_t *listener, stream_format_t format)
{
    const ip_address_t address = listener->address;
    const bool is_blender = format == STREAM_OF_BLENDER;
    const ip_address_text_t place = ip_address_text(address);
    report(&listener->reporter, "listening for %s on %s%s", is_blender ? "Blender" : ".vec frames",
           place.text,
           ip_address_is_loopback(address)
               ? ""
               : "; anyone who can reach that address controls the picture");
    if (is_blender && (address.port < ADD_ON_FIRST_PORT || address.port > ADD_ON_LAST_PORT)) {
        report(&listener->reporter, "warning: the add-on offers only the ports %d to %d",
               ADD_ON_FIRST_PORT, ADD_ON_LAST_PORT);
    }
}

bool stream_listener_open(stream_listener_t *listener, const stream_port_t *port,
                          reporter_t reporter, problem_t *problem)
{
    *listener = (stream_listener_t){ .address = port->address,
                                     .reporter = reporter,
                                     .telling = TELLING,
                                     .sender = NOBODY,
                                     .caller = NOBODY };
    listener->socket = tcp_socket_listen(&listener->address);
    if (listener->socket == NO_SOCKET) {
        const int cause = errno;
        const ip_address_text_t place = ip_address_text(port->address);
        return FAIL(problem,
                    "cannot listen on %s: %s; choose a free port, and an address of this computer",
                    place.text, strerror(cause));
    }
    announce(listener, port->format);
    return true;
}

static void tell(stream_listener_t *listener, const stream_peer_t *peer, const char *news,
                 double now_s)
{
    if (rate_limit_spend(&listener->telling, 1, now_s)) {
        const ip_address_text_t place = ip_address_text(peer->address);
        report(&listener->reporter, "port %u: the sender at %s %s", listener->address.port,
               place.text, news);
    }
}

static void part_with(stream_listener_t *listener, stream_peer_t *peer, const char *news,
                      double now_s)
{
    tell(listener, peer, news, now_s);
    socket_close(peer->socket);
    *peer = NOBODY;
}

void stream_listener_hang_up(stream_listener_t *listener, double now_s)
{
    if (stream_listener_has_sender(listener)) {
        part_with(listener, &listener->sender, "has left", now_s);
    }
}

static void answer_caller(stream_listener_t *listener, double now_s)
{
    stream_peer_t *caller = &listener->caller;
    if (caller->socket == NO_SOCKET) {
        caller->socket = tcp_socket_accept(listener->socket, &caller->address);
        caller->heard_s = now_s;
    }
    if (caller->socket != NO_SOCKET && !stream_listener_has_sender(listener)) {
        listener->sender = *caller;
        *caller = NOBODY;
        tell(listener, &listener->sender, "has connected", now_s);
    }
}

static void turn_caller_away_after(stream_listener_t *listener, double wait_s, double now_s)
{
    static const char REPLY[] = "beamcade: another sender is connected\n";
    stream_peer_t *caller = &listener->caller;
    if (caller->socket != NO_SOCKET && now_s - caller->heard_s >= wait_s) {
        socket_send(caller->socket, REPLY, strlen(REPLY));
        part_with(listener, caller, "is turned away, since another is connected", now_s);
    }
}

// Any web page can make a browser post text to a port on loopback, and must not draw that way.
static bool is_web_request(const char *bytes, size_t size)
{
    static const char *const METHODS[] = { "GET ", "POST ", "HEAD ", "OPTIONS " };
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        if (size >= strlen(METHODS[i]) && memcmp(bytes, METHODS[i], strlen(METHODS[i])) == 0) {
            return true;
        }
    }
    return false;
}

static long take_bytes(stream_listener_t *listener, const void *bytes, long size, double now_s)
{
    stream_peer_t *sender = &listener->sender;
    if (!sender->has_sent && is_web_request(bytes, (size_t)size)) {
        part_with(listener, sender, "is dropped, since it speaks HTTP; use plain TCP", now_s);
        return 0;
    }
    sender->has_sent = true;
    sender->heard_s = now_s;
    turn_caller_away_after(listener, CALLER_MOST_WAIT_S, now_s);
    return size;
}

static long read_sender(stream_listener_t *listener, void *bytes, size_t capacity, double now_s)
{
    stream_peer_t *sender = &listener->sender;
    const long size = socket_receive(sender->socket, bytes, capacity);
    if (size > 0) {
        return take_bytes(listener, bytes, size, now_s);
    }
    if (size != SOCKET_NOTHING_YET) {
        part_with(listener, sender, size == 0 ? "has left" : "has lost its connection", now_s);
        return 0;
    }
    if (listener->caller.socket != NO_SOCKET && now_s - sender->heard_s >= SENDER_GIVES_WAY_S) {
        part_with(listener, sender, "has gone quiet, and gives way to another", now_s);
        return 0;
    }
    turn_caller_away_after(listener, CALLER_LEAST_WAIT_S, now_s);
    return LISTENER_NOTHING_YET;
}

long stream_listener_read(stream_listener_t *listener, void *bytes, size_t capacity, int wait_ms,
                          double now_s)
{
    answer_caller(listener, now_s);
    long size = LISTENER_NOTHING_YET;
    if (stream_listener_has_sender(listener)) {
        size = read_sender(listener, bytes, capacity, now_s);
    }
    if (size == LISTENER_NOTHING_YET) {
        const bool can_answer = listener->caller.socket == NO_SOCKET;
        const int watched[] = { listener->sender.socket,
                                can_answer ? listener->socket : NO_SOCKET };
        socket_wait(watched, COUNT_OF(watched), wait_ms);
    }
    return size;
}

void stream_listener_close(stream_listener_t *listener)
{
    socket_close(listener->sender.socket);
    socket_close(listener->caller.socket);
    socket_close(listener->socket);
}
