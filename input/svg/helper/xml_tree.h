// xml_tree.h: an XML document in memory, read by expat. It is kept with GLib, which ends the
// process if memory runs out.
#pragma once

#include <glib.h>

#include "base/whole_file.h"

enum { XML_MAX_DEPTH = 256 };

// Entities may swell a document to this size, or to twice its own.
enum { XML_MAX_SWOLLEN_MEGABYTES = 16 };

// An element, or text if it has no name. Blank text is kept only inside SVG's text elements.
typedef struct xml_node {
    const char *name;        // as read, equal names are one pointer, as are those of attributes
    const char *text;        // NULL for an element
    const char **attributes; // name, value, name, value ... NULL
    struct xml_node *parent, *first_child, *last_child, *next;
    size_t line;   // of the text, from 1
    bool left_out; // of what xml_tree_write writes, with all that is inside

    double weight; // these two are for the tree's user, and start at 0
    bool marked;
} xml_node_t;

typedef struct {
    xml_node_t *root;
    GHashTable *by_id;
    GStringChunk *strings;
    GPtrArray *nodes;  // all of them, in the order of the document
    GPtrArray *lists;  // of attributes, as set later
    size_t sheet_line; // of the first <?xml-stylesheet?> that needs another file, or 0
    bool swollen;      // reading failed at XML_MAX_SWOLLEN_MEGABYTES
} xml_tree_t;

// Reads any encoding, and opens no other file. Free the tree whether or not this succeeds.
bool xml_tree_parse(xml_tree_t *tree, bytes_t text);
void xml_tree_free(xml_tree_t *tree);

// The caller frees the text.
GString *xml_tree_write(const xml_tree_t *tree);

static inline bytes_t xml_bytes(const GString *text)
{
    return (bytes_t){ text->str, text->len };
}

bool xml_is(const xml_node_t *node, const char *name);

// An element's name without the prefix of its namespace.
const char *xml_local_name(const xml_node_t *node);

// Its href in any namespace, or NULL.
const char *xml_href(const xml_node_t *node);

// Whether the value of a property is this word. `value` may be NULL.
bool xml_value_is(const char *value, const char *word);

// NULL if it has none.
const char *xml_attribute(const xml_node_t *node, const char *name);

// From its style, where the value runs on past a ';', or else from an attribute. NULL if neither.
const char *xml_property(const xml_node_t *node, const char *name);

// Adds or replaces one. `name` must outlive the tree; the value is copied.
void xml_set_attribute(xml_tree_t *tree, xml_node_t *node, const char *name, const char *value);

// Adds declarations to the end of its style.
void xml_add_style(xml_tree_t *tree, xml_node_t *node, const char *declarations);

// Whether the value of a property starts with "url(". `value` may be NULL.
bool xml_is_url(const char *value);

// Whether an address, which may be in quotes or in url(), names another file. It may be NULL.
bool xml_is_elsewhere(const char *address);

// The element that "#id" or "url(#id)" names, or NULL. `reference` may be NULL.
xml_node_t *xml_follow(const xml_tree_t *tree, const char *reference);

// The element that a <use> copies, or NULL.
xml_node_t *xml_used_by(const xml_tree_t *tree, const xml_node_t *node);
