// dac_sender.h: the thread that keeps one DAC supplied, with frames or else with darkness.
#pragma once

#include "output/frame_queue.h"
#include "output/laser/dac.h"

// Light that has been held up for this long is never played.
static const double DAC_STALE_S = 0.1;

typedef enum {
    DAC_STOP_UNCHANGED,
    DAC_STOP_ENGAGE,
    DAC_STOP_CLEAR,
    DAC_STOP_CLEARING, // set by the sender, while it waits for the device's answer
} dac_stop_request_t;

// All that the beam thread and the sender share.
typedef struct {
    frame_queue_t frames; // an empty one stands for frames that were left out
    atomic_bool blank_wanted, closing;
    _Atomic dac_stop_request_t stop_request;

    atomic_bool connected, emergency_stop;
    atomic_uint contests;
    _Atomic double lit_until_s; // when the light that has left the queue will have been played
    _Atomic double minded_s;    // up to this time the device is known to have done as it was told
    atomic_uint_fast64_t underruns;
    _Atomic double frame_due_s;    // when the next frame is wanted, once the queue is empty
    _Atomic double next_seen_s;    // and when it will begin to be played
    _Atomic double taking_until_s; // after this the device counts as away, unless it is renewed
} dac_mailbox_t;

typedef struct {
    dac_mailbox_t mailbox;
    const dac_driver_t *driver;
    void *device;
    reporter_t reporter;
    double rate_hz, latency_s, low_water_s;
    dac_piece_rule_t rule;
    dac_feed_t feed;
    beam_sample_t piece[DAC_MAX_PIECE];

    double connected_s, sent_s; // when it last did each
    double dry_s;               // when the device will have played what it has
    bool restarting;            // nothing has been sent since the device last stopped
    bool stop_engaged;          // by us
    bool reported_away;
    bool contested; // the last failure was that another program is using the device
} dac_sender_t;

// Takes over `device`, even on failure, after which the sender is still to be freed.
bool dac_sender_init(dac_sender_t *sender, const sink_desc_t *desc, const dac_driver_t *driver,
                     void *device);
void dac_sender_free(dac_sender_t *sender);

// Makes the first attempt to connect, and says what was opened. If `patient` it cannot fail.
bool dac_sender_start(dac_sender_t *sender, bool patient, problem_t *problem);

// The thread's work. Once `closing` is set it plays what is left and disconnects.
void dac_sender_run(dac_sender_t *sender);
