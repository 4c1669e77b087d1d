#include "input/svg/helper/styles.h"

#include <string.h>

#include "input/svg/helper/selector.h"

static const char *const PROPERTY_NAMES[PROPERTY_COUNT] = {
    [PROPERTY_DISPLAY] = "display",
    [PROPERTY_VISIBILITY] = "visibility",
    [PROPERTY_OPACITY] = "opacity",
    [PROPERTY_FILL] = "fill",
    [PROPERTY_STROKE] = "stroke",
    [PROPERTY_DASHES] = "stroke-dasharray",
    [PROPERTY_DASH_OFFSET] = "stroke-dashoffset",
    [PROPERTY_BACKGROUND] = "background",
    [PROPERTY_BACKGROUND_COLOUR] = "background-color",
    [PROPERTY_MASK] = "mask",
    [PROPERTY_FILTER] = "filter",
    [PROPERTY_CLIP_PATH] = "clip-path",
    [PROPERTY_MARKER] = "marker",
    [PROPERTY_MARKER_START] = "marker-start",
    [PROPERTY_MARKER_MID] = "marker-mid",
    [PROPERTY_MARKER_END] = "marker-end",
    [PROPERTY_ANIMATION] = "animation",
    [PROPERTY_ANIMATION_NAME] = "animation-name",
    [PROPERTY_PATH] = "d",
};

static const char SPACE[] = " \t\r\n\f";

// From the lowest bits up, a rank holds the rule's place in the sheets, the specificity of its
// selector, and these two.
enum { SPECIFICITY_SHIFT = 32 };
static const guint64 INLINE_RANK = (guint64)1 << 62, IMPORTANT_RANK = (guint64)1 << 63;

enum { STRING_BLOCK_BYTES = 4096, RECENT_RULES = 16 };

typedef struct {
    selector_t selector;
    const char *declarations;
    guint64 rank;
    bool exact, conditional;
} css_rule_t;

static void free_rule(void *data)
{
    css_rule_t *rule = data;
    selector_free(&rule->selector);
    g_free(rule);
}

static void free_rules(void *rules)
{
    g_ptr_array_unref(rules);
}

static void file_rule(styles_t *styles, css_rule_t *rule)
{
    char *key = selector_key(&rule->selector);
    GPtrArray *rules = g_hash_table_lookup(styles->rules, key);
    if (!rules) {
        rules = g_ptr_array_new_with_free_func(free_rule);
        g_hash_table_insert(styles->rules, g_string_chunk_insert(styles->strings, key), rules);
    }
    g_free(key);
    // Frames that were joined into one file may each bring the same sheet.
    for (guint i = rules->len - MIN(rules->len, RECENT_RULES); i < rules->len; i++) {
        const css_rule_t *old = rules->pdata[i];
        if (old->exact && rule->exact && strcmp(old->declarations, rule->declarations) == 0 &&
            g_strv_equal((const char **)old->selector.steps, (const char **)rule->selector.steps)) {
            g_ptr_array_remove_index(rules, i);
            break;
        }
    }
    g_ptr_array_add(rules, rule);
}

static void add_rule(styles_t *styles, const char *text, const char *declarations, bool conditional)
{
    selector_t selector;
    if (!selector_parse(&selector, text)) {
        return;
    }
    styles->rule_count++;
    css_rule_t *rule = g_new(css_rule_t, 1);
    *rule = (css_rule_t){ .selector = selector,
                          .declarations = declarations,
                          .rank = (guint64)selector.specificity << SPECIFICITY_SHIFT |
                                  styles->rule_count,
                          .exact = selector.exact && !conditional,
                          .conditional = conditional };
    if (!rule->exact && styles->inexact->len < (gsize)XML_MAX_SWOLLEN_MEGABYTES << 20) {
        g_string_append_printf(styles->inexact, "%s{%s}", text, declarations);
    }
    file_rule(styles, rule);
}

// Ends the texts before and inside the braces, and returns what follows them.
static char *cut_block(char *brace)
{
    char *end = (char *)css_past_brackets(brace, '{', '}');
    *brace = '\0';
    if (end[-1] == '}') {
        end[-1] = '\0';
    }
    return end;
}

// Takes "selector, selector { declarations }", and returns what follows.
static char *add_rules(styles_t *styles, char *selectors, char *brace, bool conditional)
{
    char *end = cut_block(brace);
    char *rest = NULL;
    for (const char *selector = strtok_r(selectors, ",", &rest); selector;
         selector = strtok_r(NULL, ",", &rest)) {
        add_rule(styles, selector, brace + 1, conditional);
    }
    return end;
}

static void blank_comments(char *text)
{
    for (text = strchr(text, '/'); text; text = strchr(text, '/')) {
        if (text[1] != '*') {
            text++;
            continue;
        }
        char *end = text + 2;
        while (*end && !(end[0] == '*' && end[1] == '/')) {
            end++;
        }
        memset(text, ' ', (size_t)(end - text) + (*end ? 2 : 0));
    }
}

