// hide.c: each triangle looks up the pieces near it, and clips each against its three sides and its
// plane. Nearly all the time goes in finding that it hides nothing, so that part avoids branches.
#include "input/model/hide.h"

#include <stdlib.h>

// A line that is no deeper than this below a face lies on it, as its own edges and decals do.
static const float SKIN = 2e-4f;

// Over this many rows, it pays to work out which cells of each a triangle crosses.
enum { TALL_ROWS = 5 };

enum { STEPS_A_ROW = 3, STEPS_A_TALL_ROW = 25, STEPS_A_GLANCE = 1, STEPS_A_TEST = 15 };
enum { STEPS_A_CLIP = 40 };

// A triangle's bounds are its least x and y, and its greatest x, y and z counted down from the top.
// A piece's are the opposite five. It may be hidden only if each of its own is at least the
// other's.
enum { LEVEL_BITS = 11, FIELD_BITS = LEVEL_BITS + 1, TOP_LEVEL = (1 << LEVEL_BITS) - 1 };
enum { LEVELS_A_CELL = (TOP_LEVEL + 1) / GRID_CELLS };
static const bounds_t SPARE_BITS = 0x800800800800800; // one above each field

// Each is a single instruction, unlike fminf and fmaxf.
static float least(float a, float b)
{
    return a < b ? a : b;
}

static float most(float a, float b)
{
    return a > b ? a : b;
}

static bounds_t level(float coordinate)
{
    return (bounds_t)(int)clampf((coordinate + 1) * (TOP_LEVEL + 1) / 2, 0, TOP_LEVEL);
}

// Depths may reach further than the screen does.
static inline bounds_t bounds_make(point_t counted_up, vertex_t counted_down)
{
    return level(counted_up.x) | level(counted_up.y) << FIELD_BITS |
           (TOP_LEVEL - level(counted_down.x)) << 2 * FIELD_BITS |
           (TOP_LEVEL - level(counted_down.y)) << 3 * FIELD_BITS |
           (TOP_LEVEL - level(counted_down.z / 2)) << 4 * FIELD_BITS;
}

static int bounds_field(bounds_t bounds, int field)
{
    return (int)(bounds >> field * FIELD_BITS & TOP_LEVEL);
}

// The lesser of each field.
static bounds_t bounds_join(bounds_t a, bounds_t b)
{
    const bounds_t a_is_more = ((a | SPARE_BITS) - b) & SPARE_BITS;
    const bounds_t from_b = a_is_more - (a_is_more >> LEVEL_BITS);
    return (b & from_b) | (a & ~from_b);
}

static bounds_t bounds_of_piece(const line_piece_t *piece)
{
    const vertex_t a = piece->from, b = piece->to;
    const point_t high = { most(a.x, b.x) + HIDING_OVERLAP, most(a.y, b.y) + HIDING_OVERLAP };
    const vertex_t low = { least(a.x, b.x) - HIDING_OVERLAP, least(a.y, b.y) - HIDING_OVERLAP,
                           least(a.z, b.z) };
    return bounds_make(high, low) | SPARE_BITS;
}

// Something that is linear in x and y, and positive on the inner side of a line.
typedef struct {
    point_t slope, zero;
    float margin;
} border_t;

// A triangle, as it covers the screen.
typedef struct {
    vertex_t corners[3]; // anticlockwise
    vertex_t normal;     // towards the viewer
    float skin;          // times the length of that
    border_t sides[3];
} cover_t;

static border_t border_between(vertex_t from, vertex_t to)
{
    const point_t slope = { from.y - to.y, to.x - from.x };
    return (border_t){ slope, vertex_flat(from),
                       HIDING_OVERLAP * (fabsf(slope.x) + fabsf(slope.y)) };
}

static float inside_by(const border_t *border, vertex_t v)
{
    return point_dot(border->slope, point_sub(vertex_flat(v), border->zero)) + border->margin;
}

