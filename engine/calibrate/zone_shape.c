#include "engine/calibrate/zone_shape.h"

#include "engine/profile/keys.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_order.h"

// From the middle of the field to its corners, so it is beyond the field in every direction.
static const float PAST_FIELD = 1.4142f;

typedef struct {
    wall_t wall;
    point_t rightwards, upwards; // the picture's, as unit vectors on the device
    keep_out_t zone;
    bool overflowed;
} zone_builder_t;

static zone_builder_t builder_make(const rig_t *rig)
{
    const wall_t wall = wall_make(rig);
    const point_t middle = wall_to_device(&wall, (point_t){ 0, 0 });
    const point_t right = point_direction(middle, wall_to_device(&wall, (point_t){ 1, 0 }));
    const point_t up = point_direction(middle, wall_to_device(&wall, (point_t){ 0, 1 }));
    const float hand = point_cross(right, up) < 0 ? -1 : 1;
    return (zone_builder_t){ wall, right, .upwards = { -hand * right.y, hand * right.x } };
}

// Rounded for the sake of the profile's reader, by far less than the narrowest margin.
static float tidy(float coordinate)
{
    const float reach = (float)profile_key_find("keep_out")->high;
    return clampf(roundf(coordinate * 1000) / 1000 + 0, -reach, reach);
}

static point_t pushed_out(point_t at, point_t heading)
{
    return point_add(at, point_scale(heading, fmaxf(PAST_FIELD - point_dot(at, heading), 0)));
}

// `outwards` is -1, 0 or 1 for each of the picture's axes.
static void add_corner(zone_builder_t *builder, point_t corner, point_t outwards)
{
    keep_out_t *zone = &builder->zone;
    if (zone->corner_count == KEEP_OUT_MAX_CORNERS) {
        builder->overflowed = true;
        return;
    }
    point_t at = wall_to_device(&builder->wall, corner);
    at = pushed_out(at, point_scale(builder->rightwards, outwards.x));
    at = pushed_out(at, point_scale(builder->upwards, outwards.y));
    zone->corners[zone->corner_count] = (point_t){ tidy(at.x), tidy(at.y) };
    zone->corner_count++;
}

// The way out of the picture from a side that lies on its edge; otherwise zero.
static point_t outwards_from(point_t a, point_t b)
{
    return (point_t){ a.x == b.x && fabsf(a.x) == 1 ? a.x : 0,
                      a.y == b.y && fabsf(a.y) == 1 ? a.y : 0 };
}

static void follow_corner(zone_builder_t *builder, point_t before, point_t corner, point_t after)
{
    const point_t none = { 0, 0 };
    const point_t arriving = outwards_from(before, corner), leaving = outwards_from(corner, after);
    const bool arrives_on_edge = !point_equal(arriving, none);
    const bool leaves_on_edge = !point_equal(leaving, none);
    if (arrives_on_edge && leaves_on_edge) {
        if (!point_equal(arriving, leaving)) {
            add_corner(builder, corner, point_add(arriving, leaving));
        }
        return;
    }
    if (arrives_on_edge) {
        add_corner(builder, corner, arriving);
    }
    add_corner(builder, corner, none);
    if (leaves_on_edge) {
        add_corner(builder, corner, leaving);
    }
}

keep_out_t zone_shape_outline(const keep_out_t *draft)
{
    if (draft->corner_count != 2) {
        return zone_uncrossed(draft);
    }
    const point_t a = draft->corners[0], b = draft->corners[1];
    return (keep_out_t){ { a, { b.x, a.y }, b, { a.x, b.y } }, 4 };
}

bool zone_shape_add(rig_t *rig, const keep_out_t *draft, problem_t *problem)
{
    laser_rig_t *laser = &rig->laser;
    if (laser->keep_out_count == KEEP_OUT_MAX_ZONES) {
        return FAIL(problem, "a profile has room for only %d zones", KEEP_OUT_MAX_ZONES);
    }
    const keep_out_t outline = zone_shape_outline(draft);
    zone_builder_t builder = builder_make(rig);
    const size_t count = outline.corner_count;
    for (size_t i = 0; i < count; i++) {
        follow_corner(&builder, outline.corners[(i + count - 1) % count], outline.corners[i],
                      outline.corners[(i + 1) % count]);
    }
    if (!zone_has_area(&outline) || !zone_has_area(&builder.zone)) {
        return FAIL(problem, "its corners enclose nothing; move the cross out of line with them");
    }
    if (builder.overflowed) {
        return FAIL(problem, "it has too many corners; take some back, and draw it as two zones");
    }
    if (zone_crosses_itself(&builder.zone)) {
        return FAIL(problem, "its sides cross; take some corners back, and go round its edge");
    }
    laser->keep_out[laser->keep_out_count] = builder.zone;
    laser->keep_out_count++;
    return true;
}
