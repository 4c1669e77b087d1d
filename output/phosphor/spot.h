// spot.h: sweeps the beam's Gaussian spot along its path, leaving energy on the screen.
#pragma once

#include "output/phosphor/screen.h"
#include "vector/model/rig_model.h"

enum { SPOT_PHASES = 64, SPOT_MAX_PX = 2 * SCREEN_MARGIN_PX - 8, SPOT_PADDING = 4 };

typedef struct {
    float sigma_px;
    int size_px; // even
    // For each place within a pixel. Each sums to 1, and has zeros on either side.
    float profiles[SPOT_PHASES][SPOT_MAX_PX + 2 * SPOT_PADDING];
} spot_t;

// Where the picture lies on the screen.
typedef struct {
    transform_t to_pixels; // from display-list coordinates
    point_t low, high;     // the corners of what the beam can light, clear of the margin
} spot_field_t;

// `sigma_px` is kept within what the pixels can show and the margin can hold.
void spot_init(spot_t *spot, float sigma_px);

// Adds power times seconds to the screen's planes. A path that would take more than `max_work`
// additions to a pixel keeps all its energy, but comes out dotted.
void spot_sweep(const spot_t *spot, const spot_field_t *field, const beam_path_t *path,
                float max_work, screen_t *screen);
