#include "input/trace/centres.h"

typedef struct {
    skeleton_t *skeleton;
    const pens_t *pens;
    const regions_t *regions;
    paths_t *paths;
} tracing_t;

static rgba_t ink_at(const regions_t *regions, int cell)
{
    // A line that is cut out of a shape has no colour of its own.
    const int label = regions->labels[cell] % LABEL_PEN;
    const rgba_t colour = regions->palette.paints[label].colour;
    const bool is_cut_out = regions_is_ground(regions, label) && colour.a < UINT8_MAX;
    return is_cut_out ? (rgba_t){ .a = UINT8_MAX } : colour;
}

static float radius_at(const tracing_t *tracing, int cell)
{
    return (float)tracing->pens->depths[cell] / DEPTH_PER_PX + 0.25f;
}

static int label_at(const regions_t *regions, point_t p)
{
    const int x = int_clamp((int)floorf(p.x), -1, regions->raster->width);
    const int y = int_clamp((int)floorf(p.y), -1, regions->raster->height);
    return regions->labels[regions_cell(regions, x, y)];
}

// How far the ink goes from the middle of a cell, by steps across or down. It gives up at `most`.
static float ink_reach(const regions_t *regions, int cell, int step, float most)
{
    int steps = 0;
    for (; (float)steps < most && regions->labels[cell + step] & LABEL_PEN; steps++) {
        cell += step;
    }
    return (float)steps + 0.5f + regions_crossing(regions, cell, step);
}

// Half way between a line's two edges, if they are where they should be.
static point_t centre_of(const tracing_t *tracing, int cell, point_t heading)
{
    const regions_t *regions = tracing->regions;
    const bool is_upright = fabsf(heading.y) > fabsf(heading.x);
    const int step = is_upright ? 1 : regions->stride;
    const float radius_px = radius_at(tracing, cell), most_px = 1.6f * radius_px + 1.5f;
    const float forth = ink_reach(regions, cell, step, most_px);
    const float back = ink_reach(regions, cell, -step, most_px);
    const float shift = fmaxf(forth, back) < most_px ? (forth - back) / 2 : 0;
    const point_t middle = regions_middle(regions, cell);
    return point_add(middle, is_upright ? (point_t){ shift, 0 } : (point_t){ 0, shift });
}

// How far a pen's ink goes one way from a point, up to `most_px`.
static float ink_ahead(const regions_t *regions, point_t from, point_t heading, float most_px)
{
    float reach_px = 0;
    while (reach_px < most_px &&
           label_at(regions, point_add(from, point_scale(heading, reach_px))) & LABEL_PEN) {
        reach_px += 0.25f;
    }
    return reach_px;
}

static float ink_width(const regions_t *regions, point_t at, point_t heading, float most_px)
{
    return ink_ahead(regions, at, (point_t){ -heading.y, heading.x }, most_px) +
           ink_ahead(regions, at, (point_t){ heading.y, -heading.x }, most_px);
}

// Where the pen was lifted, going on from a point in its line.
static point_t tip_from(const regions_t *regions, point_t from, point_t heading, float radius_px)
{
    const float most_px = 5 * radius_px + 3, reach_px = ink_ahead(regions, from, heading, most_px);
    const point_t edge = point_add(from, point_scale(heading, reach_px));
    const int beyond = label_at(regions, edge);
    if (beyond == LABEL_OUTSIDE || beyond == label_at(regions, from) % LABEL_PEN) {
        return edge;
    }
    // A round end narrows, and the pen stopped short of it.
    const point_t near_edge = point_sub(edge, point_scale(heading, 0.25f * radius_px + 0.4f));
    const bool is_round = ink_width(regions, near_edge, heading, most_px) <
                          0.87f * ink_width(regions, from, heading, most_px);
    const float short_px = is_round ? 0.7f * radius_px : 0.25f;
    return point_add(from, point_scale(heading, fmaxf(0, reach_px - short_px)));
}

static point_t place_of(const node_t *node)
{
    return point_scale(node->sum, 1 / (float)node->members);
}

// `points` run inwards from the end, by `step`.
static point_t find_end(const tracing_t *tracing, const node_t *node, const path_point_t *points,
                        int step, int count, float radius_px, point_t other_end)
{
    if (node->degree != 1) {
        return place_of(node);
    }
    const int inner = int_min(count - 1, 3 + (int)(2 * radius_px));
    point_t heading = point_direction(points[inner * step].at, points[0].at);
    if (inner < 2) {
        heading = point_direction(other_end, place_of(node));
    }
    return tip_from(tracing->regions, points[0].at, heading, radius_px);
}

static float usual_radius(const tracing_t *tracing, const int *cells, int count)
{
    float sum_px = 0;
    for (int i = 0; i < count; i++) {
        sum_px += radius_at(tracing, cells[i]);
    }
    return sum_px / (float)count;
}

// Near a junction or a square end, the skeleton bends away from the line.
static int cells_to_skip(const node_t *node, float radius_px, int count)
{
    float bent_px = 1.2f * node->radius_px + 0.5f;
    if (node->degree < 3) {
        bent_px = node->degree == 1 ? radius_px : 0.5f * radius_px + 1;
    }
    return int_min((int)bent_px, (count - 1) / 3);
}

