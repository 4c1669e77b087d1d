#include "input/svg/helper/frame_writer.h"

#include <string.h>

#include "input/svg/helper/scene.h"
#include "input/svg/helper/smil.h"
#include "input/svg/helper/styles.h"

// These show only where something refers to them, if at all.
static const char *const NOT_IN_PLACE[] = {
    "defs",           "symbol",    "marker", "pattern",  "clipPath", "linearGradient",
    "radialGradient", "mask",      "filter", "metadata", "title",    "desc",
    "script",         "namedview", "font",   NULL
};
// These have a use for children that cannot be seen.
static const char *const NEED_ALL[] = { "text",           "tspan",          "switch", "clipPath",
                                        "linearGradient", "radialGradient", NULL };

// What is known of one node.
typedef struct {
    xml_node_t *node;
    guint order;        // among its siblings
    GTree *shown;       // its children that are written; NULL until it is first written
    const char **own;   // its attributes, before any were changed
    GSList *values;     // of its slots
    bool holds_visible; // something in it may be visible although it is not
    bool is_stale;      // its attributes do not have those values yet
    guint written_in;   // the last frame, from 1
} entry_t;

typedef struct {
    const slot_t *slot;
    const char *value;
} slot_value_t;

struct frame_writer {
    xml_tree_t *tree;
    GHashTable *entries; // by node
    slot_value_t *values;
    GPtrArray *stale, *wanted; // entries, and nodes that the frame refers to
    guint64 state;
    guint frame;
};

static void free_entry(void *data)
{
    entry_t *entry = data;
    g_clear_pointer(&entry->shown, g_tree_destroy);
    g_slist_free(entry->values);
    g_free(entry);
}

static entry_t *entry_of(frame_writer_t *writer, xml_node_t *node)
{
    entry_t *entry = g_hash_table_lookup(writer->entries, node);
    if (!entry) {
        entry = g_new(entry_t, 1);
        *entry = (entry_t){ .node = node, .own = node->attributes };
        g_hash_table_insert(writer->entries, node, entry);
    }
    return entry;
}

static element_style_t style_of(const xml_node_t *node)
{
    return styles_of(&(styles_t){ 0 }, NULL, node);
}

static void note_visible(frame_writer_t *writer, const xml_node_t *node)
{
    for (xml_node_t *outer = node->parent; outer && !entry_of(writer, outer)->holds_visible;
         outer = outer->parent) {
        entry_of(writer, outer)->holds_visible = true;
    }
}

frame_writer_t *frame_writer_open(xml_tree_t *tree, const GArray *slots)
{
    frame_writer_t *writer = g_new(frame_writer_t, 1);
    *writer = (frame_writer_t){ .tree = tree,
                                .entries = g_hash_table_new_full(NULL, NULL, NULL, free_entry),
                                .values = g_new0(slot_value_t, slots->len + 1),
                                .stale = g_ptr_array_new(),
                                .wanted = g_ptr_array_new() };
    for (guint i = 0; i < slots->len; i++) {
        const slot_t *slot = &g_array_index(slots, slot_t, i);
        entry_t *entry = entry_of(writer, slot->target);
        writer->values[i].slot = slot;
        entry->values = g_slist_prepend(entry->values, &writer->values[i]);
        if (strcmp(slot->attribute, "visibility") == 0) {
            note_visible(writer, slot->target);
        }
    }
    for (guint i = 0; i < tree->nodes->len; i++) {
        const xml_node_t *node = tree->nodes->pdata[i];
        if (node->name && xml_value_is(style_of(node).values[PROPERTY_VISIBILITY], "visible")) {
            note_visible(writer, node);
        }
    }
    return writer;
}

void frame_writer_close(frame_writer_t *writer)
{
    g_hash_table_destroy(writer->entries);
    g_ptr_array_unref(writer->stale);
    g_ptr_array_unref(writer->wanted);
    g_free(writer->values);
    g_free(writer);
}

void frame_writer_change(frame_writer_t *writer, const change_t *change)
{
    slot_value_t *held = &writer->values[change->slot];
    writer->state += timeline_hash(change->slot, (guintptr)change->value) -
                     timeline_hash(change->slot, (guintptr)held->value);
    held->value = change->value;
    entry_t *entry = entry_of(writer, held->slot->target);
    if (!entry->is_stale) {
        entry->is_stale = true;
        g_ptr_array_add(writer->stale, entry);
    }
}

guint64 frame_writer_state(const frame_writer_t *writer)
{
    return writer->state;
}

// By its own value, or by that of an ancestor which never changes.
static bool is_invisible(const xml_node_t *node)
{
    for (const xml_node_t *outer = node; outer && (outer == node || !outer->takes_turns);
         outer = outer->parent) {
        const char *value = style_of(outer).values[PROPERTY_VISIBILITY];
        if (value && !xml_value_is(value, "inherit")) {
            return !xml_value_is(value, "visible");
        }
    }
    return false;
}

static bool is_gone(const xml_node_t *node)
{
    const element_style_t style = style_of(node);
    const char *opacity = style.values[PROPERTY_OPACITY];
    return xml_value_is(style.values[PROPERTY_DISPLAY], "none") ||
           (opacity && g_ascii_isdigit(*opacity) && g_ascii_strtod(opacity, NULL) == 0);
}

