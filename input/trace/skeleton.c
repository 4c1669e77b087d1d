#include "input/trace/skeleton.h"

// The marks.
enum { OFF, ON, PASSED, NODE, QUEUED };

void skeleton_free(skeleton_t *skeleton)
{
    free(skeleton->nodes);
    free(skeleton->branches);
    free(skeleton->cells.at);
    *skeleton = (skeleton_t){ 0 };
}

// A bit for each neighbour that is on, clockwise from the east.
static unsigned neighbours_of(const regions_t *regions, int cell)
{
    unsigned bits = 0;
    for (int way = 0; way < 8; way++) {
        bits |= (unsigned)(regions->marks[cell + regions->around[way]] != OFF) << way;
    }
    return bits;
}

static unsigned turned(unsigned bits, int ways)
{
    return (bits >> ways | bits << (8 - ways)) & 0xff;
}

enum { STRAIGHT_WAYS = 0x55, DIAGONAL_WAYS = 0xaa };

// Whether taking the pixel away would neither part its neighbours nor make a hole.
static bool is_simple(unsigned bits)
{
    return __builtin_popcount(~bits & (turned(bits, 1) | turned(bits, 2)) & STRAIGHT_WAYS) == 1;
}

// Guo and Hall's test. Passes take turns between two opposite sides.
static bool can_peel(unsigned bits, int pass)
{
    const unsigned pairs = bits | turned(bits, 1);
    const int count = int_min(__builtin_popcount(pairs & STRAIGHT_WAYS),
                              __builtin_popcount(pairs & DIAGONAL_WAYS));
    const unsigned side = turned(bits, pass % 2 * 4);
    const bool is_sheltered = side & 1 && (side & 0xc0 || !(side & 2));
    return is_simple(bits) && count >= 2 && count <= 3 && !is_sheltered;
}

// Only pixels on the rim are looked at, and they leave it once two passes have changed nothing.
static void thin(const cells_t *cells, regions_t *regions, cells_t *peeled)
{
    uint8_t *marks = regions->marks;
    cells_t *rim = &regions->queue;
    rim->count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (neighbours_of(regions, cells->at[i]) != 0xff) {
            marks[cells->at[i]] = QUEUED;
            cells_add(rim, cells->at[i]);
        }
    }
    for (int pass = 0; rim->count > 0 && !peeled->failed; pass++) {
        size_t kept = 0;
        peeled->count = 0;
        for (size_t i = 0; i < rim->count; i++) {
            const int cell = rim->at[i];
            if (can_peel(neighbours_of(regions, cell), pass)) {
                cells_add(peeled, cell);
            } else if (marks[cell] == QUEUED) {
                marks[cell] = PASSED;
                rim->at[kept++] = cell;
            } else {
                marks[cell] = ON;
            }
        }
        rim->count = kept;
        for (size_t i = 0; i < peeled->count; i++) {
            marks[peeled->at[i]] = OFF;
        }
        for (size_t i = 0; i < peeled->count * 8; i++) {
            const int other = peeled->at[i / 8] + regions->around[i % 8];
            if (marks[other] == ON) {
                cells_add(rim, other);
            }
            marks[other] = marks[other] == OFF ? OFF : QUEUED;
        }
    }
}

// The neighbours that a pixel is linked to. A diagonal counts only if there is no way round it.
static unsigned links_of(const regions_t *regions, int cell)
{
    const unsigned bits = neighbours_of(regions, cell);
    return bits & ~((turned(bits, 1) | turned(bits, 7)) & DIAGONAL_WAYS);
}

static bool add_node(skeleton_t *skeleton, const pens_t *pens, regions_t *regions, int cell)
{
    if (!ARRAY_RESERVE(skeleton->nodes, skeleton->node_capacity, skeleton->node_count + 1)) {
        return false;
    }
    regions->marks[cell] = NODE;
    skeleton->nodes[skeleton->node_count] = (node_t){
        .cell = cell,
        .parent = skeleton->node_count,
        .sum = regions_middle(regions, cell),
        .members = 1,
        .radius_px = (float)pens->depths[cell] / DEPTH_PER_PX + 0.25f,
    };
    skeleton->node_count++;
    return true;
}

