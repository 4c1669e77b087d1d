// Each contour first grows by a tiny amount of its own, and each corner moves by far less. Shapes
// that abutted then overlap, and no edge lies along another or ends on it, so edges only ever
// cross. Counting the layers of ink beside an edge tells which of its pieces are outline.
#include "input/text/helper/merge.h"

#include <glib.h>

#include "vector/box.h"

// In ems.
static const float LEAST_GROWTH = 6e-4f, GROWTH_SPREAD = 2e-4f, STRAIGHT = 3e-4f, SPECK = 4e-3f;

static const double JITTER = 1e-7;

enum { NO_NODE = -1 };

// Finer than a point_t, which would lose the jitter.
typedef struct {
    double x, y;
} spot_t;

// A corner or a crossing. The first nodes are the starts of the edges, with the same numbers.
typedef struct {
    point_t at;
    int next; // along the outline
} node_t;

typedef struct {
    spot_t from, to;
    int next; // the edge that follows, which is an earlier one at the end of a contour
} edge_t;

typedef struct {
    int edge, node;
    double share; // of the way along the edge
    int layers;   // of ink that the edge enters here: 1 or -1
} cut_t;

typedef struct {
    edge_t *edges;
    int edge_count;
    GArray *nodes, *cuts;
    GRand *random;
} merger_t;

static node_t *node_at(const merger_t *merger, int index)
{
    return &g_array_index(merger->nodes, node_t, index);
}

static point_t outward(const segment_t *edge)
{
    const point_t along = point_direction(edge->from, edge->to);
    return (point_t){ along.y, -along.x };
}

static void add_grown_contour(merger_t *merger, const segment_t *contour, int count, float growth)
{
    const int first = merger->edge_count;
    for (int i = 0; i < count; i++) {
        const int earlier = (i + count - 1) % count;
        const point_t before = outward(&contour[earlier]), after = outward(&contour[i]);
        const float mitre = growth / fmaxf(1 + point_dot(before, after), 0.25f);
        const point_t at = point_add(contour[i].from, point_scale(point_add(before, after), mitre));
        spot_t spot = { at.x, at.y };
        spot.x += JITTER * g_rand_double(merger->random);
        spot.y += JITTER * g_rand_double(merger->random);
        merger->edges[first + i].from = spot;
        merger->edges[first + earlier].to = spot;
        merger->edges[first + earlier].next = first + i;
        g_array_append_vals(merger->nodes, &(node_t){ at, NO_NODE }, 1);
    }
    merger->edge_count += count;
}

static void add_grown_contours(merger_t *merger, const display_list_t *contours)
{
    const float golden_ratio = 0.618034f; // its multiples keep furthest apart
    float share = 0;
    for (size_t first = 0, count; first < contours->count; first += count) {
        count = contour_length(contours, first);
        // Fonts mark places with contours of one or two points, which hold no ink.
        if (count > 2) {
            share = fmodf(share + golden_ratio, 1);
            add_grown_contour(merger, &contours->segments[first], (int)count,
                              LEAST_GROWTH + share * GROWTH_SPREAD);
        }
    }
}

// Positive on the left of the edge.
static double side_of(const edge_t *edge, spot_t spot)
{
    return (edge->to.x - edge->from.x) * (spot.y - edge->from.y) -
           (edge->to.y - edge->from.y) * (spot.x - edge->from.x);
}

static spot_t spot_along(const edge_t *edge, double share)
{
    return (spot_t){ edge->from.x + share * (edge->to.x - edge->from.x),
                     edge->from.y + share * (edge->to.y - edge->from.y) };
}

// Whether the ends of `edge` are on both sides of `other`.
static bool straddles(const edge_t *edge, const edge_t *other, cut_t *cut)
{
    const double from = side_of(other, edge->from);
    const double to = side_of(other, edge->to);
    if ((from > 0) == (to > 0)) {
        return false;
    }
    cut->share = from / (from - to);
    cut->layers = to > 0 ? 1 : -1;
    return true;
}

static int by_edge_and_share(const void *a, const void *b)
{
    const cut_t *first = a, *second = b;
    if (first->edge != second->edge) {
        return first->edge - second->edge;
    }
    return (first->share > second->share) - (first->share < second->share);
}

static void find_cuts(merger_t *merger)
{
    for (int i = 0; i < merger->edge_count; i++) {
        const edge_t *edge = &merger->edges[i];
        for (int k = 0; k < i; k++) {
            const edge_t *other = &merger->edges[k];
            const int node = (int)merger->nodes->len;
            cut_t cuts[] = { { .edge = i, .node = node }, { .edge = k, .node = node } };
            if (edge->next != k && other->next != i && straddles(edge, other, &cuts[0]) &&
                straddles(other, edge, &cuts[1])) {
                const spot_t spot = spot_along(edge, cuts[0].share);
                const point_t at = { (float)spot.x, (float)spot.y };
                g_array_append_vals(merger->nodes, &(node_t){ at, NO_NODE }, 1);
                g_array_append_vals(merger->cuts, cuts, 2);
            }
        }
    }
    g_array_sort(merger->cuts, by_edge_and_share);
}

