// An IDN receiver with a relay, an audio service and, as service 7, a projector. Like OpenIDN it
// plays only whole slices, plays on through an abort, and never blanks: see `ran_dry_lit`.
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/clock.h"
#include "tests/support/standin.h"

enum { PROJECTOR = 7, SAMPLE_BYTES = 8, MAX_DATAGRAM = 1454 };
enum { SLICE_US = 15000, MAX_SLICE = 4096, ROUTED = 0x01, SERVICE_BUSY = 0x20 };

typedef struct {
    standin_t base;
    struct sockaddr_in client;
    int fd;
    uint16_t sequence;
    bool timed, channel_open;
    uint8_t match_code;
    uint32_t next_us, configured_us;
    double arrived_s, heard_s; // the last datagram, and the last message
    bool routed;               // the channel has the projector
    uint8_t events;            // since the last acknowledgement

    beam_sample_t last; // received
    beam_sample_t slice[MAX_SLICE];
    size_t slice_count;
    double slice_us;
} device_t;

static uint32_t big(const uint8_t *bytes, size_t size)
{
    return size ? big(bytes, size - 1) << 8 | bytes[size - 1] : 0;
}

static void answer(device_t *device, const uint8_t *request, uint8_t *bytes, size_t size)
{
    if (!device->base.knobs.mute) {
        memcpy(bytes + 2, request + 2, 2);
        sendto(device->fd, bytes, size, 0, (struct sockaddr *)&device->client,
               sizeof device->client);
    }
}

static void answer_scan(device_t *device, const uint8_t *request)
{
    uint8_t bytes[44] = { 0x11, 0, 0, 0, 40, 0x10, 0x01, 0, 7, 1, 2, 3, 4, 5, 6, 7 };
    const char name[20] = "twenty letters long\x1b"; // with no NUL
    bytes[6] |= device->base.knobs.occupied ? 0x10 : 0;
    memcpy(bytes + 24, name, sizeof name);
    answer(device, request, bytes, sizeof bytes);
}

// Its structures have grown, as they may.
static void answer_map(device_t *device, const uint8_t *request)
{
    enum { HEAD = 6, ENTRY = 28, FIRST = 4 + HEAD };
    uint8_t bytes[FIRST + 3 * ENTRY] = { 0x13, 0, 0, 0, HEAD, ENTRY, 1, 2 };
    bytes[FIRST + ENTRY] = 3;
    bytes[FIRST + ENTRY + 1] = 0x04;
    bytes[FIRST + 2 * ENTRY] = PROJECTOR;
    bytes[FIRST + 2 * ENTRY + 1] = 0x80;
    answer(device, request, bytes, sizeof bytes);
}

static void configure(device_t *device, const uint8_t *bytes, uint32_t time_us)
{
    const uint8_t tags[] = { 0x42, 0x00, 0x40, 0x10, 0x42, 0x10, 0x40, 0x10,
                             0x52, 0x7E, 0x52, 0x14, 0x51, 0xCC, 0x5C, 0x10 };
    device->channel_open = bytes[1] & 1;
    device->match_code = bytes[1] & 0x30;
    device->configured_us = time_us;
    device->routed = device->channel_open && !device->base.knobs.busy;
    if (device->channel_open) {
        device->events |= device->routed ? ROUTED : SERVICE_BUSY;
    }
    if (bytes[2] != (device->base.knobs.mute ? 0 : PROJECTOR)) {
        standin_fault(&device->base, "service %d", bytes[2]);
    }
    if (device->channel_open
            ? bytes[0] != 4 || bytes[3] != 1 || memcmp(bytes + 4, tags, sizeof tags) != 0
            : bytes[0] != 0 || bytes[1] != 2 || bytes[3] != 0) {
        standin_fault(&device->base, "a wrong configuration");
    }
}

