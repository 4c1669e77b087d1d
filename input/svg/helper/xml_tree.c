#include "input/svg/helper/xml_tree.h"

// expat.h declares its limits on entities only if this is defined.
#define XML_DTD
#include <expat.h>
#include <string.h>

enum { STRING_BLOCK_BYTES = 1 << 16, ID_MAX_BYTES = 256 };

typedef struct {
    xml_tree_t *tree;
    XML_Parser parser;
    xml_node_t *open;
    int depth;
    GString *text;  // since the last tag
    char *encoding; // the name of one that expat does not know
    GHashTable
        *latest[XML_MAX_DEPTH + 1]; // at each depth: the last element of each name, and of any
} xml_builder_t;

void xml_adopt(xml_node_t *parent, xml_node_t *node)
{
    node->parent = parent;
    node->next = NULL;
    if (parent->last_child) {
        parent->last_child->next = node;
    } else {
        parent->first_child = node;
    }
    parent->last_child = node;
}

static xml_node_t *add_node(xml_tree_t *tree, xml_node_t *parent, size_t attribute_count)
{
    xml_node_t *node = g_malloc0(sizeof *node + (2 * attribute_count + 1) * sizeof(char *));
    g_ptr_array_add(tree->nodes, node);
    node->attributes = (const char **)(node + 1);
    if (parent) {
        xml_adopt(parent, node);
    }
    return node;
}

void xml_add_text(xml_tree_t *tree, xml_node_t *parent, const char *text)
{
    add_node(tree, parent, 0)->text = g_string_chunk_insert(tree->strings, text);
}

static void add_text(xml_builder_t *builder)
{
    static const char *const KEEP_SPACES[] = { "text", "tspan", "textPath", NULL };
    GString *text = builder->text;
    if (builder->open && text->len > 0 &&
        (!xml_is_blank(text->str) || xml_is_one_of(builder->open, KEEP_SPACES))) {
        xml_add_text(builder->tree, builder->open, text->str);
    }
    g_string_truncate(text, 0);
}

static void set_places(xml_builder_t *builder, xml_node_t *node)
{
    GHashTable **latest = &builder->latest[builder->depth];
    if (!*latest) {
        *latest = g_hash_table_new(NULL, NULL);
    }
    const xml_node_t *any = g_hash_table_lookup(*latest, NULL);
    const xml_node_t *alike = g_hash_table_lookup(*latest, node->name);
    node->place = any && any->parent == node->parent ? any->place + 1 : 1;
    node->place_of_type = alike && alike->parent == node->parent ? alike->place_of_type + 1 : 1;
    g_hash_table_insert(*latest, NULL, node);
    g_hash_table_insert(*latest, (void *)node->name, node);
}

static void start_element(void *context, const char *name, const char **pairs)
{
    xml_builder_t *builder = context;
    xml_tree_t *tree = builder->tree;
    add_text(builder);
    xml_node_t *node = add_node(tree, builder->open, g_strv_length((char **)pairs) / 2);
    node->name = g_string_chunk_insert_const(tree->strings, name);
    node->line = XML_GetCurrentLineNumber(builder->parser);
    set_places(builder, node);
    for (size_t i = 0; pairs[i]; i += 2) {
        char *value = g_string_chunk_insert(tree->strings, pairs[i + 1]);
        node->attributes[i] = g_string_chunk_insert_const(tree->strings, pairs[i]);
        node->attributes[i + 1] = value;
        if (strcmp(pairs[i], "id") == 0 && !g_hash_table_contains(tree->by_id, value)) {
            g_hash_table_insert(tree->by_id, value, node);
        }
    }
    if (!tree->root) {
        tree->root = node;
    }
    builder->open = node;
    builder->depth++;
    if (builder->depth > XML_MAX_DEPTH) {
        XML_StopParser(builder->parser, XML_FALSE);
    }
}

static void end_element(void *context, const char *name)
{
    (void)name;
    xml_builder_t *builder = context;
    add_text(builder);
    builder->depth--;
    builder->open = builder->open->parent;
}

static void collect_text(void *context, const char *text, int length)
{
    const xml_builder_t *builder = context;
    g_string_append_len(builder->text, text, length);
}

static void note_instruction(void *context, const char *target, const char *data)
{
    const xml_builder_t *builder = context;
    const char *href = strstr(data, "href");
    if (strcmp(target, "xml-stylesheet") == 0 && href && builder->tree->sheet_line == 0 &&
        xml_is_elsewhere(href + strcspn(href, "'\""))) {
        builder->tree->sheet_line = XML_GetCurrentLineNumber(builder->parser);
    }
}

static int note_encoding(void *context, const char *name, XML_Encoding *encoding)
{
    (void)encoding;
    xml_builder_t *builder = context;
    builder->encoding = g_string_chunk_insert(builder->tree->strings, name);
    return XML_STATUS_ERROR;
}