static bool starts_with(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0;
}

// Text is drawn in an installed font in any case, so a sheet of web fonts is no loss.
static bool imports_styles(const char *statement)
{
    if (!starts_with(statement, "@import")) {
        return false;
    }
    const char *address = statement + strlen("@import");
    address += strspn(address, SPACE);
    return xml_is_elsewhere(address) &&
           !g_strstr_len(address, (gssize)strcspn(address, ";"), "font");
}

static bool opens_condition(const char *statement)
{
    return starts_with(statement, "@media") || starts_with(statement, "@supports") ||
           starts_with(statement, "@layer") || starts_with(statement, "@container");
}

// Takes "@name ... { ... }", and returns what follows.
static char *add_at_rule(styles_t *styles, char *statement, char *brace)
{
    char *end = cut_block(brace);
    if (starts_with(statement, "@keyframes")) {
        char *name = g_strstrip(g_strdelimit(statement + strlen("@keyframes"), "'\"", ' '));
        g_hash_table_insert(styles->keyframes, name, brace + 1);
    }
    return end;
}

bool styles_add_sheet(styles_t *styles, const char *text)
{
    if (!styles->rules) {
        styles->rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_rules);
        styles->keyframes = g_hash_table_new(g_str_hash, g_str_equal);
        styles->inexact = g_string_new(NULL);
        styles->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    }
    char *next = g_string_chunk_insert(styles->strings, text);
    blank_comments(next);
    int conditions = 0;
    bool imports = false;
    while (true) {
        next += strspn(next, SPACE);
        char *mark = next + strcspn(next, "{};");
        imports |= imports_styles(next);
        if (!*mark) {
            return imports;
        }
        if (*mark != '{') {
            if (*mark == '}' && conditions > 0) {
                conditions--;
                g_string_append_c(styles->inexact, '}');
            }
            next = mark + 1;
        } else if (opens_condition(next) && !starts_with(next, "@media print")) {
            conditions++;
            g_string_append_len(styles->inexact, next, mark + 1 - next);
            next = mark + 1;
        } else if (*next == '@') {
            next = add_at_rule(styles, next, mark);
        } else {
            next = add_rules(styles, next, mark, conditions > 0);
        }
    }
}

styles_t styles_of_tree(const xml_tree_t *tree)
{
    styles_t styles = { 0 };
    for (guint i = 0; i < tree->nodes->len; i++) {
        const xml_node_t *node = tree->nodes->pdata[i];
        if (node->text && xml_is_named(node->parent, "style")) {
            styles_add_sheet(&styles, node->text);
        }
    }
    return styles;
}

void styles_free(styles_t *styles)
{
    if (styles->rules) {
        g_hash_table_destroy(styles->rules);
        g_hash_table_destroy(styles->keyframes);
        g_string_free(styles->inexact, TRUE);
        g_string_chunk_free(styles->strings);
    }
    *styles = (styles_t){ 0 };
}

// PROPERTY_COUNT if it is none of ours.
static property_t property_named(const char *name, size_t length)
{
    property_t property = 0;
    while (property < PROPERTY_COUNT &&
           (g_ascii_strncasecmp(name, PROPERTY_NAMES[property], length) != 0 ||
            PROPERTY_NAMES[property][length] != '\0')) {
        property++;
    }
    return property;
}

static void offer(element_style_t *style, probe_t *probe, property_t property, const char *value,
                  guint64 rank, bool conditional)
{
    value += strspn(value, SPACE);
    if (rank >= style->ranks[property]) {
        style->ranks[property] = rank;
        style->values[property] = value;
    }
    const bool is_paint = property == PROPERTY_FILL || property == PROPERTY_STROKE;
    if (!probe || !is_paint || rank < style->read_ranks[property] ||
        (conditional && !probe_reads_conditions(probe))) {
        return;
    }
    if (xml_is_url(value) || xml_value_is(value, "none") || probe_reads_paint(probe, value)) {
        style->read_ranks[property] = rank;
        style->read[property] = value;
    }
}

bool css_next_declaration(const char **text, css_declaration_t *declaration)
{
    while (*text && **text) {
        const char *name = *text + strspn(*text, SPACE), *end = name + strcspn(name, ";");
        *text = *end ? end + 1 : end;
        const char *colon = memchr(name, ':', (size_t)(end - name));
        if (colon) {
            const char *value = colon + 1 + strspn(colon + 1, SPACE);
            *declaration = (css_declaration_t){ name, strcspn(name, ": \t\r\n\f"), value,
                                                strcspn(value, ";!") };
            return true;
        }
    }
    return false;
}

bool css_declares(const css_declaration_t *declaration, const char *name)
{
    return g_ascii_strncasecmp(declaration->name, name, declaration->name_length) == 0 &&
           name[declaration->name_length] == '\0';
}

