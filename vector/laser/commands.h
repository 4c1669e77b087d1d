// commands.h: the positions that a tracer sends, within the guard's limits. Both functions move the
// tracer's model of the mirrors on by the samples that they fill.
#pragma once

#include "vector/laser/galvo_trace.h"

// Fits, tries the fit on the model, and fits again with what that taught: where along its strokes
// the beam would rather be, where it meets a limit, and what heat has to cost.
// It fills one sample for each slot of the schedule, and may use the heat of `frame_count` samples.
void commands_refine(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples,
                     size_t frame_count);

// Holds the last command.
void commands_rest(galvo_tracer_t *tracer, const rig_t *rig, beam_sample_t *samples, size_t count);
