// item_layers.h: joins a show's items to the layers that they name.
#pragma once

#include "engine/show/file/line_errors.h"
#include "engine/show/file/show.h"

// The [layer] of that name, or NULL.
layer_t *show_find_layer(const show_t *show, const char *name);

// Call it once, when the file has been read and the items have their transitions. A script or a
// film that would be on twice, as one item gives way to the next, is copied for the second.
void show_join_layers(show_t *show, line_errors_t *errors);
