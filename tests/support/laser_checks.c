#include "tests/support/laser_checks.h"

#include <stdlib.h>

static void check_values(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    const float slew_s = 2.001f / (float)rig->rate_hz;
    point_t before = { 0, 0 };
    for (size_t i = 0; i < count; i++) {
        const beam_sample_t *sample = &samples[i];
        assert_near(sample->at.x, 0, laser->max_range);
        assert_near(sample->at.y, 0, laser->max_range);
        assert_near(sample->at.x, before.x, slew_s * laser->scanner_x.max_speed_per_s);
        assert_near(sample->at.y, before.y, slew_s * laser->scanner_y.max_speed_per_s);
        assert_between(sample->colour.r, 0, laser->max_power);
        assert_between(sample->colour.g, 0, laser->max_power);
        assert_between(sample->colour.b, 0, laser->max_power);
        before = sample->at;
    }
}

// A servo with no limits of its own, so that it shows all that it is asked to do.
typedef struct {
    double goal, at, speed, accel;
    double top_speed, top_accel, heat_s; // the last two as shares of the peak
} follower_t;

static double lagged(double value, double wanted, double lag_us, double dt)
{
    return lag_us > 0 ? wanted + (value - wanted) * exp(-dt * 1e6 / lag_us) : wanted;
}

static void follow(follower_t *follower, const scanner_t *scanner, uint32_t rate_hz, double pace,
                   double command)
{
    const int steps = (int)(300000 / rate_hz) + 1;
    const double omega = 2 * PI * scanner->natural_hz * pace, dt = 1.0 / rate_hz / steps;
    for (int i = 0; i < steps; i++) {
        follower->goal = lagged(follower->goal, command, scanner->input_lag_us, dt);
        const double error = follower->goal - follower->at;
        const double drive = omega * (omega * error - 2 * scanner->damping * follower->speed);
        follower->accel = lagged(follower->accel, drive, scanner->coil_lag_us, dt);
        follower->speed += follower->accel * dt;
        follower->at += follower->speed * dt;
        const double share = follower->accel / scanner->max_accel_per_s2;
        follower->top_speed = fmax(follower->top_speed, fabs(follower->speed));
        follower->top_accel = fmax(follower->top_accel, fabs(share));
        follower->heat_s += share * share * dt;
    }
}

static void check_mirror(const follower_t *follower, const scanner_t *scanner, const rig_t *rig,
                         size_t count)
{
    const double allowance_s = 0.03;
    // The limits hold for what the loop asks, and a loop with lags overshoots that a little.
    const bool lags = scanner->input_lag_us > 0 || scanner->coil_lag_us > 0;
    assert_between(follower->top_speed, 0, (lags ? 1.08 : 1.02) * scanner->max_speed_per_s);
    assert_between(follower->top_accel, 0, lags ? 1.2 : 1.1);
    assert_between(sqrt(follower->heat_s / ((double)count / rig->rate_hz + allowance_s)), 0,
                   1.02 * rig->laser.max_strain);
}

static void check_motion(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    follower_t x = { 0 }, y = { 0 };
    for (size_t i = 0; i < count; i++) {
        follow(&x, &laser->scanner_x, rig->rate_hz, 1, samples[i].at.x);
        follow(&y, &laser->scanner_y, rig->rate_hz, 1, samples[i].at.y);
    }
    check_mirror(&x, &laser->scanner_x, rig, count);
    check_mirror(&y, &laser->scanner_y, rig, count);
}

static bool in_a_zone(const laser_rig_t *laser, point_t p)
{
    for (size_t z = 0; z < laser->keep_out_count; z++) {
        const keep_out_t *zone = &laser->keep_out[z];
        bool inside = false;
        for (size_t i = 0, j = zone->corner_count - 1; i < zone->corner_count; j = i++) {
            const point_t a = zone->corners[i], b = zone->corners[j];
            inside ^=
                (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
            if (point_segment_distance(p, a, b) < laser->keep_out_margin / 2) {
                return true;
            }
        }
        if (inside) {
            return true;
        }
    }
    return false;
}

static void check_path(const laser_rig_t *laser, point_t from, point_t to)
{
    const int pieces = 1 + (int)(point_distance(from, to) / 0.01f);
    for (int i = 0; i <= pieces; i++) {
        assert_false(in_a_zone(laser, point_lerp(from, to, (float)i / (float)pieces)));
    }
}

// `path` has the mirrors' place at the start of each sample, and after the last.
static point_t place_at(const point_t *path, size_t count, point_t samples_in)
{
    const float x = clampf(samples_in.x, 0, (float)count - 0.01f);
    const float y = clampf(samples_in.y, 0, (float)count - 0.01f);
    return (point_t){ point_lerp(path[(size_t)x], path[(size_t)x + 1], x - floorf(x)).x,
                      point_lerp(path[(size_t)y], path[(size_t)y + 1], y - floorf(y)).y };
}

// Where the light falls on scanners that run at `pace`, if it is as late as the rig says.
static void check_light(const rig_t *rig, double pace, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    point_t *path = calloc(count + 1, sizeof *path);
    assert_non_null(path);
    follower_t x = { 0 }, y = { 0 };
    for (size_t i = 0; i < count; i++) {
        follow(&x, &laser->scanner_x, rig->rate_hz, pace, samples[i].at.x);
        follow(&y, &laser->scanner_y, rig->rate_hz, pace, samples[i].at.y);
        path[i + 1] = (point_t){ (float)x.at, (float)y.at };
    }
    const float late_us = laser->diode_lag_us - laser->colour_delay_us;
    const point_t late =
        point_scale((point_t){ late_us + rig->x.delay_us, late_us + rig->y.delay_us },
                    (float)rig->rate_hz / 1e6f);
    for (size_t i = 0; i < count; i++) {
        const point_t on = { late.x + (float)i, late.y + (float)i }, off = { on.x + 1, on.y + 1 };
        if (colour_is_lit(samples[i].colour)) {
            check_path(laser, place_at(path, count, on), place_at(path, count, off));
        }
    }
    free(path);
}

// On the commands either side of each lit sample, and on scanners a fifth slower and faster.
static void check_zones(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++) {
        if (colour_is_lit(samples[i].colour)) {
            check_path(&rig->laser, samples[i > 0 ? i - 1 : 0].at, samples[i].at);
            check_path(&rig->laser, samples[i].at, samples[i + 1].at);
        }
    }
    check_light(rig, 0.8, samples, count);
    check_light(rig, 1.2, samples, count);
}

void assert_laser_limits(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    check_values(rig, samples, count);
    check_motion(rig, samples, count);
    check_zones(rig, samples, count);
}
