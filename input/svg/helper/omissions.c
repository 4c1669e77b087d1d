#include "input/svg/helper/omissions.h"

#include <string.h>

#include "input/svg/helper/scene.h"
#include "input/svg/helper/smil.h"
#include "input/svg/helper/text_path.h"
#include "input/svg/helper/unread.h"

static const char *const GROUPS[] = { "svg", "g", "a", "switch", NULL };
static const char *const TEXTS[] = { "text", "tspan", "textPath", NULL };
static const char *const SHAPES[] = { "path",    "line", "polyline", "polygon", "circle",
                                      "ellipse", "rect", "tref",     "stop",    NULL };
// These show only where something refers to them.
static const char *const DEFINITIONS[] = { "symbol",   "marker",         "pattern",
                                           "clipPath", "linearGradient", "radialGradient",
                                           NULL };
static const char *const UNDRAWABLE[] = { "video", "canvas",   "iframe", "animation",
                                          "mesh",  "textArea", NULL };
static const char *const UNKNOWN_PAINTS[] = { "meshgradient", "meshGradient", "hatch", NULL };
static const char *const DESCRIPTIONS[] = { "title", "desc", "metadata", "style", "script", NULL };
static const char *const HTML_PICTURES[] = { "img", "svg", "video", "canvas", "iframe", NULL };

// Definitions may refer to each other in a chain of any length.
enum { MAX_VISIT_DEPTH = 2 * XML_MAX_DEPTH };

typedef struct {
    const xml_tree_t *tree;
    findings_t *findings;
    styles_t styles;
    probe_t probe;
    paints_t paints; // of the element being visited
    // By the fill and stroke that it inherited: each element that was reached by a reference, and
    // whether it shows.
    GHashTable *followed[PAINT_FATE_COUNT][PAINT_FATE_COUNT];
    int depth;
} finder_t;

static bool visit(finder_t *finder, const xml_node_t *node, bool visible);

static bool holds_words_or_pictures(const xml_node_t *node)
{
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        if (!xml_is_blank(child->text) || xml_is_one_of(child, HTML_PICTURES) ||
            (!xml_is_one_of(child, DESCRIPTIONS) && holds_words_or_pictures(child))) {
            return true;
        }
    }
    return false;
}

static bool is_under(const char *number, double limit)
{
    if (!number) {
        return false;
    }
    char *end;
    const double value = g_ascii_strtod(number, &end);
    return end != number && (*end == '%' ? value / 100 : value) < limit;
}

static bool has_no_area(const xml_node_t *node)
{
    return is_under(xml_attribute(node, "width"), G_MINDOUBLE) ||
           is_under(xml_attribute(node, "height"), G_MINDOUBLE);
}

static bool is_set(const char *value)
{
    return value && *value && *value != ';' && !xml_value_is(value, "none");
}

static const xml_node_t *referred_to(const finder_t *finder, const char *value)
{
    return xml_is_url(value) && !xml_is_elsewhere(value) ? xml_follow(finder->tree, value) : NULL;
}

static void note(const finder_t *finder, finding_kind_t kind, const xml_node_t *node)
{
    findings_add(finder->findings, kind, node->line);
}

// Of a <switch>, only the fallback is drawn, if it has one.
static const xml_node_t *fallback_of(const xml_node_t *node)
{
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        if (child->name && !xml_is_one_of(child, DESCRIPTIONS) &&
            !xml_attribute(child, "requiredExtensions") &&
            !xml_attribute(child, "requiredFeatures") && !xml_attribute(child, "systemLanguage")) {
            return child;
        }
    }
    return NULL;
}

// Like visit, each of these returns whether anything in the element shows.
static bool visit_children(finder_t *finder, const xml_node_t *node, bool visible)
{
    const xml_node_t *fallback = xml_is_named(node, "switch") ? fallback_of(node) : NULL;
    if (fallback) {
        return visit(finder, fallback, visible);
    }
    bool shows = false;
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        if (child->name) {
            shows |= visit(finder, child, visible);
        } else {
            shows |= visible && xml_is_one_of(node, TEXTS) && !xml_is_blank(child->text);
        }
    }
    return shows;
}

// Goes into each element once for each way that it is painted, however often it is used.
static bool follow(finder_t *finder, const xml_node_t *target)
{
    void *known;
    if (!target) {
        return false;
    }
    GHashTable **followed = &finder->followed[finder->paints.fill][finder->paints.stroke];
    if (!*followed) {
        *followed = g_hash_table_new(NULL, NULL);
    }
    if (g_hash_table_lookup_extended(*followed, target, NULL, &known)) {
        return known != NULL;
    }
    void *key = (void *)target;
    g_hash_table_insert(*followed, key, NULL);
    bool shows;
    if (xml_is_one_of(target, DEFINITIONS)) {
        shows = visit_children(finder, target, true);
    } else {
        shows = visit(finder, target, true);
    }
    g_hash_table_insert(*followed, key, shows ? key : NULL);
    return shows;
}

