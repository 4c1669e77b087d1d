// plain.h: has librsvg draw a document with cairo, whose own SVG output has nothing but plain
// paths, and reads those back.
#pragma once

#include "input/svg/helper/scene.h"

typedef struct {
    box_t page;          // what a background of 100% covers, in the scene
    transform_t to_file; // from the scene to the file's own units, from the page's top left corner
} plain_layout_t;

// Fills a zeroed scene, which must be freed whether or not this succeeds. `bitmaps` may be NULL.
bool plain_draw(const GString *document, const bitmaps_t *bitmaps, scene_t *scene,
                plain_layout_t *layout, problem_t *problem);
