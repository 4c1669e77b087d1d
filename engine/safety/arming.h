// arming.h: the rules by which live lasers are armed, stopped and cleared. There is no I/O here:
// the interlock reports what has happened, and carries out what is asked of it.
#pragma once

#include <stdbool.h>

typedef enum {
    LASER_DISARMED,
    LASER_ARMING,     // waits for proof that a stop could be latched
    LASER_ARMED,      // the only state with light
    LASER_LATCHING,   // stopped, and the latch is still to be written
    LASER_STOPPED,    // stopped and latched
    LASER_UNLATCHING, // a person cleared the stop, and the latch is still to be removed
    LASER_RELEASING,  // the latch is gone, and the devices are asked to end their own stops
    LASER_STATE_COUNT
} laser_state_t;

typedef enum {
    // From a person.
    ARMING_ARM,
    ARMING_DISARM,
    ARMING_STOP,
    ARMING_CLEAR,
    // From the devices, once none is still busy with a release.
    ARMING_DEVICE_STOPPED,
    ARMING_DEVICES_READY,
    // From the disk, after the work that the state calls for.
    ARMING_LATCH_FOUND,
    ARMING_LATCH_ABSENT,
    ARMING_LATCH_FAILED,
    ARMING_EVENT_COUNT
} arming_event_t;

typedef enum {
    DEVICES_UNCHANGED,
    DEVICES_BLANK,
    DEVICES_STOP, // blank, and engage their own stops
    DEVICES_RELEASE,
} device_order_t;

// A zeroed one is disarmed.
typedef struct {
    laser_state_t state;
    unsigned revision; // goes up whenever work on the disk that has already begun is out of date
} arming_t;

device_order_t arming_apply(arming_t *arming, arming_event_t event);

// As arming_apply, for the result of work on the disk that began when the arming was `before`.
// A result that is out of date is dropped.
device_order_t arming_apply_latch(arming_t *arming, const arming_t *before, arming_event_t event);

static inline bool laser_state_is_stopped(laser_state_t state)
{
    return state == LASER_LATCHING || state == LASER_STOPPED;
}

static inline bool laser_state_is_clearing(laser_state_t state)
{
    return state == LASER_UNLATCHING || state == LASER_RELEASING;
}

// A stop lasts until its clearing has finished.
static inline bool laser_state_is_in_stop(laser_state_t state)
{
    return laser_state_is_stopped(state) || laser_state_is_clearing(state);
}

// "disarmed", "armed" or "emergency stop", for other programs to read.
const char *laser_state_word(laser_state_t state);

// How a laser is armed, which only the front end knows. The strings are static.
typedef struct {
    const char *disarmed_in_window, *disarmed_in_log; // whole lines
    const char *to_arm_again;                         // follows "until it is armed again"
} arming_advice_t;

#define LASER_STOPPED_TEXT "LASER EMERGENCY STOP: dark until `beamcade clear-stop`"

// One line for the window, whose keys it names, and one for the log.
const char *laser_state_text(laser_state_t state, const arming_advice_t *advice);
const char *laser_state_log_text(laser_state_t state, const arming_advice_t *advice);
