// rig_model.h: the path that a rig's real beam takes when it is sent samples.
// The rig's size, orientation, trims, delays and diode curves make up for its hardware, so the
// model undoes them. A laser's power is given relative to its cap, and its keystone stays visible.
#pragma once

#include "vector/rig.h"

// The beam moves straight from each spot to the next in `step_s`, with the colour of the next.
// spots[0] is the last spot of the path before. The memory belongs to the model.
typedef struct {
    const beam_spot_t *spots;
    size_t count;
    float step_s;
} beam_path_t;

typedef struct {
    rig_t rig;
    size_t steps_per_sample;
    // The path is this many samples behind the input. A run of one frame therefore starts with the
    // end of the frame before: to score a still picture, send it twice and take the second path.
    size_t lag_samples;

    bool started;                 // the hardware starts at rest on the first sample
    void *state, *saved_state;    // of the kind's model_ops_t
    point_t last_start, last_end; // of the frame before

    float x_wait_steps, y_wait_steps, colour_wait_steps; // what undoes the rig's delays
    size_t kept_steps;                                   // of `device`, from the run before
    beam_spot_t *device, *spots;
    size_t device_capacity, spot_capacity;
} rig_model_t;

// Both return false if memory runs out. A zeroed model may be freed.
// A run gives count * steps_per_sample + 1 spots, which are finite whatever the samples hold.
bool rig_model_init(rig_model_t *model, const rig_t *rig);
bool rig_model_run(rig_model_t *model, const beam_sample_t *samples, size_t count,
                   beam_path_t *path);
void rig_model_free(rig_model_t *model);

// Like rig_model_init, for a model that is zeroed or in use. It keeps the memory of the paths.
bool rig_model_restart(rig_model_t *model, const rig_t *rig);

// Like rig_model_run, but without the lag: the path is this frame's own, from its first sample to
// its last. The card rings ahead of what is coming, so the next frame is guessed: the same again if
// the picture is steady, and otherwise that the beam carries on as it was going.
bool rig_model_run_frame(rig_model_t *model, const beam_sample_t *samples, size_t count,
                         beam_path_t *path);
