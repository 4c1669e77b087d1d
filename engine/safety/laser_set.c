#include "engine/safety/laser_set.h"

static void give_order(const sink_t *sink, device_order_t order)
{
    if (order == DEVICES_BLANK || order == DEVICES_STOP) {
        sink->ops->blank(sink->self);
    }
    if (!sink->ops->set_stop) {
        return;
    }
    if (order == DEVICES_RELEASE) {
        sink->ops->set_stop(sink->self, false);
    } else if (order == DEVICES_STOP) {
        const laser_status_t status = sink->ops->laser_status(sink->self);
        if (!status.emergency_stop || status.clearing) {
            sink->ops->set_stop(sink->self, true);
        }
    }
}

static void order_all(const laser_set_t *set, device_order_t order)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->lasers[i].sink.ops) {
            give_order(&set->lasers[i].sink, order);
        }
    }
}

void laser_set_apply(laser_set_t *set, arming_event_t event)
{
    if (event == ARMING_ARM) {
        for (size_t i = 0; i < set->count; i++) {
            set->lasers[i].contested = false;
        }
    }
    order_all(set, arming_apply(&set->arming, event));
}

void laser_set_apply_latch(laser_set_t *set, const arming_t *before, arming_event_t event)
{
    order_all(set, arming_apply_latch(&set->arming, before, event));
}

// Returns whether it is still busy with a release.
static bool poll_laser(live_laser_t *laser)
{
    const laser_status_t status = laser->sink.ops->laser_status(laser->sink.self);
    laser->own_stop = status.emergency_stop;
    laser->away = status.away;
    if (status.contests != laser->contests) {
        laser->contests = status.contests;
        laser->contested = true;
        give_order(&laser->sink, DEVICES_BLANK);
    }
    return status.clearing;
}

void laser_set_poll(laser_set_t *set)
{
    bool busy = false, stopped = false;
    for (size_t i = 0; i < set->count; i++) {
        live_laser_t *laser = &set->lasers[i];
        if (laser->sink.ops) {
            const bool is_releasing = poll_laser(laser);
            busy |= is_releasing;
            stopped |= laser->own_stop;
        }
    }
    const laser_state_t before = set->arming.state;
    if (busy && before == LASER_RELEASING) {
        return;
    }
    laser_set_apply(set, stopped ? ARMING_DEVICE_STOPPED : ARMING_DEVICES_READY);
    if (stopped && set->arming.state != before) {
        set->device_stops++;
    }
}

const live_laser_t *laser_set_find_lit(const laser_set_t *set)
{
    for (const live_laser_t *laser = set->lasers; laser < set->lasers + set->count; laser++) {
        const sink_t *sink = &laser->sink;
        if (laser->closing || (sink->ops && !sink->ops->laser_status(sink->self).dark)) {
            return laser;
        }
    }
    return NULL;
}

const live_laser_t *laser_set_find_own_stop(const laser_set_t *set)
{
    for (const live_laser_t *laser = set->lasers; laser < set->lasers + set->count; laser++) {
        if (laser->own_stop) {
            return laser;
        }
    }
    return NULL;
}
