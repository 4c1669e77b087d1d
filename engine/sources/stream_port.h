// stream_port.h: the TCP port at which a stream comes in, and what is spoken there.
#pragma once

#include "base/report.h"
#include "base/socket.h"

enum { BLENDER_USUAL_PORT = 51677 };

typedef enum { STREAM_OF_VEC, STREAM_OF_BLENDER } stream_format_t;

typedef struct {
    stream_format_t format;
    ip_address_t address; // port 0 takes a free one
} stream_port_t;

// Whether the text is "blender", or starts with "blender:".
bool stream_port_names_blender(const char *text);

// Reads [ADDRESS:]PORT for .vec, or blender[:[ADDRESS:]PORT]. Without an address it is on loopback.
// The problem gives the cause alone.
bool stream_port_parse(const char *text, stream_port_t *port, problem_t *problem);
