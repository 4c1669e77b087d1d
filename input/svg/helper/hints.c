#include "input/svg/helper/hints.h"

#include <string.h>

#include "input/svg/helper/stroke_style.h"

static const guint32 WHITE_PIXEL = 0xffffffff;

// Dashes that count in a small pathLength would be too fine for cairo to pass on.
static const double USUAL_PATH_LENGTH = 1e5;

static guint32 css_background(const xml_tree_t *tree, const styles_t *styles)
{
    const element_style_t style = styles_of(styles, NULL, tree->root);
    const char *value = style.values[PROPERTY_BACKGROUND_COLOUR];
    value = value ? value : style.values[PROPERTY_BACKGROUND];
    return value ? probe_colour(value) : 0;
}

// White is its default, and so says nothing.
static guint32 inkscape_page(const xml_tree_t *tree)
{
    for (const xml_node_t *node = tree->root->first_child; node; node = node->next) {
        const char *value = xml_attribute(node, "pagecolor");
        if (value && xml_is_named(node, "namedview")) {
            const guint32 pixel = probe_colour(value);
            return pixel == WHITE_PIXEL ? 0 : pixel;
        }
    }
    return 0;
}

static float channel(guint32 pixel, int shift)
{
    return (float)(pixel >> shift & 0xff) / 255;
}

tint_t hints_page_tint(const xml_tree_t *tree, const styles_t *styles)
{
    guint32 pixel = css_background(tree, styles);
    if (pixel == 0) {
        pixel = inkscape_page(tree);
    }
    return (tint_t){ { channel(pixel, 16), channel(pixel, 8), channel(pixel, 0) },
                     channel(pixel, 24) };
}

static void add_scaled(GString *style, const char *name, const char *list, double factor)
{
    g_string_append_printf(style, "%s:", name);
    while (true) {
        char *end, number[G_ASCII_DTOSTR_BUF_SIZE];
        const double value = g_ascii_strtod(list, &end);
        if (end == list) {
            break;
        }
        const size_t unit = strcspn(end, ", \t\r\n;!");
        g_ascii_formatd(number, sizeof number, "%.9g", value * factor);
        g_string_append_printf(style, " %s%.*s", number, (int)unit, end);
        list = end + unit + strspn(end + unit, ", \t\r\n");
    }
    g_string_append_c(style, ';');
}

static void send_path_length(xml_tree_t *tree, const styles_t *styles, xml_node_t *shape,
                             double length)
{
    // With round joins, the limit has no effect on cairo.
    GString *style = g_string_new("stroke-linejoin:round!important;");
    const char *dashes = styles_inherited(styles, shape, PROPERTY_DASHES);
    if (dashes) {
        const char *offset = styles_inherited(styles, shape, PROPERTY_DASH_OFFSET);
        const double factor = USUAL_PATH_LENGTH / length;
        add_scaled(style, "stroke-dasharray", dashes, factor);
        add_scaled(style, "stroke-dashoffset", offset ? offset : "0", factor);
        length = USUAL_PATH_LENGTH;
    }
    g_string_append_printf(style, "stroke-miterlimit:%.0f!important",
                           length * STROKE_PATH_LENGTH_FACTOR);
    xml_add_style(tree, shape, style->str);
    g_string_free(style, TRUE);
}

bool hints_send_path_lengths(xml_tree_t *tree, const styles_t *styles)
{
    static const char *const SHAPES[] = { "path",   "line",    "polyline", "polygon",
                                          "circle", "ellipse", "rect",     NULL };
    bool found = false;
    for (guint i = 0; i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        const char *text = xml_attribute(node, "pathLength");
        const double length = text ? g_ascii_strtod(text, NULL) : 0;
        if (length > 0 && xml_is_one_of(node, SHAPES)) {
            send_path_length(tree, styles, node, length);
            found = true;
        }
    }
    return found;
}
