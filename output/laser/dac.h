// dac.h: what a laser DAC's protocol has to supply to become a sink. The sender thread, pacing,
// darkness in every gap, reconnection and reports are the same for all.
#pragma once

#include "output/laser/dac_feed.h"
#include "output/sink.h"

// The least darkness that follows the last light, unless the device has blanked itself.
#define DAC_DARK_TAIL_S 0.02

typedef struct {
    bool emergency_stop;
    bool unavailable; // it will take nothing for a while, and that is no fault
    bool ran_dry;     // it has stopped since the last poll without being told to
    bool centred;     // if it is not playing, its mirrors are in the centre
    double buffered_s;
    size_t room; // how many samples it can take now
} dac_state_t;

// One thread at a time calls these. They may wait for the device, but not for ever. A failure of
// any but `connect` means that the device is lost, and `disconnect` follows.
typedef struct {
    const char *kind; // such as "an Ether Dream"
    uint32_t max_rate_hz;
    double least_piece_s;
    double max_latency_s; // if it needs a lower limit than all DACs have; otherwise 0
    double low_water_s;   // with only this much left in the device, a late frame is not waited for
    double lag_s;         // how much longer than `buffered_s` it may take to play what it has
    double contested_retry_s; // if a look disturbs another program that is using it; otherwise 0
    bool holds_light;         // left to itself it stays on its last sample, even a lit one
    bool pieces_end_dark;
    bool (*refuses)(size_t count); // see dac_piece_rule_t

    // After the first success it connects to that same device or fails.
    bool (*connect)(void *device, problem_t *problem);
    // Optional: whether the last failure was that another program is using the device.
    bool (*is_contested)(const void *device);
    // Names the device that is connected.
    const char *(*label)(const void *device);
    bool (*poll)(void *device, dac_state_t *state, problem_t *problem);
    bool (*send)(void *device, const beam_sample_t *samples, size_t count, problem_t *problem);
    // Stops at once and forgets what is buffered. Later pieces play as usual.
    bool (*darken)(void *device, problem_t *problem);
    // Optional. The next poll shows the outcome.
    bool (*set_stop)(void *device, bool engaged, problem_t *problem);
    // Leaves the device dark, as far as it can still be reached.
    void (*disconnect)(void *device);
} dac_driver_t;

// Takes over `device`, a heap block that is not connected yet, even on failure. It may be NULL if
// memory ran out.
bool dac_sink_open(sink_t *sink, const sink_desc_t *desc, const dac_driver_t *driver, void *device,
                   problem_t *problem);
