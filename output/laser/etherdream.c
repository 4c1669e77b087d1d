// Every command gets one reply, in order. Points are sent ahead of their replies, so that a slow
// network costs no buffer; all other commands are waited for.
#include "output/laser/etherdream.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "output/laser/dac.h"
#include "output/laser/wire.h"

enum {
    PREPARE = 'p',
    DATA = 'd',
    BEGIN = 'b',
    STOP = 's',
    PING = '?',
    EMERGENCY_STOP = 0xFF,
    CLEAR_EMERGENCY_STOP = 'c',
};
enum { ACCEPTED = 'a', FULL = 'F', INVALID = 'I', STILL_STOPPED = '!' };
enum { LIGHT_READY = 0, LIGHT_STOPPED = 3 };
enum { IDLE, PREPARED, PLAYING };
enum { FROM_NETWORK = 0 };
enum {
    REPLY_BYTES = 22,
    RESULT_AT = 0,
    COMMAND_AT = 1,
    LIGHT_AT = 3,
    PLAYBACK_AT = 4,
    SOURCE_AT = 5,
    FILL_AT = 12,
    PLAYED_AT = 18,
};
enum { POINT_BYTES = 18, DATA_HEADER_BYTES = 3, BEGIN_BYTES = 7 };
enum {
    MAX_RATE_HZ = 100000,     // beyond it, the device would run the rate's bytes as commands
    SMALLEST_CAPACITY = 1799, // only an announcement gives the real one
    CAPACITY_MARGIN = 64,     // the fill is an estimate
    COUNT_MARGIN = 16,        // the device plays on while it writes down its two counts
    MAX_AWAITED = 16,         // the device drops replies once 23 are waiting
};

static const double TIMEOUT_S = 2, PING_INTERVAL_S = 0.05;
// How long a buffer that is playing when we connect is watched for points that are not its own.
static const double LEFTOVER_S = 0.25, LEFTOVER_POLL_S = 0.01;

typedef struct {
    int fd;
    uint8_t reply[REPLY_BYTES];
    size_t reply_size;           // so far
    size_t awaited[MAX_AWAITED]; // the points in each command that has no reply yet
    size_t awaited_count;

    uint8_t light, playback, source; // as of the last reply
    size_t fill;
    double replied_s;
    bool saw_stop;    // in any reply since the last poll
    bool begun;       // and not stopped by us since
    bool lost_points; // some were refused

    // These two are on the device's count of points, and wrap as it does.
    uint32_t played;    // as of the last reply
    uint32_t accounted; // for: those that we have sent, or that it held when we connected
    bool counting;      // `accounted` is known
    bool foreign;       // the counts have shown another sender
} session_t;

typedef struct {
    net_target_t target;
    uint32_t rate_hz;
    session_t session;
    uint8_t bytes[DATA_HEADER_BYTES + DAC_MAX_PIECE * POINT_BYTES + BEGIN_BYTES];
} etherdream_t;

// The device takes several clients at once, and mixes their points in one buffer.
static bool shows_foreign_sender(const session_t *session, const uint8_t *reply)
{
    if (!session->counting || reply[PLAYBACK_AT] == IDLE) {
        return false;
    }
    const uint32_t played = get_le32(reply + PLAYED_AT);
    const int32_t excess = (int32_t)(played + get_le16(reply + FILL_AT) - session->accounted);
    const bool restarted = session->playback == PLAYING && (int32_t)(played - session->played) < 0;
    return excess > COUNT_MARGIN || restarted;
}

