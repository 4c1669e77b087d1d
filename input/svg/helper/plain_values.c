#include "input/svg/helper/plain_values.h"

#include <string.h>

#include "vector/affine.h"

float plain_next_number(const char **text)
{
    char *end;
    const double number = g_ascii_strtod(*text + strspn(*text, " ,%("), &end);
    *text = end;
    return (float)fmax(-PLAIN_FURTHEST, fmin(number, PLAIN_FURTHEST));
}

point_t plain_next_point(const char **text)
{
    const float x = plain_next_number(text);
    return (point_t){ x, plain_next_number(text) };
}

float plain_number(const xml_node_t *node, const char *name, float otherwise)
{
    const char *text = xml_property(node, name);
    if (!text) {
        return otherwise;
    }
    return plain_next_number(&text);
}

colour_t plain_colour(const char *text)
{
    if (!text || !g_str_has_prefix(text, "rgb")) {
        return colour_grey(1);
    }
    text += strlen("rgb");
    const point_t red_green = plain_next_point(&text);
    const colour_t percent = { red_green.x, red_green.y, plain_next_number(&text) };
    return colour_clamp(colour_scale(percent, 0.01f));
}

transform_t plain_transform(const xml_node_t *node, const char *name, const transform_t *outer)
{
    const char *text = xml_attribute(node, name);
    if (!text || !g_str_has_prefix(text, "matrix")) {
        return *outer;
    }
    text += strlen("matrix");
    const point_t x_axis = plain_next_point(&text), y_axis = plain_next_point(&text);
    return affine_compose(outer, (transform_t){ x_axis, y_axis, plain_next_point(&text) });
}
