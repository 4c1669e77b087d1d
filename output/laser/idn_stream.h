// idn_stream.h: the datagrams of a continuous IDN stream on channel 0.
#pragma once

#include "output/laser/idn.h"

enum { IDN_MAX_RATE_HZ = 200000, IDN_MAX_BURST = 44 };

// OpenIDN plays slices of up to 15 ms, never a last partial one, and stays on the last sample that
// it played. Of this much darkness it plays over 20 ms, wherever the slices begin.
#define IDN_TAIL_S 0.036

// All that the next datagram depends on.
typedef struct {
    uint32_t rate_hz;
    uint16_t sequence;
    uint8_t service;
    uint32_t origin_us;
    uint64_t samples;  // since the origin
    uint64_t dark_run; // samples since the last lit one
    point_t at;        // the last sample
} idn_stream_t;

typedef struct {
    uint8_t bytes[IDN_MAX_DATAGRAM];
    size_t size;
} idn_datagram_t;

// Datagrams that leave together. There is room for one piece or one tail, and a farewell.
typedef struct {
    idn_datagram_t datagrams[IDN_MAX_BURST];
    size_t count;
} idn_burst_t;

// What the first chunk of some samples carries besides.
typedef enum { IDN_PLAIN, IDN_CONFIGURED, IDN_CONFIGURED_AND_ASKING } idn_opening_t;

void idn_add_command(idn_burst_t *burst, idn_stream_t *stream, uint8_t command);
void idn_add_samples(idn_burst_t *burst, idn_stream_t *stream, const beam_sample_t *samples,
                     size_t count, idn_opening_t opening);
// Adds IDN_TAIL_S of darkness at the last position.
void idn_add_tail(idn_burst_t *burst, idn_stream_t *stream, idn_opening_t opening);
// Closes the channel, and then the link.
void idn_add_farewell(idn_burst_t *burst, idn_stream_t *stream);

// Whether a receiver could be left on a lit sample if the stream ended here.
bool idn_needs_tail(const idn_stream_t *stream);

// Sends the burst and empties it. Returns false with errno set.
bool idn_send_burst(int fd, idn_burst_t *burst);
