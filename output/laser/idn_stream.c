#define _GNU_SOURCE // glibc's switch for sendmmsg
#include "output/laser/idn_stream.h"

#include <assert.h>
#include <sys/socket.h>

#include "output/laser/wire.h"

enum { CHANNEL_MESSAGE = 0x8000, CONFIGURED = 0x4000, CHUNK_NONE = 0, CHUNK_WAVE = 1 };
enum { OPEN = 0x01, CLOSE = 0x02, MATCH_CODE = 0x20, CONTINUOUS = 1 };
enum { MAX_CHUNK = 177, US_PER_S = 1000000 };

// X and Y, each widened to 16 bits; red, green and blue by wavelength; intensity.
static const uint16_t TAGS[] = { 0x4200, 0x4010, 0x4210, 0x4010, 0x527E, 0x5214, 0x51CC, 0x5C10 };

// Returns the place behind the header.
static uint8_t *begin_datagram(idn_burst_t *burst, idn_stream_t *stream, uint8_t command)
{
    assert(burst->count < IDN_MAX_BURST);
    idn_datagram_t *datagram = &burst->datagrams[burst->count];
    burst->count++;
    datagram->size = IDN_HEADER_BYTES;
    stream->sequence++;
    return put_be16(put_u8(put_u8(datagram->bytes, command), 0), stream->sequence);
}

void idn_add_command(idn_burst_t *burst, idn_stream_t *stream, uint8_t command)
{
    begin_datagram(burst, stream, command);
}

// Rounded from the running count, so that each chunk starts exactly where the last one ended.
static uint32_t time_us(const idn_stream_t *stream)
{
    const uint64_t whole_s = stream->samples / stream->rate_hz;
    const uint64_t rest = stream->samples % stream->rate_hz;
    return stream->origin_us + (uint32_t)(whole_s * US_PER_S + rest * US_PER_S / stream->rate_hz);
}

// Leaves the size for finish_message.
static uint8_t *begin_message(idn_burst_t *burst, idn_stream_t *stream, uint8_t command,
                              unsigned content)
{
    uint8_t *at = begin_datagram(burst, stream, command) + sizeof(uint16_t);
    return put_be32(put_be16(at, CHANNEL_MESSAGE | content), time_us(stream));
}

static void finish_message(idn_burst_t *burst, const uint8_t *end)
{
    idn_datagram_t *datagram = &burst->datagrams[burst->count - 1];
    datagram->size = (size_t)(end - datagram->bytes);
    put_be16(datagram->bytes + IDN_HEADER_BYTES, (unsigned)datagram->size - IDN_HEADER_BYTES);
}

static uint8_t *put_configuration(uint8_t *at, const idn_stream_t *stream, unsigned flags,
                                  unsigned mode, size_t tag_count)
{
    at = put_u8(put_u8(at, (unsigned)tag_count / 2), flags);
    at = put_u8(put_u8(at, stream->service), mode);
    for (size_t i = 0; i < tag_count; i++) {
        at = put_be16(at, TAGS[i]);
    }
    return at;
}

// With `samples` NULL, they are dark ones at the last position.
static void add_chunk(idn_burst_t *burst, idn_stream_t *stream, const beam_sample_t *samples,
                      size_t count, idn_opening_t opening)
{
    const bool configured = opening != IDN_PLAIN;
    const uint8_t command =
        opening == IDN_CONFIGURED_AND_ASKING ? IDN_MESSAGE_TO_ACKNOWLEDGE : IDN_MESSAGE;
    uint8_t *at = begin_message(burst, stream, command, CHUNK_WAVE | (configured ? CONFIGURED : 0));
    if (configured) {
        at = put_configuration(at, stream, OPEN | MATCH_CODE, CONTINUOUS, COUNT_OF(TAGS));
    }
    const uint32_t start_us = time_us(stream);
    stream->samples += count;
    at = put_be32(at, (uint32_t)MATCH_CODE << 24 | (time_us(stream) - start_us));
    for (size_t i = 0; i < count; i++) {
        const beam_sample_t sample = samples ? samples[i] : (beam_sample_t){ .at = stream->at };
        const colour_t colour = sample.colour;
        at = put_be16(put_be16(at, wire_position(sample.at.x)), wire_position(sample.at.y));
        at = put_u8(put_u8(at, wire_level8(colour.r)), wire_level8(colour.g));
        at = put_u8(put_u8(at, wire_level8(colour.b)), wire_level8(colour_brightness(colour)));
        stream->at = sample.at;
        stream->dark_run = colour_is_lit(colour) ? 0 : stream->dark_run + 1;
    }
    finish_message(burst, at);
}

// In equal chunks, because receivers drop a short one.
static void add_chunks(idn_burst_t *burst, idn_stream_t *stream, const beam_sample_t *samples,
                       size_t count, idn_opening_t opening)
{
    const size_t chunks = (count + MAX_CHUNK - 1) / MAX_CHUNK;
    for (size_t i = 0; i < chunks; i++) {
        const size_t from = count * i / chunks, to = count * (i + 1) / chunks;
        add_chunk(burst, stream, samples ? samples + from : NULL, to - from,
                  i == 0 ? opening : IDN_PLAIN);
    }
}

void idn_add_samples(idn_burst_t *burst, idn_stream_t *stream, const beam_sample_t *samples,
                     size_t count, idn_opening_t opening)
{
    assert(samples);
    add_chunks(burst, stream, samples, count, opening);
}

static size_t tail_length(const idn_stream_t *stream)
{
    return (size_t)ceil(IDN_TAIL_S * stream->rate_hz);
}

void idn_add_tail(idn_burst_t *burst, idn_stream_t *stream, idn_opening_t opening)
{
    add_chunks(burst, stream, NULL, tail_length(stream), opening);
}

void idn_add_farewell(idn_burst_t *burst, idn_stream_t *stream)
{
    uint8_t *at = begin_message(burst, stream, IDN_MESSAGE, CONFIGURED | CHUNK_NONE);
    finish_message(burst, put_configuration(at, stream, CLOSE, 0, 0));
    idn_add_command(burst, stream, IDN_CLOSE);
}

bool idn_needs_tail(const idn_stream_t *stream)
{
    return stream->dark_run < tail_length(stream);
}

// On Linux this is one system call, so that not even SIGKILL can come between the datagrams.
bool idn_send_burst(int fd, idn_burst_t *burst)
{
    const size_t count = burst->count;
    idn_datagram_t *datagrams = burst->datagrams;
    size_t sent = 0;
    burst->count = 0;
#ifdef __linux__
    struct iovec parts[IDN_MAX_BURST];
    struct mmsghdr messages[IDN_MAX_BURST];
    for (size_t i = 0; i < count; i++) {
        parts[i] = (struct iovec){ datagrams[i].bytes, datagrams[i].size };
        messages[i] = (struct mmsghdr){ .msg_hdr = { .msg_iov = &parts[i], .msg_iovlen = 1 } };
    }
    const int accepted = sendmmsg(fd, messages, (unsigned)count, 0);
    if (accepted < 0) {
        return false;
    }
    sent = (size_t)accepted;
#endif
    for (; sent < count; sent++) {
        if (send(fd, datagrams[sent].bytes, datagrams[sent].size, 0) < 0) {
            return false;
        }
    }
    return true;
}
