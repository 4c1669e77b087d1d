#include "engine/safety/arming.h"

#include <stddef.h>

#include "base/array.h"

// Apart from a stop, which holds in every state, an event that is not listed changes nothing.
static const struct {
    laser_state_t from;
    arming_event_t event;
    laser_state_t to;
    device_order_t order;
} RULES[] = {
    { LASER_DISARMED, ARMING_ARM, LASER_ARMING, DEVICES_UNCHANGED },
    { LASER_DISARMED, ARMING_DEVICE_STOPPED, LASER_LATCHING, DEVICES_STOP },
    { LASER_DISARMED, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_STOP },

    { LASER_ARMING, ARMING_DISARM, LASER_DISARMED, DEVICES_UNCHANGED },
    { LASER_ARMING, ARMING_DEVICE_STOPPED, LASER_LATCHING, DEVICES_STOP },
    { LASER_ARMING, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_STOP },
    { LASER_ARMING, ARMING_LATCH_ABSENT, LASER_ARMED, DEVICES_UNCHANGED },
    { LASER_ARMING, ARMING_LATCH_FAILED, LASER_DISARMED, DEVICES_UNCHANGED },

    { LASER_ARMED, ARMING_DISARM, LASER_DISARMED, DEVICES_BLANK },
    { LASER_ARMED, ARMING_DEVICE_STOPPED, LASER_LATCHING, DEVICES_STOP },
    { LASER_ARMED, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_STOP },

    { LASER_LATCHING, ARMING_CLEAR, LASER_UNLATCHING, DEVICES_UNCHANGED },
    { LASER_LATCHING, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_UNCHANGED },

    { LASER_STOPPED, ARMING_CLEAR, LASER_UNLATCHING, DEVICES_UNCHANGED },
    { LASER_STOPPED, ARMING_LATCH_ABSENT, LASER_RELEASING, DEVICES_RELEASE },

    { LASER_UNLATCHING, ARMING_LATCH_ABSENT, LASER_RELEASING, DEVICES_RELEASE },
    { LASER_UNLATCHING, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_UNCHANGED },
    { LASER_UNLATCHING, ARMING_LATCH_FAILED, LASER_LATCHING, DEVICES_UNCHANGED },

    { LASER_RELEASING, ARMING_DEVICES_READY, LASER_DISARMED, DEVICES_UNCHANGED },
    { LASER_RELEASING, ARMING_DEVICE_STOPPED, LASER_LATCHING, DEVICES_STOP },
    { LASER_RELEASING, ARMING_LATCH_FOUND, LASER_STOPPED, DEVICES_STOP },
};

static void enter(arming_t *arming, laser_state_t state)
{
    arming->state = state;
    arming->revision++;
}

device_order_t arming_apply(arming_t *arming, arming_event_t event)
{
    if (event == ARMING_STOP) {
        enter(arming, LASER_LATCHING);
        return DEVICES_STOP;
    }
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (RULES[i].from == arming->state && RULES[i].event == event) {
            enter(arming, RULES[i].to);
            return RULES[i].order;
        }
    }
    return DEVICES_UNCHANGED;
}

device_order_t arming_apply_latch(arming_t *arming, const arming_t *before, arming_event_t event)
{
    if (before->revision != arming->revision) {
        return DEVICES_UNCHANGED;
    }
    return arming_apply(arming, event);
}

const char *laser_state_text(laser_state_t state, const arming_advice_t *advice)
{
    if (state == LASER_ARMED) {
        return "LASER ARMED: Esc disarms, Delete is the emergency stop";
    }
    if (laser_state_is_stopped(state)) {
        return LASER_STOPPED_TEXT;
    }
    if (laser_state_is_clearing(state)) {
        return "laser dark: clearing the stop";
    }
    return advice->disarmed_in_window;
}

// The terminal takes none of the window's keys, and there may be no window.
const char *laser_state_log_text(laser_state_t state, const arming_advice_t *advice)
{
    if (state == LASER_ARMED) {
        return "LASER ARMED: `beamcade stop` is the emergency stop; in a window, Esc disarms";
    }
    if (state == LASER_DISARMED || state == LASER_ARMING) {
        return advice->disarmed_in_log;
    }
    return laser_state_text(state, advice);
}

const char *laser_state_word(laser_state_t state)
{
    if (laser_state_is_in_stop(state)) {
        return "emergency stop";
    }
    return state == LASER_ARMED ? "armed" : "disarmed";
}
