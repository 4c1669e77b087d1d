#include "vector/measure/pattern_placing.h"

#include <assert.h>
#include <stdlib.h>

#include "vector/laser/diodes.h"
#include "vector/laser/guard.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"

#define LIMIT_SHARE 0.92f
#define OVERSHOOT 0.05f // of the half-width: how far lively mirrors may swing past the square
#define CENTRE_PITCH 0.05f

// The pace is lowered for scanners whose limits are below these, in device units and periods.
#define LEAST_SPEED 1.25f
#define LEAST_ACCEL 3.5f

enum { CENTRE_STEPS = 18, SIDE_POINTS = KEEP_OUT_MAX_CORNERS / 4, GUARDED_REPEATS = 3 };

pattern_spec_t pattern_spec_boldest(const rig_t *rig, float half_width)
{
    pattern_spec_t spec = { 0 };
    if (!rig_traits(rig)->has_mirrors) {
        return spec;
    }
    const scanner_t *x = &rig->laser.scanner_x, *y = &rig->laser.scanner_y;
    const scanner_t weaker = scanner_weaker(&rig->laser);
    const float speed = weaker.max_speed_per_s, accel = weaker.max_accel_per_s2;
    const float limited_hz = fminf(speed / LEAST_SPEED, sqrtf(accel / LEAST_ACCEL));
    pattern_spec_set(&spec, LEVEL_PACE, fminf(weaker.natural_hz, limited_hz));
    pattern_spec_set(&spec, LEVEL_WIDTH, half_width);

    const float pace_hz = pattern_spec_value(&spec, LEVEL_PACE);
    const float omega = 2 * PI_F * fmaxf(x->natural_hz, y->natural_hz);
    const float step = accel / (omega * omega) / pattern_spec_value(&spec, LEVEL_WIDTH);
    pattern_spec_set(&spec, LEVEL_STEP, LIMIT_SHARE * step);
    pattern_spec_set(&spec, LEVEL_SPEED, LIMIT_SHARE * speed / pace_hz);
    pattern_spec_set(&spec, LEVEL_ACCEL, LIMIT_SHARE * accel / (pace_hz * pace_hz));
    return spec;
}

// Point `index` of KEEP_OUT_MAX_CORNERS round the square from -1 to 1.
static point_t edge_point(size_t index)
{
    const size_t side = index / SIDE_POINTS;
    return point_lerp(SQUARE_CORNERS[side % 4], SQUARE_CORNERS[(side + 1) % 4],
                      (float)(index % SIDE_POINTS) / SIDE_POINTS);
}

static bool holds_zone(const laser_rig_t *laser, point_t centre, float half_width)
{
    for (size_t i = 0; i < laser->keep_out_count; i++) {
        const point_t corner = point_sub(laser->keep_out[i].corners[0], centre);
        if (fabsf(corner.x) <= half_width && fabsf(corner.y) <= half_width) {
            return true;
        }
    }
    return false;
}

static bool square_fits(const laser_rig_t *laser, const keep_out_t *picture, point_t centre,
                        float half_width)
{
    if (fmaxf(fabsf(centre.x), fabsf(centre.y)) + half_width > laser->max_range) {
        return false;
    }
    const float margin = laser->keep_out_margin + OVERSHOOT * half_width;
    for (size_t i = 0; i < KEEP_OUT_MAX_CORNERS; i++) {
        const point_t from = point_add(centre, point_scale(edge_point(i), half_width));
        const point_t to = point_add(centre, point_scale(edge_point(i + 1), half_width));
        if (keep_out_winding(picture, from) == 0 || keep_out_touches(laser, from, to, margin)) {
            return false;
        }
    }
    return !holds_zone(laser, centre, half_width);
}