static void check_time(device_t *device, uint32_t time_us, uint32_t duration_us, bool configured)
{
    const int32_t late_us = device->timed ? (int32_t)(time_us - device->next_us) : 0;
    if (late_us < 0 || (late_us > 0 && !configured)) {
        standin_fault(&device->base, "a chunk is %d us late", late_us);
    }
    if (late_us > 0 && colour_is_lit(device->last.colour)) {
        standin_fault(&device->base, "the stream breaks on a lit sample");
    }
    if (time_us - device->configured_us > 350000) {
        standin_fault(&device->base, "the configuration is not repeated");
    }
    device->timed = true;
    device->next_us = time_us + duration_us;
}

static void add_to_slice(device_t *device, beam_sample_t sample, double duration_us)
{
    device->slice[device->slice_count++] = sample;
    device->slice_us += duration_us;
    if (device->slice_us <= SLICE_US && device->slice_count < MAX_SLICE) {
        return;
    }
    for (size_t i = 0; i < device->slice_count; i++) {
        standin_enqueue(&device->base, device->slice[i]);
    }
    device->slice_count = 0;
    device->slice_us = 0;
    standin_play(&device->base, device->arrived_s);
}

static void take_chunk(device_t *device, const uint8_t *bytes, size_t size, uint32_t time_us,
                       bool configured)
{
    standin_t *standin = &device->base;
    const uint32_t duration_us = big(bytes + 1, 3);
    const size_t count = (size - 4) / SAMPLE_BYTES;
    if (!device->channel_open || (bytes[0] & 0x30) != device->match_code ||
        size != 4 + count * SAMPLE_BYTES || count < 20 || duration_us < 200) {
        standin_fault(standin, "a chunk of %zu bytes and %u us is dropped", size, duration_us);
        return;
    }
    check_time(device, time_us, duration_us, configured);
    for (const uint8_t *at = bytes + 4; at < bytes + size; at += SAMPLE_BYTES) {
        device->last = (beam_sample_t){
            { (float)(int16_t)big(at, 2) / 32767, (float)(int16_t)big(at + 2, 2) / 32767 },
            { (float)at[4] / 255, (float)at[5] / 255, (float)at[6] / 255 },
        };
        if ((float)at[7] / 255 != colour_brightness(device->last.colour)) {
            standin_fault(standin, "a wrong intensity");
        }
        if (device->routed && !standin->knobs.busy) {
            add_to_slice(device, device->last, duration_us / (double)count);
        }
    }
    standin->record.rate_hz = 1e6 * (double)count / duration_us;
}

static void take_message(device_t *device, const uint8_t *bytes, size_t size)
{
    standin_record_t *record = &device->base.record;
    const uint32_t content = big(bytes + 2, 2), time_us = big(bytes + 4, 4);
    const bool configured = content & 0x4000;
    const size_t chunk_at = configured ? 12 + 4 * (size_t)bytes[8] : 8;
    const bool wave = (content & ~0x4000U) == 0x8001 && size > chunk_at + 4;
    if (big(bytes, 2) != size || !(wave || ((content & ~0x4000U) == 0x8000 && size == chunk_at))) {
        standin_fault(&device->base, "a message of %zu bytes with content %04X", size, content);
        return;
    }
    record->links += !record->linked;
    record->linked = true;
    device->heard_s = clock_now_s();
    if (configured) {
        configure(device, bytes + 8, time_us);
    }
    if (wave) {
        take_chunk(device, bytes + chunk_at, size - chunk_at, time_us, configured);
    }
}

// The slice that was not complete is never played.
static void drop_link(device_t *device)
{
    device->slice_count = 0;
    device->slice_us = 0;
    device->base.record.linked = device->channel_open = device->routed = false;
}

static void acknowledge(device_t *device, const uint8_t *request)
{
    uint8_t bytes[16] = { 0x47, 0, 0, 0, 12, device->base.knobs.occupied ? 0xEC : 0 };
    bytes[9] = device->events;
    device->events = 0;
    answer(device, request, bytes, sizeof bytes);
}

