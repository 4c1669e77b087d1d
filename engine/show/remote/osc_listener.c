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
#include "engine/show/remote/osc_status.h"
#include "engine/show/remote/typesetter.h"

enum { MAX_PACKET_BYTES = 65536, SOCKET_BUFFER_BYTES = 1 << 20, WAIT_MS = 100 };

// While a text or an answer is under way, the thread has more to look at than its socket.
enum { BUSY_WAIT_MS = 3 };

static const double TELL_EVERY_S = 5;

// An answer waits for a refresh that began after the question. So it shows the effect of all that
// came before, and a show that has hung gives none.
typedef struct {
    ip_address_t address;
    uint64_t refresh;
} asker_t;

struct osc_listener {
    int socket;
    rig_t rig;
    reporter_t reporter;
    thread_t thread;
    atomic_bool closing;

    remote_t updates[NEWEST_SLOTS];
    newest_t newest;

    mutex_t lock; // guards this group
    osc_status_t status;
    uint64_t refreshes;
    osc_names_t new_names;
    bool has_new_names;

    // The rest is the listening thread's.
    osc_t osc;
    typesetting_t *typesetting; // NULL while no text is being set
    asker_t askers[OSC_BURST_ANSWERS];
    size_t asker_count;
    uint64_t told_count;
    rate_limit_t telling, warning;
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

// Only the newest frame and settings count, but no press, step or change may be lost. So an
// update that the beam has not had is added to; one that it has had holds none.
static void publish(osc_listener_t *listener)
{
    newest_take_back(&listener->newest);
    remote_pass_on(&listener->updates[listener->newest.writing], &listener->osc.remote);
    newest_publish(&listener->newest);
}

static void follow_reload(osc_listener_t *listener)
{
    mutex_lock(&listener->lock);
    const bool has_new_names = listener->has_new_names;
    const osc_names_t names = listener->new_names;
    listener->has_new_names = false;
    listener->new_names = (osc_names_t){ 0 };
    mutex_unlock(&listener->lock);
    if (has_new_names) {
        osc_change_names(&listener->osc, names);
    }
}

static void serve_texts(osc_listener_t *listener)
{
    osc_t *osc = &listener->osc;
    typeset_t result;
    if (listener->typesetting && typesetting_finish(listener->typesetting, &result)) {
        listener->typesetting = NULL;
        if (result.text && result.problem.text[0] &&
            rate_limit_spend(&listener->warning, 1, osc->now_s)) {
            report(&listener->reporter, "a text from OSC: %s", result.problem.text);
        }
        osc_take_text(osc, result.text, &result.problem);
    }
    if (!listener->typesetting && text_jobs_begin(&osc->texts)) {
        problem_t problem;
        listener->typesetting = typesetting_start(&osc->texts.current, &listener->rig, &problem);
        if (!listener->typesetting) {
            osc_take_text(osc, NULL, &problem);
        }
    }
}

static void add_asker(osc_listener_t *listener, ip_address_t sender)
{
    if (listener->asker_count == COUNT_OF(listener->askers)) {
        listener->osc.flood_count++;
        return;
    }
    if (listener->osc.status_port != 0) {
        sender.port = listener->osc.status_port;
    }
    mutex_lock(&listener->lock);
    listener->askers[listener->asker_count++] = (asker_t){ sender, listener->refreshes + 2 };
    mutex_unlock(&listener->lock);
}

static void answer_askers(osc_listener_t *listener)
{
    mutex_lock(&listener->lock);
    const osc_status_t status = listener->status;
    const uint64_t refreshes = listener->refreshes;
    mutex_unlock(&listener->lock);
    size_t kept = 0;
    for (size_t i = 0; i < listener->asker_count; i++) {
        const asker_t asker = listener->askers[i];
        if (asker.refresh > refreshes) {
            listener->askers[kept++] = asker;
            continue;
        }
        const size_t size = osc_status_write(&status, listener->packet);
        if (size > 0) {
            udp_socket_send(listener->socket, listener->packet, size, asker.address);
        }
    }
    listener->asker_count = kept;
}

static void listen_until_closed(void *argument)
{
    osc_listener_t *listener = argument;
    while (!listener->closing) {
        const bool is_busy = listener->typesetting || listener->asker_count > 0;
        socket_wait(&listener->socket, 1, is_busy ? BUSY_WAIT_MS : WAIT_MS);
        ip_address_t sender;
        const long size = udp_socket_receive(listener->socket, listener->packet,
                                             sizeof listener->packet, &sender);
        osc_set_time(&listener->osc, clock_now_s());
        follow_reload(listener);
        if (size >= 0) {
            osc_take_packet(&listener->osc, listener->packet, (size_t)size);
        }
        serve_texts(listener);
        publish(listener);
        if (size >= 0 && listener->osc.wants_status) {
            add_asker(listener, sender);
        }
        answer_askers(listener);
        tell_dropped(listener, false);
    }
    typesetting_abandon(listener->typesetting);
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

osc_listener_t *osc_listener_open(ip_address_t address, osc_names_t names, const rig_t *rig,
                                  reporter_t reporter, problem_t *problem)
{
    osc_listener_t *listener = malloc(sizeof *listener);
    if (!listener) {
        osc_names_free(&names);
        problem_set(problem, "out of memory");
        return NULL;
    }
    const rate_limit_t now_and_then = { .burst = 1, .per_s = 1 / TELL_EVERY_S };
    *listener = (osc_listener_t){ .socket = NO_SOCKET,
                                  .rig = *rig,
                                  .reporter = reporter,
                                  .newest = NEWEST_INITIALIZER,
                                  .lock = MUTEX_INITIALIZER,
                                  .telling = now_and_then,
                                  .warning = now_and_then };
    if (!osc_init(&listener->osc, names, reduce_budget(rig), problem) ||
        !open_socket(listener, address, problem) ||
        !thread_start(&listener->thread, "osc", listen_until_closed, listener, problem)) {
        osc_listener_close(listener);
        return NULL;
    }
    return listener;
}

bool osc_listener_change_show(osc_listener_t *listener, const show_t *show, problem_t *problem)
{
    osc_names_t names;
    if (!osc_names_copy(&names, show, problem)) {
        return false;
    }
    mutex_lock(&listener->lock);
    osc_names_t never_taken = listener->new_names;
    listener->new_names = names;
    listener->has_new_names = true;
    mutex_unlock(&listener->lock);
    osc_names_free(&never_taken);
    return true;
}

remote_t *osc_listener_take(osc_listener_t *listener)
{
    if (!newest_take(&listener->newest)) {
        return NULL;
    }
    return &listener->updates[listener->newest.reading];
}

void osc_listener_tell(osc_listener_t *listener, const transport_place_t *place,
                       const output_status_t *outputs)
{
    mutex_lock(&listener->lock);
    listener->status = (osc_status_t){ *place, *outputs };
    listener->refreshes++;
    mutex_unlock(&listener->lock);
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
    osc_names_free(&listener->new_names);
    for (size_t i = 0; i < NEWEST_SLOTS; i++) {
        remote_free(&listener->updates[i]);
    }
    free(listener);
}
