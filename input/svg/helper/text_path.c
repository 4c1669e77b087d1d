#include "input/svg/helper/text_path.h"

#include <string.h>

#include "input/svg/helper/plain.h"
#include "input/svg/helper/rail.h"
#include "input/svg/helper/time_limit.h"

static const char *const SPANS[] = { "text", "tspan", "textPath", "a", NULL };
static const char *const SHAPES[] = { "path",   "line",    "polyline", "polygon",
                                      "circle", "ellipse", "rect",     NULL };

// A path is looked for ever further from the origin, since cairo loses what is tiny beside its
// page.
static const float LOOKS[] = { 1e2f, 1e4f, 1e6f }, FURTHEST_PATH = 1e6f, REACH_MARGIN = 1.1f;

// Leaves only what places a letter, and a fill that tells its span by number.
#define LETTERS_STYLE                                                                              \
    ";fill:#%06x!important;fill-opacity:1!important;stroke:none!important;opacity:1!important;"    \
    "visibility:visible!important;clip-path:none!important;transform:none!important;"              \
    "text-decoration:none!important;%s"

static const xml_node_t *guide_of(const xml_tree_t *tree, const xml_node_t *node)
{
    const char *address = xml_href(node);
    const xml_node_t *guide = xml_is_elsewhere(address) ? NULL : xml_follow(tree, address);
    return xml_is_one_of(guide, SHAPES) ? guide : NULL;
}

static xml_node_t *text_around(const xml_node_t *node)
{
    xml_node_t *outer = node->parent;
    while (xml_is_one_of(outer, SPANS) && !xml_is_named(outer, "text")) {
        outer = outer->parent;
    }
    return xml_is_named(outer, "text") ? outer : NULL;
}

bool text_path_is_guided(const xml_tree_t *tree, const xml_node_t *node)
{
    return (xml_attribute(node, "path") || guide_of(tree, node)) && text_around(node);
}

// Draws what lies within `reach` of the origin into a zeroed scene, in the content's own units.
static void draw_alone(const GString *content, float reach, scene_t *scene)
{
    GString *document = g_string_new(NULL);
    g_string_printf(document,
                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='%g %g %g %g'>%s</svg>",
                    -reach, -reach, 2 * reach, 2 * reach, content->str);
    plain_layout_t layout;
    problem_t problem;
    if (!plain_draw(document, NULL, scene, &layout, &problem)) {
        scene->shape_count = 0;
    }
    for (size_t i = 0; scene->shape_count > 0 && i < scene->node_count; i++) {
        const point_t from_corner = transform_point(&layout.to_file, scene->nodes[i].at);
        scene->nodes[i].at = point_sub(from_corner, (point_t){ reach, reach });
    }
    g_string_free(document, TRUE);
}

static void draw_guide(const xml_tree_t *tree, const xml_node_t *node, float reach, scene_t *scene)
{
    static const char *const GEOMETRY[] = { "d",  "points", "transform", "x",      "y",  "x1",
                                            "y1", "x2",     "y2",        "cx",     "cy", "r",
                                            "rx", "ry",     "width",     "height", NULL };
    const char *data = xml_attribute(node, "path");
    const xml_node_t *guide = guide_of(tree, node);
    GString *content = g_string_new(NULL);
    g_string_printf(content,
                    "<%s fill='none' stroke='red' stroke-width='%g' stroke-linecap='round'",
                    data ? "path" : xml_local_name(guide), reach / 100);
    if (data) {
        xml_write_attribute(content, "d", data);
    }
    for (const char **pair = data ? NULL : guide->attributes; pair && *pair; pair += 2) {
        if (g_strv_contains(GEOMETRY, pair[0])) {
            xml_write_attribute(content, pair[0], pair[1]);
        }
    }
    g_string_append(content, "/>");
    draw_alone(content, reach, scene);
    g_string_free(content, TRUE);
}

static rail_t rail_of(const xml_tree_t *tree, const xml_node_t *node)
{
    scene_t scene = { 0 };
    for (size_t i = 0; i < COUNT_OF(LOOKS) && scene.shape_count == 0; i++) {
        scene_free(&scene);
        draw_guide(tree, node, LOOKS[i], &scene);
    }
    float reach = 0;
    for (size_t i = 0; scene.shape_count > 0 && i < scene.shapes->count; i++) {
        reach = fmaxf(reach, point_length(scene.nodes[scene.shapes->first + i].at));
    }
    scene_free(&scene);
    if (reach > 0) {
        draw_guide(tree, node, REACH_MARGIN * reach, &scene);
    }
    rail_t rail = { 0 };
    if (scene.shape_count > 0) {
        rail = rail_make(&scene, scene.shapes, xml_value_is(xml_attribute(node, "side"), "right"));
    }
    scene_free(&scene);
    return rail;
}