// The winding number just to the right of an edge, `share` of the way along it.
static int layers_beside(const merger_t *merger, const edge_t *edge, double share)
{
    // A ray to the right starts on the edge, and so on its right only if the edge rises.
    const spot_t spot = spot_along(edge, share);
    int layers = edge->to.y > edge->from.y ? 0 : -1;
    for (int i = 0; i < merger->edge_count; i++) {
        const edge_t *other = &merger->edges[i];
        const bool rises = other->to.y > spot.y;
        const bool is_level_with_it = other != edge && rises != (other->from.y > spot.y);
        if (is_level_with_it && rises == (side_of(other, spot) > 0)) {
            layers += rises ? 1 : -1;
        }
    }
    return layers;
}

// The left of a piece has one layer more than its right. Ink is any number of them but none.
static void link_if_outline(const merger_t *merger, int from, int to, int layers_on_right)
{
    if (layers_on_right == 0) {
        node_at(merger, from)->next = to;
    } else if (layers_on_right == -1) {
        node_at(merger, to)->next = from;
    }
}

static void link_outline(merger_t *merger)
{
    const cut_t end = { .edge = merger->edge_count };
    g_array_append_val(merger->cuts, end);
    const cut_t *cut = &g_array_index(merger->cuts, cut_t, 0);
    int layers = 0;
    for (int i = 0; i < merger->edge_count; i++) {
        const edge_t *edge = &merger->edges[i];
        if (i == 0 || edge[-1].next != i) {
            layers = layers_beside(merger, edge, cut->edge == i ? cut->share / 2 : 0.5);
        }
        int from = i;
        for (; cut->edge == i; cut++) {
            link_if_outline(merger, from, cut->node, layers);
            layers += cut->layers;
            from = cut->node;
        }
        link_if_outline(merger, from, edge->next, layers);
    }
}

static bool is_straight(const point_t *points, size_t from, size_t to)
{
    for (size_t i = from + 1; i < to; i++) {
        if (point_segment_distance(points[i], points[from], points[to]) > STRAIGHT) {
            return false;
        }
    }
    return true;
}

// Follows the outline from a node and unlinks it. Leaves out the steps that growing made.
static void take_loop(const merger_t *merger, int start, pen_t pen, display_list_t *lines)
{
    g_autoptr(GArray) loop = g_array_new(false, false, sizeof(point_t));
    box_t bounds = box_empty();
    for (int index = start; index != NO_NODE;) {
        node_t *node = node_at(merger, index);
        g_array_append_val(loop, node->at);
        box_include(&bounds, node->at);
        index = node->next;
        node->next = NO_NODE;
    }
    if (box_longer_side(bounds) < SPECK) {
        return;
    }
    const point_t *points = &g_array_index(loop, point_t, 0);
    for (size_t from = 0, to = 1; to < loop->len; to++) {
        if (to + 1 == loop->len || !is_straight(points, from, to + 1)) {
            display_list_add_line(lines, points[from], points[to], pen);
            from = to;
        }
    }
}

// The lowest and leftmost node of a loop, which is a true corner.
static int corner_of_loop(const merger_t *merger, int start)
{
    int corner = start, index = start;
    for (guint steps = 0; steps < merger->nodes->len; steps++) {
        index = node_at(merger, index)->next;
        if (index == start || index == NO_NODE) {
            break;
        }
        const point_t step = point_sub(node_at(merger, index)->at, node_at(merger, corner)->at);
        corner = step.x + step.y < 0 ? index : corner;
    }
    return corner;
}

void merge_contours(const display_list_t *contours, display_list_t *lines)
{
    edge_t *edges = g_new0(edge_t, contours->count);
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(node_t));
    g_autoptr(GArray) cuts = g_array_new(false, false, sizeof(cut_t));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    merger_t merger = { .edges = edges, .nodes = nodes, .cuts = cuts, .random = random };
    add_grown_contours(&merger, contours);
    find_cuts(&merger);
    link_outline(&merger);
    for (int i = 0; i < (int)nodes->len; i++) {
        if (node_at(&merger, i)->next != NO_NODE) {
            take_loop(&merger, corner_of_loop(&merger, i), contours->segments[0].pen, lines);
        }
    }
    g_free(edges);
}
