// selector.h: CSS selectors, as far as names, classes, ids, ancestors and places among siblings.
#pragma once

#include "input/svg/helper/xml_tree.h"

enum { SELECTOR_MAX_BYTES = 512 };

typedef struct {
    char **steps; // such as "g#top" and ">path.thin.red", from the outermost element in
    guint32 specificity;
    bool exact; // or else it asks for more, and is taken to match if these parts do
} selector_t;

// False for one that is empty or too long, or needs a pointer. Otherwise free it.
bool selector_parse(selector_t *selector, const char *text);
void selector_free(selector_t *selector);

// The "#id", ".class", name, "*" or place that an element must have to match. The caller frees it.
char *selector_key(const selector_t *selector);

// The keys of its places, parted by a space.
void selector_place_keys(const xml_node_t *element, char *keys, size_t size);

bool selector_matches(const selector_t *selector, const xml_node_t *element);

// What follows the bracket that closes the one at the start of `text`.
const char *css_past_brackets(const char *text, char opening, char closing);
