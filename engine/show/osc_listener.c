#include "engine/show/osc_listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "engine/show/osc.h"
#include "input/reduce.h"
#include "output/laser/net.h"

enum { MAX_PACKET_BYTES = 65536, SOCKET_BUFFER_BYTES = 1 << 20 };
static const double WAIT_S = 0.1, TELL_EVERY_S = 5;

struct osc_listener {
    int socket;
    reporter_t reporter;
    pthread_t thread;
    atomic_bool closing;

    mutex_t lock; // guards `osc.remote`
    osc_t osc;

    uint64_t told_count;
    double tell_after_s;
    _Alignas(uint32_t) uint8_t packet[MAX_PACKET_BYTES];
};

static void tell_dropped(osc_listener_t *listener)
{
    const osc_t *osc = &listener->osc;
    if (osc->bad_count + osc->flood_count > listener->told_count) {
        listener->told_count = osc->bad_count + osc->flood_count;
        listener->tell_after_s = osc->now_s + TELL_EVERY_S;
        report(&listener->reporter,
               "OSC messages dropped so far: %" PRIu64 " bad, %" PRIu64 " too fast%s%s",
               osc->bad_count, osc->flood_count, osc->bad_count ? "; the last bad one was " : "",
               osc->last_bad.text);
    }
}

static void *listen_on(void *argument)
{
    osc_listener_t *listener = argument;
    while (!listener->closing) {
        net_wait(listener->socket, POLLIN, clock_now_s() + WAIT_S);
        const ssize_t size = recv(listener->socket, listener->packet, sizeof listener->packet, 0);
        mutex_lock(&listener->lock);
        osc_set_time(&listener->osc, clock_now_s());
        if (size >= 0) {
            osc_take_packet(&listener->osc, listener->packet, (size_t)size);
        }
        mutex_unlock(&listener->lock);
        if (listener->osc.now_s >= listener->tell_after_s) {
            tell_dropped(listener);
        }
    }
    tell_dropped(listener);
    return NULL;
}

static bool open_socket(osc_listener_t *listener, struct sockaddr_in address, problem_t *problem)
{
    char host[INET_ADDRSTRLEN];
    socklen_t size = sizeof address;
    inet_ntop(AF_INET, &address.sin_addr, host, sizeof host);
    listener->socket = net_socket(SOCK_DGRAM);
    if (listener->socket < 0 || bind(listener->socket, (struct sockaddr *)&address, size) != 0 ||
        getsockname(listener->socket, (struct sockaddr *)&address, &size) != 0) {
        return FAIL(problem,
                    "cannot listen for OSC on %s:%u: %s; choose a free port, and an address of "
                    "this computer",
                    host, ntohs(address.sin_port), strerror(errno));
    }
    // Room for a burst of frames. The system may grant less, which only loses more of a flood.
    const int bytes = SOCKET_BUFFER_BYTES;
    setsockopt(listener->socket, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
    const bool loopback = ntohl(address.sin_addr.s_addr) >> 24 == INADDR_LOOPBACK >> 24;
    report(&listener->reporter, "listening for OSC on %s:%u%s", host, ntohs(address.sin_port),
           loopback ? "" : "; anyone who can reach that address controls the picture");
    return true;
}

static void destroy(osc_listener_t *listener)
{
    if (listener->socket >= 0) {
        close(listener->socket);
    }
    osc_free(&listener->osc);
    free(listener);
}

osc_listener_t *osc_listener_open(const show_t *show, const rig_t *rig, reporter_t reporter,
                                  problem_t *problem)
{
    osc_listener_t *listener = malloc(sizeof *listener);
    if (!listener) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *listener = (osc_listener_t){ .socket = -1, .reporter = reporter, .lock = MUTEX_INITIALIZER };
    if (osc_init(&listener->osc, show, reduce_budget(rig), problem) &&
        open_socket(listener, show->osc, problem) &&
        (pthread_create(&listener->thread, NULL, listen_on, listener) == 0 ||
         FAIL(problem, "cannot start a thread"))) {
        return listener;
    }
    destroy(listener);
    return NULL;
}

void osc_listener_take(osc_listener_t *listener, remote_t *remote)
{
    if (!mutex_try(&listener->lock)) {
        return;
    }
    remote_t *newest = &listener->osc.remote;
    remote->settings = newest->settings;
    remote->events = newest->events;
    newest->events = (remote_events_t){ 0 };
    if (remote->events.new_frame) {
        const display_list_t old = remote->frame;
        remote->frame = newest->frame;
        newest->frame = old;
    }
    mutex_unlock(&listener->lock);
}

void osc_listener_close(osc_listener_t *listener)
{
    if (listener) {
        listener->closing = true;
        pthread_join(listener->thread, NULL);
        destroy(listener);
    }
}
