#include "vector/laser/wall.h"

#define LEAST_CORNER_AREA 1e-3f // spanned by the two sides at each corner; the full field has 4

bool wall_keystone_is_convex(const laser_rig_t *laser)
{
    const point_t *corner = laser->keystone;
    int left_turns = 0, right_turns = 0;
    for (size_t i = 0; i < 4; i++) {
        const point_t a = corner[i], b = corner[(i + 1) % 4], c = corner[(i + 2) % 4];
        const float area = point_cross(point_sub(b, a), point_sub(c, b));
        left_turns += area > LEAST_CORNER_AREA;
        right_turns += area < -LEAST_CORNER_AREA;
    }
    return left_turns == 4 || right_turns == 4;
}

// A homography keeps the crossing of the diagonals, so that is where the centre goes. How the
// crossing divides a diagonal gives the denominators at its ends, which sum to 2.
static void solve_keystone(wall_t *wall, const point_t corner[4])
{
    const point_t top_left = corner[0], top_right = corner[1];
    const point_t falling = point_sub(corner[2], top_left),
                  rising = point_sub(corner[3], top_right);
    const point_t top = point_sub(top_right, top_left);
    const float along_falling = point_cross(top, rising) / point_cross(falling, rising);
    const float along_rising = point_cross(top, falling) / point_cross(falling, rising);
    const float left_weight = 2 * (1 - along_falling), right_weight = 2 * (1 - along_rising);

    const point_t centre = point_lerp(top_left, corner[2], along_falling);
    const point_t left = point_scale(top_left, left_weight);
    const point_t right = point_scale(top_right, right_weight);
    wall->numerator = (transform_t){ .x_axis = point_scale(point_sub(right, left), 0.5f),
                                     .y_axis = point_sub(point_lerp(left, right, 0.5f), centre),
                                     .origin = centre };
    wall->perspective =
        (point_t){ (right_weight - left_weight) / 2, (right_weight + left_weight) / 2 - 1 };
}

wall_t wall_make(const rig_t *rig)
{
    const point_t origin = { 0, 0 };
    wall_t wall = { .rig = rig,
                    .numerator = transform_make(origin, 1, 0),
                    .rotation = transform_make(origin, 1, rig->laser.rotation_deg * PI_F / 180) };
    if (wall_keystone_is_convex(&rig->laser)) {
        solve_keystone(&wall, rig->laser.keystone);
    }
    return wall;
}

bool wall_is_affine(const wall_t *wall)
{
    const laser_rig_t *laser = &wall->rig->laser;
    return wall->perspective.x == 0 && wall->perspective.y == 0 && laser->pincushion_x == 0 &&
           laser->pincushion_y == 0;
}

point_t wall_to_device(const wall_t *wall, point_t p)
{
    const laser_rig_t *laser = &wall->rig->laser;
    p = point_scale(transform_point(&wall->numerator, p),
                    1 / (1 + point_dot(wall->perspective, p)));
    p = rig_to_device(wall->rig, transform_point(&wall->rotation, p));
    // Clamped, so that a point far off the field cannot fold back onto it.
    return (point_t){ p.x * (1 - laser->pincushion_x * clampf(p.y * p.y, 0, 1)),
                      p.y * (1 - laser->pincushion_y * clampf(p.x * p.x, 0, 1)) };
}
