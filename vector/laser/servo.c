#include "vector/laser/servo.h"

#define COMMAND_SLEW 2 // times the mirrors' top speed: feed-forward runs ahead of them

// What the loop asks for, without its limits, in the step that has just been taken from `before`.
typedef float asked_t(const galvo_t *galvo, const mirror_t *before, const mirror_t *now);

static float asked_speed(const galvo_t *galvo, const mirror_t *before, const mirror_t *now)
{
    return galvo->position_gain_per_s * (now->goal - before->position);
}

static float asked_accel(const galvo_t *galvo, const mirror_t *before, const mirror_t *now)
{
    return galvo->speed_gain_per_s * (asked_speed(galvo, before, now) - before->speed_per_s);
}

static float step_and_ask(mirror_t *mirror, const galvo_t *galvo, float command, asked_t *asked)
{
    const mirror_t before = *mirror;
    mirror_step(mirror, galvo, command);
    return asked(galvo, &before, mirror);
}

// Looks at the step in which a command asks the most: the first, unless the input lags.
static command_bound_t bound_make(galvo_t galvo, asked_t *asked, float limit)
{
    galvo.max_speed_per_s = galvo.max_accel_per_s2 = INFINITY;
    mirror_t resting = { 0 }, pulled = { .goal = 1 };
    mirror_t moving = { .speed_per_s = 1 }, pushed = { .accel_per_s2 = 1 };
    command_bound_t bound = { .reach = INFINITY };
    for (size_t i = 0; i < galvo.steps_per_sample; i++) {
        const float per_command = step_and_ask(&resting, &galvo, 1, asked);
        if (per_command <= limit / bound.reach) {
            break;
        }
        bound.per_goal = -step_and_ask(&pulled, &galvo, 0, asked) / per_command;
        bound.per_speed_s = -step_and_ask(&moving, &galvo, 0, asked) / per_command;
        bound.per_accel_s2 = -step_and_ask(&pushed, &galvo, 0, asked) / per_command;
        bound.reach = limit / per_command;
    }
    return bound;
}

static axis_model_t axis_model_make(const scanner_t *scanner, uint32_t rate_hz)
{
    const galvo_t galvo = galvo_make(scanner, rate_hz);
    return (axis_model_t){
        .galvo = galvo,
        .accel = bound_make(galvo, asked_accel, scanner->max_accel_per_s2),
        .speed = bound_make(galvo, asked_speed, scanner->max_speed_per_s),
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

static float mean_heat(const galvo_t *galvo, float squares)
{
    const float peak = galvo->max_accel_per_s2;
    return squares / (peak * peak * (float)galvo->steps_per_sample);
}

point_t servo_advance(servo_t *servo, const servo_model_t *model, point_t command)
{
    mirror_t x = servo->x, y = servo->y;
    point_t squares = { 0, 0 };
    for (size_t i = 0; i < model->x.galvo.steps_per_sample; i++) {
        mirror_step(&x, &model->x.galvo, command.x);
        mirror_step(&y, &model->y.galvo, command.y);
        squares.x += x.accel_per_s2 * x.accel_per_s2;
        squares.y += y.accel_per_s2 * y.accel_per_s2;
    }
    *servo = (servo_t){ x, y, command };
    mirror_settle(&servo->x, command.x);
    mirror_settle(&servo->y, command.y);
    return (point_t){ mean_heat(&model->x.galvo, squares.x),
                      mean_heat(&model->y.galvo, squares.y) };
}
