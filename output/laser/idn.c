// A continuous stream on channel 0. Nothing says what a receiver does when its samples run out, so
// every piece ends dark and its datagrams leave together.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): glibc's switch for sendmmsg
#include "output/laser/idn.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "output/clock.h"
#include "output/laser/dac.h"
#include "output/laser/wire.h"

enum { CHANNEL_MESSAGE = 0x8000, CONFIGURED = 0x4000, CHUNK_NONE = 0, CHUNK_WAVE = 1 };
enum { OPEN = 0x01, CLOSE = 0x02, MATCH_CODE = 0x20, CONTINUOUS = 1 };
enum { DEFAULT_SERVICE = 0, LASER_PROJECTOR = 0x80 };
enum { ACCEPTED = 0, OCCUPIED = 0xEC, EXCLUDED = 0xED };
enum { MAX_CHUNK = 177, MAX_CHUNKS = DAC_MAX_PIECE / MAX_CHUNK + 1 };
enum { MAX_RATE_HZ = 200000, US_PER_S = 1000000 };

// X and Y, each widened to 16 bits; red, green and blue by wavelength; intensity.
static const uint16_t TAGS[] = { 0x4200, 0x4010, 0x4210, 0x4010, 0x527E, 0x5214, 0x51CC, 0x5C10 };

static const double REPLY_S = 0.2, CONFIGURATION_INTERVAL_S = 0.2;
// A receiver stays occupied by a client that died until its link times out, after one second.
static const double LINK_TIMEOUT_S = 1.2;
enum { MAX_UNACKNOWLEDGED = 6 };

typedef struct {
    uint8_t bytes[IDN_MAX_DATAGRAM];
    size_t size;
} datagram_t;

typedef struct {
    int fd;
    uint16_t sequence;
    uint8_t service;
    bool answers, acknowledges; // some receivers only listen
    int unacknowledged;

    bool streaming;
    uint32_t origin_us;
    uint64_t samples;           // since the origin
    double dry_s, configured_s; // by our clock
} link_t;

typedef struct {
    net_target_t target;
    uint32_t rate_hz;
    bool has_answered; // on any link
    link_t link;
    datagram_t datagrams[MAX_CHUNKS];
} idn_t;

static uint8_t *put_header(uint8_t *at, link_t *link, uint8_t command)
{
    return put_be16(put_u8(put_u8(at, command), 0), ++link->sequence);
}

static bool send_bare(link_t *link, uint8_t command, problem_t *problem)
{
    uint8_t bytes[IDN_HEADER_BYTES];
    put_header(bytes, link, command);
    return send(link->fd, bytes, sizeof bytes, 0) > 0 || net_failed(problem);
}

