// A link to an IDN receiver. One that runs out of samples may stay on a lit one, so every way out
// sends a tail of darkness, and a watchdog sends it if this process cannot.
#include "output/laser/idn.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/dac.h"
#include "output/laser/idn_watchdog.h"

enum { DEFAULT_SERVICE = 0, LASER_PROJECTOR = 0x80 };
enum { ACCEPTED = 0, OCCUPIED = 0xEC, EXCLUDED = 0xED };
// In an acknowledgement: its result, and the low byte of its pipeline's events.
enum { RESULT_AT = IDN_HEADER_BYTES + 1, EVENTS_AT = IDN_HEADER_BYTES + 5 };
enum { NO_SUCH_SERVICE = 0x10, SERVICE_BUSY = 0x20 };
enum { MAX_UNACKNOWLEDGED = 6 };

static const double REPLY_S = 0.2, CONFIGURATION_INTERVAL_S = 0.2;
// A receiver stays occupied by a client that died until its link times out, after one second.
static const double LINK_TIMEOUT_S = 1.2;
// The watchdog acts when this much is left to play, or this share of a buffer that is short. Both
// leave the sender time to act first, at its low water.
static const double ALARM_S = 0.015, ALARM_SHARE = 0.375;

typedef struct {
    int fd;
    idn_stream_t stream;
    idn_watchdog_t watchdog;
    bool answers, acknowledges; // some receivers only listen
    int unacknowledged;
    bool streaming;
    bool broken_off;            // by the watchdog, since the last poll
    double dry_s, configured_s; // by our clock
} link_t;

typedef struct {
    net_target_t target;
    uint32_t rate_hz;
    bool has_answered; // on any link
    bool has_waited;   // for the link of a client that died
    link_t link;
    idn_burst_t burst;
} idn_t;

static bool send_burst(idn_t *dac, problem_t *problem)
{
    if (!idn_send_burst(dac->link.fd, &dac->burst)) {
        return net_failed(problem);
    }
    return true;
}

// The reply is empty if none came, which is no failure.
static bool await_reply(const link_t *link, uint8_t expected, idn_datagram_t *reply,
                        problem_t *problem)
{
    reply->size = 0;
    for (const double end_s = clock_now_s() + REPLY_S; net_wait(link->fd, POLLIN, end_s);) {
        const ssize_t size = recv(link->fd, reply->bytes, sizeof reply->bytes, 0);
        if (size < 0 && errno != EAGAIN) {
            return net_failed(problem);
        }
        if (size >= IDN_HEADER_BYTES && reply->bytes[0] == expected) {
            reply->size = (size_t)size;
            break;
        }
    }
    return true;
}

static bool ask(idn_t *dac, uint8_t command, uint8_t expected, idn_datagram_t *reply,
                problem_t *problem)
{
    idn_add_command(&dac->burst, &dac->link.stream, command);
    if (!send_burst(dac, problem)) {
        return false;
    }
    return await_reply(&dac->link, expected, reply, problem);
}

// Accounts for signal that is about to be sent. The timestamps show a break, and never go back.
static void extend_time(link_t *link, double duration_s)
{
    const double now_s = clock_now_s();
    if (!link->streaming && now_s > link->dry_s) {
        link->stream.origin_us += (uint32_t)(uint64_t)((now_s - link->dry_s) * 1e6);
        link->dry_s = now_s;
    }
    link->dry_s += duration_s;
}

static bool take_acknowledgement(idn_t *dac, const idn_datagram_t *reply, problem_t *problem)
{
    if (reply->size <= RESULT_AT || reply->bytes[0] != IDN_ACKNOWLEDGEMENT) {
        return true;
    }
    const uint8_t result = reply->bytes[RESULT_AT];
    const uint8_t events = reply->size > EVENTS_AT ? reply->bytes[EVENTS_AT] : 0;
    dac->target.contested = result == OCCUPIED || (events & SERVICE_BUSY) != 0;
    if (result == OCCUPIED || result == EXCLUDED) {
        return FAIL(problem, "it is %s",
                    idn_hindrance(result == OCCUPIED ? IDN_OCCUPIED : IDN_EXCLUDED));
    }
    if (result != ACCEPTED) {
        return FAIL(problem, "it refuses the stream with code 0x%02X", result);
    }
    // OpenIDN calls both of these a success.
    if (events & SERVICE_BUSY) {
        return FAIL(problem, "its projector is busy with another client");
    }
    if (events & NO_SUCH_SERVICE) {
        return FAIL(problem, "it has no projector that takes a continuous stream");
    }
    dac->link.acknowledges = true;
    dac->link.unacknowledged = 0;
    return true;
}

// The first laser projector in a service map, stepping by the sizes that the map gives.
static uint8_t find_projector(const idn_datagram_t *map)
{
    const uint8_t *head = map->bytes + IDN_HEADER_BYTES;
    if (map->size < IDN_HEADER_BYTES + 4) {
        return DEFAULT_SERVICE;
    }
    const size_t head_bytes = head[0], entry_bytes = head[1], relays = head[2], services = head[3];
    for (size_t i = relays; i < relays + services; i++) {
        const size_t at = IDN_HEADER_BYTES + head_bytes + i * entry_bytes;
        if (at + 1 < map->size && map->bytes[at + 1] == LASER_PROJECTOR) {
            return map->bytes[at];
        }
    }
    return DEFAULT_SERVICE;
}

