#include "vector/laser/galvo_fit.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define PINNED 1e6 // times the other terms: a weight that nothing else can move
#define HELD 10.0  // against 1 for a target

void fit_free(galvo_fit_t *fit)
{
    free(fit->rows);
    *fit = (galvo_fit_t){ 0 };
}

static void spread(blend_t blend, double taps[3])
{
    taps[0] = blend.before;
    taps[1] = 1 - blend.before - blend.after;
    taps[2] = blend.after;
}

static mirror_t held(mirror_t mirror, const galvo_t *galvo, double command)
{
    for (size_t i = 0; i < galvo->steps_per_sample; i++) {
        mirror_step(&mirror, galvo, (float)command);
    }
    return mirror;
}

// One knot stands for three commands that move a mirror from rest and leave it at rest again:
// the coefficients of its characteristic polynomial. Its first and last samples give the blends.
static void find_blends(galvo_fit_t *fit, const rig_t *rig)
{
    galvo_t linear = galvo_make(&rig->laser.scanner_x, rig->rate_hz);
    linear.input_kept = linear.coil_kept = 0;
    linear.max_speed_per_s = linear.max_accel_per_s2 = INFINITY;
    const size_t steps = linear.steps_per_sample;

    const mirror_t pulled = held((mirror_t){ 0 }, &linear, 1);
    const mirror_t pushed = held((mirror_t){ .speed_per_s = 1 }, &linear, 0);
    const double coupling = (double)pushed.position * pulled.speed_per_s;
    const double gain = pulled.position * (1.0 - pushed.speed_per_s) + coupling;
    const double determinant = (1.0 - pulled.position) * pushed.speed_per_s + coupling;
    fit->command = (blend_t){ .before = determinant / gain, .after = 1 / gain };
    fit->speed_per_s = pulled.speed_per_s / gain;

    mirror_t first = { 0 };
    mirror_t last = { .position = (float)(1 - pulled.position / gain),
                      .speed_per_s = (float)-fit->speed_per_s };
    fit->position[PHASE_START] = (blend_t){ .before = last.position };
    memset(fit->heat, 0, sizeof fit->heat);
    for (size_t step = 0; step < steps; step++) {
        mirror_step(&first, &linear, (float)fit->command.after);
        mirror_step(&last, &linear, (float)fit->command.before);
        const double after = first.accel_per_s2, before = last.accel_per_s2;
        const double accel[3] = { before, -before - after, after };
        const double peak = rig->laser.scanner_x.max_accel_per_s2;
        for (size_t i = 0; i < 9; i++) {
            fit->heat[i / 3][i % 3] += accel[i / 3] * accel[i % 3] / (peak * peak * (double)steps);
        }
        if (step == (steps - 1) / 2) {
            fit->position[PHASE_MIDDLE] = (blend_t){ last.position, first.position };
        }
    }
}

static size_t row_count(const galvo_fit_t *fit)
{
    return 2 * (fit->sample_count + 2);
}

bool fit_tune(galvo_fit_t *fit, const rig_t *rig, size_t sample_count)
{
    find_blends(fit, rig);
    fit->lag_samples = scanner_lag_s(&rig->laser.scanner_x) * (float)rig->rate_hz;
    fit->jerk = pow(rig->rate_hz / (2 * PI * rig->laser.scanner_x.natural_hz), 6);
    fit->sample_count = sample_count;
    // The rows past the end stay zero, and spare the solver its edge cases.
    return ARRAY_RESERVE(fit->rows, fit->capacity, row_count(fit) + FIT_BAND);
}

