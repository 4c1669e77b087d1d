#include "input/trace/photo_edges.h"

// As multiples of the picture's longer side: the most that is drawn in all, what a jump to another
// line counts as, the shortest line, and the length at which a line has half its full worth.
#define TOTAL_LENGTH 13.0f
#define JUMP_LENGTH 0.04f
#define LEAST_LENGTH 0.025f
#define HALF_WORTH_LENGTH 0.04f

#define LEAST_WORTH_SHARE 0.2f // of the best line's
#define DRAWN_BONUS 0.6f

typedef struct chain {
    size_t first, count;
    float length_px, worth;
    bool is_closed;
} chain_t;

void photo_edges_free(photo_edges_t *edges)
{
    edgels_free(&edges->edgels);
    free(edges->links);
    free(edges->chains);
    free(edges->was_drawn);
    *edges = (photo_edges_t){ 0 };
}

static const edgel_t *edgel_at(const photo_edges_t *edges, size_t link)
{
    return &edges->edgels.edgels[edges->links[link]];
}

// The free edgel that best goes on from another, from 1, or 0. It looks further to cross a gap.
static uint32_t find_next(const edgels_t *edgels, int width, const edgel_t *from, point_t heading)
{
    uint32_t best = 0;
    float least = INFINITY;
    for (int reach = 1; reach <= EDGEL_MARGIN_PX && best == 0; reach += 2) {
        for (int dy = -reach; dy <= reach; dy++) {
            for (int dx = -reach; dx <= reach; dx++) {
                const uint32_t found = edgels->edgel_of[from->pixel + dy * width + dx];
                if (found == 0) {
                    continue;
                }
                const edgel_t *next = &edgels->edgels[found - 1];
                const point_t step = point_sub(next->at, from->at);
                const float ahead = point_dot(step, heading);
                const float aside = fabsf(point_cross(step, heading));
                const float likeness = fabsf(point_dot(next->along, heading));
                const float cost = ahead + 2 * aside + 3 * (1 - likeness);
                if (ahead > 0 && aside < 0.6f + 0.35f * ahead && likeness > 0.7f && cost < least) {
                    least = cost;
                    best = found;
                }
            }
        }
    }
    return best;
}

// Adds the edgels that follow one. It stops where the edge fades into something much weaker.
static void walk(photo_edges_t *edges, int width, const edgel_t *from, point_t heading)
{
    enum { MOST_WEAK = 6 };
    edgels_t *edgels = &edges->edgels;
    float usual = from->strength;
    size_t weak = 0;
    for (uint32_t next; weak < MOST_WEAK && (next = find_next(edgels, width, from, heading)) > 0;) {
        from = &edgels->edgels[next - 1];
        edgels->edgel_of[from->pixel] = 0;
        edges->links[edges->link_count++] = next - 1;
        heading = point_scale(from->along, point_dot(from->along, heading) < 0 ? -1 : 1);
        weak = from->strength < 0.3f * usual ? weak + 1 : 0;
        usual += 0.02f * (from->strength - usual);
    }
    for (; weak > 0; weak--) {
        const uint32_t last = edges->links[--edges->link_count];
        edgels->edgel_of[edgels->edgels[last].pixel] = last + 1;
    }
}

// The subject is seldom near the picture's edge.
static float prominence(const raster_t *raster, point_t at)
{
    const point_t off = { at.x / (float)raster->width - 0.5f,
                          at.y / (float)raster->height - 0.45f };
    return 1 / (1 + 2.5f * point_dot(off, off));
}

static void judge(const photo_edges_t *edges, chain_t *chain, const raster_t *raster)
{
    const float side_px = (float)raster_side(raster);
    const size_t last = chain->first + chain->count - 1;
    float strength = 0, turning = 0, drawn = 0;
    for (size_t i = chain->first; i < last; i++) {
        const edgel_t *edgel = edgel_at(edges, i), *next = edgel_at(edges, i + 1);
        chain->length_px += point_distance(edgel->at, next->at);
        strength += edgel->strength * prominence(raster, edgel->at);
        turning += fabsf(point_cross(edgel->along, next->along));
        drawn += (float)edges->was_drawn[edgel->pixel];
    }
    const float count = (float)chain->count, length = chain->length_px / side_px;
    if (length * (1 + DRAWN_BONUS * drawn / count) >= LEAST_LENGTH) {
        chain->worth = strength / count * length / (length + HALF_WORTH_LENGTH) /
                       (1 + 3 * turning / count) * (1 + DRAWN_BONUS * drawn / count);
    }
    const float gap_px =
        point_distance(edgel_at(edges, chain->first)->at, edgel_at(edges, last)->at);
    chain->is_closed = gap_px < 3 && chain->length_px > 12;
}

