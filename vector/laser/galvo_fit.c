#include "vector/laser/galvo_fit.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/laser/delays.h"

#define PINNED 1e6     // times the other terms
#define LAG_STRAIN 0.6 // the share of strain_of_lags that is charged
#define HELD 10.0      // against 1 for a target

enum { RESTING_KNOTS = BLEND_KNOTS - 1 }; // so many equal knots leave a mirror all but at rest

void fit_free(galvo_fit_t *fit)
{
    free(fit->rows);
    *fit = (galvo_fit_t){ 0 };
}

// The square of a blend of the x knots plus a blend of the y knots.
static fit_form_t form_of_square(const double x[BLEND_KNOTS], const double y[BLEND_KNOTS])
{
    const double *blends[AXIS_COUNT] = { x, y };
    fit_form_t form = { 0 };
    for (size_t i = 0; i < FIT_BAND; i++) {
        for (size_t j = i; j < FIT_BAND; j++) {
            form.bands[i][j - i] = blends[i % 2][i / 2] * blends[j % 2][j / 2];
        }
    }
    return form;
}

static fit_form_t form_of_third_difference(double x, double y)
{
    return form_of_square((double[]){ -x, 3 * x, -3 * x, x }, (double[]){ -y, 3 * y, -3 * y, y });
}

// To get through the lags, a command has to ask for more acceleration than the mirror then has.
// This is about how much more, as a share of the peak, for a third difference of 1 in the knots.
static double strain_of_lags(const scanner_t *scanner, double rate_hz)
{
    const double input = scanner->input_lag_us * 1e-6 * rate_hz;
    const double coil = scanner->coil_lag_us * 1e-6 * rate_hz;
    return (input + coil + input * coil) * rate_hz * rate_hz / scanner->max_accel_per_s2;
}

// That is charged like heat, or sharp corners would take commands far past the limits.
static fit_form_t form_of_heat(const knot_blends_t blends[AXIS_COUNT], const rig_t *rig)
{
    const double x = LAG_STRAIN * strain_of_lags(&rig->laser.scanner_x, rig->rate_hz);
    const double y = LAG_STRAIN * strain_of_lags(&rig->laser.scanner_y, rig->rate_hz);
    fit_form_t form = form_of_third_difference(x, y);
    for (size_t i = 0; i < FIT_BAND; i++) {
        for (size_t j = i; j < FIT_BAND; j += 2) {
            form.bands[i][j - i] += blends[i % 2].heat[i / 2][j / 2];
        }
    }
    return form;
}

static fit_form_t form_of_jerk(const rig_t *rig)
{
    const double x = pow(rig->rate_hz / (2 * PI * rig->laser.scanner_x.natural_hz), 3);
    const double y = pow(rig->rate_hz / (2 * PI * rig->laser.scanner_y.natural_hz), 3);
    return form_of_third_difference(x, y);
}

void fit_tune(galvo_fit_t *fit, const rig_t *rig)
{
    const galvo_t x = galvo_make(&rig->laser.scanner_x, rig->rate_hz);
    const galvo_t y = galvo_make(&rig->laser.scanner_y, rig->rate_hz);
    // A step has the power with which it began, so in the model light is late by one more.
    const point_t late_s = delays_light_late_s(rig);
    fit->blends[AXIS_X] = knot_blends_make(&x, late_s.x + x.step_s);
    fit->blends[AXIS_Y] = knot_blends_make(&y, late_s.y + y.step_s);
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        fit->position[phase] = form_of_square(fit->blends[AXIS_X].position[phase],
                                              fit->blends[AXIS_Y].position[phase]);
    }
    fit->heat = form_of_heat(fit->blends, rig);
    fit->jerk = form_of_jerk(rig);
    fit->memory_samples = scanner_longer_lag_s(&rig->laser) * (float)rig->rate_hz;
    fit->pinned = PINNED * (1 + fit->heat.bands[4][0] + fit->heat.bands[5][0] +
                            fit->jerk.bands[0][0] + fit->jerk.bands[1][0]);
}

static size_t row_count(const galvo_fit_t *fit)
{
    return 2 * (fit->sample_count + BLEND_KNOTS - 1);
}

bool fit_reserve(galvo_fit_t *fit, size_t sample_count)
{
    fit->sample_count = sample_count;
    // The rows past the end stay zero, and spare the solver its edge cases.
    return ARRAY_RESERVE(fit->rows, fit->capacity, row_count(fit) + FIT_BAND);
}

void fit_begin(galvo_fit_t *fit, point_t start)
{
    memset(fit->rows, 0, (row_count(fit) + FIT_BAND) * sizeof *fit->rows);
    const double pinned = fit->pinned;
    for (size_t i = 0; i < RESTING_KNOTS; i++) {
        fit->rows[2 * i] = (fit_row_t){ { pinned }, pinned * start.x };
        fit->rows[2 * i + 1] = (fit_row_t){ { pinned }, pinned * start.y };
    }
    fit_row_t *end = fit->rows + row_count(fit);
    for (fit_row_t *row = end - (size_t)2 * RESTING_KNOTS; row + 2 < end; row++) {
        row[0].band[0] += pinned;
        row[0].band[2] -= pinned;
        row[2].band[0] += pinned;
    }
}

