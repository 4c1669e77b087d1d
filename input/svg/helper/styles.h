// styles.h: enough of CSS to tell what is hidden, what has an effect and what moves. librsvg works
// out the true cascade for drawing, but does not give it out.
#pragma once

#include "input/svg/helper/probe.h"
#include "input/svg/helper/xml_tree.h"

typedef enum {
    PROPERTY_DISPLAY, // these three can hide an element
    PROPERTY_VISIBILITY,
    PROPERTY_OPACITY,
    PROPERTY_FILL,
    PROPERTY_STROKE,
    PROPERTY_DASHES,
    PROPERTY_DASH_OFFSET,
    PROPERTY_BACKGROUND,
    PROPERTY_BACKGROUND_COLOUR,
    PROPERTY_MASK,
    PROPERTY_FILTER,
    PROPERTY_CLIP_PATH,
    PROPERTY_MARKER,
    PROPERTY_MARKER_START,
    PROPERTY_MARKER_MID,
    PROPERTY_MARKER_END,
    PROPERTY_ANIMATION,
    PROPERTY_ANIMATION_NAME,
    PROPERTY_PATH,
    PROPERTY_COUNT
} property_t;

// An element's own values, with nothing inherited. Each is NULL, or runs on past a ';'.
typedef struct {
    const char *values[PROPERTY_COUNT];
    guint64 ranks[PROPERTY_COUNT];
    // For the fill and the stroke: the strongest of the values that librsvg reads.
    const char *read[PROPERTY_STROKE + 1];
    guint64 read_ranks[PROPERTY_STROKE + 1];
} element_style_t;

// A zeroed one has no rules.
typedef struct {
    GHashTable *rules; // in lists, by the ".class", "#id" or name that their selector ends with
    GStringChunk *strings;
    guint32 rule_count;
    GHashTable *keyframes; // what is inside each @keyframes, by its name
    GString *inexact;      // the rules that are not matched exactly here, as a sheet
} styles_t;

// Adds the text of a <style>. A selector that is not exact, or is inside @media, can hide nothing.
// Returns whether the sheet imports another file that is not one of fonts.
bool styles_add_sheet(styles_t *styles, const char *text);

// All the sheets of a document.
styles_t styles_of_tree(const xml_tree_t *tree);

void styles_free(styles_t *styles);

// The value of an inherited property, from the element or its nearest ancestor; or NULL.
const char *styles_inherited(const styles_t *styles, const xml_node_t *element,
                             property_t property);

// `probe` may be NULL, which leaves `read` empty.
// From its attributes, the sheets and its `style`. The values last as long as those do.
element_style_t styles_of(const styles_t *styles, probe_t *probe, const xml_node_t *element);

bool styles_have_keyframes(const styles_t *styles);

enum { STYLES_MAX_INLINED_MEGABYTES = 64 };

// Copies the exact rules into each element's `style`, so that it keeps its look when it is renamed
// or taken out of the document. False past the limit.
bool styles_inline(const styles_t *styles, xml_tree_t *tree);

// After that: leaves only the other rules in the document's sheets.
void styles_trim_sheets(const styles_t *styles, xml_tree_t *tree);

typedef struct {
    const char *name;
    size_t name_length;
    const char *value;
    size_t value_length; // without any "!important"
} css_declaration_t;

// Moves `text`, which may be NULL, past the next "name: value;". False if there is none.
bool css_next_declaration(const char **text, css_declaration_t *declaration);

bool css_declares(const css_declaration_t *declaration, const char *name);
