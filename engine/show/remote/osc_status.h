// osc_status.h: the answer to /status.
#pragma once

#include "engine/sources/output_status.h"
#include "engine/sources/transport.h"

// Names are cut short, so that the most devices fit.
enum { OSC_STATUS_MAX_BYTES = 6144 };

typedef struct {
    transport_place_t place;
    output_status_t outputs;
} osc_status_t;

// Writes one bundle, and returns its size; 0 if memory runs out.
size_t osc_status_write(const osc_status_t *status, uint8_t packet[OSC_STATUS_MAX_BYTES]);
