#include "vector/laser/wall.h"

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

bool wall_is_affine(const wall_t *wall)
{
    const laser_rig_t *laser = &wall->rig->laser;
    return wall->keystone.tilt.x == 0 && wall->keystone.tilt.y == 0 && laser->pincushion_x == 0 &&
           laser->pincushion_y == 0;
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
