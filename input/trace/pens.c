#include "input/trace/pens.h"

enum { FAR = 60000, WIDTH_BINS = 512 };

// A shape is a line if its area is this many times the square of its greatest width. The second is
// for a user who asked for lines; a five-pointed star lies between them.
#define LEAST_ELONGATION 2.6f
#define LEAST_ELONGATION_IF_ASKED 1.7f

// Ink that hangs together, with no border through it.
typedef struct shape {
    size_t first, count; // among the cells
    float width_px;      // along most of its middle
    float widest_px;
    bool is_elongated;
    bool is_ground, is_open; // the second if it reaches the picture's edge
} shape_t;

void pens_free(pens_t *pens)
{
    free(pens->depths);
    free(pens->cells.at);
    free(pens->shapes);
    *pens = (pens_t){ 0 };
}

static bool is_same_ink(const regions_t *regions, int cell, int other)
{
    const int label = regions->labels[cell], other_label = regions->labels[other];
    return label == other_label ||
           (other_label != LABEL_OUTSIDE && !regions_are_parted(regions, label, other_label) &&
            regions_is_ground(regions, label) == regions_is_ground(regions, other_label));
}

// One sweep of the chamfer distance. `first_way` starts the four neighbours that come earlier.
static void sweep(uint16_t *depths, const regions_t *regions, int cell, int first_way)
{
    int depth = depths[cell];
    for (int way = first_way; way < first_way + 4; way++) {
        const int other = cell + regions->around[way];
        const int step = way % 2 ? DEPTH_PER_DIAGONAL : DEPTH_PER_PX;
        const bool is_inside = is_same_ink(regions, cell, other);
        depth = int_min(depth, step + (is_inside ? depths[other] : -DEPTH_PER_PX / 2));
    }
    depths[cell] = (uint16_t)depth;
}

static void measure_depths(pens_t *pens, const regions_t *regions, bool takes_ground)
{
    const int count = (int)regions->cell_count;
    for (int cell = 0; cell < count; cell++) {
        pens->depths[cell] = 0;
        const int label = regions->labels[cell];
        if (takes_ground ? label != LABEL_OUTSIDE : !regions_is_ground(regions, label)) {
            pens->depths[cell] = FAR;
            sweep(pens->depths, regions, cell, 4);
        }
    }
    for (int cell = count - 1; cell >= 0; cell--) {
        if (pens->depths[cell] > 0) {
            sweep(pens->depths, regions, cell, 0);
        }
    }
}

static bool is_on_middle(const pens_t *pens, const regions_t *regions, int cell)
{
    for (int way = 0; way < 8; way++) {
        const int other = cell + regions->around[way];
        const int step = way % 2 ? DEPTH_PER_DIAGONAL : DEPTH_PER_PX;
        if (2 * (pens->depths[other] - pens->depths[cell]) > step &&
            is_same_ink(regions, cell, other)) {
            return false;
        }
    }
    return true;
}

static float width_at(int depth)
{
    return 2 * (float)depth / DEPTH_PER_PX + 0.5f;
}

static float elongation_of(const shape_t *shape)
{
    return (float)shape->count / (shape->widest_px * shape->widest_px);
}

static void measure_shape(const pens_t *pens, const regions_t *regions, shape_t *shape,
                          float least_elongation)
{
    shape->is_ground = regions_is_ground(regions, regions->labels[pens->cells.at[shape->first]]);
    uint32_t bins[WIDTH_BINS] = { 0 }, middles = 0;
    int deepest = 0;
    for (size_t i = shape->first; i < shape->first + shape->count; i++) {
        const int cell = pens->cells.at[i];
        deepest = int_max(deepest, pens->depths[cell]);
        for (int way = 0; pens->depths[cell] < DEPTH_PER_PX && way < 8; way += 2) {
            shape->is_open |= regions->labels[cell + regions->around[way]] == LABEL_OUTSIDE;
        }
        if (is_on_middle(pens, regions, cell)) {
            bins[int_min(pens->depths[cell] / 2, WIDTH_BINS - 1)]++;
            middles++;
        }
    }
    int median = 0;
    for (uint32_t seen = bins[0]; 2 * seen < middles; seen += bins[median]) {
        median++;
    }
    shape->widest_px = width_at(deepest);
    shape->width_px = width_at(median == WIDTH_BINS - 1 ? deepest : 2 * median + 1);
    // A long line may have a blob on it.
    shape->is_elongated =
        elongation_of(shape) >= least_elongation ||
        (shape->widest_px > 4 * shape->width_px && (float)middles > shape->widest_px);
}

enum { UNSEEN, IN_SHAPE, THICK, THIN };

