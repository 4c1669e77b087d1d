#include "vector/laser/servo.h"

#define COMMAND_SLEW 2 // times the mirrors' top speed: feed-forward runs ahead of them

typedef enum { LIMIT_SPEED, LIMIT_ACCEL } limit_t;

// Takes a step without limits. Returns the share of one limit that it asked for.
static float step_and_ask(mirror_t *mirror, const galvo_t *galvo, float command, limit_t limit)
{
    const galvo_t unlimited = galvo_unlimited(galvo);
    const asked_t asked = mirror_step(mirror, &unlimited, command);
    return limit == LIMIT_SPEED ? asked.speed_per_s / galvo->max_speed_per_s
                                : asked.accel_per_s2 / galvo->max_accel_per_s2;
}

// Looks at the step in which a command asks the most: the first, unless the input lags.
static command_bound_t bound_make(const galvo_t *galvo, limit_t limit)
{
    mirror_t resting = { 0 }, pulled = { .goal = 1 };
    mirror_t moving = { .speed_per_s = 1 }, pushed = { .accel_per_s2 = 1 };
    command_bound_t bound = { .reach = INFINITY };
    for (size_t i = 0; i < galvo->steps_per_sample; i++) {
        const float per_command = step_and_ask(&resting, galvo, 1, limit);
        if (per_command <= 1 / bound.reach) {
            break;
        }
        bound.per_goal = -step_and_ask(&pulled, galvo, 0, limit) / per_command;
        bound.per_speed_s = -step_and_ask(&moving, galvo, 0, limit) / per_command;
        bound.per_accel_s2 = -step_and_ask(&pushed, galvo, 0, limit) / per_command;
        bound.reach = 1 / per_command;
    }
    return bound;
}

static axis_model_t axis_model_make(const scanner_t *scanner, uint32_t rate_hz)
{
    const galvo_t galvo = galvo_make(scanner, rate_hz);
    return (axis_model_t){
        .leap = leap_make(&galvo),
        .accel = bound_make(&galvo, LIMIT_ACCEL),
        .speed = bound_make(&galvo, LIMIT_SPEED),
        .most_step = COMMAND_SLEW * scanner->max_speed_per_s / (float)rate_hz,
    };
}

servo_model_t servo_model_make(const rig_t *rig)
{
    return (servo_model_t){ axis_model_make(&rig->laser.scanner_x, rig->rate_hz),
                            axis_model_make(&rig->laser.scanner_y, rig->rate_hz) };
}

static float within(float value, float centre, float reach)
{
    return clampf(value, centre - reach, centre + reach);
}

static float bounded(const mirror_t *mirror, const command_bound_t *bound, float wanted,
                     float share)
{
    const float lead = bound->per_goal * (mirror->goal - mirror->position) +
                       bound->per_speed_s * mirror->speed_per_s +
                       bound->per_accel_s2 * mirror->accel_per_s2;
    return within(wanted, mirror->position + lead, share * bound->reach);
}

point_t servo_limit_accel(const servo_t *servo, const servo_model_t *model, point_t wanted,
                          float share)
{
    return (point_t){ bounded(&servo->x, &model->x.accel, wanted.x, share),
                      bounded(&servo->y, &model->y.accel, wanted.y, share) };
}

point_t servo_limit_speed(const servo_t *servo, const servo_model_t *model, point_t wanted,
                          float share)
{
    const float x = bounded(&servo->x, &model->x.speed, wanted.x, share);
    const float y = bounded(&servo->y, &model->y.speed, wanted.y, share);
    return (point_t){ within(x, servo->command.x, share * model->x.most_step),
                      within(y, servo->command.y, share * model->y.most_step) };
}

point_t servo_limit_range(const rig_t *rig, point_t wanted)
{
    const float range = rig->laser.max_range;
    return (point_t){ within(wanted.x, 0, range), within(wanted.y, 0, range) };
}

point_t servo_advance(servo_t *servo, const servo_model_t *model, point_t command)
{
    servo->command = command;
    const float heat_x = leap_through_sample(&model->x.leap, &servo->x, command.x);
    const float heat_y = leap_through_sample(&model->y.leap, &servo->y, command.y);
    return (point_t){ heat_x, heat_y };
}
