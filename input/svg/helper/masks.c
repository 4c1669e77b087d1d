#include "input/svg/helper/masks.h"

// Whether a shape lets all through. A mask goes by brightness, unless it says otherwise.
static bool is_solid(const xml_node_t *mask, const xml_node_t *shape)
{
    static const char *const FILLED[] = { "path", "rect", "circle", "ellipse", "polygon", NULL };
    if (!shape->name || !g_strv_contains(FILLED, shape->name)) {
        return false;
    }
    const char *fill = xml_property(shape, "fill");
    if (!fill) {
        fill = xml_property(mask, "fill");
    }
    if (xml_value_is(xml_property(mask, "mask-type"), "alpha")) {
        return fill && !xml_value_is(fill, "none");
    }
    return xml_value_is(fill, "white") || xml_value_is(fill, "#fff") ||
           xml_value_is(fill, "#ffffff");
}

static bool convert(xml_tree_t *tree, xml_node_t *mask)
{
    bool solid = mask->first_child && !xml_attribute(mask, "maskContentUnits");
    for (const xml_node_t *shape = mask->first_child; solid && shape; shape = shape->next) {
        solid = is_solid(mask, shape);
    }
    if (!solid) {
        return false;
    }
    for (xml_node_t *shape = mask->first_child; shape; shape = shape->next) {
        if (xml_value_is(xml_property(shape, "fill-rule"), "evenodd")) {
            xml_set_attribute(tree, shape, "clip-rule", "evenodd");
        }
    }
    mask->name = "clipPath";
    return true;
}

bool masks_to_clips(xml_tree_t *tree)
{
    bool found = false;
    for (guint i = 0; i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        if (xml_is(node, "mask")) {
            found |= convert(tree, node);
        }
    }
    for (guint i = 0; found && i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        const char *reference = xml_attribute(node, "mask");
        const xml_node_t *mask = xml_follow(tree, reference);
        if (mask && xml_is(mask, "clipPath") && !xml_property(node, "clip-path")) {
            xml_set_attribute(tree, node, "clip-path", reference);
        }
    }
    return found;
}