static bool take_reply(session_t *session, problem_t *problem)
{
    const uint8_t *reply = session->reply;
    const uint8_t result = reply[RESULT_AT];
    if (result != ACCEPTED && result != FULL && result != INVALID && result != STILL_STOPPED) {
        return FAIL(problem, "its replies are not an Ether Dream's");
    }
    session->reply_size = 0;
    if (session->awaited_count > 0) {
        session->awaited_count--;
        memmove(session->awaited, session->awaited + 1, session->awaited_count * sizeof(size_t));
    }
    if (reply[COMMAND_AT] == PREPARE) {
        // If it is refused, whatever the device holds is another's.
        session->accounted = result == ACCEPTED ? get_le32(reply + PLAYED_AT) : 0;
        session->counting = true;
    }
    if (shows_foreign_sender(session, reply)) {
        session->foreign = true;
        return FAIL(problem, "its counts show that a foreign sender is using it");
    }
    session->played = get_le32(reply + PLAYED_AT);
    // Only the two state bytes are used: real units set flags that mean nothing.
    session->light = reply[LIGHT_AT];
    session->playback = reply[PLAYBACK_AT];
    session->source = reply[SOURCE_AT];
    session->fill = get_le16(reply + FILL_AT);
    session->replied_s = clock_now_s();
    session->saw_stop |= session->light == LIGHT_STOPPED;
    session->lost_points |= reply[COMMAND_AT] == DATA && result != ACCEPTED;
    return true;
}

// Takes in what has arrived. Replies may be split or run together.
static bool receive(session_t *session, problem_t *problem)
{
    for (int reads = 0; reads < MAX_AWAITED * REPLY_BYTES; reads++) {
        const ssize_t size = recv(session->fd, session->reply + session->reply_size,
                                  REPLY_BYTES - session->reply_size, 0);
        if (size == 0) {
            return FAIL(problem, "it closed the connection");
        }
        if (size < 0 && (errno == EAGAIN || errno == EINTR)) {
            return true;
        }
        if (size < 0) {
            return net_failed(problem);
        }
        session->reply_size += (size_t)size;
        if (session->reply_size == REPLY_BYTES && !take_reply(session, problem)) {
            return false;
        }
    }
    return true;
}

static bool await_replies(session_t *session, problem_t *problem)
{
    const double end_s = clock_now_s() + TIMEOUT_S;
    for (bool in_time = true; session->awaited_count > 0;) {
        if (!in_time) {
            return FAIL(problem, "it does not answer");
        }
        in_time = net_wait(session->fd, POLLIN, end_s);
        if (!receive(session, problem)) {
            return false;
        }
    }
    return true;
}

static bool transmit(session_t *session, const uint8_t *bytes, size_t size, problem_t *problem)
{
    const double end_s = clock_now_s() + TIMEOUT_S;
    while (size > 0) {
        const ssize_t sent = send(session->fd, bytes, size, MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes += sent;
            size -= (size_t)sent;
        } else if ((errno != EAGAIN && errno != EINTR) || !net_wait(session->fd, POLLOUT, end_s)) {
            return net_failed(problem);
        }
    }
    return true;
}

static bool command(session_t *session, uint8_t code, problem_t *problem)
{
    session->awaited[session->awaited_count++] = 0;
    if (!transmit(session, &code, 1, problem)) {
        return false;
    }
    return await_replies(session, problem);
}

static bool etherdream_darken(void *device, problem_t *problem)
{
    session_t *session = &((etherdream_t *)device)->session;
    const bool reached = command(session, STOP, problem);
    session->begun = session->lost_points = false;
    return reached;
}

static bool dial(int fd, const struct sockaddr_in *address, problem_t *problem)
{
    int error = 0;
    socklen_t size = sizeof error;
    if (!net_enable(fd, IPPROTO_TCP, TCP_NODELAY)) {
        return net_failed(problem);
    }
    if (connect(fd, (const struct sockaddr *)address, sizeof *address) != 0 &&
        errno != EINPROGRESS) {
        return net_failed(problem);
    }
    if (!net_wait(fd, POLLOUT, clock_now_s() + TIMEOUT_S) ||
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &size) != 0) {
        return net_failed(problem);
    }
    if (error != 0) {
        errno = error;
        return net_failed(problem);
    }
    return true;
}