static const node_t *node_at(const tracing_t *tracing, const branch_t *branch, int end)
{
    return skeleton_root(tracing->skeleton, branch->nodes[end]);
}

// Adds the points of a branch, from its end `from`. Gives its usual radius.
static float add_branch(const tracing_t *tracing, const branch_t *branch, int from)
{
    const regions_t *regions = tracing->regions;
    const int *cells = &tracing->skeleton->cells.at[branch->first], count = (int)branch->count;
    const float radius_px = usual_radius(tracing, cells, count);
    const bool is_plain_ring =
        cells[0] == cells[count - 1] && node_at(tracing, branch, 0)->degree == 2;
    int first = 0, last = count - 2;
    if (!is_plain_ring) {
        first = cells_to_skip(node_at(tracing, branch, 0), radius_px, count);
        last = count - 1 - cells_to_skip(node_at(tracing, branch, 1), radius_px, count);
    }
    const int reach = 2 + (int)(radius_px / 2);
    for (int k = first; k <= last; k++) {
        const int i = from == 0 ? k : first + last - k;
        const point_t heading =
            point_sub(regions_middle(regions, cells[int_min(i + reach, count - 1)]),
                      regions_middle(regions, cells[int_max(i - reach, 0)]));
        paths_add_point(tracing->paths, centre_of(tracing, cells[i], heading),
                        ink_at(regions, cells[i]));
    }
    return radius_px;
}

// Goes on through each node that has only two branches left.
static void follow_line(const tracing_t *tracing, branch_t *branch, int from)
{
    paths_t *paths = tracing->paths;
    const node_t *start = node_at(tracing, branch, from), *end = start;
    float radius_sum_px = 0, cell_count = 0;
    while (!branch->is_gone) {
        branch->is_gone = true;
        radius_sum_px += add_branch(tracing, branch, from) * (float)branch->count;
        cell_count += (float)branch->count;
        end = node_at(tracing, branch, 1 - from);
        if (end->degree == 2) {
            branch_t *all = tracing->skeleton->branches;
            branch = &all[end->branches[&all[end->branches[0]] == branch]];
            from = node_at(tracing, branch, 0) == end ? 0 : 1;
        }
    }
    if (paths->failed) {
        return;
    }
    const bool is_ring = start->degree == 2;
    const float radius_px = radius_sum_px / cell_count, zoom = (float)tracing->regions->zoom;
    paths_smooth(paths, 2, is_ring);
    path_t path = { .kind = is_ring ? PATH_CLOSED : PATH_OPEN,
                    .noise_px = 0.17f + 0.05f * radius_px + 0.06f * zoom,
                    .waver_px =
                        (tracing->regions->palette.quality.is_aliased ? 0.55f : 0.3f) * zoom,
                    .blunt_px = 1 + zoom / 2 + radius_px };
    const path_point_t *points = &paths->points[paths->next_first];
    const int count = (int)(paths->point_count - paths->next_first);
    path.ends[0] = find_end(tracing, start, points, 1, count, radius_px, place_of(end));
    path.ends[1] =
        find_end(tracing, end, points + count - 1, -1, count, radius_px, place_of(start));
    paths_finish(paths, path);
}

static void add_dot(const tracing_t *tracing, int cell)
{
    const point_t at = { centre_of(tracing, cell, (point_t){ 0, 1 }).x,
                         centre_of(tracing, cell, (point_t){ 1, 0 }).y };
    paths_add_point(tracing->paths, at, ink_at(tracing->regions, cell));
    paths_finish(tracing->paths, (path_t){ .kind = PATH_EXACT });
}

// Whether a branch is all that thinning left of a dot.
static bool is_dot(const tracing_t *tracing, const branch_t *branch)
{
    const int middle = tracing->skeleton->cells.at[branch->first + branch->count / 2];
    return node_at(tracing, branch, 0)->degree == 1 && node_at(tracing, branch, 1)->degree == 1 &&
           (float)branch->count <= 1.5f + 0.9f * radius_at(tracing, middle);
}

void centres_follow(skeleton_t *skeleton, const pens_t *pens, const regions_t *regions,
                    paths_t *paths)
{
    const tracing_t tracing = { skeleton, pens, regions, paths };
    // Once all that starts at an end or a junction has been followed, only rings are left.
    for (int takes_rings = 0; takes_rings <= 1; takes_rings++) {
        for (size_t i = 0; i < skeleton->branch_count; i++) {
            branch_t *branch = &skeleton->branches[i];
            const int from = node_at(&tracing, branch, 0)->degree == 2;
            if (branch->is_gone || (!takes_rings && node_at(&tracing, branch, from)->degree == 2)) {
                continue;
            }
            if (is_dot(&tracing, branch)) {
                branch->is_gone = true;
                add_dot(&tracing, skeleton->cells.at[branch->first + branch->count / 2]);
            } else {
                follow_line(&tracing, branch, from);
            }
        }
    }
    for (size_t i = 0; i < skeleton->node_count; i++) {
        if (skeleton->nodes[i].parent == i && skeleton->nodes[i].degree == 0) {
            add_dot(&tracing, skeleton->nodes[i].cell);
        }
    }
}
