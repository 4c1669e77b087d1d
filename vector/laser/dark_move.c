#include "vector/laser/dark_move.h"

#include "vector/laser/galvo_model.h"

// Shares of the scanners' limits. Ramps are brisk, because a long one would run off the field.
#define SPEED_SHARE 0.5f
#define TRAVEL_ACCEL_SHARE 0.1f
#define RAMP_ACCEL_SHARE 0.5f

#define MAX_RAMP_S 0.005f
#define MAX_TRAVEL_S 0.05f
#define SETTLE_PERIODS 2.5f // of the scanners' natural frequency

static size_t samples_in(const rig_t *rig, float seconds)
{
    return (size_t)fmaxf(ceilf(seconds * (float)rig->rate_hz), 1);
}

static ramp_t ramp_make(const rig_t *rig, point_t from, point_t step)
{
    const float speed_per_s = point_length(step) * (float)rig->rate_hz;
    const float seconds =
        speed_per_s / (RAMP_ACCEL_SHARE * scanner_weaker(&rig->laser).max_accel_per_s2);
    return (ramp_t){ from, step, samples_in(rig, fminf(seconds, MAX_RAMP_S)) };
}

static point_t within_range(const dark_move_t *move, point_t p)
{
    return (point_t){ clampf(p.x, -move->range, move->range),
                      clampf(p.y, -move->range, move->range) };
}

// Where the mirrors are `count` samples into a ramp.
static point_t ramp_point(const dark_move_t *move, const ramp_t *ramp, size_t count)
{
    const float lost = (float)(count * (count + 1)) / (float)(2 * ramp->length);
    return within_range(move, point_add(ramp->from, point_scale(ramp->step, (float)count - lost)));
}

static point_t ramp_end(const dark_move_t *move, const ramp_t *ramp)
{
    return ramp_point(move, ramp, ramp->length);
}

dark_move_t dark_move_stop(const rig_t *rig, point_t at, point_t step)
{
    const ramp_t brake = ramp_make(rig, at, step);
    return (dark_move_t){ .brake = brake, .length = brake.length, .range = rig->laser.max_range };
}

dark_move_t dark_move_to(const rig_t *rig, point_t at, point_t step, point_t start, point_t next)
{
    const scanner_t scanner = scanner_weaker(&rig->laser);
    dark_move_t move = dark_move_stop(rig, at, step);
    move.run_up = ramp_make(rig, start, point_sub(start, next));

    // A smoothstep's speed peaks at 1.5 d / t, and its acceleration at 6 d / t^2.
    const float distance =
        point_distance(ramp_end(&move, &move.brake), ramp_end(&move, &move.run_up));
    const float travel_s =
        fmaxf(1.5f * distance / (SPEED_SHARE * scanner.max_speed_per_s),
              sqrtf(6 * distance / (TRAVEL_ACCEL_SHARE * scanner.max_accel_per_s2)));
    move.travel_length = samples_in(rig, fminf(travel_s, MAX_TRAVEL_S));
    move.settle_length = samples_in(rig, SETTLE_PERIODS / scanner.natural_hz);
    move.length += move.travel_length + move.settle_length + move.run_up.length - 1;
    return move;
}

point_t dark_move_point(const dark_move_t *move, size_t index)
{
    if (index < move->brake.length) {
        return ramp_point(move, &move->brake, index + 1);
    }
    const size_t travelled = index + 1 - move->brake.length;
    if (travelled > move->travel_length + move->settle_length) {
        return ramp_point(move, &move->run_up, move->length - index);
    }
    const float share = fminf((float)travelled / (float)move->travel_length, 1);
    return point_lerp(ramp_end(move, &move->brake), ramp_end(move, &move->run_up),
                      share * share * (3 - 2 * share));
}
