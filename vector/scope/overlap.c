#include "vector/scope/overlap.h"

#include <stdlib.h>
#include <string.h>

#include "vector/simd.h"

// The beam's spot is a cubic B-spline, which covers four cells each way. With cells of this size it
// is as wide as the Gaussian spot of picture_score.
enum { SIDE = 256, CELLS = SIDE * SIDE, SPOT = 4, ROW_VECTORS = SIDE / 4 };
static const float CELLS_PER_UNIT = 1 / 0.00866f;

// A quick move is drawn as dabs that are at most this many cells apart, unless it is absurdly long.
static const float DAB_SPACING = 1.4f;
enum { MOST_DABS = SIDE };

// A sample in which the beam moves less than this many cells is a single dab.
static const float CALM_CELLS = 0.7f;

// Light fades from the screen between these distances from its centre. A true edge has no slope.
static const float SCREEN_INNER = 1.1f, SCREEN_OUTER = 1.4f;

// As a share of a cell's due. It keeps the pull of a dark cell finite.
static const float LEAST_LIGHT = 0.01f;

// In samples. A cell that is due less counts as bare.
static const float LEAST_INK = 1e-4f;

struct overlap_grid {
    float light[CELLS];   // that is made; right only in the inked cells
    float worth[CELLS];   // of more light, and 0 where there is no ink; at first, the ink itself
    bool near_ink[CELLS]; // a spot whose first cell is this one touches an inked cell
};

struct overlap_ink {
    uint32_t cell;
    float due; // as a share of all the light
};

// Where on the path a dab lies: a share of the way from one point to the next, or all over a
// sample.
typedef struct {
    uint32_t point; // PATH_PHASES for each sample
    float share;
} place_t;

static const float WHOLE_SAMPLE = -1;
static const uint32_t SCREEN_EDGE = UINT32_MAX;

struct overlap_dab {
    place_t place;
    float light;
    uint32_t cell;  // the first that it covers, or SCREEN_EDGE
    point_t offset; // within a cell; at the screen's edge, the way in which its light fades
};

bool overlap_init(overlap_t *overlap)
{
    *overlap = (overlap_t){ .grid = calloc(1, sizeof *overlap->grid),
                            .inks = malloc(CELLS * sizeof *overlap->inks) };
    return overlap->grid && overlap->inks;
}

void overlap_free(overlap_t *overlap)
{
    free(overlap->grid);
    free(overlap->inks);
    free(overlap->dabs);
    *overlap = (overlap_t){ 0 };
}

// Returns false if a spot there would not lie wholly on the grid.
static inline bool locate(point_t at, overlap_dab_t *dab)
{
    const float middle = (SIDE - SPOT) / 2.0f;
    const point_t cells = point_scale(at, CELLS_PER_UNIT);
    if (!(fabsf(cells.x) < middle && fabsf(cells.y) < middle)) {
        return false;
    }
    const point_t from_corner = { cells.x + middle, cells.y + middle };
    const int column = (int)from_corner.x, row = (int)from_corner.y;
    dab->cell = (uint32_t)(row * SIDE + column);
    dab->offset = point_sub(from_corner, (point_t){ (float)column, (float)row });
    return true;
}

// The spline's four pieces, by powers of the offset.
static const float4_t SPLINE_0 = { 1 / 6.0f, 4 / 6.0f, 1 / 6.0f, 0 };
static const float4_t SPLINE_1 = { -0.5f, 0, 0.5f, 0 };
static const float4_t SPLINE_2 = { 0.5f, -1, 0.5f, 0 };
static const float4_t SPLINE_3 = { -1 / 6.0f, 0.5f, -0.5f, 1 / 6.0f };

static inline float4_t spot_shape(float t)
{
    return SPLINE_0 + t * (SPLINE_1 + t * (SPLINE_2 + t * SPLINE_3));
}

static inline float4_t spot_slope(float t)
{
    return SPLINE_1 + t * (2 * SPLINE_2 + t * (3 * SPLINE_3));
}

static inline void paint(float *light, const overlap_dab_t *dab)
{
    const float4_t across = spot_shape(dab->offset.x);
    const float4_t up = dab->light * spot_shape(dab->offset.y);
    float4_t *rows = (float4_t *)&light[dab->cell];
    rows[0] += up[0] * across;
    rows[ROW_VECTORS] += up[1] * across;
    rows[2 * ROW_VECTORS] += up[2] * across;
    rows[3 * ROW_VECTORS] += up[3] * across;
}

