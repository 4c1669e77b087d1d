// rig_model.h: the path that a rig's real beam takes when it is sent samples.
// The rig's size, orientation, trims and delays make up for its hardware, so the model undoes them.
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
} rig_model_t;

// Both return false if memory runs out. A zeroed model may be freed.
bool rig_model_init(rig_model_t *model, const rig_t *rig);
bool rig_model_run(rig_model_t *model, const beam_sample_t *samples, size_t count,
                   beam_path_t *path);
void rig_model_free(rig_model_t *model);
