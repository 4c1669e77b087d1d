// outline.h: a scene as line art: strokes along their middle, and fills as outlines.
#pragma once

#include "input/svg/helper/scene.h"
#include "vector/display_list.h"

// Adds what can be seen to an empty list, with y up and at no particular scale. A background
// that covers `page` is left out, as is whatever is clipped away or lies under an opaque fill.
// Fails if nothing is left.
bool outline_scene(const scene_t *scene, box_t page, display_list_t *list, problem_t *problem);