// Of the places where a square fits, finds the nearest to the middle of the picture.
static bool find_centre(const rig_t *rig, float half_width, point_t *centre)
{
    const wall_t wall = wall_make(rig);
    keep_out_t picture = { .corner_count = KEEP_OUT_MAX_CORNERS };
    for (size_t i = 0; i < KEEP_OUT_MAX_CORNERS; i++) {
        picture.corners[i] = wall_to_device(&wall, edge_point(i));
    }
    const point_t middle = wall_to_device(&wall, (point_t){ 0, 0 });
    float nearest = INFINITY;
    for (int row = -CENTRE_STEPS; row <= CENTRE_STEPS; row++) {
        for (int column = -CENTRE_STEPS; column <= CENTRE_STEPS; column++) {
            const point_t shift = point_scale((point_t){ (float)column, (float)row }, CENTRE_PITCH);
            const point_t tried = point_add(middle, shift);
            if (point_length(shift) < nearest &&
                square_fits(&rig->laser, &picture, tried, half_width)) {
                nearest = point_length(shift);
                *centre = tried;
            }
        }
    }
    return nearest < INFINITY;
}

static bool is_gentle(const measuring_pattern_t *pattern, const rig_t *rig)
{
    rig_t slow = *rig;
    scanner_t *const scanners[] = { &slow.laser.scanner_x, &slow.laser.scanner_y };
    for (size_t i = 0; i < COUNT_OF(scanners); i++) {
        scanners[i]->natural_hz /= 2;
        scanners[i]->max_speed_per_s /= 2;
        scanners[i]->max_accel_per_s2 /= 4;
    }
    const servo_model_t model = servo_model_make(&slow);
    servo_t servo = { 0 };
    point_t heat = { 0, 0 };
    for (size_t i = 0; i < pattern->count; i++) {
        heat = point_add(heat, servo_advance(&servo, &model, pattern->samples[i].at));
    }
    return sqrtf(fmaxf(heat.x, heat.y) / (float)pattern->count) <= rig->laser.max_strain;
}

static part_kind_t part_near(const measuring_pattern_t *pattern, size_t sample)
{
    size_t part = 0;
    while (part + 1 < pattern->part_count && sample >= pattern->parts[part + 1].first) {
        part++;
    }
    return pattern->parts[part].kind;
}

// What the guard first did to the pattern.
typedef struct {
    bool altered;
    guard_reason_t reason; // GUARD_REASON_COUNT if it only steered in the dark
    part_kind_t part;
} objection_t;

static bool is_same(beam_sample_t a, beam_sample_t b)
{
    return point_equal(a.at, b.at) && colour_is_lit(a.colour) == colour_is_lit(b.colour);
}

// The first repeat is unarmed, since the mirrors come to it from the middle of the field.
static objection_t ask_guard(const measuring_pattern_t *pattern, const rig_t *rig,
                             beam_sample_t *copy)
{
    assert(pattern->count > 0);
    const size_t count = GUARDED_REPEATS * pattern->count;
    for (size_t i = 0; i <= count; i++) {
        copy[i] = pattern->samples[i % pattern->count];
        copy[i].colour = i < pattern->count ? colour_grey(0) : copy[i].colour;
    }
    guard_t guard = { 0 };
    guard_apply(&guard, rig, true, copy, count + 1);
    for (size_t i = pattern->count; i < count; i++) {
        if (!is_same(copy[i], pattern->samples[i % pattern->count])) {
            guard_reason_t reason = 0;
            while (reason < GUARD_REASON_COUNT && guard.blanked[reason] == 0) {
                reason++;
            }
            return (objection_t){ true, reason, part_near(pattern, i % pattern->count) };
        }
    }
    return (objection_t){ .altered = !is_gentle(pattern, rig), .reason = GUARD_HEAT };
}