// Adds the cells with the mark `from` that hang together with those from `first` on.
static void spread(cells_t *cells, size_t first, regions_t *regions, uint8_t from, uint8_t to)
{
    for (size_t i = first; i < cells->count; i++) {
        for (int way = 0; way < 8; way++) {
            const int other = cells->at[i] + regions->around[way];
            if (regions->marks[other] == from && is_same_ink(regions, cells->at[i], other)) {
                regions->marks[other] = to;
                cells_add(cells, other);
            }
        }
    }
}

static bool find_shapes(pens_t *pens, regions_t *regions, float least_elongation)
{
    memset(regions->marks, UNSEEN, regions->cell_count);
    pens->cells.count = pens->shape_count = 0;
    pens->cells.failed = false;
    for (int cell = 0; cell < (int)regions->cell_count; cell++) {
        if (pens->depths[cell] == 0 || regions->marks[cell] != UNSEEN) {
            continue;
        }
        shape_t shape = { .first = pens->cells.count };
        regions->marks[cell] = IN_SHAPE;
        cells_add(&pens->cells, cell);
        spread(&pens->cells, shape.first, regions, UNSEEN, IN_SHAPE);
        shape.count = pens->cells.count - shape.first;
        if (pens->cells.failed ||
            !ARRAY_RESERVE(pens->shapes, pens->shape_capacity, pens->shape_count + 1)) {
            return false;
        }
        measure_shape(pens, regions, &shape, least_elongation);
        pens->shapes[pens->shape_count++] = shape;
    }
    return true;
}

// The length of all the lines that are up to a width.
static float length_up_to(const pens_t *pens, float width_px)
{
    float length_px = 0;
    for (size_t i = 0; i < pens->shape_count; i++) {
        const shape_t *shape = &pens->shapes[i];
        if (!shape->is_ground && shape->width_px <= width_px && shape->is_elongated) {
            length_px += (float)shape->count / shape->widest_px;
        }
    }
    return length_px;
}

