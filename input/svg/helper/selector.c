#include "input/svg/helper/selector.h"

#include <stdlib.h>
#include <string.h>

static const char SPACE[] = " \t\r\n\f";

enum { CLASS_SPECIFICITY = 1 << 8, ID_SPECIFICITY = 1 << 16, FURTHEST_PLACE = 1000000 };

// In a step, a pseudo-class is a colon and one of these. The first two go on with "a,b", for the
// places a * n + b.
enum { NTH_CHILD = 'c', NTH_OF_TYPE = 't', LAST_CHILD = 'l', ROOT = 'r' };

// The length of the name, ".class", "#id" or pseudo-class that a step starts with.
static size_t part_length(const char *step)
{
    return 1 + strcspn(step + 1, ".#:");
}

const char *css_past_brackets(const char *text, char opening, char closing)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == opening) - (*text == closing);
        if (depth == 0) {
            return text + 1;
        }
    }
    return text;
}

// A sign with no digits is 1, or 0 if it is `optional` and there is not even that.
static long read_factor(const char **text, bool optional)
{
    *text += strspn(*text, SPACE);
    const long sign = **text == '-' ? -1 : 1;
    *text += strspn(*text, "+- ");
    char *end;
    const long number = strtol(*text, &end, 10);
    const bool has_digits = end != *text;
    *text = end;
    return sign * (has_digits ? CLAMP(number, 0, FURTHEST_PLACE) : !optional);
}

// Takes what follows the bracket of ":nth-child(".
static bool add_places(GString *simple, char kind, const char *text)
{
    if (g_str_has_prefix(text, "odd)") || g_str_has_prefix(text, "even)")) {
        text = *text == 'o' ? "2n+1)" : "2n)";
    }
    long stride = 0, first = read_factor(&text, false);
    if (*text == 'n') {
        text++;
        stride = first;
        first = read_factor(&text, true);
    }
    if (text[strspn(text, SPACE)] != ')') {
        return false;
    }
    g_string_append_printf(simple, ":%c%ld,%ld", kind, stride, first);
    return true;
}

// Returns false, with nothing added, for one that is not known here.
static bool add_pseudo_class(GString *simple, const char *text)
{
    static const struct {
        const char *start;
        char kind;
        const char *places; // NULL if they follow
    } KNOWN[] = { { ":nth-child(", NTH_CHILD, NULL },  { ":nth-of-type(", NTH_OF_TYPE, NULL },
                  { ":first-child", NTH_CHILD, "1)" }, { ":first-of-type", NTH_OF_TYPE, "1)" },
                  { ":last-child", LAST_CHILD, "0)" }, { ":root", ROOT, "0)" } };
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        if (g_str_has_prefix(text, KNOWN[i].start)) {
            const char *places = KNOWN[i].places ? KNOWN[i].places : text + strlen(KNOWN[i].start);
            return add_places(simple, KNOWN[i].kind, places);
        }
    }
    return false;
}

static const char *past_condition(const char *text)
{
    if (*text == '[') {
        return css_past_brackets(text, '[', ']');
    }
    if (*text == ':') {
        text += 1 + strcspn(text + 1, " \t\r\n\f>+~.#[(:");
    }
    return *text == '(' ? css_past_brackets(text, '(', ')') : text;
}

// Keeps what is known here, with one space between steps. Returns whether that was all.
static bool simplify(const char *text, GString *simple)
{
    bool exact = true;
    while (*text) {
        const bool step_begun = simple->len > 0 && !strchr(" >", simple->str[simple->len - 1]);
        if (strchr("[(:", *text)) {
            g_string_append(simple, step_begun ? "" : "*");
            exact &= add_pseudo_class(simple, text);
            text = past_condition(text);
            continue;
        }
        if (*text == '+' || *text == '~') {
            exact = false;
            g_string_truncate(simple, 0);
        } else if (*text == '>') {
            g_string_append(simple, step_begun ? " >" : ">");
        } else if (!strchr(SPACE, *text)) {
            exact &= *text != '\\' && *text != '|';
            g_string_append_c(simple, *text);
        } else if (step_begun) {
            g_string_append_c(simple, ' ');
        }
        text++;
    }
    return exact;
}