// `encoding` overrides the document's own, unless it is NULL.
static bool build(xml_builder_t *builder, bytes_t text, const char *encoding)
{
    if (text.size > G_MAXINT) {
        return false;
    }
    XML_Parser parser = XML_ParserCreate(encoding);
    if (!parser) {
        return false;
    }
    builder->parser = parser;
    XML_SetUserData(parser, builder);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, collect_text);
    XML_SetProcessingInstructionHandler(parser, note_instruction);
    XML_SetUnknownEncodingHandler(parser, note_encoding, builder);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser,
                                                            XML_MAX_SWOLLEN_MEGABYTES << 20);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
    const bool built = XML_Parse(parser, text.data, (int)text.size, XML_TRUE) == XML_STATUS_OK;
    builder->tree->swollen = XML_GetErrorCode(parser) == XML_ERROR_AMPLIFICATION_LIMIT_BREACH;
    XML_ParserFree(parser);
    return built;
}

bool xml_tree_parse(xml_tree_t *tree, bytes_t text)
{
    *tree = (xml_tree_t){ .by_id = g_hash_table_new(g_str_hash, g_str_equal),
                          .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
                          .nodes = g_ptr_array_new_with_free_func(g_free),
                          .lists = g_ptr_array_new_with_free_func(g_free) };
    xml_builder_t builder = { .tree = tree, .text = g_string_new(NULL) };
    bool built = build(&builder, text, NULL);
    if (builder.encoding) {
        gsize size = 0;
        char *utf8 =
            g_convert(text.data, (gssize)text.size, "UTF-8", builder.encoding, NULL, &size, NULL);
        if (utf8) {
            built = build(&builder, (bytes_t){ utf8, size }, "UTF-8");
        }
        g_free(utf8);
    }
    g_string_free(builder.text, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(builder.latest); i++) {
        g_clear_pointer(&builder.latest[i], g_hash_table_destroy);
    }
    return built;
}

void xml_tree_free(xml_tree_t *tree)
{
    g_hash_table_destroy(tree->by_id);
    g_string_chunk_free(tree->strings);
    g_ptr_array_free(tree->nodes, TRUE);
    g_ptr_array_free(tree->lists, TRUE);
}

void xml_write_escaped(GString *out, const char *text)
{
    char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
    g_free(escaped);
}

void xml_write_attribute(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, " %s=\"", name);
    xml_write_escaped(out, value);
    g_string_append_c(out, '"');
}

void xml_write_start(GString *out, const xml_node_t *element)
{
    g_string_append_printf(out, "<%s", element->name);
    for (const char **pair = element->attributes; *pair; pair += 2) {
        xml_write_attribute(out, pair[0], pair[1]);
    }
    g_string_append_c(out, '>');
}

void xml_write_end(GString *out, const xml_node_t *element)
{
    g_string_append_printf(out, "</%s>", element->name);
}

static void write_node(GString *out, const xml_node_t *node)
{
    if (node->left_out) {
        return;
    }
    if (!node->name) {
        xml_write_escaped(out, node->text);
        return;
    }
    xml_write_start(out, node);
    for (const xml_node_t *child = node->first_child; child; child = child->next) {
        write_node(out, child);
    }
    xml_write_end(out, node);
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

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xml_local_name(const xml_node_t *node)
{
    return without_prefix(node->name);
}

bool xml_is_named(const xml_node_t *node, const char *name)
{
    return node && node->name && strcmp(xml_local_name(node), name) == 0;
}

bool xml_is_one_of(const xml_node_t *node, const char *const *names)
{
    return node && node->name && g_strv_contains(names, xml_local_name(node));
}

bool xml_is_blank(const char *text)
{
    return !text || text[strspn(text, " \t\r\n")] == '\0';
}

const char *xml_href(const xml_node_t *node)
{
    const char *href = xml_attribute(node, "href");
    for (const char **pair = node->attributes; *pair && !href; pair += 2) {
        href = strcmp(without_prefix(pair[0]), "href") == 0 ? pair[1] : NULL;
    }
    return href;
}

bool xml_value_is(const char *value, const char *word)
{
    const size_t length = strlen(word);
    return value && g_ascii_strncasecmp(value, word, length) == 0 &&
           strchr(";! \t\r\n", value[length]);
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

void xml_rename(xml_tree_t *tree, xml_node_t *node, const char *name)
{
    char *full =
        g_strdup_printf("%.*s%s", (int)(xml_local_name(node) - node->name), node->name, name);
    node->name = g_string_chunk_insert_const(tree->strings, full);
    g_free(full);
}

xml_node_t *xml_add_element(xml_tree_t *tree, xml_node_t *parent, const char *name)
{
    xml_node_t *node = add_node(tree, parent, 0);
    node->name = parent->name;
    node->line = parent->line;
    xml_rename(tree, node, name);
    return node;
}

void xml_add_style(xml_tree_t *tree, xml_node_t *node, const char *declarations)
{
    const char *own = xml_attribute(node, "style");
    char *style = g_strconcat(own ? own : "", ";", declarations, NULL);
    xml_set_attribute(tree, node, "style", style);
    g_free(style);
}

bool xml_is_url(const char *value)
{
    return value && g_ascii_strncasecmp(value, "url(", strlen("url(")) == 0;
}

bool xml_is_elsewhere(const char *address)
{
    if (!address) {
        return false;
    }
    address += xml_is_url(address) ? strlen("url(") : 0;
    address += strspn(address, " \t\r\n'\"");
    return !strchr("#)", *address) && !g_str_has_prefix(address, "data:");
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
    return xml_follow(tree, xml_href(node));
}
