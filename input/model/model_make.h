// model_make.h: from a file's mesh to a model that suits the user's choices and the rig.
#pragma once

#include "input/drawing.h"

// It changes the mesh, which must have an element. It notes which lines it chose, if the user did
// not. False if memory runs out; the model has to be freed either way.
bool model_make(model_t *model, mesh_t *mesh, const drawing_options_t *options,
                findings_t *findings);
