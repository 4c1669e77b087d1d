// rail.h: a path that text runs along.
#pragma once

#include "input/svg/helper/scene.h"
#include "vector/display_list.h"

// A zeroed one has no length.
typedef struct {
    display_list_t chords;
    float *ends; // how far along it each chord ends
    float length;
    bool closed;
} rail_t;

typedef struct {
    float start;  // how far along the rail the text's origin is
    float length; // what the text is to be spread over, or 0
} rail_placing_t;

rail_t rail_make(const scene_t *scene, const shape_t *shape, bool reversed);
void rail_free(rail_t *rail);

// Moves the nodes of text that is written along the x axis, keeping each letter's shape. A closed
// rail holds one turn of it. The nodes of letters that fall off become NAN.
void rail_set_letters(const rail_t *rail, rail_placing_t placing, scene_t *letters);
