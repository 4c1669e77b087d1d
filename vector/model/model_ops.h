// model_ops.h: what the model of a rig leaves to each kind: how its hardware answers a sample.
#pragma once

#include "vector/rig.h"

typedef struct {
    size_t steps_per_sample;
    float colour_delay_us; // that the rig sends its colour with
    bool colour_leads;     // a step has the power with which it began, as on real hardware
    size_t lag_samples;    // how far the hardware's own filters put it behind
} hardware_timing_t;

struct model_ops {
    // `state` is this many bytes and starts zeroed. It is saved and put back by copying, so it
    // owns no other memory.
    size_t state_size;
    hardware_timing_t (*init)(void *state, const rig_t *rig);
    // Puts the hardware at rest at a place on the device. May be NULL.
    void (*start)(void *state, point_t at);
    // Writes steps_per_sample spots for each sample, in device coordinates. They are finite
    // whatever the samples hold.
    void (*run)(void *state, const rig_t *rig, const beam_sample_t *samples, size_t count,
                beam_spot_t *out);
};