static void take_datagram(device_t *device, const uint8_t *bytes, size_t size)
{
    standin_t *standin = &device->base;
    switch (bytes[0]) {
    case 0x10:
        answer_scan(device, bytes);
        break;
    case 0x12:
        answer_map(device, bytes);
        break;
    case 0x41:
        take_message(device, bytes + 4, size - 4);
        acknowledge(device, bytes);
        break;
    case 0x40:
        take_message(device, bytes + 4, size - 4);
        break;
    case 0x44:
    case 0x46:
        if (bytes[0] == 0x44 && device->channel_open) {
            standin_fault(standin, "the link is closed before its channel");
        }
        standin->record.stops++;
        drop_link(device);
        break;
    default:
        standin_fault(standin, "command 0x%02X", bytes[0]);
    }
}

// By the system's own stamp, so that a delay of this thread does not put playback behind.
static double arrival_s(const struct msghdr *message)
{
    struct timeval now, arrived;
    gettimeofday(&now, NULL);
    const struct cmsghdr *stamp = CMSG_FIRSTHDR(message);
    memcpy(&arrived, stamp ? (const void *)CMSG_DATA(stamp) : &now, sizeof arrived);
    const double age_s =
        (double)(now.tv_sec - arrived.tv_sec) + (double)(now.tv_usec - arrived.tv_usec) / 1e6;
    return clock_now_s() - fmax(age_s, 0);
}

static bool hear(device_t *device)
{
    uint8_t bytes[2048] = { 0 };
    struct sockaddr_in from;
    _Alignas(struct cmsghdr) char stamp[CMSG_SPACE(sizeof(struct timeval))];
    struct msghdr message = { .msg_name = &from,
                              .msg_namelen = sizeof from,
                              .msg_iov = &(struct iovec){ bytes, sizeof bytes },
                              .msg_iovlen = 1,
                              .msg_control = stamp,
                              .msg_controllen = sizeof stamp };
    const ssize_t size = recvmsg(device->fd, &message, 0);
    if (size < 0 || device->base.knobs.frozen) {
        return size >= 0;
    }
    const bool known = from.sin_port == device->client.sin_port;
    if (size < 4 || size > MAX_DATAGRAM || bytes[1] != 0 ||
        (known && big(bytes + 2, 2) != (uint16_t)(device->sequence + 1))) {
        standin_fault(&device->base, "a datagram of %zd bytes is malformed or out of turn", size);
        return true;
    }
    device->base.record.callers += !known;
    device->timed &= known;
    device->client = from;
    device->arrived_s = arrival_s(&message);
    device->sequence = (uint16_t)big(bytes + 2, 2);
    take_datagram(device, bytes, (size_t)size);
    return true;
}

static void release(standin_t *standin)
{
    device_t *device = (device_t *)standin;
    if (device->fd >= 0) {
        close(device->fd);
    }
    device->fd = -1;
}

static void tick(standin_t *standin)
{
    device_t *device = (device_t *)standin;
    if (device->fd < 0 && (!standin->knobs.unplugged || !*standin->name)) {
        device->fd = standin_socket(standin, SOCK_DGRAM, &standin->address);
        const int on = 1;
        setsockopt(device->fd, SOL_SOCKET, SO_TIMESTAMP, &on, sizeof on);
    }
    if (standin->knobs.unplugged) {
        release(standin);
        device->base.beam = device->last; // so that the next step counts from the last sample
        standin_halt(standin, false);
    }
    // Hearing comes first, so that a delay of this thread is not taken for the sender's.
    while (device->fd >= 0 && hear(device)) {
    }
    standin_advance(standin);
    if (standin->record.linked && (device->fd < 0 || clock_now_s() > device->heard_s + 1)) {
        drop_link(device);
    }
}

standin_t *idn_standin(standin_knobs_t knobs)
{
    device_t *device = standin_create(sizeof *device, knobs);
    device->fd = -1;
    standin_start(&device->base, tick, release);
    return &device->base;
}