// The reply is empty if none came, which is no failure.
static bool ask(link_t *link, uint8_t command, uint8_t expected, datagram_t *reply,
                problem_t *problem)
{
    reply->size = 0;
    if (!send_bare(link, command, problem)) {
        return false;
    }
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

static bool await_vacancy(link_t *link, problem_t *problem)
{
    for (const double end_s = clock_now_s() + LINK_TIMEOUT_S;; clock_sleep_s(REPLY_S)) {
        datagram_t reply;
        if (!ask(link, IDN_SCAN, IDN_SCAN_REPLY, &reply, problem)) {
            return false;
        }
        link->answers = reply.size >= IDN_SCAN_REPLY_BYTES;
        const char *hindrance = link->answers ? idn_hindrance(reply.bytes[IDN_STATUS_AT]) : NULL;
        if (!hindrance || clock_now_s() > end_s) {
            return !hindrance || FAIL(problem, "it is %s", hindrance);
        }
    }
}

// The first laser projector in a service map, stepping by the sizes that the map gives.
static uint8_t find_projector(const datagram_t *map)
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

static bool greet(idn_t *dac, problem_t *problem)
{
    link_t *link = &dac->link;
    const struct sockaddr_in *address = &dac->target.unit.address;
    datagram_t map = { 0 };
    if (connect(link->fd, (const struct sockaddr *)address, sizeof *address) != 0) {
        return net_failed(problem);
    }
    if (!await_vacancy(link, problem) ||
        (link->answers && !ask(link, IDN_MAP, IDN_MAP_REPLY, &map, problem))) {
        return false;
    }
    if (dac->has_answered && !link->answers) {
        return FAIL(problem, "it does not answer");
    }
    dac->has_answered = link->answers;
    link->service = find_projector(&map);
    return true;
}

static bool idn_connect(void *device, problem_t *problem)
{
    idn_t *dac = device;
    if (!net_target_locate(&dac->target, problem)) {
        return false;
    }
    dac->link = (link_t){ .fd = net_socket(SOCK_DGRAM), .dry_s = clock_now_s() };
    if (dac->link.fd < 0) {
        return net_failed(problem);
    }
    if (!greet(dac, problem)) {
        close(dac->link.fd);
        return net_target_unreachable(&dac->target, problem);
    }
    return true;
}

static const char *idn_label(const void *device)
{
    return ((const idn_t *)device)->target.label;
}

static bool hear_acknowledgement(link_t *link, problem_t *problem)
{
    uint8_t bytes[IDN_MAX_DATAGRAM];
    const ssize_t size = recv(link->fd, bytes, sizeof bytes, 0);
    if (size < 0 && errno != EAGAIN) {
        return net_failed(problem);
    }
    if (size >= IDN_HEADER_BYTES + 2 && bytes[0] == IDN_ACKNOWLEDGEMENT) {
        const uint8_t result = bytes[IDN_HEADER_BYTES + 1];
        if (result == OCCUPIED || result == EXCLUDED) {
            return FAIL(problem, "it is %s",
                        idn_hindrance(result == OCCUPIED ? IDN_OCCUPIED : IDN_EXCLUDED));
        }
        if (result != ACCEPTED) {
            return FAIL(problem, "it refuses the stream with code 0x%02X", result);
        }
        link->acknowledges = true;
        link->unacknowledged = 0;
    }
    return link->unacknowledged <= MAX_UNACKNOWLEDGED || FAIL(problem, "it does not answer");
}

static bool idn_poll(void *device, dac_state_t *state, problem_t *problem)
{
    link_t *link = &((idn_t *)device)->link;
    const bool reached = hear_acknowledgement(link, problem);
    const double left_s = link->dry_s - clock_now_s();
    state->ran_dry = link->streaming && left_s < 0;
    link->streaming &= !state->ran_dry;
    state->buffered_s = link->streaming ? left_s : 0;
    state->room = DAC_MAX_PIECE;
    return reached;
}

// Rounded from the running count, so that each chunk starts exactly where the last one ended.
static uint32_t stream_time_us(const idn_t *dac)
{
    const uint64_t whole_s = dac->link.samples / dac->rate_hz;
    const uint64_t rest = dac->link.samples % dac->rate_hz;
    return dac->link.origin_us + (uint32_t)(whole_s * US_PER_S + rest * US_PER_S / dac->rate_hz);
}

// Leaves the size for finish_message.
static uint8_t *begin_message(idn_t *dac, datagram_t *datagram, uint8_t command, unsigned content)
{
    uint8_t *at = put_header(datagram->bytes, &dac->link, command) + sizeof(uint16_t);
    return put_be32(put_be16(at, CHANNEL_MESSAGE | content), stream_time_us(dac));
}

static void finish_message(datagram_t *datagram, const uint8_t *end)
{
    datagram->size = (size_t)(end - datagram->bytes);
    put_be16(datagram->bytes + IDN_HEADER_BYTES, (unsigned)datagram->size - IDN_HEADER_BYTES);
}

static uint8_t *put_configuration(uint8_t *at, const link_t *link, unsigned flags, unsigned mode,
                                  size_t tag_count)
{
    at = put_u8(put_u8(at, (unsigned)tag_count / 2), flags);
    at = put_u8(put_u8(at, link->service), mode);
    for (size_t i = 0; i < tag_count; i++) {
        at = put_be16(at, TAGS[i]);
    }
    return at;
}

static void build_chunk(idn_t *dac, datagram_t *datagram, const beam_sample_t *samples,
                        size_t count, bool configured)
{
    link_t *link = &dac->link;
    const uint8_t command = configured && link->answers ? IDN_MESSAGE_TO_ACKNOWLEDGE : IDN_MESSAGE;
    uint8_t *at = begin_message(dac, datagram, command, CHUNK_WAVE | (configured ? CONFIGURED : 0));
    if (configured) {
        at = put_configuration(at, link, OPEN | MATCH_CODE, CONTINUOUS, COUNT_OF(TAGS));
        link->unacknowledged += link->acknowledges;
    }
    const uint32_t start_us = stream_time_us(dac);
    link->samples += count;
    at = put_be32(at, (uint32_t)MATCH_CODE << 24 | (stream_time_us(dac) - start_us));
    for (const beam_sample_t *sample = samples; sample < samples + count; sample++) {
        const colour_t colour = sample->colour;
        at = put_be16(put_be16(at, wire_position(sample->at.x)), wire_position(sample->at.y));
        at = put_u8(put_u8(at, wire_level8(colour.r)), wire_level8(colour.g));
        at = put_u8(put_u8(at, wire_level8(colour.b)), wire_level8(colour_brightness(colour)));
    }
    finish_message(datagram, at);
}

// On Linux this is one system call, so that not even SIGKILL can come between the datagrams.
static bool send_together(int fd, datagram_t *datagrams, size_t count, problem_t *problem)
{
    size_t sent = 0;
#ifdef __linux__
    struct iovec parts[MAX_CHUNKS];
    struct mmsghdr messages[MAX_CHUNKS];
    for (size_t i = 0; i < count; i++) {
        parts[i] = (struct iovec){ datagrams[i].bytes, datagrams[i].size };
        messages[i] = (struct mmsghdr){ .msg_hdr = { .msg_iov = &parts[i], .msg_iovlen = 1 } };
    }
    const int accepted = sendmmsg(fd, messages, (unsigned)count, 0);
    if (accepted < 0) {
        return net_failed(problem);
    }
    sent = (size_t)accepted;
#endif
    for (; sent < count; sent++) {
        if (send(fd, datagrams[sent].bytes, datagrams[sent].size, 0) < 0) {
            return net_failed(problem);
        }
    }
    return true;
}

static bool idn_send(void *device, const beam_sample_t *samples, size_t count, problem_t *problem)
{
    idn_t *dac = device;
    link_t *link = &dac->link;
    const double now_s = clock_now_s();
    const bool configured =
        !link->streaming || now_s >= link->configured_s + CONFIGURATION_INTERVAL_S;
    if (!link->streaming) {
        // The timestamps show the break. They may never go back.
        link->origin_us += (uint32_t)(uint64_t)(fmax(now_s - link->dry_s, 0) * US_PER_S);
        link->dry_s = now_s;
        link->streaming = true;
    }
    link->configured_s = configured ? now_s : link->configured_s;
    link->dry_s += (double)count / dac->rate_hz;

    // Equal chunks, because receivers drop a short one.
    const size_t chunks = (count + MAX_CHUNK - 1) / MAX_CHUNK;
    for (size_t i = 0; i < chunks; i++) {
        const size_t from = count * i / chunks, to = count * (i + 1) / chunks;
        build_chunk(dac, &dac->datagrams[i], samples + from, to - from, configured && i == 0);
    }
    return send_together(link->fd, dac->datagrams, chunks, problem);
}

static bool idn_darken(void *device, problem_t *problem)
{
    link_t *link = &((idn_t *)device)->link;
    const bool was_streaming = link->streaming;
    link->streaming = false;
    return !was_streaming || send_bare(link, IDN_ABORT, problem);
}

static void idn_disconnect(void *device)
{
    idn_t *dac = device;
    datagram_t *last = dac->datagrams;
    problem_t ignored;
    uint8_t *at = begin_message(dac, last, IDN_MESSAGE, CONFIGURED | CHUNK_NONE);
    finish_message(last, put_configuration(at, &dac->link, CLOSE, 0, 0));
    send_together(dac->link.fd, last, 1, &ignored);
    send_bare(&dac->link, IDN_CLOSE, &ignored);
    close(dac->link.fd);
}

bool idn_sink_open_within(sink_t *sink, const sink_desc_t *desc, const char *where,
                          problem_t *problem)
{
    static const dac_driver_t DRIVER = {
        .kind = "an IDN device",
        .max_rate_hz = MAX_RATE_HZ,
        .least_piece_s = 0.004,
        .pieces_end_dark = true,
        .connect = idn_connect,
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
