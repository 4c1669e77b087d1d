#include "input/svg/helper/stroke_style.h"

#include <string.h>

#include "input/svg/helper/plain_values.h"

static const float SHORTEST_PATH_LENGTH = 1e-4f;

static void read_dashes(GPtrArray *blocks, const char *text, stroke_style_t *style)
{
    const size_t length = strcspn(text, ";");
    size_t count = 1;
    for (size_t i = 0; i < length; i++) {
        count += text[i] == ',' || text[i] == ' ';
    }
    float *dashes = g_new(float, 2 * count);
    g_ptr_array_add(blocks, dashes);
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        dashes[i] = fmaxf(plain_next_number(&text), 0);
        dashes[count + i] = dashes[i];
        sum += dashes[i];
    }
    if (sum > 0) {
        style->dashes = dashes;
        style->dash_count = count % 2 == 0 ? count : 2 * count;
    }
}

stroke_style_t stroke_style_read(GPtrArray *blocks, const xml_node_t *node)
{
    stroke_style_t style = { .width = plain_number(node, "stroke-width", 1),
                             .dash_offset = plain_number(node, "stroke-dashoffset", 0) };
    const char *cap = xml_property(node, "stroke-linecap");
    if (cap && !xml_value_is(cap, "butt")) {
        style.cap = xml_value_is(cap, "round") ? CAP_ROUND : CAP_SQUARE;
    }
    const char *dashes = xml_property(node, "stroke-dasharray");
    if (dashes) {
        read_dashes(blocks, dashes, &style);
    }
    const char *miter = xml_property(node, "stroke-miterlimit");
    const double length = miter ? g_ascii_strtod(miter, NULL) / STROKE_PATH_LENGTH_FACTOR : 0;
    if (length >= SHORTEST_PATH_LENGTH && length <= PLAIN_FURTHEST) {
        style.path_length = (float)length;
    }
    return style;
}
