// line_grid.h: the lines of one view, cut into short pieces and sorted into a grid over the screen.
// Each piece has a bit for each of 64 equal parts, so that hiding a part needs no memory and no
// sorting, and leaves no crack between two triangles.
#pragma once

#include "input/model/mesh.h"

enum { GRID_CELLS = 128, PIECE_PARTS = 64 };

// No piece is longer than a cell is wide. It belongs to the cell that holds its middle.
#define GRID_CELL_WIDTH (2.0f / GRID_CELLS)

typedef enum { LINE_OF_OUTLINE, LINE_NORMAL, LINE_SCENERY } line_use_t;

// As camera_project gives it.
typedef struct {
    vertex_t from, to;
    line_use_t use;
    uint32_t piece_count;
} view_line_t;

typedef struct {
    vertex_t from, to;
    uint64_t visible; // from the lowest bit
} line_piece_t;

// A zeroed one is empty. It keeps its memory from one view to the next.
typedef struct {
    view_line_t *lines;
    size_t line_count, line_capacity;
    line_piece_t *pieces; // by rows, and then by cells
    uint32_t *places;     // the index of each, in the order of the lines
    size_t count, capacity, place_capacity;
    uint32_t *starts; // the index of each cell's first, and then the count
    size_t start_capacity;
    // Work on a view is counted, in steps of about a nanosecond, and stops at the limit.
    size_t steps, most_steps;
    bool out_of_memory;
} line_grid_t;

void line_grid_free(line_grid_t *grid);
void line_grid_clear(line_grid_t *grid, size_t most_steps);

// It is left out if there are no steps or no memory for it.
void line_grid_add_line(line_grid_t *grid, vertex_t from, vertex_t to, line_use_t use);

// Cuts and sorts the lines, all visible. False if memory has run out.
bool line_grid_sort(line_grid_t *grid);

static inline bool line_grid_has_time(const line_grid_t *grid)
{
    return grid->steps < grid->most_steps;
}

// The row or column. What is off the screen is in the outermost.
static inline int grid_cell(float coordinate)
{
    return (int)clampf((coordinate + 1) / GRID_CELL_WIDTH, 0, GRID_CELLS - 1);
}

typedef struct {
    uint32_t first, end;
} piece_range_t;

// The pieces of a row from one column to another, inclusive.
static inline piece_range_t line_grid_row(const line_grid_t *grid, int row, int left, int right)
{
    return (piece_range_t){ grid->starts[row * GRID_CELLS + left],
                            grid->starts[row * GRID_CELLS + right + 1] };
}

// Shares of the way along a piece. It is empty unless `low` is below `high`.
typedef struct {
    float low, high;
} interval_t;

// Keeps the part where a measure is not negative, given its values at the piece's two ends.
static inline interval_t interval_where(interval_t span, float at_from, float at_to)
{
    if (at_from >= 0 && at_to >= 0) {
        return span;
    }
    if (at_from < 0 && at_to < 0) {
        return (interval_t){ 0, 0 };
    }
    const float zero = at_from / (at_from - at_to);
    if (at_from < 0) {
        return (interval_t){ zero > span.low ? zero : span.low, span.high };
    }
    return (interval_t){ span.low, zero < span.high ? zero : span.high };
}

// The parts whose middles are in it.
static inline uint64_t interval_parts(interval_t span)
{
    const int first = (int)(span.low * PIECE_PARTS + 0.5f);
    const int end = (int)(span.high * PIECE_PARTS + 0.5f);
    return first < end ? UINT64_MAX >> (PIECE_PARTS - (end - first)) << first : 0;
}

// Takes the first run of parts out of `parts`, which must have one.
interval_t parts_take_run(uint64_t *parts);

static inline point_t piece_point(const line_piece_t *piece, float share)
{
    return vertex_flat(vertex_lerp(piece->from, piece->to, share));
}
