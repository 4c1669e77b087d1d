// meter.h: follows a rig's refreshes through the model of its hardware, and measures the last one.
#pragma once

#include "output/sink.h"
#include "vector/model/rig_model.h"

// The planner and the hardware take this many refreshes to settle.
enum { SETTLING_REFRESHES = 8 };

typedef struct {
    rig_model_t model;
    beam_path_t path;
    display_list_t on_wall;
} meter_t;

// A meter is to be freed even if this fails. A zeroed one may be freed too.
bool meter_init(meter_t *meter, const rig_t *rig, problem_t *problem);
void meter_free(meter_t *meter);

bool meter_follow(meter_t *meter, const beam_frame_t *frame, problem_t *problem);

// Of the faster mirror, in device units; 0 if the rig has none.
float meter_peak_speed_per_s(const meter_t *meter);

// The picture error against the list that was meant. It takes far longer than planning.
bool meter_score(meter_t *meter, const display_list_t *list, double *error, problem_t *problem);