// Writes an element under another name, and numbers it as one of the `spans`.
static void write_start(GString *out, xml_node_t *node, const char *name, bool is_inside,
                        GPtrArray *spans)
{
    static const char *const DROPPED[] = { "xmlns",
                                           "style",
                                           "transform",
                                           "y",
                                           "systemLanguage",
                                           "requiredFeatures",
                                           "requiredExtensions",
                                           NULL };
    g_string_append_printf(out, "<%s", name);
    for (const char **pair = node->attributes; *pair; pair += 2) {
        const bool is_foreign = strchr(pair[0], ':') && !g_str_has_prefix(pair[0], "xml:");
        if (!is_foreign && !g_strv_contains(DROPPED, pair[0])) {
            xml_write_attribute(out, pair[0], pair[1]);
        }
    }
    const char *own = xml_attribute(node, "style");
    const bool may_hide = is_inside && !node->takes_turns;
    char *style = g_strdup_printf("%s" LETTERS_STYLE, own ? own : "", spans->len,
                                  may_hide ? "" : "display:inline!important");
    xml_write_attribute(out, "style", style);
    g_free(style);
    g_string_append_c(out, '>');
    g_ptr_array_add(spans, node);
}

static void write_words(GString *out, const xml_node_t *span, GPtrArray *spans)
{
    for (xml_node_t *child = span->first_child; child; child = child->next) {
        if (child->text) {
            xml_write_escaped(out, child->text);
        } else if (xml_is_one_of(child, SPANS)) {
            write_start(out, child, "tspan", true, spans);
            write_words(out, child, spans);
            g_string_append(out, "</tspan>");
        }
    }
}

// Writes a <textPath> as straight text from the origin, inside all that it inherits from.
static void write_straight(GString *out, xml_node_t *node, GPtrArray *spans)
{
    const xml_node_t *text = text_around(node);
    GPtrArray *chain = g_ptr_array_new();
    g_ptr_array_add(chain, node);
    for (xml_node_t *outer = node->parent; outer; outer = outer->parent) {
        g_ptr_array_add(chain, outer);
    }
    GString *ends = g_string_new(NULL);
    const char *name = "g";
    for (guint i = chain->len; i-- > 0;) {
        name = chain->pdata[i] == text ? "text" : name;
        write_start(out, chain->pdata[i], name, false, spans);
        g_string_prepend(g_string_prepend(g_string_prepend(ends, ">"), name), "</");
        name = chain->pdata[i] == text ? "tspan" : name;
    }
    write_words(out, node, spans);
    g_string_append(out, ends->str);
    g_string_free(ends, TRUE);
    g_ptr_array_unref(chain);
}

// A length in the file's units, or a share of `whole`. `factor` is for the former.
static float read_length(const char *text, float whole, float factor)
{
    static const struct {
        const char *name;
        double size;
    } UNITS[] = { { "mm", 96 / 25.4 }, { "cm", 96 / 2.54 }, { "in", 96 },
                  { "pt", 96 / 72.0 }, { "pc", 16 },        { "em", 16 } };
    char *unit;
    double length = g_ascii_strtod(text ? text : "", &unit);
    length *= *unit == '%' ? whole / 100 : factor;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        length *= xml_value_is(unit, UNITS[i].name) ? UNITS[i].size : 1;
    }
    return isfinite(length) ? (float)CLAMP(length, -FURTHEST_PATH, FURTHEST_PATH) : 0;
}

static rail_placing_t placing_of(const xml_tree_t *tree, const xml_node_t *node, const rail_t *rail)
{
    const xml_node_t *guide = guide_of(tree, node);
    const float stated = read_length(guide ? xml_attribute(guide, "pathLength") : NULL, 0, 1);
    const float factor = stated > 0 ? rail->length / stated : 1;
    const char *length = xml_attribute(node, "textLength");
    length = length ? length : xml_attribute(text_around(node), "textLength");
    return (rail_placing_t){ read_length(xml_attribute(node, "startOffset"), rail->length, factor),
                             read_length(length, rail->length, 1) };
}