static cover_t cover_of(const vertex_t *seen, const triangle_t *triangle)
{
    const uint32_t *corners = triangle->corners;
    const vertex_t a = seen[corners[0]];
    const vertex_t normal =
        vertex_cross(vertex_sub(seen[corners[1]], a), vertex_sub(seen[corners[2]], a));
    const int is_clockwise = normal.z < 0;
    const vertex_t b = seen[corners[1 + is_clockwise]], c = seen[corners[2 - is_clockwise]];
    return (cover_t){ { a, b, c },
                      vertex_scale(normal, (float)(1 - 2 * is_clockwise)),
                      normal.z != 0 ? SKIN * vertex_length(normal) : INFINITY,
                      { border_between(a, b), border_between(b, c), border_between(c, a) } };
}

static float depth_below(const cover_t *cover, vertex_t v)
{
    return vertex_dot(cover->normal, vertex_sub(cover->corners[0], v));
}

static bool may_hide(const cover_t *cover, const line_piece_t *piece)
{
    float room = most(depth_below(cover, piece->from), depth_below(cover, piece->to)) - cover->skin;
    for (size_t i = 0; i < 3; i++) {
        const border_t *side = &cover->sides[i];
        room = least(room, most(inside_by(side, piece->from), inside_by(side, piece->to)));
    }
    return room >= 0;
}

// The part of a piece that is level with the corners along one axis.
static interval_t level_with(interval_t part, float from, float to, float a, float b, float c)
{
    const float low = least(least(a, b), c) - HIDING_OVERLAP;
    const float high = most(most(a, b), c) + HIDING_OVERLAP;
    return interval_where(interval_where(part, from - low, to - low), high - from, high - to);
}

static uint64_t parts_hidden(const cover_t *cover, vertex_t from, vertex_t to)
{
    interval_t part = { 0, 1 };
    for (size_t i = 0; i < 3; i++) {
        part = interval_where(part, inside_by(&cover->sides[i], from),
                              inside_by(&cover->sides[i], to));
    }
    // Pushing the sides of a sliver outwards makes it far longer.
    const vertex_t *corners = cover->corners;
    part = level_with(part, from.x, to.x, corners[0].x, corners[1].x, corners[2].x);
    part = level_with(part, from.y, to.y, corners[0].y, corners[1].y, corners[2].y);
    // A line that goes deeper than the skin is hidden from the very place where it goes in.
    const float from_depth = depth_below(cover, from), to_depth = depth_below(cover, to);
    const float slope = to_depth - from_depth;
    if (from_depth + most(slope * part.low, slope * part.high) <= cover->skin) {
        return 0;
    }
    return interval_parts(interval_where(part, from_depth, to_depth));
}

typedef struct {
    int first, last;
} cells_t;

// The rows or columns whose pieces may reach the bounds. The x axis is 0.
static cells_t cells_near(bounds_t bounds, int axis)
{
    const int low = bounds_field(bounds, axis) - LEVELS_A_CELL / 2;
    const int high = TOP_LEVEL - bounds_field(bounds, axis + 2) + LEVELS_A_CELL / 2;
    return (cells_t){ (low > 0 ? low : 0) / LEVELS_A_CELL,
                      (high < TOP_LEVEL ? high : TOP_LEVEL) / LEVELS_A_CELL };
}

// The same for one row, by the triangle's own shape.
static cells_t columns_near(const vertex_t *seen, const triangle_t *triangle, int row)
{
    const float reach = GRID_CELL_WIDTH / 2 + HIDING_OVERLAP;
    const float bottom = (float)row * GRID_CELL_WIDTH - 1 - reach;
    const float top = bottom + GRID_CELL_WIDTH + 2 * reach;
    float left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const vertex_t a = seen[triangle->corners[i]], b = seen[triangle->corners[(i + 1) % 3]];
        const interval_t above = interval_where((interval_t){ 0, 1 }, a.y - bottom, b.y - bottom);
        const interval_t within = interval_where(above, top - a.y, top - b.y);
        if (within.low < within.high) {
            const float x1 = a.x + (b.x - a.x) * within.low, x2 = a.x + (b.x - a.x) * within.high;
            left = least(left, least(x1, x2));
            right = most(right, most(x1, x2));
        }
    }
    return (cells_t){ grid_cell(left - reach), grid_cell(right + reach) };
}

