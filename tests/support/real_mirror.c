// real_mirror.c: a scanner and its driver as seven states, stepped by the Runge-Kutta method.
#include "tests/support/real_parts.h"

enum { GOAL, GOAL_SPEED, ACCEL, SPEED, ROTOR, GLASS_SPEED, GLASS, STATE_COUNT };

static const double BESSEL_DAMPING = 0.866, SHAFT_DAMPING = 0.06;
static const double RUN_UP_S = 0.01;

// Nearly straight up to half the limit, and never past it.
static double saturate(double value, double limit)
{
    const double squared = value * value / (limit * limit);
    return value / sqrt(sqrt(1 + squared * squared));
}

static void find_slopes(const real_mirror_t *mirror, double command, const double *now,
                        double *slopes)
{
    const double input = 2 * PI * mirror->input_hz;
    slopes[GOAL] = now[GOAL_SPEED];
    slopes[GOAL_SPEED] =
        input * (input * (command - now[GOAL]) - 2 * BESSEL_DAMPING * now[GOAL_SPEED]);

    const double servo = 2 * PI * mirror->natural_hz;
    const double miss = (input > 0 ? now[GOAL] : command) - now[ROTOR];
    const double speed = saturate(servo / (2 * mirror->damping) * miss, mirror->speed_per_s);
    const double accel =
        saturate(2 * mirror->damping * servo * (speed - now[SPEED]), mirror->accel_per_s2);
    slopes[ACCEL] = (accel - now[ACCEL]) / (mirror->coil_lag_us * 1e-6);
    slopes[SPEED] = now[ACCEL];
    slopes[ROTOR] = now[SPEED];

    const double shaft = 2 * PI * mirror->shaft_hz;
    const double twist = now[ROTOR] - now[GLASS], twisting = now[SPEED] - now[GLASS_SPEED];
    slopes[GLASS_SPEED] = shaft * (shaft * twist + 2 * SHAFT_DAMPING * twisting);
    slopes[GLASS] = now[GLASS_SPEED];
}

static void step(const real_mirror_t *mirror, double command, double step_s, double *state)
{
    static const double REACH[] = { 0, 0.5, 0.5, 1 }, WEIGHT[] = { 1, 2, 2, 1 };
    double slopes[STATE_COUNT] = { 0 }, sum[STATE_COUNT] = { 0 }, trial[STATE_COUNT];
    for (size_t stage = 0; stage < COUNT_OF(REACH); stage++) {
        for (int i = 0; i < STATE_COUNT; i++) {
            trial[i] = state[i] + REACH[stage] * step_s * slopes[i];
        }
        find_slopes(mirror, command, trial, slopes);
        for (int i = 0; i < STATE_COUNT; i++) {
            sum[i] += WEIGHT[stage] * slopes[i];
        }
    }
    for (int i = 0; i < STATE_COUNT; i++) {
        state[i] += step_s * sum[i] / 6;
    }
}

void real_mirror_run(const real_mirror_t *mirror, loop_t *loop)
{
    const ptrdiff_t run_up = (ptrdiff_t)(RUN_UP_S / loop->step_s);
    const double start = loop_at(loop, -run_up);
    double state[STATE_COUNT] = { [GOAL] = start, [ROTOR] = start, [GLASS] = start };
    for (ptrdiff_t i = -run_up; i < 0; i++) {
        step(mirror, loop_at(loop, i), loop->step_s, state);
    }
    for (size_t i = 0; i < loop->count; i++) {
        step(mirror, loop->values[i], loop->step_s, state);
        loop->values[i] = state[ROTOR] + mirror->shaft_share * (state[GLASS] - state[ROTOR]);
    }
    loop_delay(loop, mirror->delay_us * 1e-6);
}
