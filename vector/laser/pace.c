#include "vector/laser/pace.h"

#include "vector/laser/galvo_model.h"
#include "vector/laser/guard.h"
#include "vector/laser/still_beam_guard.h"

#define SPEED_SHARE 0.75f   // of the scanner's limit: leaves room for scanners that are slower
#define RIPPLE_SHARE 0.6f   // of max_strain, for the ripple that a held command causes at speed
#define ACCEL_SHARE 0.8f    // of the RMS limit
#define JUMP_SHARE 2.7f     // of the RMS limit
#define CORNER_PERIODS 0.2f // a kick is this long at `accel`, in periods of the natural frequency
#define PASSING_MARGIN 1.3f // on the berth that the guard gives a moving beam
#define ENDING_LAGS 2.5f    // the command is one lag ahead, and the guard blanks a little before it
#define LEAST_PASSING_SPEED 0.15f // of the top speed: a slower line would starve all the others
#define LEAST_LIGHT 0.2f          // below this, rounder corners are the better price for time

// A beam that cruises at less than this share of the top speed has time for gentler jumps, after
// which scanners that are off their profile have less to settle.
#define HURRIED_SPEED 0.33f
#define GENTLEST_JUMP 0.8f // of jump_accel

enum { CRUISE_SEARCH_STEPS = 9 };

// fminf and fmaxf are calls on most machines, and no NaN reaches these.
static float lesser(float a, float b)
{
    return a < b ? a : b;
}

static float reach(point_t p)
{
    return -lesser(-fabsf(p.x), -fabsf(p.y));
}

static point_t weighed(point_t p, point_t use)
{
    return (point_t){ p.x * use.x, p.y * use.y };
}

static float mirror_top_speed(const rig_t *rig, const scanner_t *scanner)
{
    // At a steady speed, each new sample jerks the mirror: a sawtooth of acceleration.
    const float omega = 2 * PI_F * scanner->natural_hz;
    const float ripple_per_speed = omega * omega / (float)rig->rate_hz / sqrtf(12);
    const float rms_accel = rig->laser.max_strain * scanner->max_accel_per_s2;
    return lesser(SPEED_SHARE * scanner->max_speed_per_s,
                  RIPPLE_SHARE * rms_accel / ripple_per_speed);
}

galvo_pace_t pace_make(const rig_t *rig)
{
    const scanner_t *x = &rig->laser.scanner_x, *y = &rig->laser.scanner_y;
    const scanner_t weaker = scanner_weaker(&rig->laser);
    const point_t top_speeds = { mirror_top_speed(rig, x), mirror_top_speed(rig, y) };
    const float top_speed = lesser(top_speeds.x, top_speeds.y);
    const float peak_accel = weaker.max_accel_per_s2;
    const float rms_accel = rig->laser.max_strain * peak_accel;
    const float accel = ACCEL_SHARE * rms_accel;
    return (galvo_pace_t){
        .top_speed = top_speed,
        .accel = accel,
        .jump_accel = JUMP_SHARE * rms_accel,
        .corner_kick = accel * CORNER_PERIODS / weaker.natural_hz,

        .speed_use = { top_speed / top_speeds.x, top_speed / top_speeds.y },
        .accel_use = { peak_accel / x->max_accel_per_s2, peak_accel / y->max_accel_per_s2 },

        .passing_s = PASSING_MARGIN * guard_zone_doubt_s(rig),
        .ending_s = ENDING_LAGS * scanner_longer_lag_s(&rig->laser),

        .range = rig->laser.max_range,
        .sample_s = 1 / (float)rig->rate_hz,
    };
}

static float accel_along(const galvo_pace_t *pace, const galvo_move_t *move)
{
    const float use = point_length(weighed(move->heading, pace->accel_use));
    return use > 0 ? pace->accel / use : pace->accel;
}

// The fastest that the beam may pass from one move to the next.
static float junction_speed(const galvo_pace_t *pace, const galvo_move_t *in,
                            const galvo_move_t *out)
{
    const float turn =
        point_length(weighed(point_sub(out->heading, in->heading), pace->accel_use)) + 1e-6f;
    if (move_is_jump(in) || move_is_jump(out)) {
        // A run-up or an overrun has to stay on the field.
        const galvo_move_t *lit = move_is_jump(in) ? out : in;
        const float room = clampf(pace->range - reach(in->to), 0, INFINITY);
        return lit->length == 0 ? 0 : lesser(pace->corner_kick / turn, sqrtf(room * pace->accel));
    }
    if (in->length == 0 || out->length == 0) {
        return 0;
    }
    const float radius = (in->length + out->length) / (2 * turn);
    return lesser(pace->corner_kick / turn, sqrtf(pace->accel * radius));
}

