#include "vector/laser/servo.h"

#define COMMAND_SLEW 2 // times the mirrors' top speed: feed-forward runs ahead of them

static point_t within(point_t p, point_t centre, point_t reach)
{
    return (point_t){ clampf(p.x, centre.x - reach.x, centre.x + reach.x),
                      clampf(p.y, centre.y - reach.y, centre.y + reach.y) };
}

static float limit_accel(const mirror_t *mirror, const scanner_t *scanner, float wanted,
                         float share)
{
    const float omega = 2 * PI_F * scanner->natural_hz;
    const float coasting = mirror->position + mirror->speed_per_s * scanner_lag_s(scanner);
    const float reach = share * scanner->max_accel_per_s2 / (omega * omega);
    return clampf(wanted, coasting - reach, coasting + reach);
}

point_t servo_limit_accel(const servo_t *servo, const rig_t *rig, point_t wanted, float share)
{
    return (point_t){ limit_accel(&servo->x, &rig->laser.scanner_x, wanted.x, share),
                      limit_accel(&servo->y, &rig->laser.scanner_y, wanted.y, share) };
}

point_t servo_limit_speed(const servo_t *servo, const rig_t *rig, point_t wanted, float share)
{
    const scanner_t *x = &rig->laser.scanner_x, *y = &rig->laser.scanner_y;
    const point_t speed = { share * x->max_speed_per_s, share * y->max_speed_per_s };
    const point_t lead = { speed.x * scanner_lag_s(x), speed.y * scanner_lag_s(y) };
    wanted = within(wanted, servo_position(servo), lead);
    return within(wanted, servo->command, point_scale(speed, COMMAND_SLEW / (float)rig->rate_hz));
}

point_t servo_limit_range(const rig_t *rig, point_t wanted)
{
    const float range = rig->laser.max_range;
    return within(wanted, (point_t){ 0, 0 }, (point_t){ range, range });
}

static float advance(mirror_t *mirror, const scanner_t *scanner, uint32_t rate_hz, float command)
{
    const galvo_t galvo = galvo_make(scanner, rate_hz);
    float squares = 0;
    for (size_t i = 0; i < galvo.steps_per_sample; i++) {
        mirror_step(mirror, &galvo, command);
        squares += mirror->accel_per_s2 * mirror->accel_per_s2;
    }
    mirror_settle(mirror, command);
    const float peak = scanner->max_accel_per_s2;
    return squares / (peak * peak * (float)galvo.steps_per_sample);
}

point_t servo_advance(servo_t *servo, const rig_t *rig, point_t command)
{
    servo->command = command;
    return (point_t){ advance(&servo->x, &rig->laser.scanner_x, rig->rate_hz, command.x),
                      advance(&servo->y, &rig->laser.scanner_y, rig->rate_hz, command.y) };
}
