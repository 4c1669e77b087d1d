#include "input/model/solid_view.h"

#include <stdlib.h>

// An edge that is seen end on must not become a dot, which is bright.
static const float END_ON_LENGTH = 1e-5f;
static const float EDGE_ON_COSINE = 0.1f;

// Less than this of a line is only a glimpse past the edge of something.
static const float GLIMPSE_LENGTH = 0.001f;

enum { STEPS_A_VERTEX = 3, STEPS_A_TRIANGLE = 8, STEPS_AN_EDGE = 2 };

void model_scratch_free(model_scratch_t *scratch)
{
    free(scratch->seen);
    free(scratch->facings);
    line_grid_free(&scratch->grid);
    hider_free(&scratch->hider);
    outline_free(&scratch->outline);
    display_list_free(&scratch->list);
    reducer_free(&scratch->reducer);
    *scratch = (model_scratch_t){ 0 };
}

// The far edge of a face that is edge on gets hidden, so the near one must count as silhouette too.
static int8_t facing_of(vertex_t a, vertex_t b, vertex_t c)
{
    const vertex_t u = vertex_sub(b, a), v = vertex_sub(c, a);
    const float area = point_cross(vertex_flat(u), vertex_flat(v));
    const float extent = fabsf(u.x) + fabsf(u.y) + fabsf(v.x) + fabsf(v.y);
    if (fabsf(area) <= 2 * HIDING_OVERLAP * extent &&
        fabsf(area) <= EDGE_ON_COSINE * vertex_length(vertex_cross(u, v))) {
        return 0;
    }
    return area > 0 ? 1 : -1;
}

static bool project(const solid_t *solid, camera_t camera, model_scratch_t *scratch)
{
    if (!ARRAY_RESERVE(scratch->seen, scratch->seen_capacity, solid->vertex_count) ||
        !ARRAY_RESERVE(scratch->facings, scratch->facing_capacity, solid->triangle_count + 1)) {
        return false;
    }
    vertex_t *seen = scratch->seen;
    int8_t *facings = scratch->facings;
    for (size_t i = 0; i < solid->vertex_count; i++) {
        seen[i] = camera_project(&camera, solid->vertices[i]);
    }
    facings[0] = 0; // for edges with no face, even if there is no triangle
    for (size_t i = 0; i < solid->triangle_count; i++) {
        const uint32_t *corners = solid->triangles[i].corners;
        facings[i] = facing_of(seen[corners[0]], seen[corners[1]], seen[corners[2]]);
    }
    return true;
}

static void add_edges(const solid_t *solid, bool has_every_edge, model_scratch_t *scratch)
{
    const int8_t *facings = scratch->facings;
    for (size_t i = 0; i < solid->edge_count; i++) {
        const solid_edge_t *edge = &solid->edges[i];
        const int8_t first = facings[edge->triangles[0]], second = facings[edge->triangles[1]];
        const bool shows_shape =
            edge->kind >= EDGE_SHARP || first != (edge->is_flipped ? -second : second);
        if (!shows_shape && (!has_every_edge || edge->kind == EDGE_DIAGONAL)) {
            continue;
        }
        line_use_t use = shows_shape ? LINE_NORMAL : LINE_SCENERY;
        if (!has_every_edge && edge->kind != EDGE_LOOSE) {
            use = LINE_OF_OUTLINE;
        }
        const vertex_t from = scratch->seen[edge->from], to = scratch->seen[edge->to];
        if (edge->from == edge->to ||
            point_distance(vertex_flat(from), vertex_flat(to)) > END_ON_LENGTH) {
            line_grid_add_line(&scratch->grid, from, to, use);
        }
    }
}

// `run` counts in pieces.
static void draw_run(const view_line_t *line, interval_t run, display_list_t *list)
{
    const float count = (float)line->piece_count;
    const point_t from = vertex_flat(vertex_lerp(line->from, line->to, run.low / count));
    const point_t to = vertex_flat(vertex_lerp(line->from, line->to, run.high / count));
    if (run.high - run.low == count || point_distance(from, to) > GLIMPSE_LENGTH) {
        const priority_t priority = line->use == LINE_SCENERY ? PRIORITY_SCENERY : PRIORITY_NORMAL;
        display_list_add_line(list, from, to,
                              (pen_t){ .colour = colour_grey(1), .priority = (int16_t)priority });
    }
}

// Draws what is visible of a line as it is, and leaves none of it for the outline.
static void draw_line(const view_line_t *line, const uint32_t *places, line_piece_t *pieces,
                      display_list_t *list)
{
    interval_t run = { 0, 0 };
    for (uint32_t i = 0; i < line->piece_count; i++) {
        while (pieces[places[i]].visible) {
            const interval_t next = parts_take_run(&pieces[places[i]].visible);
            if ((float)i + next.low > run.high) {
                draw_run(line, run, list);
                run.low = (float)i + next.low;
            }
            run.high = (float)i + next.high;
        }
    }
    draw_run(line, run, list);
}

static bool draw(const solid_t *solid, const solid_view_t *view, const camera_t *camera,
                 model_scratch_t *scratch, display_list_t *list)
{
    line_grid_t *grid = &scratch->grid;
    if (!project(solid, *camera, scratch)) {
        return false;
    }
    add_edges(solid, view->has_every_edge, scratch);
    if (!line_grid_sort(grid) || !hide_pieces(&scratch->hider, grid, solid, scratch->seen)) {
        return false;
    }
    const uint32_t *places = grid->places;
    for (size_t i = 0; i < grid->line_count; i++) {
        const view_line_t *line = &grid->lines[i];
        if (line->use != LINE_OF_OUTLINE) {
            draw_line(line, places, grid->pieces, list);
        }
        places += line->piece_count;
    }
    return outline_draw(&scratch->outline, grid, list);
}

void solid_draw(const solid_t *solid, const solid_view_t *view, const camera_t *camera,
                model_scratch_t *scratch)
{
    display_list_t *list = &scratch->list;
    display_list_clear(list);
    line_grid_clear(&scratch->grid, view->most_steps);
    scratch->grid.steps = solid->vertex_count * STEPS_A_VERTEX +
                          solid->triangle_count * STEPS_A_TRIANGLE +
                          solid->edge_count * STEPS_AN_EDGE;
    if (line_grid_has_time(&scratch->grid) && !draw(solid, view, camera, scratch, list)) {
        list->overflowed = true;
    }
}
