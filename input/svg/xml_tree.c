#include "input/whole_file.h"

#ifdef HAVE_RSVG

#include "input/svg/xml_tree.h"

#include <string.h>

enum { STRING_BLOCK_BYTES = 1 << 16, ID_MAX_BYTES = 256 };

typedef struct {
    xml_tree_t *tree;
    xml_node_t *open;
    int depth;
} builder_t;

static xml_node_t *add_node(builder_t *builder, size_t attribute_count)
{
    xml_node_t *node = g_malloc0(sizeof *node + (2 * attribute_count + 1) * sizeof(char *));
    g_ptr_array_add(builder->tree->nodes, node);
    node->attributes = (const char **)(node + 1);
    node->parent = builder->open;
    if (node->parent) {
        *(node->parent->last_child ? &node->parent->last_child->next : &node->parent->first_child) =
            node;
        node->parent->last_child = node;
    }
    return node;
}

static void start_element(GMarkupParseContext *parser, const char *name, const char **names,
                          const char **values, void *context, GError **error)
{
    (void)parser;
    builder_t *builder = context;
    xml_tree_t *tree = builder->tree;
    if (++builder->depth > XML_MAX_DEPTH || (tree->root && !builder->open)) {
        g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_PARSE,
                            "too deep, or a second root");
        return;
    }
    xml_node_t *node = add_node(builder, g_strv_length((char **)names));
    node->name = g_string_chunk_insert_const(tree->strings, name);
    for (size_t i = 0; names[i]; i++) {
        char *value = g_string_chunk_insert(tree->strings, values[i]);
        node->attributes[2 * i] = g_string_chunk_insert_const(tree->strings, names[i]);
        node->attributes[2 * i + 1] = value;
        if (strcmp(names[i], "id") == 0 && !g_hash_table_contains(tree->by_id, value)) {
            g_hash_table_insert(tree->by_id, value, node);
        }
    }
    tree->root = tree->root ? tree->root : node;
    builder->open = node;
}

static void end_element(GMarkupParseContext *parser, const char *name, void *context,
                        GError **error)
{
    (void)parser;
    (void)name;
    (void)error;
    builder_t *builder = context;
    builder->depth--;
    builder->open = builder->open->parent;
}

static void add_text(GMarkupParseContext *parser, const char *text, gsize length, void *context,
                     GError **error)
{
    (void)parser;
    (void)error;
    builder_t *builder = context;
    bool kept = builder->open && (xml_is(builder->open, "text") || xml_is(builder->open, "tspan"));
    for (size_t i = 0; builder->open && !kept && i < length; i++) {
        kept = !g_ascii_isspace(text[i]);
    }
    if (kept) {
        add_node(builder, 0)->text =
            g_string_chunk_insert_len(builder->tree->strings, text, (gssize)length);
    }
}

bool xml_tree_parse(xml_tree_t *tree, bytes_t text)
{
    static const GMarkupParser CALLS = { start_element, end_element, add_text, NULL, NULL };
    *tree = (xml_tree_t){ .by_id = g_hash_table_new(g_str_hash, g_str_equal),
                          .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
                          .nodes = g_ptr_array_new_with_free_func(g_free),
                          .lists = g_ptr_array_new_with_free_func(g_free) };
    // GLib takes a byte order mark for stray text.
    const char *start = text.size > 0 ? memchr(text.data, '<', text.size) : NULL;
    builder_t builder = { .tree = tree };
    GMarkupParseContext *parser =
        g_markup_parse_context_new(&CALLS, G_MARKUP_TREAT_CDATA_AS_TEXT, &builder, NULL);
    const bool parsed =
        start && g_markup_parse_context_parse(parser, start, text.data + text.size - start, NULL) &&
        g_markup_parse_context_end_parse(parser, NULL) && tree->root;
    g_markup_parse_context_free(parser);
    return parsed;
}

void xml_tree_free(xml_tree_t *tree)
{
    g_hash_table_destroy(tree->by_id);
    g_string_chunk_free(tree->strings);
    g_ptr_array_free(tree->nodes, TRUE);
    g_ptr_array_free(tree->lists, TRUE);
}

static void write_escaped(GString *out, const char *text)
{
    char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
    g_free(escaped);
}

static void write_node(GString *out, const xml_node_t *node)
{
    if (!node->name) {
        write_escaped(out, node->text);
    } else if (!node->left_out) {
        g_string_append_printf(out, "<%s", node->name);
        for (const char **pair = node->attributes; *pair; pair += 2) {
            g_string_append_printf(out, " %s=\"", pair[0]);
            write_escaped(out, pair[1]);
            g_string_append_c(out, '"');
        }
        g_string_append_c(out, '>');
        for (const xml_node_t *child = node->first_child; child; child = child->next) {
            write_node(out, child);
        }
        g_string_append_printf(out, "</%s>", node->name);
    }
}

GString *xml_tree_write(const xml_tree_t *tree)
{
    GString *out = g_string_new(NULL);
    write_node(out, tree->root);
    return out;
}

bool xml_is(const xml_node_t *node, const char *name)
{
    return node->name && strcmp(node->name, name) == 0;
}

const char *xml_attribute(const xml_node_t *node, const char *name)
{
    for (const char **pair = node->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

const char *xml_property(const xml_node_t *node, const char *name)
{
    const size_t length = strlen(name);
    for (const char *style = xml_attribute(node, "style"); style; style = strchr(style, ';')) {
        style += strspn(style, "; ");
        if (strncmp(style, name, length) == 0 && style[length] == ':') {
            return style + length + 1 + strspn(style + length + 1, " ");
        }
    }
    return xml_attribute(node, name);
}

void xml_set_attribute(xml_tree_t *tree, xml_node_t *node, const char *name, const char *value)
{
    const char **list = g_new0(const char *, g_strv_length((char **)node->attributes) + 3);
    g_ptr_array_add(tree->lists, list);
    list[0] = name;
    list[1] = g_string_chunk_insert(tree->strings, value);
    size_t count = 2;
    for (const char **pair = node->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) != 0) {
            list[count++] = pair[0];
            list[count++] = pair[1];
        }
    }
    node->attributes = list;
}

xml_node_t *xml_follow(const xml_tree_t *tree, const char *reference)
{
    const char *hash = reference ? strchr(reference, '#') : NULL;
    if (!hash) {
        return NULL;
    }
    char id[ID_MAX_BYTES] = "";
    memcpy(id, hash + 1, strnlen(hash + 1, sizeof id - 1));
    id[strcspn(id, ")'\"")] = '\0';
    return g_hash_table_lookup(tree->by_id, g_strchomp(id));
}

xml_node_t *xml_used_by(const xml_tree_t *tree, const xml_node_t *node)
{
    if (!xml_is(node, "use")) {
        return NULL;
    }
    const char *reference = xml_attribute(node, "href");
    return xml_follow(tree, reference ? reference : xml_attribute(node, "xlink:href"));
}

#endif
