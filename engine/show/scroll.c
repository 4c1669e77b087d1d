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

// Anything but a text may change its width from one refresh to the next.
static float half_width_of(const display_list_t *list, const layer_t *layer)
{
    float half_width = layer->content.text ? 0 : 1;
    for (size_t i = 0; layer->content.text && i < list->count; i++) {
        const segment_t *segment = &list->segments[i];
        half_width = fmaxf(half_width, fmaxf(segment->from.x, segment->to.x));
    }
    return half_width;
}

// A crossing always takes as long as at the layer's largest scale and first rotation. Otherwise a
// change of size would apply to every crossing so far, and send an old ticker racing.
static double share_crossed(const layer_t *layer, int64_t time_us, box_t canvas, float half_width)
{
    appearance_t usual = look_at(&layer->look, 0, &(music_levels_t){ 0 });
    usual.scale = fmaxf(look_largest_scale(&layer->look), (float)APPEARANCE_MIN_SCALE);
    double left, right;
    find_window(canvas, &usual, &left, &right);
    const double crossing = usual.scale * (right - left + 2 * half_width);
    return fmod(fabs(layer->scroll_per_s) * seconds_of(time_us) / crossing, 1);
}

void scroll_list(display_list_t *list, const layer_t *layer, int64_t time_us, box_t canvas,
                 const appearance_t *appearance)
{
    if (appearance->scale <= 0) {
        return;
    }
    double left, right;
    find_window(canvas, appearance, &left, &right);
    const float half_width = half_width_of(list, layer);
    const double share = share_crossed(layer, time_us, canvas, half_width);
    const double come_in = share * (right - left + 2 * half_width) - half_width;
    const double shift = layer->scroll_per_s < 0 ? left + come_in : right - come_in;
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
}

box_t scroll_crossed_edges(box_t canvas, const appearance_t *appearance)
{
    const float angle_deg = fabsf(fmodf(appearance->rotation_deg, 180));
    if (angle_deg == 0) {
        return (box_t){ { canvas.low.x, -LOOK_NO_EDGE }, { canvas.high.x, LOOK_NO_EDGE } };
    }
    if (angle_deg == 90) {
        return (box_t){ { -LOOK_NO_EDGE, canvas.low.y }, { LOOK_NO_EDGE, canvas.high.y } };
    }
    return canvas;
}
