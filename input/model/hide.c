// hide.c: each triangle looks up the pieces near it, and clips each against its three sides and its
// plane. Most triangles of a heavy model have none near.
#include "input/model/hide.h"

// A triangle reaches this far past its sides, to hide an edge that is exactly behind one of them.
static const float OVERLAP = 2e-5f;

// A line that is no deeper than this below a face lies on it, as its own edges and decals do.
static const float SKIN = 2e-4f;

// Over this many rows, it pays to work out which cells of each a triangle crosses.
enum { TALL_ROWS = 4 };
enum { STEPS_A_ROW = 4, STEPS_A_TALL_ROW = 20, STEPS_A_GLANCE = 4, STEPS_A_CLIP = 30 };

typedef struct {
    vertex_t corners[3];
    vertex_t low, high;
} cover_t;

// Each is a single instruction, unlike fminf and fmaxf.
static float least(float a, float b)
{
    return a < b ? a : b;
}

static float most(float a, float b)
{
    return a > b ? a : b;
}

static cover_t cover_of(vertex_t a, vertex_t b, vertex_t c)
{
    return (cover_t){
        { a, b, c },
        .low = { least(least(a.x, b.x), c.x) - OVERLAP, least(least(a.y, b.y), c.y) - OVERLAP },
        .high = { most(most(a.x, b.x), c.x) + OVERLAP, most(most(a.y, b.y), c.y) + OVERLAP,
                  most(most(a.z, b.z), c.z) - SKIN },
    };
}

static bool may_hide(const cover_t *cover, const line_piece_t *piece)
{
    const vertex_t a = piece->from, b = piece->to;
    const float apart_x = most(least(a.x, b.x) - cover->high.x, cover->low.x - most(a.x, b.x));
    const float apart_y = most(least(a.y, b.y) - cover->high.y, cover->low.y - most(a.y, b.y));
    return most(most(apart_x, apart_y), least(a.z, b.z) - cover->high.z) <= 0 && piece->visible;
}

static void hide_piece(const cover_t *cover, line_piece_t *piece)
{
    const vertex_t *corners = cover->corners;
    const vertex_t normal =
        vertex_cross(vertex_sub(corners[1], corners[0]), vertex_sub(corners[2], corners[0]));
    const float sense = normal.z > 0 ? 1 : -1;
    const float from_depth = sense * vertex_dot(normal, vertex_sub(corners[0], piece->from));
    const float to_depth = sense * vertex_dot(normal, vertex_sub(corners[0], piece->to));
    const float skin = SKIN * vertex_length(normal);
    if (most(from_depth, to_depth) <= skin || normal.z == 0) {
        return;
    }
    interval_t span = { 0, 1 };
    for (size_t i = 0; i < 3; i++) {
        const point_t start = vertex_flat(corners[i]);
        const point_t side =
            point_scale(point_sub(vertex_flat(corners[(i + 1) % 3]), start), sense);
        const float reach = OVERLAP * (fabsf(side.x) + fabsf(side.y));
        span = interval_where(span,
                              point_cross(side, point_sub(vertex_flat(piece->from), start)) + reach,
                              point_cross(side, point_sub(vertex_flat(piece->to), start)) + reach);
    }
    // One that does go deeper is hidden from the very place where it goes in.
    const float slope = to_depth - from_depth;
    if (from_depth + most(slope * span.low, slope * span.high) > skin) {
        piece->visible &= ~interval_parts(interval_where(span, from_depth, to_depth));
    }
}

// The least and greatest x of the triangle where the pieces of a row can reach it.
static interval_t width_in_row(const cover_t *cover, int row)
{
    const float bottom = ((float)row - 0.5f) * GRID_CELL_WIDTH - 1 - OVERLAP;
    const float top = ((float)row + 1.5f) * GRID_CELL_WIDTH - 1 + OVERLAP;
    interval_t width = { cover->high.x, cover->low.x };
    for (size_t i = 0; i < 3; i++) {
        const vertex_t a = cover->corners[i], b = cover->corners[(i + 1) % 3];
        const interval_t above = interval_where((interval_t){ 0, 1 }, a.y - bottom, b.y - bottom);
        const interval_t within = interval_where(above, top - a.y, top - b.y);
        if (within.low < within.high) {
            const float x1 = a.x + (b.x - a.x) * within.low, x2 = a.x + (b.x - a.x) * within.high;
            width = (interval_t){ least(width.low, least(x1, x2)), most(width.high, most(x1, x2)) };
        }
    }
    return (interval_t){ width.low - OVERLAP, width.high + OVERLAP };
}

// Returns the steps that it took.
static size_t hide_behind(const cover_t *cover, const line_grid_t *grid)
{
    const float reach = GRID_CELL_WIDTH / 2;
    const int bottom = grid_cell(cover->low.y - reach), top = grid_cell(cover->high.y + reach);
    size_t steps = 0;
    for (int row = bottom; row <= top; row++) {
        interval_t width = { cover->low.x, cover->high.x };
        // The outermost rows hold all that is off the screen too.
        if (top - bottom >= TALL_ROWS && row > 0 && row < GRID_CELLS - 1) {
            width = width_in_row(cover, row);
            steps += STEPS_A_TALL_ROW;
        }
        const piece_range_t near =
            line_grid_row(grid, row, grid_cell(width.low - reach), grid_cell(width.high + reach));
        steps += STEPS_A_ROW;
        for (uint32_t i = near.first; i < near.end; i++) {
            steps += STEPS_A_GLANCE;
            if (may_hide(cover, &grid->pieces[i])) {
                hide_piece(cover, &grid->pieces[i]);
                steps += STEPS_A_CLIP;
            }
        }
    }
    return steps;
}

void hide_pieces(line_grid_t *grid, const vertex_t *seen, const triangle_t *triangles, size_t count)
{
    for (size_t i = 0; i < count && line_grid_has_time(grid); i++) {
        const uint32_t *corners = triangles[i].corners;
        const cover_t cover = cover_of(seen[corners[0]], seen[corners[1]], seen[corners[2]]);
        grid->steps += hide_behind(&cover, grid);
    }
}
