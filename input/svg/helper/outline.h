// outline.h: a scene as line art: strokes along their middle, and fills as outlines.
#pragma once

#include "input/findings.h"
#include "input/svg/helper/paper.h"
#include "vector/display_list.h"

// Adds what can be seen to an empty list, in the scene's coordinates; there may be nothing. A
// background that covers the page is left out, as is whatever is clipped away, lies under an opaque
// fill, or is in the colour of what is around it.
bool outline_scene(const scene_t *scene, const page_t *page, display_list_t *list,
                   findings_t *findings, problem_t *problem);
