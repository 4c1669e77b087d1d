#include "input/svg/helper/styles.h"

#include <string.h>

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
enum { SPECIFICITY_SHIFT = 32, CLASS_SPECIFICITY = 1 << 8, ID_SPECIFICITY = 1 << 16 };
static const guint64 INLINE_RANK = (guint64)1 << 62, IMPORTANT_RANK = (guint64)1 << 63;

enum { SELECTOR_MAX_BYTES = 512, STRING_BLOCK_BYTES = 4096 };

typedef struct {
    char **steps; // such as "g#top" and "path.thin.red", from the outermost element in
    const char *declarations;
    guint64 rank;
    bool exact, conditional;
} css_rule_t;

static void free_rule(void *data)
{
    css_rule_t *rule = data;
    g_strfreev(rule->steps);
    g_free(rule);
}

static void free_rules(void *rules)
{
    g_ptr_array_unref(rules);
}

// The length of the name, ".class" or "#id" that a step starts with.
static size_t part_length(const char *step)
{
    return 1 + strcspn(step + 1, ".#");
}

static const char *past_brackets(const char *text, char opening, char closing)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == opening) - (*text == closing);
        if (depth == 0) {
            return text + 1;
        }
    }
    return text;
}

// Keeps the names, classes and ids, with one space between steps. Returns whether that was all.
static bool simplify_selector(const char *text, GString *simple)
{
    bool exact = true;
    while (*text) {
        const bool step_begun = simple->len > 0 && simple->str[simple->len - 1] != ' ';
        if (strchr("[(:", *text)) {
            exact = false;
            g_string_append(simple, step_begun ? "" : "*");
            if (*text == ':') {
                text += 1 + strcspn(text + 1, " \t\r\n\f>+~.#[(:");
            } else {
                text = past_brackets(text, *text, *text == '[' ? ']' : ')');
            }
            continue;
        }
        if (*text == '+' || *text == '~') {
            exact = false;
            g_string_truncate(simple, 0);
        } else if (*text != '>' && !strchr(SPACE, *text)) {
            g_string_append_c(simple, *text);
        } else if (step_begun) {
            g_string_append_c(simple, ' ');
        }
        text++;
    }
    return exact;
}

static guint64 specificity_of(char *const *steps)
{
    guint64 specificity = 0;
    for (; *steps; steps++) {
        for (const char *part = *steps; *part; part += part_length(part)) {
            if (*part == '#' || *part == '.') {
                specificity += *part == '#' ? ID_SPECIFICITY : CLASS_SPECIFICITY;
            } else {
                specificity += *part != '*';
            }
        }
    }
    return specificity;
}

static void file_rule(styles_t *styles, css_rule_t *rule)
{
    const char *key = rule->steps[g_strv_length(rule->steps) - 1];
    while (key[part_length(key)]) {
        key += part_length(key);
    }
    GPtrArray *rules = g_hash_table_lookup(styles->rules, key);
    if (!rules) {
        rules = g_ptr_array_new_with_free_func(free_rule);
        g_hash_table_insert(styles->rules, g_string_chunk_insert(styles->strings, key), rules);
    }
    g_ptr_array_add(rules, rule);
}

static bool needs_a_pointer(const char *selector)
{
    return strstr(selector, ":hover") || strstr(selector, ":active") || strstr(selector, ":focus");
}

static void add_rule(styles_t *styles, const char *selector, const char *declarations,
                     bool conditional)
{
    if (strlen(selector) > SELECTOR_MAX_BYTES || needs_a_pointer(selector)) {
        return;
    }
    GString *simple = g_string_new(NULL);
    const bool exact = simplify_selector(selector, simple);
    g_strchomp(simple->str);
    if (*simple->str) {
        char **steps = g_strsplit(simple->str, " ", 0);
        styles->rule_count++;
        css_rule_t *rule = g_new(css_rule_t, 1);
        *rule =
            (css_rule_t){ .steps = steps,
                          .declarations = declarations,
                          .rank = specificity_of(steps) << SPECIFICITY_SHIFT | styles->rule_count,
                          .exact = exact && !conditional,
                          .conditional = conditional };
        file_rule(styles, rule);
    }
    g_string_free(simple, TRUE);
}

