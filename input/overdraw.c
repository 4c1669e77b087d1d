#include "input/overdraw.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/array.h"

// Lines are the same if they stay this near, which is a fraction of any spot, and are parallel
// within this sine. The slack allows for a curve that has been made into different chords.
static const float SAME_LINE = 0.0007f, PARALLEL = 0.15f;

// What would be left of a line is not worth a jump if it is shorter than this.
static const float SHORTEST_REST = 2 * SAME_LINE;

// Each cell lists the lines that pass it. A line is compared with the latest few in each.
enum { MAX_SIDE = 256, MAX_COMPARED = 48, MAX_COVERS = 256, MAX_STEPS = 6000000 };

typedef struct {
    uint32_t segment;
    uint32_t next; // 1 + the entry before it in its cell, or 0
} cell_entry_t;

// A stretch of a line, as distances from its start.
typedef struct {
    float from, to;
} cover_t;

typedef struct {
    const segment_t *segments;
    int side;
    uint32_t *cells; // 1 + the latest entry, or 0
    cell_entry_t *entries;
    size_t entry_count, entry_capacity;
    uint32_t *compared_with; // for each segment, 1 + the last that it was compared with
    size_t steps;

    cover_t covers[MAX_COVERS]; // of the line in hand
    size_t cover_count;
} overdraw_t;

static bool is_beside(const segment_t *line, point_t heading, point_t p)
{
    return fabsf(point_cross(heading, point_sub(p, line->from))) <= SAME_LINE;
}

// Returns false if `other` runs along no part of `line`.
static bool find_cover(const segment_t *line, const segment_t *other, cover_t *cover)
{
    const point_t span = point_sub(line->to, line->from),
                  other_span = point_sub(other->to, other->from);
    const float squares = point_dot(span, span), other_squares = point_dot(other_span, other_span);
    if (squares == 0 || other_squares == 0) {
        *cover = (cover_t){ 0, 0 };
        return squares == other_squares && point_distance(line->from, other->from) <= SAME_LINE;
    }
    const float cross = point_cross(span, other_span);
    if (cross * cross >= PARALLEL * PARALLEL * squares * other_squares) {
        return false;
    }
    const float length = sqrtf(squares);
    const point_t heading = point_scale(span, 1 / length);
    const float start = point_dot(point_sub(other->from, line->from), heading);
    const float run = point_dot(other_span, heading);
    const float from = clampf(start, 0, length), to = clampf(start + run, 0, length);
    *cover = from < to ? (cover_t){ from, to } : (cover_t){ to, from };
    return cover->to - cover->from > fminf(SAME_LINE / 8, length / 2) &&
           is_beside(line, heading, point_lerp(other->from, other->to, (from - start) / run)) &&
           is_beside(line, heading, point_lerp(other->from, other->to, (to - start) / run));
}

// Notes what covers a line in one cell, and adds the line to it.
static bool visit_cell(overdraw_t *work, uint32_t index, uint32_t *cell)
{
    if (!ARRAY_RESERVE(work->entries, work->entry_capacity, work->entry_count + 1)) {
        return false;
    }
    if (*cell != 0 && work->entries[*cell - 1].segment == index) {
        return true;
    }
    const segment_t *line = &work->segments[index];
    uint32_t next = *cell;
    for (int tried = 0; next != 0 && tried < MAX_COMPARED && work->cover_count < MAX_COVERS;
         tried++) {
        const cell_entry_t entry = work->entries[next - 1];
        const segment_t *other = &work->segments[entry.segment];
        if (work->compared_with[entry.segment] != index + 1 &&
            find_cover(line, other, &work->covers[work->cover_count]) &&
            colour_brightness(other->pen.colour) >= 0.99f * colour_brightness(line->pen.colour)) {
            work->cover_count++;
        }
        work->compared_with[entry.segment] = index + 1;
        work->steps++;
        next = entry.next;
    }
    work->entries[work->entry_count++] = (cell_entry_t){ index, *cell };
    *cell = (uint32_t)work->entry_count;
    work->steps++;
    return true;
}

static int cell_along(const overdraw_t *work, float coordinate)
{
    return (int)clampf((coordinate + 1) / 2 * (float)work->side, 0, (float)work->side - 1);
}

static bool find_covers(overdraw_t *work, uint32_t index)
{
    const segment_t *line = &work->segments[index];
    const float side = (float)work->side;
    const int pieces =
        1 + (int)clampf(point_distance(line->from, line->to) * side / 2, 0, 2 * side);
    for (int i = 0; i < pieces; i++) {
        const point_t a = point_lerp(line->from, line->to, (float)i / (float)pieces);
        const point_t b = point_lerp(line->from, line->to, (float)(i + 1) / (float)pieces);
        const int left = cell_along(work, fminf(a.x, b.x) - SAME_LINE / 2);
        const int right = cell_along(work, fmaxf(a.x, b.x) + SAME_LINE / 2);
        const int top = cell_along(work, fmaxf(a.y, b.y) + SAME_LINE / 2);
        for (int row = cell_along(work, fminf(a.y, b.y) - SAME_LINE / 2); row <= top; row++) {
            for (int column = left; column <= right; column++) {
                if (!visit_cell(work, index, &work->cells[row * work->side + column])) {
                    return false;
                }
            }
        }
    }
    return true;
}

static int last_first(const void *a, const void *b)
{
    const cover_t *first = a, *second = b;
    return (first->to < second->to) - (first->to > second->to);
}

// Adds what is not covered of a line, from its end back to its start.
static void add_rest(overdraw_t *work, const segment_t *line, display_list_t *rest)
{
    if (work->cover_count == 0) {
        display_list_add_line(rest, line->from, line->to, line->pen);
        return;
    }
    qsort(work->covers, work->cover_count, sizeof *work->covers, last_first);
    const float length = point_distance(line->from, line->to);
    float end = length;
    for (size_t i = 0; i <= work->cover_count; i++) {
        const cover_t cover = i < work->cover_count ? work->covers[i] : (cover_t){ 0, 0 };
        if (end - cover.to >= SHORTEST_REST) {
            const point_t to =
                end == length ? line->to : point_lerp(line->from, line->to, end / length);
            display_list_add_line(rest, point_lerp(line->from, line->to, cover.to / length), to,
                                  line->pen);
        }
        end = fminf(end, cover.from);
    }
}

// From the top of the picture down, which leaves `rest` in reverse.
static bool find_rest(overdraw_t *work, size_t count, display_list_t *rest)
{
    for (uint32_t index = (uint32_t)count; index-- > 0;) {
        work->cover_count = 0;
        if (work->steps < MAX_STEPS && !find_covers(work, index)) {
            return false;
        }
        add_rest(work, &work->segments[index], rest);
    }
    return !rest->overflowed;
}

bool overdraw_remove(display_list_t *list)
{
    const int side = (int)clampf(2 * sqrtf((float)list->count), 1, MAX_SIDE);
    overdraw_t work = { list->segments, side, calloc((size_t)side * (size_t)side, sizeof(uint32_t)),
                        .compared_with = calloc(list->count + 1, sizeof(uint32_t)) };
    display_list_t rest = { 0 };
    const bool found = work.cells && work.compared_with && find_rest(&work, list->count, &rest);
    if (found) {
        display_list_clear(list);
        for (size_t i = rest.count; i-- > 0;) {
            display_list_add_line(list, rest.segments[i].from, rest.segments[i].to,
                                  rest.segments[i].pen);
        }
    }
    display_list_free(&rest);
    free(work.cells);
    free(work.entries);
    free(work.compared_with);
    return found && !list->overflowed;
}