static bool scan(idn_t *dac, problem_t *problem)
{
    link_t *link = &dac->link;
    idn_datagram_t reply;
    if (!ask(dac, IDN_SCAN, IDN_SCAN_REPLY, &reply, problem)) {
        return false;
    }
    link->answers = reply.size >= IDN_SCAN_REPLY_BYTES;
    if (dac->has_answered && !link->answers) {
        return FAIL(problem, "it does not answer");
    }
    dac->has_answered = link->answers;
    const uint8_t status = link->answers ? reply.bytes[IDN_STATUS_AT] : 0;
    dac->target.contested = status & IDN_OCCUPIED;
    if (idn_hindrance(status)) {
        return FAIL(problem, "it is %s", idn_hindrance(status));
    }
    return true;
}

// Only an attempt to stream shows whether the projector is free, so darkness goes first.
static bool try_projector(idn_t *dac, problem_t *problem)
{
    link_t *link = &dac->link;
    idn_datagram_t reply = { 0 };
    if (link->answers && !ask(dac, IDN_MAP, IDN_MAP_REPLY, &reply, problem)) {
        return false;
    }
    link->stream.service = find_projector(&reply);
    extend_time(link, IDN_TAIL_S);
    if (!link->answers) {
        idn_add_tail(&dac->burst, &link->stream, IDN_CONFIGURED);
        return send_burst(dac, problem);
    }
    idn_add_tail(&dac->burst, &link->stream, IDN_CONFIGURED_AND_ASKING);
    if (!send_burst(dac, problem) || !await_reply(link, IDN_ACKNOWLEDGEMENT, &reply, problem)) {
        return false;
    }
    return take_acknowledgement(dac, &reply, problem);
}

static bool greet(idn_t *dac, problem_t *problem)
{
    const struct sockaddr_in *address = &dac->target.unit.address;
    if (connect(dac->link.fd, (const struct sockaddr *)address, sizeof *address) != 0) {
        return net_failed(problem);
    }
    double end_s = 0;
    while (!scan(dac, problem) || !try_projector(dac, problem)) {
        if (dac->target.contested && !dac->has_waited) {
            dac->has_waited = true;
            end_s = clock_now_s() + LINK_TIMEOUT_S;
        }
        if (!dac->target.contested || clock_now_s() > end_s) {
            return false;
        }
        clock_sleep_s(REPLY_S);
    }
    dac->link.streaming = true; // the picture follows on from that darkness
    return true;
}

static void close_link(idn_t *dac)
{
    link_t *link = &dac->link;
    if (link->stream.samples > 0) {
        idn_add_farewell(&dac->burst, &link->stream);
        idn_send_burst(link->fd, &dac->burst);
    }
    close(link->fd);
    net_target_release(&dac->target);
}

static bool idn_connect(void *device, problem_t *problem)
{
    idn_t *dac = device;
    link_t *link = &dac->link;
    if (!net_target_claim(&dac->target, problem)) {
        return false;
    }
    *link =
        (link_t){ .fd = udp_socket_open(), .stream.rate_hz = dac->rate_hz, .dry_s = clock_now_s() };
    if (link->fd < 0) {
        net_target_release(&dac->target);
        return net_failed(problem);
    }
    if (!greet(dac, problem) ||
        !idn_watchdog_start(&link->watchdog, link->fd, &link->stream, problem)) {
        close_link(dac);
        return net_target_unreachable(&dac->target, problem);
    }
    return true;
}

static bool idn_is_contested(const void *device)
{
    return ((const idn_t *)device)->target.contested;
}

static const char *idn_label(const void *device)
{
    return ((const idn_t *)device)->target.label;
}

static bool hear_acknowledgement(idn_t *dac, problem_t *problem)
{
    idn_datagram_t reply;
    const ssize_t size = recv(dac->link.fd, reply.bytes, sizeof reply.bytes, 0);
    if (size < 0 && errno != EAGAIN) {
        return net_failed(problem);
    }
    reply.size = size > 0 ? (size_t)size : 0;
    if (!take_acknowledgement(dac, &reply, problem)) {
        return false;
    }
    if (dac->link.unacknowledged > MAX_UNACKNOWLEDGED) {
        return FAIL(problem, "it does not answer");
    }
    return true;
}

static void catch_up(link_t *link)
{
    if (idn_watchdog_catch_up(&link->watchdog, &link->stream)) {
        link->dry_s += IDN_TAIL_S;
        link->streaming = false;
        link->broken_off = true;
    }
}

// Moves the stream on to `after`, unless the watchdog has broken it off meanwhile.
static bool renew_watch(link_t *link, const idn_stream_t *after)
{
    const double left_s = link->dry_s - clock_now_s();
    const double alarm_s = link->dry_s - fmin(ALARM_S, ALARM_SHARE * left_s);
    if (!idn_watchdog_renew(&link->watchdog, after, alarm_s)) {
        return false;
    }
    link->stream = *after;
    return true;
}

