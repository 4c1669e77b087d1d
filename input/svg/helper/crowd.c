#include "input/svg/helper/crowd.h"

#include <string.h>

#include "vector/box.h"

enum { MAX_COST = 16000, MAX_COPIES = 100000, PATH_BYTES_AN_ELEMENT = 200 };
enum { JOINED_MAX_BYTES = 1 << 16, KINDS = 1024 };

// Each kind is thinned alike in every cell of a grid, which is this many a side.
enum { GRID_SIDE = 32, CELLS = GRID_SIDE * GRID_SIDE };

// A group of up to this many shapes may be the letters of a label, and is kept or left out whole.
enum { MOST_IN_LABEL = 48 };

static const char *const GEOMETRY[] = { "d", "points", "x1", "y1", "x2", "y2", NULL };
static const char *const GROUPS[] = { "svg", "g", "a", "switch", NULL };
static const char *const TEXTS[] = { "text", "tspan", "textPath", NULL };
static const char *const DEFINITIONS[] = { "linearGradient", "radialGradient", "clipPath", "mask",
                                           "filter",         "pattern",        NULL };
static const char *const SHAPES[] = { "path",    "line", "polyline", "polygon", "circle",
                                      "ellipse", "rect", "use",      "text",    NULL };

typedef struct {
    xml_tree_t *tree;
    bool has_style_sheet, has_references; // either may tell a <line> or an id from another
    size_t costs[KINDS];
    guint32 *seen; // of each kind, in each cell
    box_t anchors;
    size_t quota; // the cost allowed for each kind
    size_t shape_count, thinned_count;
} crowd_t;

static bool is_one_of(const char *name, const char *const *names)
{
    return name && g_strv_contains(names, name);
}

static double own_weight(const xml_node_t *node)
{
    const char *data = xml_attribute(node, xml_is(node, "path") ? "d" : "points");
    return 1 + (data ? (double)strlen(data) / PATH_BYTES_AN_ELEMENT : 0);
}

// With every copy counted. A loop of references is cut where it closes, as librsvg does.
static double weigh(const xml_tree_t *tree, xml_node_t *node, int depth, double *as_written)
{
    if (node->weight > 0 || depth > 2 * XML_MAX_DEPTH) {
        return node->weight;
    }
    node->weight = own_weight(node);
    double weight = node->weight;
    *as_written += weight;
    xml_node_t *used = xml_used_by(tree, node);
    if (used) {
        weight += weigh(tree, used, depth + 1, as_written);
    }
    for (xml_node_t *child = node->first_child; child; child = child->next) {
        weight += weigh(tree, child, depth + 1, as_written);
    }
    node->weight = weight;
    return weight;
}

bool crowd_check_copies(xml_tree_t *tree, problem_t *problem)
{
    double as_written = 0;
    const double weight = weigh(tree, tree->root, 0, &as_written);
    // A scatter plot has a <use> for each of its markers, and is in proportion.
    if (weight <= MAX_COPIES + 10 * as_written) {
        return true;
    }
    return FAIL(problem,
                "it is too complex: <use> multiplies it past the limit of about %d shapes; "
                "simplify it",
                MAX_COPIES);
}

static size_t cost_of(const xml_node_t *node)
{
    if (!node->name) {
        return is_one_of(node->parent->name, TEXTS) ? strlen(node->text) : 0;
    }
    size_t cost = 1;
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        cost += cost_of(child);
    }
    return cost;
}

bool crowd_is_dense(const xml_tree_t *tree)
{
    return cost_of(tree->root) > MAX_COST;
}

static bool is_joinable(const crowd_t *crowd, const xml_node_t *node)
{
    const bool straight =
        xml_is(node, "line") || xml_is(node, "polyline") || xml_is(node, "polygon");
    return !node->first_child && (xml_is(node, "path") || (straight && !crowd->has_style_sheet));
}

static const char **skip_to_style(const crowd_t *crowd, const char **pair)
{
    const bool ids_matter = crowd->has_style_sheet || crowd->has_references;
    while (*pair && (is_one_of(*pair, GEOMETRY) || (!ids_matter && strcmp(*pair, "id") == 0))) {
        pair += 2;
    }
    return pair;
}

static bool can_join(const crowd_t *crowd, const xml_node_t *first, const xml_node_t *second)
{
    if (!second || second->name != first->name || !is_joinable(crowd, second)) {
        return false;
    }
    const char **a = skip_to_style(crowd, first->attributes);
    const char **b = skip_to_style(crowd, second->attributes);
    while (*a && a[0] == b[0] && strcmp(a[1], b[1]) == 0) {
        a = skip_to_style(crowd, a + 2);
        b = skip_to_style(crowd, b + 2);
    }
    return !*a && !*b;
}

