#include "engine/show/scroll.h"

// The canvas as it lies along the picture's x axis, in the picture's own units.
static void find_window(box_t canvas, const appearance_t *appearance, double *left, double *right)
{
    const float angle_rad = appearance->rotation_deg * (PI_F / 180);
    const point_t axis = { cosf(angle_rad), sinf(angle_rad) };
    const point_t centre = point_lerp(canvas.low, canvas.high, 0.5f);
    const point_t reach = point_sub(canvas.high, centre);
    const double middle = point_dot(axis, point_sub(centre, appearance->position));
    const double half = fabsf(axis.x * reach.x) + fabsf(axis.y * reach.y);
    *left = (middle - half) / appearance->scale;
    *right = (middle + half) / appearance->scale;
}

double scroll_list(display_list_t *list, const scroll_t *scroll, const appearance_t *appearance)
{
    if (appearance->scale <= 0) {
        return 0;
    }
    double left, right;
    find_window(scroll->canvas, appearance, &left, &right);
    const double lap = right - left + 2 * scroll->half_width;
    const double come_in = fmod(scroll->distance / appearance->scale, lap) - scroll->half_width;
    const double shift = scroll->rightwards ? left + come_in : right - come_in;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        segment.from.x = (float)(segment.from.x + shift);
        segment.to.x = (float)(segment.to.x + shift);
        const bool is_left = segment.from.x < left && segment.to.x < left;
        const bool is_right = segment.from.x > right && segment.to.x > right;
        if (!is_left && !is_right) {
            list->segments[kept++] = segment;
        }
    }
    list->count = kept;
    return lap * appearance->scale;
}
