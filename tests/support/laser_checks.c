#include "tests/support/laser_checks.h"

static void check_values(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    const float most_step = 2.001f * laser->scanner_x.max_speed_per_s / (float)rig->rate_hz;
    point_t before = { 0, 0 };
    for (size_t i = 0; i < count; i++) {
        const beam_sample_t *sample = &samples[i];
        assert_near(sample->at.x, 0, laser->max_range);
        assert_near(sample->at.y, 0, laser->max_range);
        assert_near(sample->at.x, before.x, most_step);
        assert_near(sample->at.y, before.y, most_step);
        assert_between(sample->colour.r, 0, laser->max_power);
        assert_between(sample->colour.g, 0, laser->max_power);
        assert_between(sample->colour.b, 0, laser->max_power);
        before = sample->at;
    }
}

// A servo with no limits of its own, so that it shows all that it is asked to do.
typedef struct {
    double at[2], speed[2];
    double top_speed, top_accel, heat_s[2];
} follower_t;

static void follow(follower_t *follower, const rig_t *rig, double pace, point_t command)
{
    const scanner_t *scanner = &rig->laser.scanner_x;
    const int steps = (int)(300000 / rig->rate_hz) + 1;
    const double omega = 2 * PI * scanner->natural_hz * pace, dt = 1.0 / rig->rate_hz / steps;
    for (int i = 0; i < 2 * steps; i++) {
        const int axis = i % 2;
        const double error = (axis == 0 ? command.x : command.y) - follower->at[axis];
        const double accel = omega * (omega * error - 2 * scanner->damping * follower->speed[axis]);
        const double share = accel / scanner->max_accel_per_s2;
        follower->speed[axis] += accel * dt;
        follower->at[axis] += follower->speed[axis] * dt;
        follower->top_speed = fmax(follower->top_speed, fabs(follower->speed[axis]));
        follower->top_accel = fmax(follower->top_accel, fabs(share));
        follower->heat_s[axis] += share * share * dt;
    }
}

static void check_motion(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    follower_t follower = { 0 };
    for (size_t i = 0; i < count; i++) {
        follow(&follower, rig, 1, samples[i].at);
    }
    assert_between(follower.top_speed, 0, 1.02 * laser->scanner_x.max_speed_per_s);
    assert_between(follower.top_accel, 0, 1.1);
    const double heat_s = fmax(follower.heat_s[0], follower.heat_s[1]);
    const double allowance_s = 0.03;
    assert_between(sqrt(heat_s / ((double)count / rig->rate_hz + allowance_s)), 0,
                   1.02 * laser->max_strain);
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

// On the commands either side of each lit sample, and on scanners a fifth slower and faster.
static void check_zones(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    const laser_rig_t *laser = &rig->laser;
    follower_t followers[2] = { 0 };
    for (size_t i = 0; i + 1 < count; i++) {
        const beam_sample_t *sample = &samples[i];
        const bool lit = colour_is_lit(sample->colour);
        for (size_t k = 0; k < COUNT_OF(followers); k++) {
            const double *at = followers[k].at;
            const point_t from = { (float)at[0], (float)at[1] };
            follow(&followers[k], rig, k == 0 ? 0.8 : 1.2, sample->at);
            if (lit) {
                check_path(laser, from, (point_t){ (float)at[0], (float)at[1] });
            }
        }
        if (lit) {
            check_path(laser, samples[i > 0 ? i - 1 : 0].at, sample->at);
            check_path(laser, sample->at, sample[1].at);
        }
    }
}

void assert_laser_limits(const rig_t *rig, const beam_sample_t *samples, size_t count)
{
    check_values(rig, samples, count);
    check_motion(rig, samples, count);
    check_zones(rig, samples, count);
}