// Returns false if nothing more can be given up.
static bool give_way(pattern_spec_t *spec, objection_t objection)
{
    if (objection.reason == GUARD_STILL_BEAM) {
        return false;
    }
    if (objection.reason == GUARD_KEEP_OUT) {
        return pattern_spec_lower(spec, LEVEL_WIDTH);
    }
    bool lowered = false;
    if (objection.reason == GUARD_HEAT) {
        pattern_spec_lower(spec, LEVEL_STEP);
    } else if (objection.part == PART_FLICK_X || objection.part == PART_FLICK_Y) {
        lowered =
            pattern_spec_lower(spec, objection.reason == GUARD_SPEED ? LEVEL_SPEED : LEVEL_ACCEL);
    } else if (objection.part == PART_STEPS) {
        lowered = pattern_spec_lower(spec, LEVEL_STEP);
    }
    if (lowered) {
        return true;
    }
    return pattern_spec_lower(spec, LEVEL_PACE);
}

static bool try_on_laser(measuring_pattern_t *pattern, const pattern_spec_t *spec, const rig_t *rig,
                         point_t centre, objection_t *objection)
{
    if (!measuring_pattern_draw(pattern, spec, rig)) {
        return false;
    }
    for (size_t i = 0; i < pattern->count; i++) {
        point_t *at = &pattern->samples[i].at;
        *at = point_add(centre, point_scale(*at, pattern->half_width));
    }
    diodes_drive(&rig->laser, pattern->samples, pattern->count);
    beam_sample_t *copy = calloc(GUARDED_REPEATS * pattern->count + 1, sizeof *copy);
    if (!copy) {
        return false;
    }
    *objection = ask_guard(pattern, rig, copy);
    free(copy);
    return true;
}

static bool place_on_laser(measuring_pattern_t *pattern, const rig_t *rig, problem_t *problem)
{
    pattern_spec_t spec = pattern_spec_boldest(rig, 1);
    point_t centre = { 0, 0 };
    while (!find_centre(rig, pattern_spec_value(&spec, LEVEL_WIDTH), &centre)) {
        if (!pattern_spec_lower(&spec, LEVEL_WIDTH)) {
            return FAIL(problem, "the picture has no room for the measuring pattern between its "
                                 "edges and its keep-out zones; raise size, or move the picture");
        }
    }
    // A little more, so that rounding cannot give the level below.
    spec = pattern_spec_boldest(rig, 1.01f * pattern_spec_value(&spec, LEVEL_WIDTH));
    for (;;) {
        objection_t objection;
        if (!try_on_laser(pattern, &spec, rig, centre, &objection)) {
            return FAIL(problem, "out of memory");
        }
        if (!objection.altered) {
            return true;
        }
        if (give_way(&spec, objection)) {
            continue;
        }
        if (objection.reason == GUARD_STILL_BEAM) {
            return FAIL(problem, "the measuring pattern would be so small that the guard takes it "
                                 "for a still beam; raise size");
        }
        return FAIL(problem, "even the gentlest measuring pattern is past this profile's limits; "
                             "set the scanners by eye with `beamcade calibrate`");
    }
}

bool measuring_pattern_place(measuring_pattern_t *pattern, const rig_t *rig, problem_t *problem)
{
    if (rig_traits(rig)->has_mirrors) {
        return place_on_laser(pattern, rig, problem);
    }
    if (!measuring_pattern_draw(pattern, &(pattern_spec_t){ 0 }, rig)) {
        return FAIL(problem, "out of memory");
    }
    // It is kept within full scale, since a clipped step would be measured wrongly.
    const float half_x = fminf(rig->size * rig->x.gain, 1),
                half_y = fminf(rig->size * rig->y.gain, 1);
    const point_t centre = { clampf(rig->x.offset, half_x - 1, 1 - half_x),
                             clampf(rig->y.offset, half_y - 1, 1 - half_y) };
    for (size_t i = 0; i < pattern->count; i++) {
        point_t *at = &pattern->samples[i].at;
        *at = point_add(centre, (point_t){ half_x * at->x, half_y * at->y });
    }
    return true;
}