// The device may still be playing what its last client sent. If more is coming, that client is
// alive, and its stream is neither stopped nor joined.
static bool take_over(etherdream_t *dac, problem_t *problem)
{
    session_t *session = &dac->session;
    session->accounted = session->played + (uint32_t)session->fill;
    session->counting = session->source == FROM_NETWORK; // and not its own card or generator
    const double end_s = clock_now_s() + LEFTOVER_S;
    while (session->counting && session->playback == PLAYING && clock_now_s() < end_s) {
        clock_sleep_s(LEFTOVER_POLL_S);
        if (!command(session, PING, problem)) {
            return false;
        }
    }
    session->counting = false;
    if (session->playback == IDLE) {
        return true;
    }
    return etherdream_darken(dac, problem);
}

static bool open_session(etherdream_t *dac, problem_t *problem)
{
    const net_unit_t *unit = &dac->target.unit;
    if (unit->max_rate_hz && dac->rate_hz > unit->max_rate_hz) {
        return FAIL(problem, "%s takes up to %u points a second, not %u; change --rate",
                    dac->target.label, unit->max_rate_hz, dac->rate_hz);
    }
    session_t *session = &dac->session;
    session->fd = tcp_socket_open();
    if (session->fd < 0) {
        return net_failed(problem);
    }
    // Closing, or being killed, drops what is unsent. The system would otherwise deliver those
    // points when a broken link came back, and they would be played in the next program's stream.
    const struct linger drop_unsent = { .l_onoff = 1, .l_linger = 0 };
    setsockopt(session->fd, SOL_SOCKET, SO_LINGER, &drop_unsent, sizeof drop_unsent);
    if (!dial(session->fd, &unit->address, problem) || !await_replies(session, problem) ||
        !take_over(dac, problem)) {
        close(session->fd);
        dac->target.contested = session->foreign;
        return net_target_unreachable(&dac->target, problem);
    }
    return true;
}

static bool etherdream_connect(void *device, problem_t *problem)
{
    etherdream_t *dac = device;
    dac->session = (session_t){ .awaited_count = 1 }; // the device speaks first
    if (!net_target_claim(&dac->target, problem)) {
        return false;
    }
    if (!open_session(dac, problem)) {
        net_target_release(&dac->target);
        return false;
    }
    return true;
}

static bool etherdream_is_contested(const void *device)
{
    const etherdream_t *dac = device;
    return dac->target.contested || dac->session.foreign;
}

static const char *etherdream_label(const void *device)
{
    return ((const etherdream_t *)device)->target.label;
}

// Playback never resumes by itself, and a device that sits in a stop has to be asked how it is.
static bool recover(etherdream_t *dac, dac_state_t *state, problem_t *problem)
{
    session_t *session = &dac->session;
    if (session->lost_points || (session->begun && session->playback == IDLE)) {
        state->ran_dry = true;
        if (!etherdream_darken(dac, problem)) {
            return false;
        }
    }
    if (session->light == LIGHT_READY && session->playback == IDLE && !session->saw_stop) {
        return command(session, PREPARE, problem);
    }
    const bool quiet = !session->begun && clock_now_s() > session->replied_s + PING_INTERVAL_S;
    if (quiet) {
        return command(session, PING, problem);
    }
    return true;
}

static double estimate_fill(const etherdream_t *dac)
{
    const session_t *session = &dac->session;
    double fill = (double)session->fill;
    for (size_t i = 0; i < session->awaited_count; i++) {
        fill += (double)session->awaited[i];
    }
    if (session->playback == PLAYING) {
        fill -= (clock_now_s() - session->replied_s) * dac->rate_hz;
    }
    return fmax(fill, 0);
}

static bool etherdream_poll(void *device, dac_state_t *state, problem_t *problem)
{
    etherdream_t *dac = device;
    session_t *session = &dac->session;
    bool reached = receive(session, problem);
    if (reached) {
        reached = recover(dac, state, problem);
    }
    state->emergency_stop = session->saw_stop || session->light == LIGHT_STOPPED;
    state->unavailable = session->light != LIGHT_READY || session->playback == IDLE;
    state->centred = true;
    session->saw_stop = false;

    const uint32_t announced = dac->target.unit.capacity;
    const double capacity = announced ? announced : SMALLEST_CAPACITY, fill = estimate_fill(dac);
    state->buffered_s = fill / dac->rate_hz;
    // A piece may take two replies, and a stop must always be able to follow it.
    if (session->awaited_count + 3 <= MAX_AWAITED) {
        state->room = (size_t)fmax(capacity - CAPACITY_MARGIN - fill, 0);
    }
    return reached;
}

