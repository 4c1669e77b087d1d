// etherdream.h: the Ether Dream, a point FIFO behind TCP that announces itself over UDP.
#pragma once

#include "output/laser/net.h"
#include "output/sink.h"

extern const net_family_t ETHERDREAM_FAMILY;

// As etherdream_sink_open, but with no name it searches only `where`, unless that is NULL.
bool etherdream_sink_open_within(sink_t *sink, const sink_desc_t *desc, const char *where,
                                 problem_t *problem);
