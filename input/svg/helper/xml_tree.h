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
    size_t line; // of the text, from 1
    guint32 place,
        place_of_type; // as read, from 1: among its parent's elements, and those of its name
    bool left_out;     // of what xml_tree_write writes, with all that is inside

    bool takes_turns; // a flip book shows it or hides it
    bool played;      // the flip book has this animation, or all of this element's CSS animations

    double weight; // these two are for the tree's user, and start at 0
    bool marked;
} xml_node_t;

typedef struct {
    xml_node_t *root;
    GHashTable *by_id;
    GStringChunk *strings;
    GPtrArray *nodes;  // all of them, in the order of the document, and then those added
    GPtrArray *lists;  // of attributes, as set later
    size_t sheet_line; // of the first <?xml-stylesheet?> that needs another file, or 0
    bool swollen;      // reading failed at XML_MAX_SWOLLEN_MEGABYTES
} xml_tree_t;

// Reads any encoding, and opens no other file. Free the tree whether or not this succeeds.
bool xml_tree_parse(xml_tree_t *tree, bytes_t text);
void xml_tree_free(xml_tree_t *tree);

// The caller frees the text.
GString *xml_tree_write(const xml_tree_t *tree);

// For writing a part of a tree.
void xml_write_escaped(GString *out, const char *text);
void xml_write_attribute(GString *out, const char *name, const char *value);
void xml_write_start(GString *out, const xml_node_t *element);
void xml_write_end(GString *out, const xml_node_t *element);

static inline bytes_t xml_bytes(const GString *text)
{
    return (bytes_t){ text->str, text->len };
}

bool xml_is(const xml_node_t *node, const char *name);

// These two pass over the prefix of its namespace, and take NULL and text too.
bool xml_is_named(const xml_node_t *node, const char *name);
bool xml_is_one_of(const xml_node_t *node, const char *const *names);

// Whether a text, which may be NULL, is only white space.
bool xml_is_blank(const char *text);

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

// Each gives a name, in the namespace that the node or its parent is in. A new one is the last
// child.
void xml_rename(xml_tree_t *tree, xml_node_t *node, const char *name);
xml_node_t *xml_add_element(xml_tree_t *tree, xml_node_t *parent, const char *name);

// The text is copied.
void xml_add_text(xml_tree_t *tree, xml_node_t *parent, const char *text);

// Makes a node, which is in no list of children, the last of a parent's.
void xml_adopt(xml_node_t *parent, xml_node_t *node);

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