static float speed_near_zones(const galvo_pace_t *pace, const galvo_move_t *in,
                              const galvo_move_t *out)
{
    if (move_is_jump(in) || move_is_jump(out)) {
        return in->clearance / pace->ending_s;
    }
    return clampf(in->clearance / pace->passing_s, LEAST_PASSING_SPEED * pace->top_speed, INFINITY);
}

static float speed_after(const galvo_move_t *move, float speed)
{
    return sqrtf(speed * speed + 2 * move->accel * move->length);
}

// Speeds up, cruises and slows down. Lowers top_speed to the speed that is reached.
static float line_duration_s(galvo_move_t *move)
{
    const float in = move->entry_speed, out = move->exit_speed;
    const float ends = (in * in + out * out) / 2;
    const float top = lesser(move->top_speed, sqrtf(ends + move->accel * move->length));
    move->top_speed = top;
    const float lost = ((top - in) * (top - in) + (top - out) * (top - out)) / (2 * move->accel);
    return (move->length + lost) / top;
}

// A dot takes as long as a line with its ink.
static float lit_duration_s(galvo_move_t *move, float cruise)
{
    if (move->length > 0) {
        return line_duration_s(move);
    }
    return move->ink / cruise;
}

// The path of least heat between two moving ends is a cubic. This picks its duration T to minimise
// T + (the integral of acceleration squared) / accel^2, which may have two minima.
static float jump_duration_s(const galvo_pace_t *pace, float cruise, point_t step, point_t leaving,
                             point_t arriving)
{
    const float quickest_s = reach(weighed(step, pace->speed_use)) / pace->top_speed;
    step = weighed(step, pace->accel_use);
    leaving = weighed(leaving, pace->accel_use);
    arriving = weighed(arriving, pace->accel_use);
    const float hurry = clampf(cruise / (HURRIED_SPEED * pace->top_speed), GENTLEST_JUMP, 1);
    const float accel = hurry * pace->jump_accel;
    const float price = 1 / (accel * accel);
    const float cubic = 12 * price * point_dot(step, step);
    const float square = -12 * price * point_dot(step, point_add(leaving, arriving));
    const float linear =
        4 * price *
        (point_dot(leaving, point_add(leaving, arriving)) + point_dot(arriving, arriving));
    float t = clampf(quickest_s, pace->sample_s, INFINITY);
    float best_s = t, least_cost = INFINITY;
    while (t < least_cost) {
        const float rate = 1 / t, cost = t + rate * (linear + rate * (square + rate * cubic));
        if (cost < least_cost) {
            least_cost = cost;
            best_s = t;
        }
        t *= 1.08f;
    }
    return best_s;
}

static void set_speeds(galvo_route_t *route, const galvo_pace_t *pace, float cruise)
{
    galvo_move_t *moves = route->moves;
    const size_t count = route->count;
    for (size_t i = 0; i < count; i++) {
        // Where the keystone stretches the picture the beam goes faster, to keep the wall even.
        const float wanted =
            move_is_jump(&moves[i]) ? INFINITY : cruise * moves[i].length / moves[i].ink;
        moves[i].top_speed = lesser(wanted, pace->top_speed);
    }
    float speed = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        moves[i].entry_speed = speed;
        speed = move_is_jump(&moves[i]) ? INFINITY : speed_after(&moves[i], speed);
        speed = lesser(lesser(speed, moves[i].passing_speed),
                       lesser(moves[i].top_speed, moves[i + 1].top_speed));
    }
    moves[count - 1].entry_speed = speed;
    speed = 0;
    for (size_t i = count; i-- > 0;) {
        moves[i].exit_speed = speed;
        speed = move_is_jump(&moves[i]) ? INFINITY : speed_after(&moves[i], speed);
        speed = lesser(speed, moves[i].entry_speed);
        moves[i].entry_speed = speed;
    }
}

// A slowed stroke and the jump to it are played in slow motion, which eases their corners too. The
// rest make up for it by a higher `cruise`. Nothing is slowed to less than the `safe` speed.
static float time_moves(galvo_route_t *route, const galvo_pace_t *pace, float cruise, float safe)
{
    set_speeds(route, pace, cruise);
    const float most_stretch = clampf(cruise / safe, 1, INFINITY);
    float total_s = 0;
    for (size_t i = 0; i < route->count; i++) {
        galvo_move_t *move = &route->moves[i];
        if (move_is_jump(move)) {
            const point_t leaving = point_scale(move[i > 0 ? -1 : 0].heading, move->entry_speed);
            const point_t arriving = point_scale(move[1].heading, move->exit_speed);
            move->duration_s =
                jump_duration_s(pace, cruise, point_sub(move->to, move->from), leaving, arriving);
        } else {
            move->duration_s = lit_duration_s(move, cruise);
        }
        const float slowing = move[move_is_jump(move) ? 1 : 0].slowing;
        move->stretch = clampf(1 + slowing, 1, most_stretch);
        total_s += move_played_s(move);
    }
    return total_s;
}

