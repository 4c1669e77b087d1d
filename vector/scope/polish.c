#include "vector/scope/polish.h"

// Prices are in picture error, for a mean square of 1 in display-list coordinates. Straying across
// a line would be priced at 10,000.
//
// A sharp filter is least known near half the rate, where a quick jump would like to lean on it.
// With this price the gain holds on a card that differs from its profile.
static const float TREBLE_PRICE = 180;
static const float CLIPPING_PRICE = 5000;

// Passes half the rate, and half as much at 0.4 of the rate: (-1/4, 1/2, -1/4) eight times over.
static const fir_t TREBLE_STAGE = { .taps = { -0.25f, 0.5f, -0.25f }, .first = -1, .count = 3 };
enum { TREBLE_STAGES = 8 };

// The error is a mean over the samples, so its gradient falls as the frame grows.
static const float FIRST_COMPLIANCE_PER_SAMPLE = 6e-5f;

// The lap holds the picture in place, so only this many samples at each end of it may move.
enum { LOOSE_LAP_SAMPLES = 4 };

// A frame is finished once CHECKED_STEPS steps lower its error by less than a share and an amount.
enum { CHECKED_STEPS = 16, MOST_STEPS = 192 };
static const double LEAST_GAIN_SHARE = 0.004, LEAST_GAIN = 1e-5;

// The work for each tap at each sample, for the rest of each sample, for each dab, and for each
// inked cell.
static const float TAP_WORK = 0.55f, SAMPLE_WORK = 30, DAB_WORK = 22, CELL_WORK = 3;

static fir_t treble_filter(void)
{
    fir_t treble = TREBLE_STAGE;
    for (int stage = 1; stage < TREBLE_STAGES; stage++) {
        treble = fir_chained(&treble, &TREBLE_STAGE);
    }
    return treble;
}

bool polisher_init(polisher_t *polisher, size_t capacity)
{
    *polisher = (polisher_t){ .treble = treble_filter() };
    if (!overlap_init(&polisher->overlap) ||
        !descent_init(&polisher->descent, capacity, EQUALISER_REACH) ||
        !array_pool_init(&polisher->pool, 4 * PATH_PHASES, capacity, EQUALISER_REACH)) {
        return false;
    }
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        polisher->path[phase] = array_pool_plane(&polisher->pool);
        polisher->slopes[phase] = array_pool_plane(&polisher->pool);
    }
    return true;
}

void polisher_free(polisher_t *polisher)
{
    overlap_free(&polisher->overlap);
    descent_free(&polisher->descent);
    array_pool_free(&polisher->pool);
}

void polish_start(polisher_t *polisher, const timeline_t *timeline, const polish_desc_t *desc)
{
    overlap_clear(&polisher->overlap);
    for (size_t i = 0; i < timeline->frame_moves; i++) {
        const card_move_t *move = &timeline->moves[i];
        if (move->kind == MOVE_LINE) {
            overlap_add_line(&polisher->overlap, move->from, move->to, move->duration);
        }
    }
    overlap_finish(&polisher->overlap);

    const ptrdiff_t count = (ptrdiff_t)desc->count;
    descent_t *descent = &polisher->descent;
    descent_start(descent, desc->samples, count, FIRST_COMPLIANCE_PER_SAMPLE * (float)count);
    plane_copy(descent->trial, desc->samples, -EQUALISER_REACH, count + EQUALISER_REACH);
    polisher->finished = false;
    polisher->steps = 0;
    polisher->repeats = desc->repeats;
    polisher->low = desc->low;
    polisher->high = desc->high;
    polisher->frozen = span_shrunk(timeline_lap(timeline), LOOSE_LAP_SAMPLES);
    polisher->checked_error = INFINITY;
}

// Adds to the trial's gradient a gradient on what a filter makes of the trial.
static void carry_back(polisher_t *polisher, const fir_t *fir, plane_t slope)
{
    const ptrdiff_t count = polisher->descent.count;
    const fir_t back = fir_transposed(fir);
    if (polisher->repeats) {
        plane_wrap(slope, count, EQUALISER_REACH);
    } else {
        plane_clear(slope, -EQUALISER_REACH, 0);
        plane_clear(slope, count, count + EQUALISER_REACH);
    }
    plane_add_filtered(polisher->descent.trial_slope, &back, slope, 0, count);
}

