// texture.h: tells hatching, contours and stipple from the lines that give a picture its shape.
#pragma once

#include "vector/plan/nearest.h"
#include "vector/plan/rank/chains.h"

// Two chains, of which the first ends on the second, or else they are the bars of a cross.
typedef struct {
    uint32_t ending, met;
    bool cross;
} touch_t;

typedef struct texture_note texture_note_t;
typedef struct texture_line texture_line_t;

// A zeroed one is ready.
typedef struct {
    touch_t *touches; // the result, besides what the chains are told
    size_t touch_count, touch_capacity;

    uint32_t *pixels; // all 0 between uses
    texture_line_t *lines;
    texture_note_t *notes;
    uint32_t *families;
    tree_point_t *tree;
    size_t line_capacity, note_capacity, family_capacity, tree_capacity;
} texture_t;

void texture_free(texture_t *texture);

// Sets the exposure of each of the first `count` chains, gives their roles to those of
// hatching and stipple, and lists where they touch. Returns false if memory runs out.
bool texture_find(texture_t *texture, chains_t *chains, uint32_t count);
