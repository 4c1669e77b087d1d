#include "input/svg/helper/paints.h"

#include <string.h>

static bool is_inherited(const char *value)
{
    // Some editors write a script's empty values, which browsers pass over too.
    return !value || !*value || *value == ';' || xml_value_is(value, "inherit") ||
           xml_value_is(value, "null") || xml_value_is(value, "undefined");
}

static bool is_clear(const char *value)
{
    return xml_value_is(value, "none") || xml_value_is(value, "transparent");
}

static bool is_drawn(paint_fate_t fate)
{
    return fate == PAINT_DRAWN || fate == PAINT_REPLACED;
}

// Takes "url(address)", and perhaps a colour to fall back on.
static paint_fate_t fate_of_reference(const xml_tree_t *tree, const char *value)
{
    const char *rest = value + strcspn(value, ")");
    rest += strspn(rest, ") \t\r\n");
    const bool falls_back = !strchr(";!", *rest) && !is_clear(rest);
    if (xml_is_elsewhere(value)) {
        return falls_back ? PAINT_REPLACED : PAINT_ELSEWHERE;
    }
    const xml_node_t *server = xml_follow(tree, value);
    if (server && g_ascii_strcasecmp(xml_local_name(server), "solidColor") == 0) {
        return falls_back ? PAINT_REPLACED : PAINT_UNREAD;
    }
    return server || falls_back ? PAINT_DRAWN : PAINT_NONE;
}

static paint_fate_t fate_of_read(const xml_tree_t *tree, const char *value, paint_fate_t inherited)
{
    if (is_inherited(value)) {
        return inherited;
    }
    if (xml_is_url(value)) {
        return fate_of_reference(tree, value);
    }
    return is_clear(value) ? PAINT_NONE : PAINT_DRAWN;
}

static paint_fate_t fate_of(const xml_tree_t *tree, const element_style_t *style,
                            property_t property, paint_fate_t inherited)
{
    const char *meant = style->values[property], *read = style->read[property];
    const paint_fate_t fate = fate_of_read(tree, read, inherited);
    if (meant == read || is_inherited(meant) || is_clear(meant)) {
        return fate;
    }
    if (!is_drawn(fate)) {
        return PAINT_UNREAD;
    }
    // An element's own second choice is what its author wanted for such a reader.
    return read ? fate : PAINT_REPLACED;
}

paints_t paints_of(const xml_tree_t *tree, const element_style_t *style, paints_t inherited)
{
    return (paints_t){ .fill = fate_of(tree, style, PROPERTY_FILL, inherited.fill),
                       .stroke = fate_of(tree, style, PROPERTY_STROKE, inherited.stroke) };
}