// Takes "selector, selector { declarations }", and returns what follows.
static char *add_rules(styles_t *styles, char *selectors, char *brace, bool conditional)
{
    char *end = (char *)past_brackets(brace, '{', '}');
    *brace = '\0';
    if (end[-1] == '}') {
        end[-1] = '\0';
    }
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

bool styles_add_sheet(styles_t *styles, const char *text)
{
    if (!styles->rules) {
        styles->rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_rules);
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
            }
            next = mark + 1;
        } else if (opens_condition(next) && !starts_with(next, "@media print")) {
            conditions++;
            next = mark + 1;
        } else if (*next == '@') {
            styles->has_keyframes |= starts_with(next, "@keyframes");
            next = (char *)past_brackets(mark, '{', '}');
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
        if (node->text && strcmp(xml_local_name(node->parent), "style") == 0) {
            styles_add_sheet(&styles, node->text);
        }
    }
    return styles;
}

void styles_free(styles_t *styles)
{
    if (styles->rules) {
        g_hash_table_destroy(styles->rules);
        g_string_chunk_free(styles->strings);
    }
    *styles = (styles_t){ 0 };
}

static bool has_word(const char *words, const char *word, size_t length)
{
    while (words && *words) {
        const size_t own = strcspn(words, SPACE);
        if (own == length && memcmp(words, word, length) == 0) {
            return true;
        }
        words += own + strspn(words + own, SPACE);
    }
    return false;
}

static bool step_matches(const char *step, const xml_node_t *element)
{
    bool matches = true;
    for (const char *part = step; matches && *part; part += part_length(part)) {
        if (*part == '.' || *part == '#') {
            const char *words = xml_attribute(element, *part == '.' ? "class" : "id");
            matches = has_word(words, part + 1, part_length(part) - 1);
        } else {
            matches = *part == '*' || has_word(xml_local_name(element), part, part_length(part));
        }
    }
    return matches;
}

static bool rule_matches(const css_rule_t *rule, const xml_node_t *element)
{
    guint left = g_strv_length(rule->steps) - 1;
    if (!step_matches(rule->steps[left], element)) {
        return false;
    }
    for (const xml_node_t *outer = element->parent; outer && left > 0; outer = outer->parent) {
        if (step_matches(rule->steps[left - 1], outer)) {
            left--;
        }
    }
    return left == 0;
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

static void declare(element_style_t *style, probe_t *probe, const css_rule_t *rule)
{
    const char *text = rule->declarations;
    while (text && *text) {
        const char *name = text + strspn(text, SPACE), *end = name + strcspn(name, ";");
        text = *end ? end + 1 : end;
        const char *colon = memchr(name, ':', (size_t)(end - name));
        if (!colon) {
            continue;
        }
        const property_t property = property_named(name, strcspn(name, ": \t\r\n\f"));
        if (property == PROPERTY_COUNT || (!rule->exact && property <= PROPERTY_OPACITY)) {
            continue;
        }
        const guint64 own =
            memchr(colon, '!', (size_t)(end - colon)) ? rule->rank | IMPORTANT_RANK : rule->rank;
        offer(style, probe, property, colon + 1, own, rule->conditional);
    }
}

// Applies the rules that end with any of the words, each after `sign`.
static void apply_rules(const styles_t *styles, probe_t *probe, const xml_node_t *element,
                        const char *sign, const char *words, element_style_t *style)
{
    while (words && *words) {
        const size_t length = strcspn(words, SPACE);
        char key[SELECTOR_MAX_BYTES + 2];
        g_snprintf(key, sizeof key, "%s%.*s", sign, (int)length, words);
        const GPtrArray *rules = g_hash_table_lookup(styles->rules, key);
        for (guint i = 0; rules && i < rules->len; i++) {
            const css_rule_t *rule = rules->pdata[i];
            if (rule_matches(rule, element)) {
                declare(style, probe, rule);
            }
        }
        words += length + strspn(words + length, SPACE);
    }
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
    if (styles->rule_count > 0) {
        apply_rules(styles, probe, element, "", "*", &style);
        apply_rules(styles, probe, element, "", xml_local_name(element), &style);
        apply_rules(styles, probe, element, ".", xml_attribute(element, "class"), &style);
        apply_rules(styles, probe, element, "#", xml_attribute(element, "id"), &style);
    }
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