// The median width of the lines that are up to a width, or 0 if there are none.
static float usual_width(const pens_t *pens, float widest_px)
{
    const float length_px = length_up_to(pens, widest_px);
    float low = 0, high = fminf(widest_px, width_at(FAR));
    while (length_px > 0 && high - low > 0.1f) {
        const float middle = (low + high) / 2;
        if (2 * length_up_to(pens, middle) < length_px) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return length_px > 0 ? high : 0;
}

// A limit near to the given one that does not part letters of one size. It is 0 if the few thin
// shapes are only the finest of such letters.
static float fair_limit(const pens_t *pens, float widest_px)
{
    const float usual_px = usual_width(pens, 1.6f * widest_px);
    if (usual_px > widest_px) {
        return length_up_to(pens, usual_px / 2) > 0 ? usual_px / 2 : 0;
    }
    return fmaxf(widest_px, 1.6f * usual_px);
}

// Marks as THICK each part of a shape that is much wider than its line, out to its borders.
static void mark_thick_parts(const pens_t *pens, regions_t *regions, const shape_t *shape)
{
    const float radius = shape->width_px * DEPTH_PER_PX / 2;
    const int core = (int)(2.6f * radius) + 2 * DEPTH_PER_PX * regions->zoom;
    const int wider = (int)(1.3f * radius) + DEPTH_PER_PX / 2;
    cells_t *thick = &regions->queue;
    thick->count = 0;
    for (size_t i = shape->first; i < shape->first + shape->count; i++) {
        if (pens->depths[pens->cells.at[i]] > core) {
            regions->marks[pens->cells.at[i]] = THICK;
            cells_add(thick, pens->cells.at[i]);
        }
    }
    // It takes all that is wider than the line, and then goes downhill.
    for (size_t i = 0; i < thick->count; i++) {
        const int cell = thick->at[i];
        for (int way = 0; way < 8; way++) {
            const int other = cell + regions->around[way];
            const int step = way % 2 ? DEPTH_PER_DIAGONAL : DEPTH_PER_PX;
            const bool is_downhill = 2 * (pens->depths[cell] - pens->depths[other]) > step;
            if (regions->marks[other] == IN_SHAPE && is_same_ink(regions, cell, other) &&
                (pens->depths[other] > wider || is_downhill)) {
                regions->marks[other] = THICK;
                cells_add(thick, other);
            }
        }
    }
}

// Gives the rest of a shape to the pen, but for scraps such as the corners of its thick parts.
static void mark_thin_parts(const pens_t *pens, regions_t *regions, const shape_t *shape)
{
    cells_t *part = &regions->queue;
    const float least = part->count > 0 ? 4 * shape->width_px * shape->width_px : 0;
    for (size_t i = shape->first; i < shape->first + shape->count; i++) {
        if (regions->marks[pens->cells.at[i]] != IN_SHAPE) {
            continue;
        }
        part->count = 0;
        regions->marks[pens->cells.at[i]] = THIN;
        cells_add(part, pens->cells.at[i]);
        spread(part, 0, regions, IN_SHAPE, THIN);
        for (size_t k = 0; (float)part->count < least && k < part->count; k++) {
            regions->marks[part->at[k]] = THICK;
        }
    }
}

// Whether a shape is only a gap among lines that the pen already has, as the inside of an "e" is.
static bool is_hemmed_in(const pens_t *pens, const regions_t *regions, const shape_t *shape)
{
    size_t sides = 0, pen_sides = 0;
    for (size_t i = shape->first; i < shape->first + shape->count; i++) {
        const int cell = pens->cells.at[i];
        for (int way = 0; pens->depths[cell] < DEPTH_PER_PX && way < 8; way += 2) {
            const int other = cell + regions->around[way];
            if (!is_same_ink(regions, cell, other)) {
                sides++;
                pen_sides += regions->marks[other] == THIN;
            }
        }
    }
    return 3 * pen_sides > sides;
}

static int by_falling_elongation(const void *first, const void *second)
{
    const shape_t *a = first, *b = second;
    if (elongation_of(a) != elongation_of(b)) {
        return elongation_of(a) > elongation_of(b) ? -1 : 1;
    }
    return a->first < b->first ? -1 : 1;
}

// The widest line and the widest dot that a pen may have.
typedef struct {
    float line_px, dot_px;
} limits_t;

static void choose_shapes(pens_t *pens, regions_t *regions, pen_options_t options)
{
    const float zoom = (float)regions->zoom;
    limits_t ink = { .line_px = fair_limit(pens, options.widest_px) };
    limits_t ground = { .line_px = options.widest_gap_px };
    const float usual_px = usual_width(pens, ink.line_px);
    if (usual_px > 0) {
        ink.dot_px = 2.2f * usual_px + 2 * zoom;
    } else if (isinf(options.widest_px)) {
        ink.dot_px = (float)raster_side(regions->raster) / 25;
    }
    if (pens->shape_count > 0) {
        qsort(pens->shapes, pens->shape_count, sizeof(shape_t), by_falling_elongation);
    }
    for (size_t i = 0; i < pens->shape_count; i++) {
        const shape_t *shape = &pens->shapes[i];
        limits_t *limits = shape->is_ground ? &ground : &ink;
        const bool fits = shape->is_elongated ? shape->width_px <= limits->line_px
                                              : shape->widest_px <= limits->dot_px;
        const bool is_no_letter =
            shape->is_open || shape->widest_px > 2.6f * shape->width_px + 3 * zoom;
        if (!fits || (shape->is_ground && is_no_letter) || is_hemmed_in(pens, regions, shape)) {
            continue;
        }
        mark_thick_parts(pens, regions, shape);
        mark_thin_parts(pens, regions, shape);
        // Dots come last, and the broadest pen may have made them.
        if (shape->is_elongated) {
            const float small_px = (float)raster_side(regions->raster) / 40;
            limits->dot_px = fmaxf(limits->dot_px, fminf(2 * shape->width_px + zoom, small_px));
        }
    }
}

bool pens_find(pens_t *pens, regions_t *regions, pen_options_t options)
{
    if (!ARRAY_RESERVE(pens->depths, pens->depth_capacity, regions->cell_count)) {
        return false;
    }
    measure_depths(pens, regions, options.widest_gap_px > 0);
    if (!find_shapes(pens, regions,
                     isinf(options.widest_px) ? LEAST_ELONGATION_IF_ASKED : LEAST_ELONGATION)) {
        return false;
    }
    choose_shapes(pens, regions, options);
    size_t kept = 0;
    for (size_t i = 0; i < pens->cells.count; i++) {
        const int cell = pens->cells.at[i];
        if (regions->marks[cell] == THIN) {
            regions->labels[cell] |= LABEL_PEN;
            pens->cells.at[kept++] = cell;
        }
    }
    pens->cells.count = kept;
    // Where a line runs into a filled area of its own colour, that area's outline goes on.
    for (int label = 0; label < regions->palette.count; label++) {
        if (!regions_is_ground(regions, label)) {
            regions->drawn[label] |= 1ULL << (label | LABEL_PEN);
            regions->drawn[label | LABEL_PEN] |= 1ULL << label;
        }
    }
    return !regions->queue.failed;
}
