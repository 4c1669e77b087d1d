// mosaic.h: the picture of a window, a PNG file or a video: a tube for each output that shares it,
// put together as layout.h says. In a preview, each of several is framed and named.
#pragma once

#include "output/phosphor/layout.h"
#include "output/phosphor/tube.h"

// The caller exposes and draws the tubes, and then joins them.
typedef struct {
    tube_t tubes[MAX_PANES];
    size_t count;

    pane_list_t panes; // their rigs are not read after the start
    view_desc_t view;
    pane_place_t places[MAX_PANES];
    point_t corners_px[MAX_PANES]; // where each tube's canvas starts in the picture
    canvas_t joined;               // not used for a lone tube
    display_list_t glyphs;
} mosaic_t;

// With no panes it shows `rig`. It may be freed whatever the result, and so may a zeroed one.
bool mosaic_init(mosaic_t *mosaic, const rig_t *rig, const pane_list_t *panes,
                 const view_desc_t *view, problem_t *problem);
void mosaic_free(mosaic_t *mosaic);

// As for a tube. The look is that of all the tubes.
bool mosaic_resize(mosaic_t *mosaic, int width_px, int height_px);
bool mosaic_set_look(mosaic_t *mosaic, const look_t *look);

// Makes the picture from what each tube drew last, and returns it.
const canvas_t *mosaic_join(mosaic_t *mosaic);

// From one tube's display-list coordinates to the picture's pixels.
transform_t mosaic_to_pixels(const mosaic_t *mosaic, size_t index);

// From the picture's pixels to the source's coordinates, through the nearest pane.
point_t mosaic_to_scene(const mosaic_t *mosaic, point_t at_px);
