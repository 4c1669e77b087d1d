#include "input/trace/paper.h"

enum { GRID = 24, CELLS = GRID * GRID, SAMPLES_ACROSS = 7 };
enum { COUNT = SAMPLES_ACROSS * SAMPLES_ACROSS, AVERAGED = 7 };

// As rgba_gap measures them: the most between neighbouring cells of one sheet, the same where noise
// shows that it is real paper with real shadows, and the least that is worth evening out.
enum { MOST_STEP = 12, MOST_STEP_ON_PAPER = 32, LEAST_RANGE = 8 };

typedef struct {
    rgba_t colours[CELLS];
    int sheet_of[CELLS]; // the first cell of those that it blends into, from 1
} grid_t;

static int lightness(rgba_t c)
{
    return c.r + c.g + c.b;
}

static int by_lightness(const void *first, const void *second)
{
    const rgba_t *a = first, *b = second;
    const int lighter = lightness(*a) - lightness(*b);
    return lighter != 0 ? lighter : memcmp(a, b, sizeof *a);
}

// The mean of a few samples, from the `rank`th darkest on. That can leave out the ink.
static rgba_t cell_colour(const raster_t *raster, int column, int row, int rank)
{
    enum { STEPS = GRID * SAMPLES_ACROSS };
    rgba_t samples[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int64_t x = column * SAMPLES_ACROSS + i % SAMPLES_ACROSS;
        const int64_t y = row * SAMPLES_ACROSS + i / SAMPLES_ACROSS;
        samples[i] = raster_at(raster, (int)((2 * x + 1) * raster->width / (2 * STEPS)),
                               (int)((2 * y + 1) * raster->height / (2 * STEPS)));
    }
    qsort(samples, COUNT, sizeof *samples, by_lightness);
    rgba_sum_t sum = { 0 };
    for (int i = rank; i < rank + AVERAGED; i++) {
        rgba_sum_add(&sum, samples[i]);
    }
    return rgba_sum_mean(&sum);
}