static uint8_t *put_point(uint8_t *at, const beam_sample_t *sample)
{
    const colour_t colour = sample->colour;
    at = put_le16(at, 0); // control
    at = put_le16(at, wire_position(sample->at.x));
    at = put_le16(at, wire_position(sample->at.y));
    at = put_le16(at, wire_level(colour.r, UINT16_MAX));
    at = put_le16(at, wire_level(colour.g, UINT16_MAX));
    at = put_le16(at, wire_level(colour.b, UINT16_MAX));
    at = put_le16(at, wire_level(colour_brightness(colour), UINT16_MAX));
    return put_le32(at, 0); // the two user outputs
}

static bool etherdream_send(void *device, const beam_sample_t *samples, size_t count,
                            problem_t *problem)
{
    etherdream_t *dac = device;
    session_t *session = &dac->session;
    uint8_t *at = put_le16(put_u8(dac->bytes, DATA), (unsigned)count);
    for (size_t i = 0; i < count; i++) {
        at = put_point(at, &samples[i]);
    }
    session->awaited[session->awaited_count++] = count;
    session->accounted += (uint32_t)count;
    if (!session->begun) {
        at = put_le32(put_le16(put_u8(at, BEGIN), 0), dac->rate_hz);
        session->awaited[session->awaited_count++] = 0;
        session->begun = true;
    }
    return transmit(session, dac->bytes, (size_t)(at - dac->bytes), problem);
}

static bool etherdream_set_stop(void *device, bool engaged, problem_t *problem)
{
    session_t *session = &((etherdream_t *)device)->session;
    return command(session, engaged ? EMERGENCY_STOP : CLEAR_EMERGENCY_STOP, problem);
}

static void etherdream_disconnect(void *device)
{
    // The first generation plays on after its socket closes. Closing with replies unread would
    // reset the connection, which could take the stop with it.
    const double linger_s = 0.2;
    etherdream_t *dac = device;
    const int fd = dac->session.fd;
    uint8_t bytes[256] = { STOP };
    if (send(fd, bytes, 1, MSG_NOSIGNAL) == 1 && shutdown(fd, SHUT_WR) == 0) {
        const double end_s = clock_now_s() + linger_s;
        while (net_wait(fd, POLLIN, end_s)) {
            if (recv(fd, bytes, sizeof bytes, 0) <= 0) {
                break;
            }
        }
    }
    close(fd);
    net_target_release(&dac->target);
}

bool etherdream_sink_open_within(sink_t *sink, const sink_desc_t *desc, const char *where,
                                 problem_t *problem)
{
    static const dac_driver_t DRIVER = {
        .kind = "an Ether Dream",
        .max_rate_hz = MAX_RATE_HZ,
        .least_piece_s = 0.003,
        .low_water_s = 0.005,
        .lag_s = 0.01,
        .contested_retry_s = 3, // closing any connection stops the second generation
        .connect = etherdream_connect,
        .is_contested = etherdream_is_contested,
        .label = etherdream_label,
        .poll = etherdream_poll,
        .send = etherdream_send,
        .darken = etherdream_darken,
        .set_stop = etherdream_set_stop,
        .disconnect = etherdream_disconnect,
    };
    net_target_t target;
    if (!net_target_init(&target, &ETHERDREAM_FAMILY, desc->name, where, problem)) {
        return false;
    }
    etherdream_t *dac = calloc(1, sizeof *dac);
    if (dac) {
        dac->target = target;
        dac->rate_hz = desc->rig->rate_hz;
    }
    return dac_sink_open(sink, desc, &DRIVER, dac, problem);
}

bool etherdream_sink_open(sink_t *sink, const sink_desc_t *desc, problem_t *problem)
{
    return etherdream_sink_open_within(sink, desc, NULL, problem);
}
