#include "input/whole_file.h"

#ifdef HAVE_RSVG

#include "input/svg/crowd.h"

#include <string.h>

enum { MAX_COPIES = 100000, PATH_BYTES_AN_ELEMENT = 200 };
enum { JOINED_MAX_BYTES = 1 << 16, KINDS = 1024 };

static const char *const GEOMETRY[] = { "d", "points", "x1", "y1", "x2", "y2", NULL };
static const char *const GROUPS[] = { "svg", "g", "a", NULL };
static const char *const SHAPES[] = { "path",    "line", "polyline", "polygon", "circle",
                                      "ellipse", "rect", "use",      "text",    NULL };

typedef struct {
    xml_tree_t *tree;
    bool has_style_sheet, has_references; // either may tell a <line> or an id from another
    size_t counts[KINDS], seen[KINDS];
    size_t quota; // of each kind
    size_t shape_count, thinned_count;
    GString *out;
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
    double weight = node->weight = own_weight(node);
    *as_written += weight;
    xml_node_t *used = xml_used_by(tree, node);
    weight += used ? weigh(tree, used, depth + 1, as_written) : 0;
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
    return weight <= MAX_COPIES + 10 * as_written ||
           FAIL(problem,
                "it is too complex: <use> multiplies it past the limit of about %d shapes; "
                "simplify it",
                MAX_COPIES);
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
        g_string_append(g_string_append(data, own[strspn(own, " \t\r\n")] == 'M' ? "" : "M0 0"),
                        own);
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
    g_string_truncate(data, plain ? data->len : start);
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
        while (data->len < JOINED_MAX_BYTES && can_join(crowd, node, node->next) &&
               append_path_data(data, node->next)) {
            node->next = node->next->next;
        }
        node->name = "path";
        node->text = g_string_chunk_insert(crowd->tree->strings, data->str);
    }
    g_string_free(data, TRUE);
}

// Shapes of one kind have the same attributes and are about as long.
static size_t kind_of(const xml_node_t *shape)
{
    guint hash = g_str_hash(shape->name);
    size_t bytes = shape->text ? strlen(shape->text) : 0;
    for (const char **pair = shape->attributes; *pair; pair += 2) {
        hash += g_str_hash(pair[0]);
        bytes += strlen(pair[1]);
    }
    return (hash + g_bit_storage(bytes) / 2) % KINDS;
}

static void join_and_count(crowd_t *crowd, xml_node_t *group)
{
    for (xml_node_t *node = group->first_child; node; node = node->next) {
        if (is_one_of(node->name, GROUPS)) {
            join_and_count(crowd, node);
        } else if (is_one_of(node->name, SHAPES)) {
            join_run(crowd, node);
            crowd->counts[kind_of(node)]++;
            crowd->shape_count++;
        }
    }
}

static void set_quota(crowd_t *crowd)
{
    for (crowd->quota = CROWD_MAX_SHAPES;; crowd->quota -= crowd->quota / 16 + 1) {
        size_t kept = 0;
        for (size_t kind = 0; kind < KINDS; kind++) {
            kept += MIN(crowd->counts[kind], crowd->quota);
        }
        if (kept <= CROWD_MAX_SHAPES) {
            return;
        }
    }
}

static bool is_thinned_out(crowd_t *crowd, const xml_node_t *shape)
{
    const size_t kind = kind_of(shape);
    const bool thinned =
        (guint64)crowd->seen[kind]++ * crowd->quota % crowd->counts[kind] >= crowd->quota;
    crowd->thinned_count += thinned;
    return thinned;
}

static void append_escaped(GString *out, const char *text)
{
    while (*text) {
        const size_t plain = strcspn(text, "<>&\"");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text) {
            g_string_append_printf(out, "&#%d;", *text++);
        }
    }
}

static void append_attribute(GString *out, const char *name, const char *value)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    append_escaped(out, value);
    g_string_append_c(out, '"');
}

// `on_page` is false inside definitions, which are written as they are.
static void write_node(crowd_t *crowd, const xml_node_t *node, bool on_page)
{
    GString *out = crowd->out;
    if (!node->name) {
        append_escaped(out, node->text);
        return;
    }
    if (on_page && node->parent && is_one_of(node->name, SHAPES) && is_thinned_out(crowd, node)) {
        return;
    }
    const size_t start = out->len;
    g_string_append(g_string_append_c(out, '<'), node->name);
    if (node->text) {
        append_attribute(out, "d", node->text);
    }
    for (const char **pair = node->attributes; *pair; pair += 2) {
        if (!node->text || !is_one_of(pair[0], GEOMETRY)) {
            append_attribute(out, pair[0], pair[1]);
        }
    }
    const size_t content = g_string_append_c(out, '>')->len;
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        write_node(crowd, child, on_page && is_one_of(node->name, GROUPS));
    }
    if (out->len == content && xml_is(node, "g")) {
        g_string_truncate(out, start);
    } else {
        g_string_append_c(g_string_append(g_string_append(out, "</"), node->name), '>');
    }
}

GString *crowd_rewrite(xml_tree_t *tree, float *share_thinned)
{
    crowd_t crowd = { .tree = tree, .out = g_string_new(NULL) };
    for (guint i = 0; i < tree->nodes->len; i++) {
        const xml_node_t *node = tree->nodes->pdata[i];
        crowd.has_style_sheet |= xml_is(node, "style");
        crowd.has_references |= xml_is(node, "use");
    }
    join_and_count(&crowd, tree->root);
    set_quota(&crowd);
    write_node(&crowd, tree->root, true);
    *share_thinned = (float)crowd.thinned_count / (float)MAX(crowd.shape_count, 1);
    return crowd.out;
}

#endif