void fit_begin(galvo_fit_t *fit, const servo_t *start)
{
    memset(fit->rows, 0, (row_count(fit) + FIT_BAND) * sizeof *fit->rows);
    const double pinned = PINNED * (1 + fit->heat[1][1] + fit->jerk);
    for (size_t axis = 0; axis < 2; axis++) {
        const mirror_t *mirror = axis == 0 ? &start->x : &start->y;
        const double step = mirror->speed_per_s / fit->speed_per_s;
        const double second = mirror->position + fit->position[PHASE_START].before * step;
        fit_row_t *head = &fit->rows[axis], *tail = &fit->rows[2 * fit->sample_count + axis];
        head[0] = (fit_row_t){ { pinned }, pinned * (second - step) };
        head[2] = (fit_row_t){ { pinned }, pinned * second };
        // The last two knots are equal.
        tail[0].band[0] += pinned;
        tail[0].band[2] -= pinned;
        tail[2].band[0] += pinned;
    }
}

void fit_add_target(galvo_fit_t *fit, size_t sample, phase_t phase, point_t target, point_t slack,
                    float weight)
{
    const double xx = weight * (1.0 - slack.x * slack.x), yy = weight * (1.0 - slack.y * slack.y);
    const double xy = (double)-weight * slack.x * slack.y;
    double taps[3];
    spread(fit->position[phase], taps);
    for (size_t i = 0; i < 3; i++) {
        fit_row_t *x = &fit->rows[2 * (sample + i)], *y = x + 1;
        x->value += taps[i] * (xx * target.x + xy * target.y);
        y->value += taps[i] * (xy * target.x + yy * target.y);
        for (size_t j = i; j < 3; j++) {
            const double both = taps[i] * taps[j];
            const size_t apart = 2 * (j - i);
            x->band[apart] += both * xx;
            x->band[apart + 1] += both * xy;
            y->band[apart] += both * yy;
            if (apart > 0) {
                y->band[apart - 1] += both * xy;
            }
        }
    }
}

void fit_add_heat(galvo_fit_t *fit, size_t sample, point_t price)
{
    for (size_t i = 0; i < 3; i++) {
        fit_row_t *x = &fit->rows[2 * (sample + i)], *y = x + 1;
        for (size_t j = i; j < 3; j++) {
            x->band[2 * (j - i)] += price.x * fit->heat[i][j];
            y->band[2 * (j - i)] += price.y * fit->heat[i][j];
        }
    }
}

void fit_add_jerk(galvo_fit_t *fit, size_t sample, float weight)
{
    static const double TAPS[4] = { -1, 3, -3, 1 };
    for (size_t i = 0; i < 4; i++) {
        fit_row_t *x = &fit->rows[2 * (sample + i)], *y = x + 1;
        for (size_t j = i; j < 4; j++) {
            const double charge = weight * fit->jerk * TAPS[i] * TAPS[j];
            x->band[2 * (j - i)] += charge;
            y->band[2 * (j - i)] += charge;
        }
    }
}

void fit_hold_command(galvo_fit_t *fit, size_t sample, point_t command)
{
    double taps[3];
    spread(fit->command, taps);
    for (size_t axis = 0; axis < 2; axis++) {
        const double value = axis == 0 ? command.x : command.y;
        for (size_t i = 0; i < 3 && value != 0; i++) {
            fit_row_t *row = &fit->rows[2 * (sample + i) + axis];
            row->value += HELD * taps[i] * value;
            for (size_t j = i; j < 3; j++) {
                row->band[2 * (j - i)] += HELD * taps[i] * taps[j];
            }
        }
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

static double knot(const galvo_fit_t *fit, size_t index, size_t axis)
{
    const size_t last = fit->sample_count + 1;
    return fit->rows[2 * (index < last ? index : last) + axis].value;
}

point_t fit_command(const galvo_fit_t *fit, size_t sample, float feed_forward)
{
    const size_t ahead = (size_t)fit->lag_samples;
    const double share = fit->lag_samples - (float)ahead;
    float command[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double middle = knot(fit, sample + 1, axis);
        const double inverse = middle + fit->command.before * (knot(fit, sample, axis) - middle) +
                               fit->command.after * (knot(fit, sample + 2, axis) - middle);
        const double early = (1 - share) * knot(fit, sample + 1 + ahead, axis) +
                             share * knot(fit, sample + 2 + ahead, axis);
        command[axis] = (float)(early + feed_forward * (inverse - early));
    }
    return (point_t){ command[0], command[1] };
}