static int by_value(const void *first, const void *second)
{
    return *(const int *)first - *(const int *)second;
}

// The first `sorted` nodes are in the order of their cells. A ring comes back to its own node.
static bool follow_branch(skeleton_t *skeleton, regions_t *regions, size_t node, int way,
                          size_t sorted)
{
    const int start = skeleton->nodes[node].cell;
    int cell = start + regions->around[way];
    if (regions->marks[cell] == PASSED || (regions->marks[cell] == NODE && cell < start)) {
        return true;
    }
    branch_t branch = { .nodes = { node, node }, .first = skeleton->cells.count };
    cells_add(&skeleton->cells, start);
    while (regions->marks[cell] != NODE) {
        regions->marks[cell] = PASSED;
        cells_add(&skeleton->cells, cell);
        way = __builtin_ctz(links_of(regions, cell) & ~(1U << (way + 4) % 8));
        cell += regions->around[way];
    }
    cells_add(&skeleton->cells, cell);
    // A node starts with its cell.
    const node_t *end = bsearch(&cell, skeleton->nodes, sorted, sizeof(node_t), by_value);
    branch.nodes[1] = end ? (size_t)(end - skeleton->nodes) : node;
    branch.count = skeleton->cells.count - branch.first;
    if (!ARRAY_RESERVE(skeleton->branches, skeleton->branch_capacity, skeleton->branch_count + 1)) {
        return false;
    }
    skeleton->branches[skeleton->branch_count++] = branch;
    skeleton->nodes[branch.nodes[0]].degree++;
    skeleton->nodes[branch.nodes[1]].degree++;
    return !skeleton->cells.failed;
}

static bool follow_node(skeleton_t *skeleton, regions_t *regions, size_t node, size_t sorted)
{
    const unsigned links = links_of(regions, skeleton->nodes[node].cell);
    for (int way = 0; way < 8; way++) {
        if (links >> way & 1 && !follow_branch(skeleton, regions, node, way, sorted)) {
            return false;
        }
    }
    return true;
}

static bool find_branches(skeleton_t *skeleton, const pens_t *pens, regions_t *regions)
{
    const cells_t *cells = &pens->cells;
    bool has_room = true;
    for (size_t i = 0; has_room && i < cells->count; i++) {
        if (__builtin_popcount(links_of(regions, cells->at[i])) != 2) {
            has_room = add_node(skeleton, pens, regions, cells->at[i]);
        }
    }
    const size_t sorted = skeleton->node_count;
    for (size_t node = 0; has_room && node < sorted; node++) {
        has_room = follow_node(skeleton, regions, node, sorted);
    }
    for (size_t i = 0; has_room && i < cells->count; i++) {
        if (regions->marks[cells->at[i]] == ON) {
            has_room = add_node(skeleton, pens, regions, cells->at[i]) &&
                       follow_node(skeleton, regions, skeleton->node_count - 1, sorted);
        }
    }
    return has_room;
}

node_t *skeleton_root(const skeleton_t *skeleton, size_t node)
{
    while (skeleton->nodes[node].parent != node) {
        node = skeleton->nodes[node].parent;
    }
    return &skeleton->nodes[node];
}

static float branch_length(const skeleton_t *skeleton, const regions_t *regions,
                           const branch_t *branch)
{
    const int *cells = &skeleton->cells.at[branch->first];
    const point_t middle = regions_middle(regions, cells[branch->count / 2]);
    const float bent_px = point_distance(regions_middle(regions, cells[0]), middle) +
                          point_distance(middle, regions_middle(regions, cells[branch->count - 1]));
    return fmaxf(bent_px, 0.7f * (float)(branch->count - 1));
}