static bool is_written_in_place(const entry_t *entry)
{
    const xml_node_t *node = entry->node;
    if (node->left_out || smil_is_animation(node) || xml_is_one_of(node, NOT_IN_PLACE)) {
        return false;
    }
    if (!node->name || xml_is_one_of(node->parent, NEED_ALL)) {
        return true;
    }
    return !is_gone(node) && !(node->takes_turns && !entry->holds_visible && is_invisible(node));
}

static int by_order(const void *a, const void *b)
{
    const entry_t *first = a, *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

static void sort_into(GTree *shown, entry_t *entry)
{
    if (is_written_in_place(entry)) {
        g_tree_insert(shown, entry, entry);
    } else {
        g_tree_remove(shown, entry);
    }
}

// librsvg takes some as attributes and some as properties, so each is given as both.
static void refresh(frame_writer_t *writer, entry_t *entry)
{
    static const char *const NO_PROPERTY[] = { "href", "d", "points", "transform", NULL };
    xml_node_t *node = entry->node;
    node->attributes = entry->own;
    for (const GSList *item = entry->values; item; item = item->next) {
        const slot_value_t *held = item->data;
        if (held->value) {
            xml_set_attribute(writer->tree, node, held->slot->attribute, held->value);
        }
        if (held->value && !g_strv_contains(NO_PROPERTY, held->slot->attribute)) {
            char *declaration = g_strconcat(held->slot->attribute, ":", held->value, NULL);
            xml_add_style(writer->tree, node, declaration);
            g_free(declaration);
        }
    }
    entry->is_stale = false;
    GTree *shown = node->parent ? entry_of(writer, node->parent)->shown : NULL;
    if (shown) {
        sort_into(shown, entry);
    }
}

static void want_named_in(frame_writer_t *writer, const char *text)
{
    for (const char *hash = strchr(text, '#'); hash; hash = strchr(hash + 1, '#')) {
        xml_node_t *named = xml_follow(writer->tree, hash);
        if (named) {
            g_ptr_array_add(writer->wanted, named);
        }
    }
}

static void write_entry(frame_writer_t *writer, entry_t *entry, GString *out);

static void write_children(frame_writer_t *writer, entry_t *entry, GString *out)
{
    if (!entry->shown) {
        entry->shown = g_tree_new(by_order);
        guint order = 0;
        for (xml_node_t *child = entry->node->first_child; child; child = child->next) {
            entry_of(writer, child)->order = order++;
            sort_into(entry->shown, entry_of(writer, child));
        }
    }
    for (GTreeNode *at = g_tree_node_first(entry->shown); at; at = g_tree_node_next(at)) {
        write_entry(writer, g_tree_node_value(at), out);
    }
}

static void write_start(frame_writer_t *writer, entry_t *entry, GString *out)
{
    entry->written_in = writer->frame;
    xml_write_start(out, entry->node);
    for (const char **pair = entry->node->attributes; *pair; pair += 2) {
        const bool is_overruled =
            g_str_has_suffix(pair[0], ":href") && pair[1] != xml_href(entry->node);
        want_named_in(writer, is_overruled ? "" : pair[1]);
    }
}

static void write_entry(frame_writer_t *writer, entry_t *entry, GString *out)
{
    if (entry->node->text) {
        xml_write_escaped(out, entry->node->text);
        want_named_in(writer, entry->node->text);
        return;
    }
    write_start(writer, entry, out);
    write_children(writer, entry, out);
    xml_write_end(out, entry->node);
}

// Writes the starts of a node's ancestors below the root, from which it may inherit.
static void write_ancestors(const xml_node_t *node, GString *out)
{
    if (node->parent && node->parent->parent) {
        write_ancestors(node->parent, out);
        g_string_append_printf(out, "<%s", node->parent->name);
        for (const char **pair = node->parent->attributes; *pair; pair += 2) {
            if (strcmp(pair[0], "id") != 0) {
                xml_write_attribute(out, pair[0], pair[1]);
            }
        }
        g_string_append_c(out, '>');
    }
}

static void write_definitions(frame_writer_t *writer, GString *out)
{
    const xml_node_t *root = writer->tree->root;
    const int prefix = (int)(xml_local_name(root) - root->name);
    g_string_append_printf(out, "<%.*sdefs>", prefix, root->name);
    for (guint i = 0; i < writer->wanted->len; i++) {
        entry_t *entry = entry_of(writer, writer->wanted->pdata[i]);
        const xml_node_t *node = entry->node;
        if (entry->written_in == writer->frame || node->left_out ||
            (is_gone(node) && !xml_is_one_of(node, NOT_IN_PLACE))) {
            continue;
        }
        write_ancestors(node, out);
        write_entry(writer, entry, out);
        for (const xml_node_t *outer = node->parent; outer != root; outer = outer->parent) {
            xml_write_end(out, outer);
        }
    }
    g_string_append_printf(out, "</%.*sdefs>", prefix, root->name);
}

GString *frame_writer_write(frame_writer_t *writer)
{
    for (guint i = 0; i < writer->stale->len; i++) {
        refresh(writer, writer->stale->pdata[i]);
    }
    g_ptr_array_set_size(writer->stale, 0);
    g_ptr_array_set_size(writer->wanted, 0);
    writer->frame++;
    GString *out = g_string_new(NULL);
    entry_t *root = entry_of(writer, writer->tree->root);
    write_start(writer, root, out);
    write_children(writer, root, out);
    write_definitions(writer, out);
    xml_write_end(out, root->node);
    return out;
}