static bool link_from(photo_edges_t *edges, const raster_t *raster, uint32_t seed)
{
    const edgel_t *edgel = &edges->edgels.edgels[seed];
    chain_t chain = { .first = edges->link_count };
    edges->edgels.edgel_of[edgel->pixel] = 0;
    edges->links[edges->link_count++] = seed;
    walk(edges, raster->width, edgel, edgel->along);
    for (size_t i = chain.first, k = edges->link_count - 1; i < k; i++, k--) {
        const uint32_t link = edges->links[i];
        edges->links[i] = edges->links[k];
        edges->links[k] = link;
    }
    walk(edges, raster->width, edgel, point_scale(edgel->along, -1));
    chain.count = edges->link_count - chain.first;
    judge(edges, &chain, raster);
    if (chain.worth == 0) {
        return true;
    }
    // Edgels that were passed over would make a second line beside this one.
    for (size_t i = chain.first; i < edges->link_count; i++) {
        uint32_t *own = &edges->edgels.edgel_of[edgel_at(edges, i)->pixel];
        own[-1] = own[1] = own[-raster->width] = own[raster->width] = 0;
    }
    if (!ARRAY_RESERVE(edges->chains, edges->chain_capacity, edges->chain_count + 1)) {
        return false;
    }
    edges->chains[edges->chain_count++] = chain;
    return true;
}

static int by_falling_worth(const void *first, const void *second)
{
    const chain_t *a = first, *b = second;
    if (a->worth != b->worth) {
        return a->worth > b->worth ? -1 : 1;
    }
    return a->first < b->first ? -1 : 1;
}

static int vividness(rgba_t c)
{
    return c.a + int_max(c.r, int_max(c.g, c.b)) - int_min(c.r, int_min(c.g, c.b));
}

// The mean colour along the more vivid side.
static rgba_t ink_of(const photo_edges_t *edges, const raster_t *raster, const chain_t *chain)
{
    rgba_sum_t sum = { 0 };
    for (size_t i = 0; i < chain->count; i++) {
        const edgel_t *edgel = edgel_at(edges, chain->first + i);
        const point_t aside = point_scale((point_t){ edgel->along.y, -edgel->along.x }, 3.5f);
        const point_t left = point_add(edgel->at, aside), right = point_sub(edgel->at, aside);
        const rgba_t a = raster_at(raster, (int)left.x, (int)left.y);
        const rgba_t b = raster_at(raster, (int)right.x, (int)right.y);
        rgba_sum_add(&sum, vividness(a) > vividness(b) ? a : b);
    }
    return rgba_sum_mean(&sum);
}

static void draw(photo_edges_t *edges, const raster_t *raster, const chain_t *chain, paths_t *paths)
{
    const rgba_t ink = ink_of(edges, raster, chain);
    const size_t last = chain->first + chain->count - 1;
    for (size_t i = chain->first; i <= last; i++) {
        const edgel_t *edgel = edgel_at(edges, i);
        paths_add_point(paths, edgel->at, ink);
        for (int dy = -2; dy <= 2; dy++) {
            memset(&edges->was_drawn[edgel->pixel + dy * raster->width - 2], 1, 5);
        }
    }
    paths_smooth(paths, 4, chain->is_closed);
    const path_t path = { .kind = chain->is_closed ? PATH_CLOSED : PATH_OPEN,
                          .ends = { edgel_at(edges, chain->first)->at, edgel_at(edges, last)->at },
                          .noise_px = 0.3f,
                          .blunt_px = 1 };
    paths_finish(paths, path);
}

bool photo_edges_find(photo_edges_t *edges, const raster_t *raster, bool follows, paths_t *paths)
{
    const size_t area = raster_area(raster);
    const edgels_t *edgels = &edges->edgels;
    if (!edgels_find(&edges->edgels, raster) ||
        !ARRAY_RESERVE(edges->links, edges->link_capacity, edgels->count) ||
        !ARRAY_RESERVE(edges->was_drawn, edges->was_drawn_capacity, area)) {
        return false;
    }
    if (!follows || edges->was_drawn_count != area) {
        memset(edges->was_drawn, 0, area);
    }
    edges->was_drawn_count = area;
    edges->link_count = edges->chain_count = 0;
    for (uint32_t seed = 0; seed < edgels->count; seed++) {
        if (edgels->edgel_of[edgels->edgels[seed].pixel] > 0 && !link_from(edges, raster, seed)) {
            return false;
        }
    }
    if (edges->chain_count > 0) {
        qsort(edges->chains, edges->chain_count, sizeof(chain_t), by_falling_worth);
    }
    memset(edges->was_drawn, 0, area);
    float length = 0;
    for (size_t i = 0; i < edges->chain_count && length < TOTAL_LENGTH; i++) {
        const chain_t *chain = &edges->chains[i];
        if (chain->worth >= LEAST_WORTH_SHARE * edges->chains[0].worth) {
            draw(edges, raster, chain, paths);
            length += chain->length_px / (float)raster_side(raster) + JUMP_LENGTH;
        }
    }
    return !paths->failed;
}