// The gradient of the worth of the light that a dab leaves, for each cell that it moves.
static inline point_t worth_slope(const float *worth, const overlap_dab_t *dab)
{
    const point_t offset = dab->offset;
    const float4_t up = spot_shape(offset.y), up_slope = spot_slope(offset.y);
    const float4_t *rows = (const float4_t *)&worth[dab->cell];
    const float4_t a = rows[0], b = rows[ROW_VECTORS];
    const float4_t c = rows[2 * ROW_VECTORS], d = rows[3 * ROW_VECTORS];
    const float4_t level = up[0] * a + up[1] * b + up[2] * c + up[3] * d;
    const float4_t rise = up_slope[0] * a + up_slope[1] * b + up_slope[2] * c + up_slope[3] * d;
    const float4_t x = level * spot_slope(offset.x), y = rise * spot_shape(offset.x);
    return (point_t){ (x[0] + x[2]) + (x[1] + x[3]), (y[0] + y[2]) + (y[1] + y[3]) };
}

overlap_load_t overlap_guess_load(size_t count, float length)
{
    const float cells = length * CELLS_PER_UNIT;
    return (overlap_load_t){ .dabs = PATH_PHASES * count + (size_t)(cells / DAB_SPACING),
                             .cells = (size_t)fminf(SPOT * cells, CELLS) };
}

void overlap_clear(overlap_t *overlap)
{
    overlap_grid_t *grid = overlap->grid;
    for (size_t i = 0; i < overlap->ink_count; i++) {
        grid->worth[overlap->inks[i].cell] = 0;
    }
    memset(grid->near_ink, 0, sizeof grid->near_ink);
    overlap->ink_count = 0;
}

static inline int dabs_between(point_t from, point_t to)
{
    const float spacings = point_distance(from, to) * (CELLS_PER_UNIT / DAB_SPACING);
    return 1 + (int)clampf(spacings, 0, MOST_DABS - 1);
}

void overlap_add_line(overlap_t *overlap, point_t from, point_t to, float light)
{
    const int count = 2 * dabs_between(from, to);
    overlap_dab_t dab = { .light = light / (float)count };
    for (int i = 0; i < count; i++) {
        if (locate(point_lerp(from, to, ((float)i + 0.5f) / (float)count), &dab)) {
            paint(overlap->grid->worth, &dab);
        }
    }
}

static void mark_near_ink(overlap_grid_t *grid, size_t cell)
{
    for (size_t row = 0; row < SPOT; row++) {
        for (size_t back = row * SIDE; back < row * SIDE + SPOT && back <= cell; back++) {
            grid->near_ink[cell - back] = true;
        }
    }
}

void overlap_finish(overlap_t *overlap)
{
    overlap_grid_t *grid = overlap->grid;
    double total = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const float ink = grid->worth[cell];
        if (ink > LEAST_INK) {
            overlap->inks[overlap->ink_count++] = (overlap_ink_t){ cell, ink };
            total += ink;
            mark_near_ink(grid, cell);
        } else if (ink != 0) {
            grid->worth[cell] = 0;
        }
    }
    for (size_t i = 0; i < overlap->ink_count; i++) {
        overlap->inks[i].due /= (float)total;
    }
}

// Keeps a dab if it bears on the error. Returns how much of its light is off the screen.
static inline float add_dab(overlap_t *overlap, point_t at, float light, place_t place)
{
    overlap_dab_t *dab = &overlap->dabs[overlap->dab_count];
    dab->place = place;
    dab->light = light;
    if (locate(at, dab)) {
        overlap->dab_count += overlap->grid->near_ink[dab->cell];
        return 0;
    }
    const bool at_side = fabsf(at.x) > fabsf(at.y);
    const float out = fabsf(at_side ? at.x : at.y);
    const float faded = (out - SCREEN_INNER) / (SCREEN_OUTER - SCREEN_INNER);
    dab->cell = SCREEN_EDGE;
    dab->offset = at_side ? (point_t){ at.x / out, 0 } : (point_t){ 0, at.y / out };
    overlap->dab_count += faded > 0 && faded < 1;
    return light * clampf(faded, 0, 1);
}

static inline bool is_calm(const point_t points[PATH_PHASES + 1])
{
    const float most = CALM_CELLS / CELLS_PER_UNIT;
    const point_t first = point_sub(points[PATH_PHASES / 2], points[0]);
    const point_t second = point_sub(points[PATH_PHASES], points[PATH_PHASES / 2]);
    return 2 * (point_dot(first, first) + point_dot(second, second)) < most * most;
}