// This and the next two return an error, and add its gradient to the trial's.
static double price_squares(polisher_t *polisher, const fir_t *fir, plane_t filtered, float price)
{
    const ptrdiff_t count = polisher->descent.count;
    const float per_square = price / (float)count;
    const float squares = plane_dot(filtered, filtered, count);
    if (squares > 0) {
        plane_scale(filtered, 2 * per_square, 0, count);
        carry_back(polisher, fir, filtered);
    }
    return per_square * squares;
}

static double price_treble(polisher_t *polisher, float sharpness)
{
    if (sharpness == 0) {
        return 0;
    }
    const fir_t *treble = &polisher->treble;
    const plane_t filtered = polisher->slopes[0];
    plane_filter(filtered, treble, polisher->descent.trial, 0, polisher->descent.count);
    return price_squares(polisher, treble, filtered, sharpness * TREBLE_PRICE);
}

static double price_clipping(polisher_t *polisher, const fir_t *inverse)
{
    const ptrdiff_t count = polisher->descent.count;
    const point_t low = polisher->low, high = polisher->high;
    const plane_t excess = polisher->slopes[0];
    plane_filter(excess, inverse, polisher->descent.trial, 0, count);
    for (ptrdiff_t n = 0; n < count; n++) {
        excess.x[n] -= clampf(excess.x[n], low.x, high.x);
        excess.y[n] -= clampf(excess.y[n], low.y, high.y);
    }
    return price_squares(polisher, inverse, excess, CLIPPING_PRICE);
}

static void check_progress(polisher_t *polisher)
{
    polisher->steps++;
    if (polisher->steps % CHECKED_STEPS != 0) {
        return;
    }
    const double error = polisher->descent.best_error;
    const bool gains = polisher->checked_error - error > LEAST_GAIN_SHARE * error + LEAST_GAIN;
    polisher->finished = !gains || polisher->steps >= MOST_STEPS;
    polisher->checked_error = error;
}

static bool take_step(polisher_t *polisher, const equaliser_t *equaliser)
{
    descent_t *descent = &polisher->descent;
    const ptrdiff_t count = descent->count;
    if (polisher->repeats) {
        plane_wrap(descent->trial, count, EQUALISER_REACH);
    }
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        plane_filter(polisher->path[phase], &equaliser->path[phase], descent->trial, 0, count + 1);
    }
    double error = 0;
    if (!overlap_measure(&polisher->overlap, polisher->path, count, polisher->slopes, &error)) {
        return false;
    }
    plane_clear(descent->trial_slope, 0, count);
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        carry_back(polisher, &equaliser->path[phase], polisher->slopes[phase]);
    }
    error += price_treble(polisher, equaliser->sharpness);
    error += price_clipping(polisher, &equaliser->inverse);
    plane_clear(descent->trial_slope, polisher->frozen.first, polisher->frozen.end);
    descent_advance(descent, error);
    check_progress(polisher);
    return true;
}

static size_t step_work(const equaliser_t *equaliser, size_t count, overlap_load_t load)
{
    ptrdiff_t taps = equaliser->inverse.count + 2 * TREBLE_STAGES + 1;
    for (size_t phase = 0; phase < PATH_PHASES; phase++) {
        taps += equaliser->path[phase].count;
    }
    const float per_sample = TAP_WORK * (float)taps + SAMPLE_WORK;
    return (size_t)(per_sample * (float)count + DAB_WORK * (float)load.dabs +
                    CELL_WORK * (float)load.cells);
}

size_t polish_step_work(const equaliser_t *equaliser, const timeline_t *timeline, size_t count)
{
    float length = 0;
    for (size_t i = 0; i < timeline->frame_moves; i++) {
        length += timeline->moves[i].length;
    }
    return step_work(equaliser, count, overlap_guess_load(count, length));
}

bool polish_improve(polisher_t *polisher, const equaliser_t *equaliser, size_t work)
{
    size_t spent = 0, last = 0;
    while (!polisher->finished && spent + last <= work) {
        if (!take_step(polisher, equaliser)) {
            return false;
        }
        last = step_work(equaliser, (size_t)polisher->descent.count, polisher->overlap.load);
        spent += last;
    }
    return true;
}
