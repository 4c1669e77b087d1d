// paper.h: the colour of the page on which a drawing's author saw it.
#pragma once

#include "input/svg/helper/scene.h"

// Colours that differ by no more than this look the same.
#define PAPER_ALIKE (3.5f / 255)

typedef enum {
    PAPER_UNEVEN,   // a gradient or a pattern, which nothing matches
    PAPER_DOUBTFUL, // the drawing may be meant for another page, as a white icon is
    PAPER_GUESSED,  // it names none, but is plainly meant for a white one
    PAPER_KNOWN,
} paper_kind_t;

typedef struct {
    paper_kind_t kind;
    colour_t srgb;
    size_t shape_count; // the lowest shapes, which paint it
} paper_t;

// What the file says of its page, beside its shapes.
typedef struct {
    box_t box;
    tint_t tint;       // clear if it names none
    bool may_be_blank; // or else the top shape is never taken for a background
} page_t;

paper_t paper_find(const scene_t *scene, const page_t *page);

// Whether a paint is all in the page's colour.
bool paper_matches(const paper_t *paper, const svg_paint_t *paint);