// Lists in hider->near the pieces whose bounds meet the triangle's, and returns their count.
static size_t find_near(const hider_t *hider, line_grid_t *grid, const vertex_t *seen,
                        const triangle_t *triangle)
{
    const bounds_t *of = hider->of_vertices, *of_pieces = hider->of_pieces;
    const uint32_t *corners = triangle->corners;
    const bounds_t bounds =
        bounds_join(bounds_join(of[corners[0]], of[corners[1]]), of[corners[2]]);
    const cells_t rows = cells_near(bounds, 1), all_columns = cells_near(bounds, 0);
    uint32_t *near = hider->near;
    size_t count = 0, steps = 0;
    for (int row = rows.first; row <= rows.last; row++) {
        piece_range_t range = line_grid_row(grid, row, all_columns.first, all_columns.last);
        steps += STEPS_A_ROW;
        // The outermost rows hold all that is off the screen too.
        if (rows.last - rows.first >= TALL_ROWS && range.end - range.first > STEPS_A_TALL_ROW &&
            row > 0 && row < GRID_CELLS - 1) {
            const cells_t columns = columns_near(seen, triangle, row);
            range = line_grid_row(grid, row, columns.first, columns.last);
            steps += STEPS_A_TALL_ROW;
        }
        for (uint32_t i = range.first; i < range.end; i++) {
            near[count] = i;
            count += ((of_pieces[i] - bounds) & SPARE_BITS) == SPARE_BITS;
            steps += STEPS_A_GLANCE;
        }
    }
    grid->steps += steps + count * STEPS_A_TEST;
    return count;
}

static void hide_behind(const hider_t *hider, line_grid_t *grid, const vertex_t *seen,
                        const triangle_t *triangle)
{
    const size_t count = find_near(hider, grid, seen, triangle);
    if (count == 0) {
        return;
    }
    const cover_t cover = cover_of(seen, triangle);
    for (size_t i = 0; i < count; i++) {
        line_piece_t *piece = &grid->pieces[hider->near[i]];
        if (may_hide(&cover, piece)) {
            piece->visible &= ~parts_hidden(&cover, piece->from, piece->to);
            hider->of_pieces[hider->near[i]] &= piece->visible ? UINT64_MAX : SPARE_BITS;
            grid->steps += STEPS_A_CLIP;
        }
    }
}

bool hide_pieces(hider_t *hider, line_grid_t *grid, const solid_t *solid, const vertex_t *seen)
{
    if (!ARRAY_RESERVE(hider->of_vertices, hider->vertex_capacity, solid->vertex_count) ||
        !ARRAY_RESERVE(hider->of_pieces, hider->piece_capacity, grid->count) ||
        !ARRAY_RESERVE(hider->near, hider->near_capacity, grid->count)) {
        return false;
    }
    for (size_t i = 0; i < solid->vertex_count; i++) {
        hider->of_vertices[i] = bounds_make(vertex_flat(seen[i]), seen[i]);
    }
    for (size_t i = 0; i < grid->count; i++) {
        hider->of_pieces[i] = bounds_of_piece(&grid->pieces[i]);
    }
    for (size_t i = 0; i < solid->triangle_count && line_grid_has_time(grid); i++) {
        hide_behind(hider, grid, seen, &solid->triangles[i]);
    }
    return true;
}

void hider_free(hider_t *hider)
{
    free(hider->of_vertices);
    free(hider->of_pieces);
    free(hider->near);
    *hider = (hider_t){ 0 };
}
