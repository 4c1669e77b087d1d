#include "vector/laser/galvo_model.h"

enum { LEAST_STEPS_PER_S = 240000 }; // 24 to a period of the fastest scanner that a profile allows

galvo_t galvo_make(const scanner_t *scanner, uint32_t rate_hz)
{
    const size_t steps = (LEAST_STEPS_PER_S + rate_hz - 1) / rate_hz;
    const float step_s = 1 / ((float)rate_hz * (float)steps);
    const float step_us = step_s * 1e6f;
    const float omega = 2 * PI_F * scanner->natural_hz;
    return (galvo_t){
        .steps_per_sample = steps,
        .step_s = step_s,
        // These delay a steady change by just their lag, even if it is shorter than a step.
        .input_kept = scanner->input_lag_us / (scanner->input_lag_us + step_us),
        .coil_kept = scanner->coil_lag_us / (scanner->coil_lag_us + step_us),
        .position_gain_per_s = omega / (2 * scanner->damping),
        .speed_gain_per_s = 2 * scanner->damping * omega,
        .max_speed_per_s = scanner->max_speed_per_s,
        .max_accel_per_s2 = scanner->max_accel_per_s2,
    };
}

galvo_t galvo_unlimited(const galvo_t *galvo)
{
    galvo_t unlimited = *galvo;
    unlimited.max_speed_per_s = unlimited.max_accel_per_s2 = INFINITY;
    return unlimited;
}

static float loop_lag_s(const scanner_t *scanner)
{
    return scanner->damping / (PI_F * scanner->natural_hz);
}

static float scanner_lag_s(const scanner_t *scanner)
{
    return loop_lag_s(scanner) + scanner->input_lag_us * 1e-6f;
}

float scanner_longer_lag_s(const laser_rig_t *laser)
{
    return fmaxf(scanner_lag_s(&laser->scanner_x), scanner_lag_s(&laser->scanner_y));
}

// The loop oscillates once the coil's lag is as long as its own.
float scanner_most_coil_lag_us(const scanner_t *scanner)
{
    return loop_lag_s(scanner) * 1e6f / 2;
}

scanner_t scanner_weaker(const laser_rig_t *laser)
{
    const scanner_t *x = &laser->scanner_x, *y = &laser->scanner_y;
    return (scanner_t){
        .natural_hz = fminf(x->natural_hz, y->natural_hz),
        .damping = fmaxf(x->damping, y->damping),
        .max_speed_per_s = fminf(x->max_speed_per_s, y->max_speed_per_s),
        .max_accel_per_s2 = fminf(x->max_accel_per_s2, y->max_accel_per_s2),
        .input_lag_us = fmaxf(x->input_lag_us, y->input_lag_us),
        .coil_lag_us = fmaxf(x->coil_lag_us, y->coil_lag_us),
    };
}
