#include "input/script/helper/solids.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"

// As a share of a solid's distance: what is this near a plane is on it, whatever the rounding.
static const double ON_PLANE = 1e-9;

// As a share of a line. A hidden edge leaves such a stub at a corner, which would be a bright dot.
static const double SHORTEST_STRETCH = 1e-4;

typedef struct {
    const vector_t *corners;
    size_t corner_count;
    double tolerance;
} shape_t;

static vector_t cross_product(vector_t a, vector_t b)
{
    return (vector_t){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static double length_of(vector_t v)
{
    return sqrt(dot_product(v, v));
}

static double depth_in(half_space_t half, vector_t v)
{
    return dot_product(half.normal, v) + half.offset;
}

static bool holds_shape(half_space_t half, const shape_t *shape)
{
    for (size_t i = 0; i < shape->corner_count; i++) {
        if (depth_in(half, shape->corners[i]) < -shape->tolerance) {
            return false;
        }
    }
    return true;
}

static size_t first_bound(const solids_t *solids, size_t solid)
{
    return solid > 0 ? solids->ends[solid - 1] : 0;
}

// A face with many corners is found many times.
static bool is_known(const solids_t *solids, half_space_t half)
{
    for (size_t i = first_bound(solids, solids->count); i < solids->bound_count; i++) {
        if (length_of(along(half.normal, solids->bounds[i].normal, -1)) < ON_PLANE) {
            return true;
        }
    }
    return false;
}

// Adds each side of the plane through three points that holds the shape and does not hold the eye.
// False if there is no memory.
static bool try_plane(solids_t *solids, const shape_t *shape, vector_t a, vector_t b, vector_t c)
{
    const vector_t side = along(b, a, -1), normal = cross_product(side, along(c, a, -1));
    const double length = length_of(normal);
    const bool are_in_line = !(length > shape->tolerance * length_of(side));
    for (int sign = -1; sign <= 1 && !are_in_line; sign += 2) {
        half_space_t half = { along((vector_t){ 0 }, normal, sign / length), 0 };
        half.offset = -dot_product(half.normal, a);
        if (half.offset > shape->tolerance || !holds_shape(half, shape) || is_known(solids, half)) {
            continue;
        }
        if (!ARRAY_RESERVE(solids->bounds, solids->bound_capacity, solids->bound_count + 1)) {
            return false;
        }
        half.offset -= shape->tolerance;
        solids->bounds[solids->bound_count++] = half;
    }
    return true;
}

void solids_clear(solids_t *solids)
{
    solids->count = solids->bound_count = 0;
}

bool solids_add(solids_t *solids, const vector_t *corners, size_t corner_count)
{
    shape_t shape = { corners, corner_count, 0 };
    for (size_t i = 0; i < corner_count; i++) {
        shape.tolerance = fmax(shape.tolerance, ON_PLANE * length_of(corners[i]));
    }
    bool has_room = solids->count < MAX_SOLIDS;
    for (size_t a = 0; a < corner_count && has_room; a++) {
        for (size_t b = 0; b < a && has_room; b++) {
            has_room = try_plane(solids, &shape, corners[a], corners[b], (vector_t){ 0 });
            for (size_t c = 0; c < b && has_room; c++) {
                has_room = try_plane(solids, &shape, corners[a], corners[b], corners[c]);
            }
        }
    }
    if (has_room) {
        solids->ends[solids->count++] = solids->bound_count;
    }
    return has_room;
}

// It ends no later than it starts if nothing is hidden.
static stretch_t hidden_by(const solids_t *solids, size_t solid, vector_t from, vector_t to)
{
    const size_t first = first_bound(solids, solid), end = solids->ends[solid];
    stretch_t hidden = { 0, first < end ? 1 : 0 };
    for (size_t i = first; i < end && hidden.start < hidden.end; i++) {
        const double at_from = depth_in(solids->bounds[i], from);
        const double at_to = depth_in(solids->bounds[i], to);
        if (at_from <= 0 && at_to <= 0) {
            hidden.end = 0;
        } else if (at_from <= 0) {
            hidden.start = fmax(hidden.start, at_from / (at_from - at_to));
        } else if (at_to <= 0) {
            hidden.end = fmin(hidden.end, at_from / (at_from - at_to));
        }
    }
    return hidden;
}

static int compare_starts(const void *first, const void *second)
{
    const stretch_t *a = first, *b = second;
    return (a->start > b->start) - (a->start < b->start);
}

size_t solids_leave(const solids_t *solids, vector_t from, vector_t to,
                    stretch_t seen[MAX_SOLIDS + 1])
{
    stretch_t hidden[MAX_SOLIDS + 1];
    size_t hidden_count = 0;
    for (size_t solid = 0; solid < solids->count; solid++) {
        hidden[hidden_count] = hidden_by(solids, solid, from, to);
        hidden_count += hidden[hidden_count].start < hidden[hidden_count].end;
    }
    qsort(hidden, hidden_count, sizeof *hidden, compare_starts);
    hidden[hidden_count++] = (stretch_t){ 1, 1 };
    size_t seen_count = 0;
    double reached = 0;
    for (size_t i = 0; i < hidden_count; i++) {
        if (hidden[i].start - reached > SHORTEST_STRETCH) {
            seen[seen_count++] = (stretch_t){ reached, hidden[i].start };
        }
        reached = fmax(reached, hidden[i].end);
    }
    return seen_count;
}