static bool idn_poll(void *device, dac_state_t *state, problem_t *problem)
{
    idn_t *dac = device;
    link_t *link = &dac->link;
    if (!idn_watchdog_is_alive(&link->watchdog)) {
        return FAIL(problem, "its watchdog process was ended");
    }
    catch_up(link);
    const bool reached = hear_acknowledgement(dac, problem);
    const double left_s = link->dry_s - clock_now_s();
    state->ran_dry = link->broken_off || (link->streaming && left_s < 0);
    link->broken_off = false;
    link->streaming &= !state->ran_dry;
    // Receivers differ in what an abort drops. Once all could have played, they are alike again.
    state->unavailable = !link->streaming && left_s > 0;
    state->buffered_s = link->streaming ? left_s : 0;
    state->room = DAC_MAX_PIECE;
    return reached;
}

static bool idn_send(void *device, const beam_sample_t *samples, size_t count, problem_t *problem)
{
    idn_t *dac = device;
    link_t *link = &dac->link;
    const double now_s = clock_now_s();
    idn_opening_t opening = IDN_PLAIN;
    if (!link->streaming || now_s >= link->configured_s + CONFIGURATION_INTERVAL_S) {
        opening = link->answers ? IDN_CONFIGURED_AND_ASKING : IDN_CONFIGURED;
        link->configured_s = now_s;
        link->unacknowledged += link->acknowledges;
    }
    extend_time(link, (double)count / dac->rate_hz);
    link->streaming = true;
    idn_stream_t after = link->stream;
    idn_add_samples(&dac->burst, &after, samples, count, opening);
    if (!renew_watch(link, &after)) {
        dac->burst.count = 0; // the next poll reports the break
        return true;
    }
    return send_burst(dac, problem);
}

// Unlike a piece, it goes even if the watchdog has just acted, which may be ended before it sends.
static bool send_tail(idn_t *dac, problem_t *problem)
{
    link_t *link = &dac->link;
    idn_stream_t after;
    do {
        catch_up(link);
        extend_time(link, IDN_TAIL_S);
        after = link->stream;
        dac->burst.count = 0;
        idn_add_tail(&dac->burst, &after, IDN_CONFIGURED);
    } while (!renew_watch(link, &after));
    return send_burst(dac, problem);
}

// OpenIDN plays on through an abort, so a tail goes before it. A receiver that obeys drops that
// tail with the rest, so another follows.
static bool abort_stream(idn_t *dac, problem_t *problem)
{
    link_t *link = &dac->link;
    if (!send_tail(dac, problem)) {
        return false;
    }
    idn_stream_t after = link->stream;
    idn_add_command(&dac->burst, &after, IDN_ABORT);
    renew_watch(link, &after); // cannot fail: after a tail, the watchdog has nothing to do
    if (!send_burst(dac, problem)) {
        return false;
    }
    return send_tail(dac, problem);
}

static bool idn_darken(void *device, problem_t *problem)
{
    idn_t *dac = device;
    link_t *link = &dac->link;
    bool reached = true;
    if (link->streaming || idn_needs_tail(&link->stream)) {
        reached = abort_stream(dac, problem);
    }
    link->streaming = link->broken_off = false;
    return reached;
}

static void idn_disconnect(void *device)
{
    idn_t *dac = device;
    problem_t ignored;
    send_tail(dac, &ignored);
    idn_watchdog_stop(&dac->link.watchdog);
    close_link(dac);
    // If the farewell is lost, this link will look like another client for a second.
    dac->has_waited = dac->target.contested;
}

bool idn_sink_open_within(sink_t *sink, const sink_desc_t *desc, const char *where,
                          problem_t *problem)
{
    static const dac_driver_t DRIVER = {
        .kind = "an IDN device",
        .max_rate_hz = IDN_MAX_RATE_HZ,
        .least_piece_s = 0.004,
        // OpenIDN plays faster until it holds no more, and would run dry before the watchdog acts.
        .max_latency_s = 0.04,
        .low_water_s = 0.02, // more than the slice that OpenIDN holds back
        .lag_s = 0.06,       // OpenIDN builds a buffer of 40 ms, and holds back a slice
        .holds_light = true,
        .pieces_end_dark = true,
        .connect = idn_connect,
        .is_contested = idn_is_contested,
        .label = idn_label,
        .poll = idn_poll,
        .send = idn_send,
        .darken = idn_darken,
        .disconnect = idn_disconnect,
    };
    idn_t *dac = calloc(1, sizeof *dac);
    if (dac) {
        dac->rate_hz = desc->rig->rate_hz;
        if (!net_target_init(&dac->target, &IDN_FAMILY, desc->name, where, problem)) {
            free(dac);
            return false;
        }
    }
    return dac_sink_open(sink, desc, &DRIVER, dac, problem);
}

bool idn_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    return idn_sink_open_within(sink, desc, NULL, problem);
}