static const char *value_or(const xml_node_t *node, const char *name, const char *otherwise)
{
    const char *value = xml_attribute(node, name);
    return value ? value : otherwise;
}

// False, with nothing added, if its geometry is missing or has units, which path data may not.
static bool append_path_data(GString *data, const xml_node_t *node)
{
    const size_t start = data->len;
    const char *allowed = "0123456789+-.,eE \t\r\nMZ";
    if (xml_is(node, "path")) {
        // A first "m" counts from the origin.
        const char *own = value_or(node, "d", "");
        if (own[strspn(own, " \t\r\n")] != 'M') {
            g_string_append(data, "M0 0");
        }
        g_string_append(data, own);
        return true;
    }
    if (xml_is(node, "line")) {
        g_string_append_printf(data, "M%s %s %s %s", value_or(node, "x1", "0"),
                               value_or(node, "y1", "0"), value_or(node, "x2", "0"),
                               value_or(node, "y2", "0"));
    } else {
        g_string_append_printf(data, "M%s%s", value_or(node, "points", ""),
                               xml_is(node, "polygon") ? "Z" : "");
    }
    const char *added = data->str + start;
    const bool plain = !added[strspn(added, allowed)] && strpbrk(added, "0123456789");
    if (!plain) {
        g_string_truncate(data, start);
    }
    return plain;
}

// Makes `node` a path of itself and the like elements that follow it.
static void join_run(const crowd_t *crowd, xml_node_t *node)
{
    if (!is_joinable(crowd, node) || !can_join(crowd, node, node->next)) {
        return;
    }
    GString *data = g_string_new(NULL);
    if (append_path_data(data, node)) {
        while (data->len < JOINED_MAX_BYTES && can_join(crowd, node, node->next)) {
            if (!append_path_data(data, node->next)) {
                break;
            }
            node->next = node->next->next;
        }
        node->name = "path";
        xml_set_attribute(crowd->tree, node, "d", data->str);
    }
    g_string_free(data, TRUE);
}

static float number_in(const xml_node_t *node, const char *name)
{
    return (float)CLAMP(g_ascii_strtod(value_or(node, name, ""), NULL), -1e9, 1e9);
}

static point_t first_point_in(const char *text)
{
    static const char NUMBER[] = "0123456789+-.";
    char *rest;
    const double x = g_ascii_strtod(text + strcspn(text, NUMBER), &rest);
    const double y = g_ascii_strtod(rest + strcspn(rest, NUMBER), NULL);
    return (point_t){ (float)CLAMP(x, -1e9, 1e9), (float)CLAMP(y, -1e9, 1e9) };
}

// Roughly where a shape is. Only librsvg knows for sure, and a mistake only thins less evenly.
static point_t anchor_of(const xml_node_t *shape)
{
    const point_t given = { number_in(shape, "x") + number_in(shape, "cx") + number_in(shape, "x1"),
                            number_in(shape, "y") + number_in(shape, "cy") +
                                number_in(shape, "y1") };
    const char *transform = value_or(shape, "transform", "");
    const point_t shift = first_point_in(g_str_has_prefix(transform, "translate") ? transform : "");
    const point_t start = first_point_in(value_or(shape, "d", value_or(shape, "points", "")));
    return point_add(point_add(given, shift), start);
}

static size_t cell_of(const crowd_t *crowd, const xml_node_t *shape)
{
    const point_t offset = point_sub(anchor_of(shape), crowd->anchors.low);
    const float scale = GRID_SIDE / fmaxf(box_longer_side(crowd->anchors), 1e-9f);
    return (size_t)clampf(offset.y * scale, 0, GRID_SIDE - 1) * GRID_SIDE +
           (size_t)clampf(offset.x * scale, 0, GRID_SIDE - 1);
}

// Shapes of one kind have the same attributes, and are about as large and as long to write. An
// outline is therefore not of the kind that fills it.
static size_t kind_of(const xml_node_t *shape)
{
    guint hash = g_str_hash(shape->name);
    size_t bytes = 0;
    for (const char **pair = shape->attributes; *pair; pair += 2) {
        hash += g_str_hash(pair[0]);
        bytes += strlen(pair[1]);
    }
    const float size = number_in(shape, "r") + number_in(shape, "rx") + number_in(shape, "width");
    const guint size_class = g_bit_storage((gulong)clampf(64 * size, 0, 1e9f)) / 3;
    const bool closed = strpbrk(value_or(shape, "d", ""), "Zz") != NULL;
    return (hash + g_bit_storage(bytes) / 2 + 16 * (2 * size_class + closed)) % KINDS;
}