// FINDING_KIND_COUNT if the element itself is drawn, or has nothing to lose.
static finding_kind_t loss_of(const xml_node_t *node)
{
    const char *address = xml_href(node);
    if (xml_is_named(node, "flowRoot") && holds_words_or_pictures(node)) {
        return FINDING_FLOWED_TEXT;
    }
    if (xml_is_named(node, "foreignObject") && holds_words_or_pictures(node) &&
        !has_no_area(node)) {
        return FINDING_FOREIGN_OBJECT;
    }
    if (xml_is_named(node, "image") && !xml_is_blank(address) && !has_no_area(node) &&
        !bitmaps_is_traced(node)) {
        return FINDING_BITMAP;
    }
    if (xml_is_named(node, "use") && !xml_is_blank(address) &&
        address[strspn(address, " ")] != '#') {
        return FINDING_OTHER_FILE;
    }
    if (xml_is_named(node, "altGlyph") && holds_words_or_pictures(node)) {
        return FINDING_UNKNOWN_ELEMENT;
    }
    if (xml_is_one_of(node, UNDRAWABLE) && !has_no_area(node)) {
        return FINDING_UNKNOWN_ELEMENT;
    }
    return FINDING_KIND_COUNT;
}

static bool visit_content(finder_t *finder, const xml_node_t *node, bool visible)
{
    if (visible && xml_is_named(node, "textPath") && !text_path_is_guided(finder->tree, node) &&
        holds_words_or_pictures(node)) {
        note(finder, FINDING_TEXT_PATH, node);
    }
    if (xml_is_one_of(node, GROUPS) || xml_is_one_of(node, TEXTS)) {
        return visit_children(finder, node, visible);
    }
    if (!visible) {
        return false;
    }
    if (xml_is_one_of(node, SHAPES) || bitmaps_is_traced(node)) {
        return true;
    }
    const finding_kind_t loss = loss_of(node);
    if (loss != FINDING_KIND_COUNT) {
        note(finder, loss, node);
        return true;
    }
    if (!xml_is_named(node, "use")) {
        return false;
    }
    return follow(finder, xml_follow(finder->tree, xml_href(node)));
}

static void check_paint(finder_t *finder, const xml_node_t *node, const char *value)
{
    const xml_node_t *paint = referred_to(finder, value);
    const bool shows = follow(finder, paint);
    if (xml_is_named(paint, "pattern") && (shows || xml_href(paint)) &&
        !bitmaps_lie_in(finder->tree, paint)) {
        note(finder, FINDING_PATTERN, node);
    } else if (xml_is_one_of(paint, UNKNOWN_PAINTS)) {
        note(finder, FINDING_UNKNOWN_ELEMENT, node);
    }
}

// A filter is no more than an effect, unless it brings a picture of its own.
static void check_filter(const finder_t *finder, const xml_node_t *node, const xml_node_t *filter)
{
    note(finder, FINDING_FILTER, node);
    for (const xml_node_t *step = filter ? filter->first_child : NULL; step; step = step->next) {
        if (xml_is_named(step, "feImage") && !xml_is_blank(xml_href(step))) {
            note(finder, *xml_href(step) == '#' ? FINDING_UNKNOWN_ELEMENT : FINDING_BITMAP, step);
        }
    }
}

static void check_effects(finder_t *finder, const xml_node_t *node, const element_style_t *style)
{
    const char *const *values = style->values;
    check_paint(finder, node, values[PROPERTY_FILL]);
    check_paint(finder, node, values[PROPERTY_STROKE]);
    for (property_t property = PROPERTY_CLIP_PATH; property <= PROPERTY_MARKER_END; property++) {
        follow(finder, referred_to(finder, values[property]));
        if (xml_is_url(values[property]) && xml_is_elsewhere(values[property])) {
            note(finder, FINDING_OTHER_FILE, node);
        }
    }
    const xml_node_t *mask = referred_to(finder, values[PROPERTY_MASK]);
    if (xml_is_url(values[PROPERTY_MASK]) && xml_is_elsewhere(values[PROPERTY_MASK])) {
        note(finder, FINDING_OTHER_FILE, node);
    } else if (mask && mask != referred_to(finder, values[PROPERTY_CLIP_PATH])) {
        note(finder, FINDING_MASK, node);
    }
    if (is_set(values[PROPERTY_FILTER])) {
        check_filter(finder, node, referred_to(finder, values[PROPERTY_FILTER]));
    }
}

