// osc.h: turns OSC packets into a remote control's wishes. It does no I/O.
#pragma once

#include "base/rate_limit.h"
#include "engine/show/remote/text_jobs.h"
#include "input/reduce.h"

enum { OSC_MAX_BUNDLE_DEPTH = 8, OSC_BURST_MESSAGES = 1000, OSC_MESSAGES_PER_S = 2000 };

// A sender's address can be forged, so the answers must not amount to a flood.
enum { OSC_BURST_ANSWERS = 20, OSC_ANSWERS_PER_S = 20 };

// So that a lost release cannot hold a button down for ever.
#define OSC_BUTTON_TIMEOUT_S 10.0

typedef struct {
    osc_names_t names;
    size_t frame_budget; // segments
    reducer_t reducers[REMOTE_PICTURE_COUNT];
    remote_t remote;
    text_jobs_t texts;

    // Of the last packet.
    bool wants_status;
    uint16_t status_port; // on the sender's host; 0 for the port that it sent from

    rate_limit_t limit, answer_limit;
    double now_s, last_button_s;
    uint64_t bad_count, flood_count; // of messages dropped
    problem_t last_bad;
} osc_t;

// Takes over the names, and is to be freed in any case. Fails if the program was built without
// liblo.
bool osc_init(osc_t *osc, osc_names_t names, size_t frame_budget, problem_t *problem);
void osc_free(osc_t *osc);

// Moves the clock on. Call it before each packet, and now and then when none comes.
void osc_set_time(osc_t *osc, double now_s);

// Obeys a message, or each one in a bundle. One that is dropped changes nothing but the counts.
void osc_take_packet(osc_t *osc, const uint8_t *packet, size_t size);

// Takes over the names of a reloaded show. Words whose layer has a new font or size are set again.
void osc_change_names(osc_t *osc, osc_names_t names);

// Takes over what the current text job has given. If that is NULL, `problem` says why.
void osc_take_text(osc_t *osc, drawing_t *text, const problem_t *problem);