// The loops here and in the next are too short and uneven to gain from being vectorised.
void fit_add_target(galvo_fit_t *fit, size_t sample, phase_t phase, point_t target, point_t slack,
                    float weight)
{
    const double own[AXIS_COUNT] = { weight * (1.0 - slack.x * slack.x),
                                     weight * (1.0 - slack.y * slack.y) };
    const double cross = (double)-weight * slack.x * slack.y;
    const double pull[AXIS_COUNT] = { own[AXIS_X] * target.x + cross * target.y,
                                      cross * target.x + own[AXIS_Y] * target.y };
    fit_row_t *restrict rows = &fit->rows[2 * sample];
#pragma GCC unroll 8
    for (size_t i = 0; i < FIT_BAND; i++) {
        const double *restrict form = fit->position[phase].bands[i];
        rows[i].value += fit->blends[i % 2].position[phase][i / 2] * pull[i % 2];
#pragma GCC unroll 8
        for (size_t j = 0; i + j < FIT_BAND; j += 2) {
            rows[i].band[j] += form[j] * own[i % 2];
            rows[i].band[j + 1] += form[j + 1] * cross;
        }
    }
}

void fit_add_effort(galvo_fit_t *fit, size_t sample, point_t heat_price, float jerk_weight)
{
    const double price[AXIS_COUNT] = { heat_price.x, heat_price.y };
    fit_row_t *restrict rows = &fit->rows[2 * sample];
#pragma GCC unroll 8
    for (size_t i = 0; i < FIT_BAND; i++) {
#pragma GCC unroll 8
        for (size_t j = 0; i + j < FIT_BAND; j += 2) {
            rows[i].band[j] +=
                price[i % 2] * fit->heat.bands[i][j] + jerk_weight * fit->jerk.bands[i][j];
        }
    }
}

static void hold_axis(galvo_fit_t *fit, size_t sample, axis_t axis, double command)
{
    double blend[BLEND_KNOTS] = { 0 };
    for (int i = 0; i < COMMAND_KNOTS; i++) {
        blend_add_knot(blend, i - 1, fit->blends[axis].command[i]);
    }
    for (size_t i = 0; i < BLEND_KNOTS; i++) {
        fit_row_t *row = &fit->rows[2 * (sample + i) + axis];
        row->value += HELD * blend[i] * command;
        for (size_t j = i; j < BLEND_KNOTS; j++) {
            row->band[2 * (j - i)] += HELD * blend[i] * blend[j];
        }
    }
}

void fit_hold_command(galvo_fit_t *fit, size_t sample, point_t command)
{
    if (command.x != 0) {
        hold_axis(fit, sample, AXIS_X, command.x);
    }
    if (command.y != 0) {
        hold_axis(fit, sample, AXIS_Y, command.y);
    }
}

// Gaussian elimination within the band. The matrix is positive definite, so it needs no pivoting.
void fit_solve(galvo_fit_t *fit)
{
    const size_t count = row_count(fit);
    for (fit_row_t *row = fit->rows; row < fit->rows + count; row++) {
        const double inverse = 1 / row->band[0];
        for (size_t i = 1; i < FIT_BAND; i++) {
            const double factor = row->band[i] * inverse;
            for (size_t j = i; j < FIT_BAND; j++) {
                row[i].band[j - i] -= factor * row->band[j];
            }
            row[i].value -= factor * row->value;
            row->band[i] = factor;
        }
        row->value *= inverse;
    }
    for (size_t at = count; at-- > 0;) {
        fit_row_t *row = &fit->rows[at];
        for (size_t i = FIT_BAND - 1; i > 0; i--) {
            row->value -= row->band[i] * row[i].value;
        }
    }
}

static double knot(const galvo_fit_t *fit, size_t index, axis_t axis)
{
    const size_t last = row_count(fit) / 2 - 1;
    return fit->rows[2 * (index < last ? index : last) + axis].value;
}

static float axis_command(const galvo_fit_t *fit, size_t sample, axis_t axis, float feed_forward)
{
    const knot_blends_t *blends = &fit->blends[axis];
    const fit_row_t *rows = &fit->rows[2 * sample + axis];
    double inverse = blends->command[0] * (sample > 0 ? rows[-2].value : rows[0].value);
    for (size_t i = 0; i < BLEND_KNOTS; i++) {
        inverse += blends->command[i + 1] * rows[2 * i].value;
    }
    const size_t ahead = (size_t)blends->command_centre;
    const double share = blends->command_centre - (double)ahead;
    const double early =
        (1 - share) * knot(fit, sample + ahead, axis) + share * knot(fit, sample + ahead + 1, axis);
    return (float)(early + feed_forward * (inverse - early));
}

point_t fit_command(const galvo_fit_t *fit, size_t sample, float feed_forward)
{
    return (point_t){ axis_command(fit, sample, AXIS_X, feed_forward),
                      axis_command(fit, sample, AXIS_Y, feed_forward) };
}