// A spur ends within the ink round its junction, as the corner of a square end does.
static bool is_spur(const node_t *tip, const node_t *base, float length_px, int zoom)
{
    // A real stub, such as the bar of a "t", keeps its width.
    const float reach = tip->radius_px >= 0.62f * base->radius_px ? 1.55f : 1.75f;
    return tip->degree == 1 && base->degree >= 3 &&
           length_px + tip->radius_px < reach * base->radius_px + 0.6f * (float)zoom;
}

static void prune(skeleton_t *skeleton, const regions_t *regions)
{
    // All are judged before any goes, so that both prongs of a fork do.
    for (size_t i = 0; i < skeleton->branch_count; i++) {
        branch_t *branch = &skeleton->branches[i];
        const node_t *a = &skeleton->nodes[branch->nodes[0]],
                     *b = &skeleton->nodes[branch->nodes[1]];
        const float length_px = branch_length(skeleton, regions, branch);
        branch->is_gone =
            is_spur(a, b, length_px, regions->zoom) || is_spur(b, a, length_px, regions->zoom);
    }
    for (size_t i = 0; i < skeleton->branch_count; i++) {
        const branch_t *branch = &skeleton->branches[i];
        node_t *a = &skeleton->nodes[branch->nodes[0]], *b = &skeleton->nodes[branch->nodes[1]];
        if (branch->is_gone) {
            // The tip becomes a part of its base, so that it is not taken for a dot.
            node_t *tip = __builtin_popcount(links_of(regions, a->cell)) == 1 ? a : b;
            node_t *base = tip == a ? b : a;
            tip->parent = base->parent;
            base->degree--;
        }
    }
}

// Thinning makes two junctions of a crossing, with a short branch between them.
static void merge_junctions(skeleton_t *skeleton, const regions_t *regions)
{
    for (size_t i = 0; i < skeleton->branch_count; i++) {
        branch_t *branch = &skeleton->branches[i];
        node_t *a = skeleton_root(skeleton, branch->nodes[0]);
        node_t *b = skeleton_root(skeleton, branch->nodes[1]);
        const float reach_px = a->radius_px + b->radius_px + 0.5f;
        const float apart_px = point_distance(point_scale(a->sum, 1 / (float)a->members),
                                              point_scale(b->sum, 1 / (float)b->members));
        if (branch->is_gone || a->degree < 2 || b->degree < 2 || apart_px > reach_px ||
            (a == b && a->degree == 2) || branch_length(skeleton, regions, branch) > reach_px) {
            continue;
        }
        branch->is_gone = true;
        a->degree -= 2;
        if (a != b) {
            b->parent = a->parent;
            a->degree += b->degree;
            a->sum = point_add(a->sum, b->sum);
            a->members += b->members;
            a->radius_px = fmaxf(a->radius_px, b->radius_px);
        }
    }
}

bool skeleton_find(skeleton_t *skeleton, pens_t *pens, regions_t *regions)
{
    cells_t *cells = &pens->cells;
    skeleton->node_count = skeleton->branch_count = 0;
    skeleton->cells.failed = false;
    memset(regions->marks, OFF, regions->cell_count);
    for (size_t i = 0; i < cells->count; i++) {
        regions->marks[cells->at[i]] = ON;
    }
    thin(cells, regions, &skeleton->cells);
    size_t kept = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (regions->marks[cells->at[i]] != OFF) {
            regions->marks[cells->at[i]] = ON;
            cells->at[kept++] = cells->at[i];
        }
    }
    cells->count = kept;
    if (kept > 0) {
        qsort(cells->at, kept, sizeof(int), by_value);
    }
    skeleton->cells.count = 0;
    if (regions->queue.failed || skeleton->cells.failed ||
        !find_branches(skeleton, pens, regions)) {
        return false;
    }
    prune(skeleton, regions);
    merge_junctions(skeleton, regions);
    for (size_t i = 0; i < skeleton->branch_count; i++) {
        for (int end = 0; !skeleton->branches[i].is_gone && end < 2; end++) {
            node_t *node = skeleton_root(skeleton, skeleton->branches[i].nodes[end]);
            node->branches[1] = node->branches[0];
            node->branches[0] = i;
        }
    }
    return true;
}
