// xml_tree.h: an XML document in memory, read by GLib, which ends the process if memory runs out.
#pragma once

#include <glib.h>

#include "input/whole_file.h"

enum { XML_MAX_DEPTH = 256 };

// An element, or text if it has no name. Blank text is kept only inside SVG's text elements.
typedef struct xml_node {
    const char *name;        // equal names are one pointer, as are those of attributes
    const char *text;        // an element has none, unless the tree's user gives it some
    const char **attributes; // name, value, name, value ... NULL
    struct xml_node *parent, *first_child, *last_child, *next;
    double weight; // for the tree's user; starts at 0
} xml_node_t;

typedef struct {
    xml_node_t *root;
    size_t element_count;
    GHashTable *by_id;
    GStringChunk *strings;
    GPtrArray *nodes; // all of them, in the order of the document
} xml_tree_t;

// Reads UTF-8 that declares no entities of its own. Free the tree whether or not this succeeds.
bool xml_tree_parse(xml_tree_t *tree, bytes_t text);
void xml_tree_free(xml_tree_t *tree);

bool xml_is(const xml_node_t *node, const char *name);

// NULL if it has none.
const char *xml_attribute(const xml_node_t *node, const char *name);

// The element that "#id" or "url(#id)" names, or NULL. `reference` may be NULL.
xml_node_t *xml_follow(const xml_tree_t *tree, const char *reference);

// The element that a <use> copies, or NULL.
xml_node_t *xml_used_by(const xml_tree_t *tree, const xml_node_t *node);