static void add_letters(xml_tree_t *tree, xml_node_t *span, const scene_t *scene,
                        const shape_t *shape)
{
    GString *data = g_string_new(NULL);
    const path_node_t *nodes = scene->nodes + shape->first;
    for (size_t i = 0; i < shape->count; i++) {
        static const char *const COMMANDS[] = {
            [NODE_MOVE] = "M", [NODE_LINE] = "L", [NODE_CURVE] = "C"
        };
        const bool in_curve = (i > 0 && nodes[i - 1].kind == NODE_CURVE) ||
                              (i > 1 && nodes[i - 2].kind == NODE_CURVE);
        if (!point_is_finite(nodes[i].at)) {
            continue;
        }
        if (nodes[i].kind == NODE_CLOSE) {
            g_string_append_c(data, 'Z');
        } else {
            g_string_append_printf(data, "%s%.7g %.7g", in_curve ? " " : COMMANDS[nodes[i].kind],
                                   nodes[i].at.x, nodes[i].at.y);
        }
    }
    xml_node_t *path = xml_add_element(tree, span, "path");
    xml_set_attribute(tree, path, "d", data->str);
    xml_set_attribute(tree, path, "style", "fill-rule:nonzero;marker:none");
    g_string_free(data, TRUE);
}

static guint span_number(colour_t fill)
{
    const colour_t levels = colour_scale(fill, 255);
    return (guint)(lroundf(levels.r) << 16 | lroundf(levels.g) << 8 | lroundf(levels.b));
}

// Adds the letters of a <textPath> to the spans that they are in.
static void set_along_path(xml_tree_t *tree, xml_node_t *node)
{
    rail_t rail = rail_of(tree, node);
    GString *content = g_string_new(NULL);
    GPtrArray *spans = g_ptr_array_new();
    scene_t letters = { 0 };
    if (rail.length > 0) {
        const rail_placing_t placing = placing_of(tree, node, &rail);
        write_straight(content, node, spans);
        draw_alone(content, 2 * rail.length + fabsf(placing.start), &letters);
        rail_set_letters(&rail, placing, &letters);
    }
    for (size_t i = 0; i < letters.shape_count; i++) {
        const guint number = span_number(letters.shapes[i].fill.srgb);
        if (number < spans->len) {
            add_letters(tree, spans->pdata[number], &letters, &letters.shapes[i]);
        }
    }
    scene_free(&letters);
    g_ptr_array_unref(spans);
    g_string_free(content, TRUE);
    rail_free(&rail);
}

static bool holds_text_path(const xml_node_t *node)
{
    bool holds = xml_is_named(node, "textPath");
    for (const xml_node_t *child = node->first_child; child && !holds; child = child->next) {
        holds = holds_text_path(child);
    }
    return holds;
}

// Moves the words that are on no path into a <text> of their own, inside this one.
static void set_apart_plain_words(xml_tree_t *tree, xml_node_t *text)
{
    xml_node_t *child = text->first_child;
    text->first_child = NULL;
    text->last_child = NULL;
    xml_node_t *copy = xml_add_element(tree, text, "text");
    text->first_child = NULL;
    text->last_child = NULL;
    bool has_words = false;
    for (xml_node_t *next; child; child = next) {
        next = child->next;
        const bool is_plain =
            child->text || (xml_is_one_of(child, SPANS) && !holds_text_path(child));
        has_words |= is_plain && (child->name || !xml_is_blank(child->text));
        xml_adopt(is_plain ? copy : text, child);
    }
    // Inside the group that the text becomes, it inherits all but its place.
    static const char *const PLACES[] = { "x", "y", "dx", "dy" };
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *value = xml_attribute(text, PLACES[i]);
        if (value) {
            xml_set_attribute(tree, copy, PLACES[i], value);
        }
    }
    copy->left_out = !has_words;
    xml_adopt(text, copy);
}

static void turn_into_groups(xml_tree_t *tree, xml_node_t *span)
{
    xml_rename(tree, span, "g");
    for (xml_node_t *child = span->first_child; child; child = child->next) {
        child->left_out |= child->text != NULL;
        if (xml_is_one_of(child, SPANS) && !xml_is_named(child, "text")) {
            turn_into_groups(tree, child);
        }
    }
}

void text_paths_to_shapes(xml_tree_t *tree, findings_t *findings, int limit_s)
{
    GPtrArray *texts = g_ptr_array_new();
    for (guint i = 0; i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        if (!xml_is_named(node, "textPath") || !text_path_is_guided(tree, node)) {
            continue;
        }
        if (texts->len < TEXT_PATH_MOST) {
            time_limit_renew(limit_s);
            set_along_path(tree, node);
            g_ptr_array_add(texts, text_around(node));
        } else {
            findings_add(findings, FINDING_TEXT_PATH, node->line);
        }
    }
    for (guint i = 0; i < texts->len; i++) {
        if (xml_is_named(texts->pdata[i], "text")) {
            set_apart_plain_words(tree, texts->pdata[i]);
            turn_into_groups(tree, texts->pdata[i]);
        }
    }
    g_ptr_array_unref(texts);
}
