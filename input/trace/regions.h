// regions.h: gives each pixel one paint of a palette, and says which borders are to be drawn.
#pragma once

#include "input/trace/palette.h"

// A label is a place in the palette or LABEL_OUTSIDE. LABEL_PEN is added on a pen's line.
enum { LABEL_OUTSIDE = PALETTE_MAX_COLOURS, LABEL_PEN = 32, LABEL_COUNT = 64 };

// Places in the grid of labels. A zeroed list is empty.
typedef struct {
    int *at;
    size_t count, capacity;
    bool failed; // memory ran out
} cells_t;

static inline void cells_add(cells_t *cells, int cell)
{
    if (cells->count < cells->capacity ||
        ARRAY_RESERVE(cells->at, cells->capacity, cells->count + 1)) {
        cells->at[cells->count++] = cell;
    } else {
        cells->failed = true;
    }
}

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    const raster_t *raster;
    palette_t palette;
    int zoom;   // how many times the raster was enlarged
    int stride; // the grids have a cell for each pixel, and a margin of one all round
    size_t cell_count;
    uint8_t *labels;
    uint8_t *marks; // for any step to use
    size_t label_capacity, mark_capacity;
    int around[8]; // the steps to a cell's neighbours, clockwise from the east
    uint8_t *label_of_key;
    cells_t queue;
    uint64_t drawn[LABEL_COUNT]; // a bit for each label with which the border is a line
    uint32_t blends[LABEL_PEN];  // a bit for each label that it meets with no line
    size_t area[LABEL_PEN];      // in pixels
    size_t rim[LABEL_PEN];       // the same, along the picture's edge
    size_t border_px;            // the length of the borders that are drawn
    size_t runs, thin_runs;      // of one label along a row; a thin one has a pixel or two
    int background;
    uint32_t ground; // a bit for the background, and for each mere shade of it
} regions_t;

void regions_free(regions_t *regions);

static inline int regions_cell(const regions_t *regions, int x, int y)
{
    return (y + 1) * regions->stride + x + 1;
}

static inline point_t regions_middle(const regions_t *regions, int cell)
{
    const int column = cell % regions->stride, row = cell / regions->stride;
    return (point_t){ (float)column - 0.5f, (float)row - 0.5f };
}

// Passes over cells that are like those to their right and below. It stops short of `end`.
static inline int regions_skip_plain(const regions_t *regions, int cell, int end)
{
    enum { RUN = 8 };
    const uint8_t *labels = regions->labels, *below = labels + regions->stride;
    while (cell + RUN < end && memcmp(&labels[cell], &labels[cell + 1], RUN) == 0 &&
           memcmp(&labels[cell], &below[cell], RUN) == 0 && labels[cell] == below[cell + RUN]) {
        cell += RUN;
    }
    return cell;
}

static inline bool regions_are_parted(const regions_t *regions, int label, int other)
{
    return regions->drawn[label] >> other & 1;
}

static inline bool regions_is_ground(const regions_t *regions, int label)
{
    return regions->ground >> label % LABEL_PEN & 1;
}

// Labels the pixels of a raster, which must outlast the use of the labels. A patch that is worth
// less than `speck_px` pixels of full contrast joins its surroundings. With 0, each pixel simply
// gets the nearest paint. Returns false if memory runs out.
bool regions_label(regions_t *regions, const raster_t *raster, const palette_t *palette, int zoom,
                   float speck_px);

// The share of the picture's edge that a label holds, with its shades.
float regions_rim_share(const regions_t *regions, int label);

// The label that is most likely to be the background.
int regions_likely_background(const regions_t *regions);

// These two tell that shapes end at the picture's edge, rather than go on past it.
bool regions_have_clear_rim(const regions_t *regions);
bool regions_are_trimmed(const regions_t *regions);

// About what share of the shapes' length is no wider than this.
float regions_narrow_share(const regions_t *regions, float width_px);

void regions_set_background(regions_t *regions, int label);

// Has shapes closed along the picture's edge.
void regions_close_at_edge(regions_t *regions);

// Where the colour changes between a cell and the next, which is one `step` across or down: from
// -0.5 at the middle of the first to 0.5 at the middle of the second.
float regions_crossing(const regions_t *regions, int cell, int step);
