#include "input/model/sides.h"

#include <stdlib.h>

// About a second's work. Seams that are left after that are drawn as borders.
enum { MAX_STEPS = 100000000 };

// Ends are sorted along this. No seam is likely to lie square to it.
static const vertex_t SWEEP = { 0.7247f, 0.5410f, 0.4268f };

typedef struct {
    float along;
    uint32_t vertex;
    vertex_t at;
} end_t;

typedef struct {
    const mesh_t *mesh;
    uint32_t *stand_in; // for each vertex, the one that takes its place + 1; 0 if it is no end
    end_t *ends, *cuts;
    size_t end_count, steps;
} mender_t;

bool sides_add(sides_t *sides, side_t side)
{
    if (!ARRAY_RESERVE(sides->items, sides->capacity, sides->count + 1)) {
        return false;
    }
    sides->items[sides->count++] = side;
    return true;
}

static int by_along(const void *a, const void *b)
{
    const end_t *first = a, *second = b;
    if (first->along != second->along) {
        return first->along < second->along ? -1 : 1;
    }
    return (first->vertex > second->vertex) - (first->vertex < second->vertex);
}

static void add_end(mender_t *mender, uint32_t vertex)
{
    if (mender->stand_in[vertex] == 0) {
        const vertex_t at = mender->mesh->vertices[vertex];
        mender->stand_in[vertex] = vertex + 1;
        mender->ends[mender->end_count++] = (end_t){ vertex_dot(at, SWEEP), vertex, at };
    }
}

// Among the first `count` ends.
static const end_t *find_twin(mender_t *mender, const end_t *end, size_t count)
{
    for (size_t i = count; i > 0 && mender->steps < MAX_STEPS; i--, mender->steps++) {
        const end_t *other = &mender->ends[i - 1];
        if (end->along - other->along > SEAM_WIDTH) {
            break;
        }
        if (vertex_length(vertex_sub(end->at, other->at)) <= SEAM_WIDTH) {
            return other;
        }
    }
    return NULL;
}

static void join_twins(mender_t *mender)
{
    size_t kept = 0;
    for (size_t i = 0; i < mender->end_count; i++) {
        const end_t end = mender->ends[i];
        const end_t *twin = find_twin(mender, &end, kept);
        if (twin) {
            mender->stand_in[end.vertex] = twin->vertex + 1;
        } else {
            mender->ends[kept++] = end;
        }
    }
    mender->end_count = kept;
}

static size_t first_end_from(const mender_t *mender, float along)
{
    size_t low = 0, high = mender->end_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (mender->ends[middle].along < along) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Lists the ends that lie on the side, in their order along it.
static size_t find_cuts(mender_t *mender, const side_t *side)
{
    const vertex_t from = mender->mesh->vertices[side->from], to = mender->mesh->vertices[side->to];
    const vertex_t way = vertex_unit(vertex_sub(to, from));
    const float length = vertex_length(vertex_sub(to, from));
    const float low = fminf(vertex_dot(from, SWEEP), vertex_dot(to, SWEEP)) - SEAM_WIDTH;
    const float high = fmaxf(vertex_dot(from, SWEEP), vertex_dot(to, SWEEP)) + SEAM_WIDTH;
    const size_t last = first_end_from(mender, high);
    size_t count = 0;
    for (size_t i = first_end_from(mender, low); i < last && mender->steps < MAX_STEPS; i++) {
        const end_t *end = &mender->ends[i];
        const vertex_t offset = vertex_sub(end->at, from), off = vertex_cross(offset, way);
        const float along = vertex_dot(offset, way);
        mender->steps++;
        if (vertex_dot(off, off) <= SEAM_WIDTH * SEAM_WIDTH && along > 0 && along < length &&
            end->vertex != side->from && end->vertex != side->to) {
            mender->cuts[count++] = (end_t){ .along = along, .vertex = end->vertex };
            mender->steps += 100; // which bounds the memory too
        }
    }
    qsort(mender->cuts, count, sizeof(end_t), by_along);
    return count;
}

static bool add_mended(mender_t *mender, side_t side, sides_t *mended)
{
    side.from = mender->stand_in[side.from] - 1;
    side.to = mender->stand_in[side.to] - 1;
    if (side.from == side.to) {
        return true;
    }
    const size_t count = find_cuts(mender, &side);
    for (size_t i = 0; i < count; i++) {
        side_t part = side;
        part.to = side.from = mender->cuts[i].vertex;
        if (!sides_add(mended, part)) {
            return false;
        }
    }
    return sides_add(mended, side);
}

static bool mend(mender_t *mender, const sides_t *lone, sides_t *mended)
{
    for (size_t i = 0; i < lone->count; i++) {
        add_end(mender, lone->items[i].from);
        add_end(mender, lone->items[i].to);
    }
    qsort(mender->ends, mender->end_count, sizeof(end_t), by_along);
    join_twins(mender);
    for (size_t i = 0; i < lone->count; i++) {
        if (!add_mended(mender, lone->items[i], mended)) {
            return false;
        }
    }
    return true;
}

bool sides_mend(const sides_t *lone, const mesh_t *mesh, sides_t *mended)
{
    mender_t mender = { .mesh = mesh,
                        .stand_in = calloc(mesh->vertex_count + 1, sizeof(uint32_t)),
                        .ends = calloc(2 * lone->count + 1, sizeof(end_t)),
                        .cuts = calloc(2 * lone->count + 1, sizeof(end_t)) };
    const bool done = mender.stand_in && mender.ends && mender.cuts && mend(&mender, lone, mended);
    free(mender.stand_in);
    free(mender.ends);
    free(mender.cuts);
    return done;
}