// Breaks the path into dabs, by the trapezoid rule, and gives the light that is on the screen.
static bool list_dabs(overlap_t *overlap, const plane_t path[PATH_PHASES], ptrdiff_t count,
                      double *seen)
{
    const float step_light = 1.0f / PATH_PHASES;
    float light_before = step_light; // of each dab in the step before
    float unseen = 0;
    overlap->dab_count = 0;
    overlap->load = (overlap_load_t){ .cells = overlap->ink_count };
    for (ptrdiff_t n = 0; n < count; n++) {
        const size_t most = overlap->dab_count + PATH_PHASES * MOST_DABS + 1;
        if (most > overlap->dab_capacity &&
            !ARRAY_RESERVE(overlap->dabs, overlap->dab_capacity, most)) {
            return false;
        }
        point_t points[PATH_PHASES + 1], sum = { 0 };
        for (size_t phase = 0; phase < PATH_PHASES; phase++) {
            points[phase] = plane_get(path[phase], n);
            sum = point_add(sum, points[phase]);
        }
        points[PATH_PHASES] = plane_get(path[0], n + 1);
        const uint32_t first = (uint32_t)n * PATH_PHASES;
        if (light_before == step_light && is_calm(points)) {
            unseen +=
                add_dab(overlap, point_scale(sum, step_light), 1, (place_t){ first, WHOLE_SAMPLE });
            overlap->load.dabs++;
            continue;
        }
        for (uint32_t phase = 0; phase < PATH_PHASES; phase++) {
            const point_t from = points[phase], to = points[phase + 1];
            const int dabs = dabs_between(from, to);
            const float part = 1 / (float)dabs, light = step_light * part;
            unseen +=
                add_dab(overlap, from, (light_before + light) / 2, (place_t){ first + phase, 0 });
            for (int i = 1; i < dabs; i++) {
                const place_t place = { first + phase, (float)i * part };
                unseen += add_dab(overlap, point_lerp(from, to, place.share), light, place);
            }
            light_before = light;
            overlap->load.dabs += (size_t)dabs;
        }
    }
    *seen = (double)count - unseen;
    return true;
}

// Returns the sum of sqrt(due * light), and notes what more light would add to twice that sum.
static double expose(overlap_t *overlap, float seen)
{
    overlap_grid_t *grid = overlap->grid;
    for (size_t i = 0; i < overlap->ink_count; i++) {
        const overlap_ink_t ink = overlap->inks[i];
        grid->light[ink.cell] = LEAST_LIGHT * seen * ink.due;
    }
    for (size_t i = 0; i < overlap->dab_count; i++) {
        if (overlap->dabs[i].cell != SCREEN_EDGE) {
            paint(grid->light, &overlap->dabs[i]);
        }
    }
    double shared = 0;
    for (size_t i = 0; i < overlap->ink_count; i++) {
        const overlap_ink_t ink = overlap->inks[i];
        // Rounding can take the spline's tails below zero.
        const float light = clampf(grid->light[ink.cell], LEAST_LIGHT * ink.due, INFINITY);
        const float worth = sqrtf(ink.due / light);
        grid->worth[ink.cell] = worth;
        shared += worth * light;
    }
    return shared;
}

static inline void add_slope(const plane_t slopes[PATH_PHASES], uint32_t point, point_t slope)
{
    const plane_t plane = slopes[point % PATH_PHASES];
    plane.x[point / PATH_PHASES] += slope.x;
    plane.y[point / PATH_PHASES] += slope.y;
}

static inline void spread_slope(const plane_t slopes[PATH_PHASES], place_t place, point_t slope)
{
    if (place.share == 0) {
        add_slope(slopes, place.point, slope);
    } else if (place.share == WHOLE_SAMPLE) {
        for (uint32_t phase = 0; phase < PATH_PHASES; phase++) {
            add_slope(slopes, place.point + phase, point_scale(slope, 1.0f / PATH_PHASES));
        }
    } else {
        add_slope(slopes, place.point, point_scale(slope, 1 - place.share));
        add_slope(slopes, place.point + 1, point_scale(slope, place.share));
    }
}

bool overlap_measure(overlap_t *overlap, const plane_t path[PATH_PHASES], ptrdiff_t count,
                     const plane_t slopes[PATH_PHASES], double *error)
{
    double seen = 0;
    if (!list_dabs(overlap, path, count, &seen)) {
        return false;
    }
    seen = fmax(seen, 1);
    const double shared = expose(overlap, (float)seen);
    const double match = shared * shared / seen / (1 + LEAST_LIGHT);
    *error = 1 - match;

    const float per_worth = (float)(-match / shared) * CELLS_PER_UNIT;
    const float per_fading = (float)(-match / seen) / (SCREEN_OUTER - SCREEN_INNER);
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        plane_clear(slopes[phase], 0, count + 1);
    }
    for (size_t i = 0; i < overlap->dab_count; i++) {
        const overlap_dab_t *dab = &overlap->dabs[i];
        const point_t slope =
            dab->cell == SCREEN_EDGE
                ? point_scale(dab->offset, dab->light * per_fading)
                : point_scale(worth_slope(overlap->grid->worth, dab), dab->light * per_worth);
        spread_slope(slopes, dab->place, slope);
    }
    add_slope(slopes, 0, plane_get(slopes[0], count));
    return true;
}
