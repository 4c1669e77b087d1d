// paints.h: whether the fill and the stroke that an element is meant to have reach librsvg.
#pragma once

#include "input/svg/helper/styles.h"

typedef enum {
    PAINT_NONE,
    PAINT_DRAWN,
    PAINT_REPLACED,  // librsvg cannot read it, and draws with another
    PAINT_UNREAD,    // librsvg draws nothing in its place
    PAINT_ELSEWHERE, // the same, because it is in another file
    PAINT_FATE_COUNT
} paint_fate_t;

typedef struct {
    paint_fate_t fill, stroke;
} paints_t;

// What the root inherits.
#define PAINTS_INITIAL ((paints_t){ .fill = PAINT_DRAWN, .stroke = PAINT_NONE })

// `style` is that of an element whose parent has the `inherited` paints.
paints_t paints_of(const xml_tree_t *tree, const element_style_t *style, paints_t inherited);