static void declare(element_style_t *style, probe_t *probe, const css_rule_t *rule)
{
    css_declaration_t next;
    for (const char *text = rule->declarations; css_next_declaration(&text, &next);) {
        const property_t property = property_named(next.name, next.name_length);
        if (property < PROPERTY_COUNT && (rule->exact || property > PROPERTY_OPACITY)) {
            const bool important = next.value[next.value_length] == '!';
            offer(style, probe, property, next.value, rule->rank | (important ? IMPORTANT_RANK : 0),
                  rule->conditional);
        }
    }
}

// Adds the matching rules that end with any of the words, each after `sign`.
static void gather(const styles_t *styles, const xml_node_t *element, const char *sign,
                   const char *words, GPtrArray *found)
{
    while (words && *words) {
        const size_t length = strcspn(words, SPACE);
        char key[SELECTOR_MAX_BYTES + 2];
        g_snprintf(key, sizeof key, "%s%.*s", sign, (int)length, words);
        const GPtrArray *rules = g_hash_table_lookup(styles->rules, key);
        for (guint i = 0; rules && i < rules->len; i++) {
            css_rule_t *rule = rules->pdata[i];
            if (selector_matches(&rule->selector, element)) {
                g_ptr_array_add(found, rule);
            }
        }
        words += length + strspn(words + length, SPACE);
    }
}

static int by_rank(const void *a, const void *b)
{
    const css_rule_t *first = *(css_rule_t *const *)a, *second = *(css_rule_t *const *)b;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

// From the weakest up. The caller frees the list.
static GPtrArray *rules_for(const styles_t *styles, const xml_node_t *element)
{
    GPtrArray *found = g_ptr_array_new();
    if (styles->rule_count > 0) {
        char places[64];
        selector_place_keys(element, places, sizeof places);
        gather(styles, element, "", places, found);
        gather(styles, element, "", "*", found);
        gather(styles, element, "", xml_local_name(element), found);
        gather(styles, element, ".", xml_attribute(element, "class"), found);
        gather(styles, element, "#", xml_attribute(element, "id"), found);
        g_ptr_array_sort(found, by_rank);
    }
    return found;
}

element_style_t styles_of(const styles_t *styles, probe_t *probe, const xml_node_t *element)
{
    element_style_t style = { 0 };
    for (const char **pair = element->attributes; *pair; pair += 2) {
        const property_t property = property_named(pair[0], strlen(pair[0]));
        if (property < PROPERTY_COUNT) {
            offer(&style, probe, property, pair[1], 0, false);
        }
    }
    GPtrArray *rules = rules_for(styles, element);
    for (guint i = 0; i < rules->len; i++) {
        declare(&style, probe, rules->pdata[i]);
    }
    g_ptr_array_unref(rules);
    const css_rule_t own = { .declarations = xml_attribute(element, "style"),
                             .rank = INLINE_RANK,
                             .exact = true };
    declare(&style, probe, &own);
    return style;
}

const char *styles_inherited(const styles_t *styles, const xml_node_t *element, property_t property)
{
    for (; element; element = element->parent) {
        const char *value = styles_of(styles, NULL, element).values[property];
        if (value && !xml_value_is(value, "inherit")) {
            return value;
        }
    }
    return NULL;
}

bool styles_have_keyframes(const styles_t *styles)
{
    return styles->keyframes && g_hash_table_size(styles->keyframes) > 0;
}

bool styles_inline(const styles_t *styles, xml_tree_t *tree)
{
    GString *style = g_string_new(NULL);
    size_t room = (size_t)STYLES_MAX_INLINED_MEGABYTES << 20;
    for (guint i = 0; i < tree->nodes->len && room > 0; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        if (!node->name) {
            continue;
        }
        GPtrArray *rules = rules_for(styles, node);
        g_string_truncate(style, 0);
        for (guint k = 0; k < rules->len && style->len < room; k++) {
            const css_rule_t *rule = rules->pdata[k];
            if (rule->exact) {
                g_string_append(style, rule->declarations);
                g_string_append_c(style, ';');
            }
        }
        g_ptr_array_unref(rules);
        room -= MIN(room, style->len);
        if (style->len > 0) {
            const char *own = xml_attribute(node, "style");
            xml_set_attribute(tree, node, "style", g_string_append(style, own ? own : "")->str);
        }
    }
    g_string_free(style, TRUE);
    return room > 0;
}

void styles_trim_sheets(const styles_t *styles, xml_tree_t *tree)
{
    for (guint i = 0; i < tree->nodes->len; i++) {
        xml_node_t *node = tree->nodes->pdata[i];
        node->left_out |= xml_is_named(node, "style");
    }
    if (styles->inexact && styles->inexact->len > 0) {
        xml_add_text(tree, xml_add_element(tree, tree->root, "style"), styles->inexact->str);
    }
}