// At the grid's edge it is the cell itself.
static int neighbour_of(int cell, int way)
{
    static const int WAYS[][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
    return int_clamp(cell / GRID + WAYS[way][1], 0, GRID - 1) * GRID +
           int_clamp(cell % GRID + WAYS[way][0], 0, GRID - 1);
}

// Gives the sum of the sheet's cells.
static rgba_sum_t spread_sheet(grid_t *grid, int start, int most_step)
{
    int queue[CELLS] = { start }, count = 1;
    rgba_sum_t sum = { 0 };
    grid->sheet_of[start] = start + 1;
    for (int i = 0; i < count; i++) {
        rgba_sum_add(&sum, grid->colours[queue[i]]);
        for (int way = 0; way < 4; way++) {
            const int other = neighbour_of(queue[i], way);
            if (grid->sheet_of[other] == 0 &&
                rgba_gap(grid->colours[queue[i]], grid->colours[other]) <= most_step) {
                grid->sheet_of[other] = start + 1;
                queue[count++] = other;
            }
        }
    }
    return sum;
}

// Guesses the paper under what covers it, from the outside in.
static void fill_gaps(grid_t *grid, int sheet)
{
    for (bool has_gaps = true; has_gaps;) {
        const grid_t before = *grid;
        has_gaps = false;
        for (int cell = 0; cell < CELLS; cell++) {
            rgba_sum_t sum = { 0 };
            for (int way = 0; before.sheet_of[cell] != sheet && way < 4; way++) {
                if (before.sheet_of[neighbour_of(cell, way)] == sheet) {
                    rgba_sum_add(&sum, before.colours[neighbour_of(cell, way)]);
                }
            }
            if (sum.count > 0) {
                grid->colours[cell] = rgba_sum_mean(&sum);
                grid->sheet_of[cell] = sheet;
                has_gaps = true;
            }
        }
    }
}

// `share` may be a little outside 0 to 1.
static rgba_t mix(rgba_t a, rgba_t b, float share)
{
    return (rgba_t){ byte_of((float)a.r + share * (float)(b.r - a.r)),
                     byte_of((float)a.g + share * (float)(b.g - a.g)),
                     byte_of((float)a.b + share * (float)(b.b - a.b)), a.a };
}

// Between the middles of the cells in a row or a column.
static rgba_t paper_at(const rgba_t *cells, int stride, int place_px, int length_px)
{
    const float place = ((float)place_px + 0.5f) * GRID / (float)length_px - 0.5f;
    const int cell = int_clamp((int)place, 0, GRID - 2);
    return mix(cells[cell * stride], cells[(cell + 1) * stride], place - (float)cell);
}

// The less a pixel looks like the paper, the less the light has changed it.
static rgba_t relit(rgba_t pixel, rgba_t paper, rgba_t even, bool has_dark_ink)
{
    const int lightest = int_max(paper.r, int_max(paper.g, paper.b));
    const int darkest = int_min(paper.r, int_min(paper.g, paper.b));
    const float reach = (float)int_max(40, has_dark_ink ? lightest : UINT8_MAX - darkest);
    const float share = clampf(1 - (float)rgba_gap(pixel, paper) / reach, 0, 1);
    return (rgba_t){ byte_of((float)pixel.r + share * (float)(even.r - paper.r)),
                     byte_of((float)pixel.g + share * (float)(even.g - paper.g)),
                     byte_of((float)pixel.b + share * (float)(even.b - paper.b)), pixel.a };
}

static bool is_ink_dark(const raster_t *raster)
{
    int skew = 0;
    for (int cell = 0; cell < CELLS; cell += 5) {
        const int column = cell % GRID, row = cell / GRID;
        skew += 2 * lightness(cell_colour(raster, column, row, (COUNT - AVERAGED) / 2)) -
                lightness(cell_colour(raster, column, row, 0)) -
                lightness(cell_colour(raster, column, row, COUNT - AVERAGED));
    }
    return skew >= 0;
}

void paper_make_even(raster_t *raster, quality_t quality)
{
    // An edge that took up more than a cell would pass for a change of light.
    if (quality.edge_px * GRID > (float)raster_side(raster) / 2) {
        return;
    }
    const bool has_dark_ink = is_ink_dark(raster);
    const int rank = (COUNT - AVERAGED) * (has_dark_ink ? 3 : 1) / 4;
    grid_t grid = { 0 };
    for (int cell = 0; cell < CELLS; cell++) {
        grid.colours[cell] = cell_colour(raster, cell % GRID, cell / GRID, rank);
    }
    rgba_sum_t sum = { 0 };
    int sheet = 0;
    while (sheet < CELLS && sum.count < CELLS / 2) {
        sum = grid.sheet_of[sheet] == 0
                  ? spread_sheet(&grid, sheet, quality.noise > 0 ? MOST_STEP_ON_PAPER : MOST_STEP)
                  : sum;
        sheet++;
    }
    if (sum.count < CELLS / 2) {
        return;
    }
    const rgba_t mean = rgba_sum_mean(&sum);
    rgba_t even = mean;
    uint32_t uneven = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const rgba_t colour = grid.colours[cell];
        if (grid.sheet_of[cell] == sheet) {
            uneven += rgba_gap(colour, mean) >= LEAST_RANGE;
            even = (lightness(colour) > lightness(even)) == has_dark_ink ? colour : even;
        }
    }
    if (uneven < CELLS / 8 || mean.a < UINT8_MAX) {
        return;
    }
    fill_gaps(&grid, sheet);
    for (int y = 0; y < raster->height; y++) {
        rgba_t row[GRID];
        for (int column = 0; column < GRID; column++) {
            row[column] = paper_at(&grid.colours[column], GRID, y, raster->height);
        }
        rgba_t *pixels = &raster->pixels[y * raster->width];
        for (int x = 0; x < raster->width; x++) {
            pixels[x] = relit(pixels[x], paper_at(row, 1, x, raster->width), even, has_dark_ink);
        }
    }
}
