#include "engine/show/remote/osc_listener.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/newest.h"
#include "base/socket.h"
#include "base/thread.h"
#include "engine/show/remote/osc.h"
#include "input/reduce.h"

enum { MAX_PACKET_BYTES = 65536, SOCKET_BUFFER_BYTES = 1 << 20, WAIT_MS = 100 };
static const double TELL_EVERY_S = 5;

struct osc_listener {
    int socket;
    reporter_t reporter;
    thread_t thread;
    atomic_bool closing;

    remote_t updates[NEWEST_SLOTS];
    newest_t newest;

    // The rest is the listening thread's.
    osc_t osc;
    uint64_t told_count;
    rate_limit_t telling;
    _Alignas(uint32_t) uint8_t packet[MAX_PACKET_BYTES];
};

static uint64_t dropped_count(const osc_t *osc)
{
    return osc->bad_count + osc->flood_count;
}

static void tell_dropped(osc_listener_t *listener, bool is_last_chance)
{
    const osc_t *osc = &listener->osc;
    if (dropped_count(osc) == listener->told_count) {
        return;
    }
    const bool is_due = rate_limit_spend(&listener->telling, 1, osc->now_s);
    if (!is_due && !is_last_chance) {
        return;
    }
    listener->told_count = dropped_count(osc);
    report(&listener->reporter,
           "OSC messages dropped so far: %" PRIu64 " bad, %" PRIu64 " too fast%s%s", osc->bad_count,
           osc->flood_count, osc->bad_count ? "; the last bad one was " : "", osc->last_bad.text);
}

// Only the newest frame and settings count, but no press of a button or step may be lost. So an
// update that the beam has not had is added to; one that it has had holds no events.
static void publish(osc_listener_t *listener)
{
    newest_take_back(&listener->newest);
    remote_pass_on(&listener->updates[listener->newest.writing], &listener->osc.remote);
    newest_publish(&listener->newest);
}

static void listen_until_closed(void *argument)
{
    osc_listener_t *listener = argument;
    while (!listener->closing) {
        socket_wait(&listener->socket, 1, WAIT_MS);
        const long size =
            socket_receive(listener->socket, listener->packet, sizeof listener->packet);
        osc_set_time(&listener->osc, clock_now_s());
        if (size >= 0) {
            osc_take_packet(&listener->osc, listener->packet, (size_t)size);
        }
        publish(listener);
        tell_dropped(listener, false);
    }
    tell_dropped(listener, true);
}

static bool open_socket(osc_listener_t *listener, ip_address_t address, problem_t *problem)
{
    // There is room for a burst of frames. A smaller buffer only loses more of a flood.
    listener->socket = udp_socket_listen(&address, SOCKET_BUFFER_BYTES);
    const int cause = errno;
    const ip_address_text_t place = ip_address_text(address);
    if (listener->socket == NO_SOCKET) {
        return FAIL(problem,
                    "cannot listen for OSC on %s: %s; choose a free port, and an address of "
                    "this computer",
                    place.text, strerror(cause));
    }
    report(&listener->reporter, "listening for OSC on %s%s", place.text,
           ip_address_is_loopback(address)
               ? ""
               : "; anyone who can reach that address controls the picture");
    return true;
}

osc_listener_t *osc_listener_open(const show_t *show, const rig_t *rig, reporter_t reporter,
                                  problem_t *problem)
{
    osc_listener_t *listener = malloc(sizeof *listener);
    if (!listener) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *listener = (osc_listener_t){ .socket = NO_SOCKET,
                                  .reporter = reporter,
                                  .newest = NEWEST_INITIALIZER,
                                  .telling = { .burst = 1, .per_s = 1 / TELL_EVERY_S } };
    if (!osc_init(&listener->osc, show, reduce_budget(rig), problem) ||
        !open_socket(listener, show->osc.address, problem) ||
        !thread_start(&listener->thread, "osc", listen_until_closed, listener, problem)) {
        osc_listener_close(listener);
        return NULL;
    }
    return listener;
}

void osc_listener_take(osc_listener_t *listener, remote_t *remote)
{
    if (newest_take(&listener->newest)) {
        remote_pass_on(remote, &listener->updates[listener->newest.reading]);
    }
}

void osc_listener_close(osc_listener_t *listener)
{
    if (!listener) {
        return;
    }
    listener->closing = true;
    thread_join(&listener->thread);
    socket_close(listener->socket);
    osc_free(&listener->osc);
    for (size_t i = 0; i < NEWEST_SLOTS; i++) {
        display_list_free(&listener->updates[i].frame);
    }
    free(listener);
}