static bool is_unit(const xml_node_t *node)
{
    size_t count = 0;
    for (const xml_node_t *child = node->first_child; xml_is(node, "g") && child;
         child = child->next) {
        count++;
        if (!is_one_of(child->name, SHAPES) || count > MOST_IN_LABEL) {
            return false;
        }
    }
    return count > 1 || is_one_of(node->name, SHAPES);
}

static void join_runs(const crowd_t *crowd, xml_node_t *group)
{
    for (xml_node_t *node = group->first_child; node; node = node->next) {
        if (is_one_of(node->name, GROUPS)) {
            join_runs(crowd, node);
        } else if (is_one_of(node->name, SHAPES)) {
            join_run(crowd, node);
        }
    }
}

static void count_units(crowd_t *crowd, const xml_node_t *group)
{
    for (const xml_node_t *node = group->first_child; node; node = node->next) {
        if (is_unit(node)) {
            crowd->costs[kind_of(node)] += cost_of(node);
            crowd->shape_count++;
            box_include(&crowd->anchors, anchor_of(node));
        } else if (is_one_of(node->name, GROUPS)) {
            count_units(crowd, node);
        }
    }
}

static void set_quota(crowd_t *crowd)
{
    for (crowd->quota = MAX_COST;; crowd->quota -= crowd->quota / 16 + 1) {
        size_t kept = 0;
        for (size_t kind = 0; kind < KINDS; kind++) {
            kept += MIN(crowd->costs[kind], crowd->quota);
        }
        if (kept <= MAX_COST) {
            return;
        }
    }
}

// Returns whether anything is left in the group. The first of a kind in each cell always stays.
static bool thin_out(crowd_t *crowd, xml_node_t *group)
{
    bool kept = false;
    for (xml_node_t *node = group->first_child; node; node = node->next) {
        if (is_unit(node)) {
            const size_t kind = kind_of(node);
            guint32 *seen = &crowd->seen[kind * CELLS + cell_of(crowd, node)];
            node->left_out = (guint64)*seen * crowd->quota % crowd->costs[kind] >= crowd->quota;
            ++*seen;
            crowd->thinned_count += node->left_out;
        } else if (is_one_of(node->name, GROUPS)) {
            node->left_out = !thin_out(crowd, node);
        }
        kept |= !node->left_out;
    }
    return kept;
}

static void mark_named_in(const xml_tree_t *tree, const char *text)
{
    for (const char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#')) {
        xml_node_t *named = xml_follow(tree, hash);
        if (named) {
            named->marked = true;
        }
    }
}

// Marks every element that what is left refers to, from an attribute or a style sheet.
static void mark_references(const xml_tree_t *tree, const xml_node_t *node)
{
    if (node->left_out) {
        return;
    }
    mark_named_in(tree, node->text ? node->text : "");
    for (const char **pair = node->attributes; *pair; pair += 2) {
        mark_named_in(tree, pair[1]);
    }
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        mark_references(tree, child);
    }
}

// Returns whether anything in it is marked.
static bool drop_unused_definitions(xml_node_t *node)
{
    bool used = node->marked;
    for (xml_node_t *child = node->first_child; child; child = child->next) {
        used |= drop_unused_definitions(child);
    }
    node->left_out |= !used && is_one_of(node->name, DEFINITIONS);
    return used;
}

float crowd_thin(xml_tree_t *tree)
{
    crowd_t crowd = { .tree = tree,
                      .seen = g_new0(guint32, (gsize)KINDS * CELLS),
                      .anchors = box_empty() };
    for (guint i = 0; i < tree->nodes->len; i++) {
        const xml_node_t *node = tree->nodes->pdata[i];
        crowd.has_style_sheet |= xml_is(node, "style");
        crowd.has_references |= xml_is(node, "use");
    }
    join_runs(&crowd, tree->root);
    count_units(&crowd, tree->root);
    set_quota(&crowd);
    thin_out(&crowd, tree->root);
    g_free(crowd.seen);
    mark_references(tree, tree->root);
    drop_unused_definitions(tree->root);
    return (float)crowd.thinned_count / (float)MAX(crowd.shape_count, 1);
}
