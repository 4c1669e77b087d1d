// idn.h: the ILDA Digital Network: time-stamped samples over UDP, with no flow control.
#pragma once

#include "output/laser/net.h"
#include "output/sink.h"

// The first byte of a datagram. Flags and a sequence number complete its header.
enum {
    IDN_SCAN = 0x10,
    IDN_SCAN_REPLY = 0x11,
    IDN_MAP = 0x12,
    IDN_MAP_REPLY = 0x13,
    IDN_MESSAGE = 0x40,
    IDN_MESSAGE_TO_ACKNOWLEDGE = 0x41,
    IDN_CLOSE = 0x44,
    IDN_ABORT = 0x46,
    IDN_ACKNOWLEDGEMENT = 0x47,
};
enum { IDN_HEADER_BYTES = 4, IDN_MAX_DATAGRAM = 1454 };
enum { IDN_SCAN_REPLY_BYTES = IDN_HEADER_BYTES + 40, IDN_STATUS_AT = IDN_HEADER_BYTES + 2 };
enum { IDN_FAULTY = 0x80, IDN_OFFLINE = 0x40, IDN_EXCLUDED = 0x20, IDN_OCCUPIED = 0x10 };

extern const net_family_t IDN_FAMILY;

// Why a unit whose scan reply has this status takes no stream, such as "occupied"; NULL if it does.
const char *idn_hindrance(uint8_t status);

// As idn_sink_open, but with no name it searches only `where`, unless that is NULL.
bool idn_sink_open_within(sink_t *sink, const sink_desc_t *desc, const char *where,
                          problem_t *problem);
