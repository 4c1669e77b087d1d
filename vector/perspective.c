#include "vector/perspective.h"

#define LEAST_CORNER_AREA 1e-3f // spanned by the two sides at each corner; the square has 4

bool corners_are_convex(const point_t corner[4])
{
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
perspective_t perspective_make(const point_t corner[4])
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
    return (perspective_t){
        .numerator = { .x_axis = point_scale(point_sub(right, left), 0.5f),
                       .y_axis = point_sub(point_lerp(left, right, 0.5f), centre),
                       .origin = centre },
        .tilt = { (right_weight - left_weight) / 2, (right_weight + left_weight) / 2 - 1 },
    };
}
