// A first-generation Ether Dream, with the meaningless flags of the second. It takes several
// clients at once, and mixes their points in one buffer.
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "tests/support/standin.h"

enum { CAPACITY = 1799, MAX_RATE_HZ = 100000, MAX_HELD_REPLIES = 23, REPLY_BYTES = 22 };

enum { MAX_CLIENTS = 4 };

typedef struct {
    int fd;
    uint8_t in[1 << 17], out[MAX_HELD_REPLIES * REPLY_BYTES];
    size_t in_size, out_size;
} client_t;

typedef struct {
    standin_t base;
    int listener;
    client_t clients[MAX_CLIENTS];
    bool prepared;
    bool shared;            // by two clients at some time, so that neither could avoid an overflow
    uint64_t played_before; // the last prepare
    double announced_s;
} device_t;

static uint32_t little(const uint8_t *bytes, size_t size)
{
    return size ? bytes[0] | little(bytes + 1, size - 1) << 8 : 0;
}

static void store(uint8_t *bytes, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static void store_status(const device_t *device, uint8_t *status)
{
    const standin_record_t *record = &device->base.record;
    memset(status, 0, 20);
    status[1] = status[4] = record->emergency_stop ? 3 : 0;
    status[2] = record->playing ? 2 : device->prepared;
    store(status + 6, 2, record->playing ? 1 : 0x7731);
    store(status + 10, 2, device->prepared ? device->base.fill : 1234); // stale after a stop
    store(status + 12, 4, record->playing ? (uint64_t)device->base.record.rate_hz : 0);
    store(status + 16, 4, device->prepared ? record->played - device->played_before : 0);
}

static void reply(device_t *device, client_t *client, uint8_t result, uint8_t command)
{
    if (client->out_size + REPLY_BYTES > sizeof client->out) {
        standin_fault(&device->base, "more commands than replies can be held for");
        return;
    }
    uint8_t *bytes = client->out + client->out_size;
    bytes[0] = result;
    bytes[1] = command;
    store_status(device, bytes + 2);
    client->out_size += REPLY_BYTES;
}

static void go_idle(device_t *device)
{
    standin_halt(&device->base, true);
    device->prepared = device->base.record.shutter_open = false;
}

static bool take_points(device_t *device, const uint8_t *bytes, size_t count)
{
    if (count > 0 && !device->prepared) {
        return false;
    }
    if (device->base.fill + count > CAPACITY) {
        if (!device->shared) {
            standin_fault(&device->base, "%zu points on top of %zu", count, device->base.fill);
        }
        return false;
    }
    for (const uint8_t *point = bytes; point < bytes + 18 * count; point += 18) {
        float field[9];
        for (size_t i = 0; i < COUNT_OF(field); i++) {
            const uint32_t value = little(point + 2 * i, 2);
            field[i] = i == 1 || i == 2 ? (float)(int16_t)value / 32767 : (float)value / 65535;
        }
        const beam_sample_t sample = { { field[1], field[2] }, { field[3], field[4], field[5] } };
        if (field[0] != 0 || field[6] != colour_brightness(sample.colour)) {
            standin_fault(&device->base, "wrong control word or intensity");
        }
        standin_enqueue(&device->base, sample);
    }
    return true;
}

static void begin(device_t *device, uint32_t rate_hz)
{
    if (rate_hz == 0 || rate_hz > MAX_RATE_HZ) {
        standin_fault(&device->base, "a rate of %u", rate_hz);
    } else if (device->prepared) {
        device->base.record.rate_hz = rate_hz;
        device->base.record.shutter_open = true;
        standin_play(&device->base, clock_now_s());
    }
}

static uint8_t execute(device_t *device, const uint8_t *bytes)
{
    standin_record_t *record = &device->base.record;
    const bool was_prepared = device->prepared;
    switch (bytes[0]) {
    case 'p':
        if (was_prepared || record->emergency_stop) {
            return 'I';
        }
        device->prepared = true;
        device->played_before = record->played;
        return 'a';
    case 'd':
        return take_points(device, bytes + 3, little(bytes + 1, 2)) ? 'a' : 'I';
    case 'b':
        begin(device, little(bytes + 3, 4));
        return 'a';
    case 's':
        record->stops++;
        go_idle(device);
        return was_prepared ? 'a' : 'I';
    case 0x00:
    case 0xFF:
        record->emergency_stop = true;
        go_idle(device);
        return 'a';
    case 'c':
        record->emergency_stop = device->base.knobs.stop_pressed;
        return record->emergency_stop ? '!' : 'a';
    case '?':
        return 'a';
    default:
        standin_fault(&device->base, "command 0x%02X", bytes[0]);
        return 'I';
    }
}

static void execute_all(device_t *device, client_t *client)
{
    while (client->in_size > 0) {
        const uint8_t *bytes = client->in;
        const size_t points = bytes[0] == 'd' && client->in_size >= 3 ? little(bytes + 1, 2) : 0;
        const size_t size = bytes[0] == 'd' ? 3 + 18 * points : bytes[0] == 'b' ? 7 : 1;
        if (size > client->in_size) {
            return;
        }
        reply(device, client, execute(device, bytes), bytes[0]);
        client->in_size -= size;
        memmove(client->in, bytes + size, client->in_size);
    }
}

static void shut(int *fd)
{
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
}

static void converse(device_t *device, client_t *client)
{
    const ssize_t size = recv(client->fd, client->in + client->in_size,
                              sizeof client->in - client->in_size, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        shut(&client->fd); // and the buffer plays on
        return;
    }
    client->in_size += size > 0 ? (size_t)size : 0;
    // A real one has gone on playing if this thread was held up before it read.
    if (!standin_advance(&device->base)) {
        go_idle(device);
    }
    execute_all(device, client);
    // 13 bytes a tick both splits replies and runs them together.
    const size_t most = device->base.knobs.split_replies ? 13 : SIZE_MAX;
    const size_t part = client->out_size < most ? client->out_size : most;
    if (part > 0 && send(client->fd, client->out, part, MSG_NOSIGNAL) > 0) {
        client->out_size -= part;
        memmove(client->out, client->out + part, client->out_size);
    }
}

static void admit(device_t *device, client_t *client)
{
    const int on = 1;
    client->fd = accept(device->listener, NULL, NULL);
    if (client->fd >= 0) {
        fcntl(client->fd, F_SETFD, FD_CLOEXEC);
        setsockopt(client->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        client->in_size = client->out_size = 0;
        device->base.record.links++;
        device->base.record.callers++;
        reply(device, client, 'a', '?');
    }
}

static void tend_clients(device_t *device)
{
    unsigned linked = 0;
    for (client_t *client = device->clients; client < device->clients + MAX_CLIENTS; client++) {
        if (client->fd < 0) {
            admit(device, client);
        } else if (!device->base.knobs.frozen) {
            converse(device, client);
        }
        linked += client->fd >= 0;
    }
    device->base.record.linked = linked > 0;
    device->shared |= linked > 1;
}

static void announce(device_t *device)
{
    uint8_t bytes[36] = { 0x00, 0x04, 0xA3, 0x12, 0xAB, 0xEF };
    store(bytes + 8, 2, 2);
    store(bytes + 10, 2, CAPACITY);
    store(bytes + 12, 4, MAX_RATE_HZ);
    store_status(device, bytes + 16);
    struct sockaddr_in from = { 0 }, to = device->base.address;
    to.sin_port = htons(7654);
    const int fd = standin_socket(&device->base, SOCK_DGRAM, &from);
    sendto(fd, bytes, sizeof bytes, 0, (struct sockaddr *)&to, sizeof to);
    close(fd);
    device->announced_s = clock_now_s();
}

static void release(standin_t *standin)
{
    device_t *device = (device_t *)standin;
    for (size_t i = 0; i < MAX_CLIENTS; i++) {
        shut(&device->clients[i].fd);
    }
    shut(&device->listener);
}

static void tick(standin_t *standin)
{
    device_t *device = (device_t *)standin;
    standin_knobs_t *knobs = &standin->knobs;
    standin->record.underflows += knobs->underflow;
    standin->record.emergency_stop |= knobs->stop_pressed;
    if (!standin_advance(standin) || knobs->underflow || knobs->stop_pressed) {
        go_idle(device);
    }
    knobs->underflow = false;
    if (device->listener < 0 && (!knobs->unplugged || !*standin->name)) {
        device->listener = standin_socket(standin, SOCK_STREAM, &standin->address);
        listen(device->listener, 4);
    }
    if (knobs->unplugged) { // from the power, so that it forgets a stop
        release(standin);
        go_idle(device);
        standin->record.emergency_stop = standin->record.linked = false;
    } else {
        tend_clients(device);
    }
    if (knobs->announcing && clock_now_s() > device->announced_s + 0.2) {
        announce(device);
    }
}

standin_t *etherdream_standin(standin_knobs_t knobs)
{
    device_t *device = standin_create(sizeof *device, knobs);
    device->listener = -1;
    for (size_t i = 0; i < MAX_CLIENTS; i++) {
        device->clients[i].fd = -1;
    }
    standin_start(&device->base, tick, release);
    return &device->base;
}