float pace_route(galvo_route_t *route, const rig_t *rig, float available_s)
{
    if (route->count == 0) {
        return 0;
    }
    const galvo_pace_t pace = pace_make(rig);
    for (size_t i = 0; i < route->count; i++) {
        galvo_move_t *move = &route->moves[i];
        move->accel = accel_along(&pace, move);
        if (i + 1 < route->count) {
            move->passing_speed = lesser(speed_near_zones(&pace, move, move + 1),
                                         junction_speed(&pace, move, move + 1));
        }
    }
    const float unhindered = route->ink / available_s;
    const float safe = lesser(still_beam_safe_speed(&rig->laser), pace.top_speed);
    float slow = clampf(unhindered, safe, pace.top_speed);
    float fast = clampf(unhindered / LEAST_LIGHT, safe, pace.top_speed);
    for (int i = 0; i < CRUISE_SEARCH_STEPS; i++) {
        const float middle = sqrtf(slow * fast);
        if (time_moves(route, &pace, middle, safe) > available_s) {
            slow = middle;
        } else {
            fast = middle;
        }
    }
    return time_moves(route, &pace, fast, safe);
}

float pace_progress(const galvo_move_t *move, float elapsed_s)
{
    if (move->length == 0) {
        return clampf(elapsed_s / move->duration_s, 0, 1);
    }
    // Cruising all the way, less what is lost while speeding up and while slowing down.
    const float rising_s = (move->top_speed - move->entry_speed) / move->accel;
    const float falling_s = (move->top_speed - move->exit_speed) / move->accel;
    const float to_rise_s = clampf(rising_s - elapsed_s, 0, INFINITY);
    const float fallen_s = clampf(elapsed_s - (move->duration_s - falling_s), 0, INFINITY);
    const float lost =
        move->accel / 2 * (rising_s * rising_s - to_rise_s * to_rise_s + fallen_s * fallen_s);
    return clampf((move->top_speed * elapsed_s - lost) / move->length, 0, 1);
}

// Move `index` of a route, without the wall's corrections. The first jump is taken to come
// from the route's own end, as it does when a picture stands still.
static galvo_move_t rough_move(const rig_t *rig, const route_t *route, size_t index)
{
    const route_point_t *point = &route->points[index];
    const point_t from = route->points[index > 0 ? index - 1 : route->count - 1].at;
    galvo_move_t move = move_between(rig_to_device(rig, from), rig_to_device(rig, point->at));
    if (colour_is_lit(point->colour)) {
        move.ink = move.length > 0 ? move.length + rig->size * point->extra_ink
                                   : rig->size * DOT_INK_LENGTH;
    }
    return move;
}

// A speck is crossed slowly, to give it its light.
static float wanted_speed(const galvo_move_t *move, float cruise)
{
    return move->ink > move->length ? cruise * move->length / move->ink : cruise;
}

float pace_estimate_s(const rig_t *rig, const route_t *route, float speed_share,
                      float least_stroke_s)
{
    if (route->count == 0) {
        return 0;
    }
    const galvo_pace_t pace = pace_make(rig);
    const float cruise = speed_share * pace.top_speed;
    float total_s = 0, stroke_start_s = 0;
    point_t velocity = { 0, 0 };
    galvo_move_t move = rough_move(rig, route, 0);
    for (size_t i = 1; i <= route->count; i++) {
        // Without looking further ahead, the beam sometimes brakes harder than it could.
        const galvo_move_t next =
            i < route->count ? rough_move(rig, route, i) : (galvo_move_t){ 0 };
        move.entry_speed = point_length(velocity);
        move.top_speed = wanted_speed(&move, cruise);
        move.accel = accel_along(&pace, &move);
        move.exit_speed = lesser(lesser(move.top_speed, wanted_speed(&next, cruise)),
                                 junction_speed(&pace, &move, &next));
        if (move_is_jump(&move)) {
            const point_t arriving = point_scale(next.heading, move.exit_speed);
            total_s +=
                jump_duration_s(&pace, cruise, point_sub(move.to, move.from), velocity, arriving);
        } else {
            move.exit_speed = lesser(move.exit_speed, speed_after(&move, move.entry_speed));
            total_s += lit_duration_s(&move, cruise);
        }
        if (move_is_jump(&next)) {
            total_s = stroke_start_s = clampf(total_s, stroke_start_s + least_stroke_s, INFINITY);
        }
        velocity = point_scale(move.heading, move.exit_speed);
        move = next;
    }
    return total_s;
}
