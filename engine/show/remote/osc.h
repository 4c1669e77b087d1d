// osc.h: turns OSC packets into a remote control's settings and events.
#pragma once

#include "base/rate_limit.h"
#include "engine/show/file/show_file.h"
#include "engine/show/remote/remote.h"
#include "input/reduce.h"

enum { OSC_MAX_BUNDLE_DEPTH = 8, OSC_BURST_MESSAGES = 1000, OSC_MESSAGES_PER_S = 2000 };

// So that a lost release cannot hold a button down for ever.
#define OSC_BUTTON_TIMEOUT_S 10.0

typedef struct {
    const show_t *show;
    size_t frame_budget; // segments
    reducer_t reducer;
    remote_t remote;

    rate_limit_t limit;
    double now_s, last_button_s;
    uint64_t bad_count, flood_count; // of messages dropped
    problem_t last_bad;
} osc_t;

// Fails if the program was built without liblo.
bool osc_init(osc_t *osc, const show_t *show, size_t frame_budget, problem_t *problem);
void osc_free(osc_t *osc);

// Moves the clock on. Call it before each packet, and now and then when none comes.
void osc_set_time(osc_t *osc, double now_s);

// Obeys a message, or each one in a bundle. One that is dropped changes nothing but the counts.
void osc_take_packet(osc_t *osc, const uint8_t *packet, size_t size);
