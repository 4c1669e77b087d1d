#include "vector/laser/pace.h"

#include "vector/laser/still_beam.h"

#define SPEED_SHARE 0.75f   // of the scanner's limit: leaves room for scanners that are slower
#define RIPPLE_SHARE 0.6f   // of max_strain, for the ripple that a held command causes at speed
#define ACCEL_SHARE 0.8f    // of the RMS limit
#define JUMP_SHARE 2.1f     // of the RMS limit
#define CORNER_PERIODS 0.2f // a kick is this long at `accel`, in periods of the natural frequency
#define LEAST_LIGHT 0.2f    // below this, rounder corners are the better price for time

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

galvo_pace_t pace_make(const rig_t *rig)
{
    const scanner_t *scanner = &rig->laser.scanner;
    const float omega = 2 * PI_F * scanner->natural_hz, sample_s = 1 / (float)rig->rate_hz;
    const float rms_accel = rig->laser.max_strain * scanner->max_accel_per_s2;
    // At a steady speed, each new sample jerks the mirror: a sawtooth of acceleration.
    const float ripple_per_speed = omega * omega * sample_s / sqrtf(12);
    const float accel = ACCEL_SHARE * rms_accel;
    return (galvo_pace_t){
        .top_speed = lesser(SPEED_SHARE * scanner->max_speed_per_s,
                            RIPPLE_SHARE * rms_accel / ripple_per_speed),
        .accel = accel,
        .jump_accel = JUMP_SHARE * rms_accel,
        .corner_kick = accel * CORNER_PERIODS / scanner->natural_hz,

        .range = rig->laser.max_range,
        .sample_s = sample_s,
    };
}

// The fastest that the beam may pass from one leg to the next.
static float junction_speed(const galvo_pace_t *pace, const leg_t *in, const leg_t *out)
{
    const float turn = point_distance(in->heading, out->heading) + 1e-6f;
    if (leg_is_jump(in) || leg_is_jump(out)) {
        // A run-up or an overrun has to stay on the field.
        const leg_t *lit = leg_is_jump(in) ? out : in;
        const float room = clampf(pace->range - reach(in->to), 0, INFINITY);
        return lit->length == 0 ? 0 : lesser(pace->corner_kick / turn, sqrtf(room * pace->accel));
    }
    if (in->length == 0 || out->length == 0) {
        return 0;
    }
    const float radius = (in->length + out->length) / (2 * turn);
    return lesser(pace->corner_kick / turn, sqrtf(pace->accel * radius));
}

static float speed_after(const galvo_pace_t *pace, float speed, float length)
{
    return sqrtf(speed * speed + 2 * pace->accel * length);
}

// Speeds up, cruises and slows down. Lowers top_speed to the speed that is reached.
static float line_duration_s(const galvo_pace_t *pace, leg_t *leg)
{
    const float in = leg->entry_speed, out = leg->exit_speed;
    const float ends = (in * in + out * out) / 2;
    const float top = lesser(leg->top_speed, sqrtf(ends + pace->accel * leg->length));
    leg->top_speed = top;
    const float lost = ((top - in) * (top - in) + (top - out) * (top - out)) / (2 * pace->accel);
    return (leg->length + lost) / top;
}

// The path of least heat between two moving ends is a cubic. This picks its duration T to minimise
// T + (the integral of acceleration squared) / jump_accel^2, which may have two minima.
static float jump_duration_s(const galvo_pace_t *pace, point_t step, point_t leaving,
                             point_t arriving)
{
    const float price = 1 / (pace->jump_accel * pace->jump_accel);
    const float cubic = 12 * price * point_dot(step, step);
    const float square = -12 * price * point_dot(step, point_add(leaving, arriving));
    const float linear =
        4 * price *
        (point_dot(leaving, point_add(leaving, arriving)) + point_dot(arriving, arriving));
    float t = clampf(reach(step) / pace->top_speed, pace->sample_s, INFINITY);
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

static void set_speeds(course_t *course, const galvo_pace_t *pace, float cruise)
{
    leg_t *legs = course->legs;
    const size_t count = course->count;
    for (size_t i = 0; i < count; i++) {
        // Where the keystone stretches the picture the beam goes faster, to keep the wall even.
        const float wanted =
            leg_is_jump(&legs[i]) ? INFINITY : cruise * legs[i].length / legs[i].ink;
        legs[i].top_speed = lesser(wanted, pace->top_speed);
    }
    float speed = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        legs[i].entry_speed = speed;
        speed = leg_is_jump(&legs[i]) ? INFINITY : speed_after(pace, speed, legs[i].length);
        speed = lesser(lesser(speed, junction_speed(pace, &legs[i], &legs[i + 1])),
                       lesser(legs[i].top_speed, legs[i + 1].top_speed));
    }
    legs[count - 1].entry_speed = speed;
    speed = 0;
    for (size_t i = count; i-- > 0;) {
        legs[i].exit_speed = speed;
        speed = leg_is_jump(&legs[i]) ? INFINITY : speed_after(pace, speed, legs[i].length);
        speed = lesser(speed, legs[i].entry_speed);
        legs[i].entry_speed = speed;
    }
}

