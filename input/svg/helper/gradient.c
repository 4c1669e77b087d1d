#include "input/svg/helper/gradient.h"

#include "input/svg/helper/plain_values.h"
#include "vector/affine.h"

static point_t read_point(const xml_node_t *node, const char *x, const char *y)
{
    return (point_t){ plain_number(node, x, 0), plain_number(node, y, 0) };
}

static spread_t read_spread(const char *method)
{
    if (xml_value_is(method, "repeat")) {
        return SPREAD_REPEAT;
    }
    return xml_value_is(method, "reflect") ? SPREAD_REFLECT : SPREAD_PAD;
}

static void read_geometry(gradient_t *gradient, const xml_node_t *node, const transform_t *to_page)
{
    const transform_t own = plain_transform(node, "gradientTransform", to_page);
    gradient->from_page = affine_inverse(&own);
    gradient->spread = read_spread(xml_attribute(node, "spreadMethod"));
    gradient->radial = xml_is(node, "radialGradient");
    if (gradient->radial) {
        gradient->start = read_point(node, "fx", "fy");
        gradient->end = read_point(node, "cx", "cy");
        gradient->start_radius = plain_number(node, "fr", 0);
        gradient->end_radius = plain_number(node, "r", 0);
    } else {
        gradient->start = read_point(node, "x1", "y1");
        gradient->end = read_point(node, "x2", "y2");
    }
}

gradient_t *gradient_read(const xml_node_t *node, const transform_t *to_page)
{
    size_t count = 0;
    for (const xml_node_t *stop = node->first_child; stop; stop = stop->next) {
        count += xml_is(stop, "stop");
    }
    if (count == 0) {
        return NULL;
    }
    gradient_t *gradient = g_malloc0(sizeof *gradient + count * sizeof(gradient_stop_t));
    read_geometry(gradient, node, to_page);
    float offset = 0;
    for (const xml_node_t *stop = node->first_child; stop; stop = stop->next) {
        if (xml_is(stop, "stop")) {
            offset = clampf(plain_number(stop, "offset", 0), offset, 1);
            const tint_t tint = { plain_colour(xml_property(stop, "stop-color")),
                                  clampf(plain_number(stop, "stop-opacity", 1), 0, 1) };
            gradient->stops[gradient->stop_count++] = (gradient_stop_t){ offset, tint };
        }
    }
    return gradient;
}

static colour_t add_share(colour_t sum, colour_t more, float share)
{
    return (colour_t){ sum.r + share * more.r, sum.g + share * more.g, sum.b + share * more.b };
}

tint_t gradient_mean(const gradient_t *gradient)
{
    colour_t sum = { 0, 0, 0 };
    float weight = 0;
    for (size_t i = 0; i < gradient->stop_count; i++) {
        const tint_t *tint = &gradient->stops[i].tint;
        sum = add_share(sum, tint->srgb, tint->opacity);
        weight += tint->opacity;
    }
    return (tint_t){ colour_scale(sum, weight > 0 ? 1 / weight : 0),
                     weight / (float)gradient->stop_count };
}

// The offset of the largest of its circles that passes through `p`, which counts from the focus.
static float radial_offset(const gradient_t *gradient, point_t p)
{
    const point_t axis = point_sub(gradient->end, gradient->start);
    const float radius = gradient->start_radius, growth = gradient->end_radius - radius;
    const float a = point_dot(axis, axis) - growth * growth;
    const float b = point_dot(p, axis) + radius * growth;
    const float c = point_dot(p, p) - radius * radius;
    const float root = sqrtf(b * b - a * c);
    // The first form has no pole for a focus on the rim.
    return b > 0 && a <= 0 ? c / (b + root) : fmaxf((b + root) / a, (b - root) / a);
}

// From 0 to 1. Where the gradient has no colour, it is 1.
static float offset_at(const gradient_t *gradient, point_t on_page)
{
    const point_t p = point_sub(transform_point(&gradient->from_page, on_page), gradient->start);
    const point_t axis = point_sub(gradient->end, gradient->start);
    const float offset =
        gradient->radial ? radial_offset(gradient, p) : point_dot(p, axis) / point_dot(axis, axis);
    if (!isfinite(offset) || (gradient->radial && offset < 0 && gradient->start_radius == 0)) {
        return 1;
    }
    if (gradient->spread == SPREAD_REPEAT) {
        return offset - floorf(offset);
    }
    if (gradient->spread == SPREAD_REFLECT) {
        return fabsf(offset - 2 * roundf(offset / 2));
    }
    return clampf(offset, 0, 1);
}

tint_t gradient_at(const gradient_t *gradient, point_t on_page)
{
    const float offset = offset_at(gradient, on_page);
    size_t low = 0, high = gradient->stop_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (gradient->stops[middle].offset <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0 || low == gradient->stop_count) {
        return gradient->stops[low == 0 ? 0 : low - 1].tint;
    }
    const gradient_stop_t *before = &gradient->stops[low - 1], *after = before + 1;
    const float share = (offset - before->offset) / (after->offset - before->offset);
    return (tint_t){ add_share(colour_scale(before->tint.srgb, 1 - share), after->tint.srgb, share),
                     before->tint.opacity * (1 - share) + after->tint.opacity * share };
}

float colours_apart(colour_t a, colour_t b)
{
    return colour_brightness((colour_t){ fabsf(a.r - b.r), fabsf(a.g - b.g), fabsf(a.b - b.b) });
}