static const char *first_part(const char *step)
{
    return step + strspn(step, ">");
}

static guint32 specificity_of(char *const *steps)
{
    guint32 specificity = 0;
    for (; *steps; steps++) {
        for (const char *part = first_part(*steps); *part; part += part_length(part)) {
            if (strchr("#.:", *part)) {
                specificity += *part == '#' ? ID_SPECIFICITY : CLASS_SPECIFICITY;
            } else {
                specificity += *part != '*';
            }
        }
    }
    return specificity;
}

bool selector_parse(selector_t *selector, const char *text)
{
    if (strlen(text) > SELECTOR_MAX_BYTES || strstr(text, ":hover") || strstr(text, ":active") ||
        strstr(text, ":focus")) {
        return false;
    }
    GString *simple = g_string_new(NULL);
    selector->exact = simplify(text, simple);
    g_strchomp(simple->str);
    const bool complete = *simple->str && !g_str_has_suffix(simple->str, ">");
    if (complete) {
        selector->steps = g_strsplit(simple->str, " ", 0);
        selector->specificity = specificity_of(selector->steps);
    }
    g_string_free(simple, TRUE);
    return complete;
}

void selector_free(selector_t *selector)
{
    g_strfreev(selector->steps);
}

char *selector_key(const selector_t *selector)
{
    const char *key = first_part(selector->steps[g_strv_length(selector->steps) - 1]);
    for (const char *part = key; *part; part += part_length(part)) {
        const bool is_one_place =
            *part == ':' && (part[1] == NTH_CHILD || part[1] == NTH_OF_TYPE) && part[2] == '0';
        key = *key != '#' && (*part != ':' || is_one_place) ? part : key;
    }
    return g_strndup(key, part_length(key));
}

void selector_place_keys(const xml_node_t *element, char *keys, size_t size)
{
    g_snprintf(keys, size, ":%c0,%u :%c0,%u", NTH_CHILD, element->place, NTH_OF_TYPE,
               element->place_of_type);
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

static bool is_in_place(const char *part, const xml_node_t *element)
{
    if (part[1] == LAST_CHILD || part[1] == ROOT) {
        return part[1] == ROOT ? !element->parent : !element->next;
    }
    char *comma;
    const long stride = strtol(part + 2, &comma, 10);
    const long place = part[1] == NTH_CHILD ? element->place : element->place_of_type;
    const long past_first = place - strtol(comma + 1, NULL, 10);
    return stride == 0 ? past_first == 0 : past_first % stride == 0 && past_first / stride >= 0;
}

static bool step_matches(const char *step, const xml_node_t *element)
{
    bool matches = true;
    for (const char *part = first_part(step); matches && *part; part += part_length(part)) {
        if (*part == '.' || *part == '#') {
            const char *words = xml_attribute(element, *part == '.' ? "class" : "id");
            matches = has_word(words, part + 1, part_length(part) - 1);
        } else if (*part == ':') {
            matches = is_in_place(part, element);
        } else {
            matches = *part == '*' || has_word(xml_local_name(element), part, part_length(part));
        }
    }
    return matches;
}

// Once the ancestors have run out, it is no use to start from a higher one.
typedef enum { MATCH_YES, MATCH_NOT_HERE, MATCH_NOWHERE } match_t;

static match_t match(char *const *steps, guint last, const xml_node_t *element)
{
    if (!step_matches(steps[last], element)) {
        return MATCH_NOT_HERE;
    }
    if (last == 0) {
        return MATCH_YES;
    }
    for (const xml_node_t *outer = element->parent; outer; outer = outer->parent) {
        const match_t result = match(steps, last - 1, outer);
        if (result != MATCH_NOT_HERE || *steps[last] == '>') {
            return result;
        }
    }
    return MATCH_NOWHERE;
}

bool selector_matches(const selector_t *selector, const xml_node_t *element)
{
    return match(selector->steps, g_strv_length(selector->steps) - 1, element) == MATCH_YES;
}
