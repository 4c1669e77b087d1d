// pens.h: decides which regions are the lines of a pen, to be followed along their middles.
#pragma once

#include "input/trace/regions.h"

// A depth is the distance from the middle of a pixel to the nearest border, in these units.
enum { DEPTH_PER_PX = 10, DEPTH_PER_DIAGONAL = 14 };

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    uint16_t *depths; // for each cell of the regions
    size_t depth_capacity;
    cells_t cells; // of all the shapes, and in the end of the pens' lines
    struct shape *shapes;
    size_t shape_count, shape_capacity;
} pens_t;

void pens_free(pens_t *pens);

typedef struct {
    float widest_px;     // roughly; it may be infinite
    float widest_gap_px; // for lines of the background's own colour on a filled shape; may be 0
} pen_options_t;

// Adds LABEL_PEN to the pixels of lines and dots, and stops the borders round them from being
// drawn. Filled areas stay as they are, whatever the options. Returns false if memory runs out.
bool pens_find(pens_t *pens, regions_t *regions, pen_options_t options);