static float time_legs(course_t *course, const galvo_pace_t *pace, float cruise)
{
    set_speeds(course, pace, cruise);
    float total_s = 0;
    for (size_t i = 0; i < course->count; i++) {
        leg_t *leg = &course->legs[i];
        if (leg_is_jump(leg)) {
            const point_t leaving = point_scale(leg[i > 0 ? -1 : 0].heading, leg->entry_speed);
            const point_t arriving = point_scale(leg[1].heading, leg->exit_speed);
            leg->duration_s =
                jump_duration_s(pace, point_sub(leg->to, leg->from), leaving, arriving);
        } else {
            leg->duration_s = leg->length > 0 ? line_duration_s(pace, leg) : leg->ink / cruise;
        }
        total_s += leg->duration_s;
    }
    return total_s;
}

float pace_course(course_t *course, const rig_t *rig, float available_s)
{
    if (course->count == 0) {
        return 0;
    }
    const galvo_pace_t pace = pace_make(rig);
    const float unhindered = course->ink / available_s;
    const float safe = lesser(still_beam_safe_speed(&rig->laser), pace.top_speed);
    float slow = clampf(unhindered, safe, pace.top_speed);
    float fast = clampf(unhindered / LEAST_LIGHT, safe, pace.top_speed);
    for (int i = 0; i < CRUISE_SEARCH_STEPS; i++) {
        const float middle = sqrtf(slow * fast);
        *(time_legs(course, &pace, middle) > available_s ? &slow : &fast) = middle;
    }
    return time_legs(course, &pace, fast);
}

float pace_progress(const galvo_pace_t *pace, const leg_t *leg, float elapsed_s)
{
    if (leg->length == 0) {
        return clampf(elapsed_s / leg->duration_s, 0, 1);
    }
    // Cruising all the way, less what is lost while speeding up and while slowing down.
    const float rising_s = (leg->top_speed - leg->entry_speed) / pace->accel;
    const float falling_s = (leg->top_speed - leg->exit_speed) / pace->accel;
    const float to_rise_s = clampf(rising_s - elapsed_s, 0, INFINITY);
    const float fallen_s = clampf(elapsed_s - (leg->duration_s - falling_s), 0, INFINITY);
    const float lost =
        pace->accel / 2 * (rising_s * rising_s - to_rise_s * to_rise_s + fallen_s * fallen_s);
    return clampf((leg->top_speed * elapsed_s - lost) / leg->length, 0, 1);
}

// Move `index` of a route as a leg, without the wall's corrections. The first jump is taken to come
// from the route's own end, as it does when a picture stands still.
static leg_t rough_leg(const rig_t *rig, const route_t *route, size_t index)
{
    const waypoint_t *point = &route->points[index];
    const point_t from = route->points[index > 0 ? index - 1 : route->count - 1].at;
    leg_t leg = leg_between(rig_to_device(rig, from), rig_to_device(rig, point->at));
    if (colour_is_lit(point->colour)) {
        leg.ink = leg.length > 0 ? leg.length : rig->size * DOT_INK_LENGTH;
    }
    return leg;
}

float pace_estimate_s(const rig_t *rig, const route_t *route, float haste)
{
    if (route->count == 0) {
        return 0;
    }
    const galvo_pace_t pace = pace_make(rig);
    const float cruise = haste * pace.top_speed;
    float total_s = 0;
    point_t velocity = { 0, 0 };
    leg_t leg = rough_leg(rig, route, 0);
    for (size_t i = 1; i <= route->count; i++) {
        // Without looking further ahead, the beam sometimes brakes harder than it could.
        const leg_t next = i < route->count ? rough_leg(rig, route, i) : (leg_t){ 0 };
        leg.entry_speed = point_length(velocity);
        leg.top_speed = cruise;
        leg.exit_speed = lesser(cruise, junction_speed(&pace, &leg, &next));
        if (leg_is_jump(&leg)) {
            const point_t arriving = point_scale(next.heading, leg.exit_speed);
            total_s += jump_duration_s(&pace, point_sub(leg.to, leg.from), velocity, arriving);
        } else {
            leg.exit_speed =
                lesser(leg.exit_speed, speed_after(&pace, leg.entry_speed, leg.length));
            total_s += leg.length > 0 ? line_duration_s(&pace, &leg) : leg.ink / cruise;
        }
        velocity = point_scale(leg.heading, leg.exit_speed);
        leg = next;
    }
    return total_s;
}
