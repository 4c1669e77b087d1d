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

// How many steps go by until a command asks the most: none, unless the input lags.
static size_t steps_to_peak(const galvo_t *galvo, limit_t limit)
{
    mirror_t mirror = { 0 };
    float most = step_and_ask(&mirror, galvo, 1, limit);
    size_t steps = 0;
    for (; steps + 1 < galvo->steps_per_sample; steps++) {
        const float asked = step_and_ask(&mirror, galvo, 1, limit);
        if (asked <= most) {
            break;
        }
        most = asked;
    }
    return steps;
}

static float asked_after(size_t steps, mirror_t mirror, const galvo_t *galvo, float command,
                         limit_t limit)
{
    for (size_t i = 0; i < steps; i++) {
        step_and_ask(&mirror, galvo, command, limit);
    }
    return step_and_ask(&mirror, galvo, command, limit);
}

static command_bound_t bound_after(size_t steps, const galvo_t *galvo, limit_t limit)
{
    const float reach = 1 / asked_after(steps, (mirror_t){ 0 }, galvo, 1, limit);
    return (command_bound_t){
        .per_goal = -reach * asked_after(steps, (mirror_t){ .goal = 1 }, galvo, 0, limit),
        .per_speed_s = -reach * asked_after(steps, (mirror_t){ .speed_per_s = 1 }, galvo, 0, limit),
        .per_accel_s2 =
            -reach * asked_after(steps, (mirror_t){ .accel_per_s2 = 1 }, galvo, 0, limit),
        .reach = reach,
    };
}

// A mirror that is already moving is asked the most earlier than one at rest.
static limit_bounds_t bounds_make(const galvo_t *galvo, limit_t limit)
{
    const size_t steps = steps_to_peak(galvo, limit);
    return (limit_bounds_t){ .halfway = bound_after(steps / 2, galvo, limit),
                             .at_peak = bound_after(steps, galvo, limit) };
}

static axis_model_t axis_model_make(const scanner_t *scanner, uint32_t rate_hz)
{
    const galvo_t galvo = galvo_make(scanner, rate_hz);
    return (axis_model_t){
        .leap = leap_make(&galvo),
        .accel = bounds_make(&galvo, LIMIT_ACCEL),
        .speed = bounds_make(&galvo, LIMIT_SPEED),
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

static float within_bound(const mirror_t *mirror, const command_bound_t *bound, float wanted,
                          float share)
{
    const float lead = bound->per_goal * (mirror->goal - mirror->position) +
                       bound->per_speed_s * mirror->speed_per_s +
                       bound->per_accel_s2 * mirror->accel_per_s2;
    return within(wanted, mirror->position + lead, share * bound->reach);
}

static float bounded(const mirror_t *mirror, const limit_bounds_t *bounds, float wanted,
                     float share)
{
    wanted = within_bound(mirror, &bounds->halfway, wanted, share);
    return within_bound(mirror, &bounds->at_peak, wanted, share);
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

point_t servo_limit(const servo_t *servo, const servo_model_t *model, const rig_t *rig,
                    point_t wanted, float share)
{
    wanted = servo_limit_accel(servo, model, wanted, share);
    wanted = servo_limit_speed(servo, model, wanted, share);
    return servo_limit_range(rig, wanted);
}

point_t servo_advance(servo_t *servo, const servo_model_t *model, point_t command)
{
    servo->command = command;
    const float heat_x = leap_through_sample(&model->x.leap, &servo->x, command.x);
    const float heat_y = leap_through_sample(&model->y.leap, &servo->y, command.y);
    return (point_t){ heat_x, heat_y };
}
