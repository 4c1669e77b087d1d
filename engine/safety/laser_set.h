// laser_set.h: a program's live lasers and their one arming. It does no I/O and takes no lock.
#pragma once

#include "engine/safety/arming.h"
#include "output/sink.h"

enum { MAX_LASERS = 32 };

typedef struct {
    sink_t sink;         // ops is NULL once it is being closed
    const char *spec;    // its value of --out
    bool closing;        // it may still be playing its last samples
    bool own_stop, away; // these three are as it last reported
    unsigned contests;
    bool contested; // another program has used it, so it is dark until the next arming
} live_laser_t;

// A zeroed one is empty and disarmed.
typedef struct {
    arming_t arming;
    live_laser_t lasers[MAX_LASERS];
    size_t count;
    unsigned device_stops; // how often a device has been the cause of a stop
} laser_set_t;

// Each applies an event, and passes on to the devices what follows from it.
void laser_set_apply(laser_set_t *set, arming_event_t event);
void laser_set_apply_latch(laser_set_t *set, const arming_t *before, arming_event_t event);

// Asks every device for its own stop and for signs of another program, and acts on them.
void laser_set_poll(laser_set_t *set);

// The first laser that may still be giving light, or NULL.
const live_laser_t *laser_set_find_lit(const laser_set_t *set);

// The first laser whose own stop is engaged, or NULL.
const live_laser_t *laser_set_find_own_stop(const laser_set_t *set);
