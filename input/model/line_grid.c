#include "input/model/line_grid.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_COUNT = GRID_CELLS * GRID_CELLS, STEPS_A_PIECE = 60 };

void line_grid_free(line_grid_t *grid)
{
    free(grid->lines);
    free(grid->pieces);
    free(grid->places);
    free(grid->starts);
    *grid = (line_grid_t){ 0 };
}

void line_grid_clear(line_grid_t *grid, size_t most_steps)
{
    grid->line_count = grid->count = grid->steps = 0;
    grid->most_steps = most_steps;
    grid->out_of_memory = false;
}

void line_grid_add_line(line_grid_t *grid, vertex_t from, vertex_t to, line_use_t use)
{
    if (!line_grid_has_time(grid)) {
        return;
    }
    if (!ARRAY_RESERVE(grid->lines, grid->line_capacity, grid->line_count + 1)) {
        grid->out_of_memory = true;
        return;
    }
    const float cells = point_distance(vertex_flat(from), vertex_flat(to)) / GRID_CELL_WIDTH;
    const uint32_t count = 1 + (uint32_t)clampf(cells, 0, 2 * GRID_CELLS);
    grid->lines[grid->line_count++] = (view_line_t){ from, to, use, count };
    grid->count += count;
    grid->steps += (size_t)count * STEPS_A_PIECE;
}

static vertex_t line_point(const view_line_t *line, float pieces_along)
{
    return vertex_lerp(line->from, line->to, pieces_along / (float)line->piece_count);
}

bool line_grid_sort(line_grid_t *grid)
{
    if (grid->out_of_memory || !ARRAY_RESERVE(grid->pieces, grid->capacity, grid->count) ||
        !ARRAY_RESERVE(grid->places, grid->place_capacity, grid->count) ||
        !ARRAY_RESERVE(grid->starts, grid->start_capacity, CELL_COUNT + 1)) {
        return false;
    }
    // A counting sort, in which each place holds its cell at first.
    uint32_t *starts = grid->starts, *place = grid->places;
    memset(starts, 0, (CELL_COUNT + 1) * sizeof *starts);
    for (size_t i = 0; i < grid->line_count; i++) {
        for (uint32_t k = 0; k < grid->lines[i].piece_count; k++, place++) {
            const vertex_t middle = line_point(&grid->lines[i], (float)k + 0.5f);
            *place = (uint32_t)(grid_cell(middle.y) * GRID_CELLS + grid_cell(middle.x));
            starts[*place]++;
        }
    }
    for (size_t cell = 1; cell <= CELL_COUNT; cell++) {
        starts[cell] += starts[cell - 1];
    }
    place = grid->places;
    for (size_t i = 0; i < grid->line_count; i++) {
        const view_line_t *line = &grid->lines[i];
        for (uint32_t k = 0; k < line->piece_count; k++, place++) {
            *place = --starts[*place];
            grid->pieces[*place] = (line_piece_t){ line_point(line, (float)k),
                                                   line_point(line, (float)k + 1), UINT64_MAX };
        }
    }
    return true;
}

interval_t parts_take_run(uint64_t *parts)
{
    // Adding the lowest bit carries through its run.
    const uint64_t carried = *parts + (*parts & -*parts);
    const int first = __builtin_ctzll(*parts);
    const int end = carried ? __builtin_ctzll(carried) : PIECE_PARTS;
    *parts &= carried;
    return (interval_t){ (float)first / PIECE_PARTS, (float)end / PIECE_PARTS };
}
