#include "vector/laser/wall.h"

#define BENT_PIECE_LENGTH 0.05f // keeps the strongest pincushion within 0.0003 of its curve

bool wall_keystone_is_convex(const laser_rig_t *laser)
{
    return corners_are_convex(laser->keystone);
}

wall_t wall_make(const rig_t *rig)
{
    const point_t origin = { 0, 0 };
    wall_t wall = { .rig = rig,
                    .keystone.numerator = transform_make(origin, 1, 0),
                    .rotation = transform_make(origin, 1, rig->laser.rotation_deg * PI_F / 180) };
    if (wall_keystone_is_convex(&rig->laser)) {
        wall.keystone = perspective_make(rig->laser.keystone);
    }
    return wall;
}

// Whether equal steps along a line stay equal and in line, so that mapping its ends is enough.
static bool is_affine(const wall_t *wall)
{
    const laser_rig_t *laser = &wall->rig->laser;
    return wall->keystone.tilt.x == 0 && wall->keystone.tilt.y == 0 && laser->pincushion_x == 0 &&
           laser->pincushion_y == 0;
}

size_t wall_straight_pieces(const wall_t *wall, float length)
{
    return is_affine(wall) ? 1 : 1 + (size_t)(length / BENT_PIECE_LENGTH);
}

point_t wall_to_device(const wall_t *wall, point_t p)
{
    const laser_rig_t *laser = &wall->rig->laser;
    p = perspective_point(&wall->keystone, p);
    p = rig_to_device(wall->rig, transform_point(&wall->rotation, p));
    // Clamped, so that a point far off the field cannot fold back onto it.
    return (point_t){ p.x * (1 - laser->pincushion_x * clampf(p.y * p.y, 0, 1)),
                      p.y * (1 - laser->pincushion_y * clampf(p.x * p.x, 0, 1)) };
}

// Each axis's share depends on the other axis, so they are worked out by turns.
static point_t without_pincushion(const laser_rig_t *laser, point_t bent)
{
    enum { ROUNDS = 12 };
    point_t p = bent;
    for (int round = 0; round < ROUNDS; round++) {
        p.x = bent.x / (1 - laser->pincushion_x * clampf(p.y * p.y, 0, 1));
        p.y = bent.y / (1 - laser->pincushion_y * clampf(p.x * p.x, 0, 1));
    }
    return p;
}

point_t wall_from_device(const wall_t *wall, point_t p)
{
    p = rig_from_device(wall->rig, without_pincushion(&wall->rig->laser, p));
    p = (point_t){ point_dot(p, wall->rotation.x_axis), point_dot(p, wall->rotation.y_axis) };

    // With its denominator multiplied out, the keystone is two linear equations.
    const perspective_t *keystone = &wall->keystone;
    const point_t for_x = point_sub(keystone->numerator.x_axis, point_scale(p, keystone->tilt.x));
    const point_t for_y = point_sub(keystone->numerator.y_axis, point_scale(p, keystone->tilt.y));
    const point_t sum = point_sub(p, keystone->numerator.origin);
    const float area = point_cross(for_x, for_y);
    return (point_t){ point_cross(sum, for_y) / area, point_cross(for_x, sum) / area };
}