// Animation is how a hidden frame gets its turn, so it may count even if nothing `shows`.
static void check_animation(const finder_t *finder, const xml_node_t *node,
                            const element_style_t *style, bool shows)
{
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        if (smil_is_animation(child) && !child->played && !xml_href(child) &&
            (shows || attribute_hides(xml_attribute(child, "attributeName")))) {
            note(finder, FINDING_SMIL_ANIMATION, child);
        }
    }
    const char *const *values = style->values;
    if (styles_have_keyframes(&finder->styles) && !node->played &&
        !xml_value_is(values[PROPERTY_DISPLAY], "none") &&
        (is_set(values[PROPERTY_ANIMATION]) || is_set(values[PROPERTY_ANIMATION_NAME])) &&
        (shows || node->first_child || xml_is_one_of(node, SHAPES) || xml_is_named(node, "use"))) {
        note(finder, FINDING_CSS_ANIMATION, node);
    }
}

static bool takes_paint(const xml_node_t *node)
{
    if (!xml_is_one_of(node, TEXTS)) {
        return xml_is_one_of(node, SHAPES) && !xml_is_named(node, "stop");
    }
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        if (!xml_is_blank(child->text)) {
            return true;
        }
    }
    return false;
}

// `visible` is the visibility that it inherits. Returns whether anything in it shows.
static bool visit(finder_t *finder, const xml_node_t *node, bool visible)
{
    if (finder->depth == MAX_VISIT_DEPTH || xml_is_one_of(node, DEFINITIONS)) {
        return false;
    }
    const element_style_t style = styles_of(&finder->styles, &finder->probe, node);
    const char *visibility = style.values[PROPERTY_VISIBILITY];
    if (visibility && !xml_value_is(visibility, "inherit")) {
        visible = xml_value_is(visibility, "visible");
    }
    visible |= node->takes_turns;
    bool shows = false;
    const paints_t inherited = finder->paints;
    finder->paints = paints_of(finder->tree, &style, inherited);
    finder->depth++;
    if (node->takes_turns || (!xml_value_is(style.values[PROPERTY_DISPLAY], "none") &&
                              !is_under(style.values[PROPERTY_OPACITY], SCENE_FAINTEST))) {
        shows = visit_content(finder, node, visible);
    }
    if (shows && takes_paint(node)) {
        unread_find(&finder->probe, node, &style, finder->paints, finder->findings);
    }
    if (shows) {
        // A marker, a pattern or a clip path does not inherit from the element that it serves.
        finder->paints = PAINTS_INITIAL;
        check_effects(finder, node, &style);
    }
    check_animation(finder, node, &style, shows);
    finder->depth--;
    finder->paints = inherited;
    return shows;
}

// Some elements act on the document from wherever they stand.
static void take_in(finder_t *finder, const xml_node_t *node)
{
    const char *text = node->first_child ? node->first_child->text : NULL;
    if (xml_is_named(node, "style") && text) {
        const bool imports = styles_add_sheet(&finder->styles, text);
        if (imports) {
            note(finder, FINDING_OTHER_FILE, node);
        }
    } else if (xml_is_named(node, "script") &&
               !(xml_is_blank(text) && xml_is_blank(xml_href(node)))) {
        note(finder, FINDING_SCRIPT, node);
    } else if (smil_is_animation(node) && !node->played &&
               xml_follow(finder->tree, xml_href(node))) {
        note(finder, FINDING_SMIL_ANIMATION, node);
    }
}

void omissions_find(const xml_tree_t *tree, const GPtrArray *frames, findings_t *findings)
{
    finder_t finder = { .tree = tree, .findings = findings, .paints = PAINTS_INITIAL };
    if (tree->sheet_line > 0) {
        findings_add(findings, FINDING_OTHER_FILE, tree->sheet_line);
    }
    for (guint i = 0; i < tree->nodes->len; i++) {
        take_in(&finder, tree->nodes->pdata[i]);
    }
    visit(&finder, tree->root, true);
    for (guint i = 0; frames && i < frames->len; i++) {
        follow(&finder, frames->pdata[i]);
    }
    styles_free(&finder.styles);
    probe_free(&finder.probe);
    for (paint_fate_t fill = 0; fill < PAINT_FATE_COUNT; fill++) {
        for (paint_fate_t stroke = 0; stroke < PAINT_FATE_COUNT; stroke++) {
            g_clear_pointer(&finder.followed[fill][stroke], g_hash_table_destroy);
        }
    }
}
