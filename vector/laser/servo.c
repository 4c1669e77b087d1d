#include "vector/laser/servo.h"

#define STEPS_PER_PERIOD 96 // of the scanner's natural frequency, at least
#define COMMAND_SLEW 2      // times the mirrors' top speed: feed-forward runs ahead of them

size_t servo_steps_per_sample(const rig_t *rig)
{
    return (size_t)ceilf(STEPS_PER_PERIOD * rig->laser.scanner.natural_hz / (float)rig->rate_hz);
}

static point_t within(point_t p, point_t centre, float reach)
{
    return (point_t){ clampf(p.x, centre.x - reach, centre.x + reach),
                      clampf(p.y, centre.y - reach, centre.y + reach) };
}

point_t servo_limit_accel(const servo_t *servo, const rig_t *rig, point_t wanted, float share)
{
    const scanner_t *scanner = &rig->laser.scanner;
    const float omega = 2 * PI_F * scanner->natural_hz;
    const point_t velocity = { servo->x.speed_per_s, servo->y.speed_per_s };
    const point_t coasting =
        point_add(servo_position(servo), point_scale(velocity, scanner_lag_s(scanner)));
    return within(wanted, coasting, share * scanner->max_accel_per_s2 / (omega * omega));
}

point_t servo_limit_speed(const servo_t *servo, const rig_t *rig, point_t wanted, float share)
{
    const scanner_t *scanner = &rig->laser.scanner;
    const float speed = share * scanner->max_speed_per_s;
    wanted = within(wanted, servo_position(servo), speed * scanner_lag_s(scanner));
    return within(wanted, servo->command, COMMAND_SLEW * speed / (float)rig->rate_hz);
}

point_t servo_limit_range(const rig_t *rig, point_t wanted)
{
    return within(wanted, (point_t){ 0, 0 }, rig->laser.max_range);
}

// A mirror that settles on 0 would otherwise decay into subnormal numbers, which are very slow.
static void settle(mirror_t *mirror, float command)
{
    if (fabsf(mirror->position - command) < 1e-9f && fabsf(mirror->speed_per_s) < 1e-6f) {
        *mirror = (mirror_t){ .position = command };
    }
}

point_t servo_advance(servo_t *servo, const rig_t *rig, point_t command)
{
    const scanner_t scanner = rig->laser.scanner;
    const size_t steps = servo_steps_per_sample(rig);
    const float step_s = 1 / ((float)rig->rate_hz * (float)steps);
    mirror_t x = servo->x, y = servo->y;
    point_t squares = { 0, 0 };
    for (size_t i = 0; i < steps; i++) {
        const float accel_x = mirror_step(&x, &scanner, command.x, step_s);
        const float accel_y = mirror_step(&y, &scanner, command.y, step_s);
        squares = point_add(squares, (point_t){ accel_x * accel_x, accel_y * accel_y });
    }
    settle(&x, command.x);
    settle(&y, command.y);
    *servo = (servo_t){ x, y, command };
    const float peak = scanner.max_accel_per_s2;
    return point_scale(squares, 1 / (peak * peak * (float)steps));
}
