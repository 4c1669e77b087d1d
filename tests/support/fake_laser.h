// fake_laser.h: a laser's sink with no device behind it, which counts what it is told.
#pragma once

#include <stdatomic.h>

#include "engine/safety/arming.h"
#include "output/sink.h"

// Any thread may read or set these. A zeroed one is healthy.
typedef struct {
    atomic_size_t samples, lit, blanks, stops_engaged, stops_released;
    atomic_bool switch_held; // it is stopped, and stays so when told to release
    atomic_bool stopped;     // its own stop is engaged
    atomic_bool stays_lit;   // it never reports that it is dark
    atomic_bool away;
    atomic_uint contests;
} fake_laser_t;

sink_t fake_laser_sink(fake_laser_t *laser);

static const arming_advice_t FAKE_ARMING_ADVICE = { "laser disarmed", "laser disarmed", "arm it" };
